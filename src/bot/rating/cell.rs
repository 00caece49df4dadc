//! The figures for opening one cell.

use getset::CopyGetters;
use serde::Serialize;

use crate::board::{Cell, Grid};
use crate::solver::{Fact, Knowledge};

/// What opening one cell would bring.
#[derive(Clone, Copy, Debug, PartialEq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Rating {
    /// The cell's column.
    pub(crate) x: usize,
    /// The cell's row.
    pub(crate) y: usize,
    /// The chance that it is a mine.
    pub(crate) probability: f64,
    /// The chance that it is safe, and that with its number another hidden cell is provably safe or
    /// the game is won.
    pub(crate) progress: f64,
    /// Whether it can show only one number.
    #[serde(rename = "dead")]
    pub(crate) is_dead: bool,
    /// The chance of winning by opening it and playing on, if that was solved or played out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) win_chance: Option<f64>,
    /// 0 if the win chance was solved exactly, and else half of its 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<f64>,
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) cell: Cell,
    /// False if `progress` and `is_dead` are estimates.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) exact: bool,
    /// What cells are sorted by: a win chance, a score or a safety. Higher is better.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) value: f64,
}

impl Rating {
    /// A rating without counting, from the cells' risks as if they were independent.
    pub(crate) fn rough(cell: Cell, risk: &Grid<f64>, known: &Knowledge) -> Self {
        let (safety, informative) = (1.0 - risk[cell], known.overlap(cell).informative);
        let clear: f64 = known.around(cell, informative).map(|next| 1.0 - risk[next]).product();
        let has_other_safe_cell = known.hidden_safe().any(|other| other != cell);
        let chance_of_zero = if informative == 0 { 0.0 } else { safety * clear };
        let progress = if has_other_safe_cell { safety } else { chance_of_zero };
        let is_mine = known.fact(cell) == Fact::Mine;
        let (x, y) = known.size().xy(cell);
        Self {
            x,
            y,
            cell,
            probability: risk[cell],
            progress,
            is_dead: informative == 0 && !is_mine,
            win_chance: is_mine.then_some(0.0),
            error: is_mine.then_some(0.0),
            exact: is_mine,
            value: safety,
        }
    }
}
