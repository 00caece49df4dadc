//! Centres the features and evens out their spreads, which makes descent much faster.

use super::sample::{Sample, Trial};
use crate::bot::network::{Network, UNITS};

/// How many samples the statistics of the features are taken from.
pub const SURVEYED: usize = 20_000;

pub struct Scaling {
    centre: Vec<f32>,
    factor: Vec<f32>,
}

impl Scaling {
    pub fn of(samples: &[Sample]) -> Self {
        let (mut count, mut sums) = (0.0, Vec::new());
        for features in samples.iter().take(SURVEYED).flatten().flat_map(Trial::features) {
            count += 1.0;
            sums.resize(features.len(), (0.0, 0.0));
            for (&byte, (sum, squares)) in features.iter().zip(&mut sums) {
                *sum += f64::from(byte);
                *squares += f64::from(byte) * f64::from(byte);
            }
        }
        // The first feature is the bias.
        let mut scaling = Self { centre: vec![0.0], factor: vec![1.0 / 255.0] };
        for (sum, squares) in sums.into_iter().skip(1) {
            let mean = sum / count;
            scaling.centre.push(mean as f32);
            let deviation = (squares / count - mean * mean).max(0.0).sqrt() as f32;
            // The 5 keeps a feature that seldom varies from getting a huge factor.
            scaling.factor.push(1.0 / (5.0 + deviation));
        }
        scaling
    }

    pub fn features(&self) -> usize {
        self.centre.len()
    }

    #[inline(always)]
    pub fn apply(&self, features: &[u8], scaled: &mut [f32]) {
        let scales = self.centre.iter().zip(&self.factor);
        for ((scaled, &byte), (centre, factor)) in scaled.iter_mut().zip(features).zip(scales) {
            *scaled = (f32::from(byte) - centre) * factor;
        }
    }

    /// The network that gives the same results from unscaled features.
    pub fn fold_into(&self, mut network: Network) -> Network {
        for feature in 1..self.features() {
            for unit in 0..UNITS {
                let weight = network.rows[feature][unit] * self.factor[feature];
                network.rows[0][unit] -= weight * self.centre[feature];
                network.rows[feature][unit] = weight * 255.0;
            }
        }
        network
    }
}
