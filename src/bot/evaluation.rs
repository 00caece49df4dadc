//! How good each move is, and why the best is best.

use getset::CopyGetters;
use serde::Serialize;

use super::guess::{Guesser, Reason, safest_first};
use super::hint::{Finding, Situation, proved_safe};
use super::rating::{Rating, is_solved, rate, rate_candidates, sort};
use super::strategy::{Effort, Strategy};
use crate::board::{Cell, FLAG, Grid, HIDDEN, Position};
use crate::error::{Result, error, refuse};
use crate::game::Game;
use crate::notation::Point;
use crate::solver::{Knowledge, Odds, Proof, Reasoner};

/// The most cells that one evaluation takes.
pub const MAX_EVALUATED_CELLS: usize = 4096;

/// Moves with their ratings, best first.
#[derive(Clone, Debug, PartialEq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Evaluation {
    /// False if the position, or what follows a move, was too hard to count, and some figures are
    /// estimates.
    #[serde(rename = "exact")]
    is_exact: bool,
    /// Why the first move is first.
    reason: Reason,
    #[getset(skip)]
    moves: Vec<Rating>,
}

impl Evaluation {
    fn new(reason: Reason, moves: Vec<Rating>) -> Self {
        let is_exact = moves.iter().all(|rating| rating.exact) && reason != Reason::Estimate;
        Self { is_exact, reason, moves }
    }

    /// The moves, of which there is at least one.
    pub fn moves(&self) -> &[Rating] {
        &self.moves
    }
}

impl Position {
    /// Rates the given hidden cells, as `(x, y)`. With none given it rates the serious candidates,
    /// and the first is the cell of [`hint_with`](Self::hint_with).
    ///
    /// Fails as a hint does, for a cell that is open or off the board, and past 4,096 cells.
    ///
    /// ```
    /// use minewire::{Effort, Position, Reason};
    ///
    /// let evaluation = Position::parse("../11", 1)?.evaluate(&[], Effort::Strong)?;
    /// assert_eq!(evaluation.reason(), Reason::Forced);
    /// assert_eq!(evaluation.moves()[0].win_chance(), Some(0.5));
    /// # Ok::<(), minewire::Error>(())
    /// ```
    pub fn evaluate(&self, cells: &[Point], effort: Effort) -> Result<Evaluation> {
        let cells = on_board(self, cells)?;
        check_hidden(self, &cells)?;
        Situation::of_position(self)?.evaluate(&cells, &effort.into())
    }
}

impl Game {
    /// Like [`Position::evaluate`], but it knows how the first click is protected.
    pub fn evaluate(&self, cells: &[Point], effort: Effort) -> Result<Evaluation> {
        let cells = on_board(self.position(), cells)?;
        self.check_in_play()?;
        check_hidden(self.position(), &cells)?;
        Situation::of_game(self)?.evaluate(&cells, &effort.into())
    }
}

/// Checks that the cells are on the board, and drops those that are repeated.
fn on_board(position: &Position, cells: &[Point]) -> Result<Vec<Cell>> {
    if cells.len() > MAX_EVALUATED_CELLS {
        refuse!(LimitExceeded, "an evaluation takes up to {MAX_EVALUATED_CELLS} cells");
    }
    let mut distinct = Vec::new();
    for &(x, y) in cells {
        let cell = position.size().checked_cell(x, y)?;
        if !distinct.contains(&cell) {
            distinct.push(cell);
        }
    }
    Ok(distinct)
}

fn check_hidden(position: &Position, cells: &[Cell]) -> Result<()> {
    let is_hidden = |cell| matches!(position.symbol(cell), HIDDEN | FLAG);
    if let Some(&cell) = cells.iter().find(|&&cell| !is_hidden(cell)) {
        let rest = format!(
            " shows {}: only a hidden cell can be evaluated",
            char::from(position.symbol(cell))
        );
        return Err(error!("").then_cell(position.size().xy(cell), rest));
    }
    Ok(())
}

impl Situation<'_> {
    fn evaluate(self, cells: &[Cell], strategy: &Strategy) -> Result<Evaluation> {
        let Self { position, mut known, finding, .. } = self;
        let (safe, odds) = match finding {
            Finding::Untouched(opening) => {
                let moves = match cells {
                    [] => opening.rate_candidates(strategy),
                    _ => sorted(opening.rate(strategy, cells)),
                };
                return Ok(Evaluation::new(Reason::Opening, moves));
            }
            Finding::Safe(safe) => {
                let mut reasoner = Reasoner::FOR_POSITION;
                let odds = reasoner.assess(&mut known).map_err(|cause| cause.explain(position))?;
                (safe, odds.settle(&mut known))
            }
            Finding::Stuck(count) => (Vec::new(), Odds::Exact(count)),
            Finding::TooHard { risk, .. } => (proved_safe(position, &risk), Odds::Estimated(risk)),
        };
        let simplest =
            (cells.is_empty() && !safe.is_empty()).then(|| Proof::simplest(position, &safe).cell);
        Ok(match odds {
            Odds::Exact(count) => {
                counted(&mut Guesser::new(strategy, &count, &mut known), cells, simplest)
            }
            Odds::Estimated(risk) => estimated(&risk, &known, cells, simplest, strategy),
        })
    }
}

/// Evaluates a position that was counted exactly. If no cells are given, `safe` comes first.
fn counted(guesser: &mut Guesser, cells: &[Cell], safe: Option<Cell>) -> Evaluation {
    if cells.is_empty() {
        let (first, reason) = safe.map_or_else(|| guesser.guess(), |cell| (cell, Reason::Safe));
        return Evaluation::new(reason, rate_candidates(guesser, first, reason));
    }
    let must_guess = guesser.known.hidden_safe().next().is_none();
    let has_hint = must_guess && cells.len() > 1 && guesser.strategy.playout_steps == 0;
    let hint = has_hint.then(|| guesser.guess().0);
    let mut moves = sorted(rate(guesser, cells));
    // A provably best guess comes first, whatever its score. If there is none, the hint's cell does,
    // because the hint may have looked further ahead than these scores.
    if moves[0].probability > 0.0 {
        let perfect = moves.iter().position(|rating| guesser.is_perfect(rating.cell));
        let hinted = || moves.iter().position(|rating| Some(rating.cell) == hint);
        let first = perfect.or_else(hinted).unwrap_or(0);
        moves[..=first].rotate_right(1);
    }
    let reason = match moves[0] {
        Rating { probability: 0.0, .. } => Reason::Safe,
        Rating { cell, .. } if guesser.is_forced(cell) => Reason::Forced,
        Rating { cell, .. } if is_solved(&moves) || guesser.is_perfect(cell) => Reason::Endgame,
        _ => Reason::LookAhead,
    };
    Evaluation::new(reason, moves)
}

/// Evaluates a position that was too hard to count.
fn estimated(
    risk: &Grid<f64>,
    known: &Knowledge,
    cells: &[Cell],
    safe: Option<Cell>,
    strategy: &Strategy,
) -> Evaluation {
    let mut cells = cells.to_vec();
    if cells.is_empty() {
        let others = known.hidden_safe().chain(safest_first(risk, known));
        cells.extend(safe);
        cells.extend(others.filter(|&cell| Some(cell) != safe));
        cells.truncate(strategy.candidates);
    }
    let rough = |&cell| Rating { exact: false, ..Rating::rough(cell, risk, known) };
    let moves = sorted(cells.iter().map(rough).collect());
    let reason = if moves[0].probability == 0.0 { Reason::Safe } else { Reason::Estimate };
    Evaluation::new(reason, moves)
}

fn sorted(mut ratings: Vec<Rating>) -> Vec<Rating> {
    sort(&mut ratings);
    ratings
}
