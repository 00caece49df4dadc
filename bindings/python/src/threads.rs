//! Work on other threads, in a way that Ctrl-C can interrupt and that survives a `fork`.
//!
//! Only the thread that forks lives on in the child. If another thread were in the middle of a
//! command, the child's engine would stay locked and half changed. So a fork waits for the commands
//! that are running, and new commands wait for the fork.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, mpsc};
use std::thread::{self, sleep};
use std::time::Duration;

use pyo3::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::EngineError;

// These are counters and not locks, because a child cannot free a lock that another thread held.
static COMMANDS: AtomicUsize = AtomicUsize::new(0);
static FORKS: AtomicUsize = AtomicUsize::new(0);
const WAIT: Duration = Duration::from_micros(200);

/// rayon's own global pool cannot be started again in a forked child.
static POOL: Mutex<Option<Option<&ThreadPool>>> = Mutex::new(None);

/// Each item's result, in order. The caller works too, and shares the items with the other cores.
pub fn map<T: Send, R: Send>(items: Vec<T>, job: impl Fn(T) -> R + Sync) -> Vec<R> {
    let Some(pool) = (items.len() > 1).then(helpers).flatten() else {
        return items.into_iter().map(job).collect();
    };
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    // Each thread takes the next item that is free, because some items take far longer than others.
    let next = || queue.lock().expect("nothing panics while it is held").next();
    let work = || std::iter::from_fn(next).for_each(|(item, result)| *result = Some(job(item)));
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| work());
        work();
    });
    results.into_iter().flatten().collect()
}

/// A thread for each core but one. `None` if there is only one, or if the system refuses.
fn helpers() -> Option<&'static ThreadPool> {
    let _running = Running::begin();
    *POOL.lock().ok()?.get_or_insert_with(|| {
        let threads = thread::available_parallelism().ok()?.get() - 1;
        let pool = (threads > 0).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Some(&*Box::leak(Box::new(pool?.ok()?)))
    })
}

/// Runs a job in a thread, so that Ctrl-C can end the wait. The job itself goes on.
pub fn interruptibly<T: Send + 'static>(
    py: Python,
    job: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || _ = sender.send(job()))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(Duration::from_millis(10))) {
            Ok(result) => return Ok(result),
            Err(mpsc::RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(_) => return Err(EngineError::new_err("the engine has died")),
        }
    }
}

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
    *POOL.lock().expect("nothing panics while it is held") = None;
}
