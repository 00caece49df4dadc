//! What the numbers prove by themselves, for puzzles that give no mine count.

use super::budget::Budget;
use super::count::PooledGraph;
use super::impossible::Impossible;
use super::logic::{Fact, Knowledge, Logic};
use crate::board::Position;
use crate::error::Result;

/// The cells that a position's numbers prove, whatever its mine count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    exact: bool,
    safe: Vec<(usize, usize)>,
    mined: Vec<(usize, usize)>,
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
    pub fn safe(&self) -> &[(usize, usize)] {
        &self.safe
    }

    /// The cells proved to be mines, as `(x, y)`, row by row.
    pub fn mined(&self) -> &[(usize, usize)] {
        &self.mined
    }
}
