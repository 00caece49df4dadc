//! Keeps a bot in another process going from game to game, and starts it again after a fault.

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::connection::Connection;
use super::contest::Match;
use super::fault::Fault;
use crate::error::ErrorCode;
use crate::game::{Game, Mover};
use crate::process::Silence;
use crate::protocol::Permissions;

/// After this many starts in a row with no request for a board, a job gives a bot up.
const FALSE_STARTS: usize = 3;
/// Reading a process's time costs as much as a few moves, so it is not done after every game.
const METERING_INTERVAL: Duration = Duration::from_millis(10);

pub enum Readiness {
    /// The bot has asked for a board.
    Ready,
    NotYet,
    Never,
}

pub struct Referee {
    command_line: String,
    timeout: Duration,
    permissions: Permissions,
    log: Option<File>,
    commands_per_game: usize,
    connection: Option<Connection>,
    false_starts: usize,
    /// The seed of the bot's last game, if it has had one, and so is known to flush its output.
    last_seed: Option<String>,
    last_metered: Option<Instant>,
    /// The bot's processor time that no game has been charged with yet.
    cpu_time: Duration,
}

impl Referee {
    pub fn new(command_line: &str, contest: &Match, log: Option<File>) -> Self {
        Self {
            command_line: command_line.into(),
            timeout: contest.timeout,
            permissions: contest.permissions.clone(),
            log,
            commands_per_game: 4 * contest.config.size.area() + 100,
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
        Connection::start(&self.command_line, self.timeout, self.permissions.clone(), log)
    }

    /// Starts the bot if need be, and waits for it to ask for a board. `warn` hears of any fault.
    pub fn get_ready(&mut self, warn: impl Fn(&str, &str)) -> Readiness {
        let started = self.connection.take().map_or_else(|| self.connect(), Ok);
        let warning = match started {
            Err(error) => format!("is left to the other jobs: {error:#}"),
            Ok(mut connection) => match connection.serve(self.commands_per_game, None, |_| false) {
                Ok(()) => {
                    (self.connection, self.false_starts) = (Some(connection), 0);
                    return Readiness::Ready;
                }
                Err(fault) if connection.game().is_none() => {
                    self.send_off(connection, "did not ask for a board", fault)
                }
                Err(fault) => {
                    self.restart_between_games(connection, fault, warn);
                    return Readiness::NotYet;
                }
            },
        };
        warn("false start", &warning);
        self.false_starts += 1;
        if self.false_starts < FALSE_STARTS { Readiness::NotYet } else { Readiness::Never }
    }

    /// Lets a bot that is ready play a game. Returns it as the bot left it, with any forfeit.
    pub fn play(
        &mut self,
        game: Game,
        mover: Mover,
        warn: impl Fn(&str, &str),
    ) -> Result<(Game, Option<Fault>)> {
        let mut connection = self.connection.take().expect("the bot is ready");
        let seed = self.last_seed.insert(game.seed().unwrap_or_default().into()).clone();
        connection.deal(game);
        let served = connection.serve(self.commands_per_game, mover, Game::is_over);
        connection.check_board()?;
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
            Err(fault) if game.is_over() => self.restart_between_games(connection, fault, warn),
            Err(fault) => {
                warn(
                    fault.name(),
                    &self.send_off(connection, &format!("forfeits seed {seed}"), fault),
                );
                return Ok((game, Some(fault)));
            }
        }
        Ok((game, None))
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

    pub fn dismiss(self) {
        self.connection.into_iter().for_each(Connection::dismiss);
    }

    /// Its last game is over and counted, so this costs the bot nothing.
    fn restart_between_games(
        &mut self,
        mut connection: Connection,
        fault: Fault,
        warn: impl Fn(&str, &str),
    ) {
        self.cpu_time += connection.process.take_cpu_time();
        // A bot that plays one game and exits is fine.
        if fault != Fault::Silence(Silence::Exited) || connection.process.has_crashed() {
            let seed = self.last_seed.as_deref().unwrap_or_default();
            let consequence = format!("is restarted after seed {seed}");
            warn("restart", &self.send_off(connection, &consequence, fault));
        } else {
            connection.process.stop();
        }
    }

    /// Stops the bot, and says why for its author.
    fn send_off(&mut self, mut connection: Connection, consequence: &str, fault: Fault) -> String {
        self.cpu_time += connection.process.take_cpu_time();
        let reason = fault.describe(self.last_seed.is_some() || connection.has_spoken);
        let mut warning = format!("{consequence} ({}): {reason}", fault.name());
        let last_words = connection.process.stop();
        if !last_words.is_empty() && fault != Fault::Silence(Silence::FloodedStderr) {
            warning += &format!("\nIts standard error ended with:\n{last_words}");
        }
        warning
    }
}
