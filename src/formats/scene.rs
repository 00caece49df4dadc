//! What a picture shows.

use crate::board::{Cell, Size};
use crate::notation::Notation;
use crate::solver::Analysis;

pub struct Scene<'a> {
    pub size: Size,
    pub symbol: &'a dyn Fn(Cell) -> u8,
    /// A few words for those who cannot see it. They are not escaped, so they must be our own.
    pub caption: &'a str,
    pub notation: Notation,
    pub odds: Option<&'a Analysis>,
}

impl Scene<'_> {
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.odds?.at(cell)
    }
}
