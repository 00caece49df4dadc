//! The files that other programs keep boards and positions in. `docs/formats.md` describes them.

mod format;
mod grid;
mod lines;
mod link;
mod mbf;
mod mine;
mod rawvf;

pub use format::{BoardFile, Format, MAX_FILE_BYTES};
pub use lines::{decode, lines};
