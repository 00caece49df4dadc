//! The outcomes as JUnit XML.

use std::path::Path;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::report::{Outcome, Report, Verdict};
use crate::files::Kind;
use crate::formats::decode;

const JUNIT: Kind = Kind::new("a JUnit report", &is_junit);

/// Whether its first element is `testsuites` or `testsuite`.
fn is_junit(content: &[u8]) -> bool {
    let text = decode(content);
    let mut tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
    let root = tags.next().and_then(|tag| tag.split([' ', '\t', '\r', '\n', '/', '>']).next());
    text.trim_start().starts_with('<') && matches!(root, Some("testsuites" | "testsuite"))
}

/// This comes before the cases run, so that a wrong path does not waste a long run.
pub fn prepare(path: &Path, inputs: &[&Path]) -> Result<()> {
    JUNIT.check(path, inputs)?;
    if !path.exists() {
        JUNIT.write(path, b"")?;
    }
    Ok(())
}

pub fn write(path: &Path, report: &Report) -> Result<()> {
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
