//! Measures of the board as a whole.

use super::root;
use crate::bot::survey::Survey;

impl Survey<'_> {
    /// How much is left to do. Some measures come at two scales, the finer for the endgame.
    pub(super) fn work_left(&self) -> [f32; 12] {
        let (known, count, size) = (self.known, self.count, self.known.size());
        let bits = count.layouts().rough_log2() as f32;
        let (interior, mines) = (count.interior() as f32, known.mines_left() as f32);
        let interior_risk = if interior > 0.0 { count.interior_probability() as f32 } else { 1.0 };
        let sides = [0, size.width() - 1]
            .into_iter()
            .flat_map(|x| (0..size.height()).map(move |y| size.cell(x, y)));
        let edges = size.row(0).chain(size.row(size.height() - 1)).chain(sides);
        let leeway: usize = count.components().map(|(_, (fewest, most))| most - fewest).sum();
        [
            bits / 100.0,
            root(bits, 600.0),
            root(bits, 36.0),
            root(known.unknown() as f32, 800.0),
            root(interior, 150.0),
            root(interior, 16.0),
            root(mines, 36.0),
            root(interior * interior_risk, 8.0),
            interior_risk / 0.48,
            mines / known.unknown().max(1) as f32 / 0.56,
            edges.filter(|&cell| self.is_interior(cell)).count() as f32 / 100.0,
            root(leeway as f32, 20.0),
        ]
    }

    /// What is left of the corners, which are the best guesses while whole and traps when cut off.
    pub(super) fn corners(&self) -> [f32; 3] {
        let size = self.known.size();
        let ends = |side: usize| [0..side.min(4), side.saturating_sub(4)..side];
        let (mut untouched, mut cut_off) = (0.0, 0.0);
        for columns in ends(size.width()) {
            for rows in ends(size.height()) {
                let block = rows.flat_map(|y| columns.clone().map(move |x| size.cell(x, y)));
                let share = block.filter(|&cell| self.is_interior(cell)).count() as f32 / 16.0;
                untouched += share;
                cut_off += share.sqrt() * (1.0 - share);
            }
        }
        [self.free_corners().count() as f32 / 4.0, untouched / 4.0, cut_off / 1.6]
    }

    /// The frontier's numbers, tallied by their unknown cells and by the mines that they lack.
    pub(super) fn numbers(&self) -> [f32; 13] {
        let mut tally = [0.0; 13];
        for number in self.known.frontier().iter() {
            let kind = match (self.known.link_count(number), self.known.need(number)) {
                (..=2, _) => 0,
                (3, ..=1) => 1,
                (3, _) => 2,
                (4, ..=1) => 3,
                (4, 2) => 4,
                (4, _) => 5,
                (5, ..=1) => 6,
                (5, 2) => 7,
                (5, _) => 8,
                (_, ..=1) => 9,
                (_, 2) => 10,
                (_, 3) => 11,
                _ => 12,
            };
            tally[kind] += 1.0;
        }
        tally.map(|count| root(count, 20.0))
    }
}
