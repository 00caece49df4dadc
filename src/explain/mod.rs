//! Everything that the engine says in sentences, in English and Chinese, for every frontend.
//!
//! A certain cell is explained by the `steps` of its proof, and any other as a `guess`. `moves`
//! explains a review. `wording` has the small pieces that they share, such as lists and cells' names.

mod count;
mod guess;
mod moves;
mod steps;
mod wording;

use std::borrow::Cow;

use getset::CopyGetters;
use serde::Serialize;

use self::steps::StepWriter;
use crate::board::{Cell, FLAG, HIDDEN, MINE, Position};
use crate::error::{Result, error, refuse};
use crate::game::Game;
use crate::keyword::keywords;
use crate::notation::Point;
use crate::solver::{Analysis, Argument, Budget, Facts, chain, easiest_safe_cell};

pub use moves::{MoveExplanation, account, keep_costliest, summary, verdict};
pub(crate) use wording::say;
pub use wording::{Language, Wording, plural};

/// What finding a proof may take, besides the analysis that tells whether there is one.
pub const PROOF_BUDGET: Budget = Budget::new(150_000_000);

/// With flags, this many safe cells are compared, if none has a proof by simple steps.
const HARD_CELLS_TRIED: usize = 6;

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
    /// The chance that opening it loses the game. A guess has none if the mine count is not known.
    #[serde(skip_serializing_if = "is_unknown")]
    probability: f64,
    /// False if the position was too hard to count. A guess's probability is then an estimate, and
    /// a proof holds only if some layout fits at all.
    #[serde(rename = "exact")]
    is_exact: bool,
    /// With `flags=on`, the flagged cells that are provable mines. The steps may rely on them.
    #[getset(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    known: Option<Vec<Point>>,
    #[getset(skip)]
    steps: Vec<ProofStep>,
    #[getset(skip)]
    pub(crate) text: String,
}

fn is_unknown(probability: &f64) -> bool {
    probability.is_nan()
}

impl Explanation {
    /// The proof. Its last step proves the cell. A guess has none.
    pub fn steps(&self) -> &[ProofStep] {
        &self.steps
    }

    /// The whole explanation, in sentences. It begins with the conclusion.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The part of the text that comes before the steps.
    pub(crate) fn lead(&self) -> &str {
        let end = self.steps.first().and_then(|step| self.text.find(&step.text));
        self.text[..end.unwrap_or(self.text.len())].trim_end()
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
    /// assert_eq!(explanation.text(), "(1, 0) is a mine. The 1 at (0, 0) touches no hidden cell but (1, 0). So (1, 0) is a mine.");
    /// # Ok::<(), minewire::Error>(())
    /// ```
    pub fn explain(&self, cell: Option<Point>, wording: impl Into<Wording>) -> Result<Explanation> {
        explain(self, None, cell, Premises::default(), wording.into())
    }
}

impl Game {
    /// Like [`Position::explain`], but it knows the game's rules. Fails too if the game is over.
    pub fn explain(&self, cell: Option<Point>, wording: impl Into<Wording>) -> Result<Explanation> {
        let wording = wording.into().for_game(self);
        explain(self.position(), Some(self), cell, Premises::default(), wording)
    }
}

/// What a proof may use, besides the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Premises {
    /// The player's flags, where they are on provable mines.
    pub uses_flags: bool,
    pub lacks_count: bool,
}

/// If the position is a `game`'s, the game's rules count too.
pub fn explain(
    position: &Position,
    game: Option<&Game>,
    cell: Option<Point>,
    Premises { uses_flags, lacks_count }: Premises,
    wording: Wording,
) -> Result<Explanation> {
    let size = position.size();
    size.check_solver_limit("the solver")?;
    let cell = cell.map(|(x, y)| size.checked_cell(x, y)).transpose()?;
    game.map_or(Ok(()), Game::check_in_play)?;
    let is_shown = |symbol| !matches!(symbol, HIDDEN | FLAG) && (game.is_none() || symbol != MINE);
    if let Some(cell) = cell.filter(|&cell| is_shown(position.symbol(cell))) {
        let (name, symbol) = (wording.name(size.xy(cell)), char::from(position.symbol(cell)));
        refuse!("{name} shows {symbol}: only a hidden cell can be explained");
    }
    let analysis =
        if lacks_count { position.analyze_without_count()? } else { position.analyze()? };

    // The solver takes a cell that shows a mine as known.
    let (mut given, mut known) = (Cow::Borrowed(position), Vec::new());
    for (x, y) in if uses_flags { analysis.mined() } else { Vec::new() } {
        if position.symbol(size.cell(x, y)) == FLAG && cell != Some(size.cell(x, y)) {
            given.to_mut().set(size.cell(x, y), MINE);
            known.push((x, y));
        }
    }
    let mut budget = PROOF_BUDGET;
    let chooses = cell.is_none() && (uses_flags || lacks_count);
    let cell = match if chooses { easiest(&given, &analysis, wording, &mut budget) } else { cell } {
        Some(cell) => cell,
        None if lacks_count => {
            let hidden = size.cells().filter(|&cell| matches!(given.symbol(cell), HIDDEN | FLAG));
            let mine_or_first = hidden.min_by_key(|&cell| analysis.at(cell) != Some(1.0));
            mine_or_first
                .ok_or_else(|| error!(GameOver, "the position has no cell left to explain"))?
        }
        None => {
            let hint = game.map_or_else(|| position.hint(), Game::hint)?;
            size.cell(hint.x(), hint.y())
        }
    };

    let ((x, y), name) = (size.xy(cell), wording.name(size.xy(cell)));
    let (mut probability, mut is_exact) =
        (analysis.at(cell).expect("it is hidden"), analysis.is_exact());
    let mut steps = Vec::new();
    if [0.0, 1.0].contains(&probability) && position.symbol(cell) != MINE {
        steps = prove(&given, cell, probability == 1.0, wording, &mut budget);
    }
    // Without the count, such a step means that the budget ran out.
    if lacks_count && steps.iter().any(|step| step.rule == ProofRule::MineCount) {
        (steps, probability, is_exact) = (Vec::new(), 0.5, false);
    }
    let kind = match probability {
        0.0 => ExplanationKind::Safe,
        1.0 => ExplanationKind::Mine,
        _ => ExplanationKind::Guess,
    };
    let mut sentences = Vec::new();
    let is_flagged = position.symbol(cell) == FLAG;
    match kind {
        ExplanationKind::Safe if is_flagged => sentences.push(say!(
            wording,
            "{name} is safe, so its flag is wrong.",
            "{name} 是安全的，所以它上面的旗插错了。"
        )),
        ExplanationKind::Safe => {
            sentences.push(say!(wording, "{name} is safe.", "{name} 是安全的。"))
        }
        ExplanationKind::Mine if steps.is_empty() => sentences.push(say!(
            wording,
            "{name} is a mine: the position that the game began from showed it.",
            "{name} 是雷：这一局开始时的局面里已经标出了它。"
        )),
        ExplanationKind::Mine => {
            sentences.push(say!(wording, "{name} is a mine.", "{name} 是雷。"))
        }
        ExplanationKind::Guess if lacks_count => {
            probability = f64::NAN;
            sentences.push(match is_exact {
                true => say!(
                    wording,
                    "{name} may or may not be a mine: the numbers alone do not tell.",
                    "{name} 可能是雷，也可能不是：只靠这些数字无法确定。"
                ),
                false => say!(
                    wording,
                    "No proof was found for {name}, as this position is too hard.",
                    "这个局面太复杂，没有找到 {name} 的证明。"
                ),
            });
        }
        ExplanationKind::Guess => {
            (probability, sentences) = guess::explain(position, game, &analysis, (x, y), wording)?
        }
    }
    if is_flagged && probability == 0.0 {
        sentences.push(say!(wording, "Take its flag off first.", "请先拔掉这个格子上的旗。"));
    }
    sentences.extend(steps.iter().map(|step| step.text.clone()));
    let (known, text) = (uses_flags.then_some(known), wording.sentences(sentences));
    Ok(Explanation { x, y, kind, probability, is_exact, known, steps, text })
}

/// The safe cell whose proof is easiest, if any cell is safe.
fn easiest(
    position: &Position,
    analysis: &Analysis,
    wording: Wording,
    budget: &mut Budget,
) -> Option<Cell> {
    budget.share(|budget| easiest_safe_cell(position, budget)).or_else(|| {
        let safe = analysis.safe().into_iter().map(|(x, y)| position.size().cell(x, y));
        safe.take(HARD_CELLS_TRIED).min_by_key(|&cell| {
            let steps = budget.share(|budget| prove(position, cell, false, wording, budget));
            steps.iter().map(|step| step.text.len()).sum::<usize>()
        })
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
    let mut writer = StepWriter {
        wording,
        facts: Facts::new(position),
        is_supposing: false,
        has_counted: false,
    };
    let mut steps = Vec::new();
    for step in chain(position, cell, is_mine, budget) {
        let mut clues = step.argument.clues();
        let text = match &step.argument {
            Argument::Balance(balance) => writer.balance(balance, &step),
            Argument::Obvious(_) => writer.obvious(&step.mined),
            Argument::Remainder(_) => writer.remainder(&clues, &step),
            Argument::Search(claim, _) if claim.uses_count => {
                writer.wrong_total(*claim, &clues, budget)
            }
            Argument::Search(claim, _) => writer.search(*claim, &clues, budget),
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
        writer.has_counted |= step.argument.uses_count();
    }
    steps
}
