//! What logic alone finds in a position. A hint and an evaluation both start from this.

use super::opening::Opening;
use crate::board::{Cell, FLAG, Grid, HIDDEN, Position};
use crate::deal::First;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::solver::{Conclusion, Count, Impossible, Knowledge, Odds, Reasoner};

pub struct Situation<'a> {
    pub position: &'a Position,
    pub known: Knowledge,
    pub reasoner: Reasoner,
    pub finding: Finding,
    /// Whether some layout is known to fit.
    pub is_possible: bool,
}

pub enum Finding {
    /// No cell is open yet.
    Untouched(Opening),
    /// Some of the cells that are safe.
    Safe(Vec<Cell>),
    /// No cell is safe.
    Stuck(Count),
    /// The position is too hard to count, so each cell's risk is an estimate.
    TooHard(Grid<f64>),
}

impl<'a> Situation<'a> {
    pub fn of_game(game: &'a Game) -> Result<Self> {
        game.size().check_solver_limit("the solver")?;
        game.check_in_play()?;
        Self::of_possible(game.position(), Knowledge::of(game.position()), game.config().first)
    }

    pub fn of_position(position: &'a Position) -> Result<Self> {
        position.size().check_solver_limit("the solver")?;
        let (mut known, mut reasoner) = (Knowledge::of(position), Reasoner::FOR_POSITION);
        // Check the whole position first: a search for a safe cell could stop before a contradiction.
        match reasoner.assess(&mut known).map_err(|impossible| impossible.explain(position))? {
            Odds::Exact(_) => Self::of_possible(position, known, First::Any),
            Odds::Estimated(risk) => {
                let finding = Finding::TooHard(risk);
                Ok(Self { position, known, reasoner, finding, is_possible: false })
            }
        }
    }

    fn of_possible(position: &'a Position, mut known: Knowledge, first: First) -> Result<Self> {
        if known.safe().is_empty() && known.mines_left() == known.unknown() as isize {
            refuse!(GameOver, "the position is won: every hidden cell is a mine");
        }
        let mut reasoner = Reasoner::FOR_POSITION;
        let is_hidden = |cell| matches!(position.symbol(cell), HIDDEN | FLAG);
        let explain = |impossible: Impossible| impossible.explain(position);
        let finding = if position.size().cells().all(is_hidden) {
            Finding::Untouched(Opening::new(position, first))
        } else {
            match reasoner.find_safe(&mut known).map_err(explain)? {
                Conclusion::Safe => Finding::Safe(known.safe().to_vec()),
                Conclusion::Stuck(count) => Finding::Stuck(count),
                Conclusion::TooHard(unfinished) => {
                    Finding::TooHard(unfinished.estimate(&known).map_err(explain)?)
                }
            }
        };
        Ok(Self { position, known, reasoner, finding, is_possible: true })
    }
}

/// The cells that an estimate has proved safe.
pub fn proved_safe(position: &Position, risk: &Grid<f64>) -> Vec<Cell> {
    position.size().cells().filter(|&cell| risk[cell] == 0.0).collect()
}
