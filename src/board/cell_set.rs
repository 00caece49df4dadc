//! A set of cells, a bit each.

use super::{Cell, Size};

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
