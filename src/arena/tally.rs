//! Running totals, in a few bits a game, that do not depend on the order in which games arrive.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, bail};

use super::record::{Header, Record};
use super::review::Review;
use super::version::Version;

/// How many of a bot's worst games are kept.
const WORST_GAMES: usize = 3;

#[derive(Clone, Debug)]
pub struct Tally {
    /// The first that was met, which says what the boards are.
    pub header: Header,
    pub bots: Vec<Score>,
    /// The releases of minewire that played.
    pub releases: BTreeSet<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Score {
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
    pub reviewed: u64,
    pub review: Review,
    /// Seeds with their reviews, the worst first.
    pub worst: Vec<(u64, Review)>,
    /// By seed over 64.
    blocks: BTreeMap<u64, Block>,
}

/// A bit for each of 64 seeds.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    played: u64,
    won: u64,
}

impl Tally {
    pub fn new(header: &Header) -> Self {
        let mut tally = Self {
            header: header.clone(),
            bots: Vec::new(),
            releases: [header.engine.clone()].into(),
        };
        header.bots.iter().for_each(|name| _ = tally.index_of(name));
        tally
    }

    /// Refuses games on other boards, and else notes which release played them.
    pub fn join(&mut self, header: &Header) -> Result<()> {
        self.releases.insert(header.engine.clone());
        header.check_same_boards(&self.header)
    }

    pub fn note_version(&mut self, bot: usize, version: Option<&Version>) {
        let score = &mut self.bots[bot];
        if let Some(version) = version.filter(|&version| score.version.as_ref() != Some(version)) {
            let changed = score.version.as_ref().and_then(|last| last.changed_in(version));
            score.changed_file = changed.map(String::from).or(score.changed_file.take());
            score.version = Some(version.clone());
        }
    }

    /// Where a bot's score is, which it gets now if it had none.
    pub fn index_of(&mut self, name: &str) -> usize {
        self.bots.iter().position(|score| score.name == name).unwrap_or_else(|| {
            self.bots.push(Score { name: name.into(), ..Score::default() });
            self.bots.len() - 1
        })
    }

    pub fn has(&self, bot: usize, seed: u64) -> bool {
        self.bots[bot]
            .blocks
            .get(&(seed / 64))
            .is_some_and(|block| block.played >> (seed % 64) & 1 == 1)
    }

    pub fn has_lost(&self, bot: usize, seed: u64) -> bool {
        let block = self.bots[bot].blocks.get(&(seed / 64));
        block.is_some_and(|block| (block.played & !block.won) >> (seed % 64) & 1 == 1)
    }

    /// Counts a game. Unless it is among the worst so far, it never will be, and loses its replay.
    pub fn add(&mut self, bot: usize, record: &mut Record) -> Result<()> {
        if self.has(bot, record.seed) {
            bail!("seed {} is counted twice for {}", record.seed, self.bots[bot].name);
        }
        let score = &mut self.bots[bot];
        let block = score.blocks.entry(record.seed / 64).or_default();
        block.played |= 1 << (record.seed % 64);
        block.won |= u64::from(record.won) << (record.seed % 64);
        score.games += 1;
        score.wins += u64::from(record.won);
        score.moves += u128::from(record.moves);
        score.nanoseconds += u128::from(record.nanoseconds);
        if let Some(cause) = &record.forfeit {
            *score.forfeits.entry(cause.clone()).or_default() += 1;
        }
        if let Some(review) = &mut record.review {
            score.add_review(record.seed, review);
        }
        Ok(())
    }

    /// The seeds that any bot played.
    pub fn seed_ranges(&self) -> Vec<Range<u64>> {
        let mut played = BTreeMap::<u64, u64>::new();
        for (&index, block) in self.bots.iter().flat_map(|score| &score.blocks) {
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

impl Score {
    /// The boards that both played, that only this bot won, and that only the other won.
    pub fn against(&self, other: &Self) -> [u64; 3] {
        let mut totals = [0; 3];
        for (index, ours) in &self.blocks {
            let theirs = other.blocks.get(index).copied().unwrap_or_default();
            let both = ours.played & theirs.played;
            let sets = [both, both & ours.won & !theirs.won, both & theirs.won & !ours.won];
            totals
                .iter_mut()
                .zip(sets)
                .for_each(|(total, set)| *total += u64::from(set.count_ones()));
        }
        totals
    }

    fn add_review(&mut self, seed: u64, review: &mut Review) {
        self.reviewed += 1;
        let total = &mut self.review;
        total.guesses = total.guesses.saturating_add(review.guesses);
        total.needless_guesses = total.needless_guesses.saturating_add(review.needless_guesses);
        total.extra_risk_ppm = total.extra_risk_ppm.saturating_add(review.extra_risk_ppm);
        total.unjudged = total.unjudged.saturating_add(review.unjudged);
        let is_worse = |(other_seed, other): &(u64, Review)| {
            (other.extra_risk_ppm, seed) > (review.extra_risk_ppm, *other_seed)
        };
        let rank = self.worst.partition_point(is_worse);
        if rank < WORST_GAMES && !review.replay.is_empty() {
            self.worst.insert(rank, (seed, review.clone()));
            self.worst.truncate(WORST_GAMES);
        } else {
            review.replay.clear();
        }
    }
}
