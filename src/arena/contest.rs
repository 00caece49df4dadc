//! What a match is: its boards, its bots and its options.

use std::time::Duration;

use super::record::Header;
use super::seeds::Seeds;
use super::version::Version;
use crate::deal::Config;

pub struct Match {
    pub config: Config,
    pub seeds: Seeds,
    /// Command lines, and the names of built-in bots.
    pub bots: Vec<String>,
    pub timeout: Duration,
    pub review: bool,
}

impl Match {
    pub fn header(&self) -> Header {
        let mut header = Header::new(self.config.setup().to_string(), self.seeds.salt.clone());
        header.review = self.review;
        for bot in &self.bots {
            // The same bot may play twice, to show how much of a difference is chance.
            let mut names = [bot.clone()].into_iter().chain((2..).map(|n| format!("{bot} #{n}")));
            header.bots.extend(names.find(|name| !header.bots.contains(name)));
            header.files.push(Version::of(bot));
        }
        header
    }
}
