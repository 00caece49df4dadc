//! A folder of lost games, and perhaps won ones, as `NAME-seedS.txt`.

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
const WON_BY: &str = "Won by ";

pub struct Transcripts {
    folder: PathBuf,
    /// How each bot's files' names begin, and how their first lines name it.
    stems: Vec<String>,
    titles: Vec<String>,
    keeps_wins: bool,
}

impl Transcripts {
    /// Creates the folder, or clears it of the games that an earlier run left and that this one would
    /// not give. Returns how many those were. Other files are not touched.
    pub fn open(
        folder: &Path,
        keeps_wins: bool,
        contest: &Match,
        kept: &Tally,
    ) -> Result<(Self, usize)> {
        let titles = (0..contest.bots.len()).map(|bot| title(contest, &kept.header, bot)).collect();
        let stems =
            contest.bots.iter().enumerate().map(|(index, bot)| bot.file_stem(index)).collect();
        let transcripts = Self { folder: folder.into(), stems, titles, keeps_wins };
        let cleared = fs::create_dir_all(folder).and_then(|()| transcripts.clear(contest, kept));
        Ok((transcripts, cleared.with_context(|| format!("cannot use {}", folder.display()))?))
    }

    pub fn keep(&self, game: &Game, record: &Record) -> Result<()> {
        if record.won && !self.keeps_wins {
            return Ok(());
        }
        let path = self.folder.join(format!("{}-seed{}.txt", self.stems[record.bot], record.seed));
        let mut title =
            format!("{}{}", if record.won { WON_BY } else { LOST_BY }, self.titles[record.bot]);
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
            let title = title.strip_prefix("# ").unwrap_or_default();
            let won_by = title.strip_prefix(WON_BY);
            let Some(player) = won_by.or(title.strip_prefix(LOST_BY)) else { continue };
            let is_current = match self.stems.iter().position(|ours| ours == stem) {
                None => false,
                Some(bot) if contest.seeds.range.contains(&seed) => {
                    kept.bots[bot].has(seed) && kept.bots[bot].has_lost(seed) == won_by.is_none()
                }
                // Runs on other seeds may share the folder.
                Some(bot) => {
                    let new =
                        format!("> new {} seed={} ", kept.header.game, contest.seeds.word(seed));
                    // Without luck a game may end on another layout than its seed's, which is then loaded.
                    let is_loaded = !contest.has_luck && begin.starts_with("> load ");
                    player.starts_with(&self.titles[bot]) && (is_loaded || begin.starts_with(&new))
                }
            };
            if !is_current {
                fs::remove_file(path)?;
                cleared += 1;
            }
        }
        Ok(cleared)
    }
}

fn title(contest: &Match, header: &Header, bot: usize) -> String {
    let version = header.files[bot].tag().map_or(String::new(), |tag| format!(", version {tag}"));
    format!("{:?}{version}", contest.bots[bot].label())
}

fn stem_and_seed(path: &Path) -> Option<(&str, u64)> {
    let (stem, seed) = path.file_name()?.to_str()?.strip_suffix(".txt")?.rsplit_once("-seed")?;
    Some((stem, seed.parse().ok()?))
}

fn first_lines(path: &Path) -> Option<[String; 2]> {
    let mut lines = BufReader::new(File::open(path).ok()?).lines();
    Some([lines.next()?.ok()?, lines.next()?.ok()?])
}
