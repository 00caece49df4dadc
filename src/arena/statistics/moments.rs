//! Means and variances of two bots' scores on the same boards.

use super::intervals::Z;

/// With fewer games, fitting the windfall's slope would add more error than it takes out.
const FEWEST_TO_FIT: f64 = 200.0;

/// A game's score and its windfall. With luck, those are 1 or 0, and 0.
pub type Points = [f32; 2];

/// The sums of the first bot's score and windfall, the second's, and the products of those four.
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
    pub fn add(&mut self, first: Points, second: Points) {
        let values = [first[0], first[1], second[0], second[1]].map(f64::from);
        self.games += 1;
        for (row, value) in values.into_iter().enumerate() {
            self.sums[row] += value;
            for (product, other) in self.products[row].iter_mut().zip(values) {
                *product += value * other;
            }
        }
    }

    /// The first bot's scores, less the part that its windfalls explain.
    pub fn first(&self) -> Spread {
        self.spread([1.0, -self.slope(0), 0.0, 0.0])
    }

    /// Its lead over the second, in the same way.
    pub fn lead(&self) -> Spread {
        self.spread([1.0, -self.slope(0), -1.0, self.slope(2)])
    }

    /// The least-squares slope of the score in column `score` on the windfall in the next.
    fn slope(&self, score: usize) -> f64 {
        let variation = self.covariation(score + 1, score + 1);
        let can_fit = self.games as f64 >= FEWEST_TO_FIT && variation > 1e-9;
        if can_fit { self.covariation(score, score + 1) / variation } else { 0.0 }
    }

    fn covariation(&self, a: usize, b: usize) -> f64 {
        self.products[a][b] - self.sums[a] * self.sums[b] / self.games.max(1) as f64
    }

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

    /// As Agresti and Min do: half a game is added for each way that two results can fall.
    pub fn lead_interval(self) -> [f64; 2] {
        let padded = self.with(-1.0, 0.5).with(0.0, 1.0).with(1.0, 0.5);
        padded.interval(self.mean).map(|end| end.clamp(-1.0, 1.0))
    }

    /// The variance of one game's lead, on the safe side. A test that looks after every game would
    /// stop just when chance has hidden the rare large differences, so it assumes three each way.
    pub fn lead_variance(self) -> f64 {
        let padded = self.with(-1.0, 3.0).with(1.0, 3.0);
        padded.squared_deviations / padded.games
    }

    fn with(self, value: f64, weight: f64) -> Self {
        let (games, gap) = (self.games + weight, value - self.mean);
        let squared_deviations = self.squared_deviations + gap * gap * weight * self.games / games;
        Self { mean: self.mean + gap * weight / games, games, squared_deviations }
    }

    fn interval(self, estimate: f64) -> [f64; 2] {
        let reach = Z * self.squared_deviations.sqrt() / self.games;
        [estimate.min(self.mean - reach), estimate.max(self.mean + reach)]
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
            let wins = [game < only_first, game >= games - only_second];
            moments.add([wins[0].into(), 0.0], [wins[1].into(), 0.0]);
        }
        let interval = moments.lead().lead_interval();
        assert!((0..2).all(|end| (interval[end] - expected[end]).abs() < 1e-12), "{interval:?}");
    }
}
