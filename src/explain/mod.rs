//! Everything that the engine says in sentences, in English and Chinese, for every frontend.
//!
//! A certain cell is explained by the `steps` of its proof, and any other as a `guess`. `moves`
//! explains a review. `wording` has the small pieces that they share, such as lists and cells' names.

mod count;
mod guess;
mod moves;
mod steps;
mod wording;

use getset::CopyGetters;
use serde::Serialize;

use self::steps::StepWriter;
use crate::board::{Cell, FLAG, HIDDEN, MINE, Position};
use crate::deal::Fair;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::keyword::keywords;
use crate::notation::Point;
use crate::solver::{Argument, Budget, Facts, chain};

pub use moves::{MoveExplanation, account, keep_costliest, summary};
pub(crate) use wording::say;
pub use wording::{Language, Wording, plural};

/// What finding a proof may take, besides the analysis that tells whether there is one.
pub const PROOF_BUDGET: Budget = Budget::new(150_000_000);

/// A proof with this many steps says first where it is going.
const LONG_PROOF: usize = 4;

keywords! {
    /// What an explanation says of its cell.
    pub enum ExplanationKind {
        /// It is proved safe.
        Safe = "safe",
        /// It is proved to be a mine.
        Mine = "mine",
        /// It is not proved either way.
        Guess = "guess",
    }
}

/// Why a hidden cell is safe, is a mine, or is a guess.
#[derive(Clone, Debug, PartialEq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Explanation {
    /// The cell's column.
    pub(crate) x: usize,
    /// The cell's row.
    pub(crate) y: usize,
    /// Whether the cell is safe, a mine or a guess.
    kind: ExplanationKind,
    /// The chance that opening it loses the game.
    probability: f64,
    /// False if the position was too hard to count. A guess's probability is then an estimate, and
    /// a proof holds only if some layout fits at all.
    #[serde(rename = "exact")]
    is_exact: bool,
    #[getset(skip)]
    steps: Vec<ProofStep>,
    #[getset(skip)]
    pub(crate) text: String,
}

impl Explanation {
    /// The proof. Its last step proves the cell. A guess has none.
    pub fn steps(&self) -> &[ProofStep] {
        &self.steps
    }

    /// The whole explanation, in sentences.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Position {
    /// Explains a hidden cell, given as `(x, y)`, or else the cell of [`hint`](Self::hint).
    ///
    /// Fails as a hint does, and for a cell that is not hidden or is off the board.
    ///
    /// ```
    /// use minewire::{Language, Position};
    ///
    /// let explanation = Position::parse("1.", 1)?.explain(Some((1, 0)), Language::English)?;
    /// assert_eq!(explanation.text(), "The 1 at (0, 0) touches only one hidden cell. So (1, 0) is a mine.");
    /// # Ok::<(), minewire::Error>(())
    /// ```
    pub fn explain(&self, cell: Option<Point>, wording: impl Into<Wording>) -> Result<Explanation> {
        let cell = cell.map_or_else(|| self.hint().map(|hint| (hint.x(), hint.y())), Ok)?;
        explain(self, cell, None, wording.into())
    }
}

impl Game {
    /// Like [`Position::explain`], but it knows the game's rules. Fails too if the game is over.
    pub fn explain(&self, cell: Option<Point>, wording: impl Into<Wording>) -> Result<Explanation> {
        let cell = cell.map_or_else(|| self.hint().map(|hint| (hint.x(), hint.y())), Ok)?;
        explain(self.position(), cell, Some(self), wording.into().for_game(self))
    }
}

fn explain(
    position: &Position,
    xy: Point,
    game: Option<&Game>,
    wording: Wording,
) -> Result<Explanation> {
    position.size().check_solver_limit("the solver")?;
    let cell = position.size().checked_cell(xy.0, xy.1)?;
    game.map_or(Ok(()), Game::check_in_play)?;
    let symbol = position.symbol(cell);
    let is_known_mine = game.is_some() && symbol == MINE;
    if !matches!(symbol, HIDDEN | FLAG) && !is_known_mine {
        let (name, symbol) = (wording.name(xy), char::from(symbol));
        refuse!(BadArgument, "{name} shows {symbol}: only a hidden cell can be explained");
    }
    let analysis = position.analyze()?;
    let mut probability = analysis.at(cell).expect("the cell is hidden");
    let kind = match probability {
        0.0 => ExplanationKind::Safe,
        1.0 => ExplanationKind::Mine,
        _ => ExplanationKind::Guess,
    };
    let fair = game.map_or(Fair::Off, |game| game.rules().fair);
    let (mut steps, mut sentences, mut budget) = (Vec::new(), Vec::new(), PROOF_BUDGET);
    if is_known_mine {
        let name = wording.name(xy);
        sentences.push(say!(
            wording,
            "{name} is a mine: the position that the game began from showed it.",
            "{name} 是雷：这一局开始时的局面里已经标出了它。"
        ));
    } else if kind != ExplanationKind::Guess {
        steps = prove(position, cell, kind == ExplanationKind::Mine, wording, &mut budget);
        if let count @ LONG_PROOF.. = steps.len() {
            let name = wording.name(xy);
            sentences.push(say!(
                wording,
                "The proof for {name} has {count} steps, and begins with other cells.",
                "{name} 的证明有 {count} 步，先从别的格子说起。"
            ));
        }
        sentences.extend(steps.iter().map(|step| step.text.clone()));
    } else if game.is_some_and(Game::is_protected) {
        let name = wording.name(xy);
        probability = 0.0;
        sentences.push(say!(
            wording,
            "The first cell that you open is never a mine, so you can start at {name}.",
            "第一个翻开的格子一定不是雷，所以可以从 {name} 开始。"
        ));
    } else if fair != Fair::Off && analysis.is_exact() && analysis.safe().is_empty() {
        let name = wording.name(xy);
        probability = 0.0;
        sentences.push(say!(
            wording,
            "No cell is certain to be safe, so you must guess. In a fair game a forced guess never loses, so you can open {name}.",
            "没有能确定安全的格子，只能猜。在公平规则下，不得不猜时一定安全，所以可以翻开 {name}。"
        ));
    } else {
        sentences = guess::explain(position, &analysis, xy, wording)?;
        if fair == Fair::Strict && analysis.is_exact() {
            probability = 1.0;
            sentences.push(say!(
                wording,
                "Under the strict rule, a guess that is not needed always loses.",
                "在严格规则下，不必要的猜测必输。"
            ));
        }
    }
    if symbol == FLAG && probability == 0.0 {
        sentences.push(say!(wording, "Take its flag off first.", "请先拔掉这个格子上的旗。"));
    }
    Ok(Explanation {
        x: xy.0,
        y: xy.1,
        kind,
        probability,
        is_exact: analysis.is_exact(),
        steps,
        text: wording.sentences(sentences),
    })
}

keywords! {
    /// What a step of a proof uses.
    pub enum ProofRule {
        /// One number.
        OneNumber = "one_number",
        /// Two numbers together.
        TwoNumbers = "two_numbers",
        /// More than two numbers together.
        SeveralNumbers = "several_numbers",
        /// The number of mines on the board, and perhaps some numbers.
        MineCount = "mine_count",
    }
}

/// One step of a proof. It follows from its clues and from what earlier steps proved.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct ProofStep {
    pub(crate) rule: ProofRule,
    pub(crate) clues: Vec<Point>,
    pub(crate) safe: Vec<Point>,
    pub(crate) mined: Vec<Point>,
    pub(crate) text: String,
}

impl ProofStep {
    /// What it uses.
    pub fn rule(&self) -> ProofRule {
        self.rule
    }

    /// The open cells whose numbers it uses, as `(x, y)`, row by row.
    pub fn clues(&self) -> &[Point] {
        &self.clues
    }

    /// The cells that it proves safe, and that no earlier step did.
    pub fn safe(&self) -> &[Point] {
        &self.safe
    }

    /// The cells that it proves to be mines, and that no earlier step did.
    pub fn mined(&self) -> &[Point] {
        &self.mined
    }

    /// The reason, in a few sentences.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The steps that prove a cell to be what it certainly is.
pub fn prove(
    position: &Position,
    cell: Cell,
    is_mine: bool,
    wording: Wording,
    budget: &mut Budget,
) -> Vec<ProofStep> {
    let pairs = |cells: &[Cell]| cells.iter().map(|&cell| position.size().xy(cell)).collect();
    let (mut writer, mut steps) = (StepWriter { wording, facts: Facts::new(position) }, Vec::new());
    for step in chain(position, cell, is_mine, budget) {
        let mut clues = step.argument.clues();
        let text = match &step.argument {
            Argument::Balance(balance) => writer.balance(balance, &step),
            Argument::Search(claim, clues) if !claim.uses_count => {
                writer.search(*claim, clues, budget)
            }
            _ => {
                let (text, evident_clues) = writer.mine_count(&step, budget);
                clues.extend(evident_clues);
                text
            }
        };
        clues.sort_unstable();
        let rule = match clues.len() {
            _ if step.argument.uses_count() => ProofRule::MineCount,
            1 => ProofRule::OneNumber,
            2 => ProofRule::TwoNumbers,
            _ => ProofRule::SeveralNumbers,
        };
        steps.push(ProofStep {
            rule,
            clues: pairs(&clues),
            safe: pairs(&step.safe),
            mined: pairs(&step.mined),
            text,
        });
        step.add_to(&mut writer.facts);
    }
    steps
}
