//! What a match is: its boards, its bots and its options.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::entrant::Entrant;
use super::seeds::Seeds;
use crate::arena::results::{Header, Test};
use crate::arena::statistics::Hypotheses;
use crate::deal::{Config, Fair};
use crate::protocol::Permissions;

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
        }
        header
    }
}
