//! What the solver has worked out about a game, and how to tell that it is still true. With it, a hint
//! or a fair move costs only what has changed.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::board::{Cell, Position};
use crate::solver::{Knowledge, Logic, Proof, ShortProofs};

/// It changes no answer, so a copy of a game may as well start without it. Each method takes a
/// `trail`, which must be the position's open cells, and only ever grow.
#[derive(Default)]
pub(super) struct SolverCache {
    proofs: Mutex<Kept<ShortProofs>>,
    known: Mutex<Kept<Knowledge>>,
}

/// Something that follows a game, with how much of the trail it has seen.
type Kept<T> = Option<Box<(T, usize)>>;

impl SolverCache {
    pub fn short_proof(&self, position: &Position, trail: &[Cell]) -> Option<Proof> {
        let mut kept = self.proofs.lock().unwrap_or_else(PoisonError::into_inner);
        let (proofs, opened) = catch_up(&mut kept, trail, || ShortProofs::of(position));
        proofs.observe(position, opened);
        Proof::short(position, proofs)
    }

    /// Whether simple logic, or the numbers near them, prove that all of `cells` are safe.
    pub fn are_safe(&self, position: &Position, trail: &[Cell], cells: &[Cell]) -> bool {
        let mut kept = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let (known, opened) = catch_up(&mut kept, trail, || Knowledge::of(position));
        known.observe(position, opened);
        known.deduce(Logic::TwoNumbers);
        cells.iter().all(|&cell| known.local_risk(cell) == 0.0)
    }
}

/// What is kept, and the cells that have been opened since the last time.
fn catch_up<'a, T>(
    kept: &'a mut Kept<T>,
    trail: &'a [Cell],
    begin: impl FnOnce() -> T,
) -> (&'a mut T, &'a [Cell]) {
    let (value, seen) = &mut **kept.get_or_insert_with(|| Box::new((begin(), trail.len())));
    (value, &trail[std::mem::replace(seen, trail.len())..])
}

impl Clone for SolverCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for SolverCache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SolverCache").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RevisionId {
    game: u64,
    undos: u64,
}

/// While a game keeps its revision, no open cell closes again. An undo starts a new revision. So
/// does a copy, because it may be played differently.
#[derive(Debug)]
pub struct Revision(RevisionId);

impl Revision {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(RevisionId { game: NEXT.fetch_add(1, Ordering::Relaxed), undos: 0 })
    }

    /// This leaves the shared counter alone, so that games on other threads are not held up.
    pub fn advance(&mut self) {
        self.0.undos += 1;
    }

    pub fn id(&self) -> RevisionId {
        self.0
    }
}

impl Clone for Revision {
    fn clone(&self) -> Self {
        Self::new()
    }
}
