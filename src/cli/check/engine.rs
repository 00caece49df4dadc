//! Getting an engine's replies to a transcript's commands.

use std::fmt;

use anyhow::{Result, ensure};

use super::Arguments;
use crate::error::excerpt;
use crate::process::{Failure, Process};
use crate::protocol::promise::fields;
use crate::protocol::transcript::{Exchange, MAX_BYTES};
use crate::protocol::{Engine, Line};

/// What a few cases of the suite need, and a transcript cannot express.
#[derive(Clone, Copy, Default)]
pub struct Framing {
    /// These are sent before and after each command.
    pub before: &'static str,
    pub after: &'static str,
    /// The engine must exit after its last reply.
    pub must_end: bool,
}

/// The replies up to the fault, if there was one.
pub struct Answers {
    pub replies: Vec<Vec<u8>>,
    pub fault: Option<Fault>,
}

pub enum Fault {
    /// The lines after it are not compared, since they would all be one reply late.
    NotJson(String),
    /// The program was stopped. The text has the cause, and the end of its standard error.
    Stopped(String),
}

impl Fault {
    pub fn of(failure: Failure, process: Process) -> Self {
        let cause = match failure {
            Failure::Exited => "exited",
            Failure::TimedOut | Failure::OutOfTime => {
                "sent no line within --timeout; does it flush?"
            }
            Failure::NotReading => "does not read its input",
            Failure::FloodedStderr => "flooded standard error",
        };
        Self::stop(process, cause)
    }

    pub fn stop(process: Process, cause: &str) -> Self {
        let stderr: String =
            process.stop(false).lines().map(|line| format!("\n    {line}")).collect();
        Self::Stopped(format!("{cause}{stderr}"))
    }
}

/// Completes a sentence that begins with "the engine" or "the bot".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotJson(line) => write!(f, "printed a line that is not JSON: {line:?}"),
            Self::Stopped(text) => f.write_str(text),
        }
    }
}

pub fn ask_ours(exchanges: &[Exchange]) -> Result<Vec<Vec<u8>>> {
    let (mut engine, mut replies, mut bytes) = (Engine::new(), Vec::new(), 0);
    for &Exchange { line, command, .. } in exchanges {
        ensure!(!engine.has_quit(), "line {line}: a command after quit gets no reply");
        let mut reply = Vec::new();
        if let Some(request) = Line::read(command) {
            // An error is written to `reply` too, and is compared like any other reply.
            _ = engine.answer(&request, &mut reply);
        }
        bytes += reply.len();
        ensure!(bytes <= MAX_BYTES, too_large());
        reply.pop();
        replies.push(reply);
    }
    Ok(replies)
}

/// Asks the engine that `--engine` names, or else our own.
pub fn ask(exchanges: &[Exchange], framing: Framing, arguments: &Arguments) -> Result<Answers> {
    let Some(command_line) = &arguments.engine else {
        return Ok(Answers { replies: ask_ours(exchanges)?, fault: None });
    };
    let mut process = Process::start(command_line, None, MAX_BYTES)?;
    let (mut replies, mut bytes) = (Vec::new(), 0);
    for &Exchange { command, .. } in exchanges {
        let ending: &[u8] = if command.ends_with(b"\r") { b"\r\n" } else { b"\n" };
        let line = [framing.before.as_bytes(), command, framing.after.as_bytes(), ending].concat();
        let deadline = process.deadline(arguments.timeout);
        process.reset_stderr_count();
        let fault = match process.send(&line, deadline).and_then(|()| process.receive(deadline)) {
            Err(failure) => Fault::of(failure, process),
            Ok(reply) if reply.len() > MAX_BYTES => {
                Fault::stop(process, "sent a line that is too long")
            }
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
    let still_runs = framing.must_end && process.receive(deadline) != Err(Failure::Exited);
    Ok(Answers { replies, fault: still_runs.then(|| Fault::stop(process, "did not exit")) })
}

pub fn too_large() -> String {
    format!("with its replies it would pass {} MiB: split it, or use view=diff", MAX_BYTES >> 20)
}
