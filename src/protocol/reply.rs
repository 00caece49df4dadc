//! The replies. A field's name is its key, and users' golden files depend on their order.
//!
//! The JSON Schema is generated from these types, and the Python and TypeScript types from the
//! schema. After changing one, run `bindings/generate`.

// `protocol.md` explains each field.
#![allow(missing_docs)]

use serde::{Serialize, Serializer};

use super::games::Limits;
use crate::board::{HIDDEN, MINE, Size};
use crate::bot::{Evaluation, Hint};
use crate::deal::{Fair, First, NoGuess};
use crate::error::ErrorCode;
use crate::explain::{Explanation, ProofStep, Wording};
use crate::game::{Game, Mark, Stats, Status};
use crate::keyword::{Keyword, keywords};
use crate::notation::Point;
use crate::{board, review, solver};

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

keywords! {
    /// What a state reply carries.
    pub enum View {
        Board = "board",
        Diff = "diff",
        None = "none",
    }
}

/// What a command changed, kept in as much detail as its view will show.
pub struct Changes {
    view: View,
    count: usize,
    /// The diff. Its symbols are filled in later, since an undo lists its changes before it makes them.
    cells: Vec<(u16, u16, char)>,
}

impl Changes {
    #[inline]
    pub(crate) fn since(mark: Mark, game: &Game, view: View) -> Self {
        if view != View::Diff {
            return Self { view, count: game.count_changes(mark), cells: Vec::new() };
        }
        let places = game.changed_since(mark).map(|cell| game.size().xy(cell));
        // On a chain of iterators, `for_each` is quicker than `collect`.
        let mut cells = Vec::new();
        places.for_each(|(x, y)| cells.push((x as u16, y as u16, ' ')));
        cells.sort_unstable_by_key(|&(x, y, _)| u32::from(y) << 16 | u32::from(x));
        Self { view, count: cells.len(), cells }
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn new(game: &Game, Changes { view, count, mut cells }: Changes) -> Self {
        for (x, y, symbol) in &mut cells {
            *symbol = game.symbol(game.size().cell((*x).into(), (*y).into())).into();
        }
        Self {
            status: game.status(),
            width: game.size().width(),
            height: game.size().height(),
            mines: game.position().mines(),
            flags: game.flags(),
            safe_left: game.safe_left(),
            moves: game.moves(),
            changed: count,
            seed: None,
            rules: None,
            board: (view == View::Board).then(|| Rows::of_game(game)),
            diff: (view == View::Diff).then_some(cells),
        }
    }

    /// The state with the game's rules, and with what has changed since `mark`.
    pub(crate) fn with_rules(game: &Game, mark: Mark, view: View) -> Self {
        let rules = game.rules();
        let rules = Rules {
            first: rules.first,
            cascade: rules.cascade.word(),
            noguess: rules.noguess,
            fair: game.is_fair().then_some(rules.fair),
        };
        Self { rules: Some(rules), ..Self::new(game, Changes::since(mark, game, view)) }
    }
}

/// `probability[y][x]` is a cell's chance of being a mine. An open cell has none.
#[derive(Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct Analysis {
    pub exact: bool,
    pub safe: Vec<Point>,
    pub mined: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<Odds>,
}

impl Analysis {
    pub(crate) fn new(analysis: solver::Analysis, has_odds: bool) -> Self {
        let (exact, safe, mined) = (analysis.is_exact(), analysis.safe(), analysis.mined());
        Self { exact, safe, mined, probability: has_odds.then_some(Odds(analysis)) }
    }
}

/// An analysis as a list for each row.
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "dev", schemars(inline, with = "Vec<Vec<Option<f64>>>", description = ""))]
pub struct Odds(pub solver::Analysis);

impl Odds {
    /// An open cell has NaN, which JSON writes as null.
    pub fn rows(&self) -> std::slice::Chunks<'_, f64> {
        self.0.probabilities().chunks(self.0.size().width())
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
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
    #[serde(flatten)]
    pub judged: review::Judgement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<ProofStep>>,
}

impl Review {
    /// It gives reasons only if it has a wording for them.
    pub(crate) fn new(game: &Game, review: &review::Review, wording: Option<Wording>) -> Self {
        let mut reasons =
            wording.into_iter().flat_map(|wording| game.explain_moves(review, wording));
        let with_reasons = |&judged| {
            let (text, steps) = reasons.next().flatten().map(|why| (why.text, why.steps)).unzip();
            Judgement { judged, text, steps: steps.filter(|steps| !steps.is_empty()) }
        };
        Self {
            moves: review.moves().iter().map(with_reasons).collect(),
            survival: review.survival(),
        }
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

/// Stands between two rows. It is what JSON has there, so the encoder can copy a board in one piece.
/// No symbol of a cell needs escaping.
const SEPARATOR: &[u8] = br#"",""#;

/// A string for each row, with a character for each cell.
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema), schemars(inline, with = "Vec<String>"))]
pub struct Rows {
    pub(super) joined: Vec<u8>,
    width: usize,
}

impl Rows {
    #[inline]
    pub(crate) fn of_game(game: &Game) -> Self {
        if game.shows_mines() {
            Self::new(game.size(), |y, row| game.write_row(y, row))
        } else {
            Self::new(game.size(), |y, row| game.write_plain_row(y, row))
        }
    }

    pub(crate) fn of_layout(layout: &board::Layout) -> Self {
        Self::new(layout.size(), |y, row| {
            for (symbol, is_mine) in row.iter_mut().zip(layout.mines_in_row(y)) {
                *symbol = if is_mine { MINE } else { HIDDEN };
            }
        })
    }

    #[inline]
    fn new(size: Size, write_row: impl Fn(usize, &mut [u8])) -> Self {
        let (width, pitch) = (size.width(), size.width() + SEPARATOR.len());
        let mut joined = vec![b'"'; pitch * size.height()];
        for (y, row) in joined.chunks_exact_mut(pitch).enumerate() {
            write_row(y, &mut row[..width]);
            row[width..].copy_from_slice(SEPARATOR);
        }
        joined.truncate(joined.len() - SEPARATOR.len());
        Self { joined, width }
    }

    /// Each row, from the top.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        let text = str::from_utf8(&self.joined).expect("symbols are ASCII");
        (0..text.len())
            .step_by(self.width + SEPARATOR.len())
            .map(|start| &text[start..][..self.width])
    }

    /// Whether two boards have the same width and height.
    pub fn has_size_of(&self, other: &Self) -> bool {
        (self.width, self.joined.len()) == (other.width, other.joined.len())
    }

    /// Each row that differs from that of another board of the same size, with its number.
    #[inline]
    pub fn changed_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, &'a str)> {
        let pitch = self.width + SEPARATOR.len();
        let pairs = self.joined.chunks(pitch).zip(other.joined.chunks(pitch)).enumerate();
        let changed = pairs.filter(|(_, (ours, theirs))| ours != theirs);
        changed.map(|(y, (row, _))| {
            (y, str::from_utf8(&row[..self.width]).expect("symbols are ASCII"))
        })
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
