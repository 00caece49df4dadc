//! Searching for a proof, and dropping the clues that it does not need.

use super::short::{ShortProofs, Sketch};
use crate::board::{Cell, Grid, Position};
use crate::solver::Budget;
use crate::solver::count::{Failure, PooledGraph};
use crate::solver::logic::{Fact, Knowledge, Logic};

/// How many safe cells get a search, when none has a short proof.
const LONG_SEARCHES: usize = 4;

/// Numbers that prove a cell safe, even with every other number on the board covered up.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub cell: Cell,
    pub clues: Vec<Cell>,
    /// Whether the proof also uses the number of mines on the board.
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
    /// It holds no numbers. Each trial adds its clues, and takes them back afterwards.
    known: Knowledge,
    budget: Budget,
}

impl<'a> Prover<'a> {
    fn new(position: &'a Position) -> Self {
        Self { position, known: Knowledge::without_numbers(position), budget: Budget::ANALYSIS }
    }

    fn search(&mut self, safe: &[Cell]) -> Proof {
        // The cells that were proved first rest on the fewest other deductions.
        let cells = safe.iter().take(LONG_SEARCHES);
        let proofs = cells.filter_map(|&cell| self.by_nearby_numbers(cell));
        if let Some(shortest) = proofs.min_by_key(|proof| proof.clues.len()) {
            return shortest;
        }
        let clues: Vec<_> = self.position.size().cells().filter(|&at| self.is_clue(at)).collect();
        let needs_count = !self.proves(safe[0], &clues, false);
        self.trim(Proof { cell: safe[0], clues, needs_count })
    }

    /// Spreads out from `cell`, doubling the clues until they prove it, and then trims them.
    fn by_nearby_numbers(&mut self, cell: Cell) -> Option<Proof> {
        let mut listed = Grid::filled(self.position.size(), false);
        let mut clues: Vec<_> = self.clues_around(cell).collect();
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
            if self.proves(cell, &clues, false) {
                return Some(self.trim(Proof { cell, clues, needs_count: false }));
            }
        }
        None
    }

    /// Drops the clues that are not needed, starting from the end. It tries long runs of clues
    /// first, and halves their length until it has tried each remaining clue alone.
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
                PooledGraph::of(known, &mut self.budget).is_err()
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
