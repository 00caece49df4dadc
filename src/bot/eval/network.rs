//! A small neural network that gives a position's worth from its features.

use super::features::{FEATURES, Inputs};
use crate::vector;

pub const UNITS: usize = 24;

/// A row for each feature, and last the output's.
pub type Weights = [[f32; UNITS]; FEATURES + 1];

/// One hidden layer, whose weighted sum is the logarithm of the worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub weights: Weights,
}

impl Network {
    /// It gives every position a worth of 1, so that the safest guess scores best.
    pub const FLAT: Self = Self { weights: [[0.0; UNITS]; FEATURES + 1] };

    /// A position's chance of being won, times a factor that is much the same for all those near it.
    pub fn worth(&self, features: &Inputs) -> f32 {
        vector::best().dispatch(
            #[inline(always)]
            || self.output(&self.preactivations(features)),
        )
    }

    /// The weighted sum that goes into each unit.
    #[inline(always)]
    pub fn preactivations(&self, features: &Inputs) -> [f32; UNITS] {
        let mut sums = [0.0; UNITS];
        for (weights, feature) in self.weights.iter().zip(features) {
            for unit in 0..UNITS {
                sums[unit] += weights[unit] * feature;
            }
        }
        sums
    }

    #[inline(always)]
    pub fn output(&self, preactivations: &[f32; UNITS]) -> f32 {
        let units = preactivations.map(squareplus);
        let log: f32 = units.iter().zip(&self.weights[FEATURES]).map(|(a, b)| a * b).sum();
        // (1 + x/1024)^1024 is close to `exp`, whose last bits would differ between platforms.
        let log = f64::from(log).clamp(-50.0, 50.0);
        (0..10).fold(1.0 + log / 1024.0, |power, _| power * power) as f32
    }
}

/// A smooth `max(0, x)`.
#[inline(always)]
pub fn squareplus(x: f32) -> f32 {
    0.5 * (x + (x * x + 1.0).sqrt())
}
