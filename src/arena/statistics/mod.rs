//! Confidence intervals, and the sequential test.

mod intervals;
mod moments;
#[cfg(test)]
mod simulation;
mod sprt;

pub use intervals::{more_games_to_show, wilson};
pub use moments::{GameResult, Moments, Spread};
pub use sprt::{Hypotheses, Side, Sprt};
