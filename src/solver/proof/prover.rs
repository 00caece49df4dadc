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
        let Self { position, known, budget } = self;
        known.suppose(|known| {
            known.prove(claim.cell, !claim.is_mine);
            let mut run = clues.len().next_power_of_two();
            while run > 0 && !clues.is_empty() {
                let mut pass = Pass { position, claim, run, clues_left: clues.len(), budget };
                clues = pass.needed(&clues, known);
                run /= 2;
            }
        });
        clues
    }

    /// Whether the opposite of the claim is shown to contradict `clues`.
    pub fn proves(&mut self, claim: Claim, clues: &[Cell]) -> bool {
        self.suppose_false(claim, clues, |known, budget| is_impossible(claim, known, budget))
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
        self.budget.spend(trial_steps(self.position, clues.len()));
        self.known.suppose(|known| {
            known.prove(claim.cell, !claim.is_mine);
            read(clues, self.position, known);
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

/// One pass of `trim`, which tries to drop each run of `run` clues.
struct Pass<'a> {
    position: &'a Position,
    claim: Claim,
    run: usize,
    clues_left: usize,
    budget: &'a mut Budget,
}

impl Pass<'_> {
    /// Those of `clues` that must stay, when `known` has read all the other clues that are left.
    /// All the trials of one half need the other half, so that is read just once for them all.
    fn needed(&mut self, clues: &[Cell], known: &mut Knowledge) -> Vec<Cell> {
        if self.budget.is_spent() {
            return clues.to_vec();
        }
        let runs = clues.len().div_ceil(self.run);
        if runs > 1 {
            let (earlier, later) = clues.split_at(clues.len() - runs / 2 * self.run);
            let later = self.needed_given(later, earlier, known);
            let earlier = self.needed_given(earlier, &later, known);
            return [earlier, later].concat();
        }
        self.budget.spend(trial_steps(self.position, self.clues_left - clues.len()));
        if !is_impossible(self.claim, known, self.budget) {
            return clues.to_vec();
        }
        self.clues_left -= clues.len();
        Vec::new()
    }

    fn needed_given(
        &mut self,
        clues: &[Cell],
        others: &[Cell],
        known: &mut Knowledge,
    ) -> Vec<Cell> {
        known.suppose(|known| {
            read(others, self.position, known);
            self.needed(clues, known)
        })
    }
}

fn read(clues: &[Cell], position: &Position, known: &mut Knowledge) {
    known.observe(position, clues);
    known.deduce(Logic::TwoNumbers);
}

fn is_impossible(claim: Claim, known: &Knowledge, budget: &mut Budget) -> bool {
    match claim.uses_count {
        true => matches!(known.count(budget), Err(Failure::Impossible(_))),
        false => PooledGraph::of(known, budget).is_err(),
    }
}

/// What it costs to try a claim on this many clues.
fn trial_steps(position: &Position, clues: usize) -> usize {
    64 * clues + position.size().area() / 64
}

#[test]
fn trimming_by_halves_keeps_the_clues_that_separate_trials_would() {
    use crate::board::{Layout, Size};
    use crate::rng::Stream;

    let (size, mut stream) = (Size::new(9, 6).unwrap(), Stream::new("trim"));
    let mut long_proofs = 0;
    for _ in 0..30 {
        let mut layout = Layout::empty(size);
        (0..14).for_each(|_| layout.toggle(stream.cell(size)));
        let mut position = Position::hidden(size, layout.mines());
        for cell in size.cells().filter(|&cell| !layout.has_mine(cell) && stream.below(5) < 3) {
            position.set(cell, b'0' + layout.number(cell));
        }
        let mut prover = Prover::new(&position);
        for cell in size.cells().filter(|&cell| position.number(cell).is_none()) {
            let claim =
                Claim { cell, is_mine: layout.has_mine(cell), uses_count: stream.below(2) == 0 };
            let mut clues = prover.all_clues();
            let trimmed = prover.trim(claim, clues.clone());
            for power in (0..=clues.len().next_power_of_two().ilog2()).rev() {
                for run in clues.clone().rchunks(1 << power) {
                    let mut rest = clues.clone();
                    rest.retain(|clue| !run.contains(clue));
                    if prover.proves(claim, &rest) {
                        clues = rest;
                    }
                }
            }
            assert_eq!(trimmed, clues);
            long_proofs += usize::from(clues.len() > 2 && prover.proves(claim, &clues));
        }
    }
    assert!(long_proofs > 100, "{long_proofs}");
}
