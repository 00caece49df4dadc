//! Transcripts: `> ` and a command, its reply on the next line, comments and blank lines anywhere.

use super::engine::Engine;
use super::games::LIMITS;
use super::line::{BYTE_ORDER_MARK, Line, without_ending};
use super::promise::fields;
use super::words::is_space;
use crate::error::{Result, error, refuse};

/// The most that a transcript may hold.
pub const MAX_BYTES: usize = 512 << 20;
/// How the comment begins that stands for a line that an untrusted player was refused.
pub const REFUSED: &str = "# Refused '";
const STRAY_RETURN: &str = "a carriage return inside the line: end lines with LF or CRLF";

/// A transcript, kept as bytes because comments may be in any encoding.
pub struct Transcript<'a> {
    /// Every line, with its ending.
    lines: Vec<&'a [u8]>,
    pub exchanges: Vec<Exchange<'a>>,
}

pub struct Exchange<'a> {
    /// The command's line number, from 1.
    pub line: usize,
    pub command: &'a [u8],
    /// The reply and its line number, unless it has yet to be filled in.
    pub reply: Option<(usize, &'a [u8])>,
}

impl Exchange<'_> {
    /// Whether the command has a carriage return (CR) because the file has wrong line endings.
    /// A CR that a client really sent has `bad_line` as its reply, and no `>` or `{` after it.
    fn has_wrong_ending(&self) -> bool {
        if !self.command.contains(&b'\r') {
            return false;
        }
        let mut later_lines = self.command.split(|&byte| byte == b'\r').skip(1);
        let (_, reply) = self.reply.unwrap_or_default();
        let was_refused = String::from_utf8_lossy(reply).contains("bad_line");
        !was_refused || later_lines.any(|line| matches!(line.trim_ascii_start(), [b'>' | b'{', ..]))
    }
}

impl<'a> Transcript<'a> {
    pub fn parse(text: &'a [u8]) -> Result<Self> {
        let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let mut exchanges: Vec<Exchange> = Vec::new();
        for (line, text) in (1..).zip(&lines) {
            let text = without_ending(text);
            let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start();
            let malformed = |fault| Err(error!(BadLine, "line {line}: {fault}"));
            match (text, exchanges.last_mut()) {
                ([b'>', command @ ..], _) => {
                    let command = command.strip_prefix(b" ").unwrap_or(command);
                    if Line::read(command).is_none() {
                        return malformed("there is no command after '>'");
                    }
                    exchanges.push(Exchange { line, command, reply: None });
                }
                _ if text.trim_ascii_end().contains(&b'\r') => return malformed(STRAY_RETURN),
                ([] | [b'#', ..], _) => {}
                ([b'{', ..], Some(Exchange { reply: reply @ None, .. })) => {
                    *reply = Some((line, text))
                }
                ([b'{', ..], _) => return malformed("this reply has no command before it"),
                _ => return malformed("expected '> COMMAND', a JSON reply or a '#' comment"),
            }
        }
        match exchanges.iter().find(|exchange| exchange.has_wrong_ending()) {
            Some(exchange) => refuse!(BadLine, "line {}: {STRAY_RETURN}", exchange.line),
            None => Ok(Self { lines, exchanges }),
        }
    }

    /// The same text with other replies, one for each exchange.
    pub fn with_replies(&self, replies: &[Vec<u8>]) -> Vec<u8> {
        let ending = self.ending();
        let mut lines: Vec<_> = self.lines.iter().map(|line| line.to_vec()).collect();
        for (exchange, reply) in self.exchanges.iter().zip(replies) {
            let reply = [reply, ending].concat();
            let command = &mut lines[exchange.line - 1];
            if !command.ends_with(b"\n") {
                command.extend(if command.ends_with(b"\r") { b"\r\n" } else { ending });
            }
            match exchange.reply {
                Some((line, _)) => lines[line - 1] = reply,
                None => command.extend(reply),
            }
        }
        lines.concat()
    }

    /// The same text with other commands and replies, which may be more or fewer. Comments are kept.
    pub fn with_exchanges(&self, exchanges: &[[Vec<u8>; 2]]) -> Vec<u8> {
        let ending = self.ending();
        let ended =
            |line: &&[u8]| [*line, if line.ends_with(b"\n") { &b""[..] } else { ending }].concat();
        let mut lines: Vec<_> = self.lines.iter().map(ended).collect();
        let mut fresh = exchanges
            .iter()
            .map(|[command, reply]| [b"> ", &command[..], ending, reply, ending].concat());
        for old in &self.exchanges {
            lines[old.line - 1] = fresh.next().unwrap_or_default();
            if let Some((line, _)) = old.reply {
                lines[line - 1].clear();
            }
        }
        let text: Vec<_> = lines.into_iter().chain(fresh).flatten().collect();
        // The byte-order mark must stay, even if the command on the first line was replaced.
        let is_marked = self.lines.first().is_some_and(|line| line.starts_with(BYTE_ORDER_MARK));
        if is_marked && !text.starts_with(BYTE_ORDER_MARK) {
            return [BYTE_ORDER_MARK, &text].concat();
        }
        text
    }

    fn ending(&self) -> &'static [u8] {
        let is_windows = self.lines.first().is_some_and(|line| line.ends_with(b"\r\n"));
        if is_windows { b"\r\n" } else { b"\n" }
    }
}

/// Whether a file is a transcript. Notes in Markdown may parse as one, but they have no reply.
pub fn is_transcript(file: &[u8]) -> bool {
    let has_reply = |exchange: &Exchange| {
        let reply = exchange.reply.and_then(|(_, reply)| fields(reply));
        reply.is_some_and(|reply| reply.contains_key("ok"))
    };
    let Ok(Transcript { lines, exchanges }) = Transcript::parse(file) else { return false };
    exchanges.iter().any(has_reply) || lines.iter().any(|line| line.starts_with(REFUSED.as_bytes()))
}

/// Writes a script or a transcript, however it was saved, in the form that [`Transcript::parse`]
/// takes. Each line keeps its number.
pub fn from_script(text: &str) -> String {
    const DOS_END_OF_FILE: char = '\x1a';
    let mut transcript = String::new();
    // In a file that has line feeds, a lone carriage return ends no line, just as for the engine.
    let ending = if text.trim_end().contains('\n') { '\n' } else { '\r' };
    for line in text.trim_end_matches(DOS_END_OF_FILE).split(ending) {
        let line = line.trim_start_matches('\u{feff}').trim_start();
        let command = line.strip_prefix("> ").or(line.strip_prefix('>')).unwrap_or(line);
        let command = command.trim_end_matches(['\r', '\n']);
        if !line.starts_with('{') && Line::read(command.as_bytes()).is_some() {
            transcript.extend(["> ", command]);
        } else if line.starts_with(['{', '>']) {
            transcript += line;
        }
        transcript.push('\n');
    }
    transcript
}

/// Appends a line of input and its reply, if it got one, to a transcript. `implied` is an option
/// that the line did not give, but that another engine needs to reply in the same way.
pub fn record(line: &[u8], implied: Option<&str>, reply: Option<&[u8]>, out: &mut Vec<u8>) {
    let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let Some(reply) = reply else {
        out.extend([text, b"\n"].concat());
        return;
    };
    if line.len() > LIMITS.line_bytes {
        out.extend([b"# A line that was too long to keep: ", reply].concat());
        return;
    }
    out.extend(b"> ");
    if let Some(option) = implied {
        let (command, comment) = text.split_at(Line::without_comment(text).len());
        let end = command.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1);
        let gap: &[u8] = if comment.is_empty() { b"" } else { b" " };
        out.extend([&command[..end], b" ", option.as_bytes(), gap, comment].concat());
    } else {
        out.extend(line);
    }
    out.extend(if line.ends_with(b"\r") { &b"\r\n"[..] } else { b"\n" });
    out.extend(reply);
}

/// Runs a script on a fresh engine, and returns the exchange as a transcript under a title.
pub fn of_script(title: &str, script: impl Iterator<Item = String>) -> String {
    let mut engine = Engine::new();
    let mut transcript = format!("# {title}\n");
    for line in script {
        transcript += &format!("> {line}\n{}\n", engine.reply(&line).unwrap_or_default());
    }
    transcript
}
