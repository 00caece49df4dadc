//! The two kinds of line in a results file.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::review::Review;
use super::version::Version;
use crate::protocol::{UTF16_ADVICE, is_utf16};

pub const FORMAT: &str = "minewire-results";
const VERSION: u64 = 1;

/// What the games below it have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    /// The release that played, since the built-in bots get better.
    pub engine: String,
    pub game: String,
    pub salt: Option<String>,
    pub bots: Vec<String>,
    pub review: bool,
    /// One for each bot, or none in a file from release 1.0.
    #[serde(default)]
    pub files: Vec<Version>,
}

/// One bot's game on one board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub seed: u64,
    /// An index into the header's bots.
    pub bot: usize,
    pub won: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
    pub moves: u64,
    pub nanoseconds: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
}

impl Header {
    /// This release's header for a match that has no bots yet.
    pub fn new(game: String, salt: Option<String>) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            engine: env!("CARGO_PKG_VERSION").into(),
            game,
            salt,
            bots: Vec::new(),
            review: false,
            files: Vec::new(),
        }
    }

    pub fn parse(line: &[u8]) -> Result<Self> {
        ensure!(!is_utf16(line), UTF16_ADVICE);
        let fields: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
        ensure!(fields["format"] == FORMAT, "this is not the header of a results file");
        ensure!(
            fields["version"] == VERSION,
            "its version is {}, and this release reads {VERSION}: upgrade minewire",
            fields["version"]
        );
        Ok(serde_json::from_value(fields)?)
    }

    /// Whether `text` is how a header begins, as far as it goes.
    pub fn could_begin(text: &[u8]) -> bool {
        let start = format!(r#"{{"format":"{FORMAT}""#);
        text.iter().zip(start.as_bytes()).all(|(byte, expected)| byte == expected)
    }

    /// Refuses to put games under this header with those under `other`.
    pub fn check_same_boards(&self, other: &Self) -> Result<()> {
        ensure!(self.game == other.game, "its rules are '{}', not '{}'", self.game, other.game);
        let [ours, theirs] = [&self.salt, &other.salt].map(|salt| salt.as_deref().unwrap_or(""));
        ensure!(ours == theirs, "its salt is '{ours}', not '{theirs}'");
        Ok(())
    }
}
