//! What a match showed. It serialises as the JSON report.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::arena::results::{BadGame, BadMove, BotTally, MILLION, ReviewSummary, Tally, is_zero};
use crate::arena::statistics::{Moments, Sprt, more_games_to_show, wilson};

#[derive(Serialize)]
pub struct Report<'a> {
    pub(super) bots: Vec<Bot<'a>>,
    pub(super) pairs: Vec<Pair<'a>>,
    pub(super) game: &'a str,
    pub(super) salt: Option<&'a str>,
    pub(super) seeds: Vec<String>,
    /// `on` or `off`.
    pub(super) luck: &'static str,
    pub(super) allow: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sprt: Option<Sprt>,
}

#[derive(Serialize)]
pub struct Bot<'a> {
    pub name: &'a str,
    pub games: u64,
    /// With luck off, this is the win rate times the number of games.
    pub wins: u64,
    pub forfeits: u64,
    pub forfeits_by_cause: &'a BTreeMap<String, u64>,
    pub win_rate: f64,
    pub interval: [f64; 2],
    moves: u128,
    /// Measured in the processor time of the bot and the referee together.
    pub games_per_second: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub unplayed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<ReviewReport<'a>>,
}

/// Why a bot loses.
#[derive(Serialize)]
pub struct ReviewReport<'a> {
    pub games: u64,
    pub guesses: u64,
    pub needless_guesses: u64,
    pub extra_risk: f64,
    pub worst: &'a [BadGame],
    #[serde(skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// The unit of these three maps is one game.
    pub losses_by_verdict: BTreeMap<&'a str, f64>,
    pub losses_by_stage: BTreeMap<&'a str, f64>,
    pub given_away_by_stage: BTreeMap<&'a str, f64>,
    pub costliest: &'a [BadMove],
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub first: &'a str,
    pub second: &'a str,
    pub games: u64,
    /// The boards that only this bot won. With luck off, the sum of its leads where it was ahead.
    pub only_first: u64,
    pub only_second: u64,
    pub difference: f64,
    pub interval: [f64; 2],
    /// `None` if the interval includes 0.
    pub better: Option<&'a str>,
    /// If neither is better, about how many more games would show a difference of this size.
    pub more_games_needed: Option<u64>,
}

impl<'a> Report<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let (bots, header) = (&tally.bots, &tally.header);
        let has_luck = header.has_luck();
        let pairs = (0..bots.len())
            .flat_map(|a| (a + 1..bots.len()).map(move |b| Pair::new(&bots[a], &bots[b])));
        Self {
            bots: bots.iter().map(|totals| Bot::new(totals, has_luck)).collect(),
            pairs: pairs.collect(),
            game: &header.game,
            salt: header.salt.as_deref(),
            seeds: tally.seed_ranges().iter().map(|range| format!("{range:?}")).collect(),
            luck: if has_luck { "on" } else { "off" },
            allow: &header.allow,
            sprt: tally.sequential_test(),
        }
    }
}

impl<'a> Bot<'a> {
    fn new(totals: &'a BotTally, has_luck: bool) -> Self {
        let BotTally { games, wins, .. } = *totals;
        let (win_rate, interval) = if has_luck {
            (wins as f64 / games.max(1) as f64, wilson(wins, games))
        } else {
            let scores = totals.scores();
            (scores.mean.clamp(0.0, 1.0), scores.rate_interval())
        };
        Self {
            name: &totals.name,
            games,
            wins: (win_rate * games as f64).round() as u64,
            forfeits: totals.forfeits.values().sum(),
            forfeits_by_cause: &totals.forfeits,
            win_rate,
            interval,
            moves: totals.moves,
            games_per_second: games as f64 * 1e9 / totals.nanoseconds.max(1) as f64,
            unplayed: totals.unplayed,
            review: (totals.reviews.games > 0).then(|| ReviewReport::new(&totals.reviews)),
        }
    }
}

impl<'a> ReviewReport<'a> {
    fn new(summary: &'a ReviewSummary) -> Self {
        let total = &summary.total;
        let in_games = |sums: &'a BTreeMap<String, u64>| {
            sums.iter().map(|(key, &sum)| (key.as_str(), sum as f64 / MILLION)).collect()
        };
        Self {
            games: summary.games,
            guesses: total.guesses,
            needless_guesses: total.needless_guesses,
            extra_risk: total.extra_risk_ppm as f64 / MILLION,
            worst: &summary.worst_games,
            unjudged: total.unjudged,
            losses_by_verdict: in_games(&total.losses_by_verdict_ppm),
            losses_by_stage: in_games(&total.losses_by_stage_ppm),
            given_away_by_stage: in_games(&total.given_away_ppm),
            costliest: &summary.costliest_moves,
        }
    }
}

impl<'a> Pair<'a> {
    fn new(first: &'a BotTally, second: &'a BotTally) -> Self {
        let mut moments = Moments::default();
        let (mut first_ahead, mut second_ahead) = (0.0, 0.0);
        for (ours, theirs) in first.paired_results(second) {
            moments.add(ours, theirs);
            let lead = f64::from(ours.score - theirs.score);
            first_ahead += f64::max(lead, 0.0);
            second_ahead += f64::max(-lead, 0.0);
        }
        let (games, lead) = (moments.games, moments.lead());
        let [low, high] = lead.lead_interval();
        let (better, more_games_needed) = if low > 0.0 {
            (Some(first.name.as_str()), None)
        } else if high < 0.0 {
            (Some(second.name.as_str()), None)
        } else {
            (None, more_games_to_show(lead.mean, lead.lead_variance(), games))
        };
        Self {
            first: &first.name,
            second: &second.name,
            games,
            only_first: first_ahead.round() as u64,
            only_second: second_ahead.round() as u64,
            difference: lead.mean,
            interval: [low, high],
            better,
            more_games_needed,
        }
    }
}
