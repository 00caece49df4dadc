//! What all subcommands need of a terminal: standard error, colours, progress bars and the exit status.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::board::{EXPLODED, FLAG, MINE, WRONG_FLAG};
use crate::error::printable;

/// The status of a job that could not be done at all.
pub const COULD_NOT_RUN: u8 = 2;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "minewire: {}", printable(&message.to_string()));
}

/// Whether a person is typing and reading at a terminal that can move its cursor.
pub fn is_interactive() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Breaks a text into lines between its words, but not inside a cell such as `(3, 5)`.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let glued = (0..10).fold(text.to_owned(), |text, digit| {
        text.replace(&format!(", {digit}"), &format!(",\u{a0}{digit}"))
    });
    textwrap::wrap(&glued, width).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

/// Wraps a text if it goes to a terminal, which would break its lines in the middle of a word.
pub fn fit_terminal(text: String) -> String {
    match io::stdout().is_terminal().then(crossterm::terminal::size) {
        Some(Ok((width @ 1.., _))) => wrap(&text, width.into()).join("\n"),
        _ => text,
    }
}

/// A symbol's ANSI style.
pub fn colour(symbol: u8) -> &'static str {
    match symbol {
        b'0' => "2",
        b'1' => "94",
        b'2' => "32",
        b'3' => "91",
        b'4' => "35",
        b'5'..=b'8' => "36",
        FLAG => "1;33",
        MINE | WRONG_FLAG => "1;31",
        EXPLODED => "1;97;41",
        _ => "0",
    }
}

/// A progress bar, which shows only on a terminal. Its prefix is for the time left.
pub fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}{prefix} {msg}");
    ProgressBar::new(steps).with_style(style.expect("the template is valid"))
}

/// Estimates the time left from the mean speed so far. The bar's own estimate follows the recent
/// speed, so it says millions of years after a pause or a slow game.
pub struct Pace {
    /// The time in which the job was running.
    pub running: Duration,
    last_tick: Instant,
    /// The longest that a tick can take, unless the process was paused.
    longest_tick: Duration,
}

impl Pace {
    pub fn new(longest_tick: Duration) -> Self {
        Self { running: Duration::ZERO, last_tick: Instant::now(), longest_tick }
    }

    /// Returns words such as ", about 2 minutes left", which are empty until a step is done.
    pub fn tick(&mut self, now: Instant, done: u64, left: u64) -> String {
        self.running += (now - self.last_tick).min(self.longest_tick);
        self.last_tick = now;
        let seconds = self.running.as_secs_f64() * left as f64 / done as f64;
        Duration::try_from_secs_f64(seconds)
            .map_or(String::new(), |time| format!(", about {} left", HumanDuration(time)))
    }
}

#[test]
fn neither_a_pause_nor_a_slow_game_spoils_the_time_left() {
    let second = Duration::from_secs(1);
    let mut pace = Pace::new(second);
    let start = pace.last_tick;
    assert_eq!(pace.tick(start + second, 0, 100), "");
    assert_eq!(pace.tick(start + 2 * second, 10, 90), ", about 18 seconds left");
    assert_eq!(pace.tick(start + 100_000 * second, 10, 90), ", about 27 seconds left");
}
