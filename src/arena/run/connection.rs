//! Plays the engine's part to one run of a bot's program, less whatever would help it cheat.

use std::fs::File;
use std::time::Duration;

use anyhow::Result;

use super::fault::Fault;
use crate::error::{Error, ErrorCode};
use crate::game::{Game, Mover};
use crate::process::{BOT_VARIABLE, Deadline, Process, Silence};
use crate::protocol::reply::encode;
use crate::protocol::{LIMITS, Permissions, Request, Session, View};

/// How many blank lines and comments a bot may send for each command that it may send.
const COMMENTS_PER_COMMAND: usize = 1000;
const IN_ARENA: (&str, &str) = (BOT_VARIABLE, "1");
const REPLY_BATCH_BYTES: usize = 1 << 16;

/// A `new` that has yet to be answered.
struct Asked {
    line: Vec<u8>,
    view: View,
}

pub struct Connection {
    pub process: Process,
    /// Whether it has sent any command.
    pub has_spoken: bool,
    /// The first line that it may not send, or that is no command, since this was last taken.
    pub refusal: Option<Error>,
    timeout: Duration,
    session: Session,
    asked: Option<Asked>,
    replies: Vec<u8>,
    /// A board that could not be made, which is no fault of the bot's.
    failure: Option<Error>,
}

impl Connection {
    pub fn start(
        command_line: &str,
        timeout: Duration,
        permissions: Permissions,
        log: Option<File>,
    ) -> Result<Self> {
        let process = Process::start(command_line, Some(IN_ARENA), LIMITS.line_bytes, log)?;
        Ok(Self {
            process,
            has_spoken: false,
            refusal: None,
            timeout,
            session: Session::new(permissions, None),
            asked: None,
            replies: Vec::new(),
            failure: None,
        })
    }

    /// The game that was last dealt.
    pub fn game(&self) -> Option<&Game> {
        self.session.game()
    }

    /// Fails if that game's mines could not be laid.
    pub fn check_board(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Ends the bot's input when it next asks for a board, and gives it time to exit.
    pub fn dismiss(mut self) {
        self.timeout = self.timeout.min(Duration::from_secs(2));
        if self.serve(100, None, |_| false).is_ok() {
            self.process.hang_up(self.deadline());
        }
        // This waits for the last of its standard error to be logged.
        self.process.stop();
    }

    pub fn deal(&mut self, game: Game) {
        let Asked { line, view } =
            self.asked.take().expect("`serve` returned because the bot asked");
        let tags = Request::read(&line).map(|request| request.tags).unwrap_or_default();
        encode(&Ok(self.session.deal(game, view)), tags, &mut self.replies);
        self.process.forgive_noise();
    }

    /// Answers at most `commands` commands, until the bot asks for a board or its game is `done`.
    pub fn serve(
        &mut self,
        commands: usize,
        mut mover: Mover,
        done: impl Fn(&Game) -> bool,
    ) -> Result<(), Fault> {
        let (mut commands_left, mut comments_left) = (commands, commands * COMMENTS_PER_COMMAND);
        // The bot's clock starts when we are ready to listen, and comments do not reset it.
        let mut clock = None;
        while self.asked.is_none() && self.failure.is_none() && !self.game().is_some_and(&done) {
            if !self.process.has_line() || self.replies.len() > REPLY_BATCH_BYTES {
                self.flush()?;
            }
            let deadline = *clock.get_or_insert_with(|| self.deadline());
            let line = self.process.receive(deadline).map_err(Fault::Silence)?;
            if line.len() > LIMITS.line_bytes {
                return Err(Fault::LineTooLong);
            }
            let Some(request) = Request::read(line) else {
                comments_left = comments_left.checked_sub(1).ok_or(Fault::FloodedStdout)?;
                continue;
            };
            (clock, self.has_spoken) = (None, true);
            if let Some(view) = Session::asks_for_board(&request) {
                self.asked = Some(Asked { line: line.to_vec(), view });
                break;
            }
            commands_left = commands_left.checked_sub(1).ok_or(Fault::TooManyCommands)?;
            let reply = self.session.run(&request, mover.as_deref_mut());
            encode(&reply, request.tags, &mut self.replies);
            match reply {
                Err(error) => match error.code() {
                    ErrorCode::GenerationFailed => self.failure = Some(error),
                    ErrorCode::NotAllowed | ErrorCode::UnknownCommand | ErrorCode::BadLine => {
                        self.refusal.get_or_insert(error);
                    }
                    _ => {}
                },
                Ok(_) if self.session.engine.has_quit() => {
                    self.flush()?;
                    self.process.hang_up(self.deadline());
                    return Err(Fault::Silence(Silence::Exited));
                }
                _ => {}
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Fault> {
        if !self.replies.is_empty() {
            self.process.send(&self.replies, self.deadline()).map_err(Fault::Silence)?;
            self.replies.clear();
        }
        Ok(())
    }

    fn deadline(&self) -> Deadline {
        self.process.deadline(self.timeout)
    }
}
