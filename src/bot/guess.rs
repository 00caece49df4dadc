//! Which cell to open when none is safe.

use super::endgame::{self, Solution};
use super::network::Network;
use super::region::Region;
use super::survey::Survey;
use super::weights::NETWORK;
use super::{forced, score};
use crate::board::{Cell, Grid};
use crate::solver::{Budget, Count, Knowledge};

/// How hard to think about a guess. All limits are counts, so play is the same on every machine.
#[derive(Clone, Copy)]
pub struct Strategy {
    /// How many cells are scored by looking ahead.
    pub candidates: usize,
    /// How much better than any seen so far an outcome is assumed able to be.
    pub optimism: f32,
    /// The largest endgame to search, and the steps that the search may take.
    pub endgame_layouts: u16,
    pub endgame_steps: u64,
}

impl Strategy {
    #[cfg(feature = "cli")]
    pub const FAST: Self =
        Self { candidates: 3, optimism: 1.0, endgame_layouts: 200, endgame_steps: 100_000 };
    pub const STRONG: Self =
        Self { candidates: 40, optimism: 1.05, endgame_layouts: 2000, endgame_steps: 2_000_000 };

    /// `count` must hold an exact count for `known`, which must have nothing left to prove.
    pub fn guess(&self, count: &Count, known: &mut Knowledge) -> Cell {
        self.guess_with(&NETWORK, count, known)
    }

    pub(super) fn guess_with(
        &self,
        network: &Network,
        count: &Count,
        known: &mut Knowledge,
    ) -> Cell {
        if let Some(cell) = self.perfect_guess(count, known) {
            return cell;
        }
        let survey = Survey::new(count, known);
        let chain = forced::chain(known);
        let candidates = match chain {
            Some(sides) => sides.map(|cell| survey.candidate(cell)).into(),
            None => survey.candidates(self.candidates),
        };
        let best = score::best(&candidates, network, self.optimism, known);
        best.or(chain.map(|[side, _]| side))
            .unwrap_or_else(|| safest_first(&count.probabilities(known), known)[0])
    }

    /// A guess that is provably as good as any: one of two twins, or the best in a region.
    pub(super) fn perfect_guess(&self, count: &Count, known: &Knowledge) -> Option<Cell> {
        forced::twin(count, known).or_else(|| {
            let regions = Region::split(count, known, self.can_list(count));
            let mut budget = Budget::new(self.endgame_steps);
            regions
                .iter()
                .find_map(|region| self.solve(region, known, &mut budget))
                .map(|solution| solution.cell)
        })
    }

    /// The chance of winning with perfect play, if every region can be solved.
    pub fn win_chance(&self, count: &Count, known: &Knowledge) -> Option<f64> {
        let regions = Region::split(count, known, true);
        if Region::left_out(&regions, known) > 0 {
            return None;
        }
        let mut budget = Budget::new(self.endgame_steps);
        regions
            .iter()
            .map(|region| self.solve(region, known, &mut budget).map(Solution::win_chance))
            .product()
    }

    pub(super) fn can_list(&self, count: &Count) -> bool {
        f64::from(count.layouts()).round() <= self.endgame_layouts.into()
    }

    fn solve(&self, region: &Region, known: &Knowledge, budget: &mut Budget) -> Option<Solution> {
        endgame::solve(region, known, self.endgame_layouts, budget)
    }
}

/// The unknown cells, from the least likely to be a mine.
pub fn safest_first(risk: &Grid<f64>, known: &Knowledge) -> Vec<Cell> {
    let mut cells: Vec<_> = known.unknown_cells().collect();
    cells.sort_by(|&a, &b| risk[a].total_cmp(&risk[b]));
    cells
}
