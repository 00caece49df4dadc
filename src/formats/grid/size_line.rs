//! A line above a grid that gives its size, as in the tests of a programming course.

use super::split::is_padding;
use crate::board::Size;
use crate::error::{Result, refuse};

/// A width, a height and a mine count.
pub const MOST_SIZE_NUMBERS: usize = 3;

/// The numbers are the side of a square, or both sides in either order. The mine count may follow.
#[derive(Clone, Copy)]
pub struct SizeLine<'a> {
    pub line: usize,
    pub numbers: &'a [usize],
}

impl SizeLine<'_> {
    /// The mine count, if there is one. Fails unless the line fits the rows.
    pub fn check(self, size: Size) -> Result<Option<usize>> {
        let Self { line, numbers } = self;
        let fits = |a, b| [(a, b), (b, a)].contains(&(size.width(), size.height()));
        match *numbers {
            [side] if fits(side, side) => Ok(None),
            [a, b] if fits(a, b) => Ok(None),
            [a, b, mines] if fits(a, b) => Ok(Some(mines)),
            [side, mines] if fits(side, side) => Ok(Some(mines)),
            _ => refuse!(
                BadArgument,
                "line {line} is neither a row nor the size of the {size} grid below it"
            ),
        }
    }
}

/// The numbers in a line such as `9 9 10` or `30x16`.
pub fn whole_numbers(line: &str) -> Option<Vec<usize>> {
    let words = line.splitn(2, ['x', 'X', '×']).flat_map(|part| part.split(is_padding));
    let words = words.filter(|word| !word.is_empty()).take(MOST_SIZE_NUMBERS + 1);
    let numbers: Option<Vec<_>> = words.map(|word| word.trim_matches('"').parse().ok()).collect();
    numbers.filter(|numbers| numbers.len() <= MOST_SIZE_NUMBERS)
}

/// Removes the moves that such a test lists last. They have spaces between numbers, unlike its rows.
pub fn without_moves(mut lines: &[(usize, String)]) -> &[(usize, String)] {
    let is_spaced = |line: &str| line.trim().contains(is_padding);
    while let [(_, first), .., (_, last)] = lines
        && !is_spaced(first)
        && is_spaced(last)
        && whole_numbers(last).is_some()
    {
        lines = &lines[..lines.len() - 1];
    }
    lines
}
