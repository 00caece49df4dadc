//! The weakest logic that wins a layout.

use super::bit_play::BitPlay;
use super::fifty_fifty::has_fifty_fifty;
use super::play::{Play, SolverPlay};
use crate::board::{Cell, Layout, MAX_SOLVER_CELLS};
use crate::keyword::keywords;
use crate::solver::{Budget, Logic, Progress};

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
