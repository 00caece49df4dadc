//! The player's three small neural networks.

use super::features::{Candidate, FeatureSet, Features};
use crate::vector;

pub const UNITS: usize = 32;

/// A weight for each unit.
pub type Row = [f32; UNITS];

#[derive(Clone, Debug, PartialEq)]
pub struct Networks {
    /// A position's chance of being won, times a factor that is nearly equal for similar positions.
    pub value: Network,
    /// Predicts the mean value of a guess's outcomes without counting them, also up to a factor.
    pub policy: Network,
    /// The factor by which looking one move further is expected to change a position's value.
    pub forecast: Network,
}

impl Networks {
    /// They give 1 for everything, so that the safest guess scores best.
    pub fn flat() -> Self {
        Self {
            value: Network::flat(Features::COUNT),
            policy: Network::flat(Candidate::COUNT),
            forecast: Network::flat(Features::COUNT),
        }
    }
}

/// One hidden layer, whose weighted sum is the logarithm of the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// A row for each feature, followed by the row of output weights.
    pub rows: Vec<Row>,
}

impl Network {
    pub fn flat(features: usize) -> Self {
        Self { rows: vec![[0.0; UNITS]; features + 1] }
    }

    pub fn apply(&self, features: &[f32]) -> f32 {
        vector::run(
            #[inline(always)]
            || self.output(&self.preactivations(features)),
        )
    }

    /// The weighted sum that goes into each unit.
    #[inline(always)]
    pub fn preactivations(&self, features: &[f32]) -> Row {
        debug_assert_eq!(features.len() + 1, self.rows.len());
        let mut sums = [0.0; UNITS];
        for (weights, feature) in self.rows.iter().zip(features) {
            for unit in 0..UNITS {
                sums[unit] += weights[unit] * feature;
            }
        }
        sums
    }

    #[inline(always)]
    pub fn output(&self, preactivations: &Row) -> f32 {
        let (mut terms, weights) = ([0.0; UNITS], self.output_row());
        for unit in 0..UNITS {
            terms[unit] = squareplus(preactivations[unit]) * weights[unit];
        }
        // (1 + x/1024)^1024 is close to `exp`, whose last bits would differ between platforms.
        let log = f64::from(terms.iter().sum::<f32>()).clamp(-50.0, 50.0);
        (0..10).fold(1.0 + log / 1024.0, |power, _| power * power) as f32
    }

    #[inline(always)]
    pub fn output_row(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }
}

/// A smooth `max(0, x)`.
#[inline(always)]
pub fn squareplus(x: f32) -> f32 {
    0.5 * (x + (x * x + 1.0).sqrt())
}
