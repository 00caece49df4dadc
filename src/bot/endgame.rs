//! Perfect play in a region with few enough layouts to list.
//!
//! The wins of a set of layouts are the most, over the cells that could be opened, of the summed
//! wins of its subsets by the number that the cell would show.

use std::ops::Range;

use super::region::{MAX_CELLS, Region};
use crate::board::Cell;
use crate::rng::splitmix64;
use crate::solver::{Budget, FastMap, Knowledge};

/// What a cell shows in a layout: this bit, or else the bit of its number.
const MINE: u16 = 1 << 15;
/// Cells are tallied this many at a time.
const LANES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    pub cell: Cell,
    pub wins: usize,
    pub layouts: usize,
}

impl Solution {
    pub fn win_chance(self) -> f64 {
        self.wins as f64 / self.layouts as f64
    }
}

/// The best first guess in a region, unless it has too many layouts or the budget runs out.
pub fn solve(
    region: &Region,
    known: &Knowledge,
    most_layouts: u16,
    budget: &mut Budget,
) -> Option<Solution> {
    let layouts = region.layouts(known, most_layouts.into(), budget)?;
    let around: Vec<_> =
        region.cells.iter().map(|&cell| region.bits(known.size().neighbours(cell))).collect();
    let width = region.cells.len().next_multiple_of(LANES);
    let mut shown = vec![0; width * layouts.len()];
    for (row, mines) in shown.chunks_exact_mut(width).zip(&layouts) {
        for (cell, around) in around.iter().enumerate() {
            row[cell] =
                if mines >> cell & 1 == 1 { MINE } else { 1 << (mines & around).count_ones() };
        }
    }
    let keys = layouts.iter().map(|&mines| splitmix64(&mut { mines })).collect();
    let sets = (0..layouts.len() as u16).collect();
    let mut search = Search { width, shown, keys, sets, known_wins: FastMap::default(), budget };
    let (wins, cell) = search.best_move(0..layouts.len(), 0)?;
    Some(Solution { cell: region.cells[cell], wins, layouts: layouts.len() })
}

struct Search<'a> {
    width: usize,
    /// A row of `width` for each layout.
    shown: Vec<u16>,
    /// Summed, they name a set of layouts.
    keys: Vec<u64>,
    /// A stack of sets of layouts.
    sets: Vec<u16>,
    /// A set's wins, and whether that is exact rather than an upper bound.
    known_wins: FastMap<u64, (u16, bool)>,
    budget: &'a mut Budget,
}

/// Each method gives a set's wins if they are above `floor`, and else an upper bound that is not.
impl Search<'_> {
    fn wins(&mut self, set: Range<usize>, floor: usize) -> Option<usize> {
        match self.sets[set.clone()] {
            _ if set.len() <= floor.max(1) => return Some(set.len()),
            [a, b] => {
                let tells_apart = |(a, b): (&u16, &u16)| a != b && (a | b) < MINE;
                return Some(1 + usize::from(self.row(a).iter().zip(self.row(b)).any(tells_apart)));
            }
            _ => {}
        }
        let keys = self.sets[set.clone()].iter().map(|&layout| self.keys[usize::from(layout)]);
        let key = keys.fold(0, u64::wrapping_add);
        if let Some(&(wins, exact)) = self.known_wins.get(&key)
            && (exact || usize::from(wins) <= floor)
        {
            return Some(wins.into());
        }
        let (wins, _) = self.best_move(set, floor)?;
        self.known_wins.insert(key, (wins as u16, wins > floor));
        Some(wins)
    }

    fn best_move(&mut self, set: Range<usize>, floor: usize) -> Option<(usize, usize)> {
        self.budget.afford((set.len() * (2 + self.width / LANES) + 40) as u64).then_some(())?;
        let (mines, seen) = self.tally(set.clone());
        // A dead cell teaches nothing, so a live one is never worse.
        let mut live = [0_u32; MAX_CELLS];
        let mut count = 0;
        for cell in 0..self.width {
            let numbers = seen[cell] & !MINE;
            live[count % MAX_CELLS] = u32::from(mines[cell]) << 8 | cell as u32;
            count += usize::from(numbers & numbers.wrapping_sub(1) != 0);
        }
        let live = &mut live[..count];
        let Some(&safest) = live.iter().min() else {
            let guesses = (0..self.width).filter(|&cell| seen[cell] > MINE);
            return Some((1, guesses.min_by_key(|&cell| mines[cell]).unwrap_or(0)));
        };
        if safest >> 8 == 0 {
            return Some((self.open(set, safest as usize, floor)?, safest as usize));
        }
        live.sort_unstable();
        let mut best = (floor, 0);
        for (rank, entry) in live.iter().enumerate() {
            let cell = *entry as usize & 0xff;
            if set.len() - usize::from(mines[cell]) <= best.0 {
                break;
            }
            // If this cell being safe implies that an earlier one is, that one was as good a start.
            let is_implied = |earlier: &u32| {
                let mut rows = self.sets[set.clone()].iter().map(|&layout| self.row(layout));
                rows.all(|row| row[*earlier as usize & 0xff] != MINE || row[cell] == MINE)
            };
            if !live[..rank].iter().any(is_implied) {
                let wins = self.open(set.clone(), cell, best.0)?;
                best = if wins > best.0 { (wins, cell) } else { best };
            }
        }
        Some(best)
    }

    /// The wins after opening `cell`.
    fn open(&mut self, set: Range<usize>, cell: usize, floor: usize) -> Option<usize> {
        self.budget.spend(2 * set.len() + 10);
        let Self { shown, sets, width, .. } = self;
        let outcome =
            |layout: u16| shown[usize::from(layout) * *width + cell].trailing_zeros() as usize % 16;
        let mut sizes = [0; 16];
        sets[set.clone()].iter().for_each(|&layout| sizes[outcome(layout)] += 1);
        let (top, mut ends) = (sets.len(), [0; 16]);
        sizes.iter().zip(&mut ends).fold(top, |start, (size, end)| {
            *end = start;
            start + size
        });
        sets.resize(top + set.len(), 0);
        for at in set.clone() {
            let (layout, end) = (sets[at], &mut ends[outcome(sets[at])]);
            sets[*end] = layout;
            *end += 1;
        }

        // Every layout not yet searched is taken as a win, until the total sinks to the floor.
        let mut bound = set.len() - sizes[15];
        for number in (0..9).filter(|&number| sizes[number] > 1) {
            let others = bound - sizes[number];
            bound = others
                + self.wins(
                    ends[number] - sizes[number]..ends[number],
                    floor.saturating_sub(others),
                )?;
            if bound <= floor {
                break;
            }
        }
        self.sets.truncate(top);
        Some(bound)
    }

    /// For each cell, the layouts in which it is a mine, and all that it shows in any.
    fn tally(&self, set: Range<usize>) -> ([u16; MAX_CELLS], [u16; MAX_CELLS]) {
        let (mut mines, mut seen) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for first in (0..self.width).step_by(LANES) {
            let (mut lane_mines, mut lane_seen) = ([0; LANES], [0; LANES]);
            for &layout in &self.sets[set.clone()] {
                let shown = &self.shown[usize::from(layout) * self.width + first..][..LANES];
                for lane in 0..LANES {
                    lane_mines[lane] += shown[lane] / MINE;
                    lane_seen[lane] |= shown[lane];
                }
            }
            mines[first..first + LANES].copy_from_slice(&lane_mines);
            seen[first..first + LANES].copy_from_slice(&lane_seen);
        }
        (mines, seen)
    }

    fn row(&self, layout: u16) -> &[u16] {
        &self.shown[usize::from(layout) * self.width..][..self.width]
    }
}
