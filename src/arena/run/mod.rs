//! A match: its boards, its bots and its options.
//!
//! Each `job` is a thread with its own copy of every bot. A `builtin` bot plays inside it. Any other
//! bot is a process: a `connection` talks to it, and a `referee` restarts it after a fault.

mod builtin;
mod connection;
mod entrant;
mod job;
mod referee;
mod transcripts;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::results::{Header, Test, seed_word};
use super::statistics::Hypotheses;
use crate::deal::{Config, Fair};
use crate::protocol::Permissions;

pub use entrant::Entrant;
pub use job::{Watcher, run};
pub use transcripts::{Transcripts, evidence_in};

pub struct Match {
    pub config: Config,
    pub seeds: Seeds,
    pub bots: Vec<Entrant>,
    pub timeout: Duration,
    pub game_time: Option<Duration>,
    pub permissions: Permissions,
    pub has_luck: bool,
    pub sprt: Option<Hypotheses>,
    pub review: bool,
    /// Where to keep the bots' standard error.
    pub log: Option<PathBuf>,
}

impl Match {
    pub fn check(&self) -> Result<()> {
        if self.review {
            self.config.size.check_solver_limit("--review")?;
        }
        if !self.has_luck {
            self.config.size.check_solver_limit("--luck off")?;
            ensure!(
                self.config.rules.fair == Fair::Off,
                "--luck off cannot be used with fair=, which moves the mines by its own rule: leave one of them out"
            );
        }
        let count = self.bots.len();
        ensure!(
            self.sprt.is_none() || count == 2,
            "--sprt compares two bots, and there are {count}"
        );
        let mut stems = Vec::new();
        for (index, bot) in self.bots.iter().enumerate() {
            // Some file systems ignore case.
            let stem = bot.file_stem(index).to_lowercase();
            ensure!(!stems.contains(&stem), "two bots are called {stem}: give each its own name");
            stems.push(stem);
        }
        Ok(())
    }

    pub fn header(&self) -> Header {
        let mut header =
            Header::new(self.config.setup().to_string(), self.seeds.salt.clone(), self.has_luck);
        header.review = self.review;
        header.game_time = self.game_time.map(|limit| limit.as_secs_f64());
        header.allow = self.permissions.0.iter().map(|&word| word.into()).collect();
        header.sprt =
            self.sprt.map(|hypotheses| Test { hypotheses, first_seed: self.seeds.range.start });
        for bot in &self.bots {
            // The same bot may play twice, to show how much of a difference is chance.
            let (mut name, mut copies) = (bot.label().to_string(), 1);
            while header.bots.contains(&name) {
                copies += 1;
                name = format!("{} #{copies}", bot.label());
            }
            header.bots.push(name);
            header.files.push(bot.version());
            header.commands.push(bot.command.clone());
            header.revisions.push(bot.folder.as_ref().map(|_| 0));
        }
        header
    }
}

/// The seeds `A` to `B - 1`, or with a salt `SALT:A` to `SALT:B-1`.
#[derive(Clone, Debug)]
pub struct Seeds {
    pub range: Range<u64>,
    pub salt: Option<String>,
}

impl Seeds {
    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    pub fn nth(&self, index: u64) -> Option<u64> {
        (index < self.len()).then(|| self.range.start + index)
    }

    pub fn word(&self, number: u64) -> String {
        seed_word(self.salt.as_deref(), number)
    }
}
