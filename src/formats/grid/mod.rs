//! A board or a position as rows of cells, in any of the usual dialects.
//!
//! There is one rule. `page` finds the lines, `split` cuts them into cells, `frame` takes off what is
//! provably no cell, and `meaning` finds the reading of the marks that is consistent.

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
