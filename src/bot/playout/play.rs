//! Plays a game out, with as little luck in its result as possible.

use super::resample::{mix, resample};
use crate::board::{Cell, Layout};
use crate::bot::guess::{Guesser, at_a_glance};
use crate::bot::network::Survey;
use crate::bot::strategy::Strategy;
use crate::solver::{Conclusion, Count, FastMap, Knowledge, Logic, Reasoner};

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
