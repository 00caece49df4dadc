//! Why a cell is safe: a short list of numbers that prove it.

use super::budget::Budget;
use super::count::Failure;
use super::deduce::Logic;
use super::graph::Graph;
use super::knowledge::{Fact, Knowledge};
use crate::board::{Cell, Grid, Position};

/// How many safe cells get a search for a proof of one or two numbers, and how many for a longer one.
const SHORT_SEARCHES: usize = 1024;
const LONG_SEARCHES: usize = 16;

/// Numbers that prove a cell safe, even with every other number on the board covered up.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub cell: Cell,
    pub clues: Vec<Cell>,
    pub needs_count: bool,
}

impl Proof {
    /// The simplest proof that can be found for any of the `safe` cells, of which there must be one.
    pub fn simplest(position: &Position, safe: &[Cell]) -> Self {
        let known = Knowledge::without_numbers(position);
        let mut proof = Prover { position, known, budget: Budget::ANALYSIS }.simplest(safe);
        proof.clues.sort_unstable();
        proof
    }
}

struct Prover<'a> {
    position: &'a Position,
    /// Knows no number, between trials.
    known: Knowledge,
    budget: Budget,
}

impl Prover<'_> {
    fn simplest(&mut self, safe: &[Cell]) -> Proof {
        let some = &safe[..safe.len().min(SHORT_SEARCHES)];
        let short = safe.iter().find_map(|&cell| self.by_one_number(cell));
        if let Some(proof) =
            short.or_else(|| some.iter().find_map(|&cell| self.by_two_numbers(cell)))
        {
            return proof;
        }
        let spread = safe.iter().step_by(safe.len().div_ceil(LONG_SEARCHES));
        let local = spread.filter_map(|&cell| self.by_nearby_numbers(cell));
        local.min_by_key(|proof| proof.clues.len()).unwrap_or_else(|| {
            let clues: Vec<_> =
                self.position.size().cells().filter(|&at| self.is_clue(at)).collect();
            let needs_count = !self.proves(safe[0], &clues, false);
            self.trim(Proof { cell: safe[0], clues, needs_count })
        })
    }

    fn by_one_number(&self, cell: Cell) -> Option<Proof> {
        let satisfied =
            |&clue: &Cell| self.position.number(clue) == Some(self.known.surroundings(clue).1);
        let clue = self.clues_around(cell).find(satisfied)?;
        Some(Proof { cell, clues: vec![clue], needs_count: false })
    }

    fn by_two_numbers(&mut self, cell: Cell) -> Option<Proof> {
        for first in self.clues_around(cell).collect::<Vec<_>>() {
            let mut others: Vec<_> =
                self.hidden_around(first).flat_map(|at| self.clues_around(at)).collect();
            others.sort_unstable();
            others.dedup();
            for second in others.into_iter().filter(|&second| second != first) {
                if self.proves(cell, &[first, second], false) {
                    return Some(Proof { cell, clues: vec![first, second], needs_count: false });
                }
            }
        }
        None
    }

    /// Spreads out from `cell` through the numbers until they prove it, then drops the spare ones.
    fn by_nearby_numbers(&mut self, cell: Cell) -> Option<Proof> {
        let mut listed = Grid::filled(self.position.size(), false);
        let mut clues: Vec<_> = self.clues_around(cell).collect();
        clues.iter().for_each(|&clue| listed[clue] = true);
        let mut expanded = 0;
        while expanded < clues.len() && !self.budget.is_spent() {
            let enough = 2 * clues.len();
            while expanded < clues.len() && clues.len() < enough {
                let next = self.hidden_around(clues[expanded]).flat_map(|at| self.clues_around(at));
                clues.extend(next.filter(|&clue| !std::mem::replace(&mut listed[clue], true)));
                expanded += 1;
            }
            if self.proves(cell, &clues, false) {
                return Some(self.trim(Proof { cell, clues, needs_count: false }));
            }
        }
        None
    }

    /// Drops clues, last first, in runs that halve until each one left has been tried alone.
    fn trim(&mut self, mut proof: Proof) -> Proof {
        let mut run = proof.clues.len().next_power_of_two();
        while run > 0 {
            let mut end = proof.clues.len();
            while end > 0 && !self.budget.is_spent() {
                let start = end.saturating_sub(run);
                let rest = [&proof.clues[..start], &proof.clues[end..]].concat();
                if self.proves(proof.cell, &rest, proof.needs_count) {
                    proof.clues = rest;
                }
                end = start;
            }
            run /= 2;
        }
        proof
    }

    /// Whether a mine in `cell` is shown to contradict `clues`.
    fn proves(&mut self, cell: Cell, clues: &[Cell], with_count: bool) -> bool {
        self.budget.spend(64 * clues.len() + self.position.size().area() / 64);
        self.known.suppose(|known| {
            for &clue in clues {
                known.open(clue, self.position.symbol(clue) - b'0');
            }
            known.prove(cell, true);
            known.deduce(Logic::TwoNumbers);
            if with_count {
                matches!(known.count(&mut self.budget), Err(Failure::Impossible(_)))
            } else {
                Graph::of(known, known.frontier().iter(), &mut self.budget).is_err()
            }
        })
    }

    fn is_clue(&self, cell: Cell) -> bool {
        self.position.number(cell).is_some() && self.hidden_around(cell).next().is_some()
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
