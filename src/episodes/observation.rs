//! A position as a byte for each cell: -1 hidden, 0 to 8 open, and 9 a mine.

use crate::board::{EXPLODED, HIDDEN, Position, Size};
use crate::error::{Result, refuse};

pub const HIDDEN_CODE: i8 = -1;
const MINE_CODE: i8 = 9;

pub fn code(symbol: u8) -> i8 {
    match symbol {
        b'0'..=b'8' => (symbol - b'0') as i8,
        EXPLODED => MINE_CODE,
        _ => HIDDEN_CODE,
    }
}

fn symbol(code: i8) -> u8 {
    let open = if code == MINE_CODE { EXPLODED } else { b'0'.wrapping_add_signed(code) };
    if code == HIDDEN_CODE { HIDDEN } else { open }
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
        // These loops have no branches or tables, so the compiler vectorises them.
        let is_code = |code: i8| (HIDDEN_CODE..=MINE_CODE).contains(&code);
        if !codes.iter().fold(true, |all, &code| all & is_code(code)) {
            refuse!(BadArgument, "an observation holds -1 to 9");
        }
        let symbols: Vec<u8> = codes.iter().map(|&code| symbol(code)).collect();
        let mut position = Self::hidden(size, mines);
        for (y, row) in symbols.chunks(width).enumerate() {
            position.row_mut(y).copy_from_slice(row);
        }
        Ok(position)
    }
}
