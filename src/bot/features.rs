//! A position boiled down to dials that run from 0 to 1. Any change here needs the weights fitted again.

use super::forced::{self, pairs_in};
use super::region::Region;
use super::survey::{Prospect, Survey};
use crate::board::Cell;

pub const DIALS: usize = WHOLE + FRONTIER + SAFE + GUESSES + TRAPS;
const WHOLE: usize = 10;
const FRONTIER: usize = 9;
const SAFE: usize = 10;
const GUESSES: usize = 12;
const TRAPS: usize = 10;

const LANES: usize = 8;

/// Each dial counts this many times: plain, squared, and in three circumstances.
pub const USES: usize = 5;

/// Every dial in every use. Their weighted sum is the logarithm of a position's worth.
pub type Terms = [[f32; USES]; DIALS];

impl Survey<'_> {
    pub fn terms(&self) -> Terms {
        let (whole, frontier, safe) = (self.whole(), self.frontier(), self.safe_cells());
        let [_, endgame, ..] = whole;
        let [must_guess, no_progress, ..] = safe;
        let mut dials =
            whole.into_iter().chain(frontier).chain(safe).chain(self.guesses()).chain(self.traps());
        std::array::from_fn(|_| {
            let dial = dials.next().unwrap_or(0.0).clamp(0.0, 1.0);
            [1.0, dial, must_guess, no_progress, endgame.max(0.0)].map(|scale| dial * scale)
        })
    }

    /// How much is left to do.
    fn whole(&self) -> [f32; WHOLE] {
        let (known, counter, size) = (self.known, self.counter, self.known.size());
        let bits = counter.layouts().rough_log2() as f32;
        let sides = [0, size.width() - 1]
            .into_iter()
            .flat_map(|x| (0..size.height()).map(move |y| size.cell(x, y)));
        let edges = size.row(0).chain(size.row(size.height() - 1)).chain(sides);
        let has_interior = counter.interior() > 0;
        [
            1.0,
            1.0 - bits / 100.0,
            root(bits, 600.0),
            root(known.unknown() as f32, 800.0),
            root(counter.interior() as f32, 150.0),
            root(known.mines_left() as f32, 36.0),
            if has_interior { counter.interior_probability() as f32 / 0.48 } else { 1.0 },
            known.mines_left() as f32 / known.unknown().max(1) as f32 / 0.56,
            edges.filter(|&cell| self.is_interior(cell)).count() as f32 / 100.0,
            self.free_corners().count() as f32 / 4.0,
        ]
    }

    /// How much doubt the frontier holds, and how much of it few cells could ever clear up.
    fn frontier(&self) -> [f32; FRONTIER] {
        let (mut cells, mut doubt, mut cramped, mut inland, mut likely_mines) =
            (0.0, 0.0, 0.0, 0.0, 0.0);
        let mut on_edge = 0.0;
        for (group, risk) in self.open_questions() {
            for &cell in group {
                let (unknown, interior) = self.known.unknown_around(cell);
                let own_doubt = risk * (1.0 - risk);
                cells += 1.0;
                doubt += own_doubt;
                cramped += own_doubt * f32::from(4_u8.saturating_sub(unknown));
                inland += own_doubt * f32::from(interior == 0);
                likely_mines += risk * risk;
                on_edge += own_doubt * f32::from(self.is_on_edge(cell));
            }
        }
        let even_pairs = self
            .known
            .frontier()
            .iter()
            .filter(|&number| self.known.link_count(number) == 2)
            .count();
        let components = self.counter.components().count() as f32;
        let fixed =
            self.counter.components().filter(|(_, (fewest, most))| fewest == most).count() as f32;
        [
            root(cells, 128.0),
            root(doubt, 24.0),
            root(cramped, 16.0),
            root(inland, 12.0),
            root(likely_mines, 24.0),
            root(on_edge, 6.0),
            even_pairs as f32 / 20.0,
            components / 10.0,
            fixed / 8.0,
        ]
    }

    /// What the cells that are already proved safe may bring.
    fn safe_cells(&self) -> [f32; SAFE] {
        let (mut cells, mut live, mut inside, mut variance, mut reach) = (0.0, 0.0, 0.0, 0.0, 0.0);
        let (mut no_zero, mut no_progress, mut best, mut sharpest) = (1.0, 1.0, 0.0_f32, 2.0_f32);
        for (cell, prospect) in self.safe_prospects() {
            cells += 1.0;
            if prospect.variance > 0.0 {
                live += 1.0;
                inside += f32::from(prospect.is_inside_number);
                variance += prospect.variance;
                reach += f32::from(self.known.unknown_around(cell).1);
                no_zero *= 1.0 - prospect.zero;
                no_progress *= 1.0 - prospect.progress;
                best = best.max(prospect.progress);
                sharpest = sharpest.min(prospect.variance);
            }
        }
        let [must_guess, only_one] = [0.0, 1.0].map(|count| f32::from(live == count));
        [
            must_guess,
            no_progress,
            only_one,
            root(cells, 8.0),
            inside / 4.0,
            root(variance, 8.0),
            reach / 24.0,
            1.0 - no_zero,
            best,
            sharpest / 1.6,
        ]
    }

    /// How good the next guess would be.
    fn guesses(&self) -> [f32; GUESSES] {
        /// How much riskier than the safest a cell may be and still be looked at.
        const MARGIN: f32 = 0.1;
        let interior = self.counter.interior_probability() as f32;
        let least = self.open_questions().map(|(_, risk)| risk).fold(1.0, f32::min);
        let worst = Prospect { risk: 0.6, ..Prospect::default() };
        let (mut safest, mut best, mut near_best) = ([0.6_f32; 3], [worst; 2], 0.0);
        for (cells, risk) in self.open_questions().filter(|&(_, risk)| risk <= least + MARGIN) {
            let prospects = cells.iter().map(|&cell| self.prospect(cell));
            let leader =
                prospects.fold(worst, |a, b| if b.promise() > a.promise() { b } else { a });
            if leader.variance > 0.0 {
                insert(&mut safest, risk, |a, b| a < b);
                insert(&mut best, leader, |a, b| a.promise() > b.promise());
                near_best += cells.len() as f32 * (1.0 - (risk - least) / MARGIN);
            }
        }
        if let Some(corner) = self.free_corners().next().filter(|_| interior <= least + MARGIN) {
            insert(&mut best, self.prospect(corner), |a, b| a.promise() > b.promise());
        }
        let [first, second, third] = safest.map(|risk| root(risk, 0.6));
        let [promise, next_promise] = best.map(|prospect| (prospect.promise() - 0.5) / 0.65);
        let [leader, _] = best;
        [
            root(least, 0.6),
            first,
            second,
            third,
            promise,
            next_promise,
            root(leader.risk, 0.6),
            leader.progress,
            leader.zero,
            leader.variance / 1.6,
            f32::from(leader.is_inside_number),
            root(near_best, 24.0),
        ]
    }

    /// The guesses that cannot be avoided, and those that threaten to become so.
    fn traps(&self) -> [f32; TRAPS] {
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
                    let holds_one =
                        cells.len() == 2 || known.links(a).any(|number| known.need(number) == 1);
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
        for (cells, _) in Region::closed(self.counter, known) {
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
            closed / 4.0,
            1.0 - survival,
            f32::from(forced::find(self.counter, known).is_some()),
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

/// Scales a measure up to `most`, leaving more room for its small values.
fn root(value: f32, most: f32) -> f32 {
    (value.max(0.0) / most).sqrt()
}

/// Keeps the best few of what it is offered, best first.
fn insert<T: Copy>(best: &mut [T], mut offer: T, is_better: impl Fn(T, T) -> bool) {
    for kept in best {
        if is_better(offer, *kept) {
            std::mem::swap(kept, &mut offer);
        }
    }
}
