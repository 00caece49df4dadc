//! The language, and the small pieces that sentences are made of.

use crate::board::{Cell, Size};
use crate::game::Game;
use crate::keyword::keywords;
use crate::notation::{Labels, Notation, Point};

/// A longer list of cells or numbers is given as a count.
pub const LONGEST_LIST: usize = 12;

keywords! {
    /// The language of an explanation.
    #[derive(Default)]
    pub enum Language {
        /// English.
        #[default]
        English = "en",
        /// Chinese, in simplified characters.
        Chinese = "zh",
    }
}

/// How sentences are written. A [`Language`] converts to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Wording {
    pub(crate) language: Language,
    /// `None` means those of the game, or else the default.
    notation: Option<Notation>,
}

impl From<Language> for Wording {
    fn from(language: Language) -> Self {
        Self { language, ..Self::default() }
    }
}

/// Formats the English text or the Chinese one. They stand side by side, so that they are changed together.
macro_rules! say {
    ($wording:expr, $english:literal, $chinese:literal) => {
        match $wording.language {
            $crate::explain::Language::English => format!($english),
            $crate::explain::Language::Chinese => format!($chinese),
        }
    };
}
pub(crate) use say;

impl Wording {
    /// Sets how cells are named. The default is the game's own labels, or else `(x, y)`.
    pub fn labels(self, labels: Labels) -> Self {
        Self::new(self.language, labels.into())
    }

    pub(crate) fn new(language: Language, notation: Notation) -> Self {
        Self { language, notation: Some(notation) }
    }

    pub(crate) fn for_game(self, game: &Game) -> Self {
        Self::new(self.language, self.notation.unwrap_or(game.rules().labels.into()))
    }

    pub(crate) fn name(self, cell: Point) -> String {
        self.notation.unwrap_or_default().name(cell)
    }

    /// Says what the names of cells in the sentences mean.
    pub(crate) fn key(self) -> String {
        match self.notation.unwrap_or_default() {
            Notation::RowFirst(first) => {
                say!(
                    self,
                    "Cells are (row, column), from {first}.",
                    "格子写作 (行, 列)，从 {first} 开始。"
                )
            }
            Notation::Labels(Labels::A1) => say!(
                self,
                "A cell's letter is its column, and its number is its row.",
                "格子的字母是列，数字是行。"
            ),
            Notation::Labels(Labels::Xy) => {
                say!(self, "Cells are (column, row), from 0.", "格子写作 (列, 行)，从 0 开始。")
            }
        }
    }

    /// Such as "a, b and c".
    pub(crate) fn list(self, items: Vec<String>) -> String {
        let Some((last, most @ [_, ..])) = items.split_last() else { return items.concat() };
        let most = most.join(&say!(self, ", ", "、"));
        say!(self, "{most} and {last}", "{most} 和 {last}")
    }

    pub(super) fn cells(self, size: Size, cells: &[Cell]) -> String {
        match cells.len() {
            count if count > LONGEST_LIST => say!(self, "{count} cells", "{count} 个格子"),
            _ => self.list(cells.iter().map(|&cell| self.name(size.xy(cell))).collect()),
        }
    }

    /// A small count is a word in English, so that it is not taken for a number on the board.
    pub(super) fn count(self, count: i32) -> String {
        let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
        match (self.language, usize::try_from(count).ok().and_then(|count| words.get(count))) {
            (Language::English, Some(&word)) => word.into(),
            _ => count.to_string(),
        }
    }

    /// Such as "one mine" or "two mines".
    pub(super) fn mines(self, count: i32) -> String {
        let (count, s) = (self.count(count), plural(count as usize, "", "s"));
        say!(self, "{count} mine{s}", "{count} 颗雷")
    }

    /// Joins sentences, and gives each a capital letter if it begins with an English word.
    pub(crate) fn sentences(self, sentences: impl IntoIterator<Item = String>) -> String {
        let capitalise = |sentence: String| match sentence.strip_prefix("the ") {
            Some(rest) => format!("The {rest}"),
            None => sentence,
        };
        let sentences = sentences.into_iter().filter(|sentence| !sentence.is_empty());
        sentences.map(capitalise).collect::<Vec<_>>().join(&say!(self, " ", ""))
    }
}

/// Chooses an English word's form for a count of things.
pub fn plural<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}
