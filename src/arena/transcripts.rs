//! A folder of lost games, as `NAME-seedS.txt`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::contest::Match;
use super::record::{Header, Record};
use super::tally::Tally;
use crate::game::Game;
use crate::protocol::{View, script, transcript};

const LOST_BY: &str = "Lost by ";

pub struct Transcripts {
    folder: PathBuf,
    /// How each bot's files' names begin, and their first lines.
    stems: Vec<String>,
    titles: Vec<String>,
}

impl Transcripts {
    /// Creates the folder, or clears it of the games that an earlier run left and that this one would
    /// not give. Returns how many those were. Other files are not touched.
    pub fn open(folder: &Path, contest: &Match, kept: &Tally) -> Result<(Self, usize)> {
        let titles = (0..contest.bots.len()).map(|bot| title(contest, &kept.header, bot)).collect();
        let stems =
            contest.bots.iter().enumerate().map(|(index, bot)| bot.file_stem(index)).collect();
        let transcripts = Self { folder: folder.into(), stems, titles };
        let cleared = fs::create_dir_all(folder).and_then(|()| transcripts.clear(contest, kept));
        Ok((transcripts, cleared.with_context(|| format!("cannot use {}", folder.display()))?))
    }

    pub fn keep(&self, game: &Game, record: &Record) -> Result<()> {
        if record.won {
            return Ok(());
        }
        let path = self.folder.join(format!("{}-seed{}.txt", self.stems[record.bot], record.seed));
        let mut title = self.titles[record.bot].clone();
        title.extend(record.forfeit.iter().map(|cause| format!(": {cause}")));
        let text = transcript::of_script(&title, script(game, View::Board, None));
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    fn clear(&self, contest: &Match, kept: &Tally) -> std::io::Result<usize> {
        let mut cleared = 0;
        for entry in self.folder.read_dir()? {
            let path = entry?.path();
            let Some((stem, seed)) = stem_and_seed(&path) else { continue };
            let Some([title, begin]) = first_lines(&path) else { continue };
            let is_current = match self.stems.iter().position(|ours| ours == stem) {
                None => false,
                Some(bot) if contest.seeds.range.contains(&seed) => kept.bots[bot].has_lost(seed),
                // Runs on other seeds may share the folder.
                Some(bot) => {
                    let new =
                        format!("> new {} seed={} ", kept.header.game, contest.seeds.word(seed));
                    // Without luck a game may end on another layout than its seed's, which is then loaded.
                    let is_loaded = !contest.has_luck && begin.starts_with("> load ");
                    title.starts_with(&format!("# {}", self.titles[bot]))
                        && (is_loaded || begin.starts_with(&new))
                }
            };
            if !is_current && title.starts_with(&format!("# {LOST_BY}")) {
                fs::remove_file(path)?;
                cleared += 1;
            }
        }
        Ok(cleared)
    }
}

fn title(contest: &Match, header: &Header, bot: usize) -> String {
    let version = header.files[bot].tag().map_or(String::new(), |tag| format!(", version {tag}"));
    format!("{LOST_BY}{:?}{version}", contest.bots[bot].label())
}

fn stem_and_seed(path: &Path) -> Option<(&str, u64)> {
    let (stem, seed) = path.file_name()?.to_str()?.strip_suffix(".txt")?.rsplit_once("-seed")?;
    Some((stem, seed.parse().ok()?))
}

fn first_lines(path: &Path) -> Option<[String; 2]> {
    let mut lines = BufReader::new(File::open(path).ok()?).lines();
    Some([lines.next()?.ok()?, lines.next()?.ok()?])
}
