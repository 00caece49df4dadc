//! Why no layout fits a position.

use crate::board::{Cell, Position};
use crate::error::{Error, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    /// No layout satisfies this number together with those around it.
    Number(Cell),
    /// The numbers do not allow this many mines.
    MineCount,
}

impl Impossible {
    pub fn explain(self, position: &Position) -> Error {
        match self {
            Self::Number(cell) => {
                let (x, y) = position.size().xy(cell);
                let number = char::from(position.symbol(cell));
                error!(
                    ImpossiblePosition,
                    "no layout fits the {number} at ({x}, {y}) and the numbers near it"
                )
                .about((x, y))
            }
            Self::MineCount => {
                error!(ImpossiblePosition, "no layout with that many mines fits the position")
            }
        }
    }
}
