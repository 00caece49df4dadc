//! A small neural network that gives a position's worth from its features.

use super::features::{FEATURES, Features};

pub const UNITS: usize = 24;

/// A row for each feature, and last the units' own.
pub type Weights = [[f32; UNITS]; FEATURES + 1];

/// One layer of units, whose weighted sum is the logarithm of the worth.
pub struct Network {
    pub weights: Weights,
}

impl Network {
    /// A position's chance of being won, times a factor that is much the same for all those near it.
    pub fn worth(&self, features: &Features) -> f32 {
        self.output(&self.inputs(features))
    }

    /// What goes into each unit.
    pub fn inputs(&self, features: &Features) -> [f32; UNITS] {
        let mut inputs = [0.0; UNITS];
        for (weights, feature) in self.weights.iter().zip(features) {
            (0..UNITS).for_each(|unit| inputs[unit] += weights[unit] * feature);
        }
        inputs
    }

    pub fn output(&self, inputs: &[f32; UNITS]) -> f32 {
        let units = inputs.map(ramp);
        let log: f32 = units.iter().zip(&self.weights[FEATURES]).map(|(a, b)| a * b).sum();
        // This is close to `exp`, whose last bits would differ between platforms.
        let log = f64::from(log).clamp(-50.0, 50.0);
        (0..10).fold(1.0 + log / 1024.0, |power, _| power * power) as f32
    }
}

/// A smooth `max(0, input)`.
pub fn ramp(input: f32) -> f32 {
    0.5 * (input + (input * input + 1.0).sqrt())
}
