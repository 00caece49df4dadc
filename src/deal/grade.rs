//! The weakest logic that wins a layout.

use std::borrow::Cow;

use super::bit_play::BitPlay;
use super::fifty_fifty::has_fifty_fifty;
use crate::board::{Cell, Layout, MAX_SOLVER_CELLS};
use crate::keyword::keywords;
use crate::solver::{Budget, Knowledge, Logic, Progress};

keywords! {
    /// The weakest logic that wins a board from its first click.
    #[derive(PartialOrd, Ord)]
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
    if layout.size().area() > MAX_SOLVER_CELLS {
        return None;
    }
    grade_up_to(Grade::Hard, layout, click, &mut Budget::new(700_000_000))
}

/// Like [`grade`], but calls a board `Guess` as soon as `strongest` has failed to win it.
pub(super) fn grade_up_to(
    strongest: Grade,
    layout: &Layout,
    click: Cell,
    budget: &mut Budget,
) -> Option<Grade> {
    if layout.has_mine(click) || has_fifty_fifty(layout, click) {
        return Some(Grade::Guess);
    }
    match BitPlay::new(layout, click) {
        Some(play) => grade_by(play, strongest, layout, budget),
        None => grade_by(SolverPlay::new(layout, click), strongest, layout, budget),
    }
}

fn grade_by(
    mut play: impl Play,
    strongest: Grade,
    layout: &Layout,
    budget: &mut Budget,
) -> Option<Grade> {
    for (logic, grade) in [(Logic::OneNumber, Grade::Easy), (Logic::TwoNumbers, Grade::Medium)] {
        if play.wins(layout, logic, budget) {
            return Some(grade);
        } else if grade == strongest {
            return Some(Grade::Guess);
        }
    }
    let mut play = SolverPlay::after(&play, layout);
    while !budget.is_spent() {
        if let Progress::Stuck(_) = play.known.prove_by_counting(budget).ok()? {
            return Some(Grade::Guess);
        }
        if play.wins(layout, Logic::TwoNumbers, budget) {
            return Some(Grade::Hard);
        }
    }
    None
}

/// What the dealer pays for each cell that is opened.
const STEPS_PER_CELL: usize = 16;

/// `SolverPlay` works on any board, and `BitPlay` is faster on small ones. They prove the same cells.
pub trait Play {
    /// Plays as far as `logic` goes.
    fn play(&mut self, layout: &Layout, logic: Logic);

    /// The number of safe cells that are not open.
    fn safe_left(&self) -> usize;

    /// The number of mines that are not proved.
    fn mines_left(&self) -> usize;

    fn is_unknown(&self, cell: Cell) -> bool;

    /// Whether a cell is unknown and touches a number.
    fn is_on_frontier(&self, cell: Cell) -> bool;

    fn has_frontier(&self) -> bool;

    /// Learns that a cell is safe from reasoning that `play` cannot do.
    fn prove_safe(&mut self, cell: Cell);

    /// Learns that an unknown cell of the layout has just gained or lost a mine.
    fn toggle(&mut self, layout: &Layout, cell: Cell);

    /// All that is proved so far, in the solver's form.
    fn knowledge(&self, layout: &Layout) -> Cow<'_, Knowledge>;

    /// Plays as far as `logic` goes, pays for it, and returns whether the game is won.
    fn wins(&mut self, layout: &Layout, logic: Logic, budget: &mut Budget) -> bool {
        let before = self.safe_left();
        self.play(layout, logic);
        budget.spend(STEPS_PER_CELL * (before - self.safe_left()));
        self.safe_left() == 0
    }
}

pub struct SolverPlay {
    pub known: Knowledge,
    safe_left: usize,
}

impl SolverPlay {
    pub fn new(layout: &Layout, click: Cell) -> Self {
        let mut known = Knowledge::new(layout.size(), layout.mines());
        known.prove(click, false);
        Self { known, safe_left: layout.size().area() - layout.mines() }
    }

    /// Goes on from where another kind of play is stuck.
    pub fn after(play: &impl Play, layout: &Layout) -> Self {
        Self { known: play.knowledge(layout).into_owned(), safe_left: play.safe_left() }
    }
}

impl Play for SolverPlay {
    fn play(&mut self, layout: &Layout, logic: Logic) {
        while let Some(cell) = self.known.take_safe(logic) {
            self.known.open(cell, layout.number(cell));
            self.safe_left -= 1;
        }
    }

    fn safe_left(&self) -> usize {
        self.safe_left
    }

    fn mines_left(&self) -> usize {
        self.known.mines_left() as usize
    }

    fn is_unknown(&self, cell: Cell) -> bool {
        self.known.is_unknown(cell)
    }

    fn is_on_frontier(&self, cell: Cell) -> bool {
        self.known.is_unknown(cell) && self.known.link_count(cell) > 0
    }

    fn has_frontier(&self) -> bool {
        self.known.frontier().iter().next().is_some()
    }

    fn prove_safe(&mut self, cell: Cell) {
        self.known.prove(cell, false);
    }

    fn toggle(&mut self, layout: &Layout, cell: Cell) {
        self.known.adjust(cell, if layout.has_mine(cell) { 1 } else { -1 });
    }

    fn knowledge(&self, _: &Layout) -> Cow<'_, Knowledge> {
        Cow::Borrowed(&self.known)
    }
}
