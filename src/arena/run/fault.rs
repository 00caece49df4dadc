//! What a bot in another process can do wrong.

use crate::process::Failure;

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
    pub fn describe(self, has_spoken: bool) -> &'static str {
        match self {
            Self::Process(Failure::Exited) => "it exited or closed its output",
            Self::Process(Failure::TimedOut) if has_spoken => {
                "it sent no command within --timeout: raise that if it was only thinking"
            }
            Self::Process(Failure::TimedOut) => {
                "it sent no command within --timeout: does it flush after each line?"
            }
            Self::Process(Failure::NotReading) => "it does not read its replies",
            Self::Process(Failure::FloodedStderr) => {
                "it wrote more than 16 MiB to standard error in one game"
            }
            Self::Process(Failure::OutOfTime) => "it used more than --game-time for this game",
            Self::TooManyCommands => {
                "it sent far more commands than a game needs: does it repeat a move that changes nothing?"
            }
            Self::LineTooLong => "it sent a line of more than 32 MiB",
            Self::FloodedStdout => "it sent far too many blank lines or comments",
        }
    }
}
