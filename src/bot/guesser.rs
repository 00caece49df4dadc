//! Which cell to open when none is safe.

use super::endgame::Endgame;
use super::eval::Survey;
use super::forced;
use super::look_ahead::{self, LookAhead};
use super::strategy::Strategy;
use crate::board::{Cell, Grid};
use crate::solver::{Budget, Count, Knowledge};

/// What looking ahead may spend on one guess. Only large boards come near it.
const LOOK_AHEAD_BUDGET: Budget = Budget::new(60_000_000);

/// The thinking about one position, which keeps what it has worked out.
pub struct Guesser<'a> {
    strategy: &'a Strategy,
    count: &'a Count,
    pub known: &'a mut Knowledge,
    endgame: Endgame,
}

impl<'a> Guesser<'a> {
    /// `count` must be that of `known`, which must have nothing left to prove.
    pub fn new(strategy: &'a Strategy, count: &'a Count, known: &'a mut Knowledge) -> Self {
        let endgame = Endgame::new(count, known, strategy);
        Self { strategy, count, known, endgame }
    }

    pub fn guess(&mut self) -> Cell {
        self.perfect_guess().unwrap_or_else(|| self.look_ahead())
    }

    /// A guess that is provably as good as any: one of two twins, or the best in a region.
    pub fn perfect_guess(&mut self) -> Option<Cell> {
        let twin = self.strategy.takes_forced_guesses.then(|| forced::twin(self.count, self.known));
        twin.flatten().or_else(|| self.endgame.best_guess(self.known))
    }

    /// The chance of winning with perfect play, if the position can be solved.
    pub fn win_chance(&mut self) -> Option<f64> {
        self.endgame.win_chance(self.known)
    }

    /// The same, without trying a position that has too many layouts as a whole.
    pub fn win_chance_if_small(&mut self) -> Option<f64> {
        self.endgame.is_small().then(|| self.win_chance())?
    }

    fn look_ahead(&mut self) -> Cell {
        let Self { strategy, count, .. } = *self;
        let chain = strategy.takes_forced_guesses.then(|| forced::chain(self.known)).flatten();
        let survey = Survey::new(count, self.known);
        let cells = chain.map_or_else(|| survey.candidates(strategy.candidates), Vec::from);
        let mut looks: Vec<_> = cells.iter().map(|&cell| LookAhead::new(cell, &survey)).collect();
        let (network, budget) = (strategy.network(), &mut { LOOK_AHEAD_BUDGET });
        look_ahead::best(&mut looks, network, strategy.optimism, self.known, budget)
            .or(chain.map(|[side, _]| side))
            .unwrap_or_else(|| safest_first(&count.probabilities(self.known), self.known)[0])
    }
}

/// The unknown cells, from the least likely to be a mine.
pub fn safest_first(risk: &Grid<f64>, known: &Knowledge) -> Vec<Cell> {
    let mut cells: Vec<_> = known.unknown_cells().collect();
    cells.sort_by(|&a, &b| risk[a].total_cmp(&risk[b]));
    cells
}
