//! Chooses among the policy's favourites by a look-ahead. In a close call it looks a move further.
//!
//! The *surprise* of such a second look-ahead is its result minus the forecast of that result.

use super::look_ahead::{LookAhead, Outcome};
use crate::board::Cell;
use crate::bot::network::{Networks, Survey};
use crate::bot::strategy::Strategy;
use crate::solver::{Budget, Count, Knowledge};

/// How many of the most promising cells the policy ranks.
pub const SHORTLIST: usize = 24;
/// How many it ranks when its first choice is taken without a look-ahead.
const GLANCE: usize = 6;

/// An outcome that is rarer than this, or proves more cells safe, gets no second look-ahead, which
/// would change little.
const LEAST_CHANCE: f32 = 0.1;
const MOST_SAFE_CELLS: usize = 3;
/// There is no second look-ahead until more cells than this are proved. The forecast is fitted to
/// few such early positions, so its error there is larger than the surprise.
const EARLY_CELLS: usize = 4;
/// The share of a surprise that turns out to be real, as measured by playouts.
const TRUST: f32 = 0.7;

/// The policy's first choice, and those that it puts within the strategy's margin of that.
pub fn contenders(strategy: &Strategy, count: &Count, known: &Knowledge) -> Vec<Cell> {
    let mut favourites =
        Survey::new(count, known).favourites(&strategy.networks().policy, SHORTLIST);
    // Cells that score exactly the same are nearly always mirror images.
    favourites.dedup_by_key(|favourite| favourite.score);
    let least = favourites.first().map_or(0.0, |first| first.score * (1.0 - strategy.margin));
    let close = favourites.iter().take_while(|favourite| favourite.score >= least);
    close.take(strategy.candidates).map(|favourite| favourite.cell).collect()
}

/// The policy's first choice among a few cells, unless all are dead.
pub fn at_a_glance(networks: &Networks, survey: &Survey) -> Option<Cell> {
    survey.favourites(&networks.policy, GLANCE).first().map(|first| first.cell)
}

/// The cell with the highest score. A *dead* cell, which can show only one number, is never chosen.
pub fn best(
    looks: &mut [LookAhead],
    strategy: &Strategy,
    known: &mut Knowledge,
    budget: &mut Budget,
) -> Option<Cell> {
    let networks = strategy.networks();
    let is_early = known.size().area() - known.unknown() <= EARLY_CELLS;
    let close_call = if is_early { 0.0 } else { strategy.close_call };
    let mut finalists = Vec::new();
    for look in looks {
        finalists.extend(Finalist::of(look, networks, known, budget));
    }
    finalists.retain(|finalist| finalist.look.numbers > 1);
    loop {
        finalists.sort_by(|a, b| b.look.score.total_cmp(&a.look.score));
        let (leader, others) = finalists.split_first_mut()?;
        let could_win = |other: &&mut Finalist| {
            let doubt = (leader.doubt() + other.doubt()).sqrt();
            leader.look.score - other.look.score < close_call * doubt
        };
        let Some(rival) = others.iter_mut().find(could_win) else { return Some(leader.look.cell) };
        let less_sure = if leader.doubt() > rival.doubt() { leader } else { rival };
        less_sure.look_again(networks, known, budget);
    }
}

/// The score of the likeliest next move in a position, unless there is none or it is too hard to count.
pub fn next_score(
    networks: &Networks,
    count: &Count,
    known: &mut Knowledge,
    budget: &mut Budget,
) -> Option<f32> {
    let survey = Survey::new(count, known);
    // The features already describe the safe cell that is likeliest to have no mines around it, so
    // the most is learnt by looking at the least likely one.
    let safe = survey.safe_prospects().filter(|prospect| prospect.is_live());
    let safe = safe.min_by(|a, b| a.clear.total_cmp(&b.clear)).map(|prospect| prospect.cell);
    let cell = safe.or_else(|| at_a_glance(networks, &survey))?;
    let mut look = LookAhead::new(cell, count, known);
    for outcome in &look.outcomes(known, budget)? {
        look.add(outcome, networks);
    }
    Some(look.score)
}

/// A cell whose look-ahead is complete.
pub(super) struct Finalist<'a, 'b> {
    look: &'b mut LookAhead<'a>,
    /// The outcomes that may yet get a second look-ahead, each with its part of the score.
    pub(super) unsure: Vec<(f32, Outcome)>,
}

impl<'a, 'b> Finalist<'a, 'b> {
    pub(super) fn of(
        look: &'b mut LookAhead<'a>,
        networks: &Networks,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<Self> {
        let mut unsure = Vec::new();
        for outcome in look.outcomes(known, budget)? {
            let part = look.add(&outcome, networks);
            if outcome.chance >= LEAST_CHANCE && outcome.safe_cells <= MOST_SAFE_CELLS {
                unsure.push((part, outcome));
            }
        }
        unsure.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(Self { look, unsure })
    }

    /// This is proportional to the variance of what second look-aheads could still add to the score.
    fn doubt(&self) -> f32 {
        self.unsure.iter().map(|(part, _)| part * part).sum()
    }

    /// Takes the largest unsure part of the score a move further. Only the surprise counts, since
    /// values that are a move apart are not quite on one scale.
    pub(super) fn look_again(
        &mut self,
        networks: &Networks,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) {
        let (part, outcome) = self.unsure.pop().expect("it is in doubt");
        let LookAhead { parent, cell, .. } = *self.look;
        let number = outcome.number;
        let score = known.look_ahead(parent, cell, number, budget, |count, known, budget| {
            next_score(networks, count, known, budget)
        });
        if let Ok(Some(score)) = score {
            let expected = part * networks.forecast.apply(&outcome.features);
            self.look.score += TRUST * (outcome.chance * score - expected);
        }
    }
}
