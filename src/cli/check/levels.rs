//! The levels of the conformance suite, which are built in from the project's own transcripts.

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use super::compare::has_key;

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
