//! The time that a bot takes over one game.
//!
//! The time that we wait for the bot is too much on a busy machine, where it also waits for a core.
//! Its processor time is too little if it sleeps. So at each tick the watchdog adds up the processor
//! time and the time asleep. The bot is charged with that sum or with our waiting, whichever is less.

use std::time::{Duration, Instant};

use super::cpu_time;
use super::cpu_time::Thread;

pub const TICK: Duration = Duration::from_millis(10);
/// A longer tick means that we were suspended or the machine slept, so the extra time is not counted.
pub const LONGEST_TICK: Duration = Duration::from_millis(20);

pub struct Stopwatch {
    limit: Option<Duration>,
    /// The thread that waits for the bot.
    referee: Thread,
    /// The sum of the waits that have ended.
    waited: Duration,
    wait: Option<Wait>,
    /// The bot's processor time at the first sample of this game.
    first_cpu_time: Option<Duration>,
    computing: Duration,
    asleep: Duration,
}

/// A read or a write that has not yet returned.
#[derive(Clone, Copy)]
struct Wait {
    began: Instant,
    /// The sum of the ticks since it began.
    ticks: Duration,
}

/// A look at the bot's processes. That takes a while, so it is done without any lock.
pub struct Sampler {
    referee: Thread,
    wait_began: Instant,
}

pub struct Sample {
    wait_began: Instant,
    cpu_time: Duration,
    /// Neither side is running or waiting for a core.
    is_asleep: bool,
}

impl Stopwatch {
    /// It must be started by the thread that will wait for the bot.
    pub fn start(limit: Option<Duration>) -> Self {
        Self {
            limit,
            referee: Thread::current(),
            waited: Duration::ZERO,
            wait: None,
            first_cpu_time: None,
            computing: Duration::ZERO,
            asleep: Duration::ZERO,
        }
    }

    pub fn begin_wait(&mut self) {
        self.wait = Some(Wait { began: Instant::now(), ticks: Duration::ZERO });
    }

    pub fn end_wait(&mut self) {
        self.waited = self.waited_so_far();
        self.wait = None;
    }

    fn waited_so_far(&self) -> Duration {
        let length = |wait: Wait| wait.began.elapsed().min(wait.ticks + LONGEST_TICK);
        self.waited + self.wait.map_or(Duration::ZERO, length)
    }

    /// Counts a tick. A game that has so far taken less than a tick needs no sample.
    pub fn tick(&mut self, tick: Duration) -> Option<Sampler> {
        let wait = self.wait.as_mut()?;
        wait.ticks += tick;
        let sampler = Sampler { referee: self.referee, wait_began: wait.began };
        (self.waited_so_far() >= TICK).then_some(sampler)
    }

    pub fn add(&mut self, sample: &Sample, tick: Duration) {
        let Some(first) = self.first_cpu_time else {
            self.first_cpu_time = Some(sample.cpu_time);
            return;
        };
        self.computing = self.computing.max(sample.cpu_time.saturating_sub(first));
        // If the bot has answered in the meantime, then it was only waiting for us.
        if sample.is_asleep && self.wait.is_some_and(|wait| wait.began == sample.wait_began) {
            self.asleep += tick;
        }
    }

    /// Only the time that the samples have seen is held against the bot.
    pub fn has_run_out(&self) -> bool {
        let time = self.waited_so_far().min(self.computing + self.asleep);
        self.limit.is_some_and(|limit| time > limit)
    }

    /// The samples miss about a tick at each end of a game.
    pub fn time(&self) -> Duration {
        self.waited_so_far().min(self.computing + self.asleep + 2 * TICK)
    }
}

impl Sampler {
    pub fn sample(self, process_id: u32) -> Sample {
        // The bot is looked at first. If it has just answered, the referee is then seen to be awake.
        let usage = cpu_time::of_process_tree(process_id);
        let is_asleep = !usage.is_runnable && !self.referee.is_runnable();
        Sample { wait_began: self.wait_began, cpu_time: usage.time, is_asleep }
    }
}
