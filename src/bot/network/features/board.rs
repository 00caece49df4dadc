//! Measures of the board as a whole.

use super::{FeatureSet, features, root};
use crate::bot::network::survey::Survey;

features! {
    /// How much is left to do. Some measures come again at a finer scale, for the endgame.
    pub struct WorkLeft {
        /// The base-2 logarithm of the number of layouts.
        bits: f32,
        /// Its square root.
        bits_root: f32,
        /// The same, for the endgame.
        bits_fine: f32,
        /// The cells that are not proved either way.
        unknown: f32,
        /// Those of them that touch no number.
        interior: f32,
        /// The same, for the endgame.
        interior_fine: f32,
        /// The mines that are not proved.
        mines: f32,
        /// The mines expected in the interior.
        interior_mines: f32,
        /// The risk of an interior cell, or 1 if there is none.
        interior_risk: f32,
        /// The share of the unknown cells that are mines.
        density: f32,
        /// The interior cells on the board's edge, with a corner counted twice.
        interior_edge: f32,
        /// How much the components' mine counts can vary, which the total may yet decide.
        leeway: f32,
    }
}

impl WorkLeft {
    pub fn of(&Survey { known, count, .. }: &Survey) -> Self {
        let size = known.size();
        let bits = count.layouts().rough_log2() as f32;
        let (interior, mines) = (count.interior() as f32, known.mines_left() as f32);
        let interior_risk = if interior > 0.0 { count.interior_probability() as f32 } else { 1.0 };
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let row = |y| known.interior_in_run(size.cell(0, y), size.width());
        let is_interior = |x, y| u32::from(known.is_interior(size.cell(x, y)));
        let sides: u32 = (0..=bottom).map(|y| is_interior(0, y) + is_interior(right, y)).sum();
        let leeway: usize = count.components().map(|(_, (fewest, most))| most - fewest).sum();
        Self {
            bits: bits / 100.0,
            bits_root: root(bits, 600.0),
            bits_fine: root(bits, 36.0),
            unknown: root(known.unknown() as f32, 800.0),
            interior: root(interior, 150.0),
            interior_fine: root(interior, 16.0),
            mines: root(mines, 36.0),
            interior_mines: root(interior * interior_risk, 8.0),
            interior_risk: interior_risk / 0.48,
            density: mines / known.unknown().max(1) as f32 / 0.56,
            interior_edge: (row(0) + row(bottom) + sides) as f32 / 100.0,
            leeway: root(leeway as f32, 20.0),
        }
    }
}

features! {
    /// What is left of the corners, which are the best guesses while whole and traps when cut off.
    pub struct Corners {
        /// The corner cells that are in the interior.
        free: f32,
        /// The share of the 4x4 blocks at the corners that is in the interior.
        untouched: f32,
        /// The blocks that are partly in it. It is highest for one with a third left.
        cut_off: f32,
    }
}

impl Corners {
    pub fn of(survey: &Survey) -> Self {
        let (known, size) = (survey.known, survey.known.size());
        let ends = |side: usize| [0..side.min(4), side.saturating_sub(4)..side];
        let (mut untouched, mut cut_off) = (0.0, 0.0);
        for columns in ends(size.width()) {
            for rows in ends(size.height()) {
                let in_row = |y| known.interior_in_run(size.cell(columns.start, y), columns.len());
                let share = rows.map(in_row).sum::<u32>() as f32 / 16.0;
                untouched += share;
                cut_off += share.sqrt() * (1.0 - share);
            }
        }
        Self {
            free: survey.free_corners().count() as f32 / 4.0,
            untouched: untouched / 4.0,
            cut_off: cut_off / 1.6,
        }
    }
}

features! {
    /// The frontier's numbers, tallied by the mines that they lack and by their unknown cells.
    pub struct Numbers {
        /// Those with one mine in two cells.
        one_in_2: f32,
        /// With one in three.
        one_in_3: f32,
        /// With two in three.
        two_in_3: f32,
        /// With one in four.
        one_in_4: f32,
        /// With two in four.
        two_in_4: f32,
        /// With three in four.
        three_in_4: f32,
        /// With one in five.
        one_in_5: f32,
        /// With two in five.
        two_in_5: f32,
        /// With three or four in five.
        more_in_5: f32,
        /// With one in six or more.
        one_in_many: f32,
        /// With two in six or more.
        two_in_many: f32,
        /// With three in six or more.
        three_in_many: f32,
        /// With four or more in six or more.
        more_in_many: f32,
    }
}

impl Numbers {
    pub fn of(&Survey { known, .. }: &Survey) -> Self {
        // By cells, from 2 or fewer to 6 or more, and then by mines, from 1 or fewer to 4 or more.
        let mut tally = [[0.0; 4]; 5];
        for number in known.frontier().iter() {
            let (cells, mines) =
                (known.link_count(number).clamp(2, 6), known.need(number).clamp(1, 4));
            tally[usize::from(cells - 2)][mines as usize - 1] += 1.0;
        }
        let [in_2, in_3, in_4, in_5, in_many] = tally;
        let scaled = |counts: &[f32]| root(counts.iter().sum(), 20.0);
        Self {
            one_in_2: scaled(&in_2),
            one_in_3: scaled(&in_3[..1]),
            two_in_3: scaled(&in_3[1..]),
            one_in_4: scaled(&in_4[..1]),
            two_in_4: scaled(&in_4[1..2]),
            three_in_4: scaled(&in_4[2..]),
            one_in_5: scaled(&in_5[..1]),
            two_in_5: scaled(&in_5[1..2]),
            more_in_5: scaled(&in_5[2..]),
            one_in_many: scaled(&in_many[..1]),
            two_in_many: scaled(&in_many[1..2]),
            three_in_many: scaled(&in_many[2..3]),
            more_in_many: scaled(&in_many[3..]),
        }
    }
}
