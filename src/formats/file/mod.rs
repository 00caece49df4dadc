//! The files that other programs keep boards and positions in. `docs/formats.md` describes them.

mod board_file;
mod json;
mod link;
mod mbf;
mod mine;
mod reader;
mod tatham;

pub use board_file::BoardFile;
pub use link::LONGEST_SIDE_READ_ELSEWHERE;
pub use reader::Reader;
