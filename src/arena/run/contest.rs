//! What a match is: its boards, its bots and its options.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::entrant::Entrant;
use super::seeds::Seeds;
use crate::arena::results::{Header, Test, Version};
use crate::arena::statistics::Hypotheses;
use crate::deal::Config;
use crate::protocol::Permissions;

pub struct Match {
    pub config: Config,
    pub seeds: Seeds,
    pub bots: Vec<Entrant>,
    pub timeout: Duration,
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
        }
        let count = self.bots.len();
        ensure!(
            self.sprt.is_none() || count == 2,
            "--sprt compares two bots, and there are {count}"
        );
        // Some file systems ignore case.
        let stems: Vec<_> =
            (0..count).map(|bot| self.bots[bot].file_stem(bot).to_lowercase()).collect();
        for (bot, stem) in stems.iter().enumerate() {
            ensure!(
                !stems[..bot].contains(stem),
                "two bots are called {stem}: give each its own name"
            );
        }
        Ok(())
    }

    pub fn header(&self) -> Header {
        let mut header =
            Header::new(self.config.setup().to_string(), self.seeds.salt.clone(), self.has_luck);
        header.review = self.review;
        header.allow = self.permissions.0.iter().map(|&word| word.into()).collect();
        header.sprt =
            self.sprt.map(|hypotheses| Test { hypotheses, first_seed: self.seeds.range.start });
        for bot in &self.bots {
            // The same bot may play twice, to show how much of a difference is chance.
            let label = bot.label();
            let mut names =
                [label.into()].into_iter().chain((2..).map(|n| format!("{label} #{n}")));
            header.bots.extend(names.find(|name| !header.bots.contains(name)));
            header.files.push(Version::of(&bot.command));
            header.commands.push(bot.command.clone());
        }
        header
    }
}
