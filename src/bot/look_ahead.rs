//! Scores a guess by the positions that follow each number that it could show, and chooses among the
//! policy's favourites by that score. In a close call it looks a move further.
//!
//! The *surprise* of such a second look-ahead is its result minus the forecast of that result.

use std::ops::RangeInclusive;

use super::network::{Inputs, Networks, Survey};
use super::strategy::Strategy;
use crate::board::Cell;
use crate::solver::{Budget, Count, Failure, Knowledge};

/// Once the remaining numbers are together rarer than this, they are not surveyed. They are the *tail*.
const TAIL: f32 = 0.04;

/// One number that a cell could show.
pub struct Outcome {
    pub number: u8,
    /// The chance of the last outcome includes that of the tail.
    pub chance: f32,
    /// How many hidden cells are then proved safe.
    pub safe_cells: usize,
    pub features: Inputs,
}

/// A look at the numbers that one cell could show, from the lowest.
pub struct LookAhead<'a> {
    pub cell: Cell,
    pub safety: f32,
    /// The count of the position that the cell is in.
    pub parent: &'a Count,
    numbers_left: RangeInclusive<u8>,
    /// The chance of the outcomes that have yet to be surveyed.
    unseen: f32,
    /// The sum of each outcome's chance times its value. A mine is worth nothing.
    pub score: f32,
    /// How many of the numbers tried so far are possible.
    pub numbers: usize,
    /// The chance of those after which a cell is provably safe, or the game is won.
    pub progress: f64,
    /// Whether the budget ran out, or an outcome was too hard to count.
    is_cut_short: bool,
}

impl<'a> LookAhead<'a> {
    /// The cell must be hidden, and must not be a proved mine.
    pub fn new(cell: Cell, count: &'a Count, known: &Knowledge) -> Self {
        let (unknown, mines) = known.surroundings(cell);
        let safety =
            if known.is_unknown(cell) { 1.0 - count.probability(cell) as f32 } else { 1.0 };
        Self {
            cell,
            safety,
            parent: count,
            numbers_left: mines..=mines + unknown.count_ones() as u8,
            unseen: safety,
            score: 0.0,
            numbers: 0,
            progress: 0.0,
            is_cut_short: false,
        }
    }

    /// Surveys each possible number up to the tail. `None` if the look is cut short.
    pub fn outcomes(&mut self, known: &mut Knowledge, budget: &mut Budget) -> Option<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        while self.unseen > 0.0 && !self.is_cut_short {
            let Some(number) = self.numbers_left.next() else { break };
            outcomes.extend(self.suppose(number, known, budget));
        }
        (!self.is_cut_short).then_some(outcomes)
    }

    /// Adds an outcome's part to the score, and returns it.
    pub fn add(&mut self, outcome: &Outcome, networks: &Networks) -> f32 {
        let part = outcome.chance * networks.value.apply(&outcome.features);
        self.score += part;
        part
    }

    /// Completes the score, and counts the tail too, so that `numbers` and `progress` are exact.
    pub fn finish(
        &mut self,
        networks: &Networks,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<&Self> {
        while !self.is_cut_short
            && let Some(number) = self.numbers_left.next()
        {
            if let Some(outcome) = self.suppose(number, known, budget) {
                self.add(&outcome, networks);
            }
        }
        (!self.is_cut_short).then_some(self)
    }

    /// Counts the position after one number. `None` if that fails, or the number is in the tail.
    fn suppose(
        &mut self,
        number: u8,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<Outcome> {
        budget.spend(2 * known.size().area());
        if budget.is_spent() {
            self.is_cut_short = true;
            return None;
        }
        let result = known.look_ahead(self.parent, self.cell, number, budget, |count, known, _| {
            let chance = count.layouts().over(self.parent.layouts());
            self.numbers += 1;
            let safe_cells = known.hidden_safe().count();
            if known.unknown() == 0 || safe_cells > 0 {
                self.progress += chance;
            }
            if self.unseen <= 0.0 {
                return None;
            }
            let is_last = self.unseen - (chance as f32) < TAIL * self.safety;
            let chance = if is_last { self.unseen } else { chance as f32 };
            self.unseen -= chance;
            let features = Survey::new(count, known).features();
            Some(Outcome { number, chance, safe_cells, features })
        });
        self.is_cut_short = matches!(result, Err(Failure::TooHard(_)));
        result.ok().flatten()
    }
}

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

/// The choice of a guess, in whole games.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::{Guesser, Reason, play_through};
    use crate::deal::Setup;

    /// Calls `check` with each look-ahead of some expert games, and the cell that `strong` chose.
    fn for_each_look_ahead(mut check: impl FnMut(&Count, &mut Knowledge, Cell)) {
        for seed in 0..100 {
            let layout = Setup::EXPERT.start(0, 0).deal(&seed.to_string()).unwrap();
            play_through(&layout, layout.size().cell(0, 0), |count, known| {
                let (cell, reason) = Guesser::new(&Strategy::STRONG, count, known).guess();
                if reason == Reason::LookAhead {
                    check(count, known, cell);
                }
                cell
            });
        }
    }

    /// Two expert games in five pass through this position, so a slip here costs more than any other.
    /// Playouts put a corner a sixth of a point ahead of the cell two along the edge.
    #[test]
    fn a_1_in_the_first_corner_is_followed_by_another_corner() {
        let mut known = Knowledge::new(Setup::EXPERT.check_size().unwrap(), 99);
        known.open(known.size().cell(0, 0), 1);
        let mut budget = Budget::ANALYSIS;
        let count = known.count(&mut budget).ok().unwrap();
        for strategy in [Strategy::FAST, Strategy::STRONG] {
            let (cell, _) = Guesser::new(&strategy, &count, &mut known).guess();
            assert!([(29, 0), (0, 15), (29, 15)].contains(&known.size().xy(cell)));
        }
    }

    #[test]
    fn pruning_loses_little_beside_two_looks_at_every_cell() {
        let (networks, mut positions, mut lost) = (Networks::built_in(), 0.0, 0.0);
        for_each_look_ahead(|count, known, chosen| {
            let cells = Survey::new(count, known).promising(40);
            let mut score = |cell| {
                let (mut look, mut budget) = (LookAhead::new(cell, count, known), Budget::ANALYSIS);
                let mut finalist = Finalist::of(&mut look, networks, known, &mut budget).unwrap();
                while !finalist.unsure.is_empty() {
                    finalist.look_again(networks, known, &mut budget);
                }
                look.score
            };
            let live = cells.iter().filter(|prospect| prospect.is_live());
            let best = live.map(|prospect| score(prospect.cell)).fold(0.0, f32::max);
            (positions, lost) = (positions + 1.0, lost + (1.0 - score(chosen) / best).max(0.0));
        });
        assert!(positions > 200.0 && lost / positions < 0.0004, "{lost} in {positions}");
    }
}
