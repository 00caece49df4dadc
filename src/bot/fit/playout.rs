//! Plays a game out, with as little luck in its result as possible.

use super::spare::{mix, spare};
use crate::board::{Cell, Layout};
use crate::bot::network::Network;
use crate::bot::survey::Survey;
use crate::bot::{Strategy, Thought, think};
use crate::solver::{Budget, Counter, FastMap, Knowledge, Logic};

/// It is not `FAST`, so that tuning that changes no weight.
pub const PLAYER: Strategy =
    Strategy { candidates: 3, optimism: 1.0, endgame_layouts: 100, endgame_steps: 100_000 };

/// A playout looks ahead only until it has proved this many cells. Later slips are common to its rivals.
const CAREFUL_CELLS: usize = 16;

/// Opens safe cells until there are none. Returns whether that left a guess to make.
pub fn advance(layout: &Layout, counter: &mut Counter, known: &mut Knowledge) -> bool {
    loop {
        while let Some(cell) = known.take_safe(Logic::TwoNumbers) {
            known.open(cell, layout.number(cell));
        }
        match think(counter, known, &mut { Budget::ANALYSIS }) {
            Ok(Thought::SomethingIsSafe) => {}
            Ok(Thought::Stuck { exact }) => return exact && known.unknown() > 0,
            Err(_) => return false,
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
        let result = Counter::with(|counter| {
            known.suppose(|known| {
                known.prove(guess, false);
                if advance(&layout, counter, known) {
                    self.stuck(&layout, counter, known)
                } else {
                    1.0
                }
            })
        });
        (layout.number(guess), result)
    }

    fn stuck(&mut self, layout: &Layout, counter: &Counter, known: &mut Knowledge) -> f32 {
        let mines = known.unknown_cells().filter(|&cell| layout.has_mine(cell));
        let key = known.frontier().iter().chain(mines).fold(known.unknown() as u64, mix);
        if let Some(&result) = self.results.get(&key) {
            return result;
        }
        let solved = PLAYER.can_list(counter).then(|| PLAYER.win_chance(counter, known)).flatten();
        let result = solved.map_or_else(
            || {
                let guess = self.guess(counter, known);
                (1.0 - counter.probability(guess) as f32) * self.after(guess, layout, known).1
            },
            |chance| chance as f32,
        );
        self.results.insert(key, result);
        result
    }

    fn guess(&self, counter: &Counter, known: &mut Knowledge) -> Cell {
        if known.unknown() + CAREFUL_CELLS >= self.unknown_at_start {
            return PLAYER.guess_with(self.network, counter, known);
        }
        let perfect = PLAYER.perfect_guess(counter, known);
        perfect.unwrap_or_else(|| Survey::new(counter, known).candidates(1)[0].cell)
    }
}
