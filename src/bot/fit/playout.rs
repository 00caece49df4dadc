//! Plays a game out, with as little luck in its result as possible.

use super::spare::{mix, spare};
use crate::board::{Cell, Layout};
use crate::bot::Strategy;
use crate::bot::network::Network;
use crate::bot::survey::Survey;
use crate::solver::{Conclusion, Count, FastMap, Knowledge, Logic, Reasoner};

/// It is not `FAST`, so that tuning that changes no weight.
pub const PLAYER: Strategy =
    Strategy { candidates: 3, optimism: 1.0, endgame_layouts: 100, endgame_steps: 100_000 };

/// A playout looks ahead only until it has proved this many cells. Later slips are common to its rivals.
const CAREFUL_CELLS: usize = 16;

/// Opens safe cells until there are none. Returns the count if that left a guess to make.
pub fn advance(layout: &Layout, known: &mut Knowledge) -> Option<Count> {
    loop {
        while let Some(cell) = known.take_safe(Logic::TwoNumbers) {
            known.open(cell, layout.number(cell));
        }
        match { Reasoner::FOR_POSITION }.find_safe(known).ok()? {
            Conclusion::Safe => {}
            Conclusion::Stuck(count) => return (known.unknown() > 0).then_some(count),
            Conclusion::TooHard(_) => return None,
        }
    }
}

/// Rival playouts from one position.
pub struct Playouts<'a> {
    network: &'a Network,
    salt: u64,
    unknown_at_start: usize,
    /// The results from stuck positions, where rivals often meet again.
    results: FastMap<u64, f32>,
}

impl<'a> Playouts<'a> {
    pub fn new(network: &'a Network, known: &Knowledge, salt: u64) -> Self {
        Self { network, salt, unknown_at_start: known.unknown(), results: FastMap::default() }
    }

    /// Makes a guess, which is made safe, and plays on. Returns the number that it showed, and the
    /// product of all the later guesses' chances. On average that is the chance of winning.
    pub fn after(&mut self, guess: Cell, layout: &Layout, known: &mut Knowledge) -> (u8, f32) {
        let layout = spare(layout, known, guess, self.salt);
        let result = known.suppose(|known| {
            known.prove(guess, false);
            advance(&layout, known).map_or(1.0, |count| self.stuck(&layout, &count, known))
        });
        (layout.number(guess), result)
    }

    fn stuck(&mut self, layout: &Layout, count: &Count, known: &mut Knowledge) -> f32 {
        let mines = known.unknown_cells().filter(|&cell| layout.has_mine(cell));
        let key = known.frontier().iter().chain(mines).fold(known.unknown() as u64, mix);
        if let Some(&result) = self.results.get(&key) {
            return result;
        }
        let solved = PLAYER.can_list(count).then(|| PLAYER.win_chance(count, known)).flatten();
        let result = solved.map_or_else(
            || {
                let guess = self.guess(count, known);
                (1.0 - count.probability(guess) as f32) * self.after(guess, layout, known).1
            },
            |chance| chance as f32,
        );
        self.results.insert(key, result);
        result
    }

    fn guess(&self, count: &Count, known: &mut Knowledge) -> Cell {
        if known.unknown() + CAREFUL_CELLS >= self.unknown_at_start {
            return PLAYER.guess_with(self.network, count, known);
        }
        let perfect = PLAYER.perfect_guess(count, known);
        perfect.unwrap_or_else(|| Survey::new(count, known).candidates(1)[0].cell)
    }
}
