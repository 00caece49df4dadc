//! Guesses that are provably best.
//!
//! A position is split into independent regions, and each small one is solved by an exact `search`
//! when it is first needed. `forced` recognises unavoidable 50/50s by their shape.

pub mod forced;
mod search;

use self::search::Search;
use super::strategy::Strategy;
use crate::board::Cell;
use crate::solver::{Budget, Count, Fact, Knowledge};

pub struct Endgame {
    parts: Vec<Part>,
    /// Whether the parts hold every unknown cell.
    is_whole: bool,
    /// Whether the position has so few layouts that even the part that is not closed is searched.
    pub is_small: bool,
    layouts: f64,
    most_layouts: u16,
    /// Rating other moves has its own budget, so that it cannot change which parts get solved.
    solving_budget: Budget,
    rating_budget: Budget,
    steps_given: u64,
}

struct Part {
    region: Region,
    is_tried: bool,
    /// This is boxed because a large board has many parts that are never solved.
    solution: Option<Box<Solution>>,
}

struct Solution {
    search: Search,
    wins: usize,
    best: Cell,
}

impl Endgame {
    pub fn new(count: &Count, known: &Knowledge, strategy: &Strategy) -> Self {
        let (regions, is_whole) = Region::split(count, known);
        let untried = |region| Part { region, is_tried: false, solution: None };
        let layouts = f64::from(count.layouts());
        Self {
            parts: regions.into_iter().map(untried).collect(),
            is_whole,
            is_small: layouts.round() <= strategy.endgame_layouts.into(),
            layouts,
            most_layouts: strategy.endgame_layouts,
            solving_budget: Budget::new(strategy.endgame_steps),
            rating_budget: Budget::new(strategy.rating_steps),
            steps_given: strategy.endgame_steps + strategy.rating_steps,
        }
    }

    pub fn steps_taken(&self) -> u64 {
        self.steps_given - self.solving_budget.left() - self.rating_budget.left()
    }

    /// The best guess in the first part that can be solved. Nothing outside that part can ever help
    /// with it, so there is no reason to wait.
    pub fn best_guess(&mut self, known: &Knowledge) -> Option<Cell> {
        let mut parts = self.parts.iter_mut().filter(|part| part.region.is_closed || self.is_small);
        let budget = &mut self.solving_budget;
        parts.find_map(|part| Some(part.solve(known, self.most_layouts, budget)?.best))
    }

    /// The best guess in each closed region that can be solved.
    pub fn closed_guesses(&mut self, known: &Knowledge) -> Vec<Cell> {
        let parts = self.parts.iter_mut().filter(|part| part.region.is_closed);
        let budget = &mut self.solving_budget;
        parts.filter_map(|part| Some(part.solve(known, self.most_layouts, budget)?.best)).collect()
    }

    /// The chance of winning with perfect play, if every part can be solved.
    pub fn win_chance(&mut self, known: &Knowledge) -> Option<f64> {
        if !self.is_whole {
            return None;
        }
        let (mut chance, mut layouts_left) = (1.0, self.layouts);
        for part in &mut self.parts {
            // The part that is not closed comes last, so its layouts are known without listing them.
            if !part.region.is_closed && layouts_left.round() > self.most_layouts.into() {
                return None;
            }
            let solution = part.solve(known, self.most_layouts, &mut self.solving_budget)?;
            let layouts = solution.search.layouts.len() as f64;
            chance *= solution.wins as f64 / layouts;
            layouts_left /= layouts;
        }
        Some(chance)
    }

    /// The chance of winning after opening `cells`, as a share of the best chance. None of them may
    /// be a proved mine. Only the parts that contain them need to be solved.
    pub fn share_kept(&mut self, cells: &[Cell], known: &Knowledge) -> Option<f64> {
        let unknown = cells.iter().copied().filter(|&cell| known.is_unknown(cell));
        let (mut share, mut left_out) = (1.0, unknown.clone().count());
        for part in &mut self.parts {
            let bits = part.region.bits(unknown.clone());
            if bits != 0 {
                left_out -= bits.count_ones() as usize;
                let solution = part.solve(known, self.most_layouts, &mut self.solving_budget)?;
                let wins = solution.search.wins_after(bits, &mut self.rating_budget)?;
                share *= wins as f64 / solution.wins as f64;
            }
        }
        (left_out == 0).then_some(share)
    }
}

impl Part {
    /// Searches the part on the first call. `None` if it has over `most` layouts or takes too long.
    fn solve(
        &mut self,
        known: &Knowledge,
        most: u16,
        budget: &mut Budget,
    ) -> Option<&mut Solution> {
        if !self.is_tried {
            self.is_tried = true;
            let mut search = Search::new(&self.region, known, most, budget)?;
            let (wins, best) = search.solve(budget)?;
            let best = self.region.cells[best];
            self.solution = Some(Box::new(Solution { search, wins, best }));
        }
        self.solution.as_deref_mut()
    }
}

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
