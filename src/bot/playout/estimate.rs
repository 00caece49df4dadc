//! Win chances from playouts, for positions that are too large to solve.

use super::play::Playouts;
use crate::board::Cell;
use crate::bot::strategy::Strategy;
use crate::rng::Stream;
use crate::solver::{Count, Knowledge, Samples};

/// Past these, a useful number of playouts would not fit in the budget.
const MOST_CELLS: usize = 2500;
const MOST_EDGES: usize = 4000;
/// Each round plays every cell out on one layout. With fewer rounds the interval is unreliable.
const ROUNDS: std::ops::RangeInclusive<usize> = 40..=4000;
/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;
/// How far the network's ranking is expected to be wrong, as a share of the chance of winning.
const NETWORK_ERROR: f64 = 0.01;

/// The chance of winning by opening a cell, and then playing as `fast` does.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub win_chance: f64,
    /// Half of a 95% interval.
    pub error: f64,
    /// The variance of its lead over the average of its rivals. They share layouts, so this is far
    /// less than the error suggests.
    lead_variance: f64,
}

/// An estimate for each of `cells`, none of which may be a proved mine.
pub fn play_out(
    cells: &[Cell],
    count: &Count,
    known: &mut Knowledge,
    steps: u64,
) -> Option<Vec<Estimate>> {
    if steps == 0 || cells.is_empty() || !can_play_out(count, known) {
        return None;
    }
    let risks = count.probabilities(known);
    let mut samples = Samples::new(count, known, Stream::new("playout layouts"));
    let mut salts = Stream::new("playout salts");
    let (mut rounds, mut steps_taken) = (Vec::<Vec<f64>>::new(), 0);
    while rounds.len() < *ROUNDS.end() && steps_taken < steps {
        let (layout, mut playouts) = (samples.draw(), Playouts::new(&Strategy::FAST, salts.bits()));
        let mut results = Vec::new();
        for &cell in cells {
            results.push((1.0 - risks[cell]) * playouts.after(cell, &layout, known)?);
            if playouts.steps_taken > steps / 4 {
                return None;
            }
        }
        steps_taken += playouts.steps_taken;
        rounds.push(results);
    }
    let has_enough = ROUNDS.contains(&rounds.len());
    has_enough.then(|| (0..cells.len()).map(|cell| summarise(&rounds, cell)).collect())
}

/// One playout's result after opening a cell, whose mean over `salt`s is the chance of winning.
pub fn one_playout(cell: Cell, count: &Count, known: &mut Knowledge, salt: u64) -> Option<f64> {
    if !can_play_out(count, known) {
        return None;
    }
    let layout = Samples::new(count, known, Stream::new(&format!("playout {salt}"))).draw();
    let risk = if known.is_unknown(cell) { count.probability(cell) } else { 0.0 };
    Some((1.0 - risk) * Playouts::new(&Strategy::FAST, salt).after(cell, &layout, known)?)
}

fn can_play_out(count: &Count, known: &Knowledge) -> bool {
    known.size().area() <= MOST_CELLS && count.edges() <= MOST_EDGES
}

fn summarise(rounds: &[Vec<f64>], cell: usize) -> Estimate {
    let (win_chance, margin) = mean_and_margin(rounds.iter().map(|round| round[cell]));
    let lead = |round: &Vec<f64>| round[cell] - round.iter().sum::<f64>() / round.len() as f64;
    // Even if all playouts agree, the error must not be 0, which is kept for solved positions.
    let error = f64::max(margin, 1.0 / rounds.len() as f64);
    Estimate { win_chance, error, lead_variance: mean_and_its_variance(rounds.iter().map(lead)).1 }
}

/// The mean and its *margin* of error, which is half the width of its 95% interval.
pub fn mean_and_margin(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let (mean, variance) = mean_and_its_variance(values);
    (mean, Z * variance.sqrt())
}

fn mean_and_its_variance(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
    (mean, squares / (count - 1.0) / count)
}

/// Corrects the look-ahead's scores by the playouts, each as far as its precision warrants. Rival
/// guesses differ by less than the playouts' noise, so trusting those alone would play worse.
pub fn blend(scores: &[f64], estimates: &[Estimate]) -> Vec<f64> {
    let total: f64 = estimates.iter().map(|estimate| estimate.win_chance).sum();
    let scale = total / scores.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let prior_deviation = NETWORK_ERROR * total / scores.len() as f64;
    let prior_variance = (prior_deviation * prior_deviation).max(f64::MIN_POSITIVE);
    let corrected = |(score, estimate): (&f64, &Estimate)| {
        let trust = prior_variance / (prior_variance + estimate.lead_variance);
        score * scale + trust * (estimate.win_chance - score * scale)
    };
    scores.iter().zip(estimates).map(corrected).collect()
}

#[test]
fn about_95_percent_of_intervals_hold_the_chance_of_the_same_later_play() {
    use std::collections::BTreeSet;

    use crate::bot::strategy::Effort;
    use crate::deal::Setup;
    use crate::game::{Game, LoadOptions, Status};
    use crate::solver::Budget;

    let (mut intervals, mut held) = (0, 0);
    for seed in 0.. {
        let setup = Setup::new(5, 4, 5).start(seed % 5, seed / 5 % 4);
        let mut game = Game::new(setup, &seed.to_string()).unwrap();
        _ = game.auto();
        let (position, mut known) = (game.position(), Knowledge::of(game.position()));
        known.deduce(crate::solver::Logic::TwoNumbers);
        let mut budget = Budget::ANALYSIS;
        let count = known.count(&mut budget).ok().unwrap();
        // Too many layouts for a playout to solve at once, and few enough to play every one.
        let layouts = f64::from(count.layouts()).round() as usize;
        if !(400..1600).contains(&layouts) {
            continue;
        }
        let (mut all, mut samples) = (BTreeSet::new(), position.samples("all").unwrap());
        while all.len() < layouts {
            all.insert(samples.draw().to_string());
        }
        let cell = known.unknown_cells().nth(seed % known.unknown()).unwrap();
        let wins = all.iter().filter(|layout| {
            let options = LoadOptions::default().position(position.clone());
            let mut game = Game::load_with(layout.parse().unwrap(), options).unwrap();
            game.act(crate::game::Action::Reveal, cell).unwrap();
            _ = game.auto_guess_with(Effort::Fast);
            game.status() == Status::Won
        });
        let exact = wins.count() as f64 / layouts as f64;
        let estimate = play_out(&[cell], &count, &mut known, 10_000_000).unwrap()[0];
        held += usize::from((estimate.win_chance - exact).abs() <= estimate.error);
        intervals += 1;
        if intervals == 80 {
            break;
        }
    }
    assert!((71..80).contains(&held), "{held} of 80");
}
