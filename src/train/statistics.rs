//! Intervals for the tables that are printed here.

use crate::bot::mean_and_margin;

/// The mean of some differences in the chance of winning, in percentage points, with its margin.
pub fn points(differences: impl ExactSizeIterator<Item = f64> + Clone) -> String {
    let (mean, margin) = mean_and_margin(differences);
    format!("{:+.2} ± {:.2}", 100.0 * mean, 100.0 * margin)
}
