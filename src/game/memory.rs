//! What the solver has worked out about a game, so that a hint or a fair move costs only what has changed.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::board::{Cell, Position};
use crate::solver::{Knowledge, Logic, Proof, ShortProofs};

/// It changes no answer, so a copy of a game may as well start without it. Each method takes a
/// `trail`, which must be the position's open cells, and only ever grow.
#[derive(Default)]
pub(super) struct Memory {
    proofs: Kept<ShortProofs>,
    known: Kept<Knowledge>,
}

/// Something that follows a game, with how much of the trail it has seen.
type Kept<T> = Mutex<Option<Box<(T, usize)>>>;

impl Memory {
    pub fn short_proof(&self, position: &Position, trail: &[Cell]) -> Option<Proof> {
        update(
            &self.proofs,
            trail,
            || ShortProofs::of(position),
            |proofs, opened| {
                proofs.observe(position, opened);
                Proof::short(position, proofs)
            },
        )
    }

    /// Whether simple logic, or the numbers near them, prove that all of `cells` are safe.
    pub fn are_safe(&self, position: &Position, trail: &[Cell], cells: &[Cell]) -> bool {
        update(
            &self.known,
            trail,
            || Knowledge::of(position),
            |known, opened| {
                known.observe(position, opened);
                known.deduce(Logic::TwoNumbers);
                cells.iter().all(|&cell| known.local_risk(cell) == 0.0)
            },
        )
    }
}

/// Runs `job` on what is kept, with the cells that have been opened since the last time.
fn update<T, R>(
    kept: &Kept<T>,
    trail: &[Cell],
    begin: impl FnOnce() -> T,
    job: impl FnOnce(&mut T, &[Cell]) -> R,
) -> R {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    let (value, seen) = &mut **kept.get_or_insert_with(|| Box::new((begin(), trail.len())));
    job(value, &trail[std::mem::replace(seen, trail.len())..])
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
