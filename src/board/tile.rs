//! What one cell shows.

use std::fmt;

use crate::error::{Error, error, excerpt};

// The protocol's characters. Boards hold these bytes, so that a reply copies whole rows.
pub const HIDDEN: u8 = b'.';
pub const FLAG: u8 = b'F';
pub const MINE: u8 = b'M';
pub const EXPLODED: u8 = b'X';
pub const WRONG_FLAG: u8 = b'W';

/// What a player sees in one cell. It prints as the protocol's character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `.`
    Hidden,
    /// `F`: hidden, with a flag.
    Flag,
    /// `0` to `8`: open, with the number of mines around it.
    Open(u8),
    /// `M`: a mine that is shown after the end, or is known in a position.
    Mine,
    /// `X`: a mine that was opened.
    Exploded,
    /// `W`: after the end, a flag on a safe cell.
    WrongFlag,
}

impl Tile {
    /// Every tile that a cell can show.
    pub const ALL: &[Self] = {
        use Tile::*;
        &[
            Hidden,
            Flag,
            Open(0),
            Open(1),
            Open(2),
            Open(3),
            Open(4),
            Open(5),
            Open(6),
            Open(7),
            Open(8),
            Mine,
            Exploded,
            WrongFlag,
        ]
    };

    pub(crate) fn from_symbol(symbol: u8) -> Self {
        match symbol {
            b'0'..=b'8' => Self::Open(symbol - b'0'),
            FLAG => Self::Flag,
            MINE => Self::Mine,
            EXPLODED => Self::Exploded,
            WRONG_FLAG => Self::WrongFlag,
            _ => Self::Hidden,
        }
    }

    /// `None` for a number that no cell can show.
    pub(crate) fn symbol(self) -> Option<u8> {
        match self {
            Self::Hidden => Some(HIDDEN),
            Self::Flag => Some(FLAG),
            Self::Open(number) => (number <= 8).then(|| b'0' + number),
            Self::Mine => Some(MINE),
            Self::Exploded => Some(EXPLODED),
            Self::WrongFlag => Some(WRONG_FLAG),
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.symbol().map_or('?', char::from).fmt(f)
    }
}

/// Reads the character that it prints as.
impl std::str::FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let tile = Self::ALL.iter().copied().find(|tile| tile.to_string() == text);
        tile.ok_or_else(|| error!(BadArgument, "'{}' is not a tile", excerpt(text)))
    }
}
