//! The two kinds of line in a results file.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::findings::{Findings, is_zero};
use super::version::Version;
use crate::arena::statistics::{GameResult, Hypotheses};
use crate::protocol::{UTF16_ADVICE, is_utf16};

pub const FORMAT: &str = "minewire-results";

/// With luck off a file is version 2, since a reader of version 1 would count its games as wins.
fn version_for(has_luck: bool) -> u64 {
    if has_luck { 1 } else { 2 }
}

/// The seed that a game's number stands for.
pub fn seed_word(salt: Option<&str>, number: u64) -> String {
    salt.map_or_else(|| number.to_string(), |salt| format!("{salt}:{number}"))
}

/// What the games below it have in common.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    /// The release of minewire that played. It matters because the built-in bots improve.
    pub engine: String,
    pub game: String,
    pub salt: Option<String>,
    pub bots: Vec<String>,
    pub review: bool,
    /// `files` and `commands` have an entry for each bot. Results file 1 may lack them.
    #[serde(default)]
    pub files: Vec<Version>,
    #[serde(default)]
    pub commands: Vec<String>,
    /// Read it with [`Header::revision`].
    #[serde(default)]
    pub revisions: Vec<Option<u32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    luck: Option<Off>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allow: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Test>,
    /// In seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_time: Option<f64>,
    /// A run that could not start some bots repeats its header at its end, with these added.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<FailedStart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Off {
    Off,
}

/// A sequential test, and the board that it starts from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    #[serde(flatten)]
    pub hypotheses: Hypotheses,
    pub first_seed: u64,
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gave_up: bool,
    /// With luck off, `won` says only that the board was cleared, and `score` is the result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f32>,
    #[serde(default, rename = "windfall", skip_serializing_if = "Option::is_none")]
    pub control_variate: Option<f32>,
    /// For the luck check.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub risk_survived_ppm: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub mines_guessed: u64,
    pub moves: u64,
    /// The processor time of the bot and the arena together.
    pub nanoseconds: u64,
    /// The time that counts towards `--game-time`. Results files 1 and 2 may lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot_nanoseconds: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// The commands of a lost game, if it is one of the bot's examples.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub script: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Findings>,
}

impl Header {
    /// This release's header for a match that has no bots yet.
    pub fn new(game: String, salt: Option<String>, has_luck: bool) -> Self {
        Self {
            format: FORMAT.into(),
            version: version_for(has_luck),
            engine: env!("CARGO_PKG_VERSION").into(),
            game,
            salt,
            luck: (!has_luck).then_some(Off::Off),
            ..Self::default()
        }
    }

    /// The bots that were given with `--bot`.
    pub fn own_bots(&self) -> Vec<&String> {
        let own = self.bots.iter().enumerate().filter(|&(bot, _)| self.revision(bot).is_none());
        own.map(|(_, name)| name).collect()
    }

    pub fn has_luck(&self) -> bool {
        self.luck.is_none()
    }

    /// For a bot from `--bots`, how often its folder has changed. Only the games of its highest
    /// revision count. In a header without revisions, such a bot is known by its command.
    pub fn revision(&self, bot: usize) -> Option<u32> {
        let is_in_folder = self.commands.get(bot).is_some_and(|command| command == "./run");
        self.revisions.get(bot).copied().unwrap_or(is_in_folder.then_some(0))
    }

    pub fn parse(line: &[u8]) -> Result<Self> {
        ensure!(!is_utf16(line), UTF16_ADVICE);
        let fields: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
        ensure!(fields["format"] == FORMAT, "this is not the header of a results file");
        ensure!(
            fields["version"] == version_for(fields["luck"].is_null()),
            "its version is {}, which this release cannot read: upgrade minewire",
            fields["version"]
        );
        Ok(serde_json::from_value(fields)?)
    }

    /// Whether `text` could be a header that was cut short.
    pub fn could_begin(text: &[u8]) -> bool {
        let start = format!(r#"{{"format":"{FORMAT}""#);
        text.iter().zip(start.as_bytes()).all(|(byte, expected)| byte == expected)
    }

    /// Fails unless the games under both headers have the same rules, salt and options.
    pub fn check_comparable(&self, other: &Self) -> Result<()> {
        ensure!(self.game == other.game, "its rules are '{}', not '{}'", self.game, other.game);
        let [ours, theirs] = [&self.salt, &other.salt].map(|salt| salt.as_deref().unwrap_or(""));
        ensure!(ours == theirs, "its salt is '{ours}', not '{theirs}'");
        let [ours, theirs] = [self, other].map(Self::options);
        ensure!(ours == theirs, "its options are '{ours}', not '{theirs}'");
        Ok(())
    }

    /// The options that decide what its games mean, as they were given.
    fn options(&self) -> String {
        let mut options = format!("--luck {}", if self.has_luck() { "on" } else { "off" });
        if !self.allow.is_empty() {
            options += &format!(" --allow {}", self.allow.join(","));
        }
        if let Some(Test { hypotheses: Hypotheses { low, high }, first_seed }) = self.sprt {
            options += &format!(" --sprt {low},{high} --seeds {first_seed}..");
        }
        if let Some(seconds) = self.game_time {
            options += &format!(" --game-time {seconds}");
        }
        options
    }
}

impl Record {
    /// The result of a game that was played with luck off.
    pub fn result(&self) -> Result<GameResult> {
        match (self.score, self.control_variate) {
            (Some(score @ 0.0..=1.0), Some(control_variate)) if control_variate.is_finite() => {
                Ok(GameResult { score, control_variate })
            }
            _ => bail!("a game without luck needs a score from 0 to 1, and a windfall"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The name of a forfeit, or `gave_up`, `refused` or `not_started`.
    pub cause: String,
    /// The same in words.
    pub reason: String,
    /// The first command that was refused and the last few commands, each with its reply.
    pub exchanges: Vec<String>,
    /// The end of what the bot wrote to standard error, if it was stopped.
    pub stderr: String,
}

/// Why no job could start a bot in a run over these seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedStart {
    /// An index into the header's bots.
    pub bot: usize,
    pub seeds: Range<u64>,
    pub evidence: Evidence,
}

impl Evidence {
    pub const GAVE_UP: &str = "gave_up";
    pub const REFUSED: &str = "refused";
    /// How the account of a game begins.
    pub const OPENING: &str = "The bot ";

    pub fn new(cause: &str, reason: String, exchanges: Vec<String>) -> Self {
        Self { cause: cause.into(), reason, exchanges, stderr: String::new() }
    }

    /// The whole account of the game on this seed.
    pub fn of_game(&self, seed: &str) -> String {
        format!("{}\n{}", self.headline(seed), self.details())
    }

    /// What happened on this seed, in one sentence.
    pub fn headline(&self, seed: &str) -> String {
        let event = match self.cause.as_str() {
            Self::GAVE_UP => format!("gave up seed {seed}"),
            Self::REFUSED => format!("lost seed {seed}"),
            _ => format!("forfeited seed {seed}"),
        };
        format!("{}{event}: {}", Self::OPENING, with_full_stop(&self.reason))
    }

    /// The exchanges and the standard error, each under a heading.
    pub fn details(&self) -> String {
        let mut text = String::new();
        for (heading, lines) in [
            ("Its last commands, with the replies:", &self.exchanges.join("\n")),
            ("Its standard error:", &self.stderr),
        ] {
            if !lines.is_empty() {
                text += &format!("{heading}\n");
                text.extend(lines.lines().map(|line| format!("    {line}\n")));
            }
        }
        text
    }
}

/// What a bot did to forfeit for this cause, in words that can follow "it".
pub fn in_words(cause: &str) -> &str {
    match cause {
        "exited" => "crashed or exited",
        "silent" => "stopped sending commands",
        "not_reading" => "did not read its replies",
        "flooded_stderr" => "wrote more than 16 MiB to standard error",
        "out_of_time" => "took too long",
        "too_many_commands" => "sent far more commands than a game needs",
        "line_too_long" => "sent a line of more than 32 MiB",
        "flooded_stdout" => "sent far too many blank lines or comments",
        unknown => unknown,
    }
}

/// Some reasons end with a question, and need no full stop.
pub fn with_full_stop(text: &str) -> String {
    if text.ends_with('?') { text.into() } else { format!("{text}.") }
}
