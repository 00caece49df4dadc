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
                let number = char::from(position.symbol(cell));
                error!(ImpossiblePosition, "no layout fits the {number} at ")
                    .then_cell(position.size().xy(cell), " and the numbers near it")
            }
            Self::MineCount => {
                error!(ImpossiblePosition, "no layout with that many mines fits the position")
            }
        }
    }
}
