//! A child process with which we exchange lines. It cannot make us hang, and it ends when we end.
//!
//! Reads and writes block, which is the fastest way to talk. A watchdog thread kills the program
//! when it is late, and that ends the blocked call.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::cpu_time;
use super::reaper::{Pipe, Reaper};
use crate::protocol::Lines;

/// The environment variable that tells a client library to use its standard input and output.
const BOT_VARIABLE: &str = "MINEWIRE_ARENA";
const WATCHDOG_TICK: Duration = Duration::from_millis(10);
/// A longer tick means that we were suspended or the machine slept, so the extra time is not counted.
const LONGEST_TICK: Duration = Duration::from_millis(20);
/// How many bytes a program may write to standard error between calls of `reset_stderr_count`.
const STDERR_LIMIT: usize = 16 << 20;
/// This many bytes from the end of standard error are kept, to be shown after a fault.
const STDERR_KEPT: usize = 1500;

/// Why a line could not be sent to a program, or received from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Exited,
    TimedOut,
    NotReading,
    FloodedStderr,
}

/// A moment on the watchdog's clock, which stops while our own process is suspended.
#[derive(Clone, Copy)]
pub struct Deadline(Duration);

pub struct Process {
    cpu_time_taken: Duration,
    input: Option<Pipe<ChildStdin>>,
    output: Lines<Pipe<ChildStdout>>,
    watch: Arc<Mutex<Watch>>,
    stderr_reader: JoinHandle<()>,
}

/// What a `Process` shares with its watchdog, and with the thread that reads standard error.
struct Watch {
    child: Child,
    reaper: Option<Reaper>,
    clock: Duration,
    /// When to kill the program, and which failure to report then.
    deadline: Option<(Deadline, Failure)>,
    killed_for: Option<Failure>,
    stderr_bytes: usize,
    stderr_tail: Vec<u8>,
}

impl Process {
    /// Starts a command line, which is split into words as a shell would, but not run by one.
    /// `bot_variable` is the value of `BOT_VARIABLE`. Standard error is copied to `log`.
    pub fn start(
        command_line: &str,
        bot_variable: Option<&str>,
        line_limit: usize,
        log: Option<File>,
    ) -> Result<Self> {
        let words = split_command(command_line)?;
        let [program, arguments @ ..] = &words[..] else {
            bail!("{command_line:?} names no program")
        };
        let mut command = Command::new(program);
        command.args(arguments).envs(bot_variable.map(|value| (BOT_VARIABLE, value)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut reaper =
            Reaper::start(&mut command).context("cannot start a group of processes")?;
        let mut child = command.spawn().with_context(|| format!("cannot start {program:?}"))?;
        reaper.adopt(&child);
        let input = Some(reaper.pipe(child.stdin.take().expect("it is piped")));
        let output = Lines::new(reaper.pipe(child.stdout.take().expect("it is piped")), line_limit);
        let errors = child.stderr.take().expect("it is piped");
        let watch = Arc::new(Mutex::new(Watch {
            clock: Duration::ZERO,
            child,
            reaper: Some(reaper),
            deadline: None,
            killed_for: None,
            stderr_bytes: 0,
            stderr_tail: Vec::new(),
        }));
        let (for_watchdog, for_reader) = (Arc::downgrade(&watch), Arc::downgrade(&watch));
        thread::spawn(move || watchdog(&for_watchdog));
        let stderr_reader = thread::spawn(move || read_stderr(errors, log, &for_reader));
        Ok(Self { cpu_time_taken: Duration::ZERO, input, output, watch, stderr_reader })
    }

    pub fn deadline(&self, timeout: Duration) -> Deadline {
        // The tick that is under way has yet to be counted.
        Deadline(lock(&self.watch).clock + LONGEST_TICK + timeout)
    }

    /// The processor time that it has used since this was last asked.
    pub fn take_cpu_time(&mut self) -> Duration {
        let id = lock(&self.watch).child.id();
        let fresh = cpu_time::of_process_tree(id).saturating_sub(self.cpu_time_taken);
        self.cpu_time_taken += fresh;
        fresh
    }

    /// Whether `receive` would return at once.
    pub fn has_line(&self) -> bool {
        self.output.has_line()
    }

    pub fn receive(&mut self, deadline: Deadline) -> Result<&[u8], Failure> {
        lock(&self.watch).deadline = Some((deadline, Failure::TimedOut));
        let line = self.output.next();
        let killed_for = lock(&self.watch).clear_deadline();
        match (killed_for, line) {
            (None, Ok(Some(line))) => Ok(line),
            _ => Err(killed_for.unwrap_or(Failure::Exited)),
        }
    }

    /// A program that has closed its input is no error here, since its output may yet be read.
    pub fn send(&mut self, bytes: &[u8], deadline: Deadline) -> Result<(), Failure> {
        lock(&self.watch).deadline = Some((deadline, Failure::NotReading));
        if let Some(input) = &mut self.input
            && input.write_all(bytes).is_err()
        {
            self.end_input();
        }
        let killed_for = lock(&self.watch).clear_deadline();
        if let Some(failure) = killed_for { Err(failure) } else { Ok(()) }
    }

    pub fn reset_stderr_count(&self) {
        lock(&self.watch).stderr_bytes = 0;
    }

    pub fn is_past(&self, deadline: Deadline) -> bool {
        lock(&self.watch).clock >= deadline.0
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Ends its input, and lets it finish by itself until the deadline.
    pub fn let_finish(&mut self, deadline: Deadline) {
        self.end_input();
        while self.receive(deadline).is_ok() && !self.is_past(deadline) {}
    }

    /// Kills the program, and says whether it had already exited with a failing status.
    pub fn has_crashed(&self) -> bool {
        let mut watch = lock(&self.watch);
        watch.kill();
        watch.child.wait().is_ok_and(|status| status.code().is_some_and(|code| code != 0))
    }

    /// Kills the program, and returns the end of what it wrote to standard error.
    pub fn stop(self) -> String {
        lock(&self.watch).kill();
        // Give the other thread a moment to read what is still in the pipe.
        let give_up = Instant::now() + 10 * WATCHDOG_TICK;
        while !self.stderr_reader.is_finished() && Instant::now() < give_up {
            thread::sleep(WATCHDOG_TICK / 100);
        }
        let text = String::from_utf8_lossy(&lock(&self.watch).stderr_tail).into_owned();
        text.trim_end().replace(|c: char| c.is_control() && c != '\n', " ")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        lock(&self.watch).kill();
    }
}

impl Watch {
    /// Returns why the program was killed, if it was.
    fn clear_deadline(&mut self) -> Option<Failure> {
        self.deadline = None;
        self.killed_for
    }

    fn kill_for(&mut self, reason: Failure) {
        self.killed_for.get_or_insert(reason);
        self.kill();
    }

    /// Dropping the reaper kills the whole group. The other steps fail only if the process is gone.
    fn kill(&mut self) {
        self.reaper = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A command line's words, as a shell would find them.
pub fn split_command(command_line: &str) -> Result<Vec<String>> {
    let split = if cfg!(windows) { split_keeping_backslashes } else { shlex::split };
    split(command_line).with_context(|| format!("{command_line:?} has an unclosed quote"))
}

/// On Windows a backslash separates the parts of a path, and is not an escape. So it is replaced
/// during the split by NUL, which no argument can contain.
fn split_keeping_backslashes(command_line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command_line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().expect("nothing panics while it holds the lock")
}

fn watchdog(watch: &Weak<Mutex<Watch>>) {
    let mut last_tick = Instant::now();
    while let Some(watch) = watch.upgrade() {
        let mut guard = lock(&watch);
        guard.clock += last_tick.elapsed().min(LONGEST_TICK);
        last_tick = Instant::now();
        if let Some((Deadline(deadline), reason)) = guard.deadline
            && deadline < guard.clock
        {
            return guard.kill_for(reason);
        }
        drop(guard);
        thread::sleep(WATCHDOG_TICK);
    }
}

fn read_stderr(mut errors: ChildStderr, mut log: Option<File>, watch: &Weak<Mutex<Watch>>) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(read @ 1..) = errors.read(&mut buffer)
        && let Some(watch) = watch.upgrade()
    {
        // A full disk is no fault of the program's, and must not stop it.
        if let Some(file) = &mut log
            && file.write_all(&buffer[..read]).is_err()
        {
            log = None;
        }
        let mut watch = lock(&watch);
        watch.stderr_tail.extend(&buffer[..read]);
        let surplus = watch.stderr_tail.len().saturating_sub(STDERR_KEPT);
        watch.stderr_tail.drain(..surplus);
        watch.stderr_bytes += read;
        if watch.stderr_bytes > STDERR_LIMIT {
            return watch.kill_for(Failure::FloodedStderr);
        }
    }
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let words = split_keeping_backslashes(r#""C:\Program Files\py.exe" bots\bot.py '\\host\dir\'"#);
    assert_eq!(words.unwrap(), [r"C:\Program Files\py.exe", r"bots\bot.py", r"\\host\dir\"]);
}
