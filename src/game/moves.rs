//! What a player can do.

use crate::keyword::keywords;

keywords! {
    /// What a move does to its cell. It prints as the protocol's command.
    pub enum Action {
        /// Opens it.
        Reveal = "reveal",
        /// Puts a flag on it.
        Flag = "flag",
        /// Takes its flag off.
        Unflag = "unflag",
        /// Opens its other neighbours, if it is a number with that many flags around it.
        Chord = "chord",
    }
}

/// One action on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    action: Action,
    x: usize,
    y: usize,
}

impl Move {
    /// An action on column `x` of row `y`.
    pub const fn new(action: Action, x: usize, y: usize) -> Self {
        Self { action, x, y }
    }

    /// What it does.
    pub const fn action(self) -> Action {
        self.action
    }

    /// The cell's column.
    pub const fn x(self) -> usize {
        self.x
    }

    /// The cell's row.
    pub const fn y(self) -> usize {
        self.y
    }
}

/// What a saved move says besides its cell, because playing it again would not show that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It was a protected first click, in the game that this one is a redealt copy of.
    Protected,
    /// In a fair game that was too hard to count, these cells gained or lost a mine before it.
    Changes(Vec<(usize, usize)>),
}
