//! The words after a command's name: options, numbers and coordinates.

use super::limits::LIMITS;
use super::point::{Point, integer};
use crate::board::Labels;
use crate::error::{Error, Result, error, excerpt, parse_keyword, refuse};
use crate::keyword::{Keyword, one_of};

/// The game of a line without `game=`.
pub const DEFAULT_GAME: &str = "main";

/// The most options that a command takes, `id` included.
const MAX_OPTIONS: usize = 11;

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

    pub fn command(&self) -> &'static str {
        self.operands.syntax.name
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

    /// The cells in them. Each is a pair of numbers, or with `a1` labels also a word such as `b4`.
    pub(super) fn points(self, labels: Labels) -> impl Iterator<Item = Result<Point<'a>>> {
        let mut words = self.iter().flat_map(numbers);
        std::iter::from_fn(move || {
            let x = words.next()?;
            if x.starts_with(char::is_alphabetic) {
                return Some(Point::named(x, labels));
            }
            Some(match words.next() {
                Some(y) => Point::new(x, y),
                None => integer(x).and(Err(self.missing("Y"))),
            })
        })
    }

    /// How many cells they hold, if they are all well written.
    pub(super) fn count_points(self, labels: Labels) -> Result<usize> {
        self.points(labels).try_fold(0, |count, point| point.map(|_| count + 1))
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

/// A whole number that is not negative.
pub(super) fn count(what: &str, word: &str) -> Result<usize> {
    integer(word)?
        .ok_or_else(|| error!(BadArgument, "{what} is {}, but cannot be negative", excerpt(word)))
}
