//! Games for reinforcement learning: numbered actions, observations as bytes, and rewards.

mod episode;
mod observation;

pub use episode::{Episode, Step};
