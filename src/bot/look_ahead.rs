//! Looks at each number that a guess could show, and scores it by the positions that follow.

use std::ops::RangeInclusive;

use super::eval::{Inputs, Network, Survey};
use crate::board::Cell;
use crate::solver::{Budget, Count, Failure, Knowledge, Wide};

/// The highest numbers are not worth a survey each, once together they are rarer than this.
const TAIL: f32 = 0.01;

/// One number that a cell could show.
pub struct Outcome {
    pub number: u8,
    /// The last one that is surveyed stands for the rare numbers above it too.
    pub chance: f32,
    pub features: Inputs,
}

/// The budget ran out, or an outcome was too hard to count.
pub struct CutShort;

/// A look at one cell, lowest number first, which can be left off and taken up again.
pub struct LookAhead {
    pub cell: Cell,
    pub safety: f32,
    /// The layouts of the position that the cell is in.
    layouts: Wide,
    numbers_left: RangeInclusive<u8>,
    /// The chance of the outcomes that have yet to be surveyed.
    unseen: f32,
    surveyed: usize,
    /// The sum of each outcome's chance times its worth. A mine is worth nothing.
    pub score: f32,
}

impl LookAhead {
    pub fn new(cell: Cell, survey: &Survey) -> Self {
        let (unknown, mines) = survey.known.surroundings(cell);
        let safety = 1.0 - survey.risk[cell];
        Self {
            cell,
            safety,
            layouts: survey.count.layouts(),
            numbers_left: mines..=mines + unknown.count_ones() as u8,
            unseen: safety,
            surveyed: 0,
            score: 0.0,
        }
    }

    pub fn next_outcome(
        &mut self,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, CutShort> {
        while self.unseen > 0.0
            && let Some(number) = self.numbers_left.next()
        {
            budget.spend(2 * known.size().area());
            let cell = self.cell;
            let survey = |count: &Count, known: &Knowledge| {
                let chance = count.layouts().over(self.layouts) as f32;
                let is_last = self.unseen - chance < TAIL * self.safety;
                let chance = if is_last { self.unseen } else { chance };
                Outcome { number, chance, features: Survey::new(count, known).features() }
            };
            match known.look_ahead(cell, number, budget, survey) {
                Ok(outcome) => {
                    self.unseen -= outcome.chance;
                    self.surveyed += 1;
                    return Ok(Some(outcome));
                }
                Err(Failure::TooHard(_)) => return Err(CutShort),
                Err(Failure::Impossible(_)) => {}
            }
        }
        Ok(None)
    }
}

/// The cell whose outcomes are worth the most.
pub fn best(
    looks: &mut [LookAhead],
    network: &Network,
    optimism: f32,
    known: &mut Knowledge,
    budget: &mut Budget,
) -> Option<Cell> {
    let (mut best, mut best_score, mut top_worth) = (None, 0.0, 0.0_f32);
    for look in looks {
        // Give up on a cell that would lose even if the rest of it beat every outcome so far.
        let ceiling = top_worth * optimism;
        while best.is_none() || look.score + look.unseen * ceiling > best_score {
            match look.next_outcome(known, budget) {
                Ok(Some(outcome)) => {
                    let worth = network.worth(&outcome.features);
                    top_worth = top_worth.max(worth);
                    look.score += outcome.chance * worth;
                }
                // A dead cell, which can show only one number, is never the best.
                Ok(None) if look.surveyed > 1 => {
                    (best, best_score) = (Some(look.cell), look.score);
                    break;
                }
                Ok(None) | Err(CutShort) => break,
            }
        }
    }
    best
}
