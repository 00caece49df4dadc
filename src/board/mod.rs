//! Sizes, cells, where the mines are, and what a player sees.

mod grid;
mod layout;
mod measure;
mod position;
mod size;

pub use grid::{CellSet, Grid};
pub use layout::Layout;
pub use position::{EXPLODED, FLAG, HIDDEN, MINE, Position, Tile, WRONG_FLAG};
pub use size::{Cell, DIRECTIONS, MAX_SIDE, MAX_SOLVER_CELLS, Size};
