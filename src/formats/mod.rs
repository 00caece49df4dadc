//! Pictures of a game, and the files that other programs keep boards and games in.

mod emoji;
mod file;
mod format;
mod grid;
mod kind;
mod lines;
mod percent;
mod picture;
mod replay;
mod scene;
mod svg;
mod text;

pub use file::{BoardFile, LONGEST_SIDE_READ_ELSEWHERE, Reader as BoardReader};
pub use format::{Format, MAX_FILE_BYTES};
pub use kind::FileKind;
pub use lines::{decode, lines};
pub use percent::percent;
pub use picture::Picture;
pub use replay::{Clicks, Replay};
pub use text::{close_up, grid, styled_grid};
