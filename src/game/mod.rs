//! The rules: moves, their effects, and taking them back.

mod copy;
mod lineage;
mod load;
mod memory;
mod moves;
mod state;
mod stats;
mod visible;

pub use lineage::LineageId;
pub use load::LoadOptions;
pub use moves::{Action, Move};
pub use state::{Game, Status};
pub use stats::Stats;
pub use visible::Mark;
