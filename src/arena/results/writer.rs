//! Where finished games go.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::file::ResultsFile;
use super::record::{Evidence, FailedStart, Record};
use super::tally::Tally;
use crate::arena::statistics::Sprt;

/// A cluster's scheduler stops the arena and its bots together, and a bot may die a moment before the
/// arena. That must not count as a forfeit, so a forfeit is saved only after this delay.
const FORFEIT_DELAY: Duration = Duration::from_secs(1);

pub struct ResultWriter<'a> {
    pub tally: &'a mut Tally,
    file: Option<ResultsFile>,
    pub test: Option<Sprt>,
    /// Under a sequential test, the games that are ahead of it, by seed. They wait here, so that
    /// where the run ends does not depend on which job was quicker.
    waiting: BTreeMap<u64, Vec<Record>>,
    /// The forfeits that are not saved yet, each with the time at which it may be.
    forfeits: VecDeque<(Instant, Record)>,
    /// By bot, why a job could not start it.
    failures: BTreeMap<usize, Evidence>,
}

impl<'a> ResultWriter<'a> {
    pub fn new(tally: &'a mut Tally, file: Option<ResultsFile>) -> Self {
        let test = tally.sequential_test();
        let (waiting, forfeits, failures) = Default::default();
        Self { tally, file, test, waiting, forfeits, failures }
    }

    pub fn note_failure(&mut self, bot: usize, evidence: Evidence) {
        self.failures.insert(bot, evidence);
    }

    pub fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.verdict.is_some())
    }

    pub fn add(&mut self, records: Vec<Record>) -> Result<()> {
        let Some(test) = &mut self.test else { return self.count_and_save(records) };
        for record in records {
            self.waiting.entry(record.seed).or_default().push(record);
        }
        let mut counted = Vec::new();
        while let Some(seed) = self.tally.next_seed(test)
            && let Some(records) = self.waiting.remove(&seed)
        {
            for mut record in records {
                self.tally.add(record.bot, &mut record)?;
                counted.push(record);
            }
            self.tally.advance(test);
        }
        self.save(counted)
    }

    /// Saves the delayed forfeits. Unless the test is decided, it also saves the waiting games, and
    /// why a bot has not played all of the run's `seeds`.
    pub fn close(mut self, seeds: &Range<u64>) -> Result<()> {
        let mut header = self.tally.header.clone();
        if !self.is_decided() {
            let waiting = std::mem::take(&mut self.waiting).into_values().flatten();
            self.count_and_save(waiting.collect())?;
            for (bot, evidence) in std::mem::take(&mut self.failures) {
                let totals = &mut self.tally.bots[bot];
                if totals.games < seeds.end - seeds.start {
                    let failed = FailedStart { bot, seeds: seeds.clone(), evidence };
                    totals.failed_starts.push(failed.clone());
                    header.failures.push(failed);
                }
            }
        }
        if let Some((due, _)) = self.forfeits.back() {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        self.save(Vec::new())?;
        match &self.file {
            Some(file) if !header.failures.is_empty() => file.append_header(&header),
            _ => Ok(()),
        }
    }

    fn count_and_save(&mut self, mut records: Vec<Record>) -> Result<()> {
        for record in &mut records {
            self.tally.add(record.bot, record)?;
        }
        self.save(records)
    }

    fn save(&mut self, mut records: Vec<Record>) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let now = Instant::now();
        let forfeits = records.extract_if(.., |record| record.forfeit.is_some());
        self.forfeits.extend(forfeits.map(|record| (now + FORFEIT_DELAY, record)));
        let due = self.forfeits.partition_point(|&(due, _)| due <= now);
        records.extend(self.forfeits.drain(..due).map(|(_, record)| record));
        file.append(&records)
    }
}
