//! Sets of unknown cells that can be played on their own, and the layouts of each.

use crate::board::Cell;
use crate::solver::{Budget, Count, Fact, Knowledge};

/// A region's layout is a `u64`, with a bit for each cell.
pub const MAX_CELLS: usize = 64;

/// Unknown cells with a known number of mines, which no number joins to any other cell.
pub struct Region {
    /// The unknown cells, followed by any hidden safe cells that touch them.
    pub cells: Vec<Cell>,
    mines: usize,
    pub is_closed: bool,
}

impl Region {
    /// The cells and mines of each *closed* component: its mine count is fixed and it has no hidden
    /// neighbour, so nothing outside it can ever tell more about it.
    pub fn closed<'a>(
        count: &'a Count,
        known: &'a Knowledge,
    ) -> impl Iterator<Item = (&'a [Cell], usize)> {
        let is_closed = |cells: &[Cell]| {
            let is_shut = |next: Cell| match known.fact(next) {
                Fact::Unknown | Fact::Safe => cells.contains(&next),
                Fact::Open | Fact::Mine | Fact::Wall => true,
            };
            // Most components touch the interior, and that is quicker to check.
            cells.len() <= MAX_CELLS
                && cells.iter().all(|&cell| known.unknown_around(cell).1 == 0)
                && cells.iter().all(|&cell| known.size().neighbours(cell).into_iter().all(is_shut))
        };
        let fixed = count.components().filter(|&(_, (fewest, most))| fewest == most);
        fixed.map(|(cells, (mines, _))| (cells, mines)).filter(move |(cells, _)| is_closed(cells))
    }

    /// The closed regions, and then one of all the other unknown cells if it is small. Also
    /// returns whether the regions hold every unknown cell.
    pub fn split(count: &Count, known: &Knowledge) -> (Vec<Self>, bool) {
        let closed = Self::closed(count, known);
        let mut regions: Vec<_> = closed
            .map(|(cells, mines)| Self { cells: cells.into(), mines, is_closed: true })
            .collect();
        let left_out =
            known.unknown() - regions.iter().map(|region| region.cells.len()).sum::<usize>();
        if left_out == 0 || left_out > MAX_CELLS {
            return (regions, left_out == 0);
        }
        // The frontier comes first and in its order, so that listing layouts meets few dead ends.
        let frontier = count.groups().flat_map(|(cells, _)| cells).copied();
        let interior = known.unknown_cells().filter(|&cell| known.is_interior(cell));
        let is_rest = |cell: &Cell| regions.iter().all(|region| !region.cells.contains(cell));
        let mut cells: Vec<_> = frontier.filter(is_rest).chain(interior).collect();
        let can_tell =
            |&&cell: &&Cell| known.fact(cell) == Fact::Safe && known.surroundings(cell).0 != 0;
        cells.extend(known.safe().iter().filter(can_tell));
        let is_whole = cells.len() <= MAX_CELLS;
        if is_whole {
            let closed_mines: usize = regions.iter().map(|region| region.mines).sum();
            let mines = known.mines_left() as usize - closed_mines;
            regions.push(Self { cells, mines, is_closed: false });
        }
        (regions, is_whole)
    }

    /// The bits of those of `cells` that are in the region.
    pub fn bits(&self, cells: impl IntoIterator<Item = Cell>) -> u64 {
        let places =
            cells.into_iter().filter_map(|cell| self.cells.iter().position(|&own| own == cell));
        places.fold(0, |bits, place| bits | 1 << place)
    }

    /// Every layout, unless there are more than `most` or the budget runs out.
    pub fn layouts(&self, known: &Knowledge, most: usize, budget: &mut Budget) -> Option<Vec<u64>> {
        let unknown: Vec<_> =
            self.cells.iter().copied().filter(|&cell| known.is_unknown(cell)).collect();
        let total = Sum { cells: self.bits(unknown.iter().copied()), mines: self.mines as u32 };
        let sum_of = |number| Sum {
            cells: self.bits(known.links(number)),
            mines: known.need(number) as u32,
        };
        let sums: Vec<Vec<_>> = unknown
            .iter()
            .map(|&cell| known.links(cell).map(sum_of).chain([total]).collect())
            .collect();
        // A depth-first search. Each pending entry is the mines among the first `decided` cells.
        let (mut layouts, mut pending) = (Vec::new(), vec![(0_u64, 0)]);
        while let Some((mines, decided)) = pending.pop() {
            if layouts.len() > most || !budget.afford(8) {
                return None;
            }
            if decided == unknown.len() {
                layouts.push(mines);
                continue;
            }
            let undecided = u64::MAX << decided << 1;
            for mines in [mines, mines | 1 << decided] {
                if sums[decided].iter().all(|sum| sum.allows(mines, undecided)) {
                    pending.push((mines, decided + 1));
                }
            }
        }
        (layouts.len() <= most).then_some(layouts)
    }
}

/// Some cells, and how many mines they hold.
#[derive(Clone, Copy)]
struct Sum {
    cells: u64,
    mines: u32,
}

impl Sum {
    fn allows(self, mines: u64, undecided: u64) -> bool {
        let placed = (self.cells & mines).count_ones();
        placed <= self.mines && self.mines <= placed + (self.cells & undecided).count_ones()
    }
}
