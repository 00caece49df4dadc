//! Counting the layouts that fit, which gives every cell's probability and all that can be proved.
//!
//! Unknown cells that touch the same numbers form a *group*, and groups that are joined by numbers
//! form a *component*. The unknown cells that touch no number are the *interior*.
//!
//! `exact` runs the steps. `walk` puts each component's groups in order, `graph` turns them into
//! layers of states, `bounds` checks the mine count, and `tables` counts the paths through the
//! layers, in the number types of `weight`. `pool` keeps the memory for the next count.

mod bounds;
mod exact;
mod graph;
mod pool;
mod tables;
mod walk;
mod weight;

pub use bounds::mine_range;
pub use exact::{Count, Failure, Progress, SMALL_BOARD_CELLS, Unfinished};
pub use graph::{Edge, FastMap, Graph};
pub use pool::PooledGraph;
pub use tables::Tables;
pub use weight::{WAYS, Weight, Wide, clamp_unproved, is_proof};
