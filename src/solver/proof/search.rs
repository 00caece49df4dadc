//! Why a cell is safe: a short list of numbers that prove it.

use super::short::{ShortProofs, Sketch};
use crate::board::{Cell, Grid, Position};
use crate::solver::Budget;
use crate::solver::count::{Failure, Graph};
use crate::solver::logic::{Fact, Knowledge, Logic};

/// How many safe cells get a search, when none has a short proof.
const LONG_SEARCHES: usize = 4;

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
        Self::short(position, &mut ShortProofs::of(position))
            .unwrap_or_else(|| Self::long(position, safe))
    }

    /// The best of the short proofs, which must be those of this position.
    pub fn short(position: &Position, proofs: &mut ShortProofs) -> Option<Self> {
        let Sketch { cell, clues, is_minimal } = proofs.best()?;
        let proof = Self { cell, clues, needs_count: false };
        Some(if is_minimal { proof } else { Prover::new(position).trim(proof) }.sorted())
    }

    /// A proof for one of the `safe` cells, for a position that has no short one.
    pub fn long(position: &Position, safe: &[Cell]) -> Self {
        Prover::new(position).search(safe).sorted()
    }

    fn sorted(mut self) -> Self {
        self.clues.sort_unstable();
        self
    }
}

struct Prover<'a> {
    position: &'a Position,
    /// Knows no number, between trials.
    known: Knowledge,
    budget: Budget,
}

impl<'a> Prover<'a> {
    fn new(position: &'a Position) -> Self {
        Self { position, known: Knowledge::without_numbers(position), budget: Budget::ANALYSIS }
    }

    fn search(&mut self, safe: &[Cell]) -> Proof {
        // The cells that were proved first rest on the fewest other deductions.
        let local =
            safe.iter().take(LONG_SEARCHES).filter_map(|&cell| self.by_nearby_numbers(cell));
        local.min_by_key(|proof| proof.clues.len()).unwrap_or_else(|| {
            let clues: Vec<_> =
                self.position.size().cells().filter(|&at| self.is_clue(at)).collect();
            let needs_count = !self.proves(safe[0], &clues, false);
            self.trim(Proof { cell: safe[0], clues, needs_count })
        })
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
