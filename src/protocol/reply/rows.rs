//! The rows of a board in a reply.

use serde::{Serialize, Serializer};

use crate::board::{HIDDEN, Layout, MINE, Size};
use crate::game::Game;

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
        Self::new(game.size(), |y, row| game.write_row(y, row))
    }

    pub(crate) fn of_layout(layout: &Layout) -> Self {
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
