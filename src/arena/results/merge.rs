//! Adding results files together.

use std::io::Read;

use anyhow::{Result, ensure};

use super::record::Header;
use super::scan::{Line, scan};
use super::tally::Tally;

#[derive(Default)]
pub struct Merger {
    /// The first file creates it.
    pub tally: Option<Tally>,
    /// Whether two versions of a bot are two bots, though they have one name.
    pub splits_versions: bool,
}

impl Merger {
    /// Adds a file's games. Returns whether its last line was cut short, as by a kill, and left out.
    pub fn add(&mut self, source: impl Read) -> Result<bool> {
        let Self { tally, splits_versions } = self;
        // The place in the tally of each of the last header's bots.
        let mut places = Vec::new();
        let end = scan(source, |line, _| match line {
            Line::Header(header) => {
                let tally = tally.get_or_insert_with(|| Tally::new(header));
                let name = |bot| {
                    if *splits_versions {
                        versioned_name(header, bot)
                    } else {
                        header.bots[bot].clone()
                    }
                };
                places = (0..header.bots.len()).map(|bot| tally.index_of(&name(bot))).collect();
                tally.join(header)
            }
            Line::Game(header, record) => {
                let (tally, bot) =
                    (tally.as_mut().expect("a header comes first"), places[record.bot]);
                tally.note_version(bot, header.files.get(record.bot));
                tally.add(bot, record)
            }
        })?;
        ensure!(end.last_header.is_some() || end.is_torn, "it is empty");
        Ok(end.is_torn)
    }
}

/// A bot that names no file is a built-in one, or is from a release that kept no hashes.
fn versioned_name(header: &Header, bot: usize) -> String {
    match header.files.get(bot).and_then(|version| version.tag()) {
        Some(tag) => format!("{} (version {tag})", header.bots[bot]),
        None => format!("{} (release {})", header.bots[bot], header.engine),
    }
}
