//! What follows from a [`Position`](crate::board::Position). The solver is never shown the mines.
//!
//! A *number* is an open cell. A hidden cell is *unknown* until it is proved safe or a mine. The
//! *frontier* is where numbers and unknown cells touch.
//!
//! - `logic` proves cells from one or two numbers, and keeps what is proved in a [`Knowledge`].
//! - `count` counts the layouts that fit, which gives exact probabilities and proves the rest.
//! - `estimate` does what it can with a position that is too hard to count within a [`Budget`].
//! - `proof` finds a few numbers that show a person why a cell is safe, or is a mine.
//!
//! A [`Reasoner`] tries the first three in order. `analysis`, `deduction` and `sample` are the
//! public API, and `look_ahead` answers the bots' questions about a cell that they might open.
//! `refit` finds the mines that a fair game must move.

mod analysis;
mod count;
mod estimate;
mod logic;
mod look_ahead;
mod proof;
mod reasoner;
mod refit;
mod sample;

use crate::board::{Cell, Position};
use crate::error::{Error, error};

pub use analysis::{Analysis, Deduction};
pub use count::{Count, Failure, FastMap, Progress, SMALL_BOARD_CELLS};
pub use logic::{Fact, Knowledge, Logic};
pub use look_ahead::{Overlap, Pairing};
pub use proof::{
    Argument, Balance, Claim, Facts, Inference, Proof, ShortProofs, chain, easiest_safe_cell,
    next_steps, refute,
};
pub use reasoner::{Conclusion, Odds, Reasoner};
pub use sample::Samples;

/// The steps that a job may still take. A step costs a few nanoseconds, or up to two bytes.
#[derive(Clone, Copy, Debug)]
pub struct Budget(u64);

impl Budget {
    /// What one analysis may spend: a second or two.
    pub const ANALYSIS: Self = Self(300_000_000);

    pub const fn new(steps: u64) -> Self {
        Self(steps)
    }

    pub const fn left(self) -> u64 {
        self.0
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }

    /// Records work that has been done.
    pub fn spend(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub(steps as u64);
    }

    pub fn earn(&mut self, steps: u64) {
        self.0 += steps;
    }

    /// Pays for work in advance, if enough is left. Returns whether it was.
    pub fn afford(&mut self, steps: u64) -> bool {
        let Some(left) = self.0.checked_sub(steps) else { return false };
        self.0 = left;
        true
    }

    /// Runs one job out of this budget, but lets it spend no more than one analysis may.
    pub fn share<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let given = self.0.min(Self::ANALYSIS.0);
        let mut share = Self(given);
        let result = job(&mut share);
        self.0 -= given - share.0;
        result
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    /// No layout satisfies this number together with those around it.
    Number(Cell),
    /// The numbers do not allow this many mines.
    MineCount,
}

impl Impossible {
    pub fn explain(self, position: &Position) -> Error {
        match self {
            Self::Number(cell) => {
                let number = char::from(position.symbol(cell));
                error!(ImpossiblePosition, "no layout fits the {number} at ")
                    .then_cell(position.size().xy(cell), " and the numbers near it")
            }
            Self::MineCount => {
                error!(ImpossiblePosition, "no layout with that many mines fits the position")
            }
        }
    }
}
