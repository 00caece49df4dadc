//! The solver's whole answer about a position.

use super::logic::Knowledge;
use super::reasoner::{Odds, Reasoner};
use crate::board::{Cell, Position, Size};
use crate::error::Result;

/// Every hidden cell's chance of being a mine, when all layouts that fit are equally likely.
#[derive(Clone, Debug)]
pub struct Analysis {
    size: Size,
    exact: bool,
    probabilities: Vec<f64>,
}

impl Position {
    /// Works out what follows from the numbers and the mine count. Flags are ignored.
    ///
    /// Fails if no layout fits, or if the board has more than 2^20 cells.
    pub fn analyze(&self) -> Result<Analysis> {
        let (known, odds) = self.assess()?;
        let (size, exact) = (self.size(), odds.is_exact());
        let probabilities = odds.into_probabilities(&known).into_inside(size);
        Ok(Analysis { size, exact, probabilities })
    }

    /// What can be proved about the position, and the chance of a mine in each of the other cells.
    pub(super) fn assess(&self) -> Result<(Knowledge, Odds)> {
        self.size().check_solver_limit("the solver")?;
        let (mut known, mut reasoner) = (Knowledge::of(self), Reasoner::FOR_POSITION);
        let odds = reasoner.assess(&mut known).map_err(|impossible| impossible.explain(self))?;
        Ok((known, odds))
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
        self.size.cell_at(x, y)?;
        Some(self.probabilities[y * self.size.width() + x]).filter(|chance| !chance.is_nan())
    }

    /// Every cell's chance of a mine, row by row, with NaN on open cells.
    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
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
        let (x, y) = self.size.xy(cell);
        self.probability(x, y)
    }

    fn cells_with(&self, probability: f64) -> Vec<(usize, usize)> {
        let count = self.probabilities.iter().filter(|&&chance| chance == probability).count();
        let (mut cells, mut found) = (vec![(0, 0); count], 0);
        // A branch on each cell would often be mispredicted. So every cell is written to the next
        // free place, and that place moves on only if the cell matches.
        for (y, row) in self.probabilities.chunks(self.size.width()).enumerate() {
            for (x, &chance) in row.iter().enumerate() {
                let Some(next) = cells.get_mut(found) else { return cells };
                *next = (x, y);
                found += usize::from(chance == probability);
            }
        }
        cells
    }
}
