//! How a bot's moves compare with the exact odds.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::{Action, Game};
use crate::protocol::{View, script};
use crate::solver::{Budget, Fact, Knowledge, Logic};

/// Risks are whole millionths, so that their sum does not depend on the order of the games.
pub const RISK_UNITS: f64 = 1e6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Review {
    /// Moves after the first click that could have hit a mine.
    pub guesses: u64,
    /// Those made while a cell was provably safe.
    pub needless_guesses: u64,
    /// The sum over guesses of the risk beyond the safest cell's.
    pub extra_risk_ppm: u64,
    /// Moves that are in none of those, since their positions were too hard to count.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// The game as commands. It is dropped unless the game is among the worst so far.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replay: Vec<String>,
}

pub fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Review {
    pub fn of(game: &Game) -> Result<Self> {
        let mut review = Self::default();
        let mut replay = game.clone();
        replay.rewind(0);
        if !replay.is_over() {
            review.judge_moves(game, &mut replay)?;
        }
        if review.extra_risk_ppm > 0 {
            review.replay = script(game, View::Board, None).collect();
        }
        Ok(review)
    }

    fn judge_moves(&mut self, game: &Game, replay: &mut Game) -> Result<()> {
        let mut known = Knowledge::of(replay.position());
        // A run of counts that fail shares one budget.
        let mut budget = Budget::ANALYSIS;
        for (action, cell, _) in game.steps() {
            let seen = replay.trail().len();
            replay.act(action, cell)?;
            let opened = &replay.trail()[seen..];
            let chosen = |at: &&_| {
                **at == cell || action == Action::Chord && game.size().neighbours(cell).contains(at)
            };
            let chosen = opened.iter().take(8).filter(chosen);
            known.deduce(Logic::TwoNumbers);
            if seen > 0 && chosen.clone().any(|&at| known.fact(at) != Fact::Safe) {
                match known.count(&mut budget) {
                    Ok(count) => {
                        let odds = count.probabilities(&known);
                        let risk = chosen.map(|&at| odds[at]).fold(0.0, f64::max);
                        // `min` passes over the NaN of open cells.
                        let least = game.size().cells().map(|at| odds[at]).fold(1.0, f64::min);
                        self.guesses += u64::from(risk > 0.0);
                        self.needless_guesses += u64::from(risk > 0.0 && least == 0.0);
                        self.extra_risk_ppm += ((risk - least) * RISK_UNITS).round() as u64;
                        budget = Budget::ANALYSIS;
                    }
                    Err(_) => self.unjudged += 1,
                }
            }
            known.observe(replay.position(), opened);
        }
        Ok(())
    }
}
