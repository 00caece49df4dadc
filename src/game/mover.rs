//! Moving the hidden mines just before a move.

use super::moves::Action;
use super::state::Game;
use crate::board::{Cell, HIDDEN, Layout};
use crate::error::Result;

/// A rule that may move the mines when cells are about to be opened.
pub trait MineMover {
    /// Returns the layout to go on with, if that is another one. It must fit all the open cells.
    fn before_opening(&mut self, game: &Game, cells: &[Cell]) -> Option<Layout>;
}

/// The mover that a caller adds to a game's own rules, if any.
pub type Mover<'a> = Option<&'a mut (dyn MineMover + 'static)>;

impl Game {
    /// Like `act`, but `mover` is asked first.
    #[inline]
    pub(crate) fn act_with(&mut self, mover: Mover, action: Action, cell: Cell) -> Result<bool> {
        if let Some(mover) = mover
            && !self.is_over()
            && !self.is_protected()
            && let Some(layout) = mover.before_opening(self, &self.cells_to_open(action, cell))
        {
            self.swap_layout(layout);
        }
        self.act(action, cell)
    }

    /// The cells that a move would open by itself, before any cascade.
    pub(super) fn cells_to_open(&self, action: Action, cell: Cell) -> Vec<Cell> {
        let mut cells = match action {
            Action::Reveal => vec![cell],
            Action::Chord if self.can_chord(cell) => self.size().neighbours(cell).into(),
            _ => Vec::new(),
        };
        cells.retain(|&cell| self.shown(cell) == HIDDEN);
        cells
    }
}
