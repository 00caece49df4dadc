//! The rules: moves, their effects, and taking them back.

mod copy;
mod fair;
mod laid;
mod load;
mod memory;
mod mover;
mod moves;
mod revision;
mod state;
mod stats;
mod visible;

pub use load::LoadOptions;
pub use mover::MineMover;
pub use moves::{Action, Move, Ruling};
pub use revision::RevisionId;
pub use state::{Game, Status};
pub use stats::Stats;
pub use visible::Mark;
