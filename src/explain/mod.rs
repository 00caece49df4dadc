//! Everything that the engine says in sentences, in English and Chinese, for every frontend.
//!
//! `cell` explains one cell: a certain one by the `steps` of its proof, and any other as a `guess`.
//! `moves` explains the moves of a review, and `account` sums a review up. `wording` has the small
//! pieces that they share, such as lists and the names of cells.

mod account;
mod cell;
mod count;
mod guess;
mod moves;
mod proof;
mod steps;
mod wording;

pub use account::{account, keep_costliest, summary};
pub use cell::{Explanation, ExplanationKind};
pub use moves::MoveExplanation;
pub use proof::{ProofRule, ProofStep};
pub use wording::{Language, Wording};
