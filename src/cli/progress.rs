//! What the arena says while it runs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::console::{Pace, progress_bar, warn};
use crate::arena::{SavedGames, Sprt, Watcher};

const TICK: Duration = Duration::from_millis(20);
/// Without a terminal, progress is printed as lines. The wait between them doubles within this range.
const LINE_INTERVALS: Range<Duration> = Duration::from_secs(5)..Duration::from_secs(300);

pub struct Progress<'a> {
    bar: ProgressBar,
    bots: &'a [String],
    games: Range<u64>,
    /// `None` unless the run can be resumed from a file.
    saved: Option<SavedGames>,
    warned: Mutex<BTreeSet<(usize, String)>>,
}

impl<'a> Progress<'a> {
    /// `games` starts at the number of games that are already played, and ends at the total.
    pub fn new(bots: &'a [String], games: Range<u64>, saved: Option<SavedGames>) -> Self {
        let bar = progress_bar(games.end).with_position(games.start);
        Self { bar, bots, games, saved, warned: Mutex::default() }
    }

    /// Runs `job`, while another thread reports progress and answers Ctrl-C.
    pub fn watch<T>(&self, job: impl FnOnce() -> T) -> T {
        let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the run, only with no advice.
            let _ = signal_hook::flag::register_conditional_default(signal, is_over.clone());
            let _ = signal_hook::flag::register_usize(signal, caught.clone(), signal as usize);
        }
        // Nothing is sent on this channel. Dropping `running` tells the other thread to end.
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut interval, mut next_line) = (LINE_INTERVALS.start, LINE_INTERVALS.start);
                let mut pace = Pace::new(Duration::from_secs(1));
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if let signal @ 1.. = caught.load(Ordering::Relaxed) {
                        self.stop(signal as i32);
                    }
                    let Range { start, end } = self.games;
                    let played = self.bar.position();
                    let time_left = pace.tick(Instant::now(), played - start, end - played);
                    // A sequential test may end at any moment, so it shows its own state instead.
                    if self.bar.message().is_empty() {
                        self.bar.set_prefix(time_left);
                    }
                    if self.bar.is_hidden() && pace.running > next_line {
                        self.print_line();
                        interval = LINE_INTERVALS.end.min(2 * interval);
                        next_line = pace.running + interval;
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

    fn print_line(&self) {
        let count = format!("{} of {} games", self.bar.position(), self.games.end);
        match self.bar.message().as_str() {
            "" => warn(count + &self.bar.prefix()),
            test => warn(format_args!("{count}: {test}")),
        }
    }

    /// Says how far the run came, and then dies of the signal, so that a shell's loop around the
    /// arena stops too.
    fn stop(&self, signal: i32) {
        // The lock is held until we die, so the file ends with exactly this many games.
        let saved = self.saved.as_ref().and_then(|saved| saved.lock().ok());
        let games = saved.as_deref().copied().unwrap_or(self.bar.position());
        let advice = match saved {
            Some(_) => "The same command resumes from there",
            None => "With --results FILE, the same command would resume from there",
        };
        self.bar.finish_and_clear();
        warn(format_args!("stopped after {games} of {} games. {advice}.", self.games.end));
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

    /// Prints only the first warning of each kind about each bot.
    fn warn(&self, bot: usize, kind: &str, warning: &str) {
        let is_first = self.warned.lock().expect("no job panics").insert((bot, kind.into()));
        if is_first {
            self.bar.suspend(|| warn(format_args!("{} {warning}", self.bots[bot])));
        }
    }
}
