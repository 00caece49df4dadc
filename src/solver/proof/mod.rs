//! Why a cell is safe. A *proof* is a list of numbers, its *clues*, that rule out a mine there.
//!
//! `short` keeps track of the proofs that need only a few clues. `search` makes the [`Proof`] that
//! a hint shows: it takes the best short one, or else searches for a longer one.

mod search;
mod short;

pub use search::Proof;
pub use short::ShortProofs;
