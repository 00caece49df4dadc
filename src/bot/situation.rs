//! What logic alone finds in a position. A hint and an evaluation both start from this.

use super::opening::Opening;
use crate::board::{Cell, FLAG, Grid, HIDDEN, Position};
use crate::deal::First;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::solver::{Count, Knowledge, Logic, Odds, Reasoner};

pub struct Situation<'a> {
    pub position: &'a Position,
    pub known: Knowledge,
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
    /// The position is too hard to look ahead in. Each cell's risk is most often an estimate too.
    TooHard { risk: Grid<f64>, is_exact: bool },
}

impl<'a> Situation<'a> {
    pub fn of_game(game: &'a Game) -> Result<Self> {
        game.size().check_solver_limit("the solver")?;
        game.check_in_play()?;
        Self::new(game.position(), game.rules().first, true)
    }

    pub fn of_position(position: &'a Position) -> Result<Self> {
        position.size().check_solver_limit("the solver")?;
        Self::new(position, First::Any, false)
    }

    /// It reasons as an analysis does, so the two agree on what is safe and on what is exact.
    fn new(position: &'a Position, first: First, is_possible: bool) -> Result<Self> {
        let mut known = Knowledge::of(position);
        known.deduce(Logic::TwoNumbers);
        let simply_safe = known.safe().to_vec();
        if is_possible && !simply_safe.is_empty() {
            return Ok(Self { position, known, finding: Finding::Safe(simply_safe), is_possible });
        }
        let mut reasoner = Reasoner::FOR_POSITION;
        let odds = reasoner.assess(&mut known).map_err(|cause| cause.explain(position))?;
        let is_exact = odds.is_exact();
        let (odds, is_possible) = (odds.settle(&mut known), is_possible || is_exact);
        let is_hidden = |cell| matches!(position.symbol(cell), HIDDEN | FLAG);
        let finding = match odds {
            Odds::Estimated(risk) => Finding::TooHard { risk, is_exact },
            _ if known.safe().is_empty() && known.unknown() == 0 => {
                refuse!(GameOver, "the position is won: every hidden cell is a mine")
            }
            _ if position.size().cells().all(is_hidden) => {
                Finding::Untouched(Opening::new(position, first))
            }
            _ if !simply_safe.is_empty() => Finding::Safe(simply_safe),
            _ if !known.safe().is_empty() => Finding::Safe(known.safe().to_vec()),
            Odds::Exact(count) => Finding::Stuck(count),
        };
        Ok(Self { position, known, finding, is_possible })
    }
}

/// The cells that an estimate has proved safe.
pub fn proved_safe(position: &Position, risk: &Grid<f64>) -> Vec<Cell> {
    position.size().cells().filter(|&cell| risk[cell] == 0.0).collect()
}
