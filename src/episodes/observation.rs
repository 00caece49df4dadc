//! A position as a byte for each cell: -1 hidden, 0 to 8 open, and 9 a mine.

use crate::board::{EXPLODED, Position, Size};
use crate::error::{Result, refuse};

pub const HIDDEN_CODE: i8 = -1;
const MINE_CODE: i8 = 9;
/// The symbol for each code, from the lowest.
const SYMBOLS: &[u8; 11] = b".012345678X";

pub fn code(symbol: u8) -> i8 {
    match symbol {
        b'0'..=b'8' => (symbol - b'0') as i8,
        EXPLODED => MINE_CODE,
        _ => HIDDEN_CODE,
    }
}

impl Position {
    /// A position from an [observation](crate::Episode::observation), whose 9s count towards `mines`.
    pub fn from_observation(
        width: usize,
        height: usize,
        mines: usize,
        codes: &[i8],
    ) -> Result<Self> {
        let size = Size::new(width, height)?;
        if codes.len() != size.area() {
            refuse!(
                BadArgument,
                "{size} takes {} cells, and there are {}",
                size.area(),
                codes.len()
            );
        }
        let highest = codes.iter().map(|&code| code.wrapping_sub(HIDDEN_CODE) as u8).max();
        if highest > Some(SYMBOLS.len() as u8 - 1) {
            refuse!(BadArgument, "an observation holds -1 to 9");
        }
        let symbol = |&code: &i8| SYMBOLS[usize::from(code.wrapping_sub(HIDDEN_CODE) as u8)];
        let mut position = Self::hidden(size, mines);
        for (y, row) in codes.chunks(width).enumerate() {
            position.row_mut(y).iter_mut().zip(row).for_each(|(slot, code)| *slot = symbol(code));
        }
        Ok(position)
    }
}
