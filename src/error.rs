//! The one error type: a code for programs and a message for people.

use std::fmt::{self, Display};

use crate::keyword::{Keyword, keywords};
use crate::notation::{Notation, Point};

keywords! {
    /// What kind of thing went wrong. It prints as the protocol's `error` code.
    pub enum ErrorCode {
        /// A line is longer than 32 MiB.
        LineTooLong = "line_too_long",
        /// A line is not UTF-8 text.
        BadLine = "bad_line",
        /// No command has that name.
        UnknownCommand = "unknown_command",
        /// A player who is not trusted does not have that command.
        NotAllowed = "not_allowed",
        /// An argument is missing, surplus or malformed.
        BadArgument = "bad_argument",
        /// A size or a count is past a stated limit.
        LimitExceeded = "limit_exceeded",
        /// No game has that name.
        NoGame = "no_game",
        /// A cell is off the board.
        OutOfBounds = "out_of_bounds",
        /// The game has been won or lost.
        GameOver = "game_over",
        /// The mines leave no room for the first click.
        TooManyMines = "too_many_mines",
        /// Fewer moves have been made.
        NothingToUndo = "nothing_to_undo",
        /// The mines are not laid yet.
        NotPlaced = "not_placed",
        /// No layout fits the numbers.
        ImpossiblePosition = "impossible_position",
        /// No board of the requested grade was found.
        GenerationFailed = "generation_failed",
    }
}

keywords! {
    /// Why a file was refused, for the cases in which a frontend has advice of its own to add.
    pub enum Cause {
        /// It may be a game in progress, which can be read only with its number of mines.
        NeedsMineCount = "needs_mine_count",
        /// It is a grid that can be read in two ways. Naming its format takes it at face value.
        AmbiguousGrid = "ambiguous_grid",
        /// It can be read in two formats, so its format must be named.
        AmbiguousFormat = "ambiguous_format",
        /// It is not a replay, though it may be a board.
        NotAReplay = "not_a_replay",
        /// It is not a saved game.
        NotASave = "not_a_save",
        /// It is a saved game with a seed, and does not say where the mines are.
        SeededSave = "seeded_save",
        /// It holds the results of the arena.
        ResultsFile = "results_file",
    }
}

/// A refused request. Whatever returns one has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    cause: Option<Cause>,
    message: String,
    /// A cell that the message goes on to name, and the rest of the message.
    cell: Option<Box<(Point, Notation, String)>>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl std::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.cell.as_deref() {
            Some((cell, notation, rest)) => {
                write!(f, "{}{}{rest}", self.message, notation.name(*cell))
            }
            None => f.write_str(&self.message),
        }
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(code: ErrorCode, message: String) -> Self {
        Self { code, cause: None, message, cell: None }
    }

    pub(crate) fn because(self, cause: Cause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    /// Continues the message with a cell's name, and then with `rest`.
    pub(crate) fn then_cell(self, cell: Point, rest: impl Into<String>) -> Self {
        Self { cell: Some(Box::new((cell, Notation::default(), rest.into()))), ..self }
    }

    /// Sets how it names its cell.
    pub(crate) fn in_notation(mut self, notation: impl Into<Notation>) -> Self {
        if let Some((_, old, _)) = self.cell.as_deref_mut() {
            *old = notation.into();
        }
        self
    }

    /// The same error, said of a place such as a line.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The kind of error. Unlike the message, it is the same in every release.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// A more exact cause than the code, if there is one that a frontend can act on.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }
}

/// Builds an [`Error`] from a code, perhaps `/` and a cause, and a format string. Most errors are
/// `BadArgument`, so that code can be left out.
macro_rules! error {
    ($code:ident / $cause:ident, $($message:tt)+) => {
        $crate::error::error!($code, $($message)+).because($crate::error::Cause::$cause)
    };
    ($code:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorCode::$code, format!($($message)+))
    };
    ($($message:tt)+) => {
        $crate::error::error!(BadArgument, $($message)+)
    };
}

/// Returns an [`Error`], which is written as for `error!`.
macro_rules! refuse {
    ($($error:tt)+) => {
        return Err($crate::error::error!($($error)+))
    };
}
pub(crate) use {error, refuse};

/// Reads one of an enum's words. `what` names the value in the error.
pub fn parse_keyword<K: Keyword>(what: &str, word: &str) -> Result<K> {
    K::from_word(word)
        .ok_or_else(|| error!("'{}' is no {what} value: use {}", excerpt(word), K::choices()))
}

/// A user's word made fit for a message: cut short, with control characters spelled out.
pub fn excerpt(word: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for (count, c) in word.chars().enumerate() {
        match c {
            _ if count == SHOWN => return shown + "...",
            '\'' | '"' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// Text that cannot take over a terminal: control characters are written as JSON escapes them,
/// apart from line feeds and tabs. Seeds, names and other programs' output may hold any of them.
pub fn printable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => plain += &format!("\\u{:04x}", u32::from(character)),
            false => plain.push(character),
        }
    }
    plain
}
