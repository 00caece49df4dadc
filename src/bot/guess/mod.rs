//! Which cell to open when none is safe.
//!
//! The `guesser` takes a provably best guess if there is one. Otherwise `choice` compares a few
//! cells by a `look_ahead` at each. The `cache` remembers the answers for early positions.

mod cache;
mod choice;
mod guesser;
mod look_ahead;
#[cfg(test)]
mod tests;

pub use choice::{SHORTLIST, at_a_glance, contenders, next_score};
pub use guesser::{Guesser, Reason, safest_first};
pub use look_ahead::LookAhead;
