//! Standard error, and the exit status.

use std::io::{self, Write};

/// The status of a job that could not be done at all.
pub const COULD_NOT_RUN: u8 = 2;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "minewire: {message}");
}

/// A progress bar, which shows only on a terminal.
pub fn progress_bar(steps: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template(
        "{wide_bar} {human_pos}/{human_len}, {eta} left {msg}",
    );
    indicatif::ProgressBar::new(steps).with_style(style.expect("the template is valid"))
}
