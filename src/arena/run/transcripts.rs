//! A folder of lost games, and perhaps won ones, as `NAME-seedS.txt`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};

use super::Match;
use crate::arena::results::{Evidence, Header, Record, Tally};
use crate::files::{Kind, TRANSCRIPT};
use crate::game::Game;
use crate::process::printable;
use crate::protocol::{View, script, transcript};

const LOST_BY: &str = "Lost by ";
const WON_BY: &str = "Won by ";

pub struct Transcripts<'a> {
    pub folder: &'a Path,
    pub keep_wins: bool,
    pub contest: &'a Match,
    pub header: &'a Header,
}

impl Transcripts<'_> {
    /// Creates the folder, and deletes the transcripts of games that this run will play again.
    /// Returns how many it deleted. `kept` has the games that will not be played again.
    pub fn prepare(&self, kept: &Tally) -> Result<usize> {
        let folder = self.folder;
        fs::create_dir_all(folder).with_context(|| format!("cannot use {}", folder.display()))?;
        let mut removed = 0;
        for entry in folder.read_dir()? {
            let path = entry?.path();
            if let Some((bot, seed)) = self.game_in(&path)
                && !kept.bots[bot].has(seed)
            {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
                removed += 1;
            }
        }
        Ok(removed)
    }

    pub fn keep(&self, game: &Game, record: &Record) -> Result<()> {
        let Record { bot, seed, won, .. } = *record;
        if won && !self.keep_wins {
            return Ok(());
        }
        let mut title = format!("{}{}", if won { WON_BY } else { LOST_BY }, self.player(bot));
        if let Some(tag) = self.header.files[bot].tag() {
            title += &format!(", version {tag}");
        }
        if let Some(cause) = &record.forfeit {
            title += &format!(": {cause}");
        }
        // A game whose mines were moved is saved with `load`, which does not name the seed.
        if game.dealing_seed().is_none() {
            title += &format!("\n# {}with mines moved since", self.deal(seed));
        }
        let mut text = transcript::of_script(&title, script(game, View::Board, None));
        if let Some(evidence) = &record.evidence {
            let account = evidence.of_game(&self.contest.seeds.word(seed));
            text.extend(account.lines().map(|line| format!("# {line}\n")));
        }
        let path =
            self.folder.join(format!("{}-seed{seed}.txt", self.contest.bots[bot].file_stem(bot)));
        move_aside(&path).with_context(|| format!("cannot rename {}", path.display()))?;
        let kind = Kind { is_private: self.header.salt.is_some(), ..TRANSCRIPT };
        kind.write(&path, text.as_bytes()).map(drop)
    }

    /// The bot and the seed of a file, if it holds one of this match's bots on one of its boards.
    fn game_in(&self, path: &Path) -> Option<(usize, u64)> {
        let (stem, seed) =
            path.file_name()?.to_str()?.strip_suffix(".txt")?.rsplit_once("-seed")?;
        let seed = seed.parse().ok()?;
        let bots = &self.contest.bots;
        let bot = (0..bots.len()).find(|&bot| bots[bot].file_stem(bot) == stem)?;
        let mut lines = BufReader::new(File::open(path).ok()?).lines();
        let (title, deal) = (lines.next()?.ok()?, lines.next()?.ok()?);
        let title = title.strip_prefix("# ")?;
        let player = title.strip_prefix(WON_BY).or(title.strip_prefix(LOST_BY))?;
        let is_ours = self.contest.seeds.range.contains(&seed)
            && player.starts_with(&self.player(bot))
            && deal.trim_start_matches(['>', '#', ' ']).starts_with(&self.deal(seed));
        is_ours.then_some((bot, seed))
    }

    fn player(&self, bot: usize) -> String {
        format!("{:?}", self.contest.bots[bot].label())
    }

    /// How the line that deals a seed's board begins.
    fn deal(&self, seed: u64) -> String {
        format!("new {} seed={} ", self.header.game, self.contest.seeds.word(seed))
    }
}

/// What the comments in one of these transcripts say went wrong with the bot, if anything did.
pub fn evidence_in(transcript: &str) -> Option<String> {
    let mut comments = transcript.lines().filter_map(|line| line.strip_prefix("# "));
    let title = comments.next()?.strip_prefix(LOST_BY)?;
    let account: Vec<_> =
        comments.skip_while(|line| !line.starts_with(Evidence::OPENING)).collect();
    if !account.is_empty() {
        return Some(printable(account.join("\n").as_bytes()));
    }
    // A transcript of protocol 1 may have only the cause, after the bot's quoted name.
    let (_, cause) = title.rsplit('"').next()?.split_once(": ")?;
    Some(format!("{}forfeited this game ({}).", Evidence::OPENING, printable(cause.as_bytes())))
}

/// A file that already has this name is from another bot or other rules, so it is renamed and kept.
fn move_aside(path: &Path) -> io::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let mut names = (1_u64..).map(|number| path.with_extension(format!("{number}.txt")));
    fs::rename(path, names.find(|name| !name.exists()).expect("some name is free"))
}
