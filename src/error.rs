//! The one error type: a code for programs and a message for people.

use crate::keyword::keywords;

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

/// A refused request. Whatever returns one has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[cold]
    pub(crate) fn new(code: ErrorCode, message: String) -> Self {
        Self { code, message }
    }

    /// The same error, said of a place such as a line.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The kind of error. Unlike the message, it is the same in every release.
    pub fn code(&self) -> ErrorCode {
        self.code
    }
}

/// Builds an [`Error`] from a code and a format string.
macro_rules! error {
    ($code:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorCode::$code, format!($($message)+))
    };
}

/// Returns an [`Error`] made from a code and a format string.
macro_rules! refuse {
    ($($error:tt)+) => {
        return Err($crate::error::error!($($error)+))
    };
}
pub(crate) use {error, refuse};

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
