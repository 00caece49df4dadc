//! The solver's methods in order, from the cheapest, under one budget.

use super::count::{Count, Failure, Progress, Unfinished};
use super::logic::{Knowledge, Logic};
use super::{Budget, Impossible};
use crate::board::Grid;

/// What a count still gets once the budget is spent, so that small positions are always counted.
const LAST_RESORT: Budget = Budget::new(1_000_000);

/// Every cell's chance of a mine, as well as the budget allowed.
pub enum Odds {
    Exact(Count),
    Estimated(Grid<f64>),
}

pub enum Conclusion {
    /// A safe cell is waiting in the knowledge.
    Safe,
    /// No cell is safe, as this count shows.
    Stuck(Count),
    /// No safe cell was found, but the count did not finish.
    TooHard(Unfinished),
}

/// Runs the solver for one command, and holds what is left of its budgets.
#[derive(Clone, Debug)]
pub struct Reasoner {
    counting: Budget,
    windows: Budget,
    /// A count that fails spends half of the budget, so after one has, windows are tried first.
    last_count_failed: bool,
}

impl Reasoner {
    pub const FOR_POSITION: Self = Self::new(Budget::ANALYSIS);
    pub const FOR_GAME: Self = Self::new(Budget::new(2 * Budget::ANALYSIS.left()));

    /// It counts what is small, and gives up on the rest at once.
    pub const FOR_PLAYOUT: Self = Self::new(Budget::new(0));

    const fn new(budget: Budget) -> Self {
        Self { counting: budget, windows: budget, last_count_failed: false }
    }

    /// Counts if the budget allows. If not, it proves what it can and estimates the rest.
    pub fn assess(&mut self, known: &mut Knowledge) -> Result<Odds, Impossible> {
        known.deduce(Logic::TwoNumbers);
        let mut has_tried_windows = false;
        loop {
            let mut unfinished = match known.count(&mut self.counting) {
                Ok(count) => return Ok(Odds::Exact(count)),
                Err(Failure::Impossible(impossible)) => return Err(impossible),
                Err(Failure::TooHard(unfinished)) => unfinished,
            };
            unfinished.prove_interior(known);
            unfinished.graph.prove_without_mine_count(known);
            known.deduce(Logic::TwoNumbers);
            known.check_numbers()?;
            let unknown = known.unknown();
            if !has_tried_windows {
                while known.prove_by_windows(&mut self.windows)? {}
                has_tried_windows = true;
            }
            // Newly proved cells may cut a hard component into easy ones, so then it counts again.
            if known.unknown() == unknown {
                return unfinished.estimate(known).map(Odds::Estimated);
            }
        }
    }

    /// Reasons until `known` has a safe cell to offer, or nothing more can be proved.
    pub fn find_safe(&mut self, known: &mut Knowledge) -> Result<Conclusion, Impossible> {
        loop {
            known.deduce(Logic::TwoNumbers);
            if !known.safe().is_empty() {
                return Ok(Conclusion::Safe);
            }
            if self.last_count_failed && known.prove_by_windows(&mut self.windows)? {
                continue;
            }
            match self.count(known) {
                Ok(Progress::Proved) => {}
                Ok(Progress::Stuck(count)) => {
                    self.last_count_failed = false;
                    return Ok(Conclusion::Stuck(count));
                }
                Err(Failure::Impossible(impossible)) => return Err(impossible),
                Err(Failure::TooHard(unfinished)) => {
                    let has_tried_windows = self.last_count_failed;
                    self.last_count_failed = true;
                    if has_tried_windows || !known.prove_by_windows(&mut self.windows)? {
                        return Ok(Conclusion::TooHard(unfinished));
                    }
                }
            }
        }
    }

    fn count(&mut self, known: &mut Knowledge) -> Result<Progress, Failure> {
        if self.counting.left() > LAST_RESORT.left() {
            return known.prove_by_counting(&mut self.counting);
        }
        let mut budget = LAST_RESORT;
        Ok(known.count(&mut budget)?.into_progress(known))
    }
}

impl Odds {
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// Tells `known` all that an exact count proves, and counts what is left. That can be too hard
    /// even so, since it walks the frontier in another order. The first count's figures then stay.
    pub fn settle(self, known: &mut Knowledge) -> Self {
        match self {
            Self::Exact(count) if count.prove(known) => {
                known.deduce(Logic::TwoNumbers);
                let mut budget = Budget::ANALYSIS;
                let again = known.count(&mut budget);
                again.map_or_else(|_| Self::Estimated(count.probabilities(known)), Self::Exact)
            }
            odds => odds,
        }
    }

    /// Each cell's chance of a mine: NaN if it is open or wall.
    pub fn into_probabilities(self, known: &Knowledge) -> Grid<f64> {
        match self {
            Self::Exact(count) => count.probabilities(known),
            Self::Estimated(probabilities) => probabilities,
        }
    }
}
