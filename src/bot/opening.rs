//! The first click.

use std::cell::RefCell;

use super::endgame::MAX_CELLS;
use super::guess::Guesser;
use super::rating::{Rating, is_solved, rate, sort};
use super::strategy::Strategy;
use crate::board::{Cell, Position, Size};
use crate::deal::First;
use crate::solver::{Knowledge, Odds, Reasoner};

/// On a board too large to solve, cells further than this from an edge are taken to be alike.
const DEEPEST_INSET: usize = 4;

/// The usual first click. A corner is the likeliest cell to be a 0. When a 0 is promised, a cell a
/// little way in opens more, and still reaches the corner, where guesses are otherwise common.
pub fn opening(size: Size, first: First) -> Cell {
    let inset = match first {
        First::Zero if size.area() > 256 => 3,
        First::Zero => 2,
        First::Safe | First::Any => 0,
    };
    size.cell(inset.min((size.width() - 1) / 2), inset.min((size.height() - 1) / 2))
}

/// A board on which nothing is open, and whose first click has some protection.
#[derive(Clone, Copy, PartialEq)]
pub struct Opening {
    size: Size,
    mines: usize,
    first: First,
}

impl Opening {
    pub fn new(position: &Position, first: First) -> Self {
        Self { size: position.size(), mines: position.mines(), first }
    }

    pub fn risk(self) -> f64 {
        if self.first == First::Any { self.mines as f64 / self.size.area() as f64 } else { 0.0 }
    }

    /// The best first click, with its chance of winning if the strategy solves the board.
    pub fn best(self, strategy: &Strategy) -> (Cell, Option<f64>) {
        match self.solve(strategy) {
            Some(ratings) => (ratings[0].cell, ratings[0].win_chance()),
            None => (opening(self.size, self.first), None),
        }
    }

    /// One cell of each kind, with the best first.
    pub fn rate_candidates(self, strategy: &Strategy) -> Vec<Rating> {
        self.solve(strategy).unwrap_or_else(|| {
            // The usual click stays first, so exact chances are left out: they might contradict it.
            let strategy = Strategy { endgame_layouts: 0, ..*strategy };
            let mut ratings = self.rate(&strategy, &self.candidates());
            sort(&mut ratings[1..]);
            ratings
        })
    }

    /// Rates the given cells, in the order given. Cells of one kind are rated only once.
    pub fn rate(self, strategy: &Strategy, cells: &[Cell]) -> Vec<Rating> {
        let mut kinds: Vec<_> = cells.iter().map(|&cell| self.kind_of(cell)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let strategy = strategy.shared_among(kinds.len());
        let rated: Vec<_> = kinds.iter().map(|&kind| self.rate_one(&strategy, kind)).collect();
        let of_cell = |&cell: &Cell| {
            let kind = kinds.partition_point(|&kind| kind < self.kind_of(cell));
            let (x, y) = self.size.xy(cell);
            Rating { x, y, cell, ..rated[kind] }
        };
        cells.iter().map(of_cell).collect()
    }

    /// Every kind of cell, solved, with the best first.
    fn solve(self, strategy: &Strategy) -> Option<Vec<Rating>> {
        thread_local! {
            /// A match asks the same question at the start of every game.
            static LAST: RefCell<Option<(Opening, Option<Vec<Rating>>)>> = const { RefCell::new(None) };
        }
        if !strategy.solves_openings || self.size.area() > MAX_CELLS {
            return None;
        }
        let solved = match LAST.take() {
            Some((opening, solved)) if opening == self => solved,
            _ => {
                // The limits are fixed, so that what is remembered depends on the board alone.
                let strategy = Strategy { playout_steps: 0, ..Strategy::DEEP };
                let mut ratings = self.rate(&strategy, &self.candidates());
                sort(&mut ratings);
                is_solved(&ratings).then_some(ratings)
            }
        };
        LAST.set(Some((self, solved.clone())));
        solved
    }

    fn candidates(self) -> Vec<Cell> {
        let (size, usual) = (self.size, opening(self.size, self.first));
        let near_corner =
            (0..size.height().min(MAX_CELLS)).flat_map(|y| size.row(y).take(MAX_CELLS));
        let others =
            near_corner.filter(|&cell| self.kind_of(cell) == cell && cell != self.kind_of(usual));
        [usual].into_iter().chain(others).collect()
    }

    /// A cell's *kind* is the first cell, row by row, that is the same as it by symmetry.
    fn kind_of(self, cell: Cell) -> Cell {
        let (size, (x, y)) = (self.size, self.size.xy(cell));
        let deepest = if size.area() <= MAX_CELLS { MAX_CELLS } else { DEEPEST_INSET };
        let inset = |at: usize, side: usize| at.min(side - 1 - at).min(deepest);
        let (x, y) = (inset(x, size.width()), inset(y, size.height()));
        if size.width() == size.height() { size.cell(x.max(y), x.min(y)) } else { size.cell(x, y) }
    }

    /// Rates a click, given that the cells that it protects are safe.
    fn rate_one(self, strategy: &Strategy, cell: Cell) -> Rating {
        let mut known = Knowledge::new(self.size, self.mines);
        known.prove(cell, false);
        for next in self.size.neighbours(cell) {
            if self.first == First::Zero && known.is_unknown(next) {
                known.prove(next, false);
            }
        }
        let mut reasoner = Reasoner::FOR_POSITION;
        let odds = reasoner.assess(&mut known).map(|odds| odds.settle(&mut known));
        let Ok(Odds::Exact(count)) = odds else {
            unreachable!("the mines fit, and there are no numbers to make the count hard");
        };
        let given_safe = rate(&mut Guesser::new(strategy, &count, &mut known), &[cell])[0];
        let safety = 1.0 - self.risk();
        Rating {
            probability: self.risk(),
            progress: safety * given_safe.progress,
            win_chance: given_safe.win_chance.map(|chance| safety * chance),
            error: given_safe.error.map(|error| error * safety),
            value: given_safe.win_chance().unwrap_or(given_safe.value),
            ..given_safe
        }
    }
}
