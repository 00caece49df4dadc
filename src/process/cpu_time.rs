//! The processor time that has been used, which unlike the clock is the same on a busy machine.
//!
//! Only Linux has the `/proc` files that are read here. Elsewhere a process seems asleep, and the
//! clock stands in for a thread's time, and so covers the processes that it waits for.

use std::fs;
use std::time::Duration;

/// Whether these functions measure processor time on this platform.
pub const IS_MEASURED: bool = cfg!(target_os = "linux");

/// The unit of the times in a `stat` file. It is the same on every Linux that Rust runs on.
const STAT_TICK: Duration = Duration::from_millis(10);

#[cfg(target_os = "linux")]
pub fn of_this_thread() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
pub fn of_this_thread() -> Duration {
    thread_local!(static START: std::time::Instant = std::time::Instant::now());
    START.with(|start| start.elapsed())
}

#[derive(Clone, Copy)]
pub struct Thread(u32);

impl Thread {
    pub fn current() -> Self {
        thread_local!(static ID: Option<u64> = numbers(&read("/proc/thread-self/stat")).next());
        Self(ID.with(|id| id.unwrap_or(0) as u32))
    }

    pub fn is_runnable(self) -> bool {
        is_runnable(&format!("/proc/self/task/{}", self.0))
    }
}

#[derive(Default)]
pub struct Usage {
    pub time: Duration,
    /// Whether any thread is running, or is waiting for a core.
    pub is_runnable: bool,
    /// Whether any process is in a call such as `sleep`, and so is not waiting for input.
    pub is_pausing: bool,
}

/// Covers a process and all its descendants, since a bot is often started by a script.
pub fn of_process_tree(root: u32) -> Usage {
    let (mut usage, mut pending) = (Usage::default(), vec![root]);
    while let Some(pid) = pending.pop() {
        usage.is_pausing |= read(format!("/proc/{pid}/wchan")).contains("nanosleep");
        let mut live_threads = Duration::ZERO;
        for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            let task = task.path().display().to_string();
            usage.is_runnable = usage.is_runnable || is_runnable(&task);
            let nanoseconds = numbers(&read(format!("{task}/schedstat"))).next();
            live_threads += Duration::from_nanos(nanoseconds.unwrap_or(0));
            pending.extend(numbers(&read(format!("{task}/children"))).map(|child| child as u32));
        }
        // The times in `stat` include threads and children that have ended, but only in whole ticks.
        let stat = read(format!("/proc/{pid}/stat"));
        let fields: Vec<_> = after_name(&stat).split_whitespace().skip(11).take(4).collect();
        if let [user, system, children_user, children_system] = fields[..] {
            usage.time += live_threads.max(ticks(user) + ticks(system));
            usage.time += ticks(children_user) + ticks(children_system);
        }
    }
    usage
}

fn is_runnable(task: &str) -> bool {
    after_name(&read(format!("{task}/stat"))).starts_with(" R")
}

/// A process may end at any moment, and its files then count as empty.
fn read(path: impl AsRef<std::path::Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The fields of a `stat` file that follow the program's name, which may contain anything.
fn after_name(stat: &str) -> &str {
    stat.rsplit(')').next().unwrap_or_default()
}

fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split_whitespace().filter_map(|word| word.parse().ok())
}

fn ticks(count: &str) -> Duration {
    STAT_TICK * count.parse().unwrap_or(0)
}
