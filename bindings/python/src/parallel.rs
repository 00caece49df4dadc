//! Work on all cores.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// How long a thread keeps checking on its helpers before it goes to sleep.
const LONGEST_SPIN: Duration = Duration::from_micros(200);

/// Each item's result, in order. The threads end with the call.
pub fn map<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if let [only] = items {
        return vec![job(only)];
    }
    let next = AtomicUsize::new(0);
    // Each thread takes the next item that is free, because some items take far longer than others.
    let work = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return results };
            results.push((index, job(item)));
        }
    };
    let threads = cores().min(items.len());
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut results = work();
        for helper in helpers {
            results.extend(helper.join().expect("no job panics"));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Threads that are kept between calls, for jobs that take less time than starting a thread would.
pub struct Crew {
    size: usize,
    /// All but the calling thread, with the id of the process that they are in.
    helpers: Option<(ThreadPool, u32)>,
}

impl Crew {
    /// At most `most` threads, the caller included, and no more than there are cores.
    pub fn new(most: usize) -> Self {
        Self { size: if most > 1 { cores().min(most) } else { 1 }, helpers: None }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Runs `job` on all the items at once, and returns the error of the first that fails.
    pub fn run<T: Send, E: Send>(
        &mut self,
        items: Vec<T>,
        job: fn(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(helpers) = self.helpers() else { return items.into_iter().try_for_each(job) };
        let mut results: Vec<_> = items.iter().map(|_| Ok(())).collect();
        let pending = AtomicUsize::new(items.len());
        helpers.in_place_scope(|scope| {
            let mut tasks = items.into_iter().zip(&mut results).map(|(item, result)| {
                let pending = &pending;
                move || {
                    *result = job(item);
                    pending.fetch_sub(1, Ordering::Relaxed);
                }
            });
            let own = tasks.next();
            tasks.for_each(|task| scope.spawn(|_| task()));
            own.into_iter().for_each(|task| task());
            // The helpers finish at about the same time, and waking from sleep would take longer.
            let began = Instant::now();
            while pending.load(Ordering::Relaxed) > 0 && began.elapsed() < LONGEST_SPIN {
                thread::yield_now();
            }
        });
        results.into_iter().collect()
    }

    /// Starts the helpers if they are not running. `None` if there are none, or the system refuses.
    fn helpers(&mut self) -> Option<&ThreadPool> {
        self.forget_if_forked();
        if self.size > 1 && self.helpers.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.size - 1).build().ok()?;
            self.helpers = Some((pool, process::id()));
        }
        self.helpers.as_ref().map(|(pool, _)| pool)
    }

    /// A forked child has no helpers. Dropping their pool could wait for a lock that one of them held.
    fn forget_if_forked(&mut self) {
        std::mem::forget(self.helpers.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
