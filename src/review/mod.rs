//! Judging the moves of a game, for the protocol, the console and the arena alike.
//!
//! A move is judged by what could be seen when it was made, and never by how it turned out.

mod judge;
mod judgement;

pub use judgement::{Judgement, Review, Stage, Verdict};
