//! Which cell to open in a [`Position`](crate::Position), and how good any other would be.
//!
//! A [`Player`] opens safe cells, and asks a [`Guesser`] when there are none. That takes a `forced`
//! 50/50, or solves the `endgame`, or makes a `choice` by a `look_ahead` to positions that `eval` rates.
//! The `rater` does the same for any cell, and at `deep` effort adds playouts.

mod book;
mod choice;
mod comparison;
mod deep;
mod endgame;
pub mod eval;
mod evaluation;
mod forced;
mod guesser;
mod hint;
mod look_ahead;
mod luck;
mod opening;
mod player;
mod playout;
mod puzzle;
mod rater;
mod rating;
mod region;
mod search;
mod situation;
mod spare;
mod strategy;

pub use choice::{SHORTLIST, next_score};
pub use comparison::compare_with_best;
pub use deep::{mean_and_reach, one_playout};
pub use evaluation::{Evaluation, MAX_EVALUATED_CELLS};
pub use guesser::{Guesser, Reason};
pub use hint::{Hint, HintKind};
pub use look_ahead::LookAhead;
pub use luck::Luck;
pub use opening::{Opening, opening};
pub use player::Player;
pub use playout::{Playouts, play_through};
pub use rater::best_guess;
pub use rating::Rating;
pub use strategy::{Effort, Strategy};
