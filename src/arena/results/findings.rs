//! What the review of one game adds to a bot's record, and the sum over its games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bot::Effort;
use crate::error::Result;
use crate::game::{Game, Status};
use crate::keyword::Keyword;
use crate::review::{Judgement, Review, Verdict};

/// Chances are kept as whole millionths, so that their sum does not depend on the order of the games.
pub const MILLION: f64 = 1e6;
/// How many of a bot's worst games, and of its costliest moves, are kept.
const KEPT: usize = 3;
/// What a loss is put down to if no move caused it: a forfeit, giving up, or the game's own `start`.
const OTHER: &str = "other";

type Millionths = BTreeMap<String, u64>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// Moves after the first click that could have hit a mine.
    pub guesses: u64,
    /// Those made while a cell was provably safe, an unavoidable 50/50 aside.
    pub needless_guesses: u64,
    /// The sum over guesses of the risk beyond the safest cell's.
    pub extra_risk_ppm: u64,
    /// Moves that are in none of those, since their positions were too hard to count.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// Games lost, by the fatal move's verdict and by its stage. Without luck, every guess loses a part.
    #[serde(default, skip_serializing_if = "Millionths::is_empty")]
    pub losses_by_verdict_ppm: Millionths,
    #[serde(default, skip_serializing_if = "Millionths::is_empty")]
    pub losses_by_stage_ppm: Millionths,
    /// The chance of winning that was given away, by stage.
    #[serde(default, skip_serializing_if = "Millionths::is_empty")]
    pub given_away_ppm: Millionths,
    /// This and the next are dropped unless they are among the worst so far.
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
    pub best: (usize, usize),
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
    /// `was_spared` says whether the game was played with the luck taken out.
    pub fn of(game: &Game, was_spared: bool) -> Result<Self> {
        let review = game.review_with_costs(Effort::Strong)?;
        let mut findings = Self::default();
        // The chance that a game with luck would have come this far.
        let mut reach = 1.0;
        let fatal = review.fatal_move(game.status()).map(Judgement::number);
        for judged in review.moves().iter().filter(|judged| judged.probability > 0.0) {
            findings.count(judged);
            add(&mut findings.given_away_ppm, judged.stage.word(), millionths(reach * judged.cost));
            let lost = match Some(judged.number) {
                number if number == fatal => reach,
                _ if was_spared && judged.exact => reach * judged.probability,
                _ => 0.0,
            };
            findings.add_loss(judged.verdict.word(), judged.stage.word(), lost);
            reach -= lost;
        }
        if game.status() != Status::Won {
            findings.add_loss(OTHER, OTHER, reach);
            if findings.extra_risk_ppm > 0 {
                findings.replay = game.save();
            }
        }
        findings.costliest = costliest(game, &review);
        Ok(findings)
    }

    fn count(&mut self, judged: &Judgement) {
        if !judged.exact {
            self.unjudged += 1;
        } else if judged.verdict != Verdict::Opening {
            self.guesses += 1;
            self.needless_guesses +=
                u64::from(judged.verdict.is_mistake() && judged.least_risk == 0.0);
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
    let (_, _, opened) = game.steps().nth(judged.number - 1)?;
    Some(CostlyMove {
        number: judged.number,
        action: judged.action().to_string(),
        x: judged.x(),
        y: judged.y(),
        probability: judged.probability,
        verdict: judged.verdict.to_string(),
        best: judged.best?,
        share_lost: judged.share_lost,
        position: game.position().with_only(&game.trail()[..opened.start]).to_string(),
        mines: game.position().mines(),
    })
}

/// The findings of all of a bot's games.
#[derive(Clone, Debug, Default)]
pub struct Dossier {
    pub games: u64,
    pub total: Findings,
    /// With their seeds, the worst first.
    pub worst_games: Vec<(u64, Findings)>,
    pub costliest_moves: Vec<(u64, CostlyMove)>,
}

impl Dossier {
    /// What is not among the worst so far never will be, and is taken out of `findings`.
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
            amounts.iter().for_each(|(key, &amount)| add(sums, key, amount));
        }
        findings.costliest.take_if(|costly| {
            !rank(&mut self.costliest_moves, seed, costly, |costly| costly.share_lost)
        });
        if !findings.replay.is_empty()
            && !rank(&mut self.worst_games, seed, findings, |game| game.extra_risk_ppm as f64)
        {
            findings.replay.clear();
        }
    }
}

/// Puts an item among the worst if it belongs there, and returns whether it does. Ties go by seed.
fn rank<T: Clone>(
    worst: &mut Vec<(u64, T)>,
    seed: u64,
    item: &T,
    badness: impl Fn(&T) -> f64,
) -> bool {
    let place = worst.partition_point(|(other_seed, other)| {
        (badness(other), seed) > (badness(item), *other_seed)
    });
    if place < KEPT {
        worst.insert(place, (seed, item.clone()));
        worst.truncate(KEPT);
    }
    place < KEPT
}
