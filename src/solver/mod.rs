//! What follows from a [`Position`](crate::board::Position). The solver never sees a layout.
//!
//! [`Knowledge`] proves cells from one or two numbers. [`Counter`] does the rest by counting the
//! layouts that fit: `frontier` orders the cells, `graph` turns them into layers of states, and
//! `weigh` counts the paths through those.

mod analysis;
mod budget;
mod counter;
mod deduce;
mod estimate;
mod explain;
mod frontier;
mod graph;
mod hash;
mod knowledge;
mod look_ahead;
mod weigh;
mod weight;
mod window;

pub use analysis::{Analysis, clamp_unproved};
pub use budget::Budget;
pub use counter::{Counter, Failure};
pub use deduce::Logic;
pub use explain::Proof;
pub use hash::FastMap;
pub use knowledge::{Fact, Knowledge};
pub use look_ahead::{Overlap, Pairing};
pub use weight::Wide;
