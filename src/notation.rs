//! How cells are named for people.

use crate::keyword::keywords;

/// A cell's coordinates: its column `x` and its row `y`, from 0 at the top left.
pub type Point = (usize, usize);

keywords! {
    /// How pictures and sentences name a cell. Methods and replies always use `x` and `y`.
    #[derive(Default)]
    pub enum Labels {
        /// As `(x, y)`, both from 0.
        #[default]
        Xy = "xy",
        /// As in a spreadsheet: `b4` is x 1 and y 3. The column after `z` is `aa`.
        A1 = "a1",
    }
}

/// The protocol's labels, or a notation that only a frontend uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// As a game or a command has chosen.
    Labels(Labels),
    /// As `(row, column)`, both counted from this number.
    RowFirst(usize),
}

const LETTERS: usize = 26;

impl Default for Notation {
    fn default() -> Self {
        Labels::Xy.into()
    }
}

impl From<Labels> for Notation {
    fn from(labels: Labels) -> Self {
        Self::Labels(labels)
    }
}

impl Notation {
    pub(crate) fn labels(self) -> Option<Labels> {
        if let Self::Labels(labels) = self { Some(labels) } else { None }
    }

    pub(crate) fn column(self, x: usize) -> String {
        match (self, char::from(b'a' + (x % LETTERS) as u8)) {
            (Self::Labels(Labels::A1), letter) if x < LETTERS => letter.into(),
            (Self::Labels(Labels::A1), letter) => {
                format!("{}{letter}", self.column(x / LETTERS - 1))
            }
            _ => self.row(x),
        }
    }

    pub(crate) fn row(self, y: usize) -> String {
        match self {
            Self::Labels(labels) => (y + usize::from(labels == Labels::A1)).to_string(),
            Self::RowFirst(first) => (y + first).to_string(),
        }
    }

    /// A cell's name.
    pub fn name(self, (x, y): Point) -> String {
        match self {
            Self::Labels(Labels::Xy) => format!("({x}, {y})"),
            Self::Labels(Labels::A1) => self.column(x) + &self.row(y),
            Self::RowFirst(_) => format!("({}, {})", self.row(y), self.column(x)),
        }
    }
}

/// Reads a word such as `b4` or `B4`. A cell that no board has, such as `a0`, gets a huge x or y.
pub fn read_a1(word: &str) -> Option<Point> {
    let (letters, digits) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    if letters.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let column = letters.bytes().fold(0_usize, |column, letter| {
        let value = letter.to_ascii_lowercase() - b'a' + 1;
        column.saturating_mul(LETTERS).saturating_add(value.into())
    });
    Some((column - 1, digits.parse().unwrap_or(0_usize).wrapping_sub(1)))
}

#[test]
fn every_name_reads_back() {
    let a1 = Notation::from(Labels::A1);
    assert_eq!([25, 26, 701, 702].map(|x| a1.name((x, 9))), ["z10", "aa10", "zz10", "aaa10"]);
    for x in 0..5000 {
        assert_eq!(read_a1(&a1.name((x, x)).to_uppercase()), Some((x, x)));
    }
    assert_eq!(["b", "4", "4b", "b4c", "b-4", "é4"].map(read_a1), [None; 6]);
}
