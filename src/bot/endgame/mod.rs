//! Guesses that are provably best.
//!
//! `forced` recognises unavoidable 50/50s by their shape. `parts` splits a position into
//! independent `region`s, and solves each small one by an exact `search`.

pub mod forced;
mod parts;
mod region;
mod search;

pub use parts::Endgame;
pub use region::{MAX_CELLS, Region};
