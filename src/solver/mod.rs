//! What follows from a [`Position`](crate::board::Position). The solver never sees a layout.
//!
//! [`Knowledge`] proves cells from one or two numbers. A [`Count`] of the layouts that fit does the
//! rest: `frontier` orders the cells, `graph` turns them into layers of states, and `weigh` counts
//! the paths through those. Past the budget, `window` and `estimate` do what they can.
//! A [`Reasoner`] tries these in order.

mod analysis;
mod bitboard;
mod bounds;
mod budget;
mod count;
mod deduce;
mod deduction;
mod estimate;
mod explain;
mod fact;
mod frontier;
mod graph;
mod hash;
mod impossible;
mod knowledge;
mod look_ahead;
mod pool;
mod reason;
mod sample;
mod short_proofs;
mod sweep;
mod weigh;
mod weight;
mod window;

pub use analysis::Analysis;
pub use bitboard::ones;
pub use budget::Budget;
pub use count::{Count, Failure, Progress, SMALL_BOARD_CELLS};
pub use deduce::Logic;
pub use deduction::Deduction;
pub use explain::Proof;
pub use fact::Fact;
pub use hash::FastMap;
pub use impossible::Impossible;
pub use knowledge::Knowledge;
pub use look_ahead::{Overlap, Pairing};
pub use reason::{Conclusion, Odds, Reasoner};
pub use sample::Samples;
pub use short_proofs::ShortProofs;
