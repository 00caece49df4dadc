//! Measures of the guesses that no number will ever spare us.

use super::set::{FeatureSet, features, root};
use crate::board::DIRECTIONS;
use crate::bot::eval::survey::Survey;
use crate::bot::forced::{self, pairs_in};
use crate::bot::region::Region;
use crate::solver::twin_chance;

const LANES: usize = 8;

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
        /// The components that nothing outside them can shed light on.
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
            for (a, b) in pairs_in(cells).filter(|&(a, b)| b == a.plus(right) || b == a.plus(down))
            {
                let one_mine = if cells.len() == 2 || known.has_number_lacking_one(a) {
                    2.0 * group_risk.min(1.0 - group_risk)
                } else {
                    2.0 * group_risk * (1.0 - group_risk)
                };
                let chance = twin_chance(known.size(), a, b, |cell| risk[cell]) * one_mine;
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
        let anywhere = survey.twins_anywhere(right, down) + survey.twins_anywhere(down, right);
        let squares = survey.squares();
        Self {
            twins: twins / 4.0,
            twins_root: root(twins, 1.0),
            likeliest_twins,
            twins_anywhere: anywhere / 2.0,
            twins_anywhere_root: root(anywhere, 0.6),
            squares: squares / 2.0,
            squares_root: root(squares, 0.5),
            walled_in: root(survey.walled_in(), 2.0),
            closed_regions: closed / 4.0,
            closed_risk: 1.0 - survival,
            has_forced_guess: forced::exists(count, known).into(),
        }
    }
}

impl Survey<'_> {
    /// The expected number of pairs, anywhere on the board, that hold one mine and have only mines
    /// and wall beyond both ends.
    fn twins_anywhere(&self, along: i32, across: i32) -> f32 {
        let at = |step, side| step * along + side * across;
        let ends = [at(0, 0), at(0, 1), at(0, 2), at(3, 0), at(3, 1), at(3, 2)];
        self.expected_traps([at(1, 1), at(2, 1)], ends, |[a, b]| (a * (1.0 - b), b * (1.0 - a)))
    }

    /// The same for squares of four cells with a mine on each end of a diagonal.
    fn squares(&self) -> f32 {
        let at = |x, y| self.known.size().offset((x, y));
        let (cells, corners) =
            ([at(1, 1), at(2, 2), at(2, 1), at(1, 2)], [at(0, 0), at(3, 0), at(0, 3), at(3, 3)]);
        let diagonal = |a: f32, b: f32, c: f32, d: f32| a * b * (1.0 - c) * (1.0 - d);
        self.expected_traps(cells, corners, |[a, b, c, d]| {
            (diagonal(a, b, c, d), diagonal(c, d, a, b))
        })
    }

    /// The same for single cells with only mines and wall around them.
    fn walled_in(&self) -> f32 {
        let at = |x, y| self.known.size().offset((x, y));
        let ring = DIRECTIONS.map(|(dx, dy)| at(dx + 1, dy + 1));
        self.expected_traps([at(1, 1)], ring, |[risk]| (risk, 1.0 - risk))
    }

    /// Slides a shape over the board, and sums the chance that its `cells` hold one of two patterns
    /// while all the `onlookers` that could tell them apart are mines or wall.
    fn expected_traps<const C: usize, const O: usize>(
        &self,
        cells: [i32; C],
        onlookers: [i32; O],
        patterns: impl Fn([f32; C]) -> (f32, f32),
    ) -> f32 {
        let risk = self.risk.as_slice();
        let places = risk.len().saturating_sub(onlookers[O - 1] as usize);
        let shifted = |offset: i32| &risk[risk.len().min(offset as usize)..][..places];
        let (cells, onlookers) = (cells.map(shifted), onlookers.map(shifted));
        // Two plain loops, each of which the compiler vectorises.
        let mut chances = vec![0.0; places.next_multiple_of(LANES)];
        for (place, chance) in chances[..places].iter_mut().enumerate() {
            // Twice the rarer pattern, which is 0 unless every cell is in doubt.
            let (one, other) = patterns(std::array::from_fn(|cell| cells[cell][place]));
            let either = 2.0 * if one < other { one } else { other };
            *chance = onlookers.iter().fold(either, |chance, risks| chance * risks[place]);
        }
        let mut sums = [0.0; LANES];
        for chunk in chances.as_chunks::<LANES>().0 {
            (0..LANES).for_each(|lane| sums[lane] += chunk[lane]);
        }
        sums.iter().sum()
    }
}
