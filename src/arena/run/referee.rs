//! Runs an external bot from game to game, and restarts it after a fault.

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::Match;
use super::connection::{Connection, Conversation, Fault};
use super::entrant::Entrant;
use crate::arena::results::Evidence;
use crate::error::ErrorCode;
use crate::game::{Game, Status};
use crate::process::Failure;

/// A false start is one after which the bot never asks for a board. After this many in a row, a job
/// stops using the bot.
const FALSE_STARTS: usize = 3;
/// Reading a process's time costs as much as a few moves, so it is not done after every game.
const METERING_INTERVAL: Duration = Duration::from_millis(10);

/// Takes the kind of a warning and its text, as `Watcher::warn` does.
type Warn<'a> = &'a dyn Fn(&str, &str);

pub enum Readiness {
    /// The bot has asked for a board.
    Ready,
    /// It was restarted, or will be, and should be tried again.
    NotYet,
    /// This job cannot start it, for this reason.
    Never(Evidence),
}

/// A game as a bot left it.
pub struct Outcome {
    pub game: Game,
    pub forfeit: Option<Fault>,
    pub evidence: Option<Evidence>,
    /// The time that counts towards `--game-time`.
    pub time: Duration,
}

pub struct Referee<'a> {
    bot: &'a Entrant,
    contest: &'a Match,
    log: Option<File>,
    connection: Option<Connection>,
    false_starts: usize,
    /// The seed of the bot's last game, if it has had one.
    last_seed: Option<String>,
    last_metered: Option<Instant>,
    /// The bot's processor time that no game has been charged with yet.
    cpu_time: Duration,
}

impl<'a> Referee<'a> {
    pub fn new(bot: &'a Entrant, contest: &'a Match, log: Option<File>) -> Self {
        Self {
            bot,
            contest,
            log,
            connection: None,
            false_starts: 0,
            last_seed: None,
            last_metered: None,
            cpu_time: Duration::ZERO,
        }
    }

    pub fn start(&mut self) -> Result<()> {
        let advice = "a bot is one quoted command line, such as 'python3 bot.py' or 'env A=1 ./bot', or a built-in such as builtin:strong";
        self.connection = Some(self.connect().map_err(|error| anyhow!("{error:#} ({advice})"))?);
        Ok(())
    }

    fn connect(&self) -> Result<Connection> {
        let log = self.log.as_ref().map(File::try_clone).transpose()?;
        Connection::start(self.bot, self.contest, log)
    }

    fn commands_per_game(&self) -> usize {
        4 * self.contest.config.size.area() + 100
    }

    /// Starts the bot if it is not running, and waits for it to ask for a board.
    pub fn get_ready(&mut self, warn: Warn) -> Readiness {
        let evidence = match self.connection.take().map_or_else(|| self.connect(), Ok) {
            Ok(mut connection) => match connection.serve(self.commands_per_game(), |_| false) {
                Ok(()) => {
                    self.connection = Some(connection);
                    self.false_starts = 0;
                    return Readiness::Ready;
                }
                Err(fault) => self.stop_after(fault, connection, warn),
            },
            Err(error) => {
                warn("false start", &format!("did not start: {error:#}"));
                self.false_starts += 1;
                Evidence::new("not_started", format!("{error:#}"), Vec::new())
            }
        };
        if self.false_starts < FALSE_STARTS {
            Readiness::NotYet
        } else {
            Readiness::Never(evidence)
        }
    }

    /// Lets a bot that is ready play a game.
    pub fn play(&mut self, game: Game, warn: Warn) -> Result<Outcome> {
        let mut connection = self.connection.take().expect("the bot is ready");
        // A warning may end up in a file that a confined bot can read, so it must not show the salt.
        let seed = game.seed().unwrap_or_default();
        let shown = seed.rsplit(':').next().filter(|_| self.bot.jail.is_some());
        self.last_seed = Some(shown.unwrap_or(seed).into());
        connection.deal(game);
        connection.process.start_stopwatch(self.contest.game_time);
        let served = connection.serve(self.commands_per_game(), Game::is_over);
        let time = connection.process.stop_stopwatch();
        if let Some(error) = connection.board_error.take() {
            return Err(error.into());
        }
        if let Some(refusal) = connection.refusal.take() {
            let advice = match refusal.code() {
                ErrorCode::NotAllowed => "see --allow",
                _ => "all that a bot prints is read as commands",
            };
            warn(advice, &format!("was refused a line ({advice}): {refusal}"));
        }
        let game = connection.game().expect("it was just dealt").clone();
        // A fault after the end of the game is no forfeit.
        let forfeit = served.err().filter(|_| !game.is_over());
        let mut evidence = signs_of_trouble(&game, &connection);
        match served {
            Ok(()) => {
                connection.conversation = Conversation::default();
                self.connection = Some(connection);
            }
            Err(fault) => {
                let of_fault = self.stop_after(fault, connection, warn);
                evidence = if forfeit.is_some() { Some(of_fault) } else { evidence };
            }
        }
        Ok(Outcome { game, forfeit, evidence, time })
    }

    /// The processor time that the bot has used since this was last asked.
    pub fn take_cpu_time(&mut self) -> Duration {
        if let Some(connection) = &mut self.connection
            && self.last_metered.is_none_or(|last| last.elapsed() > METERING_INTERVAL)
        {
            self.cpu_time += connection.process.take_cpu_time();
            self.last_metered = Some(Instant::now());
        }
        std::mem::take(&mut self.cpu_time)
    }

    pub fn shut_down(self) {
        if let Some(connection) = self.connection {
            connection.shut_down();
        }
    }

    /// Stops the bot after a fault, and tells its author why. `get_ready` starts it again.
    fn stop_after(&mut self, fault: Fault, mut connection: Connection, warn: Warn) -> Evidence {
        self.cpu_time += connection.process.take_cpu_time();
        let has_exited = fault == Fault::Process(Failure::Exited);
        let crash = connection.process.crash().filter(|_| has_exited);
        let reason = match crash {
            Some(status) => format!("it crashed, with {status}"),
            None if has_exited => "it exited or closed its output".into(),
            None => fault.describe(self.contest, self.last_seed.is_some() || connection.has_spoken),
        };
        let reason = after_stray_line(&connection, reason);
        let seed = self.last_seed.as_deref().unwrap_or_default();
        let warning = match connection.game() {
            None => {
                self.false_starts += 1;
                Some(("false start", "did not ask for a board".into()))
            }
            Some(game) if !game.is_over() => Some((fault.name(), format!("forfeits seed {seed}"))),
            // A bot may play one game and exit.
            Some(_) if has_exited && crash.is_none() => None,
            Some(_) => Some(("restart", format!("is restarted after seed {seed}"))),
        };
        let mut evidence = Evidence::new(fault.name(), reason, connection.conversation.lines());
        evidence.stderr =
            connection.process.stop(connection.has_begun_game && connection.stray_line.is_none());
        if let Some((kind, consequence)) = warning {
            let mut text = format!("{consequence} ({}): {}", evidence.cause, evidence.reason);
            if !evidence.stderr.is_empty() && fault != Fault::Process(Failure::FloodedStderr) {
                text += &format!("\nIts standard error ended with:\n{}", evidence.stderr);
            }
            warn(kind, &text);
        }
        evidence
    }
}

/// A game that was given up, or lost after refused commands, points to a bug as a forfeit does.
fn signs_of_trouble(game: &Game, connection: &Connection) -> Option<Evidence> {
    let conversation = &connection.conversation;
    let gave_up = "it asked for a new board before the game was over";
    let refused = || format!("the engine refused {} of its commands", conversation.refusals);
    let (cause, reason) = match (game.status(), conversation.refusals) {
        (Status::Won, _) | (Status::Lost, 0) => return None,
        (Status::Lost, _) => (Evidence::REFUSED, refused()),
        (_, 0) => (Evidence::GAVE_UP, gave_up.into()),
        (_, _) => (Evidence::GAVE_UP, format!("{}, and {gave_up}", refused())),
    };
    Some(Evidence::new(cause, after_stray_line(connection, reason), conversation.lines()))
}

/// A line that was no command is most often the real cause of what went wrong later.
fn after_stray_line(connection: &Connection, reason: String) -> String {
    let Some(line) = &connection.stray_line else { return reason };
    format!(
        "it printed {line:?}, which is not a command. That line got an error as its reply. Unless the bot \
         read that reply, every later reply came one line late. Print such text to standard error instead. Then {reason}"
    )
}
