//! Stopping a program together with all that it started, on Windows.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;

use anyhow::Result;
use process_wrap::std::{JobObject, StdChildWrapper, StdCommandWrap, StdCommandWrapper};
use win32job::{ExtendedLimitInfo, Job};

/// A program in a job object. The job kills its processes when it closes: when we ask for that, or
/// when we die.
pub struct Reaper {
    job: Option<Arc<Job>>,
    child: Box<dyn StdChildWrapper>,
}

/// No process can leave the job, so none holds a pipe open after it.
pub type Pipe<T> = T;

/// Puts a new process in our job.
#[derive(Debug)]
struct Join(Arc<Job>);

impl StdCommandWrapper for Join {
    fn post_spawn(&mut self, child: &mut Child, _: &StdCommandWrap) -> io::Result<()> {
        let joined = self.0.assign_process(child.as_raw_handle() as isize);
        joined.map_err(io::Error::other).inspect_err(|_| _ = child.kill())
    }
}

impl Reaper {
    pub fn spawn(command: Command) -> Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let job = Arc::new(job);
        // `JobObject` holds the program suspended until after `Join`, so it can start no child outside
        // our job. That wrapper's own job would not kill anything when we die.
        let child =
            StdCommandWrap::from(command).wrap(JobObject).wrap(Join(job.clone())).spawn()?;
        Ok(Self { job: Some(job), child })
    }

    pub fn child(&mut self) -> &mut Child {
        self.child.inner_mut()
    }

    pub fn pipe<T>(&self, end: T) -> Pipe<T> {
        end
    }

    pub fn kill_group(&mut self) {
        self.job = None;
    }
}

/// Closing the job ends its processes with status 0, so any other status is a program's own.
pub fn was_killed(_: ExitStatus) -> bool {
    false
}
