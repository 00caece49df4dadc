//! Two cells that no number can tell apart.

use crate::board::{Cell, Size};

/// The chance that two cells are *twins*: that no cell next to just one of them can ever show a
/// number. `is_blind` gives that chance for one cell. It is 1 for a mine and for the wall.
#[inline]
pub fn twin_chance(size: Size, a: Cell, b: Cell, is_blind: impl Fn(Cell) -> f32) -> f32 {
    let all_blind = |own: Cell, other: Cell| {
        let mut chance = 1.0;
        for onlooker in size.neighbours(own) {
            if !size.are_within_one(onlooker, other) {
                chance *= is_blind(onlooker);
                if chance == 0.0 {
                    break;
                }
            }
        }
        chance
    };
    match all_blind(a, b) {
        0.0 => 0.0,
        chance => chance * all_blind(b, a),
    }
}

#[inline]
pub fn are_twins(size: Size, a: Cell, b: Cell, is_blind: impl Fn(Cell) -> bool) -> bool {
    twin_chance(size, a, b, |cell| is_blind(cell).into()) == 1.0
}
