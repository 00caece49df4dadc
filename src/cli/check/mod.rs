//! `minewire check`: tests an engine or a bot against transcripts, which are saved commands and
//! replies. They come from the user's files, or from the built-in conformance suite.

mod bot;
mod compare;
pub mod console;
mod engine;
mod file;
mod moves;
mod program;
mod report;
mod suite;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::compare::has_key;
use self::report::{Outcome, Report};
use super::console::warn;
use super::options;
use crate::process::Process;

enum Case {
    BuiltIn(suite::Case),
    File(PathBuf),
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    if let Some(folder) = &arguments.export {
        return suite::export(&arguments.suite, folder).map(|()| ExitCode::SUCCESS);
    }
    let mut cases: Vec<_> = suite::cases(&arguments.suite).map(Case::BuiltIn).collect();
    // With a program to record, `--update` can start from a file that does not exist.
    let may_create = arguments.update && (arguments.bot.is_some() || arguments.run.is_some());
    let mut files = Vec::new();
    for path in &arguments.paths {
        let found = file::find(path, may_create)?;
        ensure!(!found.is_empty(), "{} has no .txt transcripts in it", path.display());
        files.extend(found);
    }
    cases.extend(files.iter().cloned().map(Case::File));
    check_only_keys(&arguments.only, &cases)?;
    // Start the engine once, so that a mistyped command gives one error and not a score of 0.
    if let Some(command_line) = &arguments.engine
        && !arguments.suite.is_empty()
    {
        Process::start(command_line, None, 0)?;
    }
    if let Some(path) = &arguments.junit {
        report::prepare_junit(path, &Vec::from_iter(files.iter().map(PathBuf::as_path)))?;
    }
    let mut report = Report::new(arguments);
    match &arguments.console {
        Some(game) => {
            report.add(console::run(game, arguments.timeout, &arguments.console_options)?)
        }
        None => run_in_order(&cases, arguments, |outcome| report.add(outcome))?,
    }
    if arguments.console.is_none() || arguments.json {
        report.print(&report.score());
    }
    if let Some(path) = &arguments.junit {
        report::write_junit(path, &report)?;
    }
    report.status()
}

/// Checks that the keys of `--only` occur in the cases. Comparing a missing key would always pass.
fn check_only_keys(only: &[String], cases: &[Case]) -> Result<()> {
    let may_have = |key: &str, case: &Case| match case {
        Case::BuiltIn(case) => has_key(case.text.as_bytes(), key),
        // A file that cannot be read gets an error of its own later.
        Case::File(path) => file::read(path).map_or(true, |text| has_key(&text, key)),
    };
    let is_missing = |key: &&String| !cases.iter().any(|case| may_have(key, case));
    let missing: Vec<_> = only.iter().filter(is_missing).map(String::as_str).collect();
    if !missing.is_empty() {
        let message =
            format!("--only: no reply in these cases has the key {}", missing.join(" or "));
        ensure!(missing.len() < only.len(), "{message}, so nothing would be compared");
        warn(message);
    }
    Ok(())
}

/// Runs the cases on all cores, and passes their outcomes to `finish` in the order of the cases.
fn run_in_order(
    cases: &[Case],
    arguments: &Arguments,
    mut finish: impl FnMut(Outcome),
) -> Result<()> {
    // Two runs of one program could well use the same session file.
    let jobs = arguments.jobs.or(arguments.run.is_some().then_some(1));
    let pool = options::thread_pool(options::jobs_or_cores(jobs))?;
    let run = |case: &Case| match case {
        Case::BuiltIn(case) => case.run(arguments),
        Case::File(path) => file::run(path, arguments),
    };
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            let numbered = cases.iter().enumerate().par_bridge();
            numbered.for_each(|(index, case)| _ = sender.send((index, run(case))));
        });
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, outcome) in receiver {
            waiting.insert(index, outcome);
            while let Some(outcome) = waiting.remove(&next) {
                finish(outcome);
                next += 1;
            }
        }
    });
    Ok(())
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the engine's replies into the files, instead of comparing them. With --engine, they are that engine's replies
    #[arg(long, conflicts_with_all = ["suite", "only"])]
    pub update: bool,
    /// Check another engine, started with this command line
    #[arg(long, value_name = "CMD")]
    pub engine: Option<String>,
    /// Check that this bot or frontend sends each file's commands, when it is given the file's replies
    #[arg(long, value_name = "CMD", conflicts_with_all = ["engine", "suite", "only"])]
    pub bot: Option<String>,
    /// Run this program, which starts its own engines, and check that they get each file's commands
    #[arg(long, value_name = "CMD", conflicts_with_all = ["engine", "bot", "suite", "only"])]
    pub run: Option<String>,
    /// Play this console game, which need not know minewire, and report its first bug
    #[arg(long, value_name = "CMD", conflicts_with_all = ["engine", "bot", "run", "suite", "only", "update", "paths"])]
    pub console: Option<String>,
    #[command(flatten)]
    pub console_options: console::Options,
    /// Run these levels of the built-in conformance suite, separated by commas
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = suite::level_parser())]
    pub suite: Vec<String>,
    /// With --suite: write the cases to DIR as transcripts, instead of running them
    #[arg(long, value_name = "DIR", requires = "suite", conflicts_with_all = ["engine", "paths", "json", "junit"])]
    pub export: Option<PathBuf>,
    /// Compare only these keys of each reply, separated by commas
    #[arg(long, value_name = "KEY", value_delimiter = ',', value_parser = suite::reply_key)]
    pub only: Vec<String>,
    /// How long the program under test may take to send one line
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    pub timeout: Duration,
    /// How many cases to run at once [default: one for each core, or 1 with --run]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print the results as JSON
    #[arg(long, conflicts_with = "quiet")]
    pub json: bool,
    /// Also write the results to FILE, as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Print only the totals
    #[arg(long)]
    pub quiet: bool,
    /// Transcripts, or folders in which every .txt file is one
    #[arg(required_unless_present_any = ["suite", "console"], value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}
