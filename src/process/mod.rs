//! Child processes, for the arena and `check`.

mod child;
#[cfg_attr(not(target_os = "linux"), path = "cpu_time_elsewhere.rs")]
pub mod cpu_time;
#[cfg_attr(windows, path = "reaper_windows.rs")]
mod reaper;

pub use child::{Deadline, Failure, Process, split_command};
