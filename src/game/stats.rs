//! How hard a game's board is, and how much of it is done.

use super::Game;
use crate::deal::{Grade, Method, grade};
use crate::error::Result;

/// Measures of a game's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The 3BV: the fewest clicks that win, without flags or chords.
    pub bbbv: usize,
    /// The part of the 3BV that is open.
    pub solved_bbbv: usize,
    /// The connected groups of zeros.
    pub openings: usize,
    /// The connected groups of the numbers that touch no zero.
    pub islands: usize,
    /// `None` before the first click, past 2^20 cells, or if the solver could not decide.
    pub grade: Option<Grade>,
    /// `None` for a loaded layout.
    pub method: Option<Method>,
}

impl Game {
    /// Measures the board. Fails until the mines are laid.
    pub fn stats(&self) -> Result<Stats> {
        let laid = self.laid()?;
        Ok(Stats {
            bbbv: laid.layout.bbbv(),
            solved_bbbv: laid.layout.solved_bbbv(&self.position),
            openings: laid.layout.openings(),
            islands: laid.layout.islands(),
            grade: self.trail.first().and_then(|&click| grade(&laid.layout, click)),
            method: laid.method,
        })
    }
}
