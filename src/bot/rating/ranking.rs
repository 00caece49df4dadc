//! Rates any cell of a position that has been counted.

use super::cell::Rating;
use crate::board::Cell;
use crate::bot::guess::{Guesser, Reason};
use crate::bot::playout::{blend, play_out};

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
