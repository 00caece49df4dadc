//! Finds a position from a real game that needs logic of a given grade.

use super::strategy::Effort;
use crate::board::Position;
use crate::deal::Grade;
use crate::error::Result;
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
            if let Some(analysis) = analysis_if_graded(&position, grade)? {
                return Ok(Some((position, analysis)));
            }
        }
        Ok(None)
    }
}

fn analysis_if_graded(position: &Position, wanted: Grade) -> Result<Option<Analysis>> {
    let mut known = Knowledge::of(position);
    let logics = [(Logic::OneNumber, Grade::Easy), (Logic::TwoNumbers, Grade::Medium)];
    let simple = logics.into_iter().find(|&(logic, _)| known.next_safe(logic).is_some());
    if simple.is_some_and(|(_, grade)| grade != wanted) {
        return Ok(None);
    }
    let analysis = position.analyze()?;
    let grade = match simple {
        Some((_, grade)) => grade,
        None if analysis.safe().is_empty() => Grade::Guess,
        None => Grade::Hard,
    };
    Ok((grade == wanted && analysis.is_exact()).then_some(analysis))
}
