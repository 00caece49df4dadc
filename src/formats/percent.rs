//! Probabilities for people.

/// A probability as a whole percentage, in which 0 and 100 still mean proved.
pub fn percent(probability: f64) -> String {
    match (probability * 100.0).round() {
        0.0 if probability > 0.0 => "<1%".into(),
        100.0 if probability < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}
