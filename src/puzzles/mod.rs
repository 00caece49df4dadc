//! Single positions that need logic of a given grade, for the command line and for Python.
//!
//! A recipe turns a seed into a puzzle. A `collection` chooses among them for a data set. A puzzle's
//! `identity` decides its split, so users' splits depend on every step of it.

mod collection;
mod identity;

use serde::Serialize;

use self::collection::short_cuts;
use self::identity::{problem, split_of_position};
use crate::board::{Cell, Position};
use crate::bot::Effort;
use crate::deal::{Config, Grade, Setup, deal};
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::notation::Point;
use crate::protocol::reply::Odds;
use crate::rng::Stream;
use crate::solver::{Analysis, Knowledge, Logic};

pub use collection::Collection;
pub use identity::Split;

/// Many positions of a game are graded from nothing, so a game can cost the square of its cells.
const MOST_CELLS: usize = 10_000;
/// How many scattered positions are tried on one layout.
const SCATTERED_TRIES: usize = 16;

/// What kind of puzzle to make.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// The size and the rules.
    pub setup: Setup,
    /// The weakest logic that proves a cell safe.
    pub grade: Grade,
    /// Which positions and problems it may have.
    pub split: Split,
    /// Whether cells are opened at random, instead of by play.
    pub is_scattered: bool,
    /// Whether it is for a data set. Then the first click is random, and trivial positions are left out.
    pub is_for_set: bool,
    /// Whether some cell must be a provable mine.
    pub needs_mine: bool,
}

#[derive(Serialize)]
pub struct Puzzle {
    seed: String,
    grade: Grade,
    position: String,
    mines: usize,
    safe: Vec<Point>,
    mined: Vec<Point>,
    probability: Odds,
    #[serde(skip)]
    problem: u64,
    /// For each rule of thumb, how much likelier it is to be right than a random cell.
    #[serde(skip)]
    short_cuts: Vec<f64>,
}

/// A position at its end, the order in which its cells were opened, and how many were open at
/// each moment that may become a puzzle.
struct Opened {
    position: Position,
    order: Vec<Cell>,
    lengths: Vec<usize>,
}

impl Recipe {
    pub(crate) fn check(&self) -> Result<Config> {
        let config @ Config { size, .. } = self.setup.check()?;
        if size.area() > MOST_CELLS {
            refuse!(LimitExceeded, "{size} is too large: puzzles take up to {MOST_CELLS} cells");
        }
        Ok(config)
    }

    /// Picks one of the seed's positions that fits. It picks at random, so that not every puzzle is an opening.
    pub fn puzzle(&self, seed: &str) -> Result<Option<Puzzle>> {
        // Each split plays games of its own. Two moments of one game would be nearly the same puzzle.
        let seed =
            &if self.split == Split::All { seed.into() } else { format!("{seed}:{}", self.split) };
        let (mut config, mut stream) = (self.check()?, Stream::new(&format!("puzzle {seed}")));
        if self.is_for_set || self.is_scattered {
            config.rules.start.get_or_insert(config.size.xy(stream.cell(config.size)));
        }
        let Opened { position: last, order, mut lengths } = match self.is_scattered {
            true => scatter(&config, seed, &mut stream)?,
            false => play(config, seed)?,
        };
        // One pass grades every moment roughly, and so rules most of them out without an analysis.
        let mut known = Knowledge::new(config.size, config.mines);
        let is_simple = Vec::from_iter(order.iter().map(|&cell| {
            known.observe(&last, &[cell]);
            known.next_safe(Logic::TwoNumbers).is_some()
        }));
        while !lengths.is_empty() {
            let open = lengths.swap_remove(stream.below(lengths.len()));
            if is_simple[open - 1] != (self.grade < Grade::Hard) {
                continue;
            }
            let position = last.with_only(&order[..open]);
            if grade_without_counting(&position).is_some_and(|simple| simple != self.grade) {
                continue;
            }
            let analysis = position.analyze()?;
            if !analysis.is_exact() && self.is_scattered {
                // That took seconds, and so would this layout's other positions.
                break;
            } else if !self.accepts(&position, &analysis, open) {
                continue;
            }
            let (problem, split) = problem(&position);
            if self.split == Split::All || [split, split_of_position(&position)] == [self.split; 2]
            {
                let has_filter = self.is_for_set && self.grade != Grade::Easy;
                let short_cuts = if has_filter { short_cuts(&position, &analysis) } else { vec![] };
                return Ok(Some(Puzzle {
                    seed: seed.into(),
                    grade: self.grade,
                    position: position.to_string(),
                    mines: config.mines,
                    safe: analysis.safe(),
                    mined: analysis.mined(),
                    short_cuts,
                    probability: Odds(analysis),
                    problem,
                }));
            }
        }
        Ok(None)
    }

    fn accepts(&self, position: &Position, analysis: &Analysis, open: usize) -> bool {
        analysis.is_exact()
            && grade_of(position, analysis) == self.grade
            && !(self.is_for_set && is_trivial(position, analysis, open))
            && !(self.needs_mine && analysis.mined().is_empty())
    }
}

/// Whether next to nothing is open, or most hidden cells are as safe as any.
fn is_trivial(position: &Position, analysis: &Analysis, open: usize) -> bool {
    let (area, risks) = (position.size().area(), analysis.probabilities());
    let least = risks.iter().copied().fold(1.0, f64::min);
    let right_answers = risks.iter().filter(|&&risk| risk <= least + 1e-9).count();
    open < 3.max((area - position.mines()) / 10) || 2 * right_answers > area - open
}

fn play(config: Config, seed: &str) -> Result<Opened> {
    let mut game = Game::seeded(config, seed)?;
    if !game.is_over() {
        game.auto_guess_with(Effort::Fast)?;
    }
    let lengths =
        game.steps().map(|(_, _, opened)| opened.start).filter(|&open| open > 0).collect();
    Ok(Opened { position: game.position().clone(), order: game.trail().into(), lengths })
}

fn scatter(config: &Config, seed: &str, stream: &mut Stream) -> Result<Opened> {
    let (layout, _) = deal(config, seed, config.start().unwrap_or(config.size.centre()))?;
    let mut order: Vec<_> = config.size.cells().filter(|&cell| !layout.has_mine(cell)).collect();
    stream.shuffle(&mut order);
    let mut position = Position::hidden(config.size, config.mines);
    order.iter().for_each(|&cell| position.set(cell, b'0' + layout.number(cell)));
    let mut lengths: Vec<_> = (1..order.len()).collect();
    stream.shuffle(&mut lengths);
    lengths.truncate(SCATTERED_TRIES);
    Ok(Opened { position, order, lengths })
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
