//! What a bot in another process can do wrong.

use crate::process::Silence;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Silence(Silence),
    TooManyCommands,
    LineTooLong,
    FloodedStdout,
}

impl Fault {
    /// What reports and results files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Silence(Silence::Exited) => "exited",
            Self::Silence(Silence::TimedOut) => "silent",
            Self::Silence(Silence::NotReading) => "not_reading",
            Self::Silence(Silence::FloodedStderr) => "flooded_stderr",
            Self::TooManyCommands => "too_many_commands",
            Self::LineTooLong => "line_too_long",
            Self::FloodedStdout => "flooded_stdout",
        }
    }

    /// A bot that `has_spoken` is known to flush its output.
    pub fn describe(self, has_spoken: bool) -> &'static str {
        match self {
            Self::Silence(Silence::Exited) => "it exited or closed its output",
            Self::Silence(Silence::TimedOut) if has_spoken => {
                "it sent no command within --timeout: raise that if it was only thinking"
            }
            Self::Silence(Silence::TimedOut) => {
                "it sent no command within --timeout: does it flush after each line?"
            }
            Self::Silence(Silence::NotReading) => "it does not read its replies",
            Self::Silence(Silence::FloodedStderr) => {
                "it wrote more than 16 MiB to standard error in one game"
            }
            Self::TooManyCommands => "it sent more than 4 * W * H + 100 commands in one game",
            Self::LineTooLong => "it sent a line of more than 32 MiB",
            Self::FloodedStdout => "it sent blank lines or comments without end",
        }
    }
}
