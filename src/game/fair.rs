//! The rule `fair=`, as `protocol.md` and `docs/engines.md` define it.
//!
//! Where the position can be counted, the rule has one outcome, which may never change. Where it
//! cannot, the outcome depends on how far the solver got. So it is kept as the move's [`Ruling`].

use super::{Action, Game, Ruling};
use crate::board::{Cell, Layout};
use crate::deal::Fair;
use crate::rng::Stream;
use crate::solver::{Budget, Fact, Knowledge, Logic};

/// The cells that gain or lose a mine.
struct Decision {
    changes: Vec<Cell>,
    /// Whether every solver that can count the position decides the same.
    is_exact: bool,
}

const NO_CHANGE: Decision = Decision { changes: Vec::new(), is_exact: true };

impl Game {
    /// Whether the rule `fair=` is on or strict.
    pub(crate) fn is_fair(&self) -> bool {
        self.config.rules.fair != Fair::Off
    }

    /// Moves the mines as the rule needs, just before a move. The game must be in play.
    pub(super) fn make_fair(&mut self, action: Action, cell: Cell) {
        let targets = self.cells_to_open(action, cell);
        if targets.is_empty() || self.is_protected() {
            return;
        }
        let layout = self.layout().expect("only a protected first click comes before the mines");
        let Decision { changes, is_exact } = self.decide(layout, cell, &targets);
        if !is_exact {
            self.rulings.insert(self.moves(), self.ruling_for(&changes));
        }
        self.move_mines(changes);
    }

    fn ruling_for(&self, changes: &[Cell]) -> Ruling {
        Ruling::Changes(changes.iter().map(|&cell| self.size().xy(cell)).collect())
    }

    /// Applies the rule to a move at `played` that opens `targets`. It goes by the position's
    /// analysis, so it agrees with all that `analyze`, `hint` and `explain` tell the player.
    fn decide(&self, layout: &Layout, played: Cell, targets: &[Cell]) -> Decision {
        let hits_mine = targets.iter().any(|&cell| layout.has_mine(cell));
        let is_strict = self.config.rules.fair == Fair::Strict;
        if !hits_mine
            && (!is_strict || self.solver_cache.are_safe(&self.position, &self.trail, targets))
        {
            return NO_CHANGE;
        }
        let analysis = self.position.analyze().expect("the layout fits");
        let (mut known, safe) = (Knowledge::of(&self.position), analysis.safe());
        for (cells, is_mine) in [(&safe, false), (&analysis.mined(), true)] {
            for &(x, y) in cells {
                known.assume(self.size().cell(x, y), is_mine);
            }
        }
        let is_needless = !safe.is_empty();
        let hits_proved_mine = targets.iter().any(|&cell| known.fact(cell) == Fact::Mine);
        let uncertain: Vec<_> =
            targets.iter().copied().filter(|&cell| known.is_unknown(cell)).collect();
        match (is_needless, hits_mine) {
            _ if hits_proved_mine || uncertain.is_empty() => return NO_CHANGE,
            (true, true) => return NO_CHANGE,
            // A better solver might find a safe cell, and then call this guess needless.
            (false, false) => return Decision { is_exact: analysis.is_exact(), ..NO_CHANGE },
            // Only the strict rule comes this far with a needless guess.
            (true, false) => known.prove(uncertain[0], true),
            (false, true) => uncertain.into_iter().for_each(|cell| known.prove(cell, false)),
        }
        known.deduce(Logic::TwoNumbers);
        let order = self.shuffled_hidden_cells(layout, played);
        let mut budget = Budget::ANALYSIS;
        if analysis.is_exact()
            && let Some(changes) = known.clone().refit(layout, &order, &mut budget)
        {
            return Decision { changes, is_exact: true };
        }
        Decision { changes: known.refit_near(played, layout, &order), is_exact: false }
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
