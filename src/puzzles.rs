//! Single positions that need logic of a given grade, for the command line and for Python.
//!
//! A recipe turns a seed into a puzzle. A collection keeps only puzzles that differ by their
//! *identity*, which is what a position shares with its turned and mirrored copies. It also decides
//! their split, so users' splits depend on every step of it.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::board::{Cell, Position};
use crate::bot::Effort;
use crate::deal::{Config, Grade, Setup, deal};
use crate::error::{Error, Result, error, refuse};
use crate::game::Game;
use crate::keyword::keywords;
use crate::notation::Point;
use crate::protocol::reply::Odds;
use crate::rng::Stream;
use crate::solver::{Analysis, Knowledge, Logic};

/// Each position of a game is graded from nothing, so a game costs the square of its cells.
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
    /// `None` takes positions of either split.
    pub split: Option<Split>,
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
    pub(super) identity: u64,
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
        let config = self.setup.check()?;
        if config.size.area() > MOST_CELLS {
            refuse!(
                LimitExceeded,
                "{} is too large: puzzles take up to {MOST_CELLS} cells",
                config.size
            );
        }
        Ok(config)
    }

    /// Picks one of the seed's positions that fits. It picks at random, so that not every puzzle is an opening.
    pub fn puzzle(&self, seed: &str) -> Result<Option<Puzzle>> {
        // Each split plays games of its own. Two moments of one game would be nearly the same puzzle.
        let seed = &self.split.map_or(seed.into(), |split| format!("{seed}:{split}"));
        let (mut config, mut stream) = (self.check()?, Stream::new(&format!("puzzle {seed}")));
        if self.is_for_set || self.is_scattered {
            config.rules.start.get_or_insert(config.size.xy(stream.cell(config.size)));
        }
        let Opened { position: last, order, mut lengths } = match self.is_scattered {
            true => scatter(&config, seed, &mut stream)?,
            false => play(config, seed)?,
        };
        while !lengths.is_empty() {
            let open = lengths.swap_remove(stream.below(lengths.len()));
            let position = last.with_only(&order[..open]);
            // Most positions are easy, and this rules them out without an analysis.
            let simple = grade_without_counting(&position);
            if simple.map_or(self.grade < Grade::Hard, |simple| simple != self.grade) {
                continue;
            }
            let analysis = position.analyze()?;
            if !analysis.is_exact() && self.is_scattered {
                // That took seconds, and so would this layout's other positions.
                break;
            } else if !self.accepts(&position, &analysis, open) {
                continue;
            }
            let (identity, split) = identify(&position);
            if self.split.is_none_or(|wanted| wanted == split) {
                return Ok(Some(Puzzle {
                    seed: seed.into(),
                    grade: self.grade,
                    position: position.to_string(),
                    mines: config.mines,
                    safe: analysis.safe(),
                    mined: analysis.mined(),
                    probability: Odds(analysis),
                    identity,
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

/// Is offered each seed's puzzle in turn, and says which are new.
pub struct Collection {
    wanted: usize,
    identities: BTreeSet<u64>,
    /// How many seeds in a row have given nothing new, and after how many it gives up.
    misses: usize,
    most_misses: usize,
}

impl Collection {
    /// An empty collection. Fails if the recipe is not valid.
    pub fn new(recipe: &Recipe, wanted: usize) -> Result<Self> {
        // A seed costs about the square of the board's cells, so this is a few seconds at any size.
        let most_misses = (400_000_000 / recipe.check()?.size.area().pow(2)).clamp(10, 50_000);
        Ok(Self { wanted, identities: BTreeSet::new(), misses: 0, most_misses })
    }

    /// The puzzles of the seeds `0`, `1` and on, or with a salt `SALT:0` and on.
    pub fn gather(recipe: &Recipe, wanted: usize, salt: Option<&str>) -> Result<Vec<Puzzle>> {
        let (mut collection, mut puzzles) = (Self::new(recipe, wanted)?, Vec::new());
        let prefix = salt.map_or(String::new(), |salt| format!("{salt}:"));
        for number in 0_u64.. {
            if collection.is_finished() {
                break;
            }
            let puzzle = recipe.puzzle(&format!("{prefix}{number}"))?;
            if collection.add(puzzle.as_ref()) {
                puzzles.extend(puzzle);
            }
        }
        collection.shortfall().map_or(Ok(puzzles), Err)
    }

    /// Returns whether the puzzle is a new one.
    pub fn add(&mut self, puzzle: Option<&Puzzle>) -> bool {
        let is_new = puzzle.is_some_and(|puzzle| self.identities.insert(puzzle.identity));
        self.misses = if is_new { 0 } else { self.misses + 1 };
        is_new
    }

    /// Whether it has enough, or has given up.
    pub fn is_finished(&self) -> bool {
        self.identities.len() >= self.wanted || self.misses >= self.most_misses
    }

    /// Why it has fewer puzzles than were wanted, if it has.
    pub fn shortfall(&self) -> Option<Error> {
        let (found, wanted) = (self.identities.len(), self.wanted);
        let cause = match self.is_finished() {
            true => format!(
                "the last {} seeds gave no new one, so ask for fewer or change the game",
                self.misses
            ),
            false => "the seeds have run out".into(),
        };
        (found < wanted).then(|| {
            error!(GenerationFailed, "found only {found} different puzzles, not {wanted}: {cause}")
        })
    }
}

keywords! {
    /// The part of all positions that one belongs to, for good.
    pub enum Split {
        /// Nine in ten.
        Train = "train",
        /// The others.
        Test = "test",
    }
}

/// A hash of the position's canonical form, and its split.
pub fn identify(position: &Position) -> (u64, Split) {
    let copies = (0..8).map(|way| rows(position, way & 1 != 0, way & 2 != 0, way & 4 != 0));
    let canonical = copies.min().expect("there are eight");
    let mut stream = Stream::new(&format!("{canonical} {}", position.mines()));
    let split = if stream.below(10) == 0 { Split::Test } else { Split::Train };
    (stream.bits(), split)
}

/// The text of one of the position's eight copies.
fn rows(position: &Position, flips_x: bool, flips_y: bool, transposes: bool) -> String {
    let (size, width, height) = (position.size(), position.width(), position.height());
    let (columns, rows) = if transposes { (height, width) } else { (width, height) };
    let mut text = String::with_capacity(rows * (columns + 1));
    for row in 0..rows {
        for column in 0..columns {
            let (x, y) = if transposes { (row, column) } else { (column, row) };
            let x = if flips_x { width - 1 - x } else { x };
            let y = if flips_y { height - 1 - y } else { y };
            text.push(position.symbol(size.cell(x, y)).into());
        }
        text.push('/');
    }
    text.pop();
    text
}
