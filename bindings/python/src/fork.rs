//! Keeps `fork` and commands apart.
//!
//! Only the thread that forks lives on in the child. If another thread were in the middle of a
//! command, the child's engine would stay locked and half changed. So a fork waits for the commands
//! that are running, and new commands wait for the fork.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::Duration;

use pyo3::prelude::*;

// These are counters and not locks, because a child cannot free a lock that another thread held.
static COMMANDS: AtomicUsize = AtomicUsize::new(0);
static FORKS: AtomicUsize = AtomicUsize::new(0);
const WAIT: Duration = Duration::from_micros(200);

/// While this exists, the process does not fork.
pub struct Running(());

impl Running {
    /// The caller must not hold the GIL, which a thread needs to finish its fork.
    pub fn begin() -> Self {
        loop {
            COMMANDS.fetch_add(1, SeqCst);
            let running = Self(());
            if FORKS.load(SeqCst) == 0 {
                return running;
            }
            drop(running);
            sleep(WAIT);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        COMMANDS.fetch_sub(1, SeqCst);
    }
}

#[pyfunction]
pub fn before_fork(py: Python) {
    FORKS.fetch_add(1, SeqCst);
    py.detach(|| {
        while COMMANDS.load(SeqCst) > 0 {
            sleep(WAIT);
        }
    });
}

#[pyfunction]
pub fn after_fork_in_parent() {
    FORKS.fetch_sub(1, SeqCst);
}

#[pyfunction]
pub fn after_fork_in_child() {
    COMMANDS.store(0, SeqCst);
    FORKS.store(0, SeqCst);
}
