//! What a player sees.

use std::fmt;

use super::{Cell, Grid, Layout, Size};
use crate::error::{Error, Result, error, excerpt, refuse};

const WALL: u8 = b'#';

/// What a player sees: the open numbers, the size and the mine count. It holds no secret, and it is
/// all that the solver is given.
///
/// ```
/// let analysis = minewire::Position::parse(".1...", 1)?.analyze()?;
/// assert_eq!(analysis.safe(), [(3, 0), (4, 0)]);
/// assert_eq!(analysis.probability(0, 0), Some(0.5));
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    /// The protocol's characters, so that a reply copies whole rows.
    symbols: Grid<u8>,
    mines: usize,
}

impl Position {
    pub(crate) fn hidden(size: Size, mines: usize) -> Self {
        Self { size, symbols: Grid::walled(size, HIDDEN, WALL), mines }
    }

    /// Reads rows separated by `/`. `0` to `8` are open, any of `.?HFW` is hidden, and `M` and `X`
    /// are known mines, which count towards `mines`.
    pub fn parse(rows: &str, mines: usize) -> Result<Self> {
        let mut position = Self::hidden(Size::of_rows(rows, "012345678.?HFWMX")?, mines);
        for (y, row) in rows.split('/').enumerate() {
            for (slot, symbol) in position.row_mut(y).iter_mut().zip(row.bytes()) {
                *slot = match symbol {
                    b'?' | b'H' => HIDDEN,
                    WRONG_FLAG => FLAG,
                    _ => symbol,
                };
            }
        }
        Ok(position)
    }

    /// A position from its tiles, row by row. Known mines count towards `mines`.
    pub fn from_tiles(
        width: usize,
        height: usize,
        mines: usize,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<Self> {
        let size = Size::new(width, height)?;
        let (mut position, mut tiles) = (Self::hidden(size, mines), tiles.into_iter());
        for cell in size.cells() {
            let (x, y) = size.xy(cell);
            position.symbols[cell] = match tiles.next().map(Tile::symbol) {
                Some(Some(WRONG_FLAG)) => FLAG,
                Some(Some(symbol)) => symbol,
                Some(None) => refuse!("the number at ({x}, {y}) is more than 8"),
                None => refuse!("the tiles end at ({x}, {y}), and {size} takes more"),
            };
        }
        if tiles.next().is_some() {
            refuse!("there are more tiles than the {} of {size}", size.area());
        }
        Ok(position)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height()
    }

    /// The number of mines on the whole board.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// The number in column `x` of row `y`, if that cell is open.
    pub fn number_at(&self, x: usize, y: usize) -> Option<u8> {
        self.number(self.size.cell_at(x, y)?)
    }

    /// What column `x` of row `y` shows, if that is on the board.
    pub fn tile(&self, x: usize, y: usize) -> Option<Tile> {
        Some(Tile::from_symbol(self.symbol(self.size.cell_at(x, y)?)))
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.height()).flat_map(|y| self.row(y)).map(|&symbol| Tile::from_symbol(symbol))
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Fails unless the layout has its numbers and its known mines. The mine count is not compared.
    pub(crate) fn check_fit(&self, layout: &Layout) -> Result<()> {
        if self.size != layout.size() {
            refuse!("the position is {}, but the layout is {}", self.size, layout.size());
        }
        let fits = |cell| match self.number(cell) {
            Some(number) => number == layout.number(cell),
            None => matches!(self.symbol(cell), HIDDEN | FLAG) || layout.has_mine(cell),
        };
        let Some(cell) = self.size.cells().find(|&cell| !fits(cell)) else { return Ok(()) };
        let truth =
            if layout.has_mine(cell) { "a mine".into() } else { layout.number(cell).to_string() };
        let error =
            error!(ImpossiblePosition, "the position has {} at ", char::from(self.symbol(cell)));
        Err(error.then_cell(self.size.xy(cell), format!(", where the layout has {truth}")))
    }

    /// The same position with all but these cells hidden.
    pub(crate) fn with_only(&self, cells: &[Cell]) -> Self {
        let mut position = Self::hidden(self.size, self.mines);
        cells.iter().for_each(|&cell| position.set(cell, self.symbol(cell)));
        position
    }

    pub(crate) fn symbol(&self, cell: Cell) -> u8 {
        self.symbols[cell]
    }

    pub(crate) fn set(&mut self, cell: Cell, symbol: u8) {
        self.symbols[cell] = symbol;
    }

    pub(crate) fn number(&self, cell: Cell) -> Option<u8> {
        Some(self.symbols[cell].wrapping_sub(b'0')).filter(|&number| number <= 8)
    }

    pub(crate) fn symbols(&self) -> &Grid<u8> {
        &self.symbols
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        self.symbols.row(self.size, y)
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u8] {
        self.symbols.row_mut(self.size, y)
    }
}

/// The rows, as [`Position::parse`] reads them.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<_> = (0..self.height()).map(|y| self.row(y)).collect();
        f.write_str(&String::from_utf8_lossy(&rows.join(&b'/')))
    }
}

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
        tile.ok_or_else(|| error!("'{}' is not a tile", excerpt(text)))
    }
}
