//! A value for each cell, and sets of cells.

use std::ops::{Index, IndexMut};

use super::{Cell, Size};

/// A value for each cell of a board and of the wall around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid<T>(Vec<T>);

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self(vec![value; size.area_with_wall()])
    }

    /// From a value for each cell and for the wall, in the order of their indices.
    pub fn from_values(values: Vec<T>) -> Self {
        Self(values)
    }

    pub fn walled(size: Size, inside: T, wall: T) -> Self {
        let mut grid = Self::filled(size, wall);
        (0..size.height()).for_each(|y| grid.row_mut(size, y).fill(inside));
        grid
    }

    /// Every value, the wall's too, in the order of the cells' indices.
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// The values without the wall's, row by row.
    pub fn into_inside(mut self, size: Size) -> Vec<T> {
        for y in 0..size.height() {
            let first = size.cell(0, y).index();
            self.0.copy_within(first..first + size.width(), y * size.width());
        }
        self.0.truncate(size.area());
        self.0
    }

    /// Makes scratch space large enough for a board, keeping the values that it has.
    pub fn grow(&mut self, size: Size, value: T) {
        if self.0.len() < size.area_with_wall() {
            self.0.resize(size.area_with_wall(), value);
        }
    }

    pub fn row(&self, size: Size, y: usize) -> &[T] {
        self.run(size.cell(0, y), size.width())
    }

    pub fn row_mut(&mut self, size: Size, y: usize) -> &mut [T] {
        self.run_mut(size.cell(0, y), size.width())
    }

    /// The values of `len` cells in a row.
    #[inline(always)]
    pub fn run(&self, first: Cell, len: usize) -> &[T] {
        &self.0[first.index()..first.index() + len]
    }

    pub fn run_mut(&mut self, first: Cell, len: usize) -> &mut [T] {
        &mut self.0[first.index()..first.index() + len]
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

/// A set of cells that always lists them row by row, whatever order they came in.
#[derive(Clone, Debug, Default)]
pub struct CellSet(Vec<u64>);

impl CellSet {
    pub fn new(size: Size) -> Self {
        Self(vec![0; size.area_with_wall().div_ceil(64)])
    }

    pub fn set(&mut self, cell: Cell, member: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = (*word & !(1 << bit)) | (u64::from(member) << bit);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.iter_from(Cell::default())
    }

    /// The members from `first` on.
    pub fn iter_from(&self, first: Cell) -> impl Iterator<Item = Cell> {
        let mut at = first.index() / 64;
        let mut word = self.0[at] & (u64::MAX << (first.index() % 64));
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1; // Clears the lowest bit that is set.
            Some(Cell::from_index(at * 64 + bit))
        })
    }
}
