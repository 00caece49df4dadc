//! A sequential probability ratio test of one bot's lead over another.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::moments::{GameResult, Moments};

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
