//! The `minewire` program: arguments, files and terminals. Nothing else in the crate prints.

mod arena;
mod bulk;
pub mod check;
mod console;
mod convert;
mod generate;
mod options;
mod play;
mod puzzles;
mod report;
mod review;
pub mod serve;
#[cfg(feature = "dev")]
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use self::console::{COULD_NOT_RUN, warn};
use crate::protocol::COMMANDS;

/// A Minesweeper engine. Without a subcommand, it reads commands from standard input, one on each
/// line, and answers each with a line of JSON. Try `new 9 9 10`, `reveal 4 4` and `help`.
#[derive(Parser)]
#[command(name = "minewire", version, args_conflicts_with_subcommands = true)]
struct Program {
    #[command(flatten)]
    engine: serve::Arguments,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    /// Play in the console
    Play(play::Arguments),
    /// Say what decided a game, and which moves were mistakes
    Review(review::Arguments),
    /// Run transcripts as tests of an engine or a bot. The exit status is 0 if they pass, 1 if one fails, and 2 if one cannot run
    Check(check::Arguments),
    /// Let bots play the same boards, and compare them
    Arena(arena::Arguments),
    /// Rank the bots in the arena's results files, as text, JSON, CSV or web pages
    Report(report::Arguments),
    /// Print many boards, each as a line of JSON
    Generate(generate::Arguments),
    /// Print puzzles of a given difficulty, each as a line of JSON
    Puzzles(puzzles::Arguments),
    /// Convert a board or a position between file formats
    Convert(convert::Arguments),
    /// Print a script that lets your shell complete minewire's options
    Completions { shell: clap_complete::Shell },
    /// Fit the player's networks
    #[cfg(feature = "dev")]
    #[command(subcommand)]
    Train(train::Job),
    /// Print the JSON Schema of the replies
    #[cfg(feature = "dev")]
    Schema,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    parse().and_then(run).unwrap_or_else(|error| {
        // A reader such as `head` closes the pipe when it has read enough, which is not an error.
        let io_error = error.downcast_ref::<io::Error>();
        if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(format_args!("{error:#}"));
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn parse() -> Result<Program> {
    // No shell on Windows expands `*.jsonl`, so there the program must.
    let error = match Program::try_parse_from(wild::args_os()) {
        Ok(program) => return Ok(program),
        Err(error) => error,
    };
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && COMMANDS.iter().any(|command| command.name() == word)
    {
        let example = format!("echo help {word} | minewire");
        bail!("'{word}' is a command of the protocol: send it on standard input, as in: {example}");
    }
    // The library would repeat an argument as it is, escape codes included.
    if error.use_stderr()
        && wild::args_os().any(|word| word.to_string_lossy().contains(char::is_control))
    {
        bail!("{}", error.to_string().trim());
    }
    error.exit()
}

fn run(program: Program) -> Result<ExitCode> {
    match program.job {
        None => return serve::run(&program.engine),
        Some(Job::Check(arguments)) => return check::run(&arguments),
        Some(Job::Generate(arguments)) => return generate::run(&arguments),
        Some(Job::Puzzles(arguments)) => return puzzles::run(&arguments),
        Some(Job::Review(arguments)) => review::run(&arguments)?,
        Some(Job::Play(arguments)) => play::run(&arguments)?,
        Some(Job::Arena(arguments)) => return arena::run(arguments),
        Some(Job::Report(arguments)) => report::run(&arguments)?,
        Some(Job::Convert(arguments)) => convert::run(&arguments)?,
        #[cfg(feature = "dev")]
        Some(Job::Train(job)) => train::run(&job)?,
        #[cfg(feature = "dev")]
        Some(Job::Schema) => writeln!(io::stdout(), "{:#}", crate::protocol::schema())?,
        Some(Job::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Program::command(), "minewire", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
