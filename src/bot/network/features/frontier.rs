//! Measures of the doubt on the frontier. A cell's *doubt* is its risk times its safety.

use super::{FeatureSet, features, root};
use crate::bot::network::survey::Survey;
use crate::solver::Fact;

features! {
    /// How much doubt there is, and how much of it lies where few cells could ever clear it up.
    /// Each is a sum over the frontier's unproved cells.
    pub struct Doubt {
        /// The number of those cells.
        cells: f32,
        /// Their doubt.
        total: f32,
        /// Their doubt, times how far short each is of four unknown neighbours.
        cramped: f32,
        /// The doubt of those that touch no interior cell.
        enclosed: f32,
        /// The doubt of those that touch no safe cell, more so if few neighbours could show a number.
        unwatched: f32,
        /// The doubt of those that touch no safe cell, and at most one interior cell.
        nearly_enclosed: f32,
        /// The doubt on the board's edge.
        on_edge: f32,
        /// The doubt one cell in from the edge.
        beside_edge: f32,
        /// The doubt in the 2x2 blocks at the corners.
        in_corner: f32,
        /// The doubt in the 4x4 blocks at the corners.
        near_corner: f32,
        /// The squares of their risks: likely mines, which show no number.
        likely_mines: f32,
        /// The same, within two cells of the edge.
        likely_mines_near_edge: f32,
        /// How much safer than the interior they are, where they are.
        safer_than_interior: f32,
    }
}

impl Doubt {
    pub fn of(survey: &Survey) -> Self {
        let known = survey.known;
        let interior_risk = survey.count.interior_probability() as f32;
        let mut sum = Self::default();
        for (cells, risk) in survey.unproved_groups() {
            let doubt = risk * (1.0 - risk);
            for &cell in cells {
                let (unknown, interior) = known.unknown_around(cell);
                let onlookers = known.around(cell, known.surroundings(cell).0);
                let onlookers = onlookers.fold(0.5, |sum, next| sum + 1.0 - survey.risk[next]);
                let unwatched = f32::from(!survey.touches_safe(cell));
                let (from_edge, from_corner) = survey.distances(cell);
                sum.cells += 1.0;
                sum.total += doubt;
                sum.cramped += doubt * f32::from(4_u8.saturating_sub(unknown));
                sum.enclosed += doubt * f32::from(interior == 0);
                sum.unwatched += doubt * unwatched / (onlookers * onlookers);
                sum.nearly_enclosed += doubt * unwatched * f32::from(interior <= 1);
                sum.on_edge += doubt * f32::from(from_edge == 0);
                sum.beside_edge += doubt * f32::from(from_edge == 1);
                sum.in_corner += doubt * f32::from(from_corner <= 1);
                sum.near_corner += doubt * f32::from(from_corner <= 3);
                sum.likely_mines += risk * risk;
                sum.likely_mines_near_edge += risk * risk * f32::from(from_edge <= 2);
                sum.safer_than_interior += (interior_risk - risk).max(0.0);
            }
        }
        Self {
            cells: root(sum.cells, 128.0),
            total: root(sum.total, 24.0),
            cramped: root(sum.cramped, 16.0),
            enclosed: root(sum.enclosed, 12.0),
            unwatched: root(sum.unwatched, 4.0),
            nearly_enclosed: root(sum.nearly_enclosed, 12.0),
            on_edge: root(sum.on_edge, 6.0),
            beside_edge: root(sum.beside_edge, 6.0),
            in_corner: root(sum.in_corner, 2.5),
            near_corner: root(sum.near_corner, 8.0),
            likely_mines: root(sum.likely_mines, 24.0),
            likely_mines_near_edge: root(sum.likely_mines_near_edge, 12.0),
            safer_than_interior: root(sum.safer_than_interior, 3.0),
        }
    }
}

features! {
    /// A component is *active* if it touches a hidden safe cell, and otherwise *dormant*. Its
    /// *exposure* is the number of contacts between its cells and the interior. With little exposure,
    /// it is likely to need a guess of its own.
    pub struct Components {
        /// The components whose mine count is fixed.
        fixed: f32,
        /// The active components.
        active: f32,
        /// Their exposure.
        active_exposure: f32,
        /// The risk of their safest cell.
        active_least_risk: f32,
        /// Each one's least risk, discounted gently by its exposure.
        active_hemmed_in: f32,
        /// The dormant components.
        dormant: f32,
        /// Their doubt.
        dormant_doubt: f32,
        /// Their exposure.
        dormant_exposure: f32,
        /// The risk of their safest cell.
        dormant_least_risk: f32,
        /// Each one's least risk, discounted steeply by its exposure.
        dormant_shut_in: f32,
        /// The same, discounted gently.
        dormant_hemmed_in: f32,
    }
}

/// What `least_risk` is when there are no components.
const NO_RISK: f32 = 0.6;

/// Sums over some components.
#[derive(Clone, Copy, Default)]
struct Totals {
    count: f32,
    doubt: f32,
    exposure: f32,
    least_risk: f32,
    shut_in: f32,
    hemmed_in: f32,
}

impl Components {
    pub fn of(survey: &Survey) -> Self {
        let (known, risk) = (survey.known, &survey.risk);
        let [mut active, mut dormant] = [Totals { least_risk: NO_RISK, ..Totals::default() }; 2];
        let mut fixed = 0.0;
        for (cells, (fewest, most)) in survey.count.components() {
            let (mut doubt, mut exposure, mut least_risk, mut is_active) = (0.0, 0.0, 0.5, false);
            for &cell in cells.iter().filter(|&&cell| known.fact(cell) == Fact::Unknown) {
                doubt += risk[cell] * (1.0 - risk[cell]);
                exposure += f32::from(known.unknown_around(cell).1);
                least_risk = risk[cell].min(least_risk);
                is_active = is_active || survey.touches_safe(cell);
            }
            if doubt > 0.0 {
                let totals = if is_active { &mut active } else { &mut dormant };
                totals.count += 1.0;
                totals.doubt += doubt;
                totals.exposure += exposure;
                totals.least_risk = totals.least_risk.min(least_risk);
                totals.shut_in += least_risk / (1.0 + exposure);
                totals.hemmed_in += least_risk / (1.0 + exposure / 6.0);
                fixed += f32::from(fewest == most);
            }
        }
        Self {
            fixed: fixed / 8.0,
            active: active.count / 4.0,
            active_exposure: root(active.exposure, 200.0),
            active_least_risk: root(active.least_risk, NO_RISK),
            active_hemmed_in: root(active.hemmed_in, 1.0),
            dormant: dormant.count / 8.0,
            dormant_doubt: root(dormant.doubt, 16.0),
            dormant_exposure: root(dormant.exposure, 200.0),
            dormant_least_risk: root(dormant.least_risk, NO_RISK),
            dormant_shut_in: dormant.shut_in / 2.5,
            dormant_hemmed_in: dormant.hemmed_in / 2.5,
        }
    }
}
