//! Looks at each number that a guess could show, and scores it by the positions that follow.

use std::ops::RangeInclusive;

use crate::board::Cell;
use crate::bot::network::{Inputs, Networks, Survey};
use crate::solver::{Budget, Count, Failure, Knowledge};

/// Once the remaining numbers are together rarer than this, they are not surveyed. They are the *tail*.
const TAIL: f32 = 0.04;

/// One number that a cell could show.
pub struct Outcome {
    pub number: u8,
    /// The chance of the last outcome includes that of the tail.
    pub chance: f32,
    /// How many hidden cells are then proved safe.
    pub safe_cells: usize,
    pub features: Inputs,
}

/// A look at the numbers that one cell could show, from the lowest.
pub struct LookAhead<'a> {
    pub cell: Cell,
    pub safety: f32,
    /// The count of the position that the cell is in.
    pub parent: &'a Count,
    numbers_left: RangeInclusive<u8>,
    /// The chance of the outcomes that have yet to be surveyed.
    unseen: f32,
    /// The sum of each outcome's chance times its value. A mine is worth nothing.
    pub score: f32,
    /// How many of the numbers tried so far are possible.
    pub numbers: usize,
    /// The chance of those after which a cell is provably safe, or the game is won.
    pub progress: f64,
    /// Whether the budget ran out, or an outcome was too hard to count.
    is_cut_short: bool,
}

impl<'a> LookAhead<'a> {
    /// The cell must be hidden, and must not be a proved mine.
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

    /// Surveys each possible number up to the tail. `None` if the look is cut short.
    pub fn outcomes(&mut self, known: &mut Knowledge, budget: &mut Budget) -> Option<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        while self.unseen > 0.0 && !self.is_cut_short {
            let Some(number) = self.numbers_left.next() else { break };
            outcomes.extend(self.suppose(number, known, budget));
        }
        (!self.is_cut_short).then_some(outcomes)
    }

    /// Adds an outcome's part to the score, and returns it.
    pub fn add(&mut self, outcome: &Outcome, networks: &Networks) -> f32 {
        let part = outcome.chance * networks.value.apply(&outcome.features);
        self.score += part;
        part
    }

    /// Completes the score, and counts the tail too, so that `numbers` and `progress` are exact.
    pub fn finish(
        &mut self,
        networks: &Networks,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<&Self> {
        while !self.is_cut_short
            && let Some(number) = self.numbers_left.next()
        {
            if let Some(outcome) = self.suppose(number, known, budget) {
                self.add(&outcome, networks);
            }
        }
        (!self.is_cut_short).then_some(self)
    }

    /// Counts the position after one number. `None` if that fails, or the number is in the tail.
    fn suppose(
        &mut self,
        number: u8,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<Outcome> {
        budget.spend(2 * known.size().area());
        if budget.is_spent() {
            self.is_cut_short = true;
            return None;
        }
        let result = known.look_ahead(self.parent, self.cell, number, budget, |count, known, _| {
            let chance = count.layouts().over(self.parent.layouts());
            self.numbers += 1;
            let safe_cells = known.hidden_safe().count();
            if known.unknown() == 0 || safe_cells > 0 {
                self.progress += chance;
            }
            if self.unseen <= 0.0 {
                return None;
            }
            let is_last = self.unseen - (chance as f32) < TAIL * self.safety;
            let chance = if is_last { self.unseen } else { chance as f32 };
            self.unseen -= chance;
            let features = Survey::new(count, known).features();
            Some(Outcome { number, chance, safe_cells, features })
        });
        self.is_cut_short = matches!(result, Err(Failure::TooHard(_)));
        result.ok().flatten()
    }
}
