//! The words after a command's name: options, numbers and coordinates.

use super::limits::LIMITS;
use crate::board::{Cell, Size};
use crate::error::{Error, Result, error, excerpt, parse_keyword, refuse};
use crate::keyword::{Keyword, one_of};

/// The game of a line without `game=`.
pub const DEFAULT_GAME: &str = "main";

/// The most options that a command takes, `id` included.
const MAX_OPTIONS: usize = 9;

/// What a command takes.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub name: &'static str,
    pub usage: &'static str,
    /// The options, besides `id`.
    pub options: &'static [OptionSyntax],
}

#[derive(Clone, Copy)]
pub struct OptionSyntax {
    pub key: &'static str,
    /// Its values as `help` shows them, with the default first.
    pub values: &'static str,
    /// The command that an untrusted player must be allowed, to turn this option on.
    pub needs: Option<&'static str>,
}

impl Syntax {
    /// The keys of all its options.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().map(|option| option.key).chain(["id"])
    }
}

pub struct Arguments<'a> {
    pub(super) operands: Operands<'a>,
    /// In the order of the syntax's options, and then `id`.
    values: [Option<&'a str>; MAX_OPTIONS],
    /// The key of the first option that is unknown, repeated or empty.
    faulty: Option<(&'a str, Fault)>,
}

#[derive(Clone, Copy)]
enum Fault {
    Unknown,
    Repeated,
    Empty,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(syntax: &'static Syntax, text: &'a str) -> Self {
        let has_options = text.as_bytes().contains(&b'=');
        let (mut values, mut faulty) = ([None; MAX_OPTIONS], None);
        let words = split(if has_options { text } else { "" }, is_space);
        for (key, value) in words.filter_map(as_option) {
            let Some(index) = syntax.keys().position(|known| known.eq_ignore_ascii_case(key))
            else {
                faulty.get_or_insert((key, Fault::Unknown));
                continue;
            };
            if values[index].is_some() {
                faulty.get_or_insert((key, Fault::Repeated));
            } else if value.is_empty() {
                faulty.get_or_insert((key, Fault::Empty));
            }
            values[index] = Some(value);
        }
        Self { operands: Operands { syntax, text, has_options }, values, faulty }
    }

    /// The words, if there are at most `N`.
    pub(super) fn at_most<const N: usize>(&self) -> Result<[Option<&'a str>; N]> {
        let mut words = self.operands.iter();
        let taken = [(); N].map(|()| words.next());
        words.next().map_or(Ok(taken), |word| Err(self.surplus(word)))
    }

    pub fn option(&self, key: &str) -> Option<&'a str> {
        if !self.operands.has_options {
            return None;
        }
        self.values[self.operands.syntax.keys().position(|known| known == key)?]
    }

    pub fn keyword<K: Keyword>(&self, key: &str) -> Result<Option<K>> {
        self.option(key).map(|value| parse_keyword(key, value)).transpose()
    }

    /// Whether an option that is off by default is on.
    pub fn is_on(&self, key: &str) -> Result<bool> {
        Ok(self.keyword(key)?.unwrap_or(false))
    }

    /// The name of the game that the line is about. A command asks for it once it has read its other
    /// arguments, because a name or an id that is too long is the last of a line's own faults.
    pub fn game(&self) -> Result<&'a str> {
        check_length("id", self.option("id").unwrap_or(""))?;
        let name = self.option("game").unwrap_or(DEFAULT_GAME);
        check_length("game", name).map(|()| name)
    }

    pub(super) fn missing(&self, what: &str) -> Error {
        self.operands.missing(what)
    }

    pub(super) fn surplus(&self, word: &str) -> Error {
        error!(
            BadArgument,
            "surplus word '{}'; usage: {}",
            excerpt(word),
            self.operands.syntax.usage
        )
    }

    pub(super) fn check_options(&self) -> Result<()> {
        let Some((key, fault)) = self.faulty else { return Ok(()) };
        let (key, name) = (excerpt(key), self.operands.syntax.name);
        match fault {
            Fault::Unknown if key.is_empty() => {
                refuse!(BadArgument, "write an option as KEY=VALUE, with no spaces")
            }
            Fault::Unknown => refuse!(
                BadArgument,
                "unknown option '{key}': {name} takes {}",
                one_of(self.operands.syntax.keys())
            ),
            Fault::Repeated => refuse!(BadArgument, "the option '{key}' is given twice"),
            Fault::Empty => refuse!(
                BadArgument,
                "the option '{key}' is empty: write {key}=VALUE, with no spaces"
            ),
        }
    }
}

/// The words that are not options. They are split again whenever they are needed, so a line of any
/// length costs no memory.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    syntax: &'static Syntax,
    text: &'a str,
    has_options: bool,
}

impl<'a> Operands<'a> {
    pub(super) fn iter(self) -> impl Iterator<Item = &'a str> {
        split(self.text, is_space)
            .filter(move |word| !self.has_options || as_option(word).is_none())
    }

    /// The coordinates in them, which must come in pairs.
    pub(super) fn points(self) -> impl Iterator<Item = Result<Point<'a>>> {
        let mut numbers = self.iter().flat_map(numbers);
        std::iter::from_fn(move || {
            let x = numbers.next()?;
            Some(match numbers.next() {
                Some(y) => Point::new(x, y),
                None => integer(x).and(Err(self.missing("Y"))),
            })
        })
    }

    /// How many pairs they hold, if they are all pairs of whole numbers.
    pub(super) fn count_points(self) -> Result<usize> {
        self.points().try_fold(0, |count, point| point.map(|_| count + 1))
    }

    fn missing(self, what: &str) -> Error {
        error!(BadArgument, "{what} is missing; usage: {}", self.syntax.usage)
    }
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

/// Splits a word at commas. `1,,2` stays whole, and so is refused later, because two commas most
/// likely mean that a variable in a script was empty.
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

/// A whole number of any length. `None` if it is negative, and `usize::MAX` if it is huge.
fn integer(word: &str) -> Result<Option<usize>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!(
            BadArgument,
            "'{}' is not a whole number: write digits alone, with a space between numbers",
            excerpt(word)
        );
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
            Some((x, y)) if !y.is_empty() => Self::new(x, y),
            _ => refuse!(
                BadArgument,
                "'{}' is no cell: write {key}=X,Y, with no spaces",
                excerpt(value)
            ),
        }
    }

    pub(super) fn xy_on(self, size: Size) -> Result<(usize, usize)> {
        self.on(size).map(|cell| size.xy(cell))
    }

    pub(super) fn on(self, size: Size) -> Result<Cell> {
        match self.xy {
            Some((x, y)) if x < size.width() && y < size.height() => Ok(size.cell(x, y)),
            _ => Err(size.off_the_board(excerpt(self.words[0]), excerpt(self.words[1]))),
        }
    }
}

impl std::fmt::Display for Point<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{},{}", self.words[0], self.words[1])
    }
}
