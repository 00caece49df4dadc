//! Pictures of a game, and the files that other programs keep boards in.

pub mod file;
mod percent;
mod picture;
mod scene;
mod svg;
mod text;

pub use percent::percent;
pub use picture::Picture;
pub use scene::{Ring, Scene};
pub use svg::Drawing;
pub use text::labelled_grid;
