//! Finds a position from a real game that needs logic of a given grade.

use super::strategy::Effort;
use crate::board::Position;
use crate::deal::Grade;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::rng::Stream;
use crate::solver::{Analysis, Knowledge, Logic};

impl Game {
    /// Plays the game out, and picks one of its positions in which `grade` is the weakest logic that
    /// proves a cell safe. It picks at random, so that not every puzzle is an opening.
    pub(crate) fn find_puzzle(mut self, grade: Grade) -> Result<Option<(Position, Analysis)>> {
        if self.is_over() {
            return Ok(None);
        }
        self.auto_guess_with(Effort::Fast)?;
        let mut stream = Stream::new(&format!("puzzle {}", self.seed().unwrap_or_default()));
        let mut lengths: Vec<_> =
            self.steps().map(|(_, _, opened)| opened.start).filter(|&open| open > 0).collect();
        while !lengths.is_empty() {
            let open = lengths.swap_remove(stream.below(lengths.len()));
            let position = self.position().with_only(&self.trail()[..open]);
            // Most positions are easy, and this rules them out without an analysis.
            if grade_without_counting(&position).is_none_or(|simple| simple == grade) {
                let analysis = position.analyze()?;
                if analysis.is_exact() && grade_of(&position, &analysis) == grade {
                    return Ok(Some((position, analysis)));
                }
            }
        }
        Ok(None)
    }
}

impl Position {
    /// The weakest logic that proves a hidden cell safe, or [`Grade::Guess`] if no cell is safe.
    ///
    /// Fails as [`analyze`](Self::analyze) does, and if the position is too hard to decide.
    pub fn grade(&self) -> Result<Grade> {
        let analysis = self.analyze()?;
        match grade_of(self, &analysis) {
            Grade::Guess if !analysis.is_exact() => {
                refuse!(LimitExceeded, "the position is too hard to grade")
            }
            grade => Ok(grade),
        }
    }
}

fn grade_of(position: &Position, analysis: &Analysis) -> Grade {
    let by_counting = if analysis.safe().is_empty() { Grade::Guess } else { Grade::Hard };
    grade_without_counting(position).unwrap_or(by_counting)
}

fn grade_without_counting(position: &Position) -> Option<Grade> {
    let mut known = Knowledge::of(position);
    if known.next_safe(Logic::OneNumber).is_some() {
        return Some(Grade::Easy);
    }
    known.next_safe(Logic::TwoNumbers).map(|_| Grade::Medium)
}
