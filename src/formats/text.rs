//! The board as a labelled grid of characters.

use std::ops::Range;

use super::percent::percent;
use super::scene::Scene;
use crate::board::{FLAG, HIDDEN, Position};
use crate::notation::{Notation, Point};

/// A close-up reaches at most this many cells from its centre.
const REACH: usize = 15;

pub(super) fn draw(scene: &Scene) -> String {
    let (size, least_width) = (scene.size, if scene.odds.is_some() { "F100%".len() } else { 1 });
    grid(scene.notation, size.spans(), least_width, |x, y| {
        match ((scene.symbol)(size.cell(x, y)), scene.risk(size.cell(x, y))) {
            (HIDDEN, Some(probability)) => percent(probability),
            (FLAG, Some(probability)) => format!("F{}", percent(probability)),
            (symbol, _) => char::from(symbol).into(),
        }
    })
}

/// The part of a position that holds `centre`, the `others`, and the cells that they touch.
pub fn close_up(position: &Position, centre: Point, others: &[Point]) -> String {
    let size = position.size();
    let span = |place: fn(&Point) -> usize, side: usize| {
        let middle = place(&centre);
        let near = others.iter().map(place).filter(|other| other.abs_diff(middle) < REACH);
        let (low, high) =
            near.fold((middle, middle), |(low, high), at| (low.min(at), high.max(at)));
        low.saturating_sub(1)..side.min(high + 2)
    };
    let spans = [span(|cell| cell.0, size.width()), span(|cell| cell.1, size.height())];
    grid(Notation::default(), spans, 1, |x, y| char::from(position.symbol(size.cell(x, y))).into())
}

/// Lines of cells under the columns' labels and beside the rows' labels. `show` is given a cell's x and y.
pub fn grid(
    notation: Notation,
    spans: [Range<usize>; 2],
    least_width: usize,
    show: impl Fn(usize, usize) -> String,
) -> String {
    styled_grid(notation, spans, least_width, |x, y, width| format!("{:>width$}", show(x, y)))
}

/// Like [`grid`], but `show` is also given the width to pad the cell to, so that it can add colours.
pub fn styled_grid(
    notation: Notation,
    [columns, rows]: [Range<usize>; 2],
    least_width: usize,
    show: impl Fn(usize, usize, usize) -> String,
) -> String {
    let margin = notation.row(rows.end - 1).len();
    let width = notation.column(columns.end - 1).len().max(least_width);
    let mut grid = " ".repeat(margin + 1);
    grid.extend(columns.clone().map(|x| format!(" {:>width$}", notation.column(x))));
    for y in rows {
        grid += &format!("\n{:>margin$}|", notation.row(y));
        grid.extend(columns.clone().map(|x| format!(" {}", show(x, y, width))));
    }
    grid
}
