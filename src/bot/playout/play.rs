//! Plays a game out, with as little luck in its result as possible.

use super::resample::{mix, resample};
use crate::board::{Cell, Layout};
use crate::bot::guess::{Guesser, at_a_glance};
use crate::bot::network::Survey;
use crate::bot::strategy::Strategy;
use crate::solver::{Conclusion, Count, FastMap, Knowledge, Logic, Reasoner};

/// A position on the way could not be counted.
pub struct TooHard;

/// Opens safe cells until there are none. Returns the count if that left a guess to make.
fn advance(layout: &Layout, known: &mut Knowledge) -> Result<Option<Count>, TooHard> {
    loop {
        while let Some(cell) = known.take_safe(Logic::TwoNumbers) {
            known.open(cell, layout.number(cell));
        }
        match { Reasoner::FOR_PLAYOUT }.find_safe(known).expect("the layout fits") {
            Conclusion::Safe => {}
            Conclusion::Stuck(count) => return Ok((known.unknown() > 0).then_some(count)),
            Conclusion::TooHard(_) => return Err(TooHard),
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
        let Ok(Some(count)) = advance(layout, &mut known) else { return };
        cell = guess(&count, &mut known);
    }
}

/// Playouts of rival guesses on one layout. None dies: a guess that is a mine is [`spare`]d, and
/// the result is the product of the guesses' chances. On average that is the chance of winning.
pub struct Playouts<'a> {
    strategy: &'a Strategy,
    salt: u64,
    /// With fewer unknown cells than this, a guess is made without looking ahead.
    careless_below: usize,
    /// The results from stuck positions, where rivals often meet again.
    results: FastMap<u64, f64>,
    /// About how much work it has done.
    pub steps_taken: u64,
}

impl<'a> Playouts<'a> {
    pub fn new(strategy: &'a Strategy, salt: u64) -> Self {
        Self { strategy, salt, careless_below: 0, results: FastMap::default(), steps_taken: 0 }
    }

    pub fn careless_below(self, unknown_cells: usize) -> Self {
        Self { careless_below: unknown_cells, ..self }
    }

    /// Makes a guess and plays on. Returns the number that it showed, and the result given that it
    /// was safe.
    pub fn after(
        &mut self,
        guess: Cell,
        layout: &Layout,
        known: &mut Knowledge,
    ) -> Result<(u8, f64), TooHard> {
        self.steps_taken += 16 * known.size().area() as u64;
        let layout = resample(layout, known, guess, self.salt).ok_or(TooHard)?;
        known.suppose(|known| {
            if known.is_unknown(guess) {
                known.prove(guess, false);
            }
            let result = match advance(&layout, known)? {
                Some(count) => self.stuck(&layout, &count, known)?,
                None => 1.0,
            };
            Ok((layout.number(guess), result))
        })
    }

    fn stuck(
        &mut self,
        layout: &Layout,
        count: &Count,
        known: &mut Knowledge,
    ) -> Result<f64, TooHard> {
        let mines = known.unknown_cells().filter(|&cell| layout.has_mine(cell));
        let key = known.frontier().iter().chain(mines).fold(known.unknown() as u64, mix);
        if let Some(&result) = self.results.get(&key) {
            return Ok(result);
        }
        let is_careless = known.unknown() < self.careless_below;
        let mut guesser = Guesser::new(self.strategy, count, known);
        let solved = guesser.win_chance_if_small();
        let guess = match solved {
            Some(_) => None,
            None if is_careless => guesser.perfect_guess(),
            None => Some(guesser.guess()),
        };
        self.steps_taken += guesser.steps_taken();
        let result = match solved {
            Some(chance) => chance,
            None => {
                let at_a_glance = || {
                    let survey = Survey::new(count, known);
                    let favourite = at_a_glance(self.strategy.networks(), &survey);
                    favourite.unwrap_or_else(|| survey.promising(1)[0].cell)
                };
                let guess = guess.map_or_else(at_a_glance, |(cell, _)| cell);
                (1.0 - count.probability(guess)) * self.after(guess, layout, known)?.1
            }
        };
        self.results.insert(key, result);
        Ok(result)
    }
}
