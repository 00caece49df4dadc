//! What a review says.

use getset::CopyGetters;
use serde::Serialize;

use crate::game::{Action, Status};
use crate::keyword::keywords;
use crate::notation::Point;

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
