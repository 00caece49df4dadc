//! How good any move is, and what it lost beside the best one. It serves `evaluate` and reviews.

use getset::CopyGetters;
use serde::Serialize;

use super::guess::{Guesser, Reason};
use super::playout::{blend, play_out};
use crate::board::{Cell, Grid};
use crate::solver::{Fact, Knowledge};

/// What opening one cell would bring.
#[derive(Clone, Copy, Debug, PartialEq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Rating {
    /// The cell's column.
    pub(crate) x: usize,
    /// The cell's row.
    pub(crate) y: usize,
    /// The chance that it is a mine.
    pub(crate) probability: f64,
    /// The chance that it is safe, and that with its number another hidden cell is provably safe or
    /// the game is won.
    pub(crate) progress: f64,
    /// Whether it can show only one number.
    #[serde(rename = "dead")]
    pub(crate) is_dead: bool,
    /// The chance of winning by opening it and playing on, if that was solved or played out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) win_chance: Option<f64>,
    /// 0 if the win chance was solved exactly, and else half of its 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<f64>,
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) cell: Cell,
    /// False if `progress` and `is_dead` are estimates.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) exact: bool,
    /// What cells are sorted by: a win chance, a score or a safety. Higher is better.
    #[getset(skip)]
    #[serde(skip)]
    pub(crate) value: f64,
}

impl Rating {
    /// A rating without counting, from the cells' risks as if they were independent.
    pub(crate) fn rough(cell: Cell, risk: &Grid<f64>, known: &Knowledge) -> Self {
        let (safety, informative) = (1.0 - risk[cell], known.overlap(cell).informative);
        let clear: f64 = known.around(cell, informative).map(|next| 1.0 - risk[next]).product();
        let has_other_safe_cell = known.hidden_safe().any(|other| other != cell);
        let chance_of_zero = if informative == 0 { 0.0 } else { safety * clear };
        let progress = if has_other_safe_cell { safety } else { chance_of_zero };
        let is_mine = known.fact(cell) == Fact::Mine;
        let (x, y) = known.size().xy(cell);
        Self {
            x,
            y,
            cell,
            probability: risk[cell],
            progress,
            is_dead: informative == 0 && !is_mine,
            win_chance: is_mine.then_some(0.0),
            error: is_mine.then_some(0.0),
            exact: is_mine,
            value: safety,
        }
    }
}

/// Other candidates are listed only if their safety is at least this share of the safest cell's.
const SERIOUS: f64 = 0.9;
/// How many cells are played out when none are given.
const RIVALS: usize = 6;

/// The best guess in a counted position that has no safe cell.
pub fn best_guess(guesser: &mut Guesser) -> Cell {
    match guesser.guess() {
        (cell, Reason::LookAhead) if guesser.strategy.playout_steps > 0 => {
            rate_candidates(guesser, cell, Reason::LookAhead)[0].cell
        }
        (cell, _) => cell,
    }
}

/// Like [`best_guess`], but it may use the cache, so it is for callers that need no ratings.
pub fn choose_guess(guesser: &mut Guesser) -> Cell {
    if guesser.strategy.playout_steps > 0 { best_guess(guesser) } else { guesser.quick_guess() }
}

/// The serious candidates, best first. `first` stays first, unless playouts overturn a look-ahead.
pub fn rate_candidates(guesser: &mut Guesser, first: Cell, reason: Reason) -> Vec<Rating> {
    let mut cells = guesser.candidates();
    if reason != Reason::Safe {
        let count = guesser.count;
        let least_safety = SERIOUS * (1.0 - count.least_probability());
        cells.retain(|&cell| 1.0 - count.probability(cell) >= least_safety);
    }
    cells.retain(|&cell| cell != first);
    cells.insert(0, first);
    let mut ratings = rate_without_playouts(guesser, &cells);
    sort(&mut ratings[1..]);
    if guesser.strategy.playout_steps > 0 && !is_solved(&ratings) {
        ratings.truncate(RIVALS);
        if add_playouts(guesser, &mut ratings) {
            let fixed = if reason == Reason::LookAhead { 0 } else { 1 };
            sort(&mut ratings[fixed..]);
        }
    }
    ratings
}

/// Rates the given hidden cells, in the order given.
pub fn rate(guesser: &mut Guesser, cells: &[Cell]) -> Vec<Rating> {
    let mut ratings = rate_without_playouts(guesser, cells);
    add_playouts(guesser, &mut ratings);
    ratings
}

/// Safe cells first, and then by value. Ties keep their order.
pub fn sort(ratings: &mut [Rating]) {
    let is_risky = |rating: &Rating| rating.probability > 0.0;
    ratings.sort_by(|a, b| is_risky(a).cmp(&is_risky(b)).then(b.value.total_cmp(&a.value)));
}

pub fn is_solved(ratings: &[Rating]) -> bool {
    ratings.iter().all(|rating| rating.error() == Some(0.0))
}

fn rate_without_playouts(guesser: &mut Guesser, cells: &[Cell]) -> Vec<Rating> {
    let risk = guesser.count.probabilities(guesser.known);
    let mut ratings: Vec<_> =
        cells.iter().map(|&cell| Rating::rough(cell, &risk, guesser.known)).collect();
    let best_chance = guesser.win_chance();
    for rating in ratings.iter_mut().filter(|rating| rating.probability < 1.0) {
        if let Some(look) = guesser.finish_look(rating.cell) {
            rating.progress = look.progress.min(1.0 - rating.probability);
            rating.is_dead = look.numbers == 1;
            rating.exact = true;
            rating.value = look.score.into();
        }
        let share = best_chance.and_then(|_| guesser.share_kept(&[rating.cell]));
        rating.win_chance = best_chance.zip(share).map(|(chance, share)| chance * share);
        rating.error = rating.win_chance.and(Some(0.0));
    }
    // All cells must be sorted by one measure: win chances if all have one, else scores, else safety.
    let (all_solved, all_scored) = (is_solved(&ratings), ratings.iter().all(|rating| rating.exact));
    for rating in &mut ratings {
        match rating.win_chance() {
            Some(chance) if all_solved => rating.value = chance,
            _ if all_scored => {}
            _ => rating.value = 1.0 - rating.probability,
        }
    }
    ratings
}

/// Plays out the cells that are not solved, if the strategy does that, and returns whether it did.
fn add_playouts(guesser: &mut Guesser, ratings: &mut [Rating]) -> bool {
    if is_solved(ratings) {
        return false;
    }
    let mut rivals: Vec<_> = ratings.iter_mut().filter(|rating| rating.probability < 1.0).collect();
    let (cells, scores): (Vec<_>, Vec<_>) =
        rivals.iter().map(|rating| (rating.cell, rating.value)).unzip();
    let steps = guesser.strategy.playout_steps;
    let Some(estimates) = play_out(&cells, guesser.count, guesser.known, steps) else {
        return false;
    };
    let values = blend(&scores, &estimates);
    for ((rating, value), estimate) in rivals.iter_mut().zip(values).zip(estimates) {
        rating.value = value;
        rating.win_chance.get_or_insert(estimate.win_chance);
        rating.error.get_or_insert(estimate.error);
    }
    true
}

pub struct Comparison {
    pub best: Cell,
    /// Whether the move provably gave nothing away.
    pub is_perfect: bool,
    /// The share of the chance of winning that the move lost. It is exact if the position was solved.
    pub share_lost: f64,
    /// The chance of winning that the move lost, if the position was solved or played out.
    pub loss: Option<f64>,
}

/// Compares a move that opens `cells` with the best move. `risk` is the chance that any of them is a
/// mine. `safe` is a cell that is proved safe, if there is one.
pub fn compare_with_best(
    guesser: &mut Guesser,
    cells: &[Cell],
    risk: f64,
    safe: Option<Cell>,
) -> Comparison {
    let best = safe.unwrap_or_else(|| best_guess(guesser));
    let win_chance = guesser.win_chance();
    let share_kept = match *cells {
        _ if risk == 1.0 => Some(0.0),
        [cell] if guesser.is_perfect(cell) => Some(1.0),
        _ => guesser.share_kept(cells),
    };
    if let Some(share_kept) = share_kept {
        let (share_lost, is_perfect) = (1.0 - share_kept, share_kept == 1.0);
        let loss = win_chance.map(|chance| chance * share_lost).or(is_perfect.then_some(0.0));
        return Comparison { best, is_perfect, share_lost, loss };
    }

    // A chord is rated as its riskiest cell, less the further risk that the others add.
    let risks = cells.iter().map(|&cell| (guesser.count.probability(cell), cell));
    let (own_risk, cell) = risks.max_by(|a, b| a.0.total_cmp(&b.0)).expect("it took a risk");
    let further_safety = ((1.0 - risk) / (1.0 - own_risk)).min(1.0);
    let (share_kept, loss) = match safe {
        _ if cell == best || guesser.is_forced(cell) => (further_safety, None),
        // A safe cell was available. The move gets no credit for the number that it shows, because
        // playing safe cells first would probably have revealed that number without risk.
        Some(_) => (1.0 - risk, None),
        None => {
            // If the best move is a guess that must be made anyway, making it later costs nothing.
            // So compare with the best-scored cell that could reveal new information instead.
            let can_wait = guesser.is_perfect(best) || guesser.is_forced(best);
            let standard = can_wait.then(|| guesser.best_scored()).flatten();
            let ratings = rate(guesser, &[standard.unwrap_or(best), cell]);
            let kept = (further_safety * ratings[1].value / ratings[0].value).min(1.0);
            (kept, ratings[0].win_chance().map(|chance| chance * (1.0 - kept)))
        }
    };
    Comparison { best, is_perfect: false, share_lost: 1.0 - share_kept, loss }
}
