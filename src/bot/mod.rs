//! Which cell to open in a [`Position`](crate::Position), and how good any other would be.
//!
//! The entry points are `player`, which follows a whole game, and `hint` and `evaluation`, which
//! both start from one `situation`. Each folder uses only those before it here: `endgame` finds
//! guesses that are provably best, `network` estimates how good a position is, `guess` chooses with
//! both, `playout` plays a game to its end, and `rating` puts figures on any move.

mod endgame;
mod evaluation;
mod guess;
mod hint;
mod look_ahead;
mod luck;
pub mod network;
mod opening;
mod player;
mod playout;
mod rating;
mod strategy;

pub use evaluation::{Evaluation, MAX_EVALUATED_CELLS};
pub use guess::{Guesser, Reason};
pub use hint::{Hint, HintKind};
pub use look_ahead::{LookAhead, SHORTLIST, contenders, next_score};
pub use luck::Luck;
pub use opening::{Opening, opening};
pub use player::Player;
pub use playout::{Playouts, one_playout, play_through, resample};
pub use rating::{Rating, compare_with_best};
pub use strategy::{Effort, Strategy};
