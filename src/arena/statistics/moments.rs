//! Means and variances of two bots' scores on the same boards.

use super::intervals::Z;

/// With fewer games, fitting the control variate's slope would add more error than it removes.
const FEWEST_TO_FIT: f64 = 200.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct GameResult {
    /// With luck on, this is 1 for a win and 0 for a loss.
    pub score: f32,
    /// A number with a mean of 0 that rises and falls with the score. Subtracting a multiple of it
    /// keeps the mean score and reduces the variance. With luck on, it is always 0.
    pub control_variate: f32,
}

/// The sums of four columns, and of their products in pairs. The columns are the first bot's score
/// and control variate, and then the second bot's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub games: u64,
    sums: [f64; 4],
    products: [[f64; 4]; 4],
}

/// A mean, and how the values are spread around it.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub mean: f64,
    games: f64,
    squared_deviations: f64,
}

impl Moments {
    pub fn add(&mut self, first: GameResult, second: GameResult) {
        let values = [first.score, first.control_variate, second.score, second.control_variate];
        let values = values.map(f64::from);
        self.games += 1;
        for (row, value) in values.into_iter().enumerate() {
            self.sums[row] += value;
            for (product, other) in self.products[row].iter_mut().zip(values) {
                *product += value * other;
            }
        }
    }

    /// The first bot's scores, without the part that its control variate explains.
    pub fn first(&self) -> Spread {
        self.spread([1.0, -self.slope(0), 0.0, 0.0])
    }

    /// The first bot's score minus the second's, each corrected in the same way.
    pub fn lead(&self) -> Spread {
        self.spread([1.0, -self.slope(0), -1.0, self.slope(2)])
    }

    /// The least-squares slope of the score in column `score` on the control variate in the next one.
    fn slope(&self, score: usize) -> f64 {
        let variation = self.covariation(score + 1, score + 1);
        let can_fit = self.games as f64 >= FEWEST_TO_FIT && variation > 1e-9;
        if can_fit { self.covariation(score, score + 1) / variation } else { 0.0 }
    }

    fn covariation(&self, a: usize, b: usize) -> f64 {
        self.products[a][b] - self.sums[a] * self.sums[b] / self.games.max(1) as f64
    }

    /// The spread of a weighted sum of the four columns.
    fn spread(&self, weights: [f64; 4]) -> Spread {
        let (mut sum, mut squares) = (0.0, 0.0);
        for a in 0..4 {
            sum += weights[a] * self.sums[a];
            for b in 0..4 {
                squares += weights[a] * weights[b] * self.covariation(a, b);
            }
        }
        let games = self.games as f64;
        Spread { mean: sum / games.max(1.0), games, squared_deviations: f64::max(squares, 0.0) }
    }
}

impl Spread {
    /// Agresti and Coull's interval for a win rate, on fractional scores: two wins and two losses
    /// are added, so that a few games that happen to agree never look decisive.
    pub fn rate_interval(self) -> [f64; 2] {
        self.with(0.0, 2.0).with(1.0, 2.0).interval(self.mean).map(|end| end.clamp(0.0, 1.0))
    }

    /// As Agresti and Min do: half a game is added for each of the four outcomes of a pair of games.
    pub fn lead_interval(self) -> [f64; 2] {
        let padded = self.with(-1.0, 0.5).with(0.0, 1.0).with(1.0, 0.5);
        padded.interval(self.mean).map(|end| end.clamp(-1.0, 1.0))
    }

    /// A cautious variance of one game's lead. A sequential test tends to stop when, by chance, the
    /// rare large differences have not yet appeared, so three are added in each direction.
    pub fn lead_variance(self) -> f64 {
        let padded = self.with(-1.0, 3.0).with(1.0, 3.0);
        padded.squared_deviations / padded.games
    }

    /// Adds `weight` imaginary games that each have this value.
    fn with(self, value: f64, weight: f64) -> Self {
        let (games, gap) = (self.games + weight, value - self.mean);
        let squared_deviations = self.squared_deviations + gap * gap * weight * self.games / games;
        Self { mean: self.mean + gap * weight / games, games, squared_deviations }
    }

    fn interval(self, estimate: f64) -> [f64; 2] {
        let margin = Z * self.squared_deviations.sqrt() / self.games;
        [estimate.min(self.mean - margin), estimate.max(self.mean + margin)]
    }
}

/// From statsmodels: `DescrStatsW([1, -1, 0], weights=[a + .5, b + .5, n - a - b + 1])`, as `mean`
/// plus or minus 1.96 times `std / sqrt(n + 2)`.
#[test]
fn the_interval_of_a_lead_agrees_with_statsmodels() {
    let cases = [
        (0, 0, 50, [-0.037691615087308734, 0.037691615087308734]),
        (2, 0, 3, [-0.18141927747631736, 0.9814192774763174]),
        (12, 5, 100, [-0.011801075037416384, 0.14905597699820072]),
        (9_150, 8_700, 100_000, [0.0018814493844171547, 0.007118370619182773]),
    ];
    for (only_first, only_second, games, expected) in cases {
        let mut moments = Moments::default();
        for game in 0..games {
            let result = |won| GameResult { score: f32::from(won), control_variate: 0.0 };
            moments.add(result(game < only_first), result(game >= games - only_second));
        }
        let interval = moments.lead().lead_interval();
        assert!((0..2).all(|end| (interval[end] - expected[end]).abs() < 1e-12), "{interval:?}");
    }
}
