//! The first click.

use crate::board::{Cell, Size};
use crate::deal::First;

/// The best first click. A corner is the likeliest cell to be a 0. When a 0 is promised, a cell a
/// little way in opens more, and still reaches the corner, where guesses are otherwise common.
pub fn opening(size: Size, first: First) -> Cell {
    let inset = match first {
        First::Zero if size.area() > 256 => 3,
        First::Zero => 2,
        First::Safe | First::Any => 0,
    };
    size.cell(inset.min((size.width() - 1) / 2), inset.min((size.height() - 1) / 2))
}
