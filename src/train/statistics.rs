//! Intervals for the tables that are printed here.

/// The mean, and half of its 95% interval.
pub fn mean_and_reach(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (mean, 1.96 * (squares / (count - 1.0) / count).sqrt())
}

/// The mean of some differences in the chance of winning, in points and with its interval.
pub fn points(differences: &[f64]) -> String {
    let (mean, reach) = mean_and_reach(differences);
    format!("{:+.2} ± {:.2}", 100.0 * mean, 100.0 * reach)
}
