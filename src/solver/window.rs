//! Sets of nearby cells as bits.
//!
//! A *mask* has a bit for each of a cell's eight directions. A *window* is an 8x8 block of the
//! board in a `u64`, in which the masks of different cells can be compared.

use crate::board::DIRECTIONS;

/// The bit of the cell `(dx, dy)` away from a window's top left corner.
pub const fn bit(dx: i32, dy: i32) -> u32 {
    (dy * 8 + dx) as u32
}

/// Each mask as a window, with its cell at (1, 1).
pub static SPREAD: [u64; 256] = windows(1);

/// For each mask, the cells in it or next to it, with the mask's own cell at (2, 2).
pub static REACH: [u64; 256] = windows(0x07_07_07);

/// The number of cells in each mask. Baseline x86-64 has no instruction for it.
static LEN: [u8; 256] = {
    let mut table = [0; 256];
    let mut mask = 0;
    while mask < 256 {
        table[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    table
};

/// Stamps `shape` at every cell of every mask.
const fn windows(shape: u64) -> [u64; 256] {
    let mut table = [0; 256];
    let mut mask = 1_usize;
    while mask < 256 {
        let (dx, dy) = DIRECTIONS[mask.trailing_zeros() as usize];
        table[mask] = table[mask & (mask - 1)] | shape << bit(dx + 1, dy + 1);
        mask += 1;
    }
    table
}

pub fn len(mask: u8) -> u8 {
    LEN[usize::from(mask)]
}

/// The mask that leads back from the neighbour in `direction`.
pub fn back(direction: usize) -> u8 {
    0x80 >> direction
}

/// The positions of the bits that are set, lowest first.
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The mask of the cell at (1, 1) in a window.
pub fn mask_of(window: u64) -> u8 {
    (window & 7 | window >> 5 & 8 | window >> 6 & 0x10 | window >> 11 & 0xe0) as u8
}
