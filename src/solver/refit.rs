//! Changing a layout as little as an order of cells allows, so that it fits new facts.

use super::count::Failure;
use super::logic::{Fact, Knowledge, Logic};
use super::{Budget, Impossible};
use crate::board::{Cell, Layout};

/// The cells in the smallest window. Most moves need no more.
const FIRST_WINDOW: usize = 24;
/// How many places the second window is tried in, at each size.
const SECOND_WINDOWS: usize = 64;
/// Windows are the last resort, so they get the steps of several analyses.
const WINDOWS_BUDGET: Budget = Budget::new(8 * Budget::ANALYSIS.left());

impl Knowledge {
    /// Takes a hidden cell to be a mine or safe. Returns false if the opposite is known.
    pub fn assume(&mut self, cell: Cell, is_mine: bool) -> bool {
        if self.is_unknown(cell) {
            self.prove(cell, is_mine);
        }
        (self.fact(cell) == Fact::Mine) == is_mine
    }

    /// Lets each cell of `order` in turn keep what it has in `old`, if some layout still fits, and
    /// returns those that must change. If no layout fits to begin with, none does.
    /// `None` if a count is too hard.
    pub fn refit(
        &mut self,
        old: &Layout,
        order: &[Cell],
        budget: &mut Budget,
    ) -> Option<Vec<Cell>> {
        match self.is_possible(budget)? {
            true => self.keep_most(old, order, budget),
            false => Some(Vec::new()),
        }
    }

    /// The same for a position that is too hard to count. Most of the frontier is held in place, apart
    /// from a window around `centre`. The window grows until a layout fits. If it becomes too hard to
    /// count before that, nothing changes.
    ///
    /// The window may need more mines or fewer, so the interior may change too. Late in a game there
    /// is no interior, so a second window is tried in many places, from the nearest.
    pub fn refit_near(&self, centre: Cell, old: &Layout, order: &[Cell]) -> Vec<Cell> {
        let by_distance = |from: Cell| {
            let mut frontier: Vec<_> =
                self.unknown_cells().filter(|&cell| !self.is_interior(cell)).collect();
            self.size().sort_around(from, &mut frontier);
            frontier
        };
        let (frontier, mut window, mut budget) =
            (by_distance(centre), FIRST_WINDOW, WINDOWS_BUDGET);
        loop {
            let others = frontier.iter().step_by(window / 4).skip(1).take(SECOND_WINDOWS);
            for &second in [&centre].into_iter().chain(others) {
                let (mut known, first) = (self.clone(), &frontier[..window.min(frontier.len())]);
                for cell in by_distance(second).into_iter().skip(window) {
                    if !first.contains(&cell) {
                        known.prove(cell, old.has_mine(cell));
                    }
                }
                known.deduce(Logic::TwoNumbers);
                match budget.share(|budget| known.count(budget)) {
                    Ok(_) => return known.keep_most(old, order, &mut budget).unwrap_or_default(),
                    Err(Failure::Impossible(Impossible::MineCount)) => {}
                    // Only a larger first window can satisfy its numbers.
                    Err(Failure::Impossible(Impossible::Number(_))) => break,
                    Err(Failure::TooHard(_)) => return Vec::new(),
                }
            }
            if window >= frontier.len() {
                return Vec::new();
            }
            window += window / 2;
        }
    }

    /// Whether some layout fits. `None` if that is too hard to count.
    fn is_possible(&mut self, budget: &mut Budget) -> Option<bool> {
        self.deduce(Logic::TwoNumbers);
        match budget.share(|budget| self.count(budget)) {
            Ok(_) => Some(true),
            Err(Failure::Impossible(_)) => Some(false),
            Err(Failure::TooHard(_)) => None,
        }
    }

    /// Few cells change, so a whole run of them is tried at once, and is halved only if it fails.
    fn keep_most(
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
            let first = self.keep_most(old, first, budget)?;
            Some([first, self.keep_most(old, second, budget)?].concat())
        }
    }
}

#[test]
fn a_window_finds_a_layout_just_when_the_whole_board_does() {
    use crate::board::{Position, Size};
    use crate::rng::Stream;

    let (size, mut stream) = (Size::new(16, 12).unwrap(), Stream::new("windows"));
    let mut moved = 0;
    for _ in 0..20 {
        let mut layout = Layout::empty(size);
        (0..120).for_each(|_| layout.toggle(stream.cell(size)));
        let mut position = Position::hidden(size, layout.mines());
        for cell in size.cells().filter(|&cell| !layout.has_mine(cell) && stream.below(5) < 2) {
            position.set(cell, b'0' + layout.number(cell));
        }
        let order: Vec<_> = size.cells().filter(|&cell| position.number(cell).is_none()).collect();
        for &cell in order.iter().step_by(7) {
            let (mut known, mut budget) = (Knowledge::of(&position), Budget::ANALYSIS);
            if !known.assume(cell, !layout.has_mine(cell)) {
                continue;
            }
            let changes = known.refit_near(cell, &layout, &order);
            assert_eq!(Some(changes.contains(&cell)), known.is_possible(&mut budget));
            let mut changed = layout.clone();
            changes.iter().for_each(|&cell| changed.toggle(cell));
            assert!(position.check_fit(&changed).is_ok() && changed.mines() == layout.mines());
            moved += usize::from(!changes.is_empty());
        }
    }
    assert!(moved > 100, "{moved}");
}
