//! Answers one process of a bot as the engine would, but refuses commands that would let it cheat.

use std::collections::VecDeque;
use std::fs::File;
use std::time::Duration;

use anyhow::Result;

use super::Match;
use super::entrant::Entrant;
use crate::arena::results::in_words;
use crate::error::{Error, ErrorCode};
use crate::game::Game;
use crate::process::{Deadline, Failure, Process, printable};
use crate::protocol::{Guard, LIMITS, Line, View, encode};

/// How many blank lines and comments a bot may send for each command that it may send.
const COMMENTS_PER_COMMAND: usize = 1000;
const REPLY_BATCH_BYTES: usize = 1 << 16;

/// A `new` that has yet to be answered.
struct BoardRequest {
    line: Vec<u8>,
    view: View,
}

pub struct Connection {
    pub process: Process,
    /// Whether it has sent any command.
    pub has_spoken: bool,
    /// Whether it has sent one since it was dealt a board. If not, it may have crashed before that.
    pub has_begun_game: bool,
    /// Its first line that was no command at all.
    pub stray_line: Option<String>,
    /// The error for the first line that was not allowed or not a command, until the referee takes it.
    pub refusal: Option<Error>,
    pub conversation: Conversation,
    timeout: Duration,
    guard: Guard,
    board_request: Option<BoardRequest>,
    replies: Vec<u8>,
    /// Why the board could not be generated. That is not the bot's fault.
    pub board_error: Option<Error>,
}

impl Connection {
    pub fn start(bot: &Entrant, contest: &Match, log: Option<File>) -> Result<Self> {
        Ok(Self {
            process: bot.start(log)?,
            has_spoken: false,
            has_begun_game: false,
            stray_line: None,
            refusal: None,
            conversation: Conversation::default(),
            timeout: contest.timeout,
            guard: Guard::new(contest.permissions.clone()),
            board_request: None,
            replies: Vec::new(),
            board_error: None,
        })
    }

    /// The game that was last dealt.
    pub fn game(&self) -> Option<&Game> {
        self.guard.game()
    }

    /// Ends the bot's input when it next asks for a board, and gives it time to exit.
    pub fn shut_down(mut self) {
        self.timeout = self.timeout.min(Duration::from_secs(2));
        if self.serve(100, |_| false).is_ok() {
            self.process.let_finish(self.deadline());
        }
        // This waits for the last of its standard error to be logged.
        self.process.stop(false);
    }

    pub fn deal(&mut self, game: Game) {
        let BoardRequest { line, view } =
            self.board_request.take().expect("`serve` returned because the bot asked");
        let tags = Line::read(&line).map(|request| request.tags).unwrap_or_default();
        let start = self.replies.len();
        encode(&Ok(self.guard.deal(game, view)), tags, &mut self.replies);
        self.conversation.add(&line, &self.replies[start..], false);
        self.process.separate_stderr();
        self.has_begun_game = false;
    }

    /// Answers at most `commands` commands, until the bot asks for a board or its game is `done`.
    pub fn serve(&mut self, commands: usize, done: impl Fn(&Game) -> bool) -> Result<(), Fault> {
        let (mut commands_left, mut comments_left) = (commands, commands * COMMENTS_PER_COMMAND);
        // The timeout starts when we are ready to read, and a comment does not restart it.
        let mut next_command_due = None;
        while self.board_request.is_none()
            && self.board_error.is_none()
            && !self.game().is_some_and(&done)
        {
            if !self.process.has_line() || self.replies.len() > REPLY_BATCH_BYTES {
                self.flush()?;
            }
            let deadline = *next_command_due.get_or_insert_with(|| self.deadline());
            let line = self.process.receive(deadline).map_err(Fault::Process)?;
            if line.len() > LIMITS.line_bytes {
                return Err(Fault::LineTooLong);
            }
            let Some(request) = Line::read(line) else {
                comments_left = comments_left.checked_sub(1).ok_or(Fault::FloodedStdout)?;
                continue;
            };
            next_command_due = None;
            (self.has_spoken, self.has_begun_game) = (true, true);
            if let Some(view) = Guard::asks_for_board(&request) {
                self.board_request = Some(BoardRequest { line: line.to_vec(), view });
                break;
            }
            commands_left = commands_left.checked_sub(1).ok_or(Fault::TooManyCommands)?;
            let reply = self.guard.run(&request);
            let start = self.replies.len();
            encode(&reply, request.tags, &mut self.replies);
            self.conversation.add(line, &self.replies[start..], reply.is_err());
            match reply {
                Err(error) => match error.code() {
                    ErrorCode::GenerationFailed => self.board_error = Some(error),
                    ErrorCode::NotAllowed => _ = self.refusal.get_or_insert(error),
                    ErrorCode::UnknownCommand | ErrorCode::BadLine => {
                        self.stray_line.get_or_insert_with(|| printable(&shortened(line)));
                        self.refusal.get_or_insert(error);
                    }
                    _ => {}
                },
                Ok(_) if self.guard.engine.has_quit() => {
                    self.flush()?;
                    self.process.let_finish(self.deadline());
                    return Err(Fault::Process(Failure::Exited));
                }
                _ => {}
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Fault> {
        if !self.replies.is_empty() {
            self.process.send(&self.replies, self.deadline()).map_err(Fault::Process)?;
            self.replies.clear();
        }
        Ok(())
    }

    fn deadline(&self) -> Deadline {
        self.process.deadline(self.timeout)
    }
}

const EXCHANGES_KEPT: usize = 6;
const LINE_BYTES_KEPT: usize = 300;

#[derive(Clone)]
struct Exchange {
    /// From 1.
    number: usize,
    command: Vec<u8>,
    reply: Vec<u8>,
}

#[derive(Default)]
pub struct Conversation {
    /// How many commands got an error as their reply.
    pub refusals: usize,
    /// This is often the cause of all that went wrong later.
    first_refused: Option<Exchange>,
    last: VecDeque<Exchange>,
}

impl Conversation {
    pub fn add(&mut self, command: &[u8], reply: &[u8], is_refused: bool) {
        let number = self.last.back().map_or(1, |last| last.number + 1);
        let exchange = Exchange { number, command: shortened(command), reply: shortened(reply) };
        if is_refused {
            self.refusals += 1;
            self.first_refused.get_or_insert_with(|| exchange.clone());
        }
        if self.last.len() == EXCHANGES_KEPT {
            self.last.pop_front();
        }
        self.last.push_back(exchange);
    }

    /// The commands and replies as in a transcript, with a remark wherever some are left out.
    pub fn lines(&self) -> Vec<String> {
        let (mut lines, mut shown) = (Vec::new(), 0);
        let is_earlier = |refused: &&Exchange| refused.number < self.last[0].number;
        for exchange in self.first_refused.iter().filter(is_earlier).chain(&self.last) {
            if let skipped @ 1.. = exchange.number - shown - 1 {
                lines.push(format!("({skipped} left out)"));
            }
            lines.push(format!("> {}", printable(&exchange.command)));
            lines.push(printable(&exchange.reply));
            shown = exchange.number;
        }
        lines
    }
}

fn shortened(line: &[u8]) -> Vec<u8> {
    match line.trim_ascii_end() {
        long if long.len() > LINE_BYTES_KEPT => [&long[..LINE_BYTES_KEPT], b" ..."].concat(),
        short => short.to_vec(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Process(Failure),
    TooManyCommands,
    LineTooLong,
    FloodedStdout,
}

impl Fault {
    /// What reports and results files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Process(Failure::Exited) => "exited",
            Self::Process(Failure::TimedOut) => "silent",
            Self::Process(Failure::NotReading) => "not_reading",
            Self::Process(Failure::FloodedStderr) => "flooded_stderr",
            Self::Process(Failure::OutOfTime) => "out_of_time",
            Self::TooManyCommands => "too_many_commands",
            Self::LineTooLong => "line_too_long",
            Self::FloodedStdout => "flooded_stdout",
        }
    }

    /// Advice for the bot's author. `has_spoken` says that it has sent a command, so it does flush.
    pub fn describe(self, contest: &Match, has_spoken: bool) -> String {
        let timeout = contest.timeout.as_secs_f64();
        match self {
            Self::Process(Failure::TimedOut) if has_spoken => {
                format!("it sent no command for {timeout} s")
            }
            Self::Process(Failure::TimedOut) => format!(
                "it sent nothing in its first {timeout} s. A bot speaks first, so it must not wait for \
                 input before it prints 'new'. It must also flush its output after each line"
            ),
            Self::Process(Failure::OutOfTime) => {
                let limit = contest.game_time.unwrap_or_default().as_secs_f64();
                format!("it took more than the {limit} s that a game may take")
            }
            Self::TooManyCommands => {
                format!("it {}: does it repeat a move that changes nothing?", in_words(self.name()))
            }
            _ => format!("it {}", in_words(self.name())),
        }
    }
}
