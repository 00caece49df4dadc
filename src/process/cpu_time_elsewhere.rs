//! `cpu_time.rs` for platforms without `/proc`. The clock stands in for a thread's time, and so
//! covers the processes that it waits for.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const IS_MEASURED: bool = false;

pub fn of_this_thread() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[derive(Clone, Copy)]
pub struct Thread;

impl Thread {
    pub fn current() -> Self {
        Self
    }

    pub fn is_runnable(self) -> bool {
        false
    }
}

#[derive(Default)]
pub struct Usage {
    pub time: Duration,
    pub is_runnable: bool,
    pub is_pausing: bool,
}

pub fn of_process_tree(_: u32) -> Usage {
    Usage::default()
}
