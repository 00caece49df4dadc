//! Getting an engine's replies to a transcript's commands.

use std::fmt;

use anyhow::{Result, ensure};

use super::arguments::Arguments;
use crate::error::excerpt;
use crate::process::{Process, Silence};
use crate::protocol::promise::fields;
use crate::protocol::transcript::{Exchange, MAX_BYTES};
use crate::protocol::{Engine, Request};

/// What a transcript cannot say about an exchange.
#[derive(Clone, Copy, Default)]
pub struct Framing {
    /// These are sent before and after each command.
    pub before: &'static str,
    pub after: &'static str,
    /// The engine must exit after its last reply.
    pub must_end: bool,
}

/// The replies up to the fault, if there was one.
#[derive(Default)]
pub struct Answers {
    pub replies: Vec<Vec<u8>>,
    pub fault: Option<Fault>,
}

pub enum Fault {
    /// The lines after it are not compared, since they would all be one reply late.
    NotJson(String),
    Stopped {
        cause: &'static str,
        last_words: String,
    },
}

impl Fault {
    pub fn stopped(silence: Silence, process: Process) -> Self {
        let cause = match silence {
            Silence::Exited => "exited",
            Silence::TimedOut => "sent no line within --timeout; does it flush?",
            Silence::NotReading => "does not read its input",
            Silence::FloodedStderr => "flooded standard error",
        };
        Self::Stopped { cause, last_words: process.stop() }
    }
}

/// What the program did, with no subject.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotJson(line) => write!(f, "printed a line that is not JSON: {line:?}"),
            Self::Stopped { cause, last_words } => {
                f.write_str(cause)?;
                last_words.lines().try_for_each(|line| write!(f, "\n    {line}"))
            }
        }
    }
}

pub fn ask(exchanges: &[Exchange], framing: Framing, arguments: &Arguments) -> Result<Answers> {
    match &arguments.engine {
        None => Ok(Answers { replies: ask_ours(exchanges)?, fault: None }),
        Some(command_line) => {
            let process = Process::start(command_line, None, MAX_BYTES, None)?;
            ask_theirs(exchanges, framing, process, arguments)
        }
    }
}

pub fn ask_ours(exchanges: &[Exchange]) -> Result<Vec<Vec<u8>>> {
    let (mut engine, mut replies, mut bytes) = (Engine::new(), Vec::new(), 0);
    for &Exchange { line, command, .. } in exchanges {
        ensure!(!engine.has_quit(), "line {line}: a command after quit gets no reply");
        let mut reply = Vec::new();
        _ = Request::read(command).map(|request| engine.answer(&request, &mut reply));
        bytes += reply.len();
        ensure!(bytes <= MAX_BYTES, too_large());
        reply.pop();
        replies.push(reply);
    }
    Ok(replies)
}

fn ask_theirs(
    exchanges: &[Exchange],
    framing: Framing,
    mut process: Process,
    arguments: &Arguments,
) -> Result<Answers> {
    let (mut replies, mut bytes) = (Vec::new(), 0);
    let failed = |cause, process: Process| Fault::Stopped { cause, last_words: process.stop() };
    for &Exchange { command, .. } in exchanges {
        let ending: &[u8] = if command.ends_with(b"\r") { b"\r\n" } else { b"\n" };
        let line = [framing.before.as_bytes(), command, framing.after.as_bytes(), ending].concat();
        let deadline = process.deadline(arguments.timeout);
        process.forgive_noise();
        let fault = match process.send(&line, deadline).and_then(|()| process.receive(deadline)) {
            Err(silence) => Fault::stopped(silence, process),
            Ok(reply) if reply.len() > MAX_BYTES => failed("sent an endless line", process),
            Ok(reply) if fields(reply).is_none() => {
                Fault::NotJson(excerpt(&String::from_utf8_lossy(reply)))
            }
            Ok(reply) => {
                bytes += reply.len();
                ensure!(bytes <= MAX_BYTES, too_large());
                replies.push(reply.to_vec());
                continue;
            }
        };
        return Ok(Answers { replies, fault: Some(fault) });
    }
    let deadline = process.deadline(arguments.timeout);
    let lingers = framing.must_end && process.receive(deadline) != Err(Silence::Exited);
    Ok(Answers { replies, fault: lingers.then(|| failed("did not exit", process)) })
}

pub fn too_large() -> String {
    format!("with its replies it would pass {} MiB: split it, or use view=diff", MAX_BYTES >> 20)
}
