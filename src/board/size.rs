//! The shape of a board, and the names of its cells.

use std::fmt::{self, Display};
use std::ops::Range;

use crate::error::{Error, Result, error, refuse};
use crate::notation::Point;

pub const MAX_SIDE: usize = 4096;

/// The limit on pictures, no-guess boards and the solver.
pub const MAX_SOLVER_CELLS: usize = 1 << 20;

/// The way to each neighbour, row by row, so that direction `7 - d` is the opposite of `d`.
pub const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// An index into a board that has a wall one cell thick all round it, so that every cell has eight
/// neighbours at fixed offsets. Cells sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl Cell {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn plus(self, offset: i32) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}

/// A width and a height, each from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if width == 0 || height == 0 {
            refuse!("a board needs a width and a height of at least 1");
        }
        if width.max(height) > MAX_SIDE {
            let side = if width > MAX_SIDE { "wide" } else { "high" };
            refuse!(LimitExceeded, "the board is too {side}: the limit is {MAX_SIDE} cells a side");
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    pub fn width(self) -> usize {
        self.width as usize
    }

    pub fn height(self) -> usize {
        self.height as usize
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The distance from a cell to the one below it.
    pub fn stride(self) -> usize {
        self.width() + 2
    }

    pub fn area_with_wall(self) -> usize {
        self.stride() * (self.height() + 2)
    }

    /// Refuses a board that is too large for `job`.
    pub fn check_solver_limit(self, job: &str) -> Result<()> {
        if self.area() > MAX_SOLVER_CELLS {
            refuse!(
                LimitExceeded,
                "{self} is too large: {job} takes up to {MAX_SOLVER_CELLS} cells"
            );
        }
        Ok(())
    }

    /// The cell at coordinates known to be on the board.
    pub fn cell(self, x: usize, y: usize) -> Cell {
        debug_assert!(x < self.width() && y < self.height());
        Cell::from_index((y + 1) * self.stride() + x + 1)
    }

    pub fn cell_at(self, x: usize, y: usize) -> Option<Cell> {
        (x < self.width() && y < self.height()).then(|| self.cell(x, y))
    }

    pub fn checked_cell(self, x: usize, y: usize) -> Result<Cell> {
        self.cell_at(x, y).ok_or_else(|| self.off_the_board(x, y))
    }

    pub fn off_the_board(self, x: impl Display, y: impl Display) -> Error {
        let (right, bottom) = (self.width - 1, self.height - 1);
        error!(OutOfBounds, "({x}, {y}) is off the board: x is 0 to {right}, y is 0 to {bottom}")
    }

    pub fn xy(self, cell: Cell) -> Point {
        let stride = self.width + 2;
        ((cell.0 % stride - 1) as usize, (cell.0 / stride - 1) as usize)
    }

    /// Its columns and its rows.
    pub fn spans(self) -> [Range<usize>; 2] {
        [0..self.width(), 0..self.height()]
    }

    pub fn centre(self) -> Cell {
        self.cell(self.width() / 2, self.height() / 2)
    }

    /// The first cell, and how many indices there are from it to the last cell, wall included.
    pub fn span(self) -> (Cell, usize) {
        (self.cell(0, 0), self.stride() * self.height() - 2)
    }

    pub fn row(self, y: usize) -> impl Iterator<Item = Cell> + Clone {
        let first = self.cell(0, y).0;
        (first..first + self.width).map(Cell)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height()).flat_map(move |y| self.row(y))
    }

    pub fn offset(self, (dx, dy): (i32, i32)) -> i32 {
        dy * self.stride() as i32 + dx
    }

    /// The eight cells around one, in the order of [`DIRECTIONS`]. Some may be wall.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> [Cell; 8] {
        std::array::from_fn(|direction| cell.plus(self.offset(DIRECTIONS[direction])))
    }

    pub fn squared_distance(self, a: Cell, b: Cell) -> usize {
        let ((ax, ay), (bx, by)) = (self.xy(a), self.xy(b));
        ax.abs_diff(bx).pow(2) + ay.abs_diff(by).pow(2)
    }

    /// Puts the cells that are nearest to `centre` first. Those at the same distance keep their order.
    pub fn sort_around(self, centre: Cell, cells: &mut [Cell]) {
        cells.sort_by_cached_key(|&cell| self.squared_distance(centre, cell));
    }

    /// Whether two cells are neighbours, or the same.
    pub fn are_within_one(self, a: Cell, b: Cell) -> bool {
        let distance = a.index().abs_diff(b.index());
        distance <= 1 || distance.abs_diff(self.stride()) <= 1
    }

    /// The size of a board written `ROW/ROW/...` with the characters in `alphabet`.
    pub(super) fn of_rows(text: &str, alphabet: &str) -> Result<Self> {
        let width = text.find('/').unwrap_or(text.len());
        let mut allowed = [false; 256];
        alphabet.bytes().for_each(|byte| allowed[usize::from(byte)] = true);
        let mut height = 0;
        for (y, row) in text.split('/').enumerate() {
            if let Some(x) = row.bytes().position(|byte| !allowed[usize::from(byte)]) {
                let found = row[x..].chars().next().unwrap_or_default();
                let rest = format!(" is not a cell: use one of {alphabet}");
                return Err(error!("{found:?} at ").then_cell((x, y), rest));
            }
            if row.len() != width {
                refuse!("row {y} has {} cells, but row 0 has {width}", row.len());
            }
            height += 1;
        }
        Self::new(width, height)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
