//! Sets of nearby cells as bits.
//!
//! A *mask* is a `u8` with a bit for each of a cell's neighbours. A [`Bitboard`] is a `u64` with a
//! bit for each cell of an 8x8 block, in which the masks of different cells can be compared.
//!
//! ```text
//! mask        bitboard
//!  0  1  2     0  1  2  3  4  5  6  7
//!  3  .  4     8  9 10 11 12 13 14 15
//!  5  6  7    16 17 18 19 20 21 22 23
//!             24 25 26[27]28 29 30 31     27 is the centre: the cell that the caller is looking from
//!             ...
//!             56 57 58 59 60 61 62 63
//! ```

use std::ops::{BitOr, Sub};

use crate::board::{Cell, DIRECTIONS, Size};
use crate::vector::ones;

/// A place on a bitboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square(u32);

impl Square {
    pub const CENTRE: Self = Self(27);

    /// The square next to this one.
    #[inline]
    pub fn step(self, direction: usize) -> Self {
        let (dx, dy) = DIRECTIONS[direction % 8];
        Self(self.0.wrapping_add_signed(8 * dy + dx))
    }

    /// The cell on this square, when `centre` is on the centre.
    #[inline]
    pub fn cell(self, centre: Cell, size: Size) -> Cell {
        centre.plus(size.offset((self.0 as i32 % 8 - 3, self.0 as i32 / 8 - 3)))
    }

    /// The shift that moves a set of cells around square 9 to the same cells around this square.
    fn shift(self) -> u32 {
        self.0 - 9
    }
}

/// A set of cells within three steps of the centre.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bitboard(u64);

impl Bitboard {
    pub const CENTRE: Self = Self(1 << Square::CENTRE.0);

    /// The neighbours in `mask` of a square within two steps of the centre.
    #[inline]
    pub fn around(square: Square, mask: u8) -> Self {
        static MASKS: [u64; 256] = draw_masks();
        Self(MASKS[usize::from(mask)] << square.shift())
    }

    /// The reverse of [`around`](Self::around): the mask of a square's neighbours that are in the set.
    #[inline]
    pub fn mask_around(self, square: Square) -> u8 {
        let bits = self.0 >> square.shift();
        let (above, left, right, below) = (bits & 7, bits >> 8 & 1, bits >> 10 & 1, bits >> 16 & 7);
        (above | left << 3 | right << 4 | below << 5) as u8
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Its squares, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        ones(self.0).map(|bit| Square(bit as u32))
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Bitboard {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Each mask as a bitboard around square 9, which is the first square with eight neighbours.
const fn draw_masks() -> [u64; 256] {
    let mut table = [0; 256];
    let mut mask = 1_usize;
    while mask < 256 {
        let (dx, dy) = DIRECTIONS[mask.trailing_zeros() as usize];
        let without_lowest = mask & (mask - 1);
        table[mask] = table[without_lowest] | 1 << (9 + 8 * dy + dx);
        mask += 1;
    }
    table
}

/// The number of cells in a mask. It is a table because baseline x86-64 has no instruction for it.
pub fn mask_len(mask: u8) -> u8 {
    static LENGTHS: [u8; 256] = {
        let mut table = [0; 256];
        let mut mask = 0;
        while mask < 256 {
            table[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        table
    };
    LENGTHS[usize::from(mask)]
}

/// The mask that leads back from the neighbour in `direction`.
pub fn opposite(direction: usize) -> u8 {
    0x80 >> direction
}
