//! How hard a game's board is, and how much of it is done.

use super::state::Game;
use crate::deal::{Grade, Method, grade};
use crate::error::Result;

/// Measures of a game's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    pub(crate) bbbv: usize,
    pub(crate) solved_bbbv: usize,
    pub(crate) openings: usize,
    pub(crate) islands: usize,
    pub(crate) grade: Option<Grade>,
    pub(crate) method: Option<Method>,
}

impl Stats {
    /// The 3BV: the fewest clicks that win, without flags or chords.
    pub fn bbbv(&self) -> usize {
        self.bbbv
    }

    /// The part of the 3BV that is open.
    pub fn solved_bbbv(&self) -> usize {
        self.solved_bbbv
    }

    /// The connected groups of zeros.
    pub fn openings(&self) -> usize {
        self.openings
    }

    /// The connected groups of the numbers that touch no zero.
    pub fn islands(&self) -> usize {
        self.islands
    }

    /// `None` without a first click, past 2^20 cells, or if the solver could not decide.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// `None` for a loaded layout.
    pub fn method(&self) -> Option<Method> {
        self.method
    }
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
        })
    }
}
