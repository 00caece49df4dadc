//! Confidence intervals, and the sequential test.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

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

/// ln 20. The chance that the likelihood ratio ever favours the wrong side 20 to 1 is at most 5%.
const BOUND: f64 = 2.995_732_273_553_991;
/// The test assumes that the mean lead is normally distributed, which is false for very few games.
const FEWEST_GAMES: u64 = 30;

/// The two leads to decide between, in percentage points of win rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hypotheses {
    pub low: f64,
    pub high: f64,
}

impl FromStr for Hypotheses {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let points =
            |word: &str| word.trim().parse().ok().filter(|points: &f64| points.abs() <= 100.0);
        let pair = text.split_once(',').and_then(|(low, high)| points(low).zip(points(high)));
        let (low, high) = pair.context("give two leads in points, such as 0,0.3")?;
        ensure!(low < high, "the first must be less than the second");
        Ok(Self { low, high })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Low,
    High,
}

/// The test so far. It takes boards strictly in the order of their seeds.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sprt {
    #[serde(flatten)]
    pub hypotheses: Hypotheses,
    pub verdict: Option<Side>,
    pub games: u64,
    /// The log-likelihood ratio, which decides at `bound` or its negative.
    llr: f64,
    bound: f64,
    #[serde(skip)]
    moments: Moments,
}

impl Sprt {
    pub fn new(hypotheses: Hypotheses) -> Self {
        Self { hypotheses, bound: BOUND, ..Self::default() }
    }

    pub fn add(&mut self, first: GameResult, second: GameResult) {
        self.moments.add(first, second);
        self.games += 1;
        let (low, high) = (self.hypotheses.low / 100.0, self.hypotheses.high / 100.0);
        let lead = self.moments.lead();
        let above_midpoint = lead.mean - (low + high) / 2.0;
        self.llr = self.games as f64 * (high - low) * above_midpoint / lead.lead_variance();
        if self.games >= FEWEST_GAMES && self.llr.abs() >= BOUND {
            self.verdict = Some(if self.llr > 0.0 { Side::High } else { Side::Low });
        }
    }
}

/// The state of the test, for the progress bar and the report.
impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lead = 100.0 * self.moments.lead().mean;
        write!(f, "lead {lead:+.2}, LLR {:+.2} of ±{BOUND:.2}", self.llr)
    }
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

/// Whether a bot has survived more guesses than luck can explain, and so must have seen the mines.
///
/// Bet a stake `c` that each guess survives: multiply a capital of 1 by `e^(c * exposure)`, and for a
/// mine by `1 - c` too. Against an honest bot such a bet gains nothing on average. So by Ville's
/// inequality the capital ever reaches a million with a chance below one in a million. A bot may
/// cheat always or only now and then, so the capital is shared among large and small stakes.
pub fn is_too_lucky(risk_survived: f64, mines_guessed: u64) -> bool {
    const SHARES_AND_STAKES: [(f64, f64); 6] =
        [(0.5, 0.999), (0.1, 0.8), (0.1, 0.4), (0.1, 0.2), (0.1, 0.08), (0.1, 0.02)];
    let capital = SHARES_AND_STAKES.map(|(share, stake)| {
        share * (stake * risk_survived + (1.0 - stake).ln() * mines_guessed as f64).exp()
    });
    capital.iter().sum::<f64>() >= 1e6
}

/// Tests the confidence intervals and the sequential test on made-up bots whose true lead is known.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Stream;

    /// Two made-up bots. The second wins 40% of its games, and the first wins `0.4 + lead` of them.
    #[derive(Clone, Copy)]
    struct BotPair {
        /// With luck, a score is 1 or 0. Without it, a score is an estimate of the chance of winning.
        has_luck: bool,
        /// The share of the boards on which they play differently. The whole lead comes from these.
        differing: f64,
        lead: f64,
    }

    /// Values of `has_luck` and `differing`.
    const KINDS: [(bool, f64); 4] = [(true, 0.5), (true, 0.1), (false, 1.0), (false, 0.1)];

    impl BotPair {
        fn play(self, stream: &mut Stream) -> [GameResult; 2] {
            let mut game = |rate: f64| {
                let (draw, variate) = (stream.fraction(), 0.2 * (stream.fraction() - 0.5));
                if self.has_luck {
                    return GameResult { score: f32::from(draw < rate), control_variate: 0.0 };
                }
                // Squaring skews the noise, as in real scores. Subtracting 1/3 makes its mean 0.
                let score = rate + 0.6 * (draw * draw - 1.0 / 3.0) + variate;
                GameResult { score: score as f32, control_variate: variate as f32 }
            };
            let (first, second) = (game(0.4 + self.lead / self.differing), game(0.4));
            [if stream.fraction() < self.differing { first } else { second }, second]
        }
    }

    #[test]
    fn intervals_cover_95_percent() {
        let mut stream = Stream::new("intervals");
        for ((has_luck, differing), games) in
            KINDS.into_iter().flat_map(|kind| [10, 100, 1000].map(|games| (kind, games)))
        {
            let bots = BotPair { has_luck, differing, lead: 0.02 };
            let mut covered = [0; 2];
            for _ in 0..2000 {
                let mut moments = Moments::default();
                for _ in 0..games {
                    let [first, second] = bots.play(&mut stream);
                    moments.add(first, second);
                }
                let intervals = [
                    (moments.first().rate_interval(), 0.42),
                    (moments.lead().lead_interval(), 0.02),
                ];
                for (count, ([low, high], truth)) in covered.iter_mut().zip(intervals) {
                    *count += u32::from((low..=high).contains(&truth));
                }
            }
            // 95% of 2,000 trials is 1,900, and three standard errors are 30. The upper limit catches
            // intervals that are too wide, which is allowed only when there are few games.
            let allowed = 1870..=if games == 1000 { 1975 } else { 2000 };
            assert!(
                covered.iter().all(|count| allowed.contains(count)),
                "{covered:?} with {has_luck}, {differing}, {games}"
            );
        }
    }

    #[test]
    fn the_sequential_test_errs_at_most_5_percent_at_both_ends() {
        let mut stream = Stream::new("sprt");
        for (has_luck, differing) in KINDS {
            for (lead, wrong) in [(0.0, Side::High), (0.03, Side::Low)] {
                let bots = BotPair { has_luck, differing, lead };
                let mut errors = 0;
                for _ in 0..2000 {
                    let mut test = Sprt::new(Hypotheses { low: 0.0, high: 3.0 });
                    while test.verdict.is_none() {
                        let [first, second] = bots.play(&mut stream);
                        test.add(first, second);
                    }
                    errors += u32::from(test.verdict == Some(wrong));
                }
                assert!(errors <= 100, "{errors} of 2000 with {has_luck}, {differing}, {lead}");
            }
        }
    }
}
