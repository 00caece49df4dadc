//! A game's layout, and the ways in which its hidden mines may be moved.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Action, Game, Ruling};
use crate::board::{Cell, Layout};
use crate::deal::{First, Method, NoGuess};
use crate::error::Result;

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
    #[cold]
    pub(super) fn ask_mover(&mut self, action: Action, cell: Cell) {
        let Some(mover) = self.mover.as_ref().filter(|_| !self.is_protected()) else { return };
        let cells = self.cells_to_open(action, cell);
        let moved = mover.lock().expect("no mover panics").before_opening(self, &cells);
        moved.into_iter().for_each(|layout| self.swap_layout(layout));
    }

    /// A copy with the same moves and the same visible cells, whose hidden mines are drawn afresh
    /// from all the layouts that fit. Before the mines are laid, it is the same game with this seed.
    ///
    /// Fails if the position is too hard to count, or if the board has more than 2^20 cells.
    pub fn redeal(&self, seed: &str) -> Result<Self> {
        let mut copy = self.clone();
        if self.laid.is_none() {
            copy.seed = Some(seed.into());
            return Ok(copy);
        }
        // Every open cell shows what it did, so the moves still lead here.
        copy.swap_layout(self.position.samples(seed)?.draw());
        copy.seed = None;
        // The copy's mines have never moved, but its moves must still be accepted as they were.
        for ruling in copy.rulings.values_mut() {
            if let Ruling::Changes(cells) = ruling {
                cells.clear();
            }
        }
        let first_click = self.moves.iter().position(|played| played.action == Action::Reveal);
        if self.config.rules.first != First::Any && self.config.start().is_none() && !self.is_fair()
        {
            copy.rulings.extend(first_click.map(|index| (index, Ruling::Protected)));
        }
        (copy.config.rules.first, copy.config.rules.noguess) = (First::Any, NoGuess::Off);
        Ok(copy)
    }
}
