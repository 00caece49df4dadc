//! The board as a labelled grid of characters.

use std::ops::Range;

use super::percent::percent;
use super::scene::Scene;
use crate::board::{FLAG, HIDDEN, Labels, Position};

/// An excerpt reaches at most this many cells from its centre.
const REACH: usize = 15;

/// The columns or the rows to draw, and how each is labelled.
pub struct Axis<'a>(pub Range<usize>, pub &'a dyn Fn(usize) -> String);

pub(super) fn draw(scene: &Scene) -> String {
    let (size, least_width) = (scene.size, if scene.odds.is_some() { "F100%".len() } else { 1 });
    grid_with(scene.labels, (size.width(), size.height()), least_width, |x, y, width| {
        let text = match ((scene.symbol)(size.cell(x, y)), scene.risk(size.cell(x, y))) {
            (HIDDEN, Some(probability)) => percent(probability),
            (FLAG, Some(probability)) => format!("F{}", percent(probability)),
            (symbol, _) => char::from(symbol).into(),
        };
        format!("{text:>width$}")
    })
}

/// The part of a position that holds `centre`, the `others`, and the cells that they touch.
pub fn excerpt(position: &Position, centre: (usize, usize), others: &[(usize, usize)]) -> String {
    let size = position.size();
    let axis = |place: fn(&(usize, usize)) -> usize, side: usize| {
        let middle = place(&centre);
        let near = others.iter().map(place).filter(|other| other.abs_diff(middle) < REACH);
        let (low, high) =
            near.fold((middle, middle), |(low, high), at| (low.min(at), high.max(at)));
        Axis(low.saturating_sub(1)..side.min(high + 2), &from_0)
    };
    let (columns, rows) = (axis(|cell| cell.0, size.width()), axis(|cell| cell.1, size.height()));
    labelled_grid(columns, rows, 1, |x, y, width| {
        format!("{:>width$}", char::from(position.symbol(size.cell(x, y))))
    })
}

fn from_0(place: usize) -> String {
    place.to_string()
}

/// A [`labelled_grid`] of a whole board.
pub fn grid_with(
    labels: Labels,
    (width, height): (usize, usize),
    least_width: usize,
    show: impl Fn(usize, usize, usize) -> String,
) -> String {
    let (columns, rows) =
        (Axis(0..width, &|x| labels.column(x)), Axis(0..height, &|y| labels.row(y)));
    labelled_grid(columns, rows, least_width, show)
}

/// Lines of cells under the columns' labels and beside the rows' labels. `show` is given a cell's x
/// and y, and the width to pad it to.
pub fn labelled_grid(
    Axis(columns, column_label): Axis,
    Axis(rows, row_label): Axis,
    least_width: usize,
    show: impl Fn(usize, usize, usize) -> String,
) -> String {
    let margin = row_label(rows.end - 1).len();
    let width = column_label(columns.end - 1).len().max(least_width);
    let mut grid = " ".repeat(margin + 1);
    grid.extend(columns.clone().map(|x| format!(" {:>width$}", column_label(x))));
    for y in rows {
        grid += &format!("\n{:>margin$}|", row_label(y));
        grid.extend(columns.clone().map(|x| format!(" {}", show(x, y, width))));
    }
    grid
}
