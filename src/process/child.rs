//! Another program, spoken to in lines, that can neither hang us nor outlive us.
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

const WATCHDOG_TICK: Duration = Duration::from_millis(10);
/// If a tick takes longer than this, we were stopped or the machine slept, and the rest is not counted.
const LONGEST_TICK: Duration = Duration::from_millis(20);
/// How much standard error a program may write between calls of `forgive_noise`, and how much is kept.
const NOISE_LIMIT: usize = 16 << 20;
const NOISE_KEPT: usize = 1500;

/// Why a program gave no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    Exited,
    TimedOut,
    NotReading,
    FloodedStderr,
}

/// A moment on the watchdog's clock, which runs only while we do.
#[derive(Clone, Copy)]
pub struct Deadline(Duration);

pub struct Process {
    id: u32,
    cpu_time_taken: Duration,
    input: Option<Pipe<ChildStdin>>,
    output: Lines<Pipe<ChildStdout>>,
    watch: Arc<Mutex<Watch>>,
    listener: JoinHandle<()>,
}

struct Watch {
    child: Child,
    reaper: Option<Reaper>,
    clock: Duration,
    /// When to kill the program, and what to call it.
    deadline: Option<(Deadline, Silence)>,
    killed_for: Option<Silence>,
    noise: usize,
    last_words: Vec<u8>,
}

impl Process {
    /// Starts a command line, which is split into words as a shell would, but not run by one.
    /// All its standard error goes to `log` too.
    pub fn start(
        command_line: &str,
        variable: Option<(&str, &str)>,
        line_limit: usize,
        log: Option<File>,
    ) -> Result<Self> {
        let words = split_command(command_line)?;
        let [program, arguments @ ..] = &words[..] else {
            bail!("{command_line:?} names no program")
        };
        let mut command = Command::new(program);
        command
            .args(arguments)
            .envs(variable)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut reaper =
            Reaper::start(&mut command).context("cannot start a group of processes")?;
        let mut child = command.spawn().with_context(|| format!("cannot start {program:?}"))?;
        reaper.adopt(&child);
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("all three are piped");
        let (input, output) = (Some(reaper.pipe(input)), reaper.pipe(output));
        let id = child.id();
        let watch = Watch {
            clock: Duration::ZERO,
            child,
            reaper: Some(reaper),
            deadline: None,
            killed_for: None,
            noise: 0,
            last_words: Vec::new(),
        };
        let watch = Arc::new(Mutex::new(watch));
        let (for_watchdog, for_listener) = (Arc::downgrade(&watch), Arc::downgrade(&watch));
        thread::spawn(move || watchdog(&for_watchdog));
        let listener = thread::spawn(move || listen(errors, log, &for_listener));
        let output = Lines::new(output, line_limit);
        Ok(Self { id, cpu_time_taken: Duration::ZERO, input, output, watch, listener })
    }

    pub fn deadline(&self, patience: Duration) -> Deadline {
        // The tick that is under way has yet to be counted.
        Deadline(lock(&self.watch).clock + LONGEST_TICK + patience)
    }

    /// The processor time that it has used since this was last asked.
    pub fn take_cpu_time(&mut self) -> Duration {
        let fresh = cpu_time::of_process_tree(self.id).saturating_sub(self.cpu_time_taken);
        self.cpu_time_taken += fresh;
        fresh
    }

    /// Whether `receive` would return at once.
    pub fn has_line(&self) -> bool {
        self.output.has_line()
    }

    pub fn receive(&mut self, deadline: Deadline) -> Result<&[u8], Silence> {
        lock(&self.watch).deadline = Some((deadline, Silence::TimedOut));
        let line = self.output.next();
        let killed_for = lock(&self.watch).stand_down();
        match (killed_for, line) {
            (None, Ok(Some(line))) => Ok(line),
            _ => Err(killed_for.unwrap_or(Silence::Exited)),
        }
    }

    /// A program that has closed its input is no error here, since its output may yet be read.
    pub fn send(&mut self, bytes: &[u8], deadline: Deadline) -> Result<(), Silence> {
        lock(&self.watch).deadline = Some((deadline, Silence::NotReading));
        self.input.take_if(|input| input.write_all(bytes).is_err());
        lock(&self.watch).stand_down().map_or(Ok(()), Err)
    }

    pub fn forgive_noise(&self) {
        lock(&self.watch).noise = 0;
    }

    pub fn is_past(&self, deadline: Deadline) -> bool {
        lock(&self.watch).clock >= deadline.0
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Ends its input, and lets it finish by itself until the deadline.
    pub fn hang_up(&mut self, deadline: Deadline) {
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
        let patience = Instant::now() + 10 * WATCHDOG_TICK;
        while !self.listener.is_finished() && Instant::now() < patience {
            thread::sleep(WATCHDOG_TICK / 100);
        }
        let text = String::from_utf8_lossy(&lock(&self.watch).last_words).into_owned();
        text.trim_end().replace(|c: char| c.is_control() && c != '\n', " ")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        lock(&self.watch).kill();
    }
}

impl Watch {
    fn stand_down(&mut self) -> Option<Silence> {
        self.deadline = None;
        self.killed_for
    }

    fn kill_for(&mut self, reason: Silence) {
        self.killed_for.get_or_insert(reason);
        self.kill();
    }

    /// Each step fails only if the process is already gone.
    fn kill(&mut self) {
        self.reaper = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A command line's words, as a shell would find them.
pub fn split_command(command_line: &str) -> Result<Vec<String>> {
    let words = if cfg!(windows) {
        split_keeping_backslashes(command_line)
    } else {
        shlex::split(command_line)
    };
    words.with_context(|| format!("{command_line:?} has an unclosed quote"))
}

/// On Windows a backslash divides a path, and escapes nothing. It hides as NUL, which no argument has.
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

fn listen(mut errors: ChildStderr, mut log: Option<File>, watch: &Weak<Mutex<Watch>>) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(read @ 1..) = errors.read(&mut buffer)
        && let Some(watch) = watch.upgrade()
    {
        // A full disk is no fault of the program's, and must not stop it.
        log.take_if(|log| log.write_all(&buffer[..read]).is_err());
        let mut watch = lock(&watch);
        watch.last_words.extend(&buffer[..read]);
        let surplus = watch.last_words.len().saturating_sub(NOISE_KEPT);
        watch.last_words.drain(..surplus);
        watch.noise += read;
        if watch.noise > NOISE_LIMIT {
            return watch.kill_for(Silence::FloodedStderr);
        }
    }
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let words = split_keeping_backslashes(r#""C:\Program Files\py.exe" bots\bot.py '\\host\dir\'"#);
    assert_eq!(words.unwrap(), [r"C:\Program Files\py.exe", r"bots\bot.py", r"\\host\dir\"]);
}
