//! Proving cells from one or two numbers, which is cheap and is enough for most moves.
//!
//! `knowledge` holds a [`Fact`] for each cell, and queues the numbers that change. `rules` draws
//! conclusions from those numbers, and compares their cells with the bit sets of `bitboard`.
//! `first_pass` gives a quick start on a position that arrives all at once.

mod bitboard;
mod fact;
mod first_pass;
mod knowledge;
mod rules;

pub use bitboard::{Bitboard, Square, mask_len, ones};
pub use fact::Fact;
pub use knowledge::Knowledge;
pub use rules::{Logic, Pair};
