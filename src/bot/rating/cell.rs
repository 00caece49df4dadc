//! The figures for opening one cell.

use crate::board::{Cell, Grid};
use crate::solver::{Fact, Knowledge};

/// What opening one cell would bring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub(crate) cell: Cell,
    pub(crate) xy: (usize, usize),
    pub(crate) probability: f64,
    pub(crate) progress: f64,
    pub(crate) dead: bool,
    /// The chance and its margin of error.
    pub(crate) win_chance: Option<(f64, f64)>,
    /// False if `progress` and `dead` are estimates.
    pub(crate) exact: bool,
    /// What cells are sorted by: a win chance, a score or a safety. Higher is better.
    pub(crate) value: f64,
}

impl Rating {
    /// The cell's column.
    pub fn x(&self) -> usize {
        self.xy.0
    }

    /// The cell's row.
    pub fn y(&self) -> usize {
        self.xy.1
    }

    /// The chance that it is a mine.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// The chance that it is safe, and that with its number another hidden cell is provably safe or
    /// the game is won.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// Whether it can show only one number.
    pub fn is_dead(&self) -> bool {
        self.dead
    }

    /// The chance of winning by opening it and playing on, if that was solved or played out.
    pub fn win_chance(&self) -> Option<f64> {
        self.win_chance.map(|(chance, _)| chance)
    }

    /// 0 if the win chance was solved exactly, and else half of its 95% interval.
    pub fn error(&self) -> Option<f64> {
        self.win_chance.map(|(_, error)| error)
    }

    /// A rating without counting, from the cells' risks as if they were independent.
    pub(crate) fn rough(cell: Cell, risk: &Grid<f64>, known: &Knowledge) -> Self {
        let (safety, informative) = (1.0 - risk[cell], known.overlap(cell).informative);
        let clear: f64 = known.around(cell, informative).map(|next| 1.0 - risk[next]).product();
        let has_other_safe_cell = known.hidden_safe().any(|other| other != cell);
        let chance_of_zero = if informative == 0 { 0.0 } else { safety * clear };
        let progress = if has_other_safe_cell { safety } else { chance_of_zero };
        let is_mine = known.fact(cell) == Fact::Mine;
        Self {
            cell,
            xy: known.size().xy(cell),
            probability: risk[cell],
            progress,
            dead: informative == 0 && !is_mine,
            win_chance: is_mine.then_some((0.0, 0.0)),
            exact: is_mine,
            value: safety,
        }
    }
}
