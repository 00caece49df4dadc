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
            let (wanted, found) = (size.area(), codes.len());
            refuse!(BadArgument, "{size} takes {wanted} cells, and there are {found}");
        }
        // A code below -1 wraps round to a large index, so one comparison checks both ends.
        let index = |&code: &i8| code.wrapping_sub(HIDDEN_CODE) as u8;
        if codes.iter().map(index).max() > Some(SYMBOLS.len() as u8 - 1) {
            refuse!(BadArgument, "an observation holds -1 to 9");
        }
        let mut position = Self::hidden(size, mines);
        for (y, row) in codes.chunks(width).enumerate() {
            for (symbol, code) in position.row_mut(y).iter_mut().zip(row) {
                *symbol = SYMBOLS[usize::from(index(code))];
            }
        }
        Ok(position)
    }
}
