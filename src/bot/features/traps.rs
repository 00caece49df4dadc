//! Measures of the guesses that no number will ever spare us.

use super::root;
use crate::board::{Cell, DIRECTIONS};
use crate::bot::forced::{self, pairs_in};
use crate::bot::region::Region;
use crate::bot::survey::Survey;

const LANES: usize = 8;

impl Survey<'_> {
    /// The guesses that cannot be avoided, and those that threaten to become so.
    pub(super) fn traps(&self) -> [f32; 11] {
        let (known, size) = (self.known, self.known.size());
        let (right, down) = (size.offset((1, 0)), size.offset((0, 1)));
        let (mut twins, mut worst) = (0.0, 0.0_f32);
        for (cells, risk) in self.open_questions() {
            for (a, b) in pairs_in(cells) {
                let along = (b.index() - a.index()) as i32;
                if along == right || along == down {
                    let across = right + down - along;
                    let blind = |end: Cell| {
                        self.risk[end.plus(-across)] * self.risk[end] * self.risk[end.plus(across)]
                    };
                    let holds_one = cells.len() == 2 || known.has_number_lacking_one(a);
                    let one_mine = if holds_one {
                        2.0 * risk.min(1.0 - risk)
                    } else {
                        2.0 * risk * (1.0 - risk)
                    };
                    let chance = blind(a.plus(-along)) * blind(b.plus(along)) * one_mine;
                    twins += chance;
                    worst = worst.max(chance);
                }
            }
        }
        let (mut closed, mut survival) = (0.0, 1.0);
        for (cells, _) in Region::closed(self.count, known) {
            let risks = cells.iter().map(|&cell| self.risk[cell]).filter(|&risk| risk > 0.0);
            closed += 1.0;
            survival *= 1.0 - risks.fold(0.5, f32::min);
        }
        let scattered = self.scattered_twins(right, down) + self.scattered_twins(down, right);
        let squares = self.squares();
        [
            twins / 4.0,
            root(twins, 1.0),
            worst,
            scattered / 2.0,
            root(scattered, 0.6),
            squares / 2.0,
            root(squares, 0.5),
            root(self.walled_in(), 2.0),
            closed / 4.0,
            1.0 - survival,
            f32::from(forced::exists(self.count, known)),
        ]
    }

    /// The expected number of pairs, anywhere on the board, that hold one mine and have only mines
    /// and wall beyond both ends.
    fn scattered_twins(&self, along: i32, across: i32) -> f32 {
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
