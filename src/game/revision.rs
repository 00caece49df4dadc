//! How a player that follows a game can tell that what it has worked out is still true.

use std::sync::atomic::{AtomicU64, Ordering};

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
