//! Measures of *traps*: guesses that no number will ever make unnecessary.

use pulp::{Simd, WithSimd};

use super::{FeatureSet, features, root};
use crate::board::{Cell, DIRECTIONS};
use crate::bot::endgame::forced::pairs_in;
use crate::bot::endgame::{Region, forced};
use crate::bot::network::survey::Survey;
use crate::vector;
use crate::vector::LANES;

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

/// How many of each are expected.
pub struct Shapes {
    /// Pairs that hold one mine, and have only mines and wall beyond both ends.
    pub twins: f32,
    /// Squares of four cells with a mine on each end of a diagonal, and mines or wall at the corners.
    pub squares: f32,
    /// Cells in doubt with only mines and wall around them.
    pub walled_in: f32,
}

impl Shapes {
    pub fn of(survey: &Survey) -> Self {
        let slider = Slider { risk: survey.risk.as_slice(), stride: survey.known.size().stride() };
        vector::best().dispatch(slider)
    }
}

struct Slider<'a> {
    /// This is padded with [`LANES`] zeros.
    risk: &'a [f32],
    stride: usize,
}

impl WithSimd for Slider<'_> {
    type Output = Shapes;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Shapes {
        let at = |x: usize, y: usize| x + y * self.stride;
        let mut twins = 0.0;
        for (along, across) in [(1, self.stride), (self.stride, 1)] {
            let at = |step: usize, side: usize| step * along + side * across;
            let onlookers = [at(0, 0), at(0, 1), at(0, 2), at(3, 0), at(3, 1), at(3, 2)];
            twins += self.expected(simd, [at(1, 1), at(2, 1)], onlookers);
        }
        let square = [at(1, 1), at(2, 2), at(2, 1), at(1, 2)];
        let corners = [at(0, 0), at(3, 0), at(0, 3), at(3, 3)];
        let ring = DIRECTIONS.map(|(dx, dy)| at((dx + 1) as usize, (dy + 1) as usize));
        Shapes {
            twins,
            squares: self.expected(simd, square, corners),
            walled_in: self.expected(simd, [at(1, 1)], ring),
        }
    }
}

impl Slider<'_> {
    /// Sums a shape's chance over the whole board. The shape occurs if the mines are either the first
    /// or the second half of `cells`, and no `onlookers` can tell which, being all mines or wall.
    #[inline(always)]
    fn expected<S: Simd, const C: usize, const O: usize>(
        &self,
        simd: S,
        cells: [usize; C],
        onlookers: [usize; O],
    ) -> f32 {
        let places =
            (self.risk.len() - LANES).saturating_sub(onlookers[O - 1]).next_multiple_of(LANES);
        let shifted =
            |offset: usize| S::as_simd_f32s(&self.risk[self.risk.len().min(offset)..][..places]).0;
        let (cells, onlookers) = (cells.map(shifted), onlookers.map(shifted));
        let (one, mut lanes) = (simd.splat_f32s(1.0), [0.0; LANES]);
        let sums = S::as_mut_simd_f32s(&mut lanes).0;
        for place in 0..cells[0].len() {
            let (mut first, mut second) = (one, one);
            for (index, risks) in cells.iter().enumerate() {
                let (mine, safe) = (risks[place], simd.sub_f32s(one, risks[place]));
                let (in_first, in_second) = if 2 * index < C { (mine, safe) } else { (safe, mine) };
                first = simd.mul_f32s(first, in_first);
                second = simd.mul_f32s(second, in_second);
            }
            // Twice the rarer pattern, which is 0 unless every cell is in doubt.
            let rarer = simd.min_f32s(first, second);
            let mut chance = simd.add_f32s(rarer, rarer);
            for risks in &onlookers {
                chance = simd.mul_f32s(chance, risks[place]);
            }
            let sum = &mut sums[place % (LANES / S::F32_LANES)];
            *sum = simd.add_f32s(*sum, chance);
        }
        lanes.iter().sum()
    }
}
