//! Judging the moves of a game, for the protocol, the console and the arena alike.
//!
//! A move is judged by what could be seen when it was made, and never by how it turned out.

use getset::CopyGetters;
use serde::Serialize;

use crate::board::{Cell, Position};
use crate::bot::{Effort, Guesser, Opening, Strategy, compare_with_best, one_playout};
use crate::deal::Fair;
use crate::error::Result;
use crate::game::{Action, Game, Ruling, Status};
use crate::keyword::keywords;
use crate::notation::Point;
use crate::rng::Stream;
use crate::solver::{Budget, Count, Fact, Knowledge, Logic, Progress};

keywords! {
    /// What kind of move it was.
    pub enum Verdict {
        /// It was the first click.
        Opening = "opening",
        /// It was provably safe.
        Safe = "safe",
        /// It was as good as the best, or nearly.
        GoodGuess = "good_guess",
        /// It was clearly worse than the best guess.
        PoorGuess = "poor_guess",
        /// It took a risk while a cell was provably safe.
        NeedlessGuess = "needless_guess",
        /// It opened a provable mine.
        Blunder = "blunder",
    }
}

impl Verdict {
    /// Whether a clearly better move could have been found.
    pub fn is_mistake(self) -> bool {
        matches!(self, Self::PoorGuess | Self::NeedlessGuess | Self::Blunder)
    }
}

keywords! {
    /// The part of a game that a risk was taken in.
    pub enum Stage {
        /// Less than a tenth of the safe cells were open.
        Opening = "opening",
        Middle = "middle",
        /// A 50/50 that nothing could resolve.
        Forced = "forced",
        /// The rest of the game could be solved exactly.
        Endgame = "endgame",
    }
}

/// One reveal or chord, judged.
#[derive(Clone, Copy, Debug, PartialEq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Judgement {
    /// Which of the game's moves it was, from 1. Flags are moves too.
    #[serde(rename = "move")]
    pub(crate) number: usize,
    /// Whether it was a reveal or a chord.
    #[cfg_attr(feature = "dev", schemars(with = "String", extend("enum" = ["reveal", "chord"])))]
    pub(crate) action: Action,
    /// The cell's column.
    pub(crate) x: usize,
    /// The cell's row.
    pub(crate) y: usize,
    /// The chance that it opened a mine.
    pub(crate) probability: f64,
    /// False if the position was too hard to count. The probability is then an estimate, and the
    /// move is given the benefit of the doubt.
    #[serde(rename = "exact")]
    pub(crate) is_exact: bool,
    /// What kind of move it was.
    pub(crate) verdict: Verdict,
    /// The best cell to open instead, as `(x, y)`, unless the move was the opening or safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best: Option<Point>,
    /// The chance of winning that it gave away, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) loss: Option<f64>,
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) stage: Stage,
    /// For a move that took a risk: that of the safest cell.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) least_risk: f64,
    /// For a poor guess: the risk of `best`, which need not be the safest cell.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) best_risk: f64,
    /// The share of the chance of winning that it gave away, by the look-ahead if not exactly.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) share_lost: f64,
    /// If costs were asked for: the loss, or an estimate of it that is good only in a sum of many.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) cost: f64,
}

impl Judgement {
    /// Whether it was a poor guess only because it could show so little, since no cell was safer.
    pub(crate) fn was_safest_but_poor(&self) -> bool {
        self.verdict == Verdict::PoorGuess && self.probability <= self.least_risk + 1e-9
    }
}

/// Every reveal and chord of a game, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(super) moves: Vec<Judgement>,
}

impl Review {
    /// In the order in which they were made.
    pub fn moves(&self) -> &[Judgement] {
        &self.moves
    }

    /// The chance of living through all of them.
    pub fn survival(&self) -> f64 {
        self.moves.iter().map(|judged| 1.0 - judged.probability).product()
    }

    /// For a game whose first click was promised to be safe.
    pub(crate) fn excuse_first_click(&mut self) {
        if let Some(opening) =
            self.moves.first_mut().filter(|first| first.verdict == Verdict::Opening)
        {
            (opening.probability, opening.least_risk) = (0.0, 0.0);
        }
    }

    /// For a game in which any guess loses, by a mine that is added under it. That mine makes the
    /// move look like a blunder, and changes the numbers from which a better cell would be found.
    pub(crate) fn blame_last_move_on_guessing(&mut self) {
        if let Some(last) = self.moves.last_mut() {
            (last.verdict, last.probability) = (Verdict::NeedlessGuess, 1.0);
            (last.best, last.loss) = (None, None);
        }
    }

    pub(crate) fn fatal_move(&self, status: Status) -> Option<&Judgement> {
        self.moves.last().filter(|_| status == Status::Lost)
    }

    pub(crate) fn mistakes(&self) -> impl Iterator<Item = &Judgement> + Clone {
        self.moves.iter().filter(|judged| judged.verdict.is_mistake())
    }
}

/// A guess that gives away no more than this share of the chance of winning is a good one.
const TOLERANCE: f64 = 0.03;
/// A review starts with this many steps, and earns more with each move. That keeps its cost in step
/// with the moves, however hard the positions are.
const FIRST_STEPS: u64 = 600_000_000;
const STEPS_PER_MOVE: u64 = 200_000;
/// A count is not begun with less than this in hand, besides a step for each cell.
const LEAST_STEPS: u64 = 1_000_000;

impl Game {
    /// Judges each reveal and chord made so far. Fails if the board has more than 2^20 cells.
    ///
    /// ```
    /// use minewire::{Effort, Game, Verdict};
    ///
    /// let mut game = Game::load(".M..".parse()?)?;
    /// game.reveal(0, 0)?;
    /// game.reveal(1, 0)?;
    /// assert_eq!(game.review(Effort::Strong)?.moves()[1].verdict(), Verdict::Blunder);
    /// # Ok::<(), minewire::Error>(())
    /// ```
    pub fn review(&self, effort: Effort) -> Result<Review> {
        self.judge_moves(effort, None)
    }

    /// A review that also has the cost of each guess, for which it takes a playout.
    pub(crate) fn review_with_costs(&self, effort: Effort) -> Result<Review> {
        self.judge_moves(
            effort,
            Some(Stream::new(&format!("costs {}", self.seed().unwrap_or_default()))),
        )
    }

    fn judge_moves(&self, effort: Effort, salts: Option<Stream>) -> Result<Review> {
        self.size().check_solver_limit("a review")?;
        let (position, trail) = (self.position(), self.trail());
        let mut judge = Judge {
            position,
            strategy: effort.into(),
            fair: self.rules().fair,
            known: Knowledge::new(self.size(), position.mines()),
            last_count: None,
            budget: Budget::new(FIRST_STEPS),
            salts,
        };
        self.known_mines().iter().for_each(|&cell| judge.known.prove(cell, true));
        let (mut moves, mut seen) = (Vec::new(), 0);
        for (index, (action, cell, opened)) in self.steps().enumerate() {
            if opened.is_empty() {
                continue;
            }
            judge.known.observe(position, &trail[seen..opened.start]);
            seen = opened.start;
            let (x, y) = self.size().xy(cell);
            let is_early = 10 * seen < self.size().area() - position.mines();
            let safe = Judgement {
                number: index + 1,
                action,
                x,
                y,
                probability: 0.0,
                is_exact: true,
                verdict: Verdict::Safe,
                best: None,
                loss: None,
                stage: if is_early { Stage::Opening } else { Stage::Middle },
                least_risk: 0.0,
                best_risk: 0.0,
                share_lost: 0.0,
                cost: 0.0,
            };
            moves.push(if seen == 0 && self.known_mines().is_empty() {
                let is_safe = self.is_fair() || self.ruling(index) == Some(&Ruling::Protected);
                let probability =
                    if is_safe { 0.0 } else { Opening::new(position, self.rules().first).risk() };
                Judgement {
                    verdict: Verdict::Opening,
                    probability,
                    least_risk: probability,
                    ..safe
                }
            } else {
                // The move's own cells come first in the trail, and then any cascade.
                let own = trail[opened].iter().take(if action == Action::Chord { 8 } else { 1 });
                let own = own.copied().filter(|&next| self.size().are_within_one(next, cell));
                judge.judge(&own.collect::<Vec<_>>(), safe)
            });
        }
        Ok(Review { moves })
    }
}

struct Judge<'a> {
    /// Only the numbers of cells that are already open are read from it.
    position: &'a Position,
    strategy: Strategy,
    fair: Fair,
    known: Knowledge,
    /// A move changes few of its components, so the next count copies the others.
    last_count: Option<Count>,
    budget: Budget,
    /// For playouts, if costs are wanted.
    salts: Option<Stream>,
}

impl Judge<'_> {
    /// Judges a move that opened `cells`, given its judgement if it was safe.
    fn judge(&mut self, cells: &[Cell], safe: Judgement) -> Judgement {
        self.budget.earn(STEPS_PER_MOVE);
        let area = self.position.size().area();
        loop {
            self.known.deduce(Logic::TwoNumbers);
            if cells.iter().all(|&cell| self.known.fact(cell) == Fact::Safe) {
                return safe;
            }
            self.known.forget_opened();
            if self.budget.left() < LEAST_STEPS + area as u64 {
                return self.judge_roughly(cells, safe);
            }
            match self.known.prove_by_counting_after(self.last_count.as_ref(), &mut self.budget) {
                Ok(Progress::Proved) => {}
                Ok(Progress::Stuck(count)) => {
                    let judged = self.judge_guess(cells, &count, safe);
                    self.last_count = Some(count);
                    return judged;
                }
                Err(_) => return self.judge_roughly(cells, safe),
            }
        }
    }

    fn judge_guess(&mut self, cells: &[Cell], count: &Count, safe: Judgement) -> Judgement {
        let Some(probability) = self.known.risk_of_any(cells, count) else {
            return self.judge_roughly(cells, safe);
        };
        let (size, safe_cell) = (self.position.size(), self.nearest_safe(cells[0]));
        let least_risk = if safe_cell.is_some() { 0.0 } else { count.least_probability() };
        let risky: Vec<_> =
            cells.iter().copied().filter(|&cell| self.known.fact(cell) != Fact::Safe).collect();

        if self.fair != Fair::Off {
            return self.judge_fair_guess(risky[0], probability, safe_cell, safe);
        }
        let mut guesser = Guesser::new(&self.strategy, count, &mut self.known);
        let comparison = compare_with_best(&mut guesser, &risky, probability, safe_cell);
        let is_forced = risky.iter().all(|&cell| guesser.is_forced(cell));
        let stage = match guesser.win_chance() {
            _ if is_forced => Stage::Forced,
            Some(_) => Stage::Endgame,
            None => safe.stage,
        };
        self.budget.spend(guesser.steps_taken() as usize + 8 * size.area());

        let verdict = match safe_cell {
            _ if probability == 1.0 => Verdict::Blunder,
            _ if comparison.is_perfect => Verdict::GoodGuess,
            Some(_) if !is_forced => Verdict::NeedlessGuess,
            _ if comparison.share_lost <= TOLERANCE => Verdict::GoodGuess,
            Some(_) => Verdict::NeedlessGuess,
            None => Verdict::PoorGuess,
        };
        let (best, loss, share_lost) =
            (Some(size.xy(comparison.best)), comparison.loss, comparison.share_lost);
        let cost = loss.or_else(|| {
            let salt = self.salts.as_mut().filter(|_| share_lost > 0.0)?.bits();
            Some(share_lost * one_playout(comparison.best, count, &mut self.known, salt)?)
        });
        let cost = cost.unwrap_or(0.0);
        let best_risk = if safe_cell.is_some() { 0.0 } else { count.probability(comparison.best) };
        Judgement {
            probability,
            verdict,
            best,
            loss,
            stage,
            least_risk,
            best_risk,
            share_lost,
            cost,
            ..safe
        }
    }

    /// In a fair game the best play always wins, so a move gives away exactly the risk that it takes.
    fn judge_fair_guess(
        &self,
        cell: Cell,
        chance_of_mine: f64,
        safe_cell: Option<Cell>,
        safe: Judgement,
    ) -> Judgement {
        let (verdict, risk) = match (safe_cell, self.fair) {
            _ if chance_of_mine == 1.0 => (Verdict::Blunder, 1.0),
            (Some(_), Fair::Strict) => (Verdict::NeedlessGuess, 1.0),
            (Some(_), _) => (Verdict::NeedlessGuess, chance_of_mine),
            (None, _) => (Verdict::GoodGuess, 0.0),
        };
        let best =
            safe_cell.unwrap_or_else(|| if risk == 0.0 { cell } else { self.safest_nearby(cell) });
        let best = Some(self.position.size().xy(best));
        Judgement {
            probability: risk,
            verdict,
            best,
            loss: Some(risk),
            share_lost: risk,
            cost: risk,
            ..safe
        }
    }

    /// Judges by the numbers near the move alone, and calls it a mistake only if that is proved.
    fn judge_roughly(&mut self, cells: &[Cell], safe: Judgement) -> Judgement {
        let safety: f64 = cells.iter().map(|&cell| 1.0 - self.known.local_risk(cell)).product();
        if safety == 1.0 {
            return safe;
        }
        let best = self
            .nearest_safe(cells[0])
            .unwrap_or_else(|| if safety == 0.0 { self.safest_nearby(cells[0]) } else { cells[0] });
        Judgement {
            probability: 1.0 - safety,
            is_exact: safety == 0.0,
            verdict: if safety == 0.0 { Verdict::Blunder } else { Verdict::GoodGuess },
            best: Some(self.position.size().xy(best)),
            share_lost: f64::from(safety == 0.0),
            ..safe
        }
    }

    /// A reasonable guess near `cell`, for when the position is too hard to find the best one.
    fn safest_nearby(&self, cell: Cell) -> Cell {
        const CANDIDATES: usize = 32;
        let mut unknown: Vec<_> = self.known.unknown_cells().collect();
        self.position.size().sort_around(cell, &mut unknown);
        let risks = unknown.into_iter().map(|other| (self.known.local_risk(other), other));
        let candidates = risks.filter(|&(risk, _)| risk < 1.0).take(CANDIDATES);
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a game in play has a safe cell").1
    }

    /// Of the safe cells that were proved last, the nearest to `cell`.
    fn nearest_safe(&self, cell: Cell) -> Option<Cell> {
        let size = self.position.size();
        self.known
            .hidden_safe()
            .rev()
            .take(1024)
            .min_by_key(|&other| (size.squared_distance(cell, other), other))
    }
}
