//! Pictures of a game, and the files that other programs keep boards and games in.

mod emoji;
mod file;
mod foreign;
mod format;
mod grid;
mod lines;
mod percent;
mod picture;
mod replay;
mod scene;
mod svg;
mod text;

pub use file::{BoardFile, LONGEST_SIDE_READ_ELSEWHERE, Reader as BoardReader};
pub use foreign::refuse_foreign;
pub use format::{Format, MAX_FILE_BYTES};
pub use lines::{decode, lines};
pub use percent::percent;
pub use picture::Picture;
pub use replay::{Clicks, Replay};
pub use text::{Axis, excerpt, grid_with, labelled_grid};
