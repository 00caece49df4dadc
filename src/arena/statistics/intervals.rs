//! 95% confidence intervals.

/// The normal distribution's 97.5th percentile.
pub const Z: f64 = 1.959_963_984_540_054;

/// Wilson's interval for a win rate.
pub fn wilson(wins: u64, games: u64) -> [f64; 2] {
    let (won, lost, all) = (wins as f64, (games - wins) as f64, games as f64);
    let middle = (won + Z * Z / 2.0) / (all + Z * Z);
    let margin = Z * (won * lost / all.max(1.0) + Z * Z / 4.0).sqrt() / (all + Z * Z);
    [
        if wins == 0 { 0.0 } else { middle - margin },
        if wins == games { 1.0 } else { middle + margin },
    ]
}

/// Estimates how many more games would show a lead of this size, with a chance of 80%.
/// Returns `None` if the lead is so small that it prints as 0.00 points.
pub fn more_games_to_show(lead: f64, variance: f64, played: u64) -> Option<u64> {
    /// The normal distribution's 80th percentile.
    const POWER: f64 = 0.8416;
    if lead.abs() < 5e-5 {
        return None;
    }
    let games = (variance * ((Z + POWER) / lead).powi(2)) as u64;
    let more = games.saturating_sub(played) + 1;
    // The estimate is rough, so it is rounded up to two significant digits.
    Some(more.next_multiple_of(10_u64.pow(more.ilog10().saturating_sub(1))))
}

/// From SciPy: `binomtest(wins, games).proportion_ci(method="wilson")`.
#[test]
fn wilson_agrees_with_scipy() {
    for (wins, games, expected) in [
        (0, 10, [0.0, 0.27753279986288926]),
        (10, 10, [0.7224672001371109, 1.0]),
        (7, 20, [0.1811918241010821, 0.5671457233147637]),
        (411_300, 1_000_000, [0.4103359041953872, 0.41226477727678973]),
    ] {
        let interval = wilson(wins, games);
        assert!((0..2).all(|end| (interval[end] - expected[end]).abs() < 1e-12), "{interval:?}");
    }
}
