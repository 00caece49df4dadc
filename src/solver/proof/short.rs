//! The clues that a hint gives for a safe cell. Short proofs are kept up to date as cells are opened.
//!
//! A cell's *rank* says how simple its best proof is, and lower is simpler. Opening a cell never
//! spoils a proof, so ranks only fall, and the order in which cells were opened does not matter.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::prover::{Claim, Prover};
use crate::board::{Cell, Grid, Position};
use crate::solver::logic::{Fact, Knowledge, Pair};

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
        let claim = Claim { cell, is_mine: false, uses_count: false };
        let clues = if is_minimal { clues } else { Prover::new(position).trim(claim, clues) };
        Some(Self::new(claim, clues))
    }

    /// A proof for one of the `safe` cells, for a position that has no short one.
    pub fn long(position: &Position, safe: &[Cell]) -> Self {
        let mut prover = Prover::new(position);
        let claim = |cell| Claim { cell, is_mine: false, uses_count: false };
        // The cells that were proved first rest on the fewest other deductions.
        let claims = safe.iter().take(LONG_SEARCHES).map(|&cell| claim(cell));
        let proofs = claims.filter_map(|claim| Some((claim, prover.by_nearby_numbers(claim)?)));
        let shortest = proofs.min_by_key(|(_, clues)| clues.len());
        let (claim, clues) = shortest.unwrap_or_else(|| prover.by_all_numbers(claim(safe[0])));
        Self::new(claim, clues)
    }

    fn new(claim: Claim, mut clues: Vec<Cell>) -> Self {
        clues.sort_unstable();
        Self { cell: claim.cell, clues, needs_count: claim.uses_count }
    }
}

// A number that has all its mines gives the rank 1 + those mines, since each mine may take one
// more clue to prove. Proofs by two numbers have these fixed ranks.
const BY_TWO_NUMBERS: u8 = 2;
const BY_PAIR_AND_MINES: u8 = 10;
const UNPROVED: u8 = u8::MAX;

#[derive(Clone)]
pub struct ShortProofs {
    /// The numbers, with nothing deduced from them.
    bare: Knowledge,
    /// The numbers, and the mines that one number proves.
    marked: Knowledge,
    ranks: Grid<u8>,
    /// It may also hold cells that have been opened since.
    best_first: BinaryHeap<Reverse<(u8, Cell)>>,
}

/// Numbers that prove a cell safe.
pub struct Sketch {
    pub cell: Cell,
    pub clues: Vec<Cell>,
    /// Whether it is certain that none of them can be dropped.
    pub is_minimal: bool,
}

impl ShortProofs {
    pub fn of(position: &Position) -> Self {
        let bare = Knowledge::of_bare_numbers(position);
        let ranks = Grid::filled(position.size(), UNPROVED);
        let mut proofs =
            Self { bare, marked: Knowledge::of(position), ranks, best_first: BinaryHeap::new() };
        proofs.rank_changes();
        proofs
    }

    /// Reads the numbers in cells that have just been opened.
    pub fn observe(&mut self, position: &Position, opened: &[Cell]) {
        self.bare.observe(position, opened);
        self.marked.observe(position, opened);
        self.rank_changes();
    }

    /// The proof of the lowest rank, for the first cell that has one.
    pub fn best(&mut self) -> Option<Sketch> {
        while let Some(&Reverse((rank, cell))) = self.best_first.peek() {
            if self.marked.is_unknown(cell) {
                return self.sketch(cell, rank);
            }
            self.best_first.pop();
        }
        None
    }

    fn rank_changes(&mut self) {
        let Self { bare, marked, ranks, best_first } = self;
        let size = bare.size();
        let mut offer = |rank: u8, cell: Cell| {
            if rank < ranks[cell] {
                ranks[cell] = rank;
                best_first.push(Reverse((rank, cell)));
            }
        };
        while let Some(number) = bare.take_changed() {
            if bare.need(number) == bare.link_count(number) as i8 {
                for cell in bare.links(number) {
                    if marked.is_unknown(cell) {
                        marked.prove(cell, true);
                    }
                }
            }
            for square in bare.pairs(number).flat_map(|pair| pair.safe.squares()) {
                offer(BY_TWO_NUMBERS, square.cell(number, size));
            }
        }
        while let Some(number) = marked.take_changed() {
            if marked.need(number) == 0 {
                marked.links(number).for_each(|cell| offer(1 + bare.need(number) as u8, cell));
            }
            for square in marked.pairs(number).flat_map(|pair| pair.safe.squares()) {
                offer(BY_PAIR_AND_MINES, square.cell(number, size));
            }
        }
    }

    /// `None` only in a position that no layout fits.
    fn sketch(&self, cell: Cell, rank: u8) -> Option<Sketch> {
        let numbers = match rank {
            BY_TWO_NUMBERS => {
                return Some(Sketch { cell, clues: pair_for(&self.bare, cell)?, is_minimal: true });
            }
            BY_PAIR_AND_MINES => pair_for(&self.marked, cell)?,
            _ => {
                let satisfied =
                    self.marked.links(cell).filter(|&number| self.marked.need(number) == 0);
                vec![satisfied.min_by_key(|&number| self.bare.need(number))?]
            }
        };
        let mut clues = [self.witnesses(&numbers), numbers].concat();
        // One of the pair may be a witness too.
        clues.sort_unstable();
        clues.dedup();
        Some(Sketch { cell, clues, is_minimal: rank != BY_PAIR_AND_MINES })
    }

    /// The *witnesses* of the mines around `numbers`: other numbers that prove those mines. Each
    /// mine takes the witness that proves the most mines, and then needless witnesses are dropped.
    fn witnesses(&self, numbers: &[Cell]) -> Vec<Cell> {
        let around = numbers.iter().flat_map(|&number| self.bare.links(number));
        let mines: Vec<_> = around.filter(|&cell| self.marked.fact(cell) == Fact::Mine).collect();
        let is_full = |&number: &Cell| self.bare.need(number) == self.bare.link_count(number) as i8;
        let touches = |number: Cell, mine: Cell| self.bare.links(number).any(|cell| cell == mine);
        let reach = |&number: &Cell| mines.iter().filter(|&&mine| touches(number, mine)).count();
        let widest = |&mine: &Cell| self.bare.links(mine).filter(is_full).max_by_key(reach);
        let mut witnesses: Vec<_> = mines.iter().filter_map(widest).collect();
        for at in (0..witnesses.len()).rev() {
            let dropped = witnesses.remove(at);
            if !mines.iter().all(|&mine| witnesses.iter().any(|&number| touches(number, mine))) {
                witnesses.insert(at, dropped);
            }
        }
        witnesses
    }
}

/// Two numbers that prove a cell safe, given what else is known.
fn pair_for(known: &Knowledge, cell: Cell) -> Option<Vec<Cell>> {
    known.links(cell).find_map(|number| {
        let proves = |pair: &Pair| {
            pair.safe.squares().any(|square| square.cell(number, known.size()) == cell)
        };
        known.pairs(number).find(proves).map(|pair| vec![number, pair.partner])
    })
}
