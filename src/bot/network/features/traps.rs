//! Measures of *traps*: guesses that no number will ever make unnecessary.

use super::set::{FeatureSet, features, root};
use super::shapes::Shapes;
use crate::board::Cell;
use crate::bot::endgame::Region;
use crate::bot::endgame::forced::{self, pairs_in};
use crate::bot::network::survey::Survey;

features! {
    /// The guesses that cannot be avoided, and those that threaten to become so.
    pub struct Traps {
        /// The expected pairs on the frontier that hold one mine, and that no number can tell apart.
        twins: f32,
        /// Its square root.
        twins_root: f32,
        /// The chance of the likeliest such pair.
        likeliest_twins: f32,
        /// The same expectation over the whole board, as if cells were independent.
        twins_anywhere: f32,
        /// Its square root.
        twins_anywhere_root: f32,
        /// The expected 2x2 blocks with mines on one diagonal, where no number can tell which.
        squares: f32,
        /// Its square root.
        squares_root: f32,
        /// The expected cells in doubt that have only mines and wall around them.
        walled_in: f32,
        /// The components that nothing outside them can tell more about.
        closed_regions: f32,
        /// The chance that the safest guess in one of those is a mine.
        closed_risk: f32,
        /// Whether there is a 50/50 that nothing can resolve.
        has_forced_guess: f32,
    }
}

impl Traps {
    pub fn of(survey: &Survey) -> Self {
        let Survey { known, count, risk } = survey;
        let (right, down) = (known.size().offset((1, 0)), known.size().offset((0, 1)));
        let (mut twins, mut likeliest_twins) = (0.0, 0.0_f32);
        for (cells, group_risk) in survey.unproved_groups() {
            let share_a_side = |&(a, b): &(Cell, Cell)| b == a.plus(right) || b == a.plus(down);
            for (a, b) in pairs_in(cells).filter(share_a_side) {
                let one_mine = if cells.len() == 2 || known.has_number_lacking_one(a) {
                    2.0 * group_risk.min(1.0 - group_risk)
                } else {
                    2.0 * group_risk * (1.0 - group_risk)
                };
                let chance = survey.twin_chance(a, b) * one_mine;
                twins += chance;
                likeliest_twins = likeliest_twins.max(chance);
            }
        }
        let (mut closed, mut survival) = (0.0, 1.0);
        for (cells, _) in Region::closed(count, known) {
            let risks = cells.iter().map(|&cell| risk[cell]).filter(|&risk| risk > 0.0);
            closed += 1.0;
            survival *= 1.0 - risks.fold(0.5, f32::min);
        }
        let Shapes { twins: anywhere, squares, walled_in } = Shapes::of(survey);
        Self {
            twins: twins / 4.0,
            twins_root: root(twins, 1.0),
            likeliest_twins,
            twins_anywhere: anywhere / 2.0,
            twins_anywhere_root: root(anywhere, 0.6),
            squares: squares / 2.0,
            squares_root: root(squares, 0.5),
            walled_in: root(walled_in, 2.0),
            closed_regions: closed / 4.0,
            closed_risk: 1.0 - survival,
            has_forced_guess: forced::exists(count, known).into(),
        }
    }
}
