//! Stopping a program together with all that it started, on Windows.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};

use win32job::{ExtendedLimitInfo, Job};

/// A job object, which kills its processes when it closes: when this is dropped, or when we die.
pub struct Reaper(Job);

/// No process can leave the job, so none holds a pipe open after it.
pub type Pipe<T> = T;

impl Reaper {
    pub fn start(_: &mut Command) -> io::Result<Self> {
        Ok(Self(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?))
    }

    pub fn adopt(&mut self, child: &Child) {
        // This fails only if the program has already exited.
        let _ = self.0.assign_process(child.as_raw_handle() as isize);
    }

    pub fn pipe<T>(&self, end: T) -> Pipe<T> {
        end
    }
}

/// Closing the job ends its processes with status 0, so any other status is a program's own.
pub fn was_killed(_: ExitStatus) -> bool {
    false
}
