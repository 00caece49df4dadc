//! A *playout* plays a game to its end, to estimate the chance of winning a position that is too
//! large to solve. When a guess would hit a mine, the mines are moved so that the game can go on.

use super::guess::Guesser;
use super::look_ahead::at_a_glance;
use super::network::Survey;
use super::strategy::Strategy;
use crate::board::{Cell, Layout};
use crate::rng::{Stream, splitmix64};
use crate::solver::{
    Budget, Conclusion, Count, Fact, FastMap, Knowledge, Logic, Reasoner, Samples,
};

/// Opens safe cells until there are none, and returns the count. `None` if that is too hard to make.
fn advance(layout: &Layout, known: &mut Knowledge) -> Option<Count> {
    loop {
        while let Some(cell) = known.take_safe(Logic::TwoNumbers) {
            known.open(cell, layout.number(cell));
        }
        let mut reasoner = Reasoner::FOR_PLAYOUT;
        match reasoner.find_safe(known).expect("the layout fits") {
            Conclusion::Safe => {}
            Conclusion::Stuck(count) => return Some(count),
            Conclusion::TooHard(_) => return None,
        }
    }
}

/// Plays a layout from a safe first click to the end. `guess` chooses wherever no cell is safe.
pub fn play_through(
    layout: &Layout,
    click: Cell,
    mut guess: impl FnMut(&Count, &mut Knowledge) -> Cell,
) {
    let (mut known, mut cell) = (Knowledge::new(layout.size(), layout.mines()), click);
    while !layout.has_mine(cell) {
        known.prove(cell, false);
        match advance(layout, &mut known) {
            Some(count) if known.unknown() > 0 => cell = guess(&count, &mut known),
            _ => return,
        }
    }
}

/// Playouts of rival guesses on one layout. If a guess is a mine, the layout is [`resample`]d. The
/// result is the product of the guesses' chances of being safe, whose mean is the chance of winning.
pub struct Playouts<'a> {
    strategy: &'a Strategy,
    /// The seed for resampling.
    salt: u64,
    /// With fewer unknown cells than this, a guess is made without looking ahead.
    pub careless_below: usize,
    /// The results from positions that need a guess. Rivals often reach the same ones.
    results: FastMap<u64, f64>,
    /// About how much work it has done.
    pub steps_taken: u64,
}

impl<'a> Playouts<'a> {
    pub fn new(strategy: &'a Strategy, salt: u64) -> Self {
        Self { strategy, salt, careless_below: 0, results: FastMap::default(), steps_taken: 0 }
    }

    /// The result of playing on after `guess`, given that it is safe. `None` if a position on the way
    /// is too hard to count.
    pub fn after(&mut self, guess: Cell, layout: &Layout, known: &mut Knowledge) -> Option<f64> {
        self.steps_taken += 16 * known.size().area() as u64;
        let layout = resample(layout, known, guess, self.salt)?;
        known.suppose(|known| {
            if known.is_unknown(guess) {
                known.prove(guess, false);
            }
            let count = advance(&layout, known)?;
            if known.unknown() == 0 { Some(1.0) } else { self.stuck(&layout, &count, known) }
        })
    }

    /// The result from a position in which no cell is safe.
    fn stuck(&mut self, layout: &Layout, count: &Count, known: &mut Knowledge) -> Option<f64> {
        let mines = known.unknown_cells().filter(|&cell| layout.has_mine(cell));
        let key = known.frontier().iter().chain(mines).fold(known.unknown() as u64, mix);
        if let Some(&result) = self.results.get(&key) {
            return Some(result);
        }
        let is_careless = known.unknown() < self.careless_below;
        let mut guesser = Guesser::new(self.strategy, count, known);
        if let Some(chance) = guesser.win_chance_if_small() {
            self.steps_taken += guesser.steps_taken();
            self.results.insert(key, chance);
            return Some(chance);
        }
        let guess = if is_careless { guesser.perfect_guess() } else { Some(guesser.guess()) };
        self.steps_taken += guesser.steps_taken();
        let cell = guess.map(|(cell, _)| cell).unwrap_or_else(|| {
            let survey = Survey::new(count, known);
            let favourite = at_a_glance(self.strategy.networks(), &survey);
            favourite.unwrap_or_else(|| survey.promising(1)[0].cell)
        });
        let result = (1.0 - count.probability(cell)) * self.after(cell, layout, known)?;
        self.results.insert(key, result);
        Some(result)
    }
}

/// A layout that fits the position, has no mine in `guess`, and is as close to `layout` as possible.
/// If `layout` is a fair draw from those that fit, this is a fair draw from those with `guess` safe.
///
/// It finds random numbers that would have dealt the frontier as it is. Then it deals the frontier
/// again with the same numbers, but with `guess` safe. Last, it adds or removes mines in the interior
/// to restore the total. `salt` seeds the random numbers. `None` if a position is too hard to count.
pub fn resample(layout: &Layout, known: &mut Knowledge, guess: Cell, salt: u64) -> Option<Layout> {
    let mut resampled = layout.clone();
    if !layout.has_mine(guess) {
        return Some(resampled);
    }
    let size = known.size();
    let (mut frontier, interior): (Vec<_>, Vec<_>) = known
        .unknown_cells()
        .filter(|&cell| cell != guess)
        .partition(|&cell| known.link_count(cell) > 0);
    size.sort_around(guess, &mut frontier);

    let mut state = mix(salt ^ known.unknown() as u64, guess);
    let mut draws = Vec::new();
    deal(known, (guess, true), &frontier, |cell, risk| {
        let draw = (splitmix64(&mut state) >> 16) as f64 / (1_u64 << 48) as f64;
        let mine = layout.has_mine(cell);
        // A draw below `risk` means a mine, so scale this one into the range that matches `layout`.
        draws.push(if mine { draw * risk } else { risk + draw * (1.0 - risk) });
        mine
    })?;
    let mut draws = draws.into_iter();
    resampled.toggle(guess);
    deal(known, (guess, false), &frontier, |cell, risk| {
        let mine = draws.next().expect("each cell has a draw") < risk || risk == 1.0;
        if mine != resampled.has_mine(cell) {
            resampled.toggle(cell);
        }
        mine
    })?;
    while resampled.mines() != layout.mines() {
        let has_surplus = resampled.mines() > layout.mines();
        // The order depends on the salt alone, so playouts of different guesses change the same cell.
        let choices = interior.iter().filter(|&&cell| resampled.has_mine(cell) == has_surplus);
        let cell = choices.min_by_key(|&&cell| mix(salt, cell));
        resampled.toggle(*cell.expect("the count left room in the interior"));
    }
    Some(resampled)
}

/// Supposes that `given` is a mine or is safe. Then `is_mine` decides each of `cells` in turn, from
/// its chance of being a mine after the earlier decisions. `known` is restored at the end.
fn deal(
    known: &mut Knowledge,
    (given, mine): (Cell, bool),
    cells: &[Cell],
    mut is_mine: impl FnMut(Cell, f64) -> bool,
) -> Option<()> {
    known.suppose(|known| {
        known.prove(given, mine);
        for &cell in cells {
            known.deduce(Logic::OneNumber);
            if known.fact(cell) == Fact::Unknown {
                let mut budget = Budget::ANALYSIS;
                let count = known.count(&mut budget).ok()?;
                known.prove(cell, is_mine(cell, count.probability(cell)));
            } else {
                // A proved cell is passed too, so that both deals use the same draw for each cell.
                is_mine(cell, f64::from(known.fact(cell) == Fact::Mine));
            }
        }
        Some(())
    })
}

/// A hash of `key` and `cell` together.
pub fn mix(key: u64, cell: Cell) -> u64 {
    let mut state = key ^ ((cell.index() as u64) << 32);
    splitmix64(&mut state)
}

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
fn every_layout_with_the_guess_safe_is_as_likely() {
    use crate::board::Position;
    use crate::deal::{First, Setup};

    // One mine is among the five cells around the 1, and two are among the other six.
    let position = Position::parse(".1../..../....", 3).unwrap();
    let (size, mut known) = (position.size(), Knowledge::of(&position));
    let (number, setup) = (size.cell(1, 0), Setup::new(4, 3, 3).first(First::Any));
    for (guess, layouts) in [(size.cell(0, 0), 4 * 15), (size.cell(3, 2), 5 * 10)] {
        let mut tally = std::collections::BTreeMap::new();
        let dealt = (0..).map(|seed: u64| (seed, setup.deal(&seed.to_string()).unwrap()));
        let fitting = dealt.filter(|(_, layout)| layout.number(number) == 1);
        for (mut seed, layout) in fitting.take(400 * layouts) {
            let resampled = resample(&layout, &mut known, guess, splitmix64(&mut seed)).unwrap();
            assert!(!resampled.has_mine(guess));
            assert_eq!((resampled.number(number), resampled.mines()), (1, 3));
            *tally.entry(resampled.to_string()).or_insert(0) += 1;
        }
        assert_eq!(tally.len(), layouts);
        assert!(tally.values().all(|count| (330..470).contains(count)), "{tally:?}");
    }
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
