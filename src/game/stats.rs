//! How hard a game's board is, and how much of it is done.

use getset::CopyGetters;
use serde::Serialize;

use super::state::Game;
use crate::deal::{Grade, Method, grade};
use crate::error::Result;

/// Measures of a game's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Stats {
    /// The 3BV: the fewest clicks that win, without flags or chords.
    pub(crate) bbbv: usize,
    /// The part of the 3BV that is open.
    pub(crate) solved_bbbv: usize,
    /// The connected groups of zeros.
    pub(crate) openings: usize,
    /// The connected groups of the numbers that touch no zero.
    pub(crate) islands: usize,
    /// There is none without a first click, past 2^20 cells, or if the solver could not decide.
    pub(crate) grade: Option<Grade>,
    /// There is none for a loaded layout.
    pub(crate) method: Option<Method>,
    #[getset(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) zini: Option<usize>,
}

impl Game {
    /// Measures the board. Fails until the mines are laid.
    pub fn stats(&self) -> Result<Stats> {
        let laid = self.laid()?;
        let first_click = self.trail.first().filter(|_| self.given_cells().is_empty());
        Ok(Stats {
            bbbv: laid.layout.bbbv(),
            solved_bbbv: laid.layout.solved_bbbv(&self.position),
            openings: laid.layout.openings(),
            islands: laid.layout.islands(),
            grade: first_click.and_then(|&click| grade(&laid.layout, click)),
            method: laid.method,
            zini: None,
        })
    }
}
