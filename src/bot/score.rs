//! Scores a guess by looking at each number that it could show.

use std::ops::ControlFlow;

use super::features::Features;
use super::network::Network;
use super::survey::Survey;
use crate::board::Cell;
use crate::solver::{Budget, Count, Failure, Knowledge, Wide};

/// What looking ahead may spend on one guess. Only large boards come near it.
const BUDGET: Budget = Budget::new(60_000_000);

/// The highest numbers are not worth a count each, once together they are rarer than this.
const TAIL: f32 = 0.01;

/// A cell that could be guessed.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: Cell,
    pub safety: f32,
    /// The layouts of the position that it is in.
    pub layouts: Wide,
}

impl Candidate {
    /// Visits each number that the cell could show, lowest first, with its chance and the position
    /// that follows. Returns how many there were, unless `visit` or the budget cut that short.
    pub fn outcomes(
        self,
        known: &mut Knowledge,
        budget: &mut Budget,
        mut visit: impl FnMut(u8, f32, &Features) -> ControlFlow<()>,
    ) -> Option<usize> {
        let (unknown, mines) = known.surroundings(self.cell);
        let (mut unseen, mut numbers) = (self.safety, 0);
        for number in mines..=mines + unknown.count_ones() as u8 {
            budget.spend(2 * known.size().area());
            let look = |count: &Count, known: &Knowledge| {
                let chance = count.layouts().over(self.layouts) as f32;
                let chance = if unseen - chance < TAIL * self.safety { unseen } else { chance };
                unseen -= chance;
                numbers += 1;
                visit(number, chance, &Survey::new(count, known).features())
            };
            match known.look_ahead(self.cell, number, budget, look) {
                Ok(ControlFlow::Break(())) | Err(Failure::TooHard(_)) => return None,
                _ if unseen == 0.0 => break,
                _ => {}
            }
        }
        Some(numbers)
    }
}

/// The candidate whose outcomes are worth the most. A mine is worth nothing.
pub fn best(
    candidates: &[Candidate],
    network: &Network,
    optimism: f32,
    known: &mut Knowledge,
) -> Option<Cell> {
    let (mut best, mut best_score, mut top_worth) = (None, 0.0, 0.0_f32);
    let mut budget = BUDGET;
    for &candidate in candidates {
        // Give up on a cell that would lose even if the rest of it beat every outcome so far.
        let ceiling = top_worth * optimism;
        let has_hope =
            |score: f32, unseen: f32| best.is_none() || score + unseen * ceiling > best_score;
        let (mut score, mut unseen) = (0.0, candidate.safety);
        if !has_hope(score, unseen) {
            continue;
        }
        let numbers = candidate.outcomes(known, &mut budget, |_, chance, features| {
            let worth = network.worth(features);
            top_worth = top_worth.max(worth);
            score += chance * worth;
            unseen -= chance;
            if has_hope(score, unseen) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // A dead cell, which can show only one number, is never the best.
        if numbers > Some(1) {
            (best, best_score) = (Some(candidate.cell), score);
        }
    }
    best
}
