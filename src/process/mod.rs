//! A child process with which we exchange lines. It cannot make us hang, and it ends when we end.
//!
//! Reads and writes block, which is the fastest way to talk. A watchdog thread kills the program
//! when it is late, and that ends the blocked call.

mod clock;
pub mod cpu_time;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "jail_elsewhere.rs"
)]
mod jail;
#[cfg_attr(windows, path = "reaper_windows.rs")]
mod reaper;
mod stderr;
pub mod terminal;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use self::clock::{Clock, LONGEST_TICK, TICK};
use self::reaper::{Pipe, Reaper};
use self::stderr::Tail;
use crate::protocol::Lines;

pub use jail::Jail;
pub use stderr::printable;

/// The environment variable that tells a client library to use its standard input and output.
const BOT_VARIABLE: &str = "MINEWIRE_ARENA";

/// Why a line could not be sent to a program, or received from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Exited,
    TimedOut,
    NotReading,
    FloodedStderr,
    OutOfTime,
}

/// A moment on a program's own [`Clock`].
#[derive(Clone, Copy)]
pub struct Deadline(Duration);

pub struct Process {
    cpu_time_taken: Duration,
    input: Option<Pipe<ChildStdin>>,
    output: Lines<Pipe<ChildStdout>>,
    watch: Arc<Mutex<Watch>>,
    /// Our own end of its standard error, for separators.
    stderr_writer: Option<PipeWriter>,
    stderr_reader: JoinHandle<()>,
}

/// What a `Process` shares with its watchdog, and with the thread that reads standard error.
struct Watch {
    reaper: Reaper,
    clock: Clock,
    /// When to kill the program, and which failure to report then.
    deadline: Option<(Deadline, Failure)>,
    killed_for: Option<Failure>,
    stderr: Tail,
}

impl Process {
    /// `bot_variable` is the value of `BOT_VARIABLE`.
    pub fn start(
        command_line: &str,
        bot_variable: Option<&str>,
        line_limit: usize,
    ) -> Result<Self> {
        Self::start_in(None, command(command_line)?, bot_variable, line_limit, None)
    }

    /// Standard error is copied to `log`.
    pub fn start_in(
        jail: Option<&Jail>,
        mut command: Command,
        bot_variable: Option<&str>,
        line_limit: usize,
        log: Option<File>,
    ) -> Result<Self> {
        let (errors, stderr_writer) = io::pipe().context("cannot make a pipe")?;
        command.envs(bot_variable.map(|value| (BOT_VARIABLE, value)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr_writer.try_clone()?);
        let program = command.get_program().to_owned();
        let spawned = match jail {
            Some(jail) => jail.spawn(command),
            None => Reaper::spawn(command),
        };
        let mut reaper = spawned.with_context(|| format!("cannot start {program:?}"))?;
        let (stdin, stdout) = (reaper.child().stdin.take(), reaper.child().stdout.take());
        let input = Some(reaper.pipe(stdin.expect("it is piped")));
        let output = Lines::new(reaper.pipe(stdout.expect("it is piped")), line_limit);
        let watch = Arc::new(Mutex::new(Watch {
            clock: Clock::default(),
            reaper,
            deadline: None,
            killed_for: None,
            stderr: Tail::default(),
        }));
        let (for_watchdog, for_reader) = (Arc::downgrade(&watch), Arc::downgrade(&watch));
        // A large class of bots can need more threads than the system allows.
        let stderr_reader = thread::Builder::new()
            .spawn(move || watchdog(&for_watchdog))
            .and_then(|_| {
                thread::Builder::new().spawn(move || read_stderr(errors, log.as_ref(), &for_reader))
            })
            .inspect_err(|_| kill(&mut lock(&watch).reaper))
            .context("the system allows no more threads")?;
        Ok(Self {
            cpu_time_taken: Duration::ZERO,
            input,
            output,
            watch,
            stderr_writer: Some(stderr_writer),
            stderr_reader,
        })
    }

    pub fn deadline(&self, timeout: Duration) -> Deadline {
        // The tick that is under way has yet to be counted.
        Deadline(lock(&self.watch).clock.now + LONGEST_TICK + timeout)
    }

    /// The processor time that it has used since this was last asked.
    pub fn take_cpu_time(&mut self) -> Duration {
        let id = lock(&self.watch).reaper.child().id();
        let fresh = cpu_time::of_process_tree(id).time.saturating_sub(self.cpu_time_taken);
        self.cpu_time_taken += fresh;
        fresh
    }

    /// Whether `receive` would return at once.
    pub fn has_line(&mut self) -> bool {
        self.output.has_line()
    }

    pub fn receive(&mut self, deadline: Deadline) -> Result<&[u8], Failure> {
        lock(&self.watch).begin_wait(deadline, Failure::TimedOut);
        let line = self.output.next();
        let killed_for = lock(&self.watch).end_wait();
        match (killed_for, line) {
            (None, Ok(Some(line))) => Ok(line),
            _ => Err(killed_for.unwrap_or(Failure::Exited)),
        }
    }

    /// A program that has closed its input is no error here, since its output may yet be read.
    pub fn send(&mut self, bytes: &[u8], deadline: Deadline) -> Result<(), Failure> {
        lock(&self.watch).begin_wait(deadline, Failure::NotReading);
        if let Some(input) = &mut self.input
            && input.write_all(bytes).is_err()
        {
            self.end_input();
        }
        let killed_for = lock(&self.watch).end_wait();
        if let Some(failure) = killed_for { Err(failure) } else { Ok(()) }
    }

    /// What it has written to standard error so far no longer counts as a flood, but is still shown.
    pub fn reset_stderr_count(&self) {
        lock(&self.watch).stderr.reset_count();
    }

    /// What it has written to standard error so far is no longer counted, and `stop` can leave it out.
    pub fn separate_stderr(&self) {
        // This fails only if the reader has stopped, after a flood.
        let _ = self.stderr_writer.as_ref().map(|mut pipe| pipe.write_all(&[stderr::SEPARATOR]));
    }

    /// The program is killed if it takes more than `limit` before the stopwatch is stopped.
    pub fn start_stopwatch(&self, limit: Option<Duration>) {
        lock(&self.watch).clock.start_stopwatch(limit);
    }

    pub fn stop_stopwatch(&self) -> Duration {
        lock(&self.watch).clock.stop_stopwatch()
    }

    pub fn is_past(&self, deadline: Deadline) -> bool {
        lock(&self.watch).clock.now >= deadline.0
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Ends its input, and lets it finish by itself until the deadline.
    pub fn let_finish(&mut self, deadline: Deadline) {
        self.end_input();
        while self.receive(deadline).is_ok() && !self.is_past(deadline) {}
    }

    /// Waits until the program has ended, or until the deadline. Its output may close before it ends.
    pub fn wait_for_exit(&self, deadline: Deadline) {
        let is_running = || matches!(lock(&self.watch).reaper.child().try_wait(), Ok(None));
        while is_running() && !self.is_past(deadline) {
            thread::sleep(TICK / 100);
        }
    }

    /// Kills the program. If it had already ended badly by itself, returns how.
    pub fn crash(&self) -> Option<ExitStatus> {
        let reaper = &mut lock(&self.watch).reaper;
        kill(reaper);
        let status = reaper.child().wait().ok();
        status.filter(|&status| !status.success() && !reaper::was_killed(status))
    }

    /// Kills the program, and returns the end of what it wrote to standard error.
    pub fn stop(mut self, since_separator: bool) -> String {
        kill(&mut lock(&self.watch).reaper);
        self.stderr_writer = None;
        // Give the other thread a moment to read what is still in the pipe.
        let give_up = Instant::now() + 50 * TICK;
        while !self.stderr_reader.is_finished() && Instant::now() < give_up {
            thread::sleep(TICK / 100);
        }
        lock(&self.watch).stderr.text(since_separator)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&mut lock(&self.watch).reaper);
    }
}

impl Watch {
    fn begin_wait(&mut self, deadline: Deadline, if_late: Failure) {
        self.deadline = Some((deadline, if_late));
        self.clock.begin_wait();
    }

    /// Returns why the program was killed, if it was.
    fn end_wait(&mut self) -> Option<Failure> {
        self.deadline = None;
        self.clock.end_wait();
        self.killed_for
    }

    fn kill_for(&mut self, reason: Failure) {
        self.killed_for.get_or_insert(reason);
        kill(&mut self.reaper);
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().expect("nothing panics while it holds the lock")
}

fn watchdog(watch: &Weak<Mutex<Watch>>) {
    let mut last_tick = Instant::now();
    while let Some(watch) = watch.upgrade() {
        let tick = last_tick.elapsed().min(LONGEST_TICK);
        last_tick = Instant::now();
        let sampler = lock(&watch).clock.sampler();
        let process_id = lock(&watch).reaper.child().id();
        let sample = sampler.map(|sampler| sampler.sample(process_id));
        let mut guard = lock(&watch);
        guard.clock.tick(tick, sample);
        match guard.deadline {
            Some((Deadline(due), reason)) if due < guard.clock.now => {
                return guard.kill_for(reason);
            }
            _ if guard.clock.has_run_out() => return guard.kill_for(Failure::OutOfTime),
            _ => drop(guard),
        }
        thread::sleep(TICK);
    }
}

fn read_stderr(mut errors: PipeReader, log: Option<&File>, watch: &Weak<Mutex<Watch>>) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(read @ 1..) = errors.read(&mut buffer)
        && let Some(watch) = watch.upgrade()
    {
        if let Some(file) = log {
            stderr::log(file, &buffer[..read]);
        }
        let mut watch = lock(&watch);
        watch.stderr.add(&buffer[..read]);
        if watch.stderr.is_flooded() {
            return watch.kill_for(Failure::FloodedStderr);
        }
    }
}

/// Runs a program to its end, unless `may_go_on` says no first. Then it stops all that the program
/// started. Returns its exit status, if it ended by itself.
pub fn run_while(
    command: Command,
    mut may_go_on: impl FnMut() -> bool,
) -> Result<Option<ExitStatus>> {
    let program = command.get_program().to_owned();
    let mut reaper = Reaper::spawn(command).with_context(|| format!("cannot start {program:?}"))?;
    let mut last_asked = Instant::now();
    while reaper.child().try_wait()?.is_none() {
        if last_asked.elapsed() > 10 * TICK {
            if !may_go_on() {
                break;
            }
            last_asked = Instant::now();
        }
        thread::sleep(TICK / 10);
    }
    let status = reaper.child().try_wait()?;
    kill(&mut reaper);
    Ok(status)
}

/// The last two steps fail only if the process is gone already.
fn kill(reaper: &mut Reaper) {
    reaper.kill_group();
    let _ = reaper.child().kill();
    let _ = reaper.child().wait();
}

/// A command line is split into words as a shell would split it, but no shell runs it.
pub fn command(command_line: &str) -> Result<Command> {
    let words = split_command(command_line)?;
    let [program, arguments @ ..] = &words[..] else { bail!("{command_line:?} names no program") };
    // Windows itself looks only for `.exe` files, and so would not find a script such as `npx.cmd`.
    let found = cfg!(windows).then(|| which::which(program).ok()).flatten();
    let mut command = Command::new(found.as_deref().unwrap_or(Path::new(program)));
    command.args(arguments);
    Ok(command)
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

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let words = split_keeping_backslashes(r#""C:\Program Files\py.exe" bots\bot.py '\\host\dir\'"#);
    assert_eq!(words.unwrap(), [r"C:\Program Files\py.exe", r"bots\bot.py", r"\\host\dir\"]);
}
