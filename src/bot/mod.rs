//! Which cell to open in a [`Position`](crate::Position), and how good any other would be.
//!
//! A [`Player`] opens safe cells, and asks a [`Guesser`] when there are none. That takes a `forced`
//! 50/50, or solves the `endgame`, or scores cells by a `look_ahead` to positions that `eval` rates.

mod endgame;
pub mod eval;
mod forced;
mod guesser;
mod hint;
mod look_ahead;
mod opening;
mod player;
mod playout;
mod region;
mod search;
mod spare;
mod strategy;

pub use guesser::Guesser;
pub use hint::{Hint, HintKind};
pub use look_ahead::LookAhead;
pub use opening::opening;
pub use player::Player;
pub use playout::{Playouts, advance};
pub use strategy::{Effort, Strategy};
