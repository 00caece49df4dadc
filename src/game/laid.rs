//! A game's layout, how it was made, and how a fair game has changed it since.

use std::sync::OnceLock;

use crate::board::{Cell, Layout};
use crate::deal::Method;

#[derive(Clone, Debug)]
pub struct Laid {
    pub layout: Layout,
    pub method: Option<Method>,
    /// The undo log: the cells that gained or lost a mine, with the number of moves made by then.
    changes: Vec<(Vec<Cell>, usize)>,
    mines: OnceLock<Vec<Cell>>,
}

impl Laid {
    pub fn new(layout: Layout, method: Option<Method>) -> Self {
        Self { layout, method, changes: Vec::new(), mines: OnceLock::new() }
    }

    /// The list is kept, so that ending a game again after an undo need not search the board.
    pub fn mines(&self) -> &[Cell] {
        self.mines.get_or_init(|| self.layout.mine_cells().collect())
    }

    /// Lays or lifts a mine in each of `cells`, for the move that comes after `moves` moves.
    pub fn change(&mut self, cells: Vec<Cell>, moves: usize) {
        self.toggle(&cells);
        self.changes.push((cells, moves));
    }

    /// Puts the mines back where they were after `moves` moves.
    pub fn rewind(&mut self, moves: usize) {
        while let Some((cells, _)) = self.changes.pop_if(|(_, made)| *made >= moves) {
            self.toggle(&cells);
        }
    }

    /// Makes the changes so far a part of the board, which no undo takes back.
    pub fn keep_changes(&mut self) {
        self.changes.clear();
    }

    fn toggle(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.layout.toggle(cell));
        self.mines.take();
    }
}
