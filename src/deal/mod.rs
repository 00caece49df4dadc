//! From a seed to a [`Layout`](crate::Layout). `protocol.md` states every step, and none may change:
//! users keep seeds.

mod bit_play;
mod dealer;
mod grade;
mod method;
mod repair;
mod setup;

pub use grade::{Grade, grade};
pub use method::{Method, deal};
pub use setup::{Config, First, NoGuess, Rules, Setup};
