//! The outcomes as JUnit XML.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::report::{Outcome, Report, Verdict};

/// The file is opened before the cases run, so that a wrong path does not waste a long run.
pub struct JunitFile<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> JunitFile<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        // A shell expands `--junit *.txt` so that this path is a transcript, which must not be lost.
        // So the file must begin with `<`. A missing or empty file leaves this default, and passes.
        let mut first = [b'<'];
        if path.is_file() {
            _ = File::open(path)?.read(&mut first)?;
        }
        ensure!(first == *b"<", "--junit would overwrite {}, which is not XML", path.display());
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, file })
    }

    pub fn write(mut self, report: &Report) -> Result<()> {
        let mut xml = quick_junit::Report::new("minewire check");
        for group in report.groups() {
            let name = group[0].level.unwrap_or("files");
            let mut suite = TestSuite::new(name);
            suite.add_test_cases(group.iter().map(|outcome| test_case(outcome, name)));
            xml.add_test_suite(suite);
        }
        // XML forbids these two characters, as well as the control codes that the library removes.
        let text = xml.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let written = self.file.write_all(text.as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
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
