//! Graphs that a thread reuses. Most counts are so small that allocating would be half their cost.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::graph::Graph;
use crate::solver::logic::Knowledge;
use crate::solver::{Budget, Impossible};

/// A longer array is freed after use, so that one hard position does not hold memory for good.
pub const MOST_ITEMS_KEPT: usize = 1 << 18;

thread_local! {
    #[expect(clippy::vec_box, reason = "a graph is large, and is moved in and out often")]
    static POOL: RefCell<Vec<Box<Graph>>> = const { RefCell::new(Vec::new()) };
}

/// A [`Graph`] that goes back to the thread's pool when it is dropped.
pub struct PooledGraph(Option<Box<Graph>>);

impl PooledGraph {
    /// An old graph if there is one. It must be built again before it is used.
    pub(super) fn take() -> Self {
        Self(Some(POOL.with_borrow_mut(Vec::pop).unwrap_or_default()))
    }

    /// The graph of the whole frontier. All one-number deductions must have been made.
    pub fn of(known: &Knowledge, budget: &mut Budget) -> Result<Self, Impossible> {
        let mut graph = Self::take();
        graph.build(known, known.frontier().iter(), None, budget)?;
        Ok(graph)
    }
}

impl Deref for PooledGraph {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.0.as_ref().expect("only `drop` takes it")
    }
}

impl DerefMut for PooledGraph {
    fn deref_mut(&mut self) -> &mut Graph {
        self.0.as_mut().expect("only `drop` takes it")
    }
}

impl Drop for PooledGraph {
    fn drop(&mut self) {
        if self.edges.capacity().max(self.cells.capacity()) <= MOST_ITEMS_KEPT {
            // The pool is gone if the thread is ending.
            let _ = POOL.try_with(|pool| pool.borrow_mut().extend(self.0.take()));
        }
    }
}
