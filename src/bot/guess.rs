//! Which cell to open when none is safe.

use crate::board::Cell;
use crate::solver::{Counter, Knowledge};

pub struct Strategy;

pub struct Guess {
    pub cell: Cell,
    pub probability: f64,
    pub win_chance: Option<f64>,
}

impl Strategy {
    pub const FAST: Self = Self;
    pub const STRONG: Self = Self;

    /// `counter` must hold the probabilities for `known`.
    pub fn guess(&self, counter: &mut Counter, known: &mut Knowledge, _exact: bool) -> Guess {
        let probabilities = counter.probabilities(known);
        let safest =
            known.unknown_cells().min_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b]));
        let cell = safest.expect("a game in play has a cell that is no proved mine");
        Guess { cell, probability: probabilities[cell], win_chance: None }
    }
}
