//! What a picture shows.

use std::ops::Range;

use crate::board::{Cell, Size};
use crate::solver::Analysis;

pub struct Scene<'a> {
    pub size: Size,
    pub symbol: &'a dyn Fn(Cell) -> u8,
    /// A few of our own words for those who cannot see it.
    pub caption: &'a str,
    pub odds: Option<&'a Analysis>,
    /// The part of the board that an SVG shows.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// Cells that an SVG rings, each in its colour and with its pattern of dashes.
    pub rings: &'a [Ring],
}

pub struct Ring {
    pub cell: Cell,
    pub colour: &'static str,
    pub dashes: &'static str,
}

impl<'a> Scene<'a> {
    pub fn whole(size: Size, symbol: &'a dyn Fn(Cell) -> u8, caption: &'a str) -> Self {
        let (columns, rows) = (0..size.width(), 0..size.height());
        Self { size, symbol, caption, odds: None, columns, rows, rings: &[] }
    }

    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.odds?.at(cell)
    }
}
