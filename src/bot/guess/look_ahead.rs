//! Looks at each number that a guess could show, and scores it by the positions that follow.

use std::ops::RangeInclusive;

use crate::board::Cell;
use crate::bot::network::{Inputs, Networks, Survey};
use crate::solver::{Budget, Count, Failure, Knowledge};

/// The highest numbers are not worth a survey each, once together they are rarer than this.
const TAIL: f32 = 0.04;

/// One number that a cell could show.
pub struct Outcome {
    pub number: u8,
    /// The last one that is surveyed stands for the rare numbers above it too.
    pub chance: f32,
    /// How many hidden cells are then proved safe.
    pub safe_cells: usize,
    pub features: Inputs,
}

/// The budget ran out, or an outcome was too hard to count.
pub struct CutShort;

/// A look at one cell, lowest number first, which can be left off and taken up again.
pub struct LookAhead<'a> {
    pub cell: Cell,
    pub safety: f32,
    /// The count of the position that the cell is in.
    parent: &'a Count,
    numbers_left: RangeInclusive<u8>,
    /// The chance of the outcomes that have yet to be surveyed.
    unseen: f32,
    /// The sum of each outcome's chance times its value. A mine is worth nothing.
    pub score: f32,
    /// How many numbers it has been seen to be able to show.
    pub numbers: usize,
    /// The chance of those after which a cell is provably safe, or the game is won.
    pub progress: f64,
    is_cut_short: bool,
}

impl<'a> LookAhead<'a> {
    /// The cell must be hidden, and no proved mine.
    pub fn new(cell: Cell, count: &'a Count, known: &Knowledge) -> Self {
        let (unknown, mines) = known.surroundings(cell);
        let safety =
            if known.is_unknown(cell) { 1.0 - count.probability(cell) as f32 } else { 1.0 };
        Self {
            cell,
            safety,
            parent: count,
            numbers_left: mines..=mines + unknown.count_ones() as u8,
            unseen: safety,
            score: 0.0,
            numbers: 0,
            progress: 0.0,
            is_cut_short: false,
        }
    }

    /// The next outcome that is worth a survey.
    pub fn next_outcome(
        &mut self,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, CutShort> {
        while self.unseen > 0.0
            && let Some(number) = self.numbers_left.next()
        {
            if let Some(outcome) = self.suppose(number, known, budget)? {
                return Ok(Some(outcome));
            }
        }
        Ok(None)
    }

    /// Adds an outcome's part to the score, and returns it.
    pub fn add(&mut self, outcome: &Outcome, networks: &Networks) -> f32 {
        let part = outcome.chance * networks.value.apply(&outcome.features);
        self.score += part;
        part
    }

    /// What `judge` makes of the position after one number, unless that is too hard to count.
    pub fn after<T>(
        &self,
        number: u8,
        known: &mut Knowledge,
        budget: &mut Budget,
        judge: impl FnOnce(&Count, &mut Knowledge, &mut Budget) -> Option<T>,
    ) -> Option<T> {
        known.look_ahead(self.parent, self.cell, number, budget, judge).ok()?
    }

    /// Looks at all the numbers that are left, the rare ones too.
    pub fn finish(
        &mut self,
        networks: &Networks,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Result<(), CutShort> {
        while !self.is_cut_short
            && let Some(number) = self.numbers_left.next()
        {
            if let Some(outcome) = self.suppose(number, known, budget)? {
                self.add(&outcome, networks);
            }
        }
        if self.is_cut_short { Err(CutShort) } else { Ok(()) }
    }

    /// Counts what follows one number. That is surveyed, unless it is impossible or in the tail.
    fn suppose(
        &mut self,
        number: u8,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, CutShort> {
        budget.spend(2 * known.size().area());
        // Stays set if this returns early.
        self.is_cut_short = true;
        if budget.is_spent() {
            return Err(CutShort);
        }
        let outcome =
            known.look_ahead(self.parent, self.cell, number, budget, |count, known, _| {
                let chance = count.layouts().over(self.parent.layouts());
                self.numbers += 1;
                let safe_cells = known.hidden_safe().count();
                if known.unknown() == 0 || safe_cells > 0 {
                    self.progress += chance;
                }
                (self.unseen > 0.0).then(|| {
                    let is_last = self.unseen - (chance as f32) < TAIL * self.safety;
                    let chance = if is_last { self.unseen } else { chance as f32 };
                    self.unseen -= chance;
                    Outcome {
                        number,
                        chance,
                        safe_cells,
                        features: Survey::new(count, known).features(),
                    }
                })
            });
        if let Err(Failure::TooHard(_)) = outcome {
            return Err(CutShort);
        }
        self.is_cut_short = false;
        Ok(outcome.ok().flatten())
    }
}
