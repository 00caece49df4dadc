//! Whole numbers and cells, as commands write them.

use crate::board::{Cell, Labels, Size, read_a1};
use crate::error::{Result, error, excerpt, refuse};

/// A cell as it was written, which may or may not be on the board.
#[derive(Clone, Copy, Debug)]
pub enum Point<'a> {
    /// Its two words, and their values unless one is negative.
    Pair([&'a str; 2], Option<(usize, usize)>),
    /// A word such as `b4`, with its x and y.
    Name(&'a str, (usize, usize)),
}

impl<'a> Point<'a> {
    pub(super) fn new(x: &'a str, y: &'a str) -> Result<Self> {
        Ok(Self::Pair([x, y], integer(x)?.zip(integer(y)?)))
    }

    pub(super) fn named(word: &'a str, labels: Labels) -> Result<Self> {
        let advice = match (read_a1(word), labels) {
            (Some(xy), Labels::A1) => return Ok(Self::Name(word, xy)),
            (None, Labels::A1) => "write its column's letter and then its row's number, such as b4",
            (Some(_), _) => "write X and Y as whole numbers, or first start a game with labels=a1",
            (None, _) => "write X and Y as whole numbers",
        };
        refuse!(BadArgument, "'{}' is not a cell: {advice}", excerpt(word))
    }

    /// Reads `X,Y`, or a word such as `b4`.
    pub(super) fn of_option(key: &str, value: &'a str, labels: Labels) -> Result<Self> {
        match value.split_once(',') {
            Some((x, y)) if !y.is_empty() => Self::new(x, y),
            None if read_a1(value).is_some() => Self::named(value, labels),
            _ => refuse!(
                BadArgument,
                "'{}' is not a cell: write {key}=X,Y, with no spaces",
                excerpt(value)
            ),
        }
    }

    pub(super) fn xy_on(self, size: Size) -> Result<(usize, usize)> {
        self.on(size).map(|cell| size.xy(cell))
    }

    /// Its error names the cell in the way that it was written.
    pub(super) fn on(self, size: Size) -> Result<Cell> {
        match self {
            Self::Pair([x, y], xy) => {
                let cell = xy.and_then(|(x, y)| size.cell_at(x, y));
                cell.ok_or_else(|| size.off_the_board(excerpt(x), excerpt(y)))
            }
            Self::Name(word, (x, y)) => size.cell_at(x, y).ok_or_else(|| {
                let (word, last) = (excerpt(word), Labels::A1.column(size.width() - 1));
                let rows = size.height();
                error!(
                    OutOfBounds,
                    "{word} is off the board: the columns are a to {last}, and the rows 1 to {rows}"
                )
            }),
        }
    }
}

/// A whole number of any length. `None` if it is negative, and `usize::MAX` if it is huge.
pub(super) fn integer(word: &str) -> Result<Option<usize>> {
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
