//! The features of a position, in the order in which the network takes them.

use super::board::{Corners, Numbers, WorkLeft};
use super::frontier::{Components, Doubt};
use super::guesses::Guesses;
use super::safe_cells::SafeCells;
use super::set::{FeatureSet, features};
use super::traps::Traps;
use crate::bot::network::survey::Survey;

features! {
    pub struct Features {
        /// Always 1. It must come first.
        bias: f32,
        work_left: WorkLeft,
        corners: Corners,
        numbers: Numbers,
        doubt: Doubt,
        components: Components,
        safe_cells: SafeCells,
        guesses: Guesses,
        traps: Traps,
    }
}

/// The value of each feature.
pub type Inputs = [f32; Features::COUNT];

impl Survey<'_> {
    pub fn features(&self) -> Inputs {
        let features = Features {
            bias: 1.0,
            work_left: WorkLeft::of(self),
            corners: Corners::of(self),
            numbers: Numbers::of(self),
            doubt: Doubt::of(self),
            components: Components::of(self),
            safe_cells: SafeCells::of(self),
            guesses: Guesses::of(self),
            traps: Traps::of(self),
        };
        features.values()
    }
}
