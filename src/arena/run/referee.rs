//! Runs an external bot from game to game, and restarts it after a fault.

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::connection::Connection;
use super::contest::Match;
use super::fault::Fault;
use crate::error::ErrorCode;
use crate::game::{Game, Mover};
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
    Never,
}

pub struct Referee<'a> {
    command_line: &'a str,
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
    pub fn new(command_line: &'a str, contest: &'a Match, log: Option<File>) -> Self {
        Self {
            command_line,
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
        Connection::start(self.command_line, self.contest, log)
    }

    fn commands_per_game(&self) -> usize {
        4 * self.contest.config.size.area() + 100
    }

    /// Starts the bot if it is not running, and waits for it to ask for a board.
    pub fn get_ready(&mut self, warn: Warn) -> Readiness {
        match self.connection.take().map_or_else(|| self.connect(), Ok) {
            Ok(mut connection) => {
                let served = connection.serve(self.commands_per_game(), None, |_| false);
                if let Err(fault) = served {
                    self.stop_after(fault, connection, warn);
                } else {
                    self.connection = Some(connection);
                    self.false_starts = 0;
                    return Readiness::Ready;
                }
            }
            Err(error) => {
                warn("false start", &format!("is left to the other jobs: {error:#}"));
                self.false_starts += 1;
            }
        }
        if self.false_starts < FALSE_STARTS { Readiness::NotYet } else { Readiness::Never }
    }

    /// Lets a bot that is ready play a game. Returns it as the bot left it, with any forfeit.
    pub fn play(&mut self, game: Game, mover: Mover, warn: Warn) -> Result<(Game, Option<Fault>)> {
        let mut connection = self.connection.take().expect("the bot is ready");
        self.last_seed = Some(game.seed().unwrap_or_default().into());
        connection.deal(game);
        let served = connection.serve(self.commands_per_game(), mover, Game::is_over);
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
        match served {
            Ok(()) => self.connection = Some(connection),
            Err(fault) => self.stop_after(fault, connection, warn),
        }
        // A fault after the end of the game is no forfeit.
        let forfeit = if game.is_over() { None } else { served.err() };
        Ok((game, forfeit))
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
    fn stop_after(&mut self, fault: Fault, mut connection: Connection, warn: Warn) {
        self.cpu_time += connection.process.take_cpu_time();
        let seed = self.last_seed.as_deref().unwrap_or_default();
        let has_exited = fault == Fault::Process(Failure::Exited);
        let (kind, consequence) = match connection.game() {
            None => {
                self.false_starts += 1;
                ("false start", "did not ask for a board".into())
            }
            Some(game) if !game.is_over() => (fault.name(), format!("forfeits seed {seed}")),
            // A bot may play one game and exit, so that gets no warning.
            Some(_) if has_exited && !connection.process.has_crashed() => {
                connection.process.stop();
                return;
            }
            Some(_) => ("restart", format!("is restarted after seed {seed}")),
        };
        let reason = fault.describe(self.last_seed.is_some() || connection.has_spoken);
        let mut warning = format!("{consequence} ({}): {reason}", fault.name());
        let stderr_tail = connection.process.stop();
        if !stderr_tail.is_empty() && fault != Fault::Process(Failure::FloodedStderr) {
            warning += &format!("\nIts standard error ended with:\n{stderr_tail}");
        }
        warn(kind, &warning);
    }
}
