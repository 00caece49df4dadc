//! The board as a labelled grid of characters.

use super::percent::percent;
use super::scene::Scene;
use crate::board::{Cell, FLAG, HIDDEN, Size};

pub(super) fn draw(scene: &Scene) -> String {
    let least_width = if scene.odds.is_some() { "F100%".len() } else { 1 };
    labelled_grid(scene.size, 0, least_width, |cell, width| {
        let text = match ((scene.symbol)(cell), scene.risk(cell)) {
            (HIDDEN, Some(probability)) => percent(probability),
            (FLAG, Some(probability)) => format!("F{}", percent(probability)),
            (symbol, _) => char::from(symbol).into(),
        };
        format!("{text:>width$}")
    })
}

/// Lines of cells under column labels and beside row labels, both counted from `origin`.
/// `show` pads a cell to the width that it is given.
pub fn labelled_grid(
    size: Size,
    origin: usize,
    least_width: usize,
    show: impl Fn(Cell, usize) -> String,
) -> String {
    let digits = |count: usize| (count - 1 + origin).to_string().len();
    let (margin, width) = (digits(size.height()), digits(size.width()).max(least_width));
    let mut grid = " ".repeat(margin + 1);
    grid.extend((0..size.width()).map(|x| format!(" {:>width$}", x + origin)));
    for y in 0..size.height() {
        grid += &format!("\n{:>margin$}|", y + origin);
        grid.extend(size.row(y).map(|cell| format!(" {}", show(cell, width))));
    }
    grid
}
