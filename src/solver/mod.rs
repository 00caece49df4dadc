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
mod budget;
mod count;
mod deduction;
mod estimate;
mod impossible;
mod logic;
mod look_ahead;
mod proof;
mod reasoner;
mod refit;
mod sample;

pub use analysis::Analysis;
pub use budget::Budget;
pub use count::{Count, Failure, FastMap, Progress, SMALL_BOARD_CELLS};
pub use deduction::Deduction;
pub use impossible::Impossible;
pub use logic::{Fact, Knowledge, Logic, ones};
pub use look_ahead::{Overlap, Pairing};
pub use proof::{Argument, Balance, Claim, Facts, Proof, ShortProofs, Step, chain, refute};
pub use reasoner::{Conclusion, Odds, Reasoner};
pub use sample::Samples;
