//! Measures of the doubt on the frontier. A cell's *doubt* is its risk times its safety.

use super::root;
use crate::board::Cell;
use crate::bot::survey::Survey;
use crate::solver::Fact;

impl Survey<'_> {
    /// How much doubt there is, and how much of it lies where few cells could ever clear it up.
    pub(super) fn doubts(&self) -> [f32; 13] {
        let (known, size) = (self.known, self.known.size());
        let interior_risk = self.count.interior_probability() as f32;
        let mut sums = [(0.0, 1.0); 13];
        for (cells, risk) in self.open_questions() {
            let doubt = risk * (1.0 - risk);
            for &cell in cells {
                let (unknown, interior) = known.unknown_around(cell);
                let onlookers = known.around(cell, known.surroundings(cell).0);
                let onlookers = onlookers.fold(0.5, |sum, next| sum + 1.0 - self.risk[next]);
                let unwatched = f32::from(!self.touches_safe(cell));
                let (x, y) = size.xy(cell);
                let (x, y) = (x.min(size.width() - 1 - x), y.min(size.height() - 1 - y));
                let (from_edge, from_corner) = (x.min(y), x.max(y));
                // Each with about the most that its sum can be.
                let terms = [
                    (1.0, 128.0),
                    (doubt, 24.0),
                    (doubt * f32::from(4_u8.saturating_sub(unknown)), 16.0),
                    (doubt * f32::from(interior == 0), 12.0),
                    (doubt * unwatched / (onlookers * onlookers), 4.0),
                    (doubt * unwatched * f32::from(interior <= 1), 12.0),
                    (doubt * f32::from(from_edge == 0), 6.0),
                    (doubt * f32::from(from_edge == 1), 6.0),
                    (doubt * f32::from(from_corner <= 1), 2.5),
                    (doubt * f32::from(from_corner <= 3), 8.0),
                    (risk * risk, 24.0),
                    (risk * risk * f32::from(from_edge <= 2), 12.0),
                    ((interior_risk - risk).max(0.0), 3.0),
                ];
                sums = std::array::from_fn(|at| (sums[at].0 + terms[at].0, terms[at].1));
            }
        }
        sums.map(|(sum, most)| root(sum, most))
    }

    /// The components that a safe cell is about to tell more of, and the *dormant* ones. The less of
    /// the interior one touches, the likelier it is to need a guess of its own.
    pub(super) fn components(&self) -> [f32; 11] {
        let (mut active, mut dormant, mut fixed) = (Parts::NONE, Parts::NONE, 0.0);
        for (cells, (fewest, most)) in self.count.components() {
            let (mut doubt, mut exposure, mut least_risk, mut is_active) = (0.0, 0.0, 0.5, false);
            for &cell in cells.iter().filter(|&&cell| self.known.fact(cell) == Fact::Unknown) {
                doubt += self.risk[cell] * (1.0 - self.risk[cell]);
                exposure += f32::from(self.known.unknown_around(cell).1);
                least_risk = self.risk[cell].min(least_risk);
                is_active = is_active || self.touches_safe(cell);
            }
            if doubt > 0.0 {
                let parts = if is_active { &mut active } else { &mut dormant };
                parts.count += 1.0;
                parts.doubt += doubt;
                parts.exposure += exposure;
                parts.least_risk = parts.least_risk.min(least_risk);
                parts.shut_in += least_risk / (1.0 + exposure);
                parts.hemmed_in += least_risk / (1.0 + exposure / 6.0);
                fixed += f32::from(fewest == most);
            }
        }
        [
            fixed / 8.0,
            active.count / 4.0,
            root(active.exposure, 200.0),
            root(active.least_risk, 0.6),
            root(active.hemmed_in, 1.0),
            dormant.count / 8.0,
            root(dormant.doubt, 16.0),
            root(dormant.exposure, 200.0),
            root(dormant.least_risk, 0.6),
            dormant.shut_in / 2.5,
            dormant.hemmed_in / 2.5,
        ]
    }

    fn touches_safe(&self, cell: Cell) -> bool {
        !self.known.safe().is_empty()
            && self
                .known
                .size()
                .neighbours(cell)
                .iter()
                .any(|&next| self.known.fact(next) == Fact::Safe)
    }
}

/// Totals over some components.
struct Parts {
    count: f32,
    doubt: f32,
    /// How many times a cell of theirs touches one of the interior.
    exposure: f32,
    least_risk: f32,
    /// Each one's least risk, discounted steeply or gently by its exposure.
    shut_in: f32,
    hemmed_in: f32,
}

impl Parts {
    const NONE: Self = Self {
        count: 0.0,
        doubt: 0.0,
        exposure: 0.0,
        least_risk: 0.6,
        shut_in: 0.0,
        hemmed_in: 0.0,
    };
}
