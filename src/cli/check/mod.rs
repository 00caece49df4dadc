//! `minewire check`: tests an engine or a bot against transcripts, which are saved commands and
//! replies. They come from the user's files, or from the built-in conformance suite.

mod arguments;
mod bot;
mod compare;
mod engine;
mod explain;
mod file;
mod junit;
mod levels;
mod report;
mod suite;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

pub use self::arguments::Arguments;
use self::compare::has_key;
use self::report::{Outcome, Report};
use super::console::warn;
use super::options;
use crate::process::{self, Process};

enum Case {
    BuiltIn(suite::Case),
    File(PathBuf),
}

impl Case {
    fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    if let Some(folder) = &arguments.export {
        return suite::export(&arguments.suite, folder).map(|()| ExitCode::SUCCESS);
    }
    let mut cases: Vec<_> = suite::cases(&arguments.suite).map(Case::BuiltIn).collect();
    // `--update --bot` records what the bot sends, so it can start from a file that does not exist.
    let may_create = arguments.update && arguments.bot.is_some();
    for path in &arguments.paths {
        let found = file::find(path, may_create)?;
        ensure!(!found.is_empty(), "{} has no .txt transcripts in it", path.display());
        cases.extend(found.into_iter().map(Case::File));
    }
    check_only_keys(&arguments.only, &cases)?;
    // Start the engine once, so that a mistyped command gives one error and not a score of 0.
    if let Some(command_line) = &arguments.engine
        && !arguments.suite.is_empty()
    {
        Process::start(process::command(command_line)?, None, 0, None)?;
    }
    if let Some(path) = &arguments.junit {
        junit::prepare(path, &Vec::from_iter(cases.iter().filter_map(Case::path)))?;
    }
    let mut report = Report::new(arguments);
    run_in_order(&cases, arguments, |outcome| report.add(outcome))?;
    report.print(&report.score());
    if let Some(path) = &arguments.junit {
        junit::write(path, &report)?;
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
    let pool = options::thread_pool(options::jobs_or_cores(arguments.jobs))?;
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
