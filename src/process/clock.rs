//! The time that a program takes, which a busy machine does not lengthen.
//!
//! The time that we wait for it is too much, since it also waits for a core. Its processor time is
//! too little if it sleeps. So a tick counts in full if it is asleep, and otherwise only as far as it computed.

use std::time::{Duration, Instant};

use super::cpu_time::{self, Thread};

pub const TICK: Duration = Duration::from_millis(10);
/// A longer tick means that we were suspended or the machine slept, so the extra time is not counted.
pub const LONGEST_TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Clock {
    pub now: Duration,
    /// The processor time that the clock has caught up with, if the last tick had a sample.
    cpu_time: Option<Duration>,
    /// When the read or write that has not yet returned began, and the sum of the ticks since then.
    wait: Option<(Instant, Duration)>,
    stopwatch: Option<Stopwatch>,
}

/// It times one game, and never shows more than we have waited.
struct Stopwatch {
    limit: Option<Duration>,
    /// The thread that waits for the program.
    referee: Thread,
    began: Duration,
    /// The sum of the waits that have ended.
    waited: Duration,
}

/// A look at the program's processes. That takes a while, so it is done without any lock.
pub struct Sampler {
    referee: Option<Thread>,
    wait_began: Option<Instant>,
}

pub struct Sample {
    cpu_time: Duration,
    /// The start of the wait, if neither side is running or waiting for a core.
    asleep_since: Option<Instant>,
}

impl Clock {
    /// It must be called by the thread that will wait for the program.
    pub fn start_stopwatch(&mut self, limit: Option<Duration>) {
        let referee = Thread::current();
        self.stopwatch =
            Some(Stopwatch { limit, referee, began: self.now, waited: Duration::ZERO });
    }

    /// The samples miss about a tick at each end of a game.
    pub fn stop_stopwatch(&mut self) -> Duration {
        let time = self.reading(2 * TICK);
        self.stopwatch = None;
        time
    }

    /// Only the time that the samples have seen is held against the program.
    pub fn has_run_out(&self) -> bool {
        let limit = self.stopwatch.as_ref().and_then(|stopwatch| stopwatch.limit);
        limit.is_some_and(|limit| self.reading(Duration::ZERO) > limit)
    }

    fn reading(&self, unseen: Duration) -> Duration {
        let Some(Stopwatch { began, waited, .. }) = self.stopwatch else { return Duration::ZERO };
        (waited + self.length_of_wait()).min(self.now - began + unseen)
    }

    pub fn begin_wait(&mut self) {
        self.wait = Some((Instant::now(), Duration::ZERO));
    }

    pub fn end_wait(&mut self) {
        let length = self.length_of_wait();
        self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.waited += length);
        self.wait = None;
    }

    fn length_of_wait(&self) -> Duration {
        self.wait.map_or(Duration::ZERO, |(began, ticks)| began.elapsed().min(ticks + LONGEST_TICK))
    }

    /// `None` if the program has nothing to do for us.
    pub fn sampler(&self) -> Option<Sampler> {
        let referee = self.stopwatch.as_ref().map(|stopwatch| stopwatch.referee);
        let wait_began = self.wait.map(|(began, _)| began);
        (referee.is_some() || wait_began.is_some()).then_some(Sampler { referee, wait_began })
    }

    pub fn tick(&mut self, tick: Duration, sample: Option<Sample>) {
        self.wait.iter_mut().for_each(|(_, ticks)| *ticks += tick);
        let Some(Sample { cpu_time, asleep_since }) = sample else {
            (self.now, self.cpu_time) = (self.now + tick, None);
            return;
        };
        // The kernel counts in steps of its own, so up to a tick is carried over to the next.
        let counted = self.cpu_time.unwrap_or(cpu_time).max(cpu_time.saturating_sub(tick + TICK));
        let computed = cpu_time.saturating_sub(counted).min(tick);
        self.cpu_time = Some(counted.min(cpu_time) + computed);
        // If the program has answered in the meantime, then it was only waiting for us.
        let is_asleep = self.wait.is_some_and(|(began, _)| asleep_since == Some(began));
        self.now += if is_asleep { tick } else { computed };
    }
}

impl Sampler {
    pub fn sample(self, process_id: u32) -> Sample {
        // The program is looked at first. If it has just answered, the referee is then seen to be awake.
        let usage = cpu_time::of_process_tree(process_id);
        let is_asleep = !usage.is_runnable && !self.referee.is_some_and(Thread::is_runnable);
        Sample { cpu_time: usage.time, asleep_since: self.wait_began.filter(|_| is_asleep) }
    }
}
