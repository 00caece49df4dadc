//! A line, split as far as it can be without knowing its command.

use super::arguments::{Arguments, is_space};
use super::commands::begin::New;
use super::limits::LIMITS;
use super::plain::plain_move;
use super::reply::Tags;
use super::table::Command;
use crate::error::{Result, error, refuse};
use crate::game::Move;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A line that needs a reply.
pub struct Request<'a> {
    pub tags: Tags<'a>,
    /// The line up to its comment, or why it is not text.
    text: Result<&'a str>,
    /// Its move, if it is one spelled in the plainest way.
    pub(super) plain: Option<Move>,
}

impl<'a> Request<'a> {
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
        let bytes = without_comment(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line));
        let text = as_text(bytes, line);
        if text.is_ok() && bytes.iter().all(is_space) {
            return None;
        }
        Some(Self { tags: find_tags(bytes), text, plain: None })
    }

    /// The length of the line up to its comment.
    pub fn len(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.len())
    }

    /// The command's row in the table, and the words after its name.
    pub fn split(&self) -> Result<(&'static Command, Arguments<'a>)> {
        let text = self.text.clone()?.trim_start_matches([' ', '\t']);
        let (name, rest) =
            text.split_at(text.bytes().position(|byte| is_space(&byte)).unwrap_or(text.len()));
        let command = Command::named(name)?;
        Ok((command, Arguments::new(&command.syntax, rest)))
    }

    /// The arguments, if it is the command of this name.
    pub fn arguments_of(&self, name: &str) -> Option<Arguments<'a>> {
        let (command, arguments) = self.split().ok()?;
        (command.syntax.name == name).then_some(arguments)
    }

    pub fn has_option(&self, key: &str) -> bool {
        self.split().is_ok_and(|(_, arguments)| arguments.option(key).is_some())
    }

    /// Whether it is a `new` that leaves its seed to chance.
    pub fn is_unseeded(&self) -> bool {
        self.arguments_of("new").is_some_and(|arguments| {
            arguments.check_options().is_ok()
                && New::read(&arguments).is_ok_and(|new| new.seed.is_none())
        })
    }

    /// Where in `line` its comment starts, or else its length.
    pub fn comment_start(line: &[u8]) -> usize {
        without_comment(line).len()
    }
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

fn without_comment(line: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| line[at] == b'#' && (at == 0 || is_space(&line[at - 1]));
    &line[..(0..line.len()).find(starts_comment).unwrap_or(line.len())]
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
