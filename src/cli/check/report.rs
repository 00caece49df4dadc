//! The outcomes, as text, JSON or JUnit XML.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;
use serde_json::json;

use crate::cli::console::{COULD_NOT_RUN, warn};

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
    /// A file has neither this nor a rule.
    pub level: Option<&'static str>,
    pub rule: Option<&'static str>,
    #[serde(rename = "result")]
    pub verdict: Verdict,
    pub details: String,
    /// A crash or a stray print, which may well be the same in every case of the suite.
    #[serde(skip)]
    pub fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Full,
    Quiet,
    Json,
}

pub struct Report {
    style: Style,
    is_update: bool,
    outcomes: Vec<Outcome>,
}

/// A closed output must not turn a failed check into a success, so errors are dropped.
fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}

fn count(outcomes: &[Outcome], verdict: Verdict) -> usize {
    outcomes.iter().filter(|outcome| outcome.verdict == verdict).count()
}

impl Report {
    pub fn new(style: Style, is_update: bool) -> Self {
        Self { style, is_update, outcomes: Vec::new() }
    }

    pub fn add(&mut self, outcome: Outcome) {
        let is_repeat = outcome.fault.is_some()
            && self.outcomes.iter().any(|earlier| earlier.fault == outcome.fault);
        if outcome.verdict == Verdict::CouldNotRun {
            warn(&outcome.details);
        } else if self.style == Style::Full && !is_repeat {
            print(&outcome.details);
        }
        self.outcomes.push(outcome);
    }

    pub fn print_score(&self) {
        let levels = self.groups().filter_map(|group| Some((group[0].level?, group)));
        let [passed, failed, updated, broken] =
            [Verdict::Passed, Verdict::Failed, Verdict::Updated, Verdict::CouldNotRun]
                .map(|verdict| count(&self.outcomes, verdict));
        if self.style == Style::Json {
            let score = |(level, group): (_, &[_])| json!({"level": level, "passed": count(group, Verdict::Passed), "cases": group.len()});
            let report = json!({
                "passed": passed, "failed": failed, "updated": updated, "could_not_run": broken,
                "levels": levels.map(score).collect::<Vec<_>>(), "cases": self.outcomes,
            });
            return print(&format!("{report}\n"));
        }
        for (level, group) in levels {
            print(&format!("{level:8}{:3} of {}\n", count(group, Verdict::Passed), group.len()));
            let failures = group.iter().filter(|outcome| outcome.verdict != Verdict::Passed);
            for outcome in failures.filter(|_| self.style == Style::Full) {
                print(&format!("  failed: {}\n", outcome.name));
            }
        }
        let verb = if self.is_update { "updated" } else { "different" };
        print(&format!("{passed} same, {} {verb}, {broken} could not run\n", failed + updated));
    }

    pub fn write_junit(&self, path: &Path) -> Result<()> {
        let mut report = quick_junit::Report::new("minewire check");
        for group in self.groups() {
            let name = group[0].level.unwrap_or("files");
            let mut suite = TestSuite::new(name);
            suite.add_test_cases(group.iter().map(|outcome| test_case(outcome, name)));
            report.add_test_suite(suite);
        }
        Ok(fs::write(path, report.to_string()?)?)
    }

    pub fn status(&self) -> ExitCode {
        let has = |verdict| count(&self.outcomes, verdict) > 0;
        ExitCode::from(if has(Verdict::CouldNotRun) {
            COULD_NOT_RUN
        } else {
            has(Verdict::Failed).into()
        })
    }

    /// Each level's outcomes, and then the files'.
    fn groups(&self) -> impl Iterator<Item = &[Outcome]> {
        self.outcomes.chunk_by(|a, b| a.level == b.level)
    }
}

/// In `--junit *.txt` the first transcript is taken for the report, and must not be lost.
pub fn check_junit_path(path: &Path) -> Result<()> {
    let mut first = [b'<'];
    if path.is_file() {
        _ = File::open(path)?.read(&mut first)?;
    }
    ensure!(first == *b"<", "--junit would overwrite {}, which is not XML", path.display());
    Ok(())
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
