//! A position boiled down to measures that run from 0 to 1. Any change here needs the weights fitted again.

mod board;
mod frontier;
mod moves;
mod traps;

use super::survey::Survey;

pub const FEATURES: usize = 129;

/// The first is always 1.
pub type Features = [f32; FEATURES];

impl Survey<'_> {
    pub fn features(&self) -> Features {
        let parts: [&[f32]; 9] = [
            &[1.0],
            &self.work_left(),
            &self.corners(),
            &self.numbers(),
            &self.doubts(),
            &self.components(),
            &self.safe_cells(),
            &self.guesses(),
            &self.traps(),
        ];
        let features: Features = parts.concat().try_into().expect("FEATURES is their number");
        features.map(|feature| feature.clamp(0.0, 1.0))
    }
}

/// Scales a measure up to `most`, leaving more room for its small values.
fn root(value: f32, most: f32) -> f32 {
    (value.max(0.0) / most).sqrt()
}
