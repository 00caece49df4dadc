//! What the arena says while it runs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::console::{progress_bar, warn};
use crate::arena::{Sprt, Watcher};

const TICK: Duration = Duration::from_millis(20);
/// Where there is no terminal for a bar, the waits between lines of progress double over this range.
const LINE_INTERVALS: Range<Duration> = Duration::from_secs(5)..Duration::from_secs(300);

pub struct Progress<'a> {
    bar: ProgressBar,
    bots: &'a [String],
    can_resume: bool,
    warned: Mutex<BTreeSet<(usize, String)>>,
}

impl<'a> Progress<'a> {
    /// `games` runs from those that are already played to all.
    pub fn new(bots: &'a [String], games: Range<u64>, can_resume: bool) -> Self {
        let bar = progress_bar(games.end).with_position(games.start);
        bar.reset_eta();
        Self { bar, bots, can_resume, warned: Mutex::default() }
    }

    /// Runs `job`, while another thread reports progress and answers Ctrl-C.
    pub fn watch<T>(&self, job: impl FnOnce() -> T) -> T {
        let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the run, only with no advice.
            let _ = signal_hook::flag::register_conditional_default(signal, is_over.clone());
            let _ = signal_hook::flag::register_usize(signal, caught.clone(), signal as usize);
        }
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut interval, mut next_line) = (LINE_INTERVALS.start, LINE_INTERVALS.start);
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if let signal @ 1.. = caught.load(Ordering::Relaxed) {
                        self.stop(signal as i32);
                    }
                    if self.bar.is_hidden() && self.bar.elapsed() > next_line {
                        self.print_line();
                        interval = LINE_INTERVALS.end.min(2 * interval);
                        next_line = self.bar.elapsed() + interval;
                    }
                }
            });
            let result = job();
            is_over.store(true, Ordering::Relaxed);
            drop(running);
            self.bar.finish_and_clear();
            result
        })
    }

    fn count(&self) -> String {
        format!("{} of {} games", self.bar.position(), self.bar.length().unwrap_or(0))
    }

    fn print_line(&self) {
        match self.bar.eta() {
            _ if !self.bar.message().is_empty() => {
                warn(format_args!("{}: {}", self.count(), self.bar.message()))
            }
            Duration::ZERO => warn(self.count()),
            left => warn(format_args!("{}, about {} left", self.count(), HumanDuration(left))),
        }
    }

    /// Dies of the signal after all, so that a shell's loop around the arena stops too.
    fn stop(&self, signal: i32) {
        let advice = match self.can_resume {
            true => "The same command resumes from there",
            false => "With --results FILE, the same command would resume from there",
        };
        let message = format!("stopped after {}. {advice}.", self.count());
        self.bar.finish_and_clear();
        warn(message);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

impl Watcher for Progress<'_> {
    fn played(&self, games: usize, test: Option<&Sprt>) {
        if let Some(test) = test {
            self.bar.set_message(test.to_string());
        }
        self.bar.inc(games as u64);
    }

    /// Once for each bot and kind.
    fn warn(&self, bot: usize, kind: &str, warning: &str) {
        if self.warned.lock().is_ok_and(|mut warned| warned.insert((bot, kind.into()))) {
            self.bar.suspend(|| warn(format_args!("{} {warning}", self.bots[bot])));
        }
    }
}
