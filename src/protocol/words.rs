//! The words after a command's name: options, numbers and cells.

use smallvec::SmallVec;

use super::command::Syntax;
use super::games::LIMITS;
use crate::board::Size;
use crate::error::{Error, Result, error, excerpt, parse_keyword, refuse};
use crate::keyword::{Keyword, one_of};
use crate::notation::{Labels, Notation, Point, read_a1};

/// The most options that a command takes, `id` included.
const MAX_OPTIONS: usize = 11;

pub struct Words<'a> {
    pub syntax: &'static Syntax,
    /// The labels in which its cells may be written.
    pub(super) labels: Labels,
    text: &'a str,
    /// In the order of the syntax's options, and then `id`.
    values: [Option<&'a str>; MAX_OPTIONS],
    has_options: bool,
    /// What is wrong with the first option that is unknown, repeated or empty.
    pub(super) fault: Option<Error>,
}

impl<'a> Words<'a> {
    #[inline]
    pub(super) fn new(syntax: &'static Syntax, text: &'a str) -> Self {
        let (has_options, values) = (text.contains('='), [None; MAX_OPTIONS]);
        let mut words = Self { syntax, labels: Labels::Xy, text, values, has_options, fault: None };
        for (key, value) in
            split(if has_options { text } else { "" }, is_space).filter_map(as_option)
        {
            let index = syntax.keys().position(|known| known.eq_ignore_ascii_case(key));
            let old = index.map(|index| words.values[index].replace(value));
            if words.fault.is_none() && (old != Some(None) || value.is_empty()) {
                let (key, name) = (excerpt(key), syntax.name());
                words.fault = Some(match old {
                    None if key.is_empty() => {
                        error!("write an option as KEY=VALUE, with no spaces")
                    }
                    None => {
                        let keys = one_of(syntax.keys());
                        error!("unknown option '{key}': {name} takes {keys}")
                    }
                    Some(Some(_)) => error!("the option '{key}' is given twice"),
                    Some(None) => {
                        error!("the option '{key}' is empty: write {key}=VALUE, with no spaces")
                    }
                });
            }
        }
        words
    }

    /// The words that are not options.
    pub fn operands(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        operands(self.text)
    }

    /// The operands, if there are at most `N`.
    pub(super) fn at_most<const N: usize>(&self) -> Result<[Option<&'a str>; N]> {
        let mut words = self.operands();
        let taken = [(); N].map(|()| words.next());
        words.next().map_or(Ok(taken), |word| Err(self.surplus(word)))
    }

    pub fn option(&self, key: &str) -> Option<&'a str> {
        if !self.has_options {
            return None;
        }
        self.values[self.syntax.keys().position(|known| known == key)?]
    }

    pub(super) fn keyword<K: Keyword>(&self, key: &str) -> Result<Option<K>> {
        self.option(key).map(|value| parse_keyword(key, value)).transpose()
    }

    /// Whether an option that is off by default is on.
    pub(super) fn is_on(&self, key: &str) -> Result<bool> {
        Ok(self.keyword(key)?.unwrap_or(false))
    }

    /// The operands as cells. Each is a pair of numbers, or with `a1` labels also a word such as `b4`.
    pub(super) fn cells(&self) -> Result<Cells<'a>> {
        let point = |spelling| match spelling {
            (x, Some(y)) => pair(x, y),
            (word, None) if is_name(word) => named(word, self.labels),
            (x, None) => integer(x).and(Err(self.missing("Y"))),
        };
        Ok(Cells {
            points: spellings(self.text).map(point).collect::<Result<_>>()?,
            text: self.text,
        })
    }

    /// The cell of `start=X,Y`, if that is given.
    pub(super) fn start(&self) -> Result<Cells<'a>> {
        let Some(text) = self.option("start") else { return Ok(Cells::default()) };
        let point = match text.split_once(',') {
            Some((x, y)) if !y.is_empty() => pair(x, y)?,
            None if read_a1(text).is_some() => named(text, self.labels)?,
            _ => refuse!("'{}' is not a cell: write start=X,Y, with no spaces", excerpt(text)),
        };
        Ok(Cells { text, ..point.into() })
    }

    pub(super) fn missing(&self, what: &str) -> Error {
        error!("{what} is missing; usage: {}", self.syntax.usage)
    }

    pub(super) fn surplus(&self, word: &str) -> Error {
        error!("surplus word '{}'; usage: {}", excerpt(word), self.syntax.usage)
    }
}

/// The cells of a command, which may or may not be on the board.
#[derive(Clone, Debug, Default)]
pub struct Cells<'a> {
    /// A negative or huge number is `usize::MAX`.
    pub points: SmallVec<[Point; 1]>,
    /// The words that they were read from, if any, so that an error can repeat a cell as it was written.
    text: &'a str,
}

impl From<Point> for Cells<'_> {
    #[inline]
    fn from(point: Point) -> Self {
        Self { points: SmallVec::from_buf([point]), text: "" }
    }
}

impl PartialEq for Cells<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points
    }
}

impl Cells<'_> {
    /// The cells, unless one is off the board.
    #[inline]
    pub(super) fn on(&self, size: Size) -> Result<&[Point]> {
        let is_off = |&(x, y): &Point| size.cell_at(x, y).is_none();
        match self.points.iter().position(is_off) {
            None => Ok(&self.points),
            Some(index) => Err(self.off_the_board(index, size)),
        }
    }

    #[cold]
    fn off_the_board(&self, index: usize, size: Size) -> Error {
        match spellings(self.text).nth(index) {
            None => size.off_the_board(self.points[index].0, self.points[index].1),
            Some((x, Some(y))) => size.off_the_board(excerpt(x), excerpt(y)),
            Some((word, None)) => {
                let last = Notation::from(Labels::A1).column(size.width() - 1);
                let (word, rows) = (excerpt(word), size.height());
                error!(
                    OutOfBounds,
                    "{word} is off the board: the columns are a to {last}, and the rows 1 to {rows}"
                )
            }
        }
    }
}

/// Each cell in a text, as its two numbers or as its name alone.
fn spellings(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut words = operands(text).flat_map(split_at_commas);
    std::iter::from_fn(move || {
        let first = words.next()?;
        Some((first, if is_name(first) { None } else { words.next() }))
    })
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
}

fn pair(x: &str, y: &str) -> Result<Point> {
    Ok((integer(x)?.unwrap_or(usize::MAX), integer(y)?.unwrap_or(usize::MAX)))
}

fn named(word: &str, labels: Labels) -> Result<Point> {
    let advice = match (read_a1(word), labels) {
        (Some(point), Labels::A1) => return Ok(point),
        (None, Labels::A1) => "write its column's letter and then its row's number, such as b4",
        (Some(_), _) => "write X and Y as whole numbers, or first start a game with labels=a1",
        (None, _) => "write X and Y as whole numbers",
    };
    refuse!("'{}' is not a cell: {advice}", excerpt(word))
}

fn operands(text: &str) -> impl Iterator<Item = &str> {
    split(text, is_space).filter(|word| as_option(word).is_none())
}

pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn as_option(word: &str) -> Option<(&str, &str)> {
    word.bytes().position(|byte| byte == b'=').map(|at| (&word[..at], &word[at + 1..]))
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

/// `1,,2` stays whole, and so is refused later, because two commas most
/// likely mean that a variable in a script was empty.
fn split_at_commas(word: &str) -> impl Iterator<Item = &str> {
    let sound = !word.as_bytes().windows(2).any(|pair| pair == b",,");
    split(word, move |&byte| sound && byte == b',')
}

pub(super) fn check_length(what: &str, word: &str) -> Result<()> {
    let most = LIMITS.word_bytes;
    if word.len() > most {
        refuse!(LimitExceeded, "the {what} '{}' is longer than {most} bytes", excerpt(word));
    }
    Ok(())
}

/// A whole number that is not negative.
pub(super) fn count(what: &str, word: &str) -> Result<usize> {
    integer(word)?.ok_or_else(|| error!("{what} is {}, but cannot be negative", excerpt(word)))
}

/// A whole number of any length. `None` if it is negative, and `usize::MAX` if it is huge.
fn integer(word: &str) -> Result<Option<usize>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!(
            "'{}' is not a whole number: write digits alone, with a space between numbers",
            excerpt(word)
        );
    }
    let push = |sum: usize, digit: u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    let size = digits.bytes().fold(0, push);
    Ok((size == 0 || digits.len() == word.len()).then_some(size))
}
