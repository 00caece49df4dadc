//! Finds numbers that prove a claim about a cell, and drops those that are not needed.

use crate::board::{Cell, Grid, Position};
use crate::solver::Budget;
use crate::solver::count::{Failure, PooledGraph, mine_range};
use crate::solver::logic::{Fact, Knowledge, Logic};

/// That a cell is a mine, or that it is safe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub cell: Cell,
    pub is_mine: bool,
    /// Whether its proof may use the number of mines on the board.
    pub uses_count: bool,
}

pub struct Prover<'a> {
    position: &'a Position,
    /// It holds no numbers. Each trial adds its clues, and takes them back afterwards.
    known: Knowledge,
    pub budget: Budget,
}

impl<'a> Prover<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self::given(position, [], Budget::ANALYSIS)
    }

    /// A prover that may also use cells that are already proved, each with whether it is a mine.
    pub fn given(
        position: &'a Position,
        proved: impl IntoIterator<Item = (Cell, bool)>,
        budget: Budget,
    ) -> Self {
        let mut known = Knowledge::without_numbers(position);
        proved.into_iter().for_each(|(cell, is_mine)| known.prove(cell, is_mine));
        Self { position, known, budget }
    }

    /// Starts from every number. The claim must be true. It comes back saying whether it needs the count.
    pub fn by_all_numbers(&mut self, mut claim: Claim) -> (Claim, Vec<Cell>) {
        let clues = self.all_clues();
        claim.uses_count = !self.proves(Claim { uses_count: false, ..claim }, &clues);
        (claim, self.trim(claim, clues))
    }

    /// Spreads out from the cell, doubling the clues until they prove the claim, and then trims them.
    pub fn by_nearby_numbers(&mut self, claim: Claim) -> Option<Vec<Cell>> {
        let mut listed = Grid::filled(self.position.size(), false);
        let mut clues: Vec<_> = self.clues_around(claim.cell).collect();
        clues.iter().for_each(|&clue| listed[clue] = true);
        let mut expanded = 0;
        while expanded < clues.len() && !self.budget.is_spent() {
            let enough = 2 * clues.len();
            while expanded < clues.len() && clues.len() < enough {
                for clue in self.hidden_around(clues[expanded]).flat_map(|at| self.clues_around(at))
                {
                    if !listed[clue] {
                        listed[clue] = true;
                        clues.push(clue);
                    }
                }
                expanded += 1;
            }
            if self.proves(claim, &clues) {
                return Some(self.trim(claim, clues));
            }
        }
        None
    }

    /// Drops the clues that are not needed, starting from the end. It tries long runs of clues
    /// first, and halves their length until it has tried each remaining clue alone.
    pub fn trim(&mut self, claim: Claim, mut clues: Vec<Cell>) -> Vec<Cell> {
        let mut run = clues.len().next_power_of_two();
        while run > 0 {
            let mut end = clues.len();
            while end > 0 && !self.budget.is_spent() {
                let start = end.saturating_sub(run);
                let rest = [&clues[..start], &clues[end..]].concat();
                if self.proves(claim, &rest) {
                    clues = rest;
                }
                end = start;
            }
            run /= 2;
        }
        clues
    }

    /// Whether the opposite of the claim is shown to contradict `clues`.
    pub fn proves(&mut self, claim: Claim, clues: &[Cell]) -> bool {
        self.suppose_false(claim, clues, |known, budget| match claim.uses_count {
            true => matches!(known.count(budget), Err(Failure::Impossible(_))),
            false => PooledGraph::of(known, budget).is_err(),
        })
    }

    /// If the claim were false, the fewest and the most mines that could be in the unproved cells.
    pub fn mines_if_false(&mut self, claim: Claim, clues: &[Cell]) -> Option<(usize, usize)> {
        let mines_left = self.known.mines_left();
        self.suppose_false(claim, clues, |known, budget| {
            let graph = PooledGraph::of(known, budget).ok()?;
            let deduced = (mines_left - known.mines_left()) as usize;
            let (fewest, most) = mine_range(known, &graph);
            Some((deduced + fewest, deduced + most + known.unknown() - graph.cells.len()))
        })
    }

    fn suppose_false<T>(
        &mut self,
        claim: Claim,
        clues: &[Cell],
        job: impl FnOnce(&Knowledge, &mut Budget) -> T,
    ) -> T {
        self.budget.spend(64 * clues.len() + self.position.size().area() / 64);
        self.known.suppose(|known| {
            for &clue in clues {
                known.open(clue, self.position.symbol(clue) - b'0');
            }
            known.prove(claim.cell, !claim.is_mine);
            known.deduce(Logic::TwoNumbers);
            job(known, &mut self.budget)
        })
    }

    /// Every number that touches an unproved cell.
    pub fn all_clues(&self) -> Vec<Cell> {
        let is_clue = |&cell: &Cell| {
            self.position.number(cell).is_some() && self.hidden_around(cell).next().is_some()
        };
        self.position.size().cells().filter(is_clue).collect()
    }

    fn clues_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = self.position.size().neighbours(cell).into_iter();
        around.filter(|&at| self.position.number(at).is_some())
    }

    fn hidden_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = self.position.size().neighbours(cell).into_iter();
        around.filter(|&at| self.known.fact(at) == Fact::Unknown)
    }
}
