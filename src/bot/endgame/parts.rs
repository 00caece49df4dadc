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
    /// Whether the position has few enough layouts for its last, open part to be worth a try.
    is_small: bool,
    most_layouts: u16,
    /// One for solving the parts, and one for rating other moves in them.
    solving_budget: Budget,
    rating_budget: Budget,
    steps_given: u64,
}

struct Part {
    region: Region,
    /// `Some(None)` once it has proved too large. A large board has many parts that are never solved.
    solution: Option<Option<Box<Solution>>>,
}

struct Solution {
    search: Search,
    wins: usize,
    best: Cell,
}

impl Endgame {
    pub fn new(count: &Count, known: &Knowledge, strategy: &Strategy) -> Self {
        let (regions, is_whole) = Region::split(count, known);
        Self {
            parts: regions.into_iter().map(|region| Part { region, solution: None }).collect(),
            is_whole,
            is_small: f64::from(count.layouts()).round() <= strategy.endgame_layouts.into(),
            most_layouts: strategy.endgame_layouts,
            solving_budget: Budget::new(strategy.endgame_steps),
            rating_budget: Budget::new(strategy.rating_steps),
            steps_given: strategy.endgame_steps + strategy.rating_steps,
        }
    }

    pub fn steps_taken(&self) -> u64 {
        self.steps_given - self.solving_budget.left() - self.rating_budget.left()
    }

    pub fn is_small(&self) -> bool {
        self.is_small
    }

    /// The best guess in the first part that can be solved. No other part can ever help with that
    /// one, so the guess is as good as any.
    pub fn best_guess(&mut self, known: &Knowledge) -> Option<Cell> {
        (0..self.parts.len()).find_map(|part| {
            let is_worth_trying = self.parts[part].region.is_closed || self.is_small;
            Some(is_worth_trying.then(|| self.solve(part, known))??.best)
        })
    }

    /// The best guess in each closed region that can be solved.
    pub fn closed_guesses(&mut self, known: &Knowledge) -> Vec<Cell> {
        let parts = 0..self.parts.len();
        let guess = |part: usize| {
            Some(self.parts[part].region.is_closed.then(|| self.solve(part, known))??.best)
        };
        parts.filter_map(guess).collect()
    }

    /// The chance of winning with perfect play, if every part can be solved.
    pub fn win_chance(&mut self, known: &Knowledge) -> Option<f64> {
        let chances = (0..self.parts.len()).map(|part| {
            let Solution { search, wins, .. } =
                self.is_whole.then(|| self.solve(part, known))??;
            Some(*wins as f64 / search.layouts() as f64)
        });
        chances.product::<Option<f64>>().filter(|_| self.is_whole)
    }

    /// The share of the best chance of winning that is kept by opening `cells`, none of them a proved
    /// mine. It needs only their own parts to be solved.
    pub fn share_kept(&mut self, cells: &[Cell], known: &Knowledge) -> Option<f64> {
        let (mut share, mut left_out) =
            (1.0, cells.iter().filter(|&&cell| known.is_unknown(cell)).count());
        for part in 0..self.parts.len() {
            let bits = self.parts[part]
                .region
                .bits(cells.iter().copied().filter(|&cell| known.is_unknown(cell)));
            if bits != 0 {
                left_out -= bits.count_ones() as usize;
                self.solve(part, known)?;
                let Solution { search, wins, .. } =
                    self.parts[part].solution.as_mut()?.as_deref_mut()?;
                share *= search.wins_after(bits, &mut self.rating_budget)? as f64 / *wins as f64;
            }
        }
        (left_out == 0).then_some(share)
    }

    fn solve(&mut self, part: usize, known: &Knowledge) -> Option<&Solution> {
        let Part { region, solution } = &mut self.parts[part];
        let solution = solution.get_or_insert_with(|| {
            let mut search =
                Search::new(region, known, self.most_layouts, &mut self.solving_budget)?;
            let (wins, best) = search.solve(&mut self.solving_budget)?;
            Some(Box::new(Solution { search, wins, best: region.cells[best] }))
        });
        solution.as_deref()
    }
}
