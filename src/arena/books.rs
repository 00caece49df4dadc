//! Where finished games go.

use std::collections::BTreeMap;

use anyhow::Result;

use super::record::Record;
use super::results::ResultsFile;
use super::sprt::Sprt;
use super::tally::Tally;

pub struct Books<'a> {
    tally: &'a mut Tally,
    file: Option<ResultsFile>,
    test: Option<Sprt>,
    /// Under a sequential test, the games that are ahead of it, by seed. They wait here, so that
    /// where the run ends does not depend on which job was quicker.
    waiting: BTreeMap<u64, Vec<Record>>,
}

impl<'a> Books<'a> {
    pub fn new(tally: &'a mut Tally, file: Option<ResultsFile>) -> Self {
        Self { test: tally.sequential_test(), tally, file, waiting: BTreeMap::new() }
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
        self.file.as_mut().map_or(Ok(()), |file| file.append(&entered))
    }

    /// Enters the games that wait for a board that was never played, unless the test has ended.
    pub fn close(mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting).into_values().flatten();
        if self.is_decided() { Ok(()) } else { self.enter(waiting.collect()) }
    }

    fn enter(&mut self, mut records: Vec<Record>) -> Result<()> {
        for record in &mut records {
            self.tally.add(record.bot, record)?;
        }
        self.file.as_mut().map_or(Ok(()), |file| file.append(&records))
    }
}
