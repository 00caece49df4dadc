//! What a match showed. It serialises as the JSON report.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::arena::results::{CostlyMove, Dossier, MILLION, Standing, Tally, is_zero};
use crate::arena::statistics::{Sprt, more_games_to_show, wilson};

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
    /// Without luck, those that the win rate stands for.
    pub wins: u64,
    pub forfeits: u64,
    pub forfeits_by_cause: &'a BTreeMap<String, u64>,
    pub win_rate: f64,
    pub interval: [f64; 2],
    moves: u128,
    /// By processor time, the bot's and the referee's.
    pub games_per_second: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub unplayed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Diagnosis<'a>>,
}

/// Why a bot loses.
#[derive(Serialize)]
pub struct Diagnosis<'a> {
    pub games: u64,
    pub guesses: u64,
    pub needless_guesses: u64,
    pub extra_risk: f64,
    pub worst: Vec<BadGame<'a>>,
    #[serde(skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// These three are in games.
    pub losses_by_verdict: BTreeMap<&'a str, f64>,
    pub losses_by_stage: BTreeMap<&'a str, f64>,
    pub given_away_by_stage: BTreeMap<&'a str, f64>,
    pub costliest: Vec<BadMove<'a>>,
}

#[derive(Serialize)]
pub struct BadGame<'a> {
    pub seed: u64,
    needless_guesses: u64,
    pub extra_risk: f64,
    pub replay: &'a [String],
}

#[derive(Serialize)]
pub struct BadMove<'a> {
    pub seed: u64,
    #[serde(flatten)]
    pub costly: &'a CostlyMove,
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub first: &'a str,
    pub second: &'a str,
    pub games: u64,
    /// Without luck, the sums of each one's leads.
    pub only_first: u64,
    pub only_second: u64,
    pub difference: f64,
    pub interval: [f64; 2],
    /// `None` if the interval includes 0.
    pub better: Option<&'a str>,
    /// If so, about how many more games would show a difference of this size.
    pub more_games_needed: Option<u64>,
}

impl<'a> Report<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let (bots, header) = (&tally.bots, &tally.header);
        let has_luck = header.has_luck();
        let pairs = (0..bots.len())
            .flat_map(|a| (a + 1..bots.len()).map(move |b| Pair::new(&bots[a], &bots[b])));
        Self {
            bots: bots.iter().map(|standing| Bot::new(standing, has_luck)).collect(),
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
    fn new(standing: &'a Standing, has_luck: bool) -> Self {
        let Standing { games, wins, .. } = *standing;
        let (win_rate, interval) = if has_luck {
            (wins as f64 / games.max(1) as f64, wilson(wins, games))
        } else {
            let scores = standing.moments(standing).first();
            (scores.mean.clamp(0.0, 1.0), scores.rate_interval())
        };
        Self {
            name: &standing.name,
            games,
            wins: (win_rate * games as f64).round() as u64,
            forfeits: standing.forfeits.values().sum(),
            forfeits_by_cause: &standing.forfeits,
            win_rate,
            interval,
            moves: standing.moves,
            games_per_second: games as f64 * 1e9 / standing.nanoseconds.max(1) as f64,
            unplayed: standing.unplayed,
            review: (standing.dossier.games > 0).then(|| Diagnosis::new(&standing.dossier)),
        }
    }
}

impl<'a> Diagnosis<'a> {
    fn new(Dossier { games, total, worst_games, costliest_moves }: &'a Dossier) -> Self {
        let in_games = |sums: &'a BTreeMap<String, u64>| {
            sums.iter().map(|(key, &sum)| (key.as_str(), sum as f64 / MILLION)).collect()
        };
        let worst = worst_games.iter().map(|(seed, findings)| BadGame {
            seed: *seed,
            needless_guesses: findings.needless_guesses,
            extra_risk: findings.extra_risk_ppm as f64 / MILLION,
            replay: &findings.replay,
        });
        Self {
            games: *games,
            guesses: total.guesses,
            needless_guesses: total.needless_guesses,
            extra_risk: total.extra_risk_ppm as f64 / MILLION,
            worst: worst.collect(),
            unjudged: total.unjudged,
            losses_by_verdict: in_games(&total.losses_by_verdict_ppm),
            losses_by_stage: in_games(&total.losses_by_stage_ppm),
            given_away_by_stage: in_games(&total.given_away_ppm),
            costliest: costliest_moves
                .iter()
                .map(|(seed, costly)| BadMove { seed: *seed, costly })
                .collect(),
        }
    }
}

impl<'a> Pair<'a> {
    fn new(first: &'a Standing, second: &'a Standing) -> Self {
        let leads = first.beside(second).map(|(ours, theirs)| f64::from(ours[0] - theirs[0]));
        let ahead = |sign: f64| {
            leads.clone().map(|lead| f64::max(sign * lead, 0.0)).sum::<f64>().round() as u64
        };
        let (only_first, only_second) = (ahead(1.0), ahead(-1.0));
        let moments = first.moments(second);
        let (games, lead) = (moments.games, moments.lead());
        let interval @ [low, high] = lead.lead_interval();
        let (first, second) = (first.name.as_str(), second.name.as_str());
        let better = (low > 0.0).then_some(first).or((high < 0.0).then_some(second));
        let more_games_needed =
            more_games_to_show(lead.mean, lead.lead_variance(), games).filter(|_| better.is_none());
        Self {
            first,
            second,
            games,
            only_first,
            only_second,
            difference: lead.mean,
            interval,
            better,
            more_games_needed,
        }
    }
}
