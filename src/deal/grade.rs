//! The weakest logic that wins a layout.

use super::bit_play::BitPlay;
use crate::board::{Cell, Grid, Layout, MAX_SOLVER_CELLS};
use crate::keyword::keywords;
use crate::solver::{Budget, Knowledge, Logic, Progress};

const STEPS_PER_CELL: usize = 16;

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
    if layout.has_mine(click) || has_twins(layout, click) {
        return Some(Grade::Guess);
    }
    let mut play = match BitPlay::new(layout, click) {
        Some(mut bits) => {
            let mut safe_left = layout.size().area() - layout.mines();
            let wins = |logic| {
                let before = safe_left;
                bits.play(logic);
                safe_left = bits.safe_left();
                budget.spend(STEPS_PER_CELL * (before - safe_left));
                safe_left == 0
            };
            if let Some(grade) = grade_without_counting(strongest, wins) {
                return Some(grade);
            }
            LogicPlay { known: Knowledge::of(&bits.position(layout)), safe_left }
        }
        None => {
            let mut play = LogicPlay::new(layout, click);
            let wins = |logic| play.wins(layout, logic, budget);
            if let Some(grade) = grade_without_counting(strongest, wins) {
                return Some(grade);
            }
            play
        }
    };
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

/// The grade, if it can be decided by playing with one number at a time and then with two.
fn grade_without_counting(strongest: Grade, mut wins: impl FnMut(Logic) -> bool) -> Option<Grade> {
    for (logic, grade) in [(Logic::OneNumber, Grade::Easy), (Logic::TwoNumbers, Grade::Medium)] {
        if wins(logic) {
            return Some(grade);
        } else if grade == strongest {
            return Some(Grade::Guess);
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
        budget.spend(STEPS_PER_CELL * (before - self.safe_left));
        self.safe_left == 0
    }
}

/// Whether a mine could trade places with the safe cell beside it, and change no other cell's number.
/// No logic tells those two layouts apart, so there is no need to play.
///
/// ```text
/// x . . x    One of a and b is a mine. The cells marked `.` touch both, so they cannot tell which.
/// x a b x    Each x touches only one of them, so it must be a mine or wall.
/// x . . x
/// ```
fn has_twins(layout: &Layout, click: Cell) -> bool {
    const MINE: u8 = 1;
    const WALL: u8 = 2;
    let size = layout.size();
    let mut cells = Grid::filled(size, WALL);
    for y in 0..size.height() {
        for (cell, is_mine) in cells.row_mut(size, y).iter_mut().zip(layout.mines_in_row(y)) {
            *cell = MINE * u8::from(is_mine);
        }
    }
    let cells = cells.as_slice();
    // The pattern is tried as it is drawn, and then upright. A place is its top left corner.
    [(1, size.stride()), (size.stride(), 1)].into_iter().any(|(along, across)| {
        let places = cells.len().saturating_sub(3 * along + 2 * across);
        let at = |column, row| &cells[cells.len().min(column * along + row * across)..][..places];
        let (a, b) = (at(1, 1), at(2, 1));
        let xs = [at(0, 0), at(0, 1), at(0, 2), at(3, 0), at(3, 1), at(3, 2)];
        let fits = |place: usize| {
            xs.iter().fold(a[place] + b[place] == MINE, |all, x| all & (x[place] != 0))
        };
        let is_clicked =
            |place| [1, 2].map(|n| place + n * along + across).contains(&click.index());
        // The first pass has no branches, so it is vectorised. Only a match needs the second.
        (0..places).fold(false, |any, place| any | fits(place))
            && (0..places).any(|place| fits(place) && !is_clicked(place))
    })
}
