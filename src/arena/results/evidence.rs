//! What a bot's author needs to see when something went wrong.

use std::ops::Range;

use serde::{Deserialize, Serialize};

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
            cause => format!("forfeited seed {seed} ({cause})"),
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

/// Some reasons end with a question, and need no full stop.
pub fn with_full_stop(text: &str) -> String {
    if text.ends_with('?') { text.into() } else { format!("{text}.") }
}
