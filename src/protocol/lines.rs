//! Lines from a stream, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use memchr::memchr;

use super::request::without_ending;

const BUFFER_BYTES: usize = 1 << 16;

pub struct Lines<R> {
    reader: BufReader<R>,
    limit: usize,
    line: Vec<u8>,
    /// Whether the rest of the last line has yet to be skipped.
    cut_short: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, limit: usize) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, source);
        Self { reader, limit, line: Vec::new(), cut_short: false }
    }

    /// Whether the next line can be had without waiting.
    pub fn has_line(&self) -> bool {
        !self.cut_short && memchr(b'\n', self.reader.buffer()).is_some()
    }

    /// The next line without its ending. A line that is too long is returned early and cut short.
    /// It is still longer than the limit, so that the caller can tell.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
        if self.cut_short {
            self.reader.skip_until(b'\n')?;
        }
        self.line.clear();
        self.line.shrink_to(BUFFER_BYTES);
        let most = self.limit + b"\r\n".len();
        let read = self.reader.by_ref().take(most as u64).read_until(b'\n', &mut self.line)?;
        self.cut_short = read == most && !self.line.ends_with(b"\n");
        Ok((read > 0).then(|| without_ending(&self.line)))
    }

    /// The last line as it was read, with its ending if it had one.
    pub fn raw(&self) -> &[u8] {
        &self.line
    }
}

/// What to tell someone whose text is UTF-16, as Windows PowerShell saves it.
pub const UTF16_ADVICE: &str = "the text is UTF-16: save it as UTF-8";

/// Whether a text that starts this way is UTF-16, with a byte-order mark or without.
pub fn is_utf16(start: &[u8]) -> bool {
    let has_mark = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    // In UTF-16, ASCII text has a zero byte at every even offset, or at every odd one.
    let has_zeros_at = |parity: usize| {
        start.iter().take(32).enumerate().all(|(at, &byte)| (byte == 0) == (at % 2 == parity))
    };
    has_mark || (start.len() >= 6 && (has_zeros_at(0) || has_zeros_at(1)))
}
