//! Transcripts: `> ` and a command, its reply on the next line, comments and blank lines anywhere.

use serde_json::Value;

use super::engine::Outcome;
use super::request::{is_space, without_ending};
use super::{BYTE_ORDER_MARK, Engine, LIMITS, Request};

/// How far a probability may be from the one in a transcript.
const TOLERANCE: f64 = 1e-9;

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

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct Malformed {
    line: usize,
    fault: &'static str,
}

impl<'a> Transcript<'a> {
    pub fn parse(text: &'a [u8]) -> Result<Self, Malformed> {
        let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let mut exchanges: Vec<Exchange> = Vec::new();
        for (line, text) in (1..).zip(&lines) {
            let text = without_ending(text);
            let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start();
            let malformed = |fault| Err(Malformed { line, fault });
            match (text, exchanges.last_mut()) {
                ([b'>', command @ ..], _) => {
                    let command = command.strip_prefix(b" ").unwrap_or(command);
                    if Request::read(command).is_none() {
                        return malformed("there is no command after '>'");
                    }
                    exchanges.push(Exchange { line, command, reply: None });
                }
                _ if text.trim_ascii_end().contains(&b'\r') => {
                    return malformed(
                        "a carriage return inside the line: end lines with LF or CRLF",
                    );
                }
                ([] | [b'#', ..], _) => {}
                ([b'{', ..], Some(Exchange { reply: reply @ None, .. })) => {
                    *reply = Some((line, text))
                }
                ([b'{', ..], _) => return malformed("this reply follows no command"),
                _ => return malformed("expected '> COMMAND', a JSON reply or a '#' comment"),
            }
        }
        Ok(Self { lines, exchanges })
    }

    /// The same text with other replies, one for each exchange.
    pub fn with_replies(&self, replies: &[Vec<u8>]) -> Vec<u8> {
        let windows = self.lines.first().is_some_and(|line| line.ends_with(b"\r\n"));
        let ending: &[u8] = if windows { b"\r\n" } else { b"\n" };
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
}

/// Appends a line of input and its reply, if it got one, to a transcript.
pub fn record(line: &[u8], answer: Option<(&Outcome, &[u8])>, out: &mut Vec<u8>) {
    let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let Some((outcome, reply)) = answer else {
        return out.extend([text, b"\n"].concat());
    };
    if line.len() > LIMITS.line_bytes {
        return out.extend([b"# A line that was too long to keep: ", reply].concat());
    }
    out.extend(b"> ");
    // With its seed written in, the command replays as it ran.
    if let Outcome::PickedSeed(seed) = outcome {
        let (command, comment) = text.split_at(Request::comment_start(text));
        let end = command.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1);
        let gap: &[u8] = if comment.is_empty() { b"" } else { b" " };
        out.extend([&command[..end], b" seed=", seed.as_bytes(), gap, comment].concat());
    } else {
        out.extend(line);
    }
    out.extend(if line.ends_with(b"\r") { &b"\r\n"[..] } else { b"\n" });
    out.extend(reply);
}

/// Runs a script on a fresh engine, and returns the exchange as a transcript under a title.
pub fn of_script(title: &str, script: impl Iterator<Item = String>) -> String {
    let mut engine = Engine::new();
    let exchange =
        |line: String| format!("> {line}\n{}\n", engine.reply(&line).unwrap_or_default());
    format!("# {title}\n{}", script.map(exchange).collect::<String>())
}

/// Whether two replies are the same JSON, but for `message` and the last digits of probabilities.
pub fn same_reply(expected: &[u8], actual: &[u8]) -> bool {
    let parse = |reply| {
        let mut fields: serde_json::Map<_, _> = serde_json::from_slice(reply).ok()?;
        fields.remove("message");
        Some(fields)
    };
    let (Some(expected), Some(actual)) = (parse(expected), parse(actual)) else { return false };
    let same_field = |(key, value): (&String, &Value)| match (key.as_str(), actual.get(key)) {
        ("probability" | "win_chance", Some(other)) => same_probabilities(value, other),
        (_, other) => other == Some(value),
    };
    expected.len() == actual.len() && expected.iter().all(same_field)
}

fn same_probabilities(a: &Value, b: &Value) -> bool {
    if let (Value::Array(a), Value::Array(b)) = (a, b) {
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_probabilities(a, b));
    }
    // 0 and 1 are proofs, so nothing else is close enough to them.
    let unproved = |p: f64| p != 0.0 && p != 1.0;
    match a.as_f64().zip(b.as_f64()) {
        Some((a, b)) => a == b || unproved(a) && unproved(b) && (a - b).abs() <= TOLERANCE,
        None => a == b,
    }
}
