//! Fits the weights to self-play, starting from zero. The same rounds give the same weights.
//!
//! At each guess, several candidates are each played out on the same layout. Only the differences
//! between them are fitted, since those are all that a choice depends on, and most of the luck
//! cancels in them. Each round is one step of Gauss-Newton, and plays with the last round's weights.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::features::{DIALS, Terms, USES};
use super::least_squares::LeastSquares;
use super::score::{Candidate, weighted_sum, worth};
use super::survey::Survey;
use super::{Strategy, Thought, opening, think};
use crate::board::{Cell, Layout};
use crate::deal::{First, Setup};
use crate::rng::{Stream, splitmix64};
use crate::solver::{Budget, Counter, FastMap, Knowledge, Logic};

const PLAYOUT: Strategy =
    Strategy { candidates: 2, optimism: 1.0, endgame_layouts: 100, endgame_steps: 100_000 };
/// The player whose games supply the positions. It is not `FAST`, so that tuning that changes no weight.
const GUIDE: Strategy = Strategy { candidates: 3, endgame_layouts: 200, ..PLAYOUT };
/// How many candidates are compared, and how many of the most promising they are drawn from.
const SIBLINGS: usize = 6;
const SHORTLIST: usize = 16;
const GAMES_PER_BATCH: usize = 500;
const ZERO: Terms = [[0.0; USES]; DIALS];

#[derive(Clone, Copy)]
struct Model {
    /// The weights that choose a guess.
    worth: Terms,
    /// Weights that give a stuck position's chance of being won, roughly. They measure luck.
    level: Terms,
}

/// Returns the text of `weights.rs`.
pub fn fit(rounds: usize, progress: impl Fn(usize)) -> String {
    let mut model = Model { worth: ZERO, level: ZERO };
    model.level[0][0] = 0.5;
    let mut sums = Sums::new();
    for round in 1..=rounds {
        let play_batch = |batch| {
            let mut sums = Sums::new();
            (0..GAMES_PER_BATCH).for_each(|game| {
                self_play(&model, &format!("fit:{round}:{batch}:{game}"), &mut sums)
            });
            sums
        };
        // The first rounds only have to come close, and are then forgotten.
        if round <= 3 {
            sums = Sums::new();
        }
        let batches: Vec<_> =
            (0..if round < 3 { 20 } else { 100 }).into_par_iter().map(play_batch).collect();
        for batch in batches {
            sums.worth.merge(&batch.worth);
            sums.level.merge(&batch.level);
        }
        model = Model {
            worth: unflatten(&sums.worth.solve(1.0)),
            level: unflatten(&sums.level.solve(1.0)),
        };
        progress(round);
    }
    source(&model.worth, rounds)
}

fn source(weights: &Terms, rounds: usize) -> String {
    let row = |row: &[f32; USES]| {
        format!("    [{}],\n", row.map(|weight| format!("{weight:.4}")).join(", "))
    };
    format!(
        "//! Made by `cargo run --release --features dev -- fit {rounds}`.\n\n\
         /// A row for each dial, and a column for each use of it.\n\
         #[allow(clippy::approx_constant)]\n\
         pub static WEIGHTS: super::features::Terms = [\n{}];\n",
        weights.iter().map(row).collect::<String>()
    )
}

fn unflatten(weights: &[f64]) -> Terms {
    std::array::from_fn(|dial| std::array::from_fn(|usage| weights[dial * USES + usage] as f32))
}

struct Sums {
    worth: LeastSquares,
    level: LeastSquares,
}

impl Sums {
    fn new() -> Self {
        Self { worth: LeastSquares::new(DIALS * USES), level: LeastSquares::new(DIALS * USES) }
    }
}

/// Mostly expert, with enough other boards that none is a surprise.
fn pick_setup(stream: &mut Stream) -> (Setup, First) {
    let setup = match stream.below(20) {
        0..=12 => Setup::EXPERT,
        13..=15 => Setup::INTERMEDIATE,
        16..=18 => Setup::BEGINNER,
        _ => {
            let (width, height) = (5 + stream.below(28), 5 + stream.below(28));
            Setup::new(width, height, width * height * (8 + stream.below(18)) / 100)
        }
    };
    (setup, if stream.below(6) == 0 { First::Zero } else { First::Safe })
}

fn self_play(model: &Model, seed: &str, sums: &mut Sums) {
    let mut stream = Stream::new(&format!("choices {seed}"));
    let (setup, first) = pick_setup(&mut stream);
    let (mut table, mut known) = Table::deal(model, setup, first, seed);
    Counter::with(|counter| {
        while table.advance(counter, &mut known) {
            let cell = PLAYOUT.perfect_guess(counter, &known).unwrap_or_else(|| {
                let survey = Survey::new(counter, &known);
                let (terms, mut siblings) = (survey.terms(), survey.candidates(SHORTLIST));
                while siblings.len() > SIBLINGS {
                    siblings.remove(SIBLINGS / 2 + stream.below(siblings.len() - SIBLINGS / 2));
                }
                table.compare(&siblings, &terms, &mut known, sums);
                GUIDE.guess_with(&model.worth, counter, &mut known)
            });
            if table.layout.has_mine(cell) {
                break;
            }
            known.prove(cell, false);
        }
    });
}

/// One layout, on which many lines of play are tried.
struct Table<'a> {
    model: &'a Model,
    layout: Layout,
    /// The results from stuck positions, where lines of play often meet again.
    results: FastMap<u64, f32>,
}

/// A candidate's score, how that changes with each weight, and by how much its playout beat it.
struct Trial {
    score: f32,
    slopes: Vec<f32>,
    /// If it was safe: the worth of what it showed, and the playout's result.
    seen: Option<(f32, f32)>,
}

impl<'a> Table<'a> {
    fn deal(model: &'a Model, setup: Setup, first: First, seed: &str) -> (Self, Knowledge) {
        let size = setup.check_size().expect("the sizes are small");
        let click = opening(size, first);
        let (x, y) = size.xy(click);
        let layout = setup.first(first).start(x, y).deal(seed).expect("the mines fit");
        let mut known = Knowledge::new(size, layout.mines());
        known.prove(click, false);
        (Self { model, layout, results: FastMap::default() }, known)
    }

    /// Opens safe cells until there are none. Returns whether that left a guess to make.
    fn advance(&self, counter: &mut Counter, known: &mut Knowledge) -> bool {
        loop {
            while let Some(cell) = known.take_safe(Logic::TwoNumbers) {
                known.open(cell, self.layout.number(cell));
            }
            match think(counter, known, &mut { Budget::ANALYSIS }) {
                Ok(Thought::SomethingIsSafe) => {}
                thought => {
                    return known.unknown() > 0
                        && matches!(thought, Ok(Thought::Stuck { exact: true }));
                }
            }
        }
    }

    /// Opens a safe cell and plays on. The result is 1 for a win and 0 for a loss, less the luck of
    /// each guess, which leaves its mean as it is and makes it far steadier.
    fn play_out(&mut self, counter: &mut Counter, known: &mut Knowledge, cell: Cell) -> f32 {
        known.prove(cell, false);
        if !self.advance(counter, known) {
            return 1.0;
        }
        let key = known.frontier().iter().fold(known.unknown() as u64, |key, number| {
            splitmix64(&mut (key ^ (number.index() as u64) << 32))
        });
        if let Some(&result) = self.results.get(&key) {
            return result;
        }
        let solved =
            PLAYOUT.can_list(counter).then(|| PLAYOUT.win_chance(counter, known)).flatten();
        let result =
            solved.map_or_else(|| self.guess_and_play_out(counter, known), |chance| chance as f32);
        self.results.insert(key, result);
        result
    }

    fn guess_and_play_out(&mut self, counter: &mut Counter, known: &mut Knowledge) -> f32 {
        let cell = PLAYOUT.guess_with(&self.model.worth, counter, known);
        let survey = Survey::new(counter, known);
        let (level, risk) = (self.level(&survey.terms()), survey.risk[cell]);
        let at_stake = (level / (1.0 - risk)).min(1.0);
        if self.layout.has_mine(cell) {
            (1.0 - risk) * at_stake
        } else {
            self.play_out(counter, known, cell) - risk * at_stake
        }
    }

    fn level(&self, terms: &Terms) -> f32 {
        weighted_sum(&self.model.level, terms).clamp(0.02, 1.0)
    }

    fn try_out(&mut self, candidate: Candidate, known: &mut Knowledge) -> Trial {
        let mut trial = Trial { score: 0.0, slopes: vec![0.0; DIALS * USES], seen: None };
        let (mut shown, real) = (0.0, self.layout.number(candidate.cell));
        candidate.outcomes(known, &mut { Budget::ANALYSIS }, |number, chance, terms| {
            let worth = worth(&self.model.worth, terms);
            trial.score += chance * worth;
            let slopes = trial.slopes.iter_mut().zip(terms.as_flattened());
            slopes.for_each(|(slope, term)| *slope += chance * worth * term);
            shown = if number <= real { worth } else { shown };
            ControlFlow::Continue(())
        });
        if !self.layout.has_mine(candidate.cell) {
            let result = Counter::with(|counter| {
                known.suppose(|known| self.play_out(counter, known, candidate.cell))
            });
            trial.seen = Some((shown, result));
        }
        trial
    }

    /// Adds what the candidates of one position have to teach.
    fn compare(
        &mut self,
        siblings: &[Candidate],
        terms: &Terms,
        known: &mut Knowledge,
        sums: &mut Sums,
    ) {
        let trials: Vec<_> =
            siblings.iter().map(|&candidate| self.try_out(candidate, known)).collect();
        let (count, total) =
            (trials.len() as f32, trials.iter().map(|trial| trial.score).sum::<f32>());
        let best = trials.iter().map(|trial| trial.score).fold(0.0, f32::max);
        if best == 0.0 {
            return;
        }
        let scale = self.level(terms) / best;
        let surprise =
            |trial: &Trial| trial.seen.map_or(0.0, |(worth, result)| result - scale * worth);
        let mean_surprise = trials.iter().map(surprise).sum::<f32>() / count;
        sums.level.add(terms.as_flattened(), self.level(terms) + mean_surprise);

        // What raises every outcome's worth alike changes no choice, so it is taken out of the slopes.
        let shared: Vec<f32> = (0..DIALS * USES)
            .map(|term| trials.iter().map(|trial| trial.slopes[term]).sum::<f32>() / total)
            .collect();
        for trial in &trials {
            let slopes = trial.slopes.iter().zip(&shared);
            let slopes: Vec<_> =
                slopes.map(|(slope, shared)| scale * (slope - trial.score * shared)).collect();
            let explained: f32 = slopes
                .iter()
                .zip(self.model.worth.as_flattened())
                .map(|(slope, weight)| slope * weight)
                .sum();
            sums.worth.add(&slopes, explained + surprise(trial) - mean_surprise);
        }
    }
}
