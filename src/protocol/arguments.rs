//! The words after a command's name: options, numbers and coordinates.

use super::LIMITS;
use super::request::is_space;
use super::table::Entry;
use crate::board::{Cell, Size};
use crate::error::{Error, Result, error, excerpt, refuse};
use crate::keyword::{Keyword, one_of};

/// The words are split again for each question, so a line of any length costs no memory.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    entry: &'static Entry,
    text: &'a str,
    has_options: bool,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(entry: &'static Entry, text: &'a str) -> Self {
        Self { entry, text, has_options: text.contains('=') }
    }

    /// The words that are not options.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let has_options = self.has_options;
        split(self.text, is_space).filter(move |word| !(has_options && word.contains('=')))
    }

    /// Those words, if there are at most `N`.
    pub(super) fn at_most<const N: usize>(&self) -> Result<[Option<&'a str>; N]> {
        let mut words = self.words();
        let taken = [(); N].map(|()| words.next());
        words.next().map_or(Ok(taken), |word| Err(self.surplus(word)))
    }

    pub fn option(&self, key: &str) -> Option<&'a str> {
        self.options().find(|(given, _)| given.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    pub fn keyword<K: Keyword>(&self, key: &str) -> Result<Option<K>> {
        self.option(key).map(|value| keyword(key, value)).transpose()
    }

    /// The coordinates in the words, which must come in pairs.
    pub(super) fn points(&self) -> impl Iterator<Item = Result<Point<'a>>> + use<'a> {
        let (arguments, mut numbers) = (*self, self.words().flat_map(numbers));
        std::iter::from_fn(move || {
            let x = numbers.next()?;
            Some(match numbers.next() {
                Some(y) => Point::new(x, y),
                None => integer(x).and(Err(arguments.missing("Y"))),
            })
        })
    }

    pub(super) fn missing(&self, what: &str) -> Error {
        error!(BadArgument, "{what} is missing; usage: {}", self.entry.usage)
    }

    pub(super) fn surplus(&self, word: &str) -> Error {
        error!(BadArgument, "surplus word '{}'; usage: {}", excerpt(word), self.entry.usage)
    }

    pub(super) fn check_options(&self) -> Result<()> {
        let known = || self.entry.options.iter().copied().chain(["id"]);
        let mut seen = 0_u32;
        for (key, value) in self.options() {
            let Some(index) = known().position(|known| known.eq_ignore_ascii_case(key)) else {
                let (key, name) = (excerpt(key), self.entry.name);
                refuse!(BadArgument, "unknown option '{key}': {name} takes {}", one_of(known()));
            };
            if seen & 1 << index != 0 {
                refuse!(BadArgument, "the option '{key}' is given twice");
            } else if value.is_empty() {
                refuse!(
                    BadArgument,
                    "the option '{key}' is empty: write {key}=VALUE, with no spaces"
                );
            }
            seen |= 1 << index;
        }
        Ok(())
    }

    pub(super) fn check_lengths(&self) -> Result<()> {
        ["id", "game"]
            .into_iter()
            .try_for_each(|key| check_length(key, self.option(key).unwrap_or("")))
    }

    fn options(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let text = if self.has_options { self.text } else { "" };
        split(text, is_space).filter_map(|word| word.split_once('='))
    }
}

/// The non-empty pieces of `text` between ASCII separators.
fn split(mut text: &str, separates: impl Fn(&u8) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = &text[text.bytes().position(|byte| !separates(&byte))?..];
        let piece;
        (piece, text) =
            text.split_at(text.bytes().position(|byte| separates(&byte)).unwrap_or(text.len()));
        Some(piece)
    })
}

/// Splits a word at commas. `1,,2` stays whole and is refused: it is a script's empty variable.
fn numbers(word: &str) -> impl Iterator<Item = &str> {
    let sound = !word.as_bytes().windows(2).any(|pair| pair == b",,");
    split(word, move |&byte| sound && byte == b',')
}

pub(super) fn check_length(what: &str, word: &str) -> Result<()> {
    if word.len() > LIMITS.word_bytes {
        refuse!(
            LimitExceeded,
            "the {what} '{}' is longer than {} bytes",
            excerpt(word),
            LIMITS.word_bytes
        );
    }
    Ok(())
}

pub(super) fn keyword<K: Keyword>(what: &str, word: &str) -> Result<K> {
    K::from_word(word).ok_or_else(|| {
        error!(BadArgument, "'{}' is no {what} value: use {}", excerpt(word), K::choices())
    })
}

/// A whole number of any length. `None` if it is negative, and `usize::MAX` if it is huge.
fn integer(word: &str) -> Result<Option<usize>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!(BadArgument, "'{}' is not a whole number", excerpt(word));
    }
    let push = |sum: usize, digit: u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    let size = digits.bytes().fold(0, push);
    Ok((size == 0 || digits.len() == word.len()).then_some(size))
}

/// A whole number that is not negative.
pub(super) fn count(what: &str, word: &str) -> Result<usize> {
    integer(word)?
        .ok_or_else(|| error!(BadArgument, "{what} is {}, but cannot be negative", excerpt(word)))
}

/// Two whole numbers, which may or may not be on the board.
#[derive(Clone, Copy, Debug)]
pub struct Point<'a> {
    words: [&'a str; 2],
    xy: Option<(usize, usize)>,
}

impl<'a> Point<'a> {
    fn new(x: &'a str, y: &'a str) -> Result<Self> {
        Ok(Self { words: [x, y], xy: integer(x)?.zip(integer(y)?) })
    }

    /// Reads `X,Y`.
    pub(super) fn of_option(key: &str, value: &'a str) -> Result<Self> {
        match value.split_once(',') {
            Some((x, y)) => Self::new(x, y),
            None => refuse!(BadArgument, "'{}' is no cell: write {key}=X,Y", excerpt(value)),
        }
    }

    pub(super) fn on(self, size: Size) -> Result<Cell> {
        match self.xy {
            Some((x, y)) if x < size.width() && y < size.height() => Ok(size.cell(x, y)),
            _ => Err(size.off_the_board(excerpt(self.words[0]), excerpt(self.words[1]))),
        }
    }
}
