//! Child processes, for the arena and `check`.

mod child;
mod command;
#[cfg_attr(not(target_os = "linux"), path = "cpu_time_elsewhere.rs")]
pub mod cpu_time;
#[cfg_attr(windows, path = "reaper_windows.rs")]
mod reaper;
mod stderr;
mod stopwatch;

pub use child::{Deadline, Failure, Process};
pub use command::{command, split_command};
pub use stderr::printable;
