//! The next cell to open, and why.

use super::guesser::{Guesser, safest_first};
use super::opening::opening;
use super::strategy::Strategy;
use crate::board::{Cell, FLAG, Grid, HIDDEN, Position};
use crate::deal::First;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::keyword::keywords;
use crate::solver::{Conclusion, Impossible, Knowledge, Odds, Proof, Reasoner};

keywords! {
    /// Why a hint names its cell.
    pub enum HintKind {
        /// It is the best first click.
        Opening = "opening",
        /// It is proved safe.
        Safe = "safe",
        /// Nothing is proved safe, and it gives the best chance of winning.
        Guess = "guess",
    }
}

/// The next cell to open, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) probability: f64,
    pub(crate) exact: bool,
    pub(crate) flagged: bool,
    pub(crate) kind: HintKind,
    pub(crate) clues: Vec<(usize, usize)>,
    pub(crate) needs_count: bool,
    pub(crate) win_chance: Option<f64>,
}

impl Hint {
    /// The cell's column.
    pub fn x(&self) -> usize {
        self.x
    }

    /// The cell's row.
    pub fn y(&self) -> usize {
        self.y
    }

    /// The chance that it is a mine.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// False if the position was too hard to count. A guess's `probability` is then an estimate, and
    /// a cell is safe only if some layout fits at all.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Whether it has a flag, which must come off first.
    pub fn is_flagged(&self) -> bool {
        self.flagged
    }

    /// Why this cell.
    pub fn kind(&self) -> HintKind {
        self.kind
    }

    /// For a safe cell: open cells whose numbers prove it, as `(x, y)`, row by row.
    pub fn clues(&self) -> &[(usize, usize)] {
        &self.clues
    }

    /// For a safe cell: whether the proof also uses the mine count.
    pub fn needs_count(&self) -> bool {
        self.needs_count
    }

    /// For a guess in a solved endgame: the chance of winning with best play.
    pub fn win_chance(&self) -> Option<f64> {
        self.win_chance
    }

    fn new(position: &Position, kind: HintKind, cell: Cell, probability: f64) -> Self {
        let ((x, y), flagged) = (position.size().xy(cell), position.symbol(cell) == FLAG);
        let clues = Vec::new();
        Self {
            x,
            y,
            probability,
            exact: true,
            flagged,
            kind,
            clues,
            needs_count: false,
            win_chance: None,
        }
    }

    fn safe(position: &Position, proof: &Proof) -> Self {
        Self {
            clues: proof.clues.iter().map(|&clue| position.size().xy(clue)).collect(),
            needs_count: proof.needs_count,
            ..Self::new(position, HintKind::Safe, proof.cell, 0.0)
        }
    }
}

impl Position {
    /// The safe cell with the simplest proof, or else the best guess.
    ///
    /// Fails if no layout fits, if only mines are hidden, or if the board has more than 2^20 cells.
    pub fn hint(&self) -> Result<Hint> {
        self.size().check_solver_limit("the solver")?;
        let mut known = Knowledge::of(self);
        // A safe cell is often found before a contradiction elsewhere would be.
        let odds = { Reasoner::FOR_POSITION }.assess(&mut known);
        match odds.map_err(|impossible| impossible.explain(self))? {
            Odds::Exact(_) => self.hint_if_possible(known, First::Any),
            Odds::Estimated(risk) => {
                Ok(Hint { exact: false, ..self.estimated_hint(&risk, &known) })
            }
        }
    }

    fn estimated_hint(&self, risk: &Grid<f64>, known: &Knowledge) -> Hint {
        let safe: Vec<_> = self.size().cells().filter(|&cell| risk[cell] == 0.0).collect();
        if !safe.is_empty() {
            return Hint::safe(self, &Proof::simplest(self, &safe));
        }
        let cell = safest_first(risk, known)[0];
        Hint { exact: false, ..Hint::new(self, HintKind::Guess, cell, risk[cell]) }
    }

    fn hint_if_possible(&self, mut known: Knowledge, first: First) -> Result<Hint> {
        let area = self.size().area();
        let is_untouched =
            self.size().cells().all(|cell| matches!(self.symbol(cell), HIDDEN | FLAG));
        if is_untouched && self.mines() < area {
            let risk = if first == First::Any { self.mines() as f64 / area as f64 } else { 0.0 };
            return Ok(Hint::new(self, HintKind::Opening, opening(self.size(), first), risk));
        }
        if known.safe().is_empty() && known.mines_left() == known.unknown() as isize {
            refuse!(GameOver, "the position is won: every hidden cell is a mine");
        }
        let explain = |impossible: Impossible| impossible.explain(self);
        Ok(match { Reasoner::FOR_POSITION }.find_safe(&mut known).map_err(explain)? {
            Conclusion::Safe => Hint::safe(self, &Proof::simplest(self, known.safe())),
            Conclusion::Stuck(count) => {
                let mut guesser = Guesser::new(&Strategy::STRONG, &count, &mut known);
                let (cell, win_chance) = (guesser.guess(), guesser.win_chance());
                let hint = Hint::new(self, HintKind::Guess, cell, count.probability(cell));
                Hint { win_chance, ..hint }
            }
            Conclusion::TooHard(unfinished) => {
                self.estimated_hint(&unfinished.estimate(&known).map_err(explain)?, &known)
            }
        })
    }
}

impl Game {
    /// Like [`Position::hint`], but it knows how the first click is protected.
    pub fn hint(&self) -> Result<Hint> {
        self.size().check_solver_limit("the solver")?;
        self.check_in_play()?;
        self.position().hint_if_possible(Knowledge::of(self.position()), self.config().first)
    }
}
