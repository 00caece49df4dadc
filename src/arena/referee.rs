//! Plays the engine's part to a bot in another process, less whatever would help it cheat.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::process::{Process, Silence};
use crate::error::{Error, ErrorCode, error};
use crate::game::Game;
use crate::protocol::{Engine, LIMITS, Outcome, Reply, Request, View};

const ALLOWED: [&str; 9] =
    ["new", "reveal", "flag", "unflag", "chord", "show", "render", "hello", "quit"];
/// After this many starts in a row with no request for a board, a bot is not started again.
const FALSE_STARTS: usize = 3;
/// How many blank lines and comments a bot may send for each command that it may send.
const COMMENTS_PER_COMMAND: usize = 1000;
/// The environment variable that tells a client library to use standard input and output.
const IN_ARENA: (&str, &str) = ("MINEWIRE_ARENA", "1");
const REPLY_BATCH_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Silence(Silence),
    TooManyCommands,
    LineTooLong,
    FloodedStdout,
}

impl Cause {
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Silence(Silence::Exited) => ("exited", "it exited or closed its output"),
            Self::Silence(Silence::TimedOut) => {
                ("silent", "it sent no command within --timeout: does it flush after each line?")
            }
            Self::Silence(Silence::NotReading) => ("not_reading", "it does not read its replies"),
            Self::Silence(Silence::FloodedStderr) => {
                ("flooded_stderr", "it wrote more than 16 MiB to standard error in one game")
            }
            Self::TooManyCommands => {
                ("too_many_commands", "it sent more than 4 * W * H + 100 commands in one game")
            }
            Self::LineTooLong => ("line_too_long", "it sent a line of more than 32 MiB"),
            Self::FloodedStdout => {
                ("flooded_stdout", "it sent blank lines or comments without end")
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Forfeit {
    pub cause: Cause,
    /// False if the bot never got as far as asking for the board.
    pub was_dealt: bool,
}

/// A `new` that has yet to be answered.
struct Asked {
    line: Vec<u8>,
    view: View,
}

pub struct Referee {
    command_line: String,
    timeout: Duration,
    table: Option<Table>,
    false_starts: Vec<Cause>,
}

/// One run of the bot's program.
struct Table {
    process: Process,
    timeout: Duration,
    engine: Engine,
    asked: Option<Asked>,
    replies: Vec<u8>,
    /// A board that could not be made, which is no fault of the bot's.
    failure: Option<Error>,
}

impl Referee {
    pub fn start(command_line: &str, timeout: Duration) -> Result<Self> {
        let table = Some(Table::start(command_line, timeout)?);
        Ok(Self { command_line: command_line.into(), timeout, table, false_starts: Vec::new() })
    }

    /// Lets the bot play a game, and returns it as the bot left it. `warn` hears of every fault.
    pub fn play(
        &mut self,
        game: Game,
        warn: impl Fn(Cause, &str),
    ) -> Result<(Game, Option<Forfeit>)> {
        let commands = 4 * game.size().area() + 100;
        let mut table = loop {
            if let Some(&cause) = self.false_starts.get(FALSE_STARTS - 1) {
                return Ok((game, Some(Forfeit { cause, was_dealt: false })));
            }
            let mut table = self
                .table
                .take()
                .map_or_else(|| Table::start(&self.command_line, self.timeout), Ok)?;
            match table.serve(commands, |_| false) {
                Ok(()) => break table,
                Err(cause) if table.engine.seated().is_none() => {
                    self.false_starts.push(cause);
                    warn(cause, &table.leave("forfeits without asking for a board", cause));
                    return Ok((game, Some(Forfeit { cause, was_dealt: false })));
                }
                // Its last game is over and counted. A bot that plays one game and exits is fine.
                Err(Cause::Silence(Silence::Exited)) if !table.process.has_crashed() => {}
                Err(cause) => warn(cause, &table.leave("is restarted between games", cause)),
            }
        };
        self.false_starts.clear();
        table.deal(game);
        let served = table.serve(commands, Game::is_over);
        if let Some(failure) = table.failure.take() {
            return Err(failure.into());
        }
        let game = table.engine.seated().expect("it was just dealt").clone();
        match served {
            Ok(()) => self.table = Some(table),
            Err(cause) if game.is_over() => {
                warn(cause, &table.leave("is restarted between games", cause))
            }
            Err(cause) => {
                warn(cause, &table.leave("forfeits", cause));
                return Ok((game, Some(Forfeit { cause, was_dealt: true })));
            }
        }
        Ok((game, None))
    }

    /// Ends the bot's input when it next asks for a board, and gives it time to exit.
    pub fn dismiss(self) {
        let Some(mut table) = self.table else { return };
        table.timeout = table.timeout.min(Duration::from_secs(2));
        if table.serve(100, |_| false).is_ok() {
            table.process.hang_up(table.deadline());
        }
    }
}

impl Table {
    fn start(command_line: &str, timeout: Duration) -> Result<Self> {
        let process = Process::start(command_line, Some(IN_ARENA), LIMITS.line_bytes)?;
        Ok(Self {
            process,
            timeout,
            engine: Engine::new(),
            asked: None,
            replies: Vec::new(),
            failure: None,
        })
    }

    fn deal(&mut self, game: Game) {
        let Asked { line, view } =
            self.asked.take().expect("`serve` returned because the bot asked");
        let tags = Request::read(&line).map(|request| request.tags).unwrap_or_default();
        self.engine.seat(game, view).encode(tags, &mut self.replies);
        self.process.forgive_noise();
    }

    /// Answers at most `commands` commands, until the bot asks for a board or its game is `done`.
    fn serve(&mut self, commands: usize, done: impl Fn(&Game) -> bool) -> Result<(), Cause> {
        let (mut commands_left, mut comments_left) = (commands, commands * COMMENTS_PER_COMMAND);
        // The bot's clock starts when we are ready to listen, and comments do not reset it.
        let mut clock = None;
        while self.asked.is_none()
            && self.failure.is_none()
            && !self.engine.seated().is_some_and(&done)
        {
            if !self.process.has_line() || self.replies.len() > REPLY_BATCH_BYTES {
                self.flush()?;
            }
            let deadline = *clock.get_or_insert_with(|| self.deadline());
            let line = self.process.receive(deadline).map_err(Cause::Silence)?;
            if line.len() > LIMITS.line_bytes {
                return Err(Cause::LineTooLong);
            }
            let Some(request) = Request::read(line) else {
                comments_left = comments_left.checked_sub(1).ok_or(Cause::FloodedStdout)?;
                continue;
            };
            clock = None;
            let ruling = rule_on(&request);
            if let Ok(Some(view)) = ruling {
                self.asked = Some(Asked { line: line.to_vec(), view });
                break;
            }
            commands_left = commands_left.checked_sub(1).ok_or(Cause::TooManyCommands)?;
            if let Err(refusal) = ruling {
                Reply::Error(refusal).encode(request.tags, &mut self.replies);
                continue;
            }
            match self.engine.answer(&request, &mut self.replies) {
                Outcome::Failed(error) if error.code() == ErrorCode::GenerationFailed => {
                    self.failure = Some(error)
                }
                Outcome::Quit => {
                    self.flush()?;
                    self.process.hang_up(self.deadline());
                    return Err(Cause::Silence(Silence::Exited));
                }
                _ => {}
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Cause> {
        if !self.replies.is_empty() {
            self.process.send(&self.replies, self.deadline()).map_err(Cause::Silence)?;
            self.replies.clear();
        }
        Ok(())
    }

    fn deadline(&self) -> Instant {
        Instant::now() + self.timeout
    }

    /// Stops the bot, and says why for its author.
    fn leave(self, consequence: &str, cause: Cause) -> String {
        let (name, reason) = cause.describe();
        let mut advice = format!("{consequence} ({name}): {reason}");
        let last_words = self.process.stop();
        if !last_words.is_empty() && cause != Cause::Silence(Silence::FloodedStderr) {
            advice += &format!("\nIts standard error ended with:\n{last_words}");
        }
        advice
    }
}

/// Refuses what bots may not do. For a `new`, gives the view that it asks for.
fn rule_on(request: &Request) -> Result<Option<View>, Error> {
    let (entry, arguments) = request.split()?;
    let forbidden = match entry.name {
        name if !ALLOWED.contains(&name) => name,
        _ if request.tags.game.is_some() => "game=",
        "render" if arguments.keyword("odds") == Ok(Some(true)) => "odds=on",
        "new" => return Ok(Some(arguments.keyword("view").ok().flatten().unwrap_or(View::Board))),
        _ => return Ok(None),
    };
    Err(error!(
        NotAllowed,
        "the arena does not allow {forbidden}: a bot may use {}",
        ALLOWED.join(", ")
    ))
}
