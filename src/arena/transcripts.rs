//! A folder of lost games, as `botN-seedS.txt`.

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
    /// How each bot's transcripts begin.
    titles: Vec<String>,
}

impl Transcripts {
    /// Creates the folder, or clears it of the games that an earlier run left and that this one would
    /// not give. Returns how many those were. Other files are not touched.
    pub fn open(folder: &Path, contest: &Match, kept: &Tally) -> Result<(Self, usize)> {
        let titles = (0..contest.bots.len()).map(|bot| title(contest, &kept.header, bot)).collect();
        let transcripts = Self { folder: folder.into(), titles };
        let cleared = fs::create_dir_all(folder).and_then(|()| transcripts.clear(contest, kept));
        Ok((transcripts, cleared.with_context(|| format!("cannot use {}", folder.display()))?))
    }

    pub fn keep(&self, game: &Game, record: &Record) -> Result<()> {
        let path = self.folder.join(format!("bot{}-seed{}.txt", record.bot + 1, record.seed));
        let mut title = self.titles[record.bot].clone();
        title.extend(record.forfeit.iter().map(|cause| format!(": {cause}")));
        let text = transcript::of_script(&title, script(game, View::Board, None));
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    fn clear(&self, contest: &Match, kept: &Tally) -> std::io::Result<usize> {
        let mut cleared = 0;
        for entry in self.folder.read_dir()? {
            let path = entry?.path();
            let Some((bot, seed)) = bot_and_seed(&path) else { continue };
            let Some([title, begin]) = first_lines(&path) else { continue };
            let is_current = match self.titles.get(bot) {
                None => false,
                Some(_) if contest.seeds.range.contains(&seed) => kept.has_lost(bot, seed),
                // Runs on other seeds may share the folder.
                Some(ours) => {
                    let new =
                        format!("> new {} seed={} ", kept.header.game, contest.seeds.word(seed));
                    title.starts_with(&format!("# {ours}")) && begin.starts_with(&new)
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
    format!("{LOST_BY}{:?}{version}", contest.bots[bot])
}

fn bot_and_seed(path: &Path) -> Option<(usize, u64)> {
    let name = path.file_name()?.to_str()?;
    let (bot, seed) = name.strip_prefix("bot")?.strip_suffix(".txt")?.split_once("-seed")?;
    Some((bot.parse::<usize>().ok()?.checked_sub(1)?, seed.parse().ok()?))
}

fn first_lines(path: &Path) -> Option<[String; 2]> {
    let mut lines = BufReader::new(File::open(path).ok()?).lines();
    Some([lines.next()?.ok()?, lines.next()?.ok()?])
}
