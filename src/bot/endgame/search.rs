//! Perfect play in a region with few enough layouts to list.
//!
//! The *wins* of a set of layouts are how many of them perfect play wins. Opening a cell splits the
//! set by the number shown, and wins the sum of the subsets' wins. The best cell has the largest sum.

use std::ops::Range;

use super::{MAX_CELLS, Region};
use crate::rng::splitmix64;
use crate::solver::{Budget, FastMap, Knowledge};
use crate::vector;

/// What a cell shows in a layout, as one bit, so that OR gives all that it shows in a set:
///
/// ```text
/// bit  15    14..9   8 7 6 5 4 3 2 1 0
///      mine  unused  the mines of the region that are next to it
/// ```
type Shown = u16;
const SHOWS_MINE: Shown = 1 << 15;

/// Cells are tallied this many at a time, which the compiler turns into vector instructions.
const LANES: usize = 16;

/// A set of layouts: a range of [`Search::stack`].
type Set = Range<usize>;

/// A cell that could be opened. They sort from the safest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    /// In how many layouts it is a mine.
    mines: u16,
    cell: u16,
}

#[derive(Clone, Copy)]
enum Wins {
    Exactly(u16),
    AtMost(u16),
}

/// A search of one region, which remembers the sets that it has solved. Cells are named by their
/// place in the region. Each method gives `None` if the budget runs out.
pub struct Search {
    pub layouts: Vec<u64>,
    /// The number of cells, rounded up to whole lanes.
    width: usize,
    /// A row of `width` for each layout.
    shown: Vec<Shown>,
    /// A random number for each layout. The sum of these is a set's key in `solved`.
    keys: Vec<u64>,
    /// The sets that are being searched, as indices of layouts.
    stack: Vec<u16>,
    solved: FastMap<u64, Wins>,
}

impl Search {
    /// Lists the region's layouts, unless there are more than `most`.
    pub fn new(region: &Region, known: &Knowledge, most: u16, budget: &mut Budget) -> Option<Self> {
        let layouts = region.layouts(known, most.into(), budget)?;
        let around: Vec<_> =
            region.cells.iter().map(|&cell| region.bits(known.size().neighbours(cell))).collect();
        let width = region.cells.len().next_multiple_of(LANES);
        let mut shown = vec![0; width * layouts.len()];
        for (row, mines) in shown.chunks_exact_mut(width).zip(&layouts) {
            for (cell, around) in around.iter().enumerate() {
                let is_mine = mines >> cell & 1 == 1;
                row[cell] = if is_mine { SHOWS_MINE } else { 1 << (mines & around).count_ones() };
            }
        }
        let keys = layouts.iter().copied().map(|mut mines| splitmix64(&mut mines)).collect();
        Some(Self { layouts, width, shown, keys, stack: Vec::new(), solved: FastMap::default() })
    }

    /// The wins of the whole region, and the cell to begin with.
    pub fn solve(&mut self, budget: &mut Budget) -> Option<(usize, usize)> {
        let all = self.begin_without(0);
        self.best_move(all, 0, budget)
    }

    /// Its wins if play begins by opening these cells, given as bits.
    pub fn wins_after(&mut self, cells: u64, budget: &mut Budget) -> Option<usize> {
        let survivors = self.begin_without(cells);
        self.wins(survivors, 0, budget)
    }

    /// Starts afresh, with the set of the layouts that have no mine in `cells`.
    fn begin_without(&mut self, cells: u64) -> Set {
        let fitting = (0..).zip(&self.layouts).filter(|&(_, mines)| mines & cells == 0);
        self.stack.clear();
        self.stack.extend(fitting.map(|(layout, _)| layout));
        0..self.stack.len()
    }

    /// A set's wins. The caller needs the exact figure only if it is above `floor`. Otherwise the
    /// result may be any upper bound up to `floor`. `best_move` and `open` use `floor` in the same way.
    fn wins(&mut self, set: Set, floor: usize, budget: &mut Budget) -> Option<usize> {
        if set.len() <= floor.max(1) {
            return Some(set.len());
        }
        if let [a, b] = self.stack[set.clone()] {
            let tells_apart = |(a, b): (&Shown, &Shown)| a != b && (a | b) & SHOWS_MINE == 0;
            return Some(1 + usize::from(self.row(a).iter().zip(self.row(b)).any(tells_apart)));
        }
        let keys = self.stack[set.clone()].iter().map(|&layout| self.keys[usize::from(layout)]);
        let key = keys.fold(0, u64::wrapping_add);
        match self.solved.get(&key) {
            Some(&Wins::Exactly(wins)) => return Some(wins.into()),
            Some(&Wins::AtMost(wins)) if usize::from(wins) <= floor => return Some(wins.into()),
            _ => {}
        }
        let (wins, _) = self.best_move(set, floor, budget)?;
        let entry = if wins > floor { Wins::Exactly } else { Wins::AtMost };
        self.solved.insert(key, entry(wins as u16));
        Some(wins)
    }

    fn best_move(&mut self, set: Set, floor: usize, budget: &mut Budget) -> Option<(usize, usize)> {
        if !budget.afford((set.len() * (2 + self.width / LANES) + 40) as u64) {
            return None;
        }
        let (mines, seen) = vector::run(
            #[inline(always)]
            || self.tally(set.clone()),
        );
        // Only live cells, which can show several numbers, need be tried. A branch here would often
        // be mispredicted, so every cell is written down, and the count moves on only for a live one.
        let (mut live, mut count) = ([Choice::default(); MAX_CELLS], 0);
        for cell in 0..self.width {
            let numbers = seen[cell] & !SHOWS_MINE;
            let has_several_numbers = numbers & numbers.wrapping_sub(1) != 0;
            live[count % MAX_CELLS] = Choice { mines: mines[cell], cell: cell as u16 };
            count += usize::from(has_several_numbers);
        }
        let live = &mut live[..count];
        if live.is_empty() {
            // No number will ever tell these layouts apart, so just one of them is won.
            let in_doubt = (0..self.width).filter(|&cell| seen[cell] > SHOWS_MINE);
            return Some((1, in_doubt.min_by_key(|&cell| mines[cell]).unwrap_or(0)));
        }
        if let Some(safe) = live.iter().find(|choice| choice.mines == 0) {
            return Some((self.open(set, safe.cell.into(), floor, budget)?, safe.cell.into()));
        }

        live.sort_unstable();
        let (mut best_wins, mut best_cell) = (floor, 0);
        for (rank, choice) in live.iter().enumerate() {
            let cell = usize::from(choice.cell);
            if set.len() - usize::from(choice.mines) <= best_wins {
                break;
            }
            // If this cell being safe implies that an earlier one is, that one was as good a start.
            if live[..rank].iter().any(|earlier| self.implies(&set, cell, earlier.cell.into())) {
                continue;
            }
            let wins = self.open(set.clone(), cell, best_wins, budget)?;
            if wins > best_wins {
                (best_wins, best_cell) = (wins, cell);
            }
        }
        Some((best_wins, best_cell))
    }

    /// The wins after opening `cell`.
    fn open(&mut self, set: Set, cell: usize, floor: usize, budget: &mut Budget) -> Option<usize> {
        budget.spend(2 * set.len() + 10);
        let top = self.stack.len();
        let by_number = self.split(set, cell);
        // Layouts not yet searched count as wins, so the search can stop once `bound` reaches the floor.
        let mut bound = by_number[8].end - top;
        for subset in by_number.into_iter().filter(|subset| subset.len() > 1) {
            let others = bound - subset.len();
            bound = others + self.wins(subset, floor.saturating_sub(others), budget)?;
            if bound <= floor {
                break;
            }
        }
        self.stack.truncate(top);
        Some(bound)
    }

    /// Pushes a set's subsets by the number that `cell` shows, with a counting sort.
    fn split(&mut self, set: Set, cell: usize) -> [Set; 9] {
        let Self { shown, stack, width, .. } = self;
        let bit_shown =
            |layout: u16| shown[usize::from(layout) * *width + cell].trailing_zeros() as usize % 16;
        let mut sizes = [0; 16];
        for &layout in &stack[set.clone()] {
            sizes[bit_shown(layout)] += 1;
        }
        // Each starts as where its subset begins, and grows to where it ends.
        let mut ends = [stack.len(); 16];
        for bit in 1..16 {
            ends[bit] = ends[bit - 1] + sizes[bit - 1];
        }
        stack.resize(stack.len() + set.len(), 0);
        for at in set {
            let (layout, end) = (stack[at], &mut ends[bit_shown(stack[at])]);
            stack[*end] = layout;
            *end += 1;
        }
        std::array::from_fn(|number| ends[number] - sizes[number]..ends[number])
    }

    /// Whether `other` is safe in every layout of a set in which `cell` is.
    fn implies(&self, set: &Set, cell: usize, other: usize) -> bool {
        let mut rows = self.stack[set.clone()].iter().map(|&layout| self.row(layout));
        rows.all(|row| row[other] != SHOWS_MINE || row[cell] == SHOWS_MINE)
    }

    /// For each cell, the layouts in which it is a mine, and all that it shows in any.
    #[inline(always)]
    fn tally(&self, set: Set) -> ([u16; MAX_CELLS], [Shown; MAX_CELLS]) {
        let (mut mines, mut seen) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for first in (0..self.width).step_by(LANES) {
            let (mut lane_mines, mut lane_seen) = ([0; LANES], [0; LANES]);
            for &layout in &self.stack[set.clone()] {
                let shown = &self.shown[usize::from(layout) * self.width + first..][..LANES];
                for lane in 0..LANES {
                    lane_mines[lane] += shown[lane] / SHOWS_MINE;
                    lane_seen[lane] |= shown[lane];
                }
            }
            mines[first..first + LANES].copy_from_slice(&lane_mines);
            seen[first..first + LANES].copy_from_slice(&lane_seen);
        }
        (mines, seen)
    }

    #[inline(always)]
    fn row(&self, layout: u16) -> &[Shown] {
        &self.shown[usize::from(layout) * self.width..][..self.width]
    }
}
