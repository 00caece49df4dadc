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
        if let Some(code) = codes.iter().find(|code| !(HIDDEN_CODE..=MINE_CODE).contains(code)) {
            refuse!(BadArgument, "an observation holds -1 to 9, not {code}");
        }
        let symbol = |&code: &i8| match code {
            HIDDEN_CODE => HIDDEN,
            MINE_CODE => EXPLODED,
            number => b'0' + number as u8,
        };
        let mut position = Self::hidden(size, mines);
        for (y, row) in codes.chunks(width).enumerate() {
            position.row_mut(y).iter_mut().zip(row).for_each(|(slot, code)| *slot = symbol(code));
        }
        Ok(position)
    }
}
