//! Proves that a small board has no layout of the grade that was asked for, by trying them all.
//!
//! Without this, the repair method would spend its whole budget before it gave up. It changes no
//! board, since that method too can only end on a layout that qualifies.

use super::Dealer;
use crate::board::{Cell, Layout};

/// Trying this many layouts takes some tens of milliseconds.
const MOST_LAYOUTS: u64 = 50_000;
/// This also bounds the depth of the search, which is one call for each mine.
const MOST_CELLS: usize = 100;

impl Dealer<'_> {
    /// Returns false if there are too many layouts to try.
    pub(super) fn is_hopeless(&self) -> bool {
        let (size, mines) = (self.config.size, self.config.mines);
        if size.area() > MOST_CELLS {
            return false;
        }
        let free: Vec<_> = size.cells().filter(|&cell| !self.protects(cell)).collect();
        // The judge has a budget of its own, so that the repair method keeps all of ours.
        let mut judge = Dealer::new(self.config, "", self.click);
        has_few_layouts(free.len(), mines)
            && !judge.any_may_qualify(&mut Layout::empty(size), &free, mines)
    }

    /// Tries each way of adding `mines` mines to the layout, in the cells of `free`.
    fn any_may_qualify(&mut self, layout: &mut Layout, free: &[Cell], mines: usize) -> bool {
        if mines == 0 {
            // A layout whose grade cannot be decided might qualify.
            return self.qualifies(layout).unwrap_or(true);
        }
        for first in 0..=free.len() - mines {
            layout.toggle(free[first]);
            let is_found = self.any_may_qualify(layout, &free[first + 1..], mines - 1);
            layout.toggle(free[first]);
            if is_found {
                return true;
            }
        }
        false
    }
}

/// Whether the number of ways to choose `mines` of `cells` is within the limit.
fn has_few_layouts(cells: usize, mines: usize) -> bool {
    let mut ways = 1;
    for chosen in 0..mines.min(cells - mines) {
        ways = ways * (cells - chosen) as u64 / (chosen + 1) as u64;
        if ways > MOST_LAYOUTS {
            return false;
        }
    }
    true
}

#[test]
fn a_board_is_hopeless_just_when_the_repair_method_fails() {
    use super::setup::{NoGuess, Setup};
    use crate::solver::Budget;

    let mut hopeless = 0;
    for (width, height, mines) in
        [(10, 2, 5), (10, 2, 4), (4, 3, 3), (4, 4, 7), (7, 1, 2), (3, 3, 0)]
    {
        for noguess in [NoGuess::On, NoGuess::Easy, NoGuess::Medium, NoGuess::Hard] {
            let config = Setup::new(width, height, mines).noguess(noguess).check().unwrap();
            let mut dealer = Dealer::new(&config, "seed", config.size.cell(0, 0));
            dealer.budget = Budget::new(20_000_000);
            let fails = dealer.repair().is_err();
            assert_eq!(dealer.is_hopeless(), fails, "{config:?}");
            hopeless += usize::from(fails);
        }
    }
    assert!((5..20).contains(&hopeless), "{hopeless}");
}
