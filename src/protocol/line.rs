//! Lines of input: reading them from a stream, and finding the text of the command in each.

use std::io::{self, BufRead, BufReader, Read};

use memchr::memchr;
use serde::Serialize;

use super::command::{Command, Request, Syntax};
use super::games::LIMITS;
use super::words::{Cells, Words, is_space};
use crate::error::{Result, error, refuse};
use crate::game::Action;
use crate::keyword::Keyword;
use crate::notation::{Labels, Point};

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const BUFFER_BYTES: usize = 1 << 16;

/// A line that needs a reply.
pub struct Line<'a> {
    /// They are found even if the line is otherwise broken.
    pub tags: Tags<'a>,
    /// The line up to its comment, or why it is not text.
    text: Result<&'a str>,
    /// Its move, if it is spelled in the plainest way.
    plain: Option<(Action, Point)>,
}

/// The `id` and `game` that a reply repeats.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Tags<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<&'a str>,
}

impl<'a> Line<'a> {
    /// Reads a line without its ending. `None` if it is blank or a comment.
    #[inline]
    pub fn read(line: &'a [u8]) -> Option<Self> {
        if let Some((made, game)) = plain_move(line) {
            let text = Ok(str::from_utf8(line).ok()?);
            return Some(Self { tags: Tags { id: None, game }, text, plain: Some(made) });
        }
        if line.len() > LIMITS.line_bytes {
            let error = error!(LineTooLong, "the line is longer than {} bytes", LIMITS.line_bytes);
            return Some(Self { tags: Tags::default(), text: Err(error), plain: None });
        }
        let bytes = Self::without_comment(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line));
        let text = as_text(bytes, line);
        if text.is_ok() && bytes.iter().all(is_space) {
            return None;
        }
        Some(Self { tags: find_tags(bytes), text, plain: None })
    }

    /// The request in a line, for a caller that has no games. Any cell may be written as `b4`.
    pub(crate) fn request_in(line: &'a [u8]) -> Option<Request<'a>> {
        Self::read(line)?.parse(|_| Labels::A1).ok()
    }

    /// `labels_of` gives the labels of the game with a name, or those of a line that has no game.
    #[inline]
    pub fn parse(&self, labels_of: impl Fn(Option<&str>) -> Labels) -> Result<Request<'a>> {
        let Some((action, cell)) = self.plain else { return self.words()?.parse(labels_of) };
        let command = Command::Act { action, cells: Cells::from(cell), ruling: None, view: None };
        Ok(Request { command, game: self.tags.game, notation: None })
    }

    /// Its words, if it names a command.
    #[inline]
    pub(crate) fn words(&self) -> Result<Words<'a>> {
        let text = self.text.clone()?.trim_start_matches([' ', '\t']);
        let (name, rest) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
        Ok(Words::new(Syntax::named(name)?, rest))
    }

    /// Whether it is a move on the default game, spelled in the plainest way.
    pub(super) fn is_plain_move(&self) -> bool {
        self.plain.is_some() && self.tags.game.is_none()
    }

    /// The length of the line up to its comment.
    pub(super) fn len(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.len())
    }

    pub(crate) fn without_comment(line: &[u8]) -> &[u8] {
        let starts_comment = |&at: &usize| line[at] == b'#' && (at == 0 || is_space(&line[at - 1]));
        &line[..(0..line.len()).find(starts_comment).unwrap_or(line.len())]
    }
}

/// Reads the commonest line by far, such as `reveal 4 4` or `flag 0 8 game=a`, in one pass. Any other
/// spelling is left to the full parser, and a test checks that the two agree.
#[inline]
fn plain_move(line: &[u8]) -> Option<((Action, Point), Option<&str>)> {
    let named = |&action: &Action| Some((action, line.strip_prefix(action.word().as_bytes())?));
    let (action, rest) = Action::ALL.iter().find_map(named)?;
    let (x, rest) = plain_number(rest)?;
    let (y, rest) = plain_number(rest)?;
    if rest.is_empty() {
        return Some(((action, (x, y)), None));
    }
    let name = rest.strip_prefix(b" game=")?;
    let is_plain =
        (1..=LIMITS.word_bytes).contains(&name.len()) && name.iter().all(u8::is_ascii_graphic);
    is_plain.then(|| ((action, (x, y)), str::from_utf8(name).ok()))
}

/// A space and up to four digits, and the text after them.
fn plain_number(text: &[u8]) -> Option<(usize, &[u8])> {
    let text = text.strip_prefix(b" ")?;
    let (digits, rest) =
        text.split_at(text.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count());
    let value = digits.iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
    // An error would have to repeat a leading zero, so that is left to the full parser.
    matches!(digits, [_] | [b'1'..=b'9', ..]).then_some((value, rest))
}

/// Takes the first `id` and `game` that are fit to repeat, even from a line that is otherwise broken.
fn find_tags(line: &[u8]) -> Tags<'_> {
    if !line.contains(&b'=') {
        return Tags::default();
    }
    let value = |key: &[u8]| {
        let words = line.split(is_space).filter(|word| !word.is_empty()).skip(1);
        let mut pairs = words.filter_map(|word| word.split_at_checked(key.len()));
        let (_, value) = pairs.find(|(start, _)| start.eq_ignore_ascii_case(key))?;
        str::from_utf8(value).ok().filter(|value| (1..=LIMITS.word_bytes).contains(&value.len()))
    };
    Tags { id: value(b"id="), game: value(b"game=") }
}

pub fn without_ending(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line)
}

fn as_text<'a>(command: &'a [u8], whole_line: &[u8]) -> Result<&'a str> {
    // Even in a comment: a file with CR line endings would otherwise vanish into its first one.
    if whole_line.iter().any(|byte| matches!(byte, b'\r' | b'\n')) {
        refuse!(
            BadLine,
            "the line has a line break or carriage return inside it: end lines with LF or CRLF"
        );
    }
    if let Some(at) = command.iter().position(|&byte| byte == 0) {
        refuse!(BadLine, "byte {} of the line is NUL: send UTF-8 text", at + 1);
    }
    str::from_utf8(command).map_err(|fault| {
        error!(BadLine, "byte {} of the line is not UTF-8", fault.valid_up_to() + 1)
    })
}

/// Lines from a stream, in bounded memory.
pub struct Lines<R> {
    reader: BufReader<R>,
    limit: usize,
    line: Vec<u8>,
    /// The start of the next line, if `fetch` has moved it out of the reader.
    begun: Vec<u8>,
    /// How much of the reader's buffer completes the next line, if `has_line` has found that out.
    found: Option<usize>,
    /// Whether the rest of the last line has yet to be skipped.
    cut_short: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, limit: usize) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, source);
        Self { reader, limit, line: Vec::new(), begun: Vec::new(), found: None, cut_short: false }
    }

    /// Whether the next line can be had without waiting.
    pub fn has_line(&mut self) -> bool {
        let end = memchr(b'\n', self.reader.buffer()).filter(|_| !self.cut_short);
        self.found = end.map(|end| end + 1);
        self.found.is_some()
    }

    /// Whether the next line is known to be at hand, if need be after one more read. It reads only if
    /// `is_ready` says that the source would not make it wait.
    pub fn fetch(&mut self, is_ready: impl FnOnce() -> bool) -> io::Result<bool> {
        if self.has_line() {
            return Ok(true);
        }
        if !self.cut_short && is_ready() {
            self.begun.extend(self.reader.buffer());
            self.reader.consume(self.reader.buffer().len());
            self.reader.fill_buf()?;
        }
        Ok(self.has_line())
    }

    /// The next line without its ending. A line that is too long is returned early and cut short.
    /// It is still longer than the limit, so that the caller can tell.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
        if self.cut_short {
            self.reader.skip_until(b'\n')?;
        }
        self.line.clear();
        self.line.shrink_to(BUFFER_BYTES);
        self.line.append(&mut self.begun);
        let most = (self.limit + b"\r\n".len()).saturating_sub(self.line.len());
        let read = match self.found.take().filter(|&length| length <= most) {
            Some(length) => {
                self.line.extend(&self.reader.buffer()[..length]);
                self.reader.consume(length);
                length
            }
            None => self.reader.by_ref().take(most as u64).read_until(b'\n', &mut self.line)?,
        };
        self.cut_short = read == most && !self.line.ends_with(b"\n");
        Ok((!self.line.is_empty()).then(|| without_ending(&self.line)))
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

#[test]
fn looking_for_a_line_beforehand_changes_no_line() {
    let mut stream = crate::rng::Stream::new("lines");
    let text = Vec::from_iter((0..3 * BUFFER_BYTES).map(|_| b"abcd\r\n"[stream.below(6)]));
    let (mut plain, mut eager) = (Lines::new(&text[..], 8), Lines::new(&text[..], 8));
    while let Some(line) = plain.next().unwrap() {
        eager.has_line();
        assert_eq!(eager.next().unwrap(), Some(line));
    }
    assert_eq!(eager.next().unwrap(), None);
}
