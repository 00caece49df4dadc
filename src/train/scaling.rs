//! Centres the features, evens out their spreads and removes their correlation, which speeds descent up.
//!
//! Rivals differ much less than positions do, and many features are nearly the same. Without
//! whitening, descent is still far from the best weights when the samples run out.

use super::lessons::{Sample, Trial};
use crate::bot::network::{Network, Row, UNITS};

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

/// How much of what rivals have in common is left in the covariance.
const COMMON_SHARE: f32 = 0.14;
/// This is added to its diagonal, so that a direction with hardly any variance is not fitted to noise.
const RIDGE: f32 = 0.1;

/// The Cholesky factor of the covariance of the differences between rivals, with a mean variance of 1.
pub struct Whitening {
    lower: Vec<Vec<f32>>,
}

impl Whitening {
    pub fn of(samples: &[Sample], scaling: &Scaling) -> Self {
        let mut lower = covariance(samples, scaling);
        let variances: f32 = lower.iter().enumerate().map(|(at, row)| row[at]).sum();
        let mean_variance = variances / lower.len() as f32;
        for row in 0..lower.len() {
            for column in 0..=row {
                let ridge = if row == column { RIDGE } else { 0.0 };
                let entry = (lower[row][column] / mean_variance + ridge) / (1.0 + RIDGE);
                let explained: f32 = (0..column).map(|at| lower[row][at] * lower[column][at]).sum();
                let rest = entry - explained;
                lower[row][column] =
                    if row == column { rest.sqrt() } else { rest / lower[column][column] };
            }
        }
        Self { lower }
    }

    /// Turns a gradient into that for the weights of uncorrelated features.
    #[inline(always)]
    pub fn whiten(&self, gradient: &mut [Row]) {
        for (row, factors) in self.lower.iter().enumerate() {
            let mut rest = gradient[row];
            for (earlier, &factor) in gradient[..row].iter().zip(factors) {
                subtract(&mut rest, earlier, factor);
            }
            gradient[row] = rest.map(|rest| rest / factors[row]);
        }
    }

    /// Turns a step in those weights into a step in the real ones.
    #[inline(always)]
    pub fn unwhiten(&self, step: &mut [Row]) {
        for (row, factors) in self.lower.iter().enumerate().rev() {
            let solved = step[row].map(|rest| rest / factors[row]);
            step[row] = solved;
            for (earlier, &factor) in step[..row].iter_mut().zip(factors) {
                subtract(earlier, &solved, factor);
            }
        }
    }
}

#[inline(always)]
fn subtract(from: &mut Row, row: &Row, factor: f32) {
    for unit in 0..UNITS {
        from[unit] -= row[unit] * factor;
    }
}

/// The lower triangle, times a constant.
fn covariance(samples: &[Sample], scaling: &Scaling) -> Vec<Vec<f32>> {
    let features = scaling.features();
    let mut sums: Vec<_> = (0..features).map(|row| vec![0.0; row + 1]).collect();
    let mut scaled = vec![0.0; features];
    for sample in samples.iter().take(SURVEYED) {
        let mut rivals = vec![vec![0.0; features]; sample.len()];
        let mut common = vec![0.0; features];
        for (trial, mean) in sample.iter().zip(&mut rivals) {
            for (&chance, bytes) in trial.chances.iter().zip(trial.features()) {
                scaling.apply(bytes, &mut scaled);
                add(mean, &scaled, chance);
            }
            add(&mut common, mean, 1.0 / sample.len() as f32);
        }
        for mut difference in rivals {
            add(&mut difference, &common, COMMON_SHARE - 1.0);
            for (row, &value) in sums.iter_mut().zip(&difference) {
                add(row, &difference, value);
            }
        }
    }
    sums
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value * factor;
    }
}

#[test]
fn whitening_and_unwhitening_divide_by_the_covariance() {
    // The covariance is [[4, 2], [2, 10]], which takes (1, 2) to (8, 22).
    let whitening = Whitening { lower: vec![vec![2.0], vec![1.0, 3.0]] };
    let mut rows = [[8.0; UNITS], [22.0; UNITS]];
    whitening.whiten(&mut rows);
    whitening.unwhiten(&mut rows);
    assert_eq!(rows, [[1.0; UNITS], [2.0; UNITS]]);
}
