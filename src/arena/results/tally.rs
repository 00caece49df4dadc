//! Running totals that do not depend on the order in which games arrive.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;

use super::findings::Dossier;
use super::record::{Header, Record};
use super::version::Version;
use crate::arena::statistics::{Moments, Points, Sprt};

#[derive(Clone, Debug)]
pub struct Tally {
    /// The first that was met, which says what the boards and the options are.
    pub header: Header,
    pub bots: Vec<Standing>,
    /// The releases of minewire that played.
    pub releases: BTreeSet<String>,
}

/// One bot's games.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub moves: u128,
    pub nanoseconds: u128,
    pub forfeits: BTreeMap<String, u64>,
    /// Boards that were due in this run, and for which no job could start the bot.
    pub unplayed: u64,
    /// The version that played last, and a file that changed between any two that did.
    pub version: Option<Version>,
    pub changed_file: Option<String>,
    pub dossier: Dossier,
    /// By seed over 64.
    blocks: BTreeMap<u64, Block>,
}

/// A bit for each of 64 seeds, and their scores if the luck was taken out.
#[derive(Clone, Debug, Default)]
struct Block {
    played: u64,
    won: u64,
    scores: Option<Box<[Points; 64]>>,
}

#[derive(Debug, thiserror::Error)]
#[error("seed {seed} is counted twice for {bot}")]
pub struct CountedTwice {
    seed: u64,
    bot: String,
}

impl Tally {
    pub fn new(header: &Header) -> Self {
        Self { header: header.clone(), bots: Vec::new(), releases: [header.engine.clone()].into() }
    }

    /// One for a run, in which each bot's index is that in the header.
    pub fn with_bots(header: &Header) -> Self {
        let mut tally = Self::new(header);
        header.bots.iter().for_each(|name| _ = tally.index_of(name));
        tally
    }

    /// The games of all the bots together.
    pub fn games(&self) -> u64 {
        self.bots.iter().map(|standing| standing.games).sum()
    }

    /// Refuses games on other boards or with other options, and else notes which release played them.
    pub fn join(&mut self, header: &Header) -> Result<()> {
        self.releases.insert(header.engine.clone());
        header.check_comparable(&self.header)
    }

    pub fn note_version(&mut self, bot: usize, version: Option<&Version>) {
        let standing = &mut self.bots[bot];
        if let Some(version) = version.filter(|&version| standing.version.as_ref() != Some(version))
        {
            let changed = standing.version.as_ref().and_then(|last| last.changed_in(version));
            standing.changed_file = changed.map(String::from).or(standing.changed_file.take());
            standing.version = Some(version.clone());
        }
    }

    /// Where a bot's standing is, which it gets now if it had none.
    pub fn index_of(&mut self, name: &str) -> usize {
        self.bots.iter().position(|standing| standing.name == name).unwrap_or_else(|| {
            self.bots.push(Standing { name: name.into(), ..Standing::default() });
            self.bots.len() - 1
        })
    }

    /// Counts a game. Its review keeps only the details that may yet be shown.
    pub fn add(&mut self, bot: usize, record: &mut Record) -> Result<()> {
        let (standing, seed) = (&mut self.bots[bot], record.seed);
        if standing.has(seed) {
            return Err(CountedTwice { seed, bot: standing.name.clone() }.into());
        }
        let block = standing.blocks.entry(seed / 64).or_default();
        block.played |= 1 << (seed % 64);
        block.won |= u64::from(record.won) << (seed % 64);
        if !self.header.has_luck() {
            let scores = block.scores.get_or_insert_with(|| Box::new([[0.0; 2]; 64]));
            scores[seed as usize % 64] = record.points()?;
        }
        standing.games += 1;
        standing.wins += u64::from(record.won);
        standing.moves += u128::from(record.moves);
        standing.nanoseconds += u128::from(record.nanoseconds);
        if let Some(cause) = &record.forfeit {
            *standing.forfeits.entry(cause.clone()).or_default() += 1;
        }
        if let Some(findings) = &mut record.review {
            standing.dossier.add(seed, findings);
        }
        Ok(())
    }

    /// The sequential test that the header asks for, as far as the games go without a gap.
    pub fn sequential_test(&self) -> Option<Sprt> {
        let mut test = Sprt::new(self.header.sprt.filter(|_| self.bots.len() == 2)?.hypotheses);
        self.advance(&mut test);
        Some(test)
    }

    /// The board that the test needs next, unless it is decided.
    pub fn next_seed(&self, test: &Sprt) -> Option<u64> {
        self.header.sprt?.first_seed.checked_add(test.games).filter(|_| test.verdict.is_none())
    }

    pub fn advance(&self, test: &mut Sprt) {
        while let Some(seed) = self.next_seed(test)
            && let (Some(first), Some(second)) =
                (self.bots[0].points(seed), self.bots[1].points(seed))
        {
            test.add(first, second);
        }
    }

    /// The seeds that any bot played.
    pub fn seed_ranges(&self) -> Vec<Range<u64>> {
        let mut played = BTreeMap::<u64, u64>::new();
        for (&index, block) in self.bots.iter().flat_map(|standing| &standing.blocks) {
            *played.entry(index).or_default() |= block.played;
        }
        let mut ranges: Vec<Range<u64>> = Vec::new();
        for (index, bits) in played {
            for seed in (0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| index * 64 + bit) {
                match ranges.last_mut() {
                    Some(range) if range.end == seed => range.end = seed.saturating_add(1),
                    _ => ranges.push(seed..seed.saturating_add(1)),
                }
            }
        }
        ranges
    }
}

impl Standing {
    pub fn has(&self, seed: u64) -> bool {
        self.points(seed).is_some()
    }

    fn points(&self, seed: u64) -> Option<Points> {
        self.blocks.get(&(seed / 64))?.points(seed as usize % 64)
    }

    /// The two bots' points on each board that both played, in the order of the seeds.
    pub fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Points, Points)> + Clone {
        let blocks =
            self.blocks.iter().filter_map(|(index, ours)| Some((ours, other.blocks.get(index)?)));
        blocks.flat_map(|(ours, theirs)| {
            (0..64).filter_map(|place| ours.points(place).zip(theirs.points(place)))
        })
    }

    pub fn moments(&self, other: &Self) -> Moments {
        let mut moments = Moments::default();
        self.beside(other).for_each(|(ours, theirs)| moments.add(ours, theirs));
        moments
    }
}

impl Block {
    fn points(&self, place: usize) -> Option<Points> {
        let plain = || [f32::from(self.won >> place & 1 == 1), 0.0];
        (self.played >> place & 1 == 1)
            .then(|| self.scores.as_ref().map_or_else(plain, |scores| scores[place]))
    }
}
