//! Moving the hidden mines just before a move, as the arena does to take the luck out of a game.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::moves::Action;
use super::state::Game;
use crate::board::{Cell, Layout};

/// A rule that may move the mines when cells are about to be opened.
pub trait MineMover: Send {
    /// Returns the layout to go on with, if that is another one. It must fit all the open cells.
    fn before_opening(&mut self, game: &Game, cells: &[Cell]) -> Option<Layout>;
}

impl fmt::Debug for dyn MineMover {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("MineMover")
    }
}

/// Whoever gave it to the game may keep it too, to ask it what it did.
pub type Mover = Arc<Mutex<dyn MineMover>>;

impl Game {
    pub(super) fn ask_mover(&mut self, action: Action, cell: Cell) {
        let Some(mover) = self.mover.as_ref().filter(|_| !self.is_protected()) else { return };
        let cells = self.cells_to_open(action, cell);
        let moved = mover.lock().expect("no mover panics").before_opening(self, &cells);
        moved.into_iter().for_each(|layout| self.swap_layout(layout));
    }
}
