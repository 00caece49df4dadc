//! Chooses the puzzles of a data set: no problem comes twice, and no rule of thumb pays.

use std::collections::BTreeSet;

use super::{Puzzle, Recipe};
use crate::board::{Cell, Position};
use crate::error::{Result, refuse};
use crate::solver::{Analysis, Knowledge};

/// On the whole set, a rule of thumb may be right this much more often than a random cell: on a share
/// of the puzzles, and on a few more. If it could never be right, avoiding its cell would be a short cut.
const LEAD_SHARE: f64 = 0.05;
const LEAD_PUZZLES: f64 = 2.0;

/// Is offered each seed's puzzle in turn, and says which to keep.
pub struct Collection {
    wanted: usize,
    problems: BTreeSet<u64>,
    /// The sums of the puzzles' `short_cuts`.
    leads: [f64; 7],
    /// How many seeds in a row have given nothing to keep, and after how many it gives up.
    misses: usize,
    most_misses: usize,
}

impl Collection {
    /// An empty collection. Fails if the recipe is not valid.
    pub fn new(recipe: &Recipe, wanted: usize) -> Result<Self> {
        // A seed costs about the square of the board's cells, so this is some seconds at any size.
        let most_misses = (2_000_000_000 / recipe.check()?.size.area().pow(2)).clamp(50, 200_000);
        Ok(Self { wanted, problems: BTreeSet::new(), leads: [0.0; 7], misses: 0, most_misses })
    }

    /// Returns whether it keeps the puzzle, or `None` if it is finished.
    pub fn add(&mut self, puzzle: Option<&Puzzle>) -> Option<bool> {
        if self.is_finished() {
            return None;
        }
        let most = LEAD_SHARE * (self.problems.len() + 1) as f64 + LEAD_PUZZLES;
        let is_fair = |puzzle: &&Puzzle| {
            self.leads.iter().zip(&puzzle.short_cuts).all(|(sum, lead)| sum + lead <= most)
        };
        let Some(puzzle) =
            puzzle.filter(is_fair).filter(|puzzle| self.problems.insert(puzzle.problem))
        else {
            self.misses += 1;
            return Some(false);
        };
        self.leads.iter_mut().zip(&puzzle.short_cuts).for_each(|(sum, lead)| *sum += lead);
        self.misses = 0;
        Some(true)
    }

    /// Whether it has enough, or has given up.
    pub fn is_finished(&self) -> bool {
        self.problems.len() >= self.wanted || self.misses >= self.most_misses
    }

    /// Fails if it has fewer puzzles than were wanted.
    pub fn check_full(&self) -> Result<()> {
        let (found, wanted, misses) = (self.problems.len(), self.wanted, self.misses);
        let cause = match self.is_finished() {
            _ if found >= wanted => return Ok(()),
            true => &format!(
                "the last {misses} seeds gave no new one, so ask for fewer or change the game"
            ),
            false => "the seeds have run out",
        };
        refuse!(GenerationFailed, "found only {found} different puzzles, not {wanted}: {cause}")
    }
}

/// For each rule of thumb, how much likelier it is to name a safest cell than a random choice is.
/// A number's *density* is the share of its hidden neighbours that it needs, with or without the obvious mines.
pub fn short_cuts(position: &Position, analysis: &Analysis) -> Vec<f64> {
    let size = position.size();
    let hidden = Vec::from_iter(size.cells().filter(|&cell| position.number(cell).is_none()));
    let least = analysis.probabilities().iter().copied().fold(1.0, f64::min);
    let clues =
        |cell| size.neighbours(cell).into_iter().filter(|&clue| position.number(clue).is_some());
    // Each rule opens a cell with the lowest score.
    let share_right = |score: &dyn Fn(Cell) -> f64| {
        let scores = Vec::from_iter(hidden.iter().map(|&cell| score(cell)));
        let lowest = scores.iter().copied().fold(f64::INFINITY, f64::min);
        let chosen = hidden.iter().zip(&scores).filter(|&(_, &score)| score == lowest);
        let right = chosen.clone().filter(|&(&cell, _)| analysis.at(cell) <= Some(least + 1e-9));
        right.count() as f64 / chosen.count() as f64
    };
    let mut shares = vec![share_right(&|cell| clues(cell).count() as f64)];
    for known in [Knowledge::of_bare_numbers(position), Knowledge::of(position)] {
        let density = |number| f64::from(known.need(number)) / f64::from(known.link_count(number));
        let (densities, overall) =
            (|cell| known.links(cell).map(density), position.mines() as f64 / hidden.len() as f64);
        // A cell that touches no number has the density of the whole board, or is avoided.
        let highest = |cell| densities(cell).reduce(f64::max).unwrap_or(overall);
        let lowest = |cell| densities(cell).fold(1.0, f64::min);
        let mean =
            |cell| (densities(cell).sum::<f64>() / f64::from(known.link_count(cell))).min(1.0);
        for rule in [&highest as &dyn Fn(Cell) -> f64, &lowest, &mean] {
            shares.push(share_right(&|cell| if known.is_unknown(cell) { rule(cell) } else { 2.0 }));
        }
    }
    let random = share_right(&|_| 0.0);
    shares.into_iter().map(|share| share - random).collect()
}
