//! The solver's whole answer about a position, with its mine count or without.

use super::count::PooledGraph;
use super::logic::{Fact, Knowledge, Logic};
use super::reasoner::{Odds, Reasoner};
use super::{Budget, Impossible};
use crate::board::{Cell, Position, Size};
use crate::error::Result;
use crate::notation::Point;
use crate::vector::for_each_match;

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

    /// What the numbers alone prove. Each other hidden cell gets a half, which means nothing more.
    pub(crate) fn analyze_without_count(&self) -> Result<Analysis> {
        let (size, Deduction { exact, safe, mined }) = (self.size(), self.deduce()?);
        let unproved = |cell| if self.number(cell).is_some() { f64::NAN } else { 0.5 };
        let mut probabilities = Vec::from_iter(size.cells().map(unproved));
        for (cells, probability) in [(safe, 0.0), (mined, 1.0)] {
            cells.into_iter().for_each(|(x, y)| probabilities[y * size.width() + x] = probability);
        }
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
    pub fn safe(&self) -> Vec<Point> {
        self.cells_with(0.0)
    }

    /// The cells proved to be mines, as `(x, y)`, row by row.
    pub fn mined(&self) -> Vec<Point> {
        self.cells_with(1.0)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn at(&self, cell: Cell) -> Option<f64> {
        let (x, y) = self.size.xy(cell);
        self.probability(x, y)
    }

    fn cells_with(&self, probability: f64) -> Vec<Point> {
        let (width, mut cells) = (self.size.width() as u32, Vec::with_capacity(128));
        for_each_match(&self.probabilities, probability, |index| {
            cells.push(((index as u32 % width) as usize, (index as u32 / width) as usize));
        });
        cells
    }
}

/// The cells that a position's numbers prove, whatever its mine count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    exact: bool,
    safe: Vec<Point>,
    mined: Vec<Point>,
}

impl Position {
    /// Works out what follows from the numbers alone. The mine count and the flags are ignored.
    ///
    /// Fails if no layout fits the numbers, or if the board has more than 2^20 cells.
    pub fn deduce(&self) -> Result<Deduction> {
        let size = self.size();
        size.check_solver_limit("the solver")?;
        let mut known = Knowledge::of(self);
        let exact = prove_all(&mut known).map_err(|impossible| impossible.explain(self))?;
        let cells_with = |fact| {
            let cells = size.cells().filter(|&cell| known.fact(cell) == fact);
            cells.map(|cell| size.xy(cell)).collect()
        };
        Ok(Deduction { exact, safe: cells_with(Fact::Safe), mined: cells_with(Fact::Mine) })
    }
}

/// Returns whether it is certain that nothing more can be proved.
fn prove_all(known: &mut Knowledge) -> Result<bool, Impossible> {
    let (mut counting, mut windows) = (Budget::ANALYSIS, Budget::ANALYSIS);
    let mut solve = |known: &mut Knowledge| {
        known.deduce(Logic::TwoNumbers);
        let mut graph = PooledGraph::of(known, &mut counting)?;
        graph.prove_without_mine_count(known);
        known.deduce(Logic::TwoNumbers);
        Ok(graph.is_solved())
    };
    if solve(known)? {
        return Ok(true);
    }
    while known.prove_by_windows(&mut windows)? {}
    solve(known)
}

impl Deduction {
    /// Whether the lists are complete. If not, the position was too hard, but they are still sound.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The hidden cells proved safe, as `(x, y)`, row by row.
    pub fn safe(&self) -> &[Point] {
        &self.safe
    }

    /// The cells proved to be mines, as `(x, y)`, row by row.
    pub fn mined(&self) -> &[Point] {
        &self.mined
    }
}
