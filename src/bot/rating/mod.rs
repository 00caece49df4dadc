//! How good any move is, for `evaluate` and for reviews.
//!
//! `cell` holds the figures for one cell, and `ranking` works them out and sorts the cells by them.
//! `comparison` measures what a move lost against the best one.

mod cell;
mod comparison;
mod ranking;

pub use cell::Rating;
pub use comparison::compare_with_best;
pub use ranking::{best_guess, choose_guess, is_solved, rate, rate_candidates, sort};
