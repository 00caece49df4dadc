//! Stopping a program together with all that it started, on Unix.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Weak};

use anyhow::{Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Reads the program's process id, and waits for the end of its input. Then it kills any group that
/// the program made for itself, and last its own group.
const SCRIPT: &str = r#"read -r pid && { read -r end; kill -s KILL -- "-$pid"; }; kill -s KILL 0"#;
/// A pipe that `poll` calls ready accepts this many bytes without blocking.
const ATOMIC_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// A program, and a shell that leads its process group. The shell kills the group when its input
/// closes: when we ask for that, or when we die in any way.
pub struct Reaper {
    shell: Child,
    child: Child,
    /// The pipes stop blocking once this is gone.
    alive: Option<Arc<()>>,
}

impl Reaper {
    pub fn spawn(mut command: Command) -> Result<Self> {
        let mut shell = Command::new("/bin/sh");
        // A confined program can read the environment of this shell.
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut shell = shell.spawn().map_err(|error| anyhow!("cannot start /bin/sh: {error}"))?;
        let child =
            command.process_group(shell.id() as i32).spawn().inspect_err(|_| _ = shell.wait())?;
        // This fails only if the program has already killed its own group.
        let _ = writeln!(shell.stdin.as_mut().expect("it is piped"), "{}", child.id());
        Ok(Self { shell, child, alive: Some(Arc::new(())) })
    }

    pub fn child(&mut self) -> &mut Child {
        &mut self.child
    }

    pub fn pipe<T>(&self, end: T) -> Pipe<T> {
        Pipe { end, alive: self.alive.as_ref().map(Arc::downgrade).unwrap_or_default() }
    }

    pub fn kill_group(&mut self) {
        // `wait` first closes the shell's input.
        let _ = self.shell.wait();
        self.alive = None;
    }
}

pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(signal_hook::consts::SIGKILL)
}

/// A pipe that stops blocking once the group is killed, even if another process holds it open.
pub struct Pipe<T> {
    end: T,
    alive: Weak<()>,
}

impl<T: AsFd> Pipe<T> {
    fn wait_until(&self, ready: PollFlags) -> io::Result<()> {
        let tick = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
        while self.alive.strong_count() > 0 {
            if poll(&mut [PollFd::new(&self.end, ready)], Some(&tick))? > 0 {
                return Ok(());
            }
        }
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

impl<T: AsFd + Read> Read for Pipe<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait_until(PollFlags::IN)?;
        self.end.read(buffer)
    }
}

impl<T: AsFd + Write> Write for Pipe<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wait_until(PollFlags::OUT)?;
        self.end.write(&bytes[..bytes.len().min(ATOMIC_BYTES)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.end.flush()
    }
}
