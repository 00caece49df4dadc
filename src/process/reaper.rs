//! Stopping a program together with all that it started, on Unix.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Weak};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Reads the program's process id, and waits for the end of its input. Then it kills any group that
/// the program made for itself, and last its own group.
const SCRIPT: &str = r#"read -r pid && { read -r end; kill -s KILL -- "-$pid"; }; kill -s KILL 0"#;
/// A pipe that `poll` calls ready accepts this many bytes without blocking.
const ATOMIC_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// A shell that leads the program's process group, and kills the group when its input closes: when
/// this is dropped, or when we die in any way.
pub struct Reaper {
    shell: Child,
    alive: Arc<()>,
}

impl Reaper {
    /// Starts a group for `command` to join.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).process_group(0);
        let shell =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Self { shell, alive: Arc::new(()) })
    }

    pub fn adopt(&mut self, child: &Child) {
        // This fails only if the program has already killed its own group.
        let _ = writeln!(self.shell.stdin.as_mut().expect("it is piped"), "{}", child.id());
    }

    pub fn pipe<T>(&self, end: T) -> Pipe<T> {
        Pipe { end, alive: Arc::downgrade(&self.alive) }
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        // `wait` first closes the shell's input, which makes it kill the group.
        let _ = self.shell.wait();
    }
}

pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(signal_hook::consts::SIGKILL)
}

/// A pipe that stops blocking once the reaper is dropped, even if another process holds it open.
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
