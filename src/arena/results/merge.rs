//! Adding results files together.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::record::Header;
use super::scan::{Line, scan};
use super::tally::Tally;

#[derive(Default)]
pub struct Merger {
    /// A tally for each game, such as beginner or expert, that the files have.
    pub levels: Vec<Tally>,
    /// Whether two versions of a bot count as two bots, even though they have the same name.
    pub splits_versions: bool,
}

impl Merger {
    /// Adds a file's games. Returns whether its last line was cut short, as by a kill, and left out.
    pub fn add(&mut self, source: impl Read) -> Result<bool> {
        let Self { levels, splits_versions } = self;
        // The last header's level, and the place of each of its bots in that level's tally.
        let (mut level, mut places) = (0, Vec::new());
        let end = scan(source, |line, _| match line {
            Line::Header(header) => {
                let header = if *splits_versions { &with_versions(header) } else { header };
                level = levels.iter().take_while(|tally| tally.header.game != header.game).count();
                if level == levels.len() {
                    levels.push(Tally::new(header));
                }
                let tally = &mut levels[level];
                places = header.bots.iter().map(|name| tally.index_of(name)).collect();
                for failed in &header.failures {
                    let bot = *places
                        .get(failed.bot)
                        .context("a failure names a bot that the header does not have")?;
                    tally.bots[bot].failed_starts.push(failed.clone());
                }
                tally.join(header)
            }
            Line::Game(header, record) => {
                let (tally, bot) = (&mut levels[level], places[record.bot]);
                tally.bots[bot].note_version(header.files.get(record.bot));
                tally.add(bot, record)
            }
        })?;
        ensure!(end.last_header.is_some() || end.is_truncated, "it is empty");
        Ok(end.is_truncated)
    }
}

/// Adds each bot's version to its name. For a bot without hashes, such as a built-in one, the release
/// of minewire stands for the version.
fn with_versions(header: &Header) -> Header {
    let mut renamed = header.clone();
    for (bot, name) in renamed.bots.iter_mut().enumerate() {
        match header.files.get(bot).and_then(|version| version.tag()) {
            Some(tag) => *name += &format!(" (version {tag})"),
            None => *name += &format!(" (release {})", header.engine),
        }
    }
    renamed
}
