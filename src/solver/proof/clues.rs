//! The list of clues that a hint gives for a safe cell.

use super::prover::{Claim, Prover};
use super::short::{ShortProofs, Sketch};
use crate::board::{Cell, Position};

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
