//! The rule `fair=`, as `protocol.md` defines it. The layouts that it gives may never change.

use super::moves::Action;
use super::state::Game;
use crate::board::{Cell, Layout};
use crate::deal::Fair;
use crate::error::{Result, error};
use crate::rng::Stream;
use crate::solver::{Budget, Fact, Knowledge, Reasoner};

impl Game {
    /// Whether the rule `fair=` is on or strict.
    pub(crate) fn is_fair(&self) -> bool {
        self.config.fair != Fair::Off
    }

    /// Moves the mines as the rule needs, just before a move. The game must be in play.
    pub(super) fn make_fair(&mut self, action: Action, cell: Cell) -> Result<()> {
        let cells = self.cells_to_open(action, cell);
        if cells.is_empty() || self.is_protected() {
            return Ok(());
        }
        let changes = self.fair_changes(self.layout()?, cell, &cells).ok_or_else(|| {
            error!(
                LimitExceeded,
                "the position is too hard to tell if this move is a forced guess: try another cell"
            )
        })?;
        if let Some(laid) = self.laid.as_mut().filter(|_| !changes.is_empty()) {
            laid.change(changes, self.moves.len());
        }
        Ok(())
    }

    /// The cells that gain or lose a mine before a move at `played` opens `cells`. `None` if the
    /// solver cannot decide. Even that depends only on the position and the layout, and not on how
    /// the game came there, so a saved game can always be played again.
    fn fair_changes(&self, layout: &Layout, played: Cell, cells: &[Cell]) -> Option<Vec<Cell>> {
        let hits_mine = cells.iter().any(|&cell| layout.has_mine(cell));
        let is_strict = self.config.fair == Fair::Strict;
        if !hits_mine && (!is_strict || self.memory.are_safe(&self.position, &self.trail, cells)) {
            return Some(Vec::new());
        }
        let (mut known, mut reasoner) = (Knowledge::of(&self.position), Reasoner::FOR_POSITION);
        let is_exact = reasoner.settle(&mut known).expect("the layout fits").is_exact();
        let is_needless = known.hidden_safe().next().is_some();
        let hits_proved_mine = cells.iter().any(|&cell| known.fact(cell) == Fact::Mine);
        let uncertain: Vec<_> =
            cells.iter().copied().filter(|&cell| known.is_unknown(cell)).collect();
        if hits_proved_mine || uncertain.is_empty() || (is_needless && hits_mine) {
            // What is proved already shows that the mines can stay, even if the count failed.
            return Some(Vec::new());
        } else if !is_exact {
            return None;
        }
        match (is_needless, hits_mine) {
            // Only the strict rule comes this far with a needless guess.
            (true, _) => known.prove(uncertain[0], true),
            (false, true) => uncertain.into_iter().for_each(|cell| known.prove(cell, false)),
            (false, false) => return Some(Vec::new()),
        }
        let mut budget = Budget::ANALYSIS;
        // Each cell of a chord may be safe in some layout, and yet no layout spares them all.
        if !known.is_possible(&mut budget)? {
            return Some(Vec::new());
        }
        known.refit(layout, &self.shuffled_hidden_cells(layout, played), &mut budget)
    }

    fn shuffled_hidden_cells(&self, layout: &Layout, played: Cell) -> Vec<Cell> {
        let (x, y) = self.size().xy(played);
        let mut stream = Stream::new(&format!("{layout} {x},{y}"));
        let is_hidden = |&cell: &Cell| self.position.number(cell).is_none();
        let mut cells: Vec<_> = self.size().cells().filter(is_hidden).collect();
        stream.shuffle(&mut cells);
        cells
    }
}
