//! A position boiled down to named measures that run from 0 to 1.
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

pub use candidate::{CANDIDATE_FEATURES, CandidateInputs, Stage, candidate_names};
pub use position::{FEATURES, Inputs, names};
