//! The parts of a position that can be solved exactly, each searched when it is first needed.

use super::region::Region;
use super::search::Search;
use crate::board::Cell;
use crate::bot::strategy::Strategy;
use crate::solver::{Budget, Count, Knowledge};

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
