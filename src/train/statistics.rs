//! Intervals for the tables that are printed here.

use crate::bot::mean_and_margin;

/// The mean of some differences in the chance of winning, in points and with its interval.
pub fn points(differences: &[f64]) -> String {
    let (mean, margin) = mean_and_margin(differences.iter().copied());
    format!("{:+.2} ± {:.2}", 100.0 * mean, 100.0 * margin)
}
