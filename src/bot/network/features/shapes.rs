//! Slides the shapes of traps over the whole board, as if its cells were independent.

use pulp::{Simd, WithSimd};

use crate::board::DIRECTIONS;
use crate::bot::network::survey::Survey;
use crate::vector::{self, LANES};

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
