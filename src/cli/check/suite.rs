//! The conformance suite, whose levels are built in from the project's own transcripts.
//!
//! A level's file holds its cases. Each has `## ` and its name, then its rule as a comment, and then
//! commands that need no other case.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use super::compare::{Strictness, differences, has_key};
use super::engine::{Fault, Framing};
use super::report::{Outcome, Verdict};
use super::{Arguments, compare, engine};
use crate::files::Kind;
use crate::protocol::transcript::Transcript;

pub const EVERY_LEVEL: &str = "all";
pub const LEVELS: [(&str, &str); 9] = [
    ("core", include_str!("../../../tests/transcripts/suite/core.txt")),
    ("rules", include_str!("../../../tests/transcripts/suite/rules.txt")),
    ("lines", include_str!("../../../tests/transcripts/suite/lines.txt")),
    ("seeds", include_str!("../../../tests/transcripts/suite/seeds.txt")),
    ("noguess", include_str!("../../../tests/transcripts/suite/noguess.txt")),
    ("solver", include_str!("../../../tests/transcripts/suite/solver.txt")),
    ("fair", include_str!("../../../tests/transcripts/suite/fair.txt")),
    ("labels", include_str!("../../../tests/transcripts/suite/labels.txt")),
    ("explain", include_str!("../../../tests/transcripts/suite/explain.txt")),
];

pub fn level_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(LEVELS.iter().map(|&(level, _)| level).chain([EVERY_LEVEL]))
}

/// Parses a key for `--only`. A mistyped key is refused, since comparing it would always pass.
pub fn reply_key(word: &str) -> Result<String> {
    let key = word.trim().to_ascii_lowercase();
    let is_known = LEVELS.iter().any(|(_, text)| has_key(text.as_bytes(), &key));
    ensure!(is_known, "no reply has such a key to compare");
    Ok(key)
}

pub struct Case {
    level: &'static str,
    name: &'static str,
    pub text: &'static str,
}

/// From the lowest level up.
pub fn cases(levels: &[String]) -> impl Iterator<Item = Case> {
    let is_chosen = |level| levels.iter().any(|chosen| chosen == level || chosen == EVERY_LEVEL);
    LEVELS.into_iter().filter(move |&(level, _)| is_chosen(level)).flat_map(|(level, text)| {
        let cases = text.split("\n## ").skip(1).filter_map(|case| case.split_once('\n'));
        cases.map(move |(name, text)| Case { level, name: name.trim_end(), text })
    })
}

pub fn export(levels: &[String], folder: &Path) -> Result<()> {
    // The first pass only checks, so that nothing is written if any file has been edited.
    for must_write in [false, true] {
        for case in cases(levels) {
            let (folder, text) = (folder.join(case.level), case.text.as_bytes());
            let path = folder.join(format!("{}.txt", case.name));
            let is_same = |content: &[u8]| content == text;
            let kind = Kind::new("this case of the suite", &is_same);
            if must_write {
                fs::create_dir_all(&folder)
                    .with_context(|| format!("cannot write to {}", folder.display()))?;
                kind.write(&path, text)?;
            } else {
                kind.check(&path, &[])?;
            }
        }
    }
    Ok(())
}

impl Case {
    pub fn run(&self, arguments: &Arguments) -> Outcome {
        let name = format!("{}/{}", self.level, self.name);
        let rule = self.text.lines().next().and_then(|line| line.strip_prefix("# "));
        let (verdict, details, fault) = match self.first_mistake(arguments) {
            Ok(None) => (Verdict::Passed, String::new(), None),
            Ok(Some((mistake, fault))) => {
                (Verdict::Failed, format!("{name}: {}\n{mistake}", rule.unwrap_or_default()), fault)
            }
            Err(error) => (Verdict::CouldNotRun, format!("{name}: {error:#}"), None),
        };
        Outcome { name, level: Some(self.level), rule, verdict, details, fault }
    }

    /// Describes the first wrong reply. If the engine had a fault instead, also returns its kind.
    fn first_mistake(&self, arguments: &Arguments) -> Result<Option<(String, Option<String>)>> {
        let exchanges = Transcript::parse(self.text.as_bytes())?.exchanges;
        let answers = engine::ask(&exchanges, self.framing(), arguments)?;
        let strictness = if self.level == "core" { Strictness::Core } else { Strictness::Promised };
        let mut differences =
            differences(&exchanges, &answers.replies, strictness, &arguments.only);
        if let Some(first) = differences.next() {
            let lead_up = compare::lead_up(&exchanges[..=first.index]);
            return Ok(Some((lead_up + &compare::difference(&first), None)));
        }
        let Some(fault) = &answers.fault else { return Ok(None) };
        let sent = &exchanges[..exchanges.len().min(answers.replies.len() + 1)];
        // All lines that are not JSON count as one kind of fault, whatever they say.
        let kind =
            if let Fault::NotJson(_) = fault { "not JSON".into() } else { fault.to_string() };
        Ok(Some((format!("{}  the engine {fault}\n", compare::lead_up(sent)), Some(kind))))
    }

    fn framing(&self) -> Framing {
        let plain = Framing::default();
        match self.name {
            "blank-lines-get-no-reply" => Framing { before: "\n \t\n", ..plain },
            "comment-lines-get-no-reply" => Framing { before: "# show\n", ..plain },
            "a-byte-order-mark-is-skipped" => Framing { before: "\u{feff}", ..plain },
            "crlf-ends-a-line" => Framing { after: "\r", ..plain },
            "quit-ends-the-process" => Framing { must_end: true, ..plain },
            _ => plain,
        }
    }
}
