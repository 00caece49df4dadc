//! The solver's whole answer about a position.

use super::{Budget, Counter, Fact, Failure, Knowledge, Logic};
use crate::board::{Cell, Grid, Position, Size};
use crate::error::{Error, Result, error};

/// Keeps a probability away from 0 and 1, which mean proved.
pub fn clamp_unproved(probability: f64) -> f64 {
    probability.clamp(1e-12, 1.0 - 1e-12)
}

/// Every hidden cell's chance of being a mine, when all layouts that fit are equally likely.
#[derive(Clone, Debug)]
pub struct Analysis {
    size: Size,
    exact: bool,
    /// NaN on open cells.
    probabilities: Grid<f64>,
}

impl Position {
    /// Works out what follows from the numbers and the mine count. Flags are ignored.
    ///
    /// Fails if no layout fits, or if the board has more than 2^20 cells.
    pub fn analyze(&self) -> Result<Analysis> {
        self.size().check_solver_limit("the solver")?;
        let mut known = Knowledge::of(self);
        Counter::with(|counter| {
            let exact = counter.assess(&mut known, &mut { Budget::ANALYSIS });
            let exact = exact.map_err(|failure| failure.explain(self))?;
            Ok(Analysis { size: self.size(), exact, probabilities: counter.probabilities(&known) })
        })
    }
}

impl Counter {
    /// Counts if the budget allows and estimates if not, and returns whether it counted.
    pub fn assess(&mut self, known: &mut Knowledge, budget: &mut Budget) -> Result<bool, Failure> {
        known.deduce(Logic::TwoNumbers);
        match self.count(known, budget) {
            Err(Failure::TooHard) => {
                self.estimate(known);
                Ok(false)
            }
            counted => counted.map(|()| true),
        }
    }

    /// Refuses a position that no layout fits, as far as a count can tell.
    pub fn check_possible(&mut self, position: &Position) -> Result<()> {
        let mut known = Knowledge::of(position);
        known.deduce(Logic::TwoNumbers);
        match self.count(&known, &mut { Budget::ANALYSIS }) {
            Ok(()) | Err(Failure::TooHard) => Ok(()),
            Err(impossible) => Err(impossible.explain(position)),
        }
    }

    /// The last result for each cell: NaN if it is open or wall.
    pub fn probabilities(&self, known: &Knowledge) -> Grid<f64> {
        self.probabilities_as(known, f64::NAN, f64::NAN, |probability| probability)
    }

    pub fn probabilities_as<T: Copy>(
        &self,
        known: &Knowledge,
        open: T,
        wall: T,
        convert: impl Fn(f64) -> T,
    ) -> Grid<T> {
        let mut by_fact = [wall; 5];
        by_fact[Fact::Unknown as usize] = convert(self.interior_probability());
        by_fact[Fact::Mine as usize] = convert(1.0);
        by_fact[Fact::Safe as usize] = convert(0.0);
        by_fact[Fact::Open as usize] = open;
        let mut probabilities = known.nodes.map(|node| by_fact[node.fact as usize]);
        for (cells, probability) in self.groups() {
            cells.iter().for_each(|&cell| probabilities[cell] = convert(probability));
        }
        probabilities
    }
}

impl Failure {
    /// The error for a position that no layout fits.
    pub fn explain(self, position: &Position) -> Error {
        match self {
            Self::Contradiction(cell) => {
                let ((x, y), number) =
                    (position.size().xy(cell), char::from(position.symbol(cell)));
                error!(
                    ImpossiblePosition,
                    "no layout fits the {number} at ({x}, {y}) and the numbers near it"
                )
            }
            _ => error!(ImpossiblePosition, "no layout with that many mines fits the position"),
        }
    }
}

impl Analysis {
    /// Whether the count finished within its budget. If not, the probabilities are estimates, and
    /// [`safe`](Self::safe) and [`mined`](Self::mined) are sound but may be incomplete.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The chance of a mine in column `x` of row `y`, unless that cell is open or off the board.
    /// Exactly 0 and exactly 1 mean proved.
    pub fn probability(&self, x: usize, y: usize) -> Option<f64> {
        self.at(self.size.checked_cell(x, y).ok()?)
    }

    /// The hidden cells proved safe, as `(x, y)`, row by row.
    pub fn safe(&self) -> Vec<(usize, usize)> {
        self.cells_with(0.0)
    }

    /// The cells proved to be mines, as `(x, y)`, row by row.
    pub fn mined(&self) -> Vec<(usize, usize)> {
        self.cells_with(1.0)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn at(&self, cell: Cell) -> Option<f64> {
        Some(self.probabilities[cell]).filter(|probability| !probability.is_nan())
    }

    fn cells_with(&self, probability: f64) -> Vec<(usize, usize)> {
        let cells = self.size.cells().filter(|&cell| self.probabilities[cell] == probability);
        cells.map(|cell| self.size.xy(cell)).collect()
    }
}
