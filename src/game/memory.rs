//! What the solver has worked out about a game, so that a hint costs only what has changed.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::board::{Cell, Position};
use crate::solver::{Proof, ShortProofs};

/// It changes no answer, so a copy of a game may as well start without it.
#[derive(Default)]
pub(super) struct Memory(Mutex<Option<Box<Kept>>>);

struct Kept {
    proofs: ShortProofs,
    /// How much of the trail it has seen.
    seen: usize,
}

impl Memory {
    /// `trail` must be the position's open cells, and only ever grow.
    pub fn short_proof(&self, position: &Position, trail: &[Cell]) -> Option<Proof> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let begin = || Box::new(Kept { proofs: ShortProofs::of(position), seen: trail.len() });
        let Kept { proofs, seen } = &mut **kept.get_or_insert_with(begin);
        proofs.observe(position, &trail[std::mem::replace(seen, trail.len())..]);
        Proof::short(position, proofs)
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}
