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
    /// Whether two versions of a bot count as two bots, even though they have the same name.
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
                let header = if *splits_versions { &with_versions(header) } else { header };
                let tally = tally.get_or_insert_with(|| Tally::new(header));
                places = header.bots.iter().map(|name| tally.index_of(name)).collect();
                tally.join(header)
            }
            Line::Game(header, record) => {
                let tally = tally.as_mut().expect("a header comes first");
                let bot = places[record.bot];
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
