//! A program on a pseudo-terminal. Through a pipe, a C program prints nothing until it ends.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use super::cpu_time;

const ROWS: NonZero<u16> = NonZero::new(150).unwrap();
const COLUMNS: NonZero<u16> = NonZero::new(200).unwrap();
const ANSWER_BYTES: usize = 256 << 10;

/// After a prompt at which it has waited before, this much silence ends the program's answer.
const TICK: Duration = Duration::from_millis(1);
/// After other text, this much does. It must be longer where we cannot see that the program is busy.
const PAUSE: Duration = Duration::from_millis(if cpu_time::IS_MEASURED { 100 } else { 500 });
/// This much is needed if the program has printed nothing.
const LONG_PAUSE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub enum Fault {
    Crashed,
    Hung,
    Flooded,
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    /// It stays open, because most programs print for ever once their input has ended.
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    _master: Box<dyn MasterPty + Send>,
    timeout: Duration,
    /// The prompts at which the program has waited for input.
    pub prompts: HashSet<String>,
}

impl Terminal {
    pub fn start(command_line: &str, timeout: Duration) -> Result<Self> {
        let found = super::command(command_line)?;
        let cannot_start = || format!("cannot start {:?}", found.get_program());
        // The library itself would look for a path such as `build/game` on the PATH.
        let program = which::which(found.get_program()).with_context(cannot_start)?;
        let mut command = CommandBuilder::new(program);
        command.args(found.get_args());
        command.cwd(std::env::current_dir()?);
        command.env("TERM", "xterm");
        let size = PtySize { rows: ROWS.get(), cols: COLUMNS.get(), ..PtySize::default() };
        let pair = native_pty_system().openpty(size)?;
        let (mut reader, keyboard) = (pair.master.try_clone_reader()?, pair.master.take_writer()?);
        let child = pair.slave.spawn_command(command).with_context(cannot_start)?;
        let (sender, output) = mpsc::sync_channel(1024);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(read @ 1..) = reader.read(&mut buffer) {
                // Reading goes on when nobody listens, or Windows could not close the terminal.
                let _ = sender.send(buffer[..read].to_vec());
            }
        });
        Ok(Self { child, keyboard, output, _master: pair.master, timeout, prompts: HashSet::new() })
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Types a line, and returns the lines that the program prints before it waits again.
    pub fn ask(&mut self, keys: &str) -> Result<Vec<String>, Fault> {
        // This fails only if the program has ended, which the caller will see.
        let _ = write!(self.keyboard, "{keys}\r");
        let mut lines = self.listen()?;
        if let Some(echo) = lines.iter().position(|line| line.trim() == keys) {
            lines.remove(echo);
        }
        Ok(lines)
    }

    pub fn listen(&mut self) -> Result<Vec<String>, Fault> {
        let (began, mut last_active) = (Instant::now(), Instant::now());
        let (mut bytes, mut screen) = (Vec::new(), None);
        loop {
            if began.elapsed() > self.timeout + LONG_PAUSE {
                return Err(Fault::Hung);
            }
            let usage = cpu_time::of_process_tree(self.child.process_id().unwrap_or_default());
            let is_closed = match self.output.recv_timeout(TICK) {
                Ok(_) if bytes.len() > ANSWER_BYTES => return Err(Fault::Flooded),
                Ok(mut more) => {
                    more.extend(self.output.try_iter().take(1024).flatten());
                    // Windows asks where the cursor is, and waits for the answer.
                    if memchr::memmem::find(&more, b"\x1b[6n").is_some() {
                        let _ = self.keyboard.write_all(b"\x1b[1;1R");
                    }
                    bytes.extend(more);
                    (screen, last_active) = (None, Instant::now());
                    continue;
                }
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            if usage.is_runnable || usage.is_pausing {
                last_active = Instant::now();
                continue;
            }
            // Rendering can be slow, and more output may arrive meanwhile, so that is no silence.
            let silent_for = last_active.elapsed();
            let lines: &Vec<_> = screen.get_or_insert_with(|| render(&bytes));
            let prompt = prompt(lines);
            let silence = match is_closed {
                true if self.has_exited() => Duration::ZERO,
                false if self.prompts.contains(&prompt) && !prompt.is_empty() => TICK,
                _ if lines.is_empty() => LONG_PAUSE,
                _ => PAUSE,
            };
            if silent_for >= silence {
                if self.has_crashed(lines) {
                    return Err(Fault::Crashed);
                }
                self.prompts.extend((!is_closed).then_some(prompt));
                return Ok(lines.clone());
            }
        }
    }

    /// An exit status alone says little, because a `void main` returns any number.
    fn has_crashed(&mut self, lines: &[String]) -> bool {
        const WINDOWS_EXCEPTION: u32 = 0xC000_0000;
        let Ok(Some(status)) = self.child.try_wait() else { return false };
        let is_trace = |line: &String| line.starts_with("Traceback") || line.contains("Exception");
        status.signal().is_some()
            || status.exit_code() & 0xFFFF_0000 == WINDOWS_EXCEPTION
            || !status.success() && lines.iter().any(is_trace)
    }
}

impl Drop for Terminal {
    /// These steps fail only if the program is gone already. Windows stops the processes that it
    /// started when the terminal closes.
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.child.process_id().and_then(|id| Pid::from_raw(id as i32)) {
            let _ = kill_process_group(group, Signal::KILL);
        }
        #[cfg(windows)]
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines as a terminal shows them. Text that was then cleared away is kept.
pub fn render(bytes: &[u8]) -> Vec<String> {
    // Most programs that are not in UTF-8 were written on a Chinese Windows.
    let text = str::from_utf8(bytes).map_or_else(|_| encoding_rs::GBK.decode(bytes).0, Into::into);
    let mut lines = Vec::new();
    for page in text.split("\x1b[2J") {
        let mut terminal = vt100::Parser::new(ROWS, COLUMNS, 0);
        terminal.process(page.as_bytes());
        lines.extend(terminal.screen().contents().lines().map(String::from));
    }
    lines
}

/// The letters of the last line that has any. Its numbers are left out, because they may change.
pub fn prompt(lines: &[String]) -> String {
    let letters = |line: &String| String::from_iter(line.chars().filter(|c| c.is_alphabetic()));
    lines.iter().rev().map(letters).find(|letters| !letters.is_empty()).unwrap_or_default()
}
