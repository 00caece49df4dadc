//! Running totals that do not depend on the order in which games arrive.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, ensure};

use super::findings::ReviewSummary;
use super::record::{Evidence, FailedStart, Header, Record};
use super::version::Version;
use crate::arena::statistics::{GameResult, Moments, Spread, Sprt};

#[derive(Clone, Debug)]
pub struct Tally {
    /// The first header that was read. It says what the boards and the options are.
    pub header: Header,
    pub bots: Vec<BotTally>,
    /// The releases of minewire that played.
    pub releases: BTreeSet<String>,
}

/// One bot's games.
#[derive(Clone, Debug, Default)]
pub struct BotTally {
    pub name: String,
    /// `None` unless the bot is from `--bots`.
    pub revision: Option<u32>,
    pub games: u64,
    pub wins: u64,
    pub risk_survived_ppm: u64,
    pub mines_guessed: u64,
    /// How many of its games are boards that it lost by not playing them.
    pub missed: u64,
    pub moves: u128,
    pub nanoseconds: u128,
    pub forfeits: BTreeMap<String, u64>,
    pub gave_up: u64,
    pub times: Times,
    pub examples: Examples,
    /// The runs in which no job could start the bot.
    pub failed_starts: Vec<FailedStart>,
    /// The version of the bot that played last.
    pub version: Option<Version>,
    /// One of the bot's files that changed between its games, if any did.
    pub changed_file: Option<String>,
    pub reviews: ReviewSummary,
    /// The key is the seed divided by 64.
    blocks: BTreeMap<u64, Block>,
}

/// A bot's own time, in nanoseconds, over the games in which it was measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    pub games: u64,
    pub total: u128,
    pub slowest: u64,
}

/// The games on 64 consecutive seeds: a bit for each, and their scores if luck was off.
#[derive(Clone, Debug, Default)]
struct Block {
    played: u64,
    won: u64,
    scores: Option<Box<[GameResult; 64]>>,
}

#[derive(Debug, thiserror::Error)]
#[error("seed {seed} is counted twice for {bot}")]
pub struct CountedTwice {
    seed: u64,
    bot: String,
}

impl Tally {
    /// An empty tally, in which each bot has the same index as in the header.
    pub fn new(header: &Header) -> Self {
        let releases = [header.engine.clone()].into();
        let mut tally = Self { header: header.clone(), bots: Vec::new(), releases };
        header.bots.iter().for_each(|name| tally.enter(name));
        tally.note_revisions(header);
        tally
    }

    /// The games of all the bots together.
    pub fn games(&self) -> u64 {
        self.bots.iter().map(|totals| totals.games).sum()
    }

    /// Notes what another header says. Fails if it has other boards or other options.
    pub fn join(&mut self, header: &Header) -> Result<()> {
        self.releases.insert(header.engine.clone());
        self.note_revisions(header);
        for failed in &header.failures {
            ensure!(failed.bot < header.bots.len(), "the header has no bot {}", failed.bot);
            if let Some(bot) = self.place_of(header, failed.bot) {
                self.bots[bot].failed_starts.push(failed.clone());
            }
        }
        header.check_comparable(&self.header)
    }

    fn note_revisions(&mut self, header: &Header) {
        for totals in &mut self.bots {
            let bot = header.bots.iter().position(|name| *name == totals.name);
            match (bot.and_then(|bot| header.revision(bot)), totals.revision) {
                (Some(0), None) => totals.revision = Some(0),
                (newer, older) if newer > older => totals.start_revision(newer),
                _ => {}
            }
        }
    }

    /// The index here of a header's bot, if its games under that header count.
    pub fn place_of(&self, header: &Header, bot: usize) -> Option<usize> {
        let place = self.bots.iter().position(|totals| totals.name == header.bots[bot])?;
        (self.bots[place].revision.unwrap_or(0) == header.revision(bot).unwrap_or(0))
            .then_some(place)
    }

    /// Gives each bot from `--bots` a loss for every board that it did not play. No game may be
    /// added after this.
    pub fn count_missed_boards(&mut self) {
        let boards = self.boards();
        for totals in self.bots.iter_mut().filter(|totals| totals.revision.is_some()) {
            for (&index, bits) in &boards {
                let block = totals.blocks.entry(index).or_default();
                totals.missed += u64::from((bits & !block.played).count_ones());
                block.played |= bits;
            }
            // These are the boards that no bot played.
            totals.missed += totals.unplayed();
            totals.games += totals.missed;
        }
    }

    /// Adds a bot, if it is new.
    pub fn enter(&mut self, name: &str) {
        if self.bots.iter().all(|totals| totals.name != name) {
            self.bots.push(BotTally { name: name.into(), ..BotTally::default() });
        }
    }

    /// Counts a game. Details that no report will show are removed from its record.
    pub fn add(&mut self, bot: usize, record: &mut Record) -> Result<()> {
        let (totals, seed) = (&mut self.bots[bot], record.seed);
        if totals.has(seed) {
            return Err(CountedTwice { seed, bot: totals.name.clone() }.into());
        }
        let block = totals.blocks.entry(seed / 64).or_default();
        block.played |= 1 << (seed % 64);
        block.won |= u64::from(record.won) << (seed % 64);
        if !self.header.has_luck() {
            let scores = block.scores.get_or_insert_with(|| Box::new([GameResult::default(); 64]));
            scores[seed as usize % 64] = record.result()?;
        }
        totals.games += 1;
        totals.wins += u64::from(record.won);
        totals.moves += u128::from(record.moves);
        totals.nanoseconds += u128::from(record.nanoseconds);
        totals.risk_survived_ppm =
            totals.risk_survived_ppm.saturating_add(record.risk_survived_ppm);
        totals.mines_guessed = totals.mines_guessed.saturating_add(record.mines_guessed);
        totals.gave_up += u64::from(record.gave_up);
        if let Some(time) = record.bot_nanoseconds {
            totals.times.games += 1;
            totals.times.total += u128::from(time);
            totals.times.slowest = totals.times.slowest.max(time);
        }
        totals.examples.add(record);
        if let Some(cause) = &record.forfeit {
            *totals.forfeits.entry(cause.clone()).or_default() += 1;
        }
        if let Some(findings) = &mut record.review {
            totals.reviews.add(seed, findings);
        }
        Ok(())
    }

    /// The sequential test that the header asks for, as far as the games go without a gap.
    pub fn sequential_test(&self) -> Option<Sprt> {
        if self.bots.len() != 2 {
            return None;
        }
        let mut test = Sprt::new(self.header.sprt?.hypotheses);
        self.advance(&mut test);
        Some(test)
    }

    /// The board that the test needs next, unless it is decided.
    pub fn next_seed(&self, test: &Sprt) -> Option<u64> {
        self.header.sprt?.first_seed.checked_add(test.games).filter(|_| test.verdict.is_none())
    }

    /// Gives the test each next board that both bots have played.
    pub fn advance(&self, test: &mut Sprt) {
        while let Some(seed) = self.next_seed(test)
            && let Some(first) = self.bots[0].result(seed)
            && let Some(second) = self.bots[1].result(seed)
        {
            test.add(first, second);
        }
    }

    /// For each block, a bit for each seed that any bot played.
    fn boards(&self) -> BTreeMap<u64, u64> {
        let mut played = BTreeMap::<u64, u64>::new();
        for (&index, block) in self.bots.iter().flat_map(|totals| &totals.blocks) {
            *played.entry(index).or_default() |= block.played;
        }
        played
    }

    /// The seeds that any bot played.
    pub fn seed_ranges(&self) -> Vec<Range<u64>> {
        let mut ranges: Vec<Range<u64>> = Vec::new();
        for (index, bits) in self.boards() {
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

impl BotTally {
    /// Forgets the games of the bot's earlier revisions.
    pub fn start_revision(&mut self, revision: Option<u32>) {
        *self = Self { name: std::mem::take(&mut self.name), revision, ..Self::default() };
    }

    /// Notes which version of the bot played a game, and whether its files have changed.
    pub fn note_version(&mut self, version: Option<&Version>) {
        let Some(version) = version else { return };
        if self.version.as_ref() != Some(version) {
            if let Some(file) = self.file_changed_in(version) {
                self.changed_file = Some(file.into());
            }
            self.version = Some(version.clone());
        }
    }

    /// A file that differs between the version that played last and `newer`.
    pub fn file_changed_in(&self, newer: &Version) -> Option<&str> {
        self.version.as_ref()?.changed_in(newer)
    }

    /// How many boards it could not be started for, and has not played in any other run.
    pub fn unplayed(&self) -> u64 {
        let mut ranges: Vec<_> = self.failed_starts.iter().map(|failed| &failed.seeds).collect();
        ranges.sort_by_key(|range| range.start);
        let (mut unplayed, mut counted_up_to) = (0, 0);
        for range in ranges {
            let fresh = range.start.max(counted_up_to)..range.end;
            if !fresh.is_empty() {
                let blocks = self.blocks.range(fresh.start / 64..=fresh.end / 64);
                let seeds = blocks.flat_map(|(&index, _)| index * 64..=index * 64 + 63);
                let played = seeds.filter(|seed| fresh.contains(seed) && self.has(*seed)).count();
                unplayed += fresh.end - fresh.start - played as u64;
                counted_up_to = fresh.end;
            }
        }
        unplayed
    }

    /// Why it has unplayed boards, if it has any.
    pub fn failure(&self) -> Option<&Evidence> {
        let last = self.failed_starts.last().map(|failed| &failed.evidence);
        last.filter(|_| self.missed > 0 || self.unplayed() > 0)
    }

    pub fn has(&self, seed: u64) -> bool {
        self.result(seed).is_some()
    }

    fn result(&self, seed: u64) -> Option<GameResult> {
        self.blocks.get(&(seed / 64))?.result(seed as usize % 64)
    }

    /// The two bots' results on each board that both played, in the order of the seeds.
    pub fn paired_results(&self, other: &Self) -> impl Iterator<Item = (GameResult, GameResult)> {
        let blocks =
            self.blocks.iter().filter_map(|(index, ours)| Some((ours, other.blocks.get(index)?)));
        blocks.flat_map(|(ours, theirs)| {
            (0..64).filter_map(|place| ours.result(place).zip(theirs.result(place)))
        })
    }

    /// The mean and the spread of its own scores.
    pub fn scores(&self) -> Spread {
        let mut moments = Moments::default();
        for (result, _) in self.paired_results(self) {
            moments.add(result, result);
        }
        moments.first()
    }
}

impl Block {
    fn result(&self, place: usize) -> Option<GameResult> {
        let is_set = |bits: u64| bits >> place & 1 == 1;
        match &self.scores {
            _ if !is_set(self.played) => None,
            Some(scores) => Some(scores[place]),
            None => Some(GameResult { score: is_set(self.won).into(), control_variate: 0.0 }),
        }
    }
}

const KEPT_FOR_EACH_CAUSE: usize = 3;
const LOSSES_KEPT: usize = 10;

/// The lowest seeds are kept, so the choice does not depend on the order in which games arrive.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// By cause, and then by seed.
    pub evidence: BTreeMap<String, BTreeMap<u64, Evidence>>,
    /// The scripts of lost games, by seed.
    pub losses: BTreeMap<u64, Vec<String>>,
}

impl Examples {
    /// To keep files small, what is not needed is removed from the record. A forfeit keeps its evidence.
    pub fn add(&mut self, record: &mut Record) {
        if let Some(evidence) = &record.evidence {
            let kept = self.evidence.entry(evidence.cause.clone()).or_default();
            if !offer(kept, KEPT_FOR_EACH_CAUSE, record.seed, evidence) && record.forfeit.is_none()
            {
                record.evidence = None;
            }
        }
        if !record.script.is_empty()
            && !offer(&mut self.losses, LOSSES_KEPT, record.seed, &record.script)
        {
            record.script.clear();
        }
    }
}

/// Keeps the item if its seed is among the lowest, and returns whether it is.
fn offer<T: Clone>(kept: &mut BTreeMap<u64, T>, most: usize, seed: u64, item: &T) -> bool {
    kept.insert(seed, item.clone());
    if kept.len() > most {
        kept.pop_last();
    }
    kept.contains_key(&seed)
}
