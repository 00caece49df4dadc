//! Turns a seed into a [`Layout`](crate::Layout). `protocol.md` states every step. None may change,
//! because a seed that a user has saved must always give the same board.
//!
//! `setup` says what is wanted, and `method` chooses how to get it, from the steps in `dealer` and
//! `repair`. `grade` tests whether logic wins a layout: it looks for a `fifty_fifty`, and then tries to
//! `play` the layout, on small boards by `bit_play`. `exhaustive` refuses a small board that cannot exist.

mod bit_play;
mod dealer;
mod exhaustive;
mod fifty_fifty;
mod grade;
mod method;
mod play;
mod repair;
mod setup;

pub use grade::{Grade, grade};
pub use method::{Method, deal};
pub use setup::{Config, Fair, First, NoGuess, Rules, Setup};
