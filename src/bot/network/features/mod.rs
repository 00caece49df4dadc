//! The networks' inputs: named measures from 0 to 1 of a `position`, or of one `candidate` guess.
//! `set` has the macro that declares them, and each other file computes one group of them.
//!
//! The weights are tied to the names. After a change to what a feature measures, rename it.

mod board;
mod candidate;
mod close_up;
mod frontier;
mod guesses;
mod position;
mod safe_cells;
mod set;
mod shapes;
#[cfg(test)]
mod tests;
mod traps;

pub use candidate::{Candidate, CandidateInputs, Stage};
pub use position::{Features, Inputs};
pub use set::FeatureSet;
