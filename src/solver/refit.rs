//! Changing a layout as little as an order of cells allows, so that it fits new facts.

use super::budget::Budget;
use super::count::Failure;
use super::logic::{Fact, Knowledge, Logic};
use crate::board::{Cell, Layout};

impl Knowledge {
    /// Takes a hidden cell to be a mine or safe. Returns false if the opposite is known.
    pub fn assume(&mut self, cell: Cell, is_mine: bool) -> bool {
        if self.is_unknown(cell) {
            self.prove(cell, is_mine);
        }
        (self.fact(cell) == Fact::Mine) == is_mine
    }

    /// Whether some layout fits. `None` if that is too hard to count.
    pub fn is_possible(&mut self, budget: &mut Budget) -> Option<bool> {
        self.deduce(Logic::TwoNumbers);
        match self.count(budget) {
            Ok(_) => Some(true),
            Err(Failure::Impossible(_)) => Some(false),
            Err(Failure::TooHard(_)) => None,
        }
    }

    /// Lets each of `cells` in turn keep what it has in `old`, if some layout still fits, and returns
    /// those that must change. Some layout must fit to begin with. `None` if a count is too hard.
    ///
    /// Few cells change, so a whole run of them is tried at once, and is halved only if it fails.
    pub fn refit(
        &mut self,
        old: &Layout,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Option<Vec<Cell>> {
        let keep =
            |known: &mut Self| cells.iter().all(|&cell| known.assume(cell, old.has_mine(cell)));
        self.deduce(Logic::TwoNumbers);
        budget.spend(16 * cells.len());
        if self
            .suppose(|known| if keep(known) { known.is_possible(budget) } else { Some(false) })?
        {
            keep(self);
            Some(Vec::new())
        } else if let [cell] = *cells {
            self.assume(cell, !old.has_mine(cell));
            Some(vec![cell])
        } else {
            let (first, second) = cells.split_at(cells.len() / 2);
            Some([self.refit(old, first, budget)?, self.refit(old, second, budget)?].concat())
        }
    }
}
