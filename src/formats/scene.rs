//! What a picture shows.

use crate::board::{Cell, Labels, Size};
use crate::solver::Analysis;

pub struct Scene<'a> {
    pub size: Size,
    pub symbol: &'a dyn Fn(Cell) -> u8,
    /// A few words for those who cannot see it. They are not escaped, so they must be our own.
    pub caption: &'a str,
    pub labels: Labels,
    pub odds: Option<&'a Analysis>,
}

impl<'a> Scene<'a> {
    pub fn new(
        size: Size,
        symbol: &'a dyn Fn(Cell) -> u8,
        caption: &'a str,
        labels: Labels,
    ) -> Self {
        Self { size, symbol, caption, labels, odds: None }
    }

    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.odds?.at(cell)
    }
}
