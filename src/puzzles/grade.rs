//! The weakest logic that proves a cell safe in one position.

use crate::board::Position;
use crate::deal::Grade;
use crate::error::{Result, refuse};
use crate::solver::{Analysis, Knowledge, Logic};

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

pub fn grade_of(position: &Position, analysis: &Analysis) -> Grade {
    let by_counting = if analysis.safe().is_empty() { Grade::Guess } else { Grade::Hard };
    grade_without_counting(position).unwrap_or(by_counting)
}

/// `None` if the grade is `hard` or `guess`.
pub fn grade_without_counting(position: &Position) -> Option<Grade> {
    let mut known = Knowledge::of(position);
    if known.next_safe(Logic::OneNumber).is_some() {
        return Some(Grade::Easy);
    }
    known.next_safe(Logic::TwoNumbers).map(|_| Grade::Medium)
}
