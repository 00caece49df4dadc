//! Where the mines are.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Grid, Size};
use crate::error::{Error, Result, refuse};
use crate::notation::Point;
use crate::vector::gather_low_bits;

const MINE_BIT: u8 = 0x10;

/// Where the mines are. It parses from and prints as `..M/...`: rows of `.` and `M`.
///
/// ```
/// let layout: minewire::Layout = "..../..../...M".parse()?;
/// assert!(layout.is_mine(3, 2));
/// assert_eq!(layout.bbbv(), 1);
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
    /// The mines in the 3x3 block around each cell, plus `MINE_BIT` if the cell is one itself.
    cells: Grid<u8>,
    mines: usize,
}

impl Layout {
    pub(crate) fn empty(size: Size) -> Self {
        Self { size, cells: Grid::filled(size, 0), mines: 0 }
    }

    /// A layout from the cells that hold mines, as `(x, y)`. Fails if one is off the board or repeated.
    pub fn from_mines(
        width: usize,
        height: usize,
        mines: impl IntoIterator<Item = Point>,
    ) -> Result<Self> {
        let mut layout = Self::empty(Size::new(width, height)?);
        for (x, y) in mines {
            let cell = layout.size.checked_cell(x, y)?;
            if layout.has_mine(cell) {
                refuse!("the mine at ({x}, {y}) is given twice");
            }
            layout.toggle(cell);
        }
        Ok(layout)
    }

    /// From a bit for each cell, row by row, with the highest bit of a byte first.
    pub(crate) fn from_bitmap(size: Size, bitmap: &[u8]) -> Self {
        Self::from_flags(size, (0..size.area()).map(|at| bitmap[at / 8] & (0x80 >> (at % 8)) != 0))
    }

    /// From whether each cell is a mine, row by row.
    pub(crate) fn from_flags(size: Size, is_mine: impl Iterator<Item = bool>) -> Self {
        let mut layout = Self::empty(size);
        for (cell, _) in size.cells().zip(is_mine).filter(|&(_, is_mine)| is_mine) {
            layout.toggle(cell);
        }
        layout
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height()
    }

    /// The number of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Whether column `x` of row `y` holds a mine. A cell off the board does not.
    pub fn is_mine(&self, x: usize, y: usize) -> bool {
        self.size.cell_at(x, y).is_some_and(|cell| self.has_mine(cell))
    }

    /// The cells that hold mines, as `(x, y)`, row by row.
    pub fn mined(&self) -> Vec<Point> {
        self.mine_cells().map(|cell| self.size.xy(cell)).collect()
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn has_mine(&self, cell: Cell) -> bool {
        self.cells[cell] & MINE_BIT != 0
    }

    /// The number that a safe cell shows. For a mine it is more than 8.
    pub(crate) fn number(&self, cell: Cell) -> u8 {
        self.cells[cell]
    }

    pub(super) fn numbers(&self) -> &Grid<u8> {
        &self.cells
    }

    pub(crate) fn mines_in_row(&self, y: usize) -> impl Iterator<Item = bool> {
        self.cells.row(self.size, y).iter().map(|number| number & MINE_BIT != 0)
    }

    /// The mines of a row as bits, with column 0 lowest. The row must have at most 64 cells.
    pub(crate) fn mine_bits(&self, y: usize) -> u64 {
        let (eights, rest) = self.cells.row(self.size, y).as_chunks();
        let mut bits = 0;
        for number in rest.iter().rev() {
            bits = bits << 1 | u64::from(number & MINE_BIT != 0);
        }
        for &cells in eights.iter().rev() {
            let mines = gather_low_bits(u64::from_le_bytes(cells) >> MINE_BIT.ilog2());
            bits = bits << 8 | u64::from(mines);
        }
        bits
    }

    /// Lays a mine on a safe cell, or lifts one that is there.
    #[inline]
    pub(crate) fn toggle(&mut self, cell: Cell) {
        let is_lifted = self.has_mine(cell);
        self.mines = if is_lifted { self.mines - 1 } else { self.mines + 1 };
        // Each row of the 3x3 block changes in one 32-bit addition. The fourth byte gets 0, and is
        // on whichever side keeps it inside the grid.
        let rows =
            [((-1, -1), [1, 1, 1, 0]), ((-1, 0), [1, 1 + MINE_BIT, 1, 0]), ((-2, 1), [0, 1, 1, 1])];
        for (first, change) in rows {
            let bytes = self.cells.run_mut(cell.plus(self.size.offset(first)), 4);
            let bytes: &mut [u8; 4] = bytes.try_into().expect("the run is 4 long");
            let (old, change) = (u32::from_le_bytes(*bytes), u32::from_le_bytes(change));
            *bytes = (if is_lifted { old - change } else { old + change }).to_le_bytes();
        }
    }

    /// The cells with mines, row by row.
    pub(crate) fn mine_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.has_mine(cell))
    }

    /// Each row as `.` and `M`.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let symbol = |mine| if mine { 'M' } else { '.' };
        (0..self.height()).map(move |y| self.mines_in_row(y).map(symbol).collect())
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let symbols = text.bytes().filter(|&symbol| symbol != b'/');
        Ok(Self::from_flags(Size::of_rows(text, ".M*")?, symbols.map(|symbol| symbol != b'.')))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rows().collect::<Vec<_>>().join("/"))
    }
}
