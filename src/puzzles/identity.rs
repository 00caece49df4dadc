//! What makes two puzzles the same, and which split a puzzle is in. Neither hash may ever change.

use crate::board::{Cell, Position};
use crate::keyword::keywords;
use crate::rng::Stream;
use crate::solver::Facts;

keywords! {
    /// The part of all puzzles that a data set is taken from.
    pub enum Split {
        /// For training.
        Train = "train",
        /// For testing. It shares no position and no problem with the training split.
        Test = "test",
        /// Any puzzle.
        All = "all",
    }
}

/// One position in ten is for testing, together with its turned and mirrored copies.
pub fn split_of_position(position: &Position) -> Split {
    let copies = (0..8).map(|way| rows(position, way & 1 != 0, way & 2 != 0, way & 4 != 0));
    let canonical = copies.min().expect("there are eight");
    let mut stream = Stream::new(&format!("{canonical} {}", position.mines()));
    if stream.below(10) == 0 { Split::Test } else { Split::Train }
}

/// The text of one of the position's eight copies.
fn rows(position: &Position, flips_x: bool, flips_y: bool, transposes: bool) -> String {
    let (size, width, height) = (position.size(), position.width(), position.height());
    let (columns, rows) = if transposes { (height, width) } else { (width, height) };
    let mut text = String::with_capacity(rows * (columns + 1));
    for row in 0..rows {
        for column in 0..columns {
            let (x, y) = if transposes { (row, column) } else { (column, row) };
            let x = if flips_x { width - 1 - x } else { x };
            let y = if flips_y { height - 1 - y } else { y };
            text.push(position.symbol(size.cell(x, y)).into());
        }
        text.push('/');
    }
    text.pop();
    text
}

/// A hash of the position's *problem*, and the problem's split. The problem is what is left once the
/// obvious mines are marked: the other hidden cells, the conditions on them, and the number of mines.
/// It stays the same when it is shifted, turned or mirrored.
pub fn problem(position: &Position) -> (u64, Split) {
    let (size, mut facts) = (position.size(), Facts::new(position));
    facts.learn_obvious_mines();
    let hidden = Vec::from_iter(size.cells().filter(|&cell| facts.is_unproved(cell)));
    let numbers = size.cells().filter(|&cell| position.number(cell).is_some());
    let conditions = numbers.map(|clue| (facts.around(&[clue], None), facts.need(&[clue])));
    let conditions = Vec::from_iter(conditions.filter(|(cells, _)| !cells.is_empty()));
    let copy = |way: usize| {
        let turn = |cell: Cell| {
            let (x, y) = size.xy(cell);
            let x = if way & 1 == 0 { x } else { size.width() - x };
            let y = if way & 2 == 0 { y } else { size.height() - y };
            if way & 4 == 0 { (x, y) } else { (y, x) }
        };
        let corner =
            hidden.iter().map(|&cell| turn(cell)).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        let (left, top) = corner.unwrap_or_default();
        let placed = |cells: &[Cell]| {
            let mut places = Vec::from_iter(
                cells.iter().map(|&cell| turn(cell)).map(|(x, y)| [x - left, y - top]),
            );
            places.sort_unstable();
            places
        };
        let mut conditions =
            Vec::from_iter(conditions.iter().map(|(cells, need)| (placed(cells), *need)));
        conditions.sort_unstable();
        conditions.dedup();
        (placed(&hidden), conditions)
    };
    let canonical = ((0..8).map(copy).min(), facts.mines_left());
    let mut stream = Stream::new(&serde_json::to_string(&canonical).expect("it has only numbers"));
    (stream.bits(), if stream.below(2) == 0 { Split::Test } else { Split::Train })
}
