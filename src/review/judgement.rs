//! What a review says.

use crate::game::{Action, Move, Status};
use crate::keyword::keywords;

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub(crate) number: usize,
    pub(crate) played: Move,
    pub(crate) probability: f64,
    pub(crate) exact: bool,
    pub(crate) verdict: Verdict,
    pub(crate) best: Option<(usize, usize)>,
    pub(crate) loss: Option<f64>,
    pub(crate) stage: Stage,
    /// For a move that took a risk: that of the safest cell.
    pub(crate) least_risk: f64,
    /// The share of the chance of winning that it gave away, by the look-ahead if not exactly.
    pub(crate) share_lost: f64,
    /// If costs were asked for: the loss, or an estimate of it that is good only in a sum of many.
    pub(crate) cost: f64,
}

impl Judgement {
    /// Which of the game's moves it was, from 1. Flags are moves too.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether it was a reveal or a chord.
    pub fn action(&self) -> Action {
        self.played.action()
    }

    /// The cell's column.
    pub fn x(&self) -> usize {
        self.played.x()
    }

    /// The cell's row.
    pub fn y(&self) -> usize {
        self.played.y()
    }

    /// The chance that it opened a mine.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// False if the position was too hard to count. The probability is then an estimate, and the
    /// move is given the benefit of the doubt.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// What kind of move it was.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The best cell to open instead, as `(x, y)`, unless the move was the opening or safe.
    pub fn best(&self) -> Option<(usize, usize)> {
        self.best
    }

    /// The chance of winning that it gave away, where that is known.
    pub fn loss(&self) -> Option<f64> {
        self.loss
    }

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
