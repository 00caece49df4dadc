//! Where finished games go.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::file::ResultsFile;
use super::record::Record;
use super::tally::Tally;
use crate::arena::statistics::Sprt;

/// A scheduler stops the arena and its bots together, and a bot may die a moment before we do. That
/// is no forfeit, so a forfeit is saved only once we have outlived it by this long.
const FORFEIT_DELAY: Duration = Duration::from_secs(1);

pub struct ResultWriter<'a> {
    tally: &'a mut Tally,
    file: Option<ResultsFile>,
    test: Option<Sprt>,
    /// Under a sequential test, the games that are ahead of it, by seed. They wait here, so that
    /// where the run ends does not depend on which job was quicker.
    waiting: BTreeMap<u64, Vec<Record>>,
    /// The forfeits that are not saved yet, each with the time at which it may be.
    forfeits: VecDeque<(Instant, Record)>,
}

impl<'a> ResultWriter<'a> {
    pub fn new(tally: &'a mut Tally, file: Option<ResultsFile>) -> Self {
        Self {
            test: tally.sequential_test(),
            tally,
            file,
            waiting: BTreeMap::new(),
            forfeits: VecDeque::new(),
        }
    }

    pub fn tally(&self) -> &Tally {
        self.tally
    }

    pub fn test(&self) -> Option<&Sprt> {
        self.test.as_ref()
    }

    pub fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.verdict.is_some())
    }

    pub fn add(&mut self, records: Vec<Record>) -> Result<()> {
        let Some(test) = &mut self.test else { return self.enter(records) };
        for record in records {
            self.waiting.entry(record.seed).or_default().push(record);
        }
        let mut entered = Vec::new();
        while let Some(seed) = self.tally.next_seed(test) {
            let Some(records) = self.waiting.remove(&seed) else { break };
            for mut record in records {
                self.tally.add(record.bot, &mut record)?;
                entered.push(record);
            }
            self.tally.advance(test);
        }
        self.save(entered)
    }

    /// Enters the games that wait for a board that was never played, unless the test has ended.
    pub fn close(mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting).into_values().flatten();
        if !self.is_decided() {
            self.enter(waiting.collect())?;
        }
        if let Some((due, _)) = self.forfeits.back() {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        self.save(Vec::new())
    }

    fn enter(&mut self, mut records: Vec<Record>) -> Result<()> {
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
