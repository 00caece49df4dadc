//! What a child process writes to standard error: all of it for a log, and the end for a message.

use std::fs::File;
use std::io::Write;

/// We write this byte to the child's standard error ourselves, when a new game begins. The
/// pipe keeps the order, so we know exactly what the child wrote since then. It is ASCII's record
/// separator, which text does not contain.
pub const SEPARATOR: u8 = 0x1e;
/// How many bytes a program may write before the count is reset.
const LIMIT: usize = 16 << 20;
/// This many bytes from the end are kept, to be shown after a fault.
const KEPT: usize = 1500;

#[derive(Default)]
pub struct Tail {
    bytes: Vec<u8>,
    /// How many bytes were written since the last separator or `reset_count`.
    count: usize,
}

impl Tail {
    pub fn add(&mut self, bytes: &[u8]) {
        let separator = bytes.iter().rposition(|&byte| byte == SEPARATOR);
        self.count = separator.map_or(self.count + bytes.len(), |place| bytes.len() - place);
        self.bytes.extend(bytes);
        self.bytes.drain(..self.bytes.len().saturating_sub(KEPT));
    }

    pub fn reset_count(&mut self) {
        self.count = 0;
    }

    pub fn is_flooded(&self) -> bool {
        self.count > LIMIT
    }

    pub fn text(&self, since_separator: bool) -> String {
        let parts = Vec::from_iter(self.bytes.split(|&byte| byte == SEPARATOR));
        let first = if since_separator { parts.len() - 1 } else { 0 };
        printable(parts[first..].concat().trim_ascii_end())
    }
}

/// A full disk is no fault of the program's and must not stop it, so a failed write is ignored.
pub fn log(mut file: &File, bytes: &[u8]) {
    for part in bytes.split(|&byte| byte == SEPARATOR) {
        let _ = file.write_all(part);
    }
}

/// A program's output as text that cannot control a terminal.
pub fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\n', " ")
}
