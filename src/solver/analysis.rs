//! The solver's whole answer about a position.

use super::logic::{Knowledge, ones};
use super::reasoner::{Odds, Reasoner};
use crate::board::{Cell, Position, Size};
use crate::error::Result;
use crate::vector;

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
        const CHUNK: usize = 32;
        let width = self.size.width() as u32;
        vector::run(
            #[inline(always)]
            || {
                let mut cells = Vec::with_capacity(128);
                // A branch on each cell would often be mispredicted, so a chunk's matches become bits first.
                for (chunk, chances) in self.probabilities.chunks(CHUNK).enumerate() {
                    let matches = chances.iter().map(|&chance| u64::from(chance == probability));
                    let bits = matches.enumerate().fold(0, |bits, (at, bit)| bits | bit << at);
                    for index in ones(bits).map(|at| (chunk * CHUNK + at) as u32) {
                        cells.push(((index % width) as usize, (index / width) as usize));
                    }
                }
                cells
            },
        )
    }
}
