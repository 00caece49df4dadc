//! What the steps of a proof have shown so far.

use std::cmp::Reverse;

use super::prover::{Claim, Prover};
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, Position};
use crate::solver::Budget;
use crate::solver::count::FastMap;

/// A position, and the hidden cells in it that are proved. A position's known mines count as proved.
#[derive(Clone)]
pub struct Facts<'a> {
    pub position: &'a Position,
    /// Whether each cell is a mine.
    proved: FastMap<Cell, bool>,
}

impl<'a> Facts<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, proved: FastMap::default() }
    }

    pub fn learn(&mut self, cell: Cell, is_mine: bool) {
        self.proved.insert(cell, is_mine);
    }

    /// Whether a cell is a mine, or `None` if that is not proved. Open cells and the wall are no mines.
    pub fn is_mine(&self, cell: Cell) -> Option<bool> {
        match self.position.symbol(cell) {
            HIDDEN | FLAG => self.proved.get(&cell).copied(),
            symbol => Some(matches!(symbol, MINE | EXPLODED)),
        }
    }

    pub fn is_unproved(&self, cell: Cell) -> bool {
        self.is_mine(cell).is_none()
    }

    /// The cells that the steps have proved, each with whether it is a mine.
    pub fn proved(&self) -> impl Iterator<Item = (Cell, bool)> {
        self.proved.iter().map(|(&cell, &is_mine)| (cell, is_mine))
    }

    /// The neighbours that are not open, proved or not.
    pub fn covered_around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let position = self.position;
        let is_covered =
            move |&cell: &Cell| matches!(position.symbol(cell), HIDDEN | FLAG | MINE | EXPLODED);
        position.size().neighbours(cell).into_iter().filter(is_covered)
    }

    /// The covered cells around any of `clues` for which `is_mine` gives `content`, row by row.
    pub fn around(&self, clues: &[Cell], content: Option<bool>) -> Vec<Cell> {
        let covered = clues.iter().flat_map(|&clue| self.covered_around(clue));
        let mut cells: Vec<_> = covered.filter(|&cell| self.is_mine(cell) == content).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub fn number(&self, clue: Cell) -> i32 {
        self.position.number(clue).expect("a clue is open").into()
    }

    /// How many more mines these numbers need, all added together.
    pub fn need(&self, clues: &[Cell]) -> i32 {
        clues.iter().map(|&clue| self.unproved_counts(clue).0).sum()
    }

    /// How many of a number's unproved cells are mines, and how many are safe. One of the two is
    /// negative if the facts contradict the number.
    pub fn unproved_counts(&self, clue: Cell) -> (i32, i32) {
        let (mut need, mut room) = (self.number(clue), 0);
        for is_mine in self.covered_around(clue).map(|cell| self.is_mine(cell)) {
            need -= i32::from(is_mine == Some(true));
            room += i32::from(is_mine.is_none());
        }
        (need, room - need)
    }

    /// Whether no unproved cell touches two of these numbers, so that their needs can be added up.
    pub fn are_apart(&self, clues: &[Cell]) -> bool {
        if clues.len() < 2 {
            return true;
        }
        let each: usize = clues.iter().map(|&clue| self.around(&[clue], None).len()).sum();
        each == self.around(clues, None).len()
    }

    /// The mines of the whole board that are not proved yet.
    pub fn mines_left(&self) -> i32 {
        let mines = self.position.size().cells().filter(|&cell| self.is_mine(cell) == Some(true));
        self.position.mines() as i32 - mines.count() as i32
    }

    /// Learns the *obvious* mines: those around a number that touches just that many covered cells.
    /// Returns a few such numbers that show them all.
    pub fn learn_obvious_mines(&mut self) -> Vec<Cell> {
        let mut obvious: Vec<_> =
            self.position.size().cells().filter(|&cell| self.is_full(cell)).collect();
        obvious.sort_by_key(|&clue| Reverse(self.number(clue)));
        let mut needed = Vec::new();
        for clue in obvious {
            let mines = self.around(&[clue], None);
            if !mines.is_empty() {
                needed.push(clue);
                mines.into_iter().for_each(|cell| self.learn(cell, true));
            }
        }
        needed
    }

    /// Whether a cell is a number whose covered neighbours must all be mines.
    pub fn is_full(&self, cell: Cell) -> bool {
        let number = self.position.number(cell).map(usize::from);
        number.is_some_and(|number| number > 0 && number == self.covered_around(cell).count())
    }

    /// Whether all the numbers together prove a claim.
    pub fn imply(&self, claim: Claim, budget: &mut Budget) -> bool {
        self.with_prover(budget, |prover| prover.proves(claim, &prover.all_clues()))
    }

    /// Runs a job with a prover that starts from these facts.
    pub fn with_prover<T>(&self, budget: &mut Budget, job: impl FnOnce(&mut Prover) -> T) -> T {
        budget.spend(4 * self.position.size().area() + 16 * self.proved.len());
        let mut prover = Prover::given(self.position, self.proved(), *budget);
        let result = job(&mut prover);
        *budget = prover.budget;
        result
    }
}
