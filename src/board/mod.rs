//! Sizes, cells, where the mines are, and what a player sees.

mod cell_set;
mod grid;
mod layout;
mod measure;
mod position;
mod size;
mod tile;
mod zini;

pub use cell_set::CellSet;
pub use grid::Grid;
pub use layout::Layout;
pub use position::Position;
pub use size::{Cell, DIRECTIONS, MAX_SIDE, MAX_SOLVER_CELLS, Size};
pub use tile::{EXPLODED, FLAG, HIDDEN, MINE, Tile, WRONG_FLAG};
