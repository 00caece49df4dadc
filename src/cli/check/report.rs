//! The outcomes, as text, JSON or JUnit XML.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;
use serde_json::json;

use super::Arguments;
use crate::cli::console::{COULD_NOT_RUN, warn};
use crate::error::printable;
use crate::files::Kind;
use crate::formats::decode;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Failed,
    Updated,
    CouldNotRun,
}

#[derive(Serialize)]
pub struct Outcome {
    pub name: String,
    /// The case's level in the suite, and the protocol rule that it tests. A user's file has neither.
    pub level: Option<&'static str>,
    pub rule: Option<&'static str>,
    #[serde(rename = "result")]
    pub verdict: Verdict,
    pub details: String,
    /// The kind of fault, such as a crash or a line that is not JSON. One fault often recurs in
    /// every case, so `details` is printed only for the first case with each kind.
    #[serde(skip)]
    pub fault: Option<String>,
}

impl Outcome {
    pub fn new(name: String, verdict: Verdict, details: String) -> Self {
        Self { name, level: None, rule: None, verdict, details, fault: None }
    }
}

pub struct Report<'a> {
    arguments: &'a Arguments,
    outcomes: Vec<Outcome>,
    write_error: Option<io::Error>,
}

fn count(outcomes: &[Outcome], verdict: Verdict) -> usize {
    outcomes.iter().filter(|outcome| outcome.verdict == verdict).count()
}

impl<'a> Report<'a> {
    pub fn new(arguments: &'a Arguments) -> Self {
        Self { arguments, outcomes: Vec::new(), write_error: None }
    }

    pub fn add(&mut self, outcome: Outcome) {
        let is_repeat = outcome.fault.is_some()
            && self.outcomes.iter().any(|earlier| earlier.fault == outcome.fault);
        if outcome.verdict == Verdict::CouldNotRun {
            warn(&outcome.details);
        } else if !self.arguments.json && !self.arguments.quiet && !is_repeat {
            self.print(&outcome.details);
        }
        self.outcomes.push(outcome);
    }

    /// The summary that ends the report. With `--json`, it is the whole report.
    pub fn score(&self) -> String {
        let levels = self.groups().filter_map(|group| Some((group[0].level?, group)));
        let [passed, failed, updated, not_run] =
            [Verdict::Passed, Verdict::Failed, Verdict::Updated, Verdict::CouldNotRun]
                .map(|verdict| count(&self.outcomes, verdict));
        if self.arguments.json {
            let score = |(level, group): (_, &[_])| {
                let passed = count(group, Verdict::Passed);
                json!({"level": level, "passed": passed, "cases": group.len()})
            };
            let report = json!({
                "passed": passed, "failed": failed, "updated": updated, "could_not_run": not_run,
                "levels": levels.map(score).collect::<Vec<_>>(), "cases": self.outcomes,
            });
            return format!("{report}\n");
        }
        let mut text = String::new();
        for (level, group) in levels {
            text += &format!("{level:8}{:3} of {}\n", count(group, Verdict::Passed), group.len());
            for outcome in group {
                if outcome.verdict != Verdict::Passed && !self.arguments.quiet {
                    text += &format!("  failed: {}\n", outcome.name);
                }
            }
        }
        let verb = if self.arguments.update { "updated" } else { "different" };
        text + &format!("{passed} same, {} {verb}, {not_run} could not run\n", failed + updated)
    }

    /// Prints `text`. A write error is kept for `status`, so that the other cases still run.
    pub fn print(&mut self, text: &str) {
        match io::stdout().write_all(printable(text).as_bytes()) {
            // A reader such as `head` has seen enough. The exit status still gives the result.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(error) => self.write_error = Some(error),
            Ok(()) => {}
        }
    }

    pub fn status(&self) -> Result<ExitCode> {
        if let Some(error) = &self.write_error {
            bail!("cannot write the report: {error}");
        }
        let has = |verdict| count(&self.outcomes, verdict) > 0;
        let status =
            if has(Verdict::CouldNotRun) { COULD_NOT_RUN } else { has(Verdict::Failed).into() };
        Ok(status.into())
    }

    /// Each level's outcomes, and then the files'.
    pub fn groups(&self) -> impl Iterator<Item = &[Outcome]> {
        self.outcomes.chunk_by(|a, b| a.level == b.level)
    }
}

const JUNIT: Kind = Kind::new("a JUnit report", &is_junit);

/// Whether its first element is `testsuites` or `testsuite`.
fn is_junit(content: &[u8]) -> bool {
    let text = decode(content);
    let mut tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
    let root = tags.next().and_then(|tag| tag.split([' ', '\t', '\r', '\n', '/', '>']).next());
    text.trim_start().starts_with('<') && matches!(root, Some("testsuites" | "testsuite"))
}

/// This comes before the cases run, so that a wrong path does not waste a long run.
pub fn prepare_junit(path: &Path, inputs: &[&Path]) -> Result<()> {
    JUNIT.check(path, inputs)?;
    if !path.exists() {
        JUNIT.write(path, b"")?;
    }
    Ok(())
}

pub fn write_junit(path: &Path, report: &Report) -> Result<()> {
    let mut xml = quick_junit::Report::new("minewire check");
    for group in report.groups() {
        let name = group[0].level.unwrap_or("files");
        let mut suite = TestSuite::new(name);
        suite.add_test_cases(group.iter().map(|outcome| test_case(outcome, name)));
        xml.add_test_suite(suite);
    }
    // XML forbids these two characters, as well as the control codes that the library removes.
    let text = xml.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    JUNIT.write(path, text.as_bytes()).map(drop)
}

fn test_case(outcome: &Outcome, suite: &str) -> TestCase {
    let mut status = match outcome.verdict {
        Verdict::Passed | Verdict::Updated => TestCaseStatus::success(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::CouldNotRun => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_message(outcome.details.lines().next().unwrap_or_default());
    status.set_description(&outcome.details);
    let mut case = TestCase::new(&outcome.name, status);
    case.set_classname(suite);
    case
}
