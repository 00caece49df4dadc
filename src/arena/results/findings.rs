//! What the review of one game found, and the sum of that over all of a bot's games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bot::Effort;
use crate::error::Result;
use crate::game::{Game, Status};
use crate::keyword::Keyword;
use crate::notation::Point;
use crate::review::{Judgement, Review, Verdict};

/// Chances are kept as whole millionths (ppm), so that their sum is the same in any order.
pub const MILLION: f64 = 1e6;
/// How many of a bot's worst games, and of its costliest moves, are kept.
const KEPT: usize = 3;
/// The verdict and stage of a loss that no move caused, such as a forfeit or a mine under `start`.
const OTHER: &str = "other";

type Millionths = BTreeMap<String, u64>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// Moves after the first click that could have hit a mine.
    pub guesses: u64,
    /// Guesses made while a cell was provably safe. An unavoidable 50/50 does not count.
    pub needless_guesses: u64,
    /// The sum over guesses of the risk beyond the safest cell's.
    pub extra_risk_ppm: u64,
    /// Moves that are left out of the sums above, because their positions were too hard to count.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// Games lost, by the fatal move's verdict and by its stage. With luck off, each guess loses a
    /// fraction of a game: the chance that it would have ended the game.
    #[serde(default, skip_serializing_if = "Millionths::is_empty")]
    pub losses_by_verdict_ppm: Millionths,
    #[serde(default, skip_serializing_if = "Millionths::is_empty")]
    pub losses_by_stage_ppm: Millionths,
    /// The chance of winning that was given away, by stage.
    #[serde(default, skip_serializing_if = "Millionths::is_empty")]
    pub given_away_ppm: Millionths,
    /// To keep files small, this and `replay` are dropped unless they are among the worst so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub costliest: Option<CostlyMove>,
    /// A lost game as commands.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replay: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CostlyMove {
    #[serde(rename = "move")]
    pub number: usize,
    pub action: String,
    pub x: usize,
    pub y: usize,
    pub probability: f64,
    pub verdict: String,
    pub best: Point,
    /// The share of the chance of winning that it gave away.
    pub share_lost: f64,
    pub position: String,
    pub mines: usize,
}

pub fn is_zero(count: &u64) -> bool {
    *count == 0
}

fn millionths(chance: f64) -> u64 {
    (chance * MILLION).round() as u64
}

fn add(sums: &mut Millionths, key: &str, amount: u64) {
    if amount > 0 {
        let sum = sums.entry(key.into()).or_default();
        *sum = sum.saturating_add(amount);
    }
}

impl Findings {
    /// `was_resampled` says whether luck was off, so that mines were moved away from the guesses.
    pub fn of(game: &Game, was_resampled: bool) -> Result<Self> {
        let review = game.review_with_costs(Effort::Strong)?;
        let mut findings = Self::default();
        // The chance that a game with luck would have come this far.
        let mut survival = 1.0;
        let fatal = review.fatal_move(game.status()).map(Judgement::number);
        for judged in review.moves().iter().filter(|judged| judged.probability > 0.0) {
            findings.count(judged);
            let given_away = millionths(survival * judged.cost);
            add(&mut findings.given_away_ppm, judged.stage.word(), given_away);
            let lost = if Some(judged.number) == fatal {
                survival
            } else if was_resampled && judged.is_exact {
                survival * judged.probability
            } else {
                0.0
            };
            findings.add_loss(judged.verdict.word(), judged.stage.word(), lost);
            survival -= lost;
        }
        if game.status() != Status::Won {
            findings.add_loss(OTHER, OTHER, survival);
            if findings.extra_risk_ppm > 0 {
                findings.replay = game.save();
            }
        }
        findings.costliest = costliest(game, &review);
        Ok(findings)
    }

    fn count(&mut self, judged: &Judgement) {
        if !judged.is_exact {
            self.unjudged += 1;
        } else if judged.verdict != Verdict::Opening {
            self.guesses += 1;
            let was_needless = judged.verdict.is_mistake() && judged.least_risk == 0.0;
            self.needless_guesses += u64::from(was_needless);
            self.extra_risk_ppm += millionths(judged.probability - judged.least_risk);
        }
    }

    fn add_loss(&mut self, verdict: &str, stage: &str, games: f64) {
        add(&mut self.losses_by_verdict_ppm, verdict, millionths(games));
        add(&mut self.losses_by_stage_ppm, stage, millionths(games));
    }
}

fn costliest(game: &Game, review: &Review) -> Option<CostlyMove> {
    let judged = review
        .mistakes()
        .reduce(|most, next| if next.share_lost > most.share_lost { next } else { most })?;
    Some(CostlyMove {
        number: judged.number,
        action: judged.action().to_string(),
        x: judged.x(),
        y: judged.y(),
        probability: judged.probability,
        verdict: judged.verdict.to_string(),
        best: judged.best?,
        share_lost: judged.share_lost,
        position: game.position_before(judged.number).to_string(),
        mines: game.position().mines(),
    })
}

/// The findings of all of a bot's games.
#[derive(Clone, Debug, Default)]
pub struct ReviewSummary {
    pub games: u64,
    pub total: Findings,
    /// Both lists have the worst first.
    pub worst_games: Vec<BadGame>,
    pub costliest_moves: Vec<BadMove>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BadGame {
    pub seed: u64,
    needless_guesses: u64,
    pub extra_risk: f64,
    pub replay: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BadMove {
    pub seed: u64,
    #[serde(flatten)]
    pub costly: CostlyMove,
}

impl ReviewSummary {
    /// Adds a game. A move or a replay that is not among the worst so far will never be shown, so
    /// it is removed from `findings`.
    pub fn add(&mut self, seed: u64, findings: &mut Findings) {
        self.games += 1;
        let total = &mut self.total;
        total.guesses = total.guesses.saturating_add(findings.guesses);
        total.needless_guesses = total.needless_guesses.saturating_add(findings.needless_guesses);
        total.extra_risk_ppm = total.extra_risk_ppm.saturating_add(findings.extra_risk_ppm);
        total.unjudged = total.unjudged.saturating_add(findings.unjudged);
        for (sums, amounts) in [
            (&mut total.losses_by_verdict_ppm, &findings.losses_by_verdict_ppm),
            (&mut total.losses_by_stage_ppm, &findings.losses_by_stage_ppm),
            (&mut total.given_away_ppm, &findings.given_away_ppm),
        ] {
            for (key, &amount) in amounts {
                add(sums, key, amount);
            }
        }
        if let Some(costly) = findings.costliest.take() {
            let bad = BadMove { seed, costly };
            if rank(&mut self.costliest_moves, &bad, |bad| (bad.costly.share_lost, bad.seed)) {
                findings.costliest = Some(bad.costly);
            }
        }
        if !findings.replay.is_empty() {
            let extra_risk = findings.extra_risk_ppm as f64 / MILLION;
            let replay = std::mem::take(&mut findings.replay);
            let bad =
                BadGame { seed, needless_guesses: findings.needless_guesses, extra_risk, replay };
            if rank(&mut self.worst_games, &bad, |bad| (bad.extra_risk, bad.seed)) {
                findings.replay = bad.replay;
            }
        }
    }
}

/// Puts an item among the worst if it belongs there, and returns whether it does. `key` gives an
/// item's cost and its seed. Of two items with the same cost, the lower seed comes first.
fn rank<T: Clone>(worst: &mut Vec<T>, item: &T, key: fn(&T) -> (f64, u64)) -> bool {
    let (cost, seed) = key(item);
    let comes_before =
        |(other_cost, other_seed)| other_cost > cost || (other_cost == cost && other_seed < seed);
    let place = worst.partition_point(|other| comes_before(key(other)));
    if place < KEPT {
        worst.insert(place, item.clone());
        worst.truncate(KEPT);
    }
    place < KEPT
}
