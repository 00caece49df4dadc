//! The weakest logic that wins a layout.

use crate::board::{Cell, Layout, MAX_SOLVER_CELLS};
use crate::keyword::keywords;
use crate::solver::{Budget, Fact, Knowledge, Logic, Progress, are_twins};

keywords! {
    /// The weakest logic that wins a board from its first click.
    pub enum Grade {
        /// One number at a time.
        Easy = "easy",
        /// Two numbers at a time.
        Medium = "medium",
        /// Any reasoning, the mine count included.
        Hard = "hard",
        /// Nothing wins without a guess.
        Guess = "guess",
    }
}

/// `None` if the board is too large, or too hard to decide.
pub fn grade(layout: &Layout, click: Cell) -> Option<Grade> {
    let within_limit = layout.size().area() <= MAX_SOLVER_CELLS;
    within_limit.then(|| grade_up_to(Grade::Hard, layout, click, &mut Budget::new(700_000_000)))?
}

/// Like [`grade`], but calls a board `Guess` as soon as `strongest` has failed to win it.
pub(super) fn grade_up_to(
    strongest: Grade,
    layout: &Layout,
    click: Cell,
    budget: &mut Budget,
) -> Option<Grade> {
    if layout.has_mine(click) {
        return Some(Grade::Guess);
    }
    let mut play = LogicPlay::new(layout, click);
    for (logic, grade) in [(Logic::OneNumber, Grade::Easy), (Logic::TwoNumbers, Grade::Medium)] {
        if play.wins(layout, logic, budget) {
            return Some(grade);
        } else if grade == strongest {
            return Some(Grade::Guess);
        }
    }
    if play.has_twins(layout) {
        return Some(Grade::Guess);
    }
    while !budget.is_spent() {
        match play.known.prove_by_counting(budget).ok()? {
            Progress::Stuck(_) => return Some(Grade::Guess),
            Progress::Proved if play.wins(layout, Logic::TwoNumbers, budget) => {
                return Some(Grade::Hard);
            }
            Progress::Proved => {}
        }
    }
    None
}

/// A game played by logic alone, in which every cell proved safe is opened.
pub(super) struct LogicPlay {
    pub known: Knowledge,
    safe_left: usize,
}

impl LogicPlay {
    pub fn new(layout: &Layout, click: Cell) -> Self {
        let mut known = Knowledge::new(layout.size(), layout.mines());
        known.prove(click, false);
        Self { known, safe_left: layout.size().area() - layout.mines() }
    }

    /// Plays as far as `logic` goes, and returns whether that won.
    pub fn wins(&mut self, layout: &Layout, logic: Logic, budget: &mut Budget) -> bool {
        let before = self.safe_left;
        while let Some(cell) = self.known.take_safe(logic) {
            self.known.open(cell, layout.number(cell));
            self.safe_left -= 1;
        }
        budget.spend(16 * (before - self.safe_left));
        self.safe_left == 0
    }

    /// Whether an unproved mine could trade places with the safe cell beside it, and change no
    /// other cell's number. No logic tells those two layouts apart, so there is no need to count.
    fn has_twins(&self, layout: &Layout) -> bool {
        let (size, known) = (layout.size(), &self.known);
        let is_blind = |cell: Cell| known.fact(cell) == Fact::Wall || layout.has_mine(cell);
        known.unknown_cells().any(|a| {
            [(1, 0), (0, 1)].into_iter().any(|step| {
                let b = a.plus(size.offset(step));
                // The cell beyond `a` alone rules out most pairs, and quickly.
                is_blind(a.plus(-size.offset(step)))
                    && layout.has_mine(a) != layout.has_mine(b)
                    && known.fact(b) == Fact::Unknown
                    && are_twins(size, a, b, is_blind)
            })
        })
    }
}
