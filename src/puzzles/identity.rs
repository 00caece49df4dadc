//! What a position shares with its turned and mirrored copies. Users' splits depend on every step of it.

use crate::board::Position;
use crate::keyword::keywords;
use crate::rng::Stream;

keywords! {
    /// The part of all positions that one belongs to, for good.
    pub enum Split {
        /// Nine in ten.
        Train = "train",
        /// The others.
        Test = "test",
    }
}

/// A hash of the position's canonical form, and its split.
pub fn identify(position: &Position) -> (u64, Split) {
    let copies = (0..8).map(|way| rows(position, way & 1 != 0, way & 2 != 0, way & 4 != 0));
    let canonical = copies.min().expect("there are eight");
    let mut stream = Stream::new(&format!("{canonical} {}", position.mines()));
    let split = if stream.below(10) == 0 { Split::Test } else { Split::Train };
    (stream.bits(), split)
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
