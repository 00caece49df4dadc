//! How a follower of a game knows that what it has seen so far still stands.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineageId(u64);

/// Names a stretch of one game in which cells are only ever opened. A copy may go another way, so
/// it gets another name.
#[derive(Debug)]
pub struct Lineage(LineageId);

impl Lineage {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(LineageId(NEXT.fetch_add(1, Ordering::Relaxed)))
    }

    pub fn id(&self) -> LineageId {
        self.0
    }
}

impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::new()
    }
}
