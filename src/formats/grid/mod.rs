//! A board or a position as rows of cells, in any of the usual dialects.
//!
//! `page` finds the lines that may be rows, and `split` cuts them into cells. `frame` removes labels
//! and a size line. `meaning` decides what the symbols stand for, and checks the numbers against that.

mod brackets;
mod frame;
mod labels;
mod meaning;
mod page;
mod size_line;
mod split;
mod title;
mod token;

pub use meaning::{Doubts, read_layout, read_position};
pub use title::body;
