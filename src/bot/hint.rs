//! The next cell to open, and why.

use getset::CopyGetters;
use serde::Serialize;

use super::guess::{Guesser, safest_first};
use super::opening::Opening;
use super::rating::choose_guess;
use super::strategy::{Effort, Strategy};
use crate::board::{Cell, FLAG, Grid, HIDDEN, Position};
use crate::deal::First;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::keyword::keywords;
use crate::notation::Point;
use crate::solver::{Count, Knowledge, Logic, Odds, Proof, Reasoner};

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
#[derive(Clone, Debug, PartialEq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Hint {
    /// The cell's column.
    pub(crate) x: usize,
    /// The cell's row.
    pub(crate) y: usize,
    /// The chance that it is a mine.
    pub(crate) probability: f64,
    /// False if the position was too hard to count. A guess's `probability` is then an estimate, and
    /// a cell is safe only if some layout fits at all.
    #[serde(rename = "exact")]
    pub(crate) is_exact: bool,
    /// Whether it has a flag, which must come off first.
    #[serde(rename = "flagged")]
    pub(crate) is_flagged: bool,
    /// Why this cell.
    pub(crate) kind: HintKind,
    #[getset(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<Vec<Point>>,
    #[getset(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_count: Option<bool>,
    /// For a guess or a first click that was solved: the chance of winning with best play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) win_chance: Option<f64>,
}

impl Hint {
    /// For a safe cell: open cells whose numbers prove it, as `(x, y)`, row by row.
    pub fn clues(&self) -> &[Point] {
        self.clues.as_deref().unwrap_or_default()
    }

    /// For a safe cell: whether the proof also uses the mine count.
    pub fn needs_count(&self) -> bool {
        self.needs_count == Some(true)
    }

    fn new(position: &Position, kind: HintKind, cell: Cell, probability: f64) -> Self {
        let (x, y) = position.size().xy(cell);
        Self {
            x,
            y,
            probability,
            is_exact: true,
            is_flagged: position.symbol(cell) == FLAG,
            kind,
            clues: None,
            needs_count: None,
            win_chance: None,
        }
    }

    fn safe(position: &Position, proof: &Proof) -> Self {
        Self {
            clues: Some(proof.clues.iter().map(|&clue| position.size().xy(clue)).collect()),
            needs_count: Some(proof.needs_count),
            ..Self::new(position, HintKind::Safe, proof.cell, 0.0)
        }
    }
}

impl Position {
    /// The safe cell with the simplest proof, or else the best guess.
    ///
    /// Fails if no layout fits, if only mines are hidden, or if the board has more than 2^20 cells.
    pub fn hint(&self) -> Result<Hint> {
        self.hint_with(Effort::default())
    }

    /// Like [`hint`](Self::hint), thinking as hard as `effort` says.
    pub fn hint_with(&self, effort: Effort) -> Result<Hint> {
        Ok(Situation::of_position(self)?.hint(&effort.into(), Proof::simplest))
    }
}

impl Game {
    /// Like [`Position::hint`], but it knows that a protected first click is no risk, and nor is
    /// a forced guess in a fair game.
    pub fn hint(&self) -> Result<Hint> {
        self.hint_with(Effort::default())
    }

    /// Like [`hint`](Self::hint), thinking as hard as `effort` says.
    pub fn hint_with(&self, effort: Effort) -> Result<Hint> {
        self.size().check_solver_limit("the solver")?;
        self.check_in_play()?;
        if let Some(proof) = self.short_proof() {
            return Ok(Hint::safe(self.position(), &proof));
        }
        let hint = Situation::of_game(self)?.hint(&effort.into(), Proof::long);
        // A hint guesses only when it must, so in a fair game following hints always wins.
        Ok(match self.is_fair() && hint.is_exact && hint.kind != HintKind::Safe {
            true => Hint { probability: 0.0, win_chance: Some(1.0), ..hint },
            false => hint,
        })
    }
}

impl Situation<'_> {
    fn hint(self, strategy: &Strategy, prove: fn(&Position, &[Cell]) -> Proof) -> Hint {
        let Self { position, mut known, finding, is_possible, .. } = self;
        let safe = |cells: &[Cell]| Hint::safe(position, &prove(position, cells));
        let guess = |cell, risk| Hint::new(position, HintKind::Guess, cell, risk);
        match finding {
            Finding::Untouched(opening) => {
                let (cell, win_chance) = opening.best(strategy);
                Hint { win_chance, ..Hint::new(position, HintKind::Opening, cell, opening.risk()) }
            }
            Finding::Safe(cells) => safe(&cells),
            Finding::Stuck(count) => {
                let mut guesser = Guesser::new(strategy, &count, &mut known);
                let cell = choose_guess(&mut guesser);
                Hint { win_chance: guesser.win_chance(), ..guess(cell, count.probability(cell)) }
            }
            Finding::TooHard { risk, is_exact } => match &proved_safe(position, &risk)[..] {
                [] => {
                    let cell = safest_first(&risk, &known)[0];
                    Hint { is_exact, ..guess(cell, risk[cell]) }
                }
                cells => Hint { is_exact: is_possible, ..safe(cells) },
            },
        }
    }
}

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
