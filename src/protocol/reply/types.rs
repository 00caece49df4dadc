//! One struct for each reply. A field's name is its key, and users' golden files depend on their order.

use serde::{Serialize, Serializer};

use super::rows::Rows;
use crate::bot::{self, HintKind, Reason};
use crate::deal::{Fair, First, Grade, Method, NoGuess};
use crate::error::ErrorCode;
use crate::explain::{self, ExplanationKind, MoveExplanation, ProofRule};
use crate::game::{self, Action, Status};
use crate::protocol::limits::Limits;
use crate::review::{self, Verdict};
use crate::solver;

/// A cell as `[x, y]`.
pub type Cell = (usize, usize);

/// Declares `Reply` from a list of each reply's struct and its `type`.
macro_rules! replies {
    ($($name:ident = $kind:literal,)+) => {
        /// The reply to one command.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Reply {
            $($name($name),)+
        }

        impl Reply {
            /// The value of its key `type`.
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => $kind,)+
                }
            }

            /// Adds the schema of every reply to `generator`, and returns their names and types.
            #[cfg(feature = "dev")]
            pub fn describe_all(generator: &mut schemars::SchemaGenerator) -> Vec<[&'static str; 2]> {
                $(generator.subschema_for::<$name>();)+
                vec![$([stringify!($name), $kind]),+]
            }
        }
    };
}

replies! {
    State = "state",
    Analysis = "analysis",
    Hint = "hint",
    Explanation = "explanation",
    Evaluation = "evaluation",
    Samples = "samples",
    Review = "review",
    Stats = "stats",
    Layout = "layout",
    Script = "script",
    Picture = "picture",
    Hello = "hello",
    Help = "help",
    Done = "done",
    Error = "error",
}

/// `board[y][x]` is a cell. The view decides whether there is a `board` or a `diff`.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct State {
    pub status: Status,
    pub width: usize,
    pub height: usize,
    pub mines: usize,
    pub flags: usize,
    pub safe_left: usize,
    pub moves: usize,
    pub changed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Rows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<Vec<(u16, u16, char)>>,
}

/// The rules of a game. `fair` is there only if it is not off.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Rules {
    pub first: First,
    #[cfg_attr(feature = "dev", schemars(extend("enum" = ["on", "off"])))]
    pub cascade: &'static str,
    pub noguess: NoGuess,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fair: Option<Fair>,
}

/// `probability[y][x]` is a cell's chance of being a mine. An open cell has none.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Analysis {
    pub exact: bool,
    pub safe: Vec<Cell>,
    pub mined: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<Vec<Vec<Option<f64>>>>,
}

impl Analysis {
    pub(crate) fn new(analysis: &solver::Analysis, has_probability: bool) -> Self {
        let rows = analysis.probabilities().chunks(analysis.size().width());
        let row = |row: &[f64]| row.iter().map(|&risk| (!risk.is_nan()).then_some(risk)).collect();
        Self {
            exact: analysis.is_exact(),
            safe: analysis.safe(),
            mined: analysis.mined(),
            probability: has_probability.then(|| rows.map(row).collect()),
        }
    }
}

/// The next cell to open, and why.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Hint {
    pub x: usize,
    pub y: usize,
    pub probability: f64,
    pub exact: bool,
    pub flagged: bool,
    pub kind: HintKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clues: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_count: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_chance: Option<f64>,
}

impl From<bot::Hint> for Hint {
    fn from(hint: bot::Hint) -> Self {
        let bot::Hint { x, y, probability, exact, flagged, kind, win_chance, .. } = hint;
        let (clues, needs_count) =
            (kind == HintKind::Safe).then_some((hint.clues, hint.needs_count)).unzip();
        Self { x, y, probability, exact, flagged, kind, clues, needs_count, win_chance }
    }
}

/// Why a hidden cell is safe, is a mine, or is a guess.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Explanation {
    pub x: usize,
    pub y: usize,
    pub kind: ExplanationKind,
    pub probability: f64,
    pub exact: bool,
    pub steps: Vec<ProofStep>,
    pub text: String,
}

/// One step of a proof. It follows from its clues and from what earlier steps proved.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct ProofStep {
    pub rule: ProofRule,
    pub clues: Vec<Cell>,
    pub safe: Vec<Cell>,
    pub mined: Vec<Cell>,
    pub text: String,
}

impl From<explain::Explanation> for Explanation {
    fn from(explanation: explain::Explanation) -> Self {
        let explain::Explanation { xy: (x, y), kind, probability, exact, steps, text } =
            explanation;
        Self {
            x,
            y,
            kind,
            probability,
            exact,
            steps: steps.into_iter().map(Into::into).collect(),
            text,
        }
    }
}

impl From<explain::ProofStep> for ProofStep {
    fn from(explain::ProofStep { rule, clues, safe, mined, text }: explain::ProofStep) -> Self {
        Self { rule, clues, safe, mined, text }
    }
}

/// Moves with their ratings, best first.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Evaluation {
    pub exact: bool,
    pub reason: Reason,
    pub moves: Vec<Rating>,
}

/// `win_chance` and `error` are there only if the cell was solved or played out.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Rating {
    pub x: usize,
    pub y: usize,
    pub probability: f64,
    pub progress: f64,
    pub dead: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
}

impl From<bot::Evaluation> for Evaluation {
    fn from(evaluation: bot::Evaluation) -> Self {
        let rating = |rating: &bot::Rating| {
            let bot::Rating { xy: (x, y), probability, progress, dead, .. } = *rating;
            Rating {
                x,
                y,
                probability,
                progress,
                dead,
                win_chance: rating.win_chance(),
                error: rating.error(),
            }
        };
        let moves = evaluation.moves().iter().map(rating).collect();
        Self { exact: evaluation.is_exact(), reason: evaluation.reason(), moves }
    }
}

/// Layouts drawn evenly from all that fit.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Samples {
    pub layouts: Vec<Rows>,
}

/// Every reveal and chord of a game, judged.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Review {
    pub moves: Vec<Judgement>,
    pub survival: f64,
}

/// `move` is the move's number, from 1.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Judgement {
    pub r#move: usize,
    #[cfg_attr(feature = "dev", schemars(with = "String", extend("enum" = ["reveal", "chord"])))]
    pub action: Action,
    pub x: usize,
    pub y: usize,
    pub probability: f64,
    pub exact: bool,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<ProofStep>>,
}

impl Review {
    /// `explanations` has one entry for each move, or is empty.
    pub(crate) fn new(review: &review::Review, explanations: Vec<Option<MoveExplanation>>) -> Self {
        let mut explanations = explanations.into_iter();
        let judgement = |judged: &review::Judgement| {
            let review::Judgement { number, probability, exact, verdict, best, loss, .. } = *judged;
            let (action, x, y) = (judged.action(), judged.x(), judged.y());
            let (text, steps) =
                explanations.next().flatten().map(|why| (why.text, why.steps)).unzip();
            let steps = steps
                .filter(|steps| !steps.is_empty())
                .map(|steps| steps.into_iter().map(Into::into).collect());
            Judgement {
                r#move: number,
                action,
                x,
                y,
                probability,
                exact,
                verdict,
                best,
                loss,
                text,
                steps,
            }
        };
        Self { moves: review.moves().iter().map(judgement).collect(), survival: review.survival() }
    }
}

/// Measures of a board. `bbbv` is its 3BV.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Stats {
    pub bbbv: usize,
    pub solved_bbbv: usize,
    pub openings: usize,
    pub islands: usize,
    pub grade: Option<Grade>,
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zini: Option<usize>,
}

impl From<game::Stats> for Stats {
    fn from(stats: game::Stats) -> Self {
        let game::Stats { bbbv, solved_bbbv, openings, islands, grade, method } = stats;
        Self { bbbv, solved_bbbv, openings, islands, grade, method, zini: None }
    }
}

/// Where the mines are, as rows of `.` and `M`.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Layout {
    pub layout: Rows,
}

/// The lines that rebuild a game.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Script {
    #[serde(serialize_with = "as_lines")]
    #[cfg_attr(feature = "dev", schemars(with = "Vec<String>"))]
    pub script: String,
}

/// A script may have millions of lines, which take far less memory as one text.
fn as_lines<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(text.lines())
}

/// A drawing of the board.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Picture {
    pub picture: String,
}

/// The engine's version, commands and limits.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Hello {
    pub name: &'static str,
    pub version: &'static str,
    pub protocol: usize,
    pub commands: Vec<&'static str>,
    #[cfg_attr(feature = "dev", schemars(with = "std::collections::BTreeMap<String, usize>"))]
    pub limits: Limits,
}

/// How to use the commands.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Help {
    pub text: String,
}

/// The command has been carried out.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Done {}

/// The command was refused, and nothing changed.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Error {
    pub error: ErrorCode,
    pub message: String,
}
