//! Which parts of a reply must be the same as the one that is written down, and how a difference is shown.

use std::ops::Range;
use std::time::Duration;

use serde_json::Value;

use crate::error::excerpt;
use crate::protocol::promise::{Fields, FreeChoices, IMPROVABLE, fields, keeps};
use crate::protocol::transcript::Exchange;

/// All that an engine must send at the `core` level. Any other key that it sends must be right.
const CORE_KEYS: [&str; 4] = ["ok", "status", "board", "error"];

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// For a user's file, in which even hints and pictures must match.
    Golden,
    /// Only what `protocol.md` promises must match. Another engine may make other choices.
    Promised,
    /// Like `Promised`, but keys other than `CORE_KEYS` may be missing.
    Core,
}

/// The parts of two replies that were compared, and are not the same.
pub struct Difference {
    /// The place of the exchange in its transcript.
    pub index: usize,
    /// `None` if no reply is written down.
    pub expected: Option<Fields>,
    pub actual: Fields,
}

/// Whether any reply in a transcript has this key.
pub fn has_key(transcript: &[u8], key: &str) -> bool {
    let mut replies = transcript.split(|&byte| byte == b'\n').filter_map(fields);
    replies.any(|reply| reply.contains_key(key))
}

pub fn differences(
    exchanges: &[Exchange],
    replies: &[Vec<u8>],
    strictness: Strictness,
    only: &[String],
) -> impl Iterator<Item = Difference> {
    let mut suite = SuiteState::default();
    let compare = move |(index, (exchange, reply)): (usize, (&Exchange, &Vec<u8>))| {
        let mut actual = fields(reply).unwrap_or_default();
        let Some(mut expected) = exchange.reply.and_then(|(_, reply)| fields(reply)) else {
            return Some(Difference { index, expected: None, actual });
        };
        let kind = expected.get("type").and_then(Value::as_str).map(String::from);
        if strictness != Strictness::Golden {
            suite.choices.follow(exchange.command, reply);
            suite.remove_free_choices(exchange.command, &mut expected, &mut actual);
        }
        if !only.is_empty() {
            expected.retain(|key, _| only.contains(key));
            actual.retain(|key, _| only.contains(key));
        } else if strictness == Strictness::Core {
            let is_needed = |key: &String| CORE_KEYS.contains(&key.as_str());
            expected.retain(|key, _| is_needed(key) || actual.contains_key(key));
            actual.retain(|key, _| expected.contains_key(key) || key == "error");
        }
        let keys = expected.keys().chain(actual.keys());
        let mut differing: Vec<_> =
            keys.filter(|key| !keeps(kind.as_deref(), key, &expected, &actual)).cloned().collect();
        // If one reply is an error and the other is not, all keys differ, so only the error is shown.
        if differing.iter().any(|key| key == "ok") && differing.iter().any(|key| key == "error") {
            differing.retain(|key| matches!(key.as_str(), "ok" | "type" | "error"));
            let whole = serde_json::from_slice::<Value>(reply).unwrap_or_default();
            if let Some(message) = whole.get("message") {
                actual.insert("message".into(), message.clone());
            }
        }
        expected.retain(|key, _| differing.contains(key));
        actual.retain(|key, _| differing.contains(key) || key == "message");
        (!differing.is_empty()).then_some(Difference { index, expected: Some(expected), actual })
    };
    exchanges.iter().zip(replies).enumerate().filter_map(compare)
}

/// Follows a case of the suite, to take out of its replies what `protocol.md` leaves to the engine.
#[derive(Default)]
struct SuiteState {
    choices: FreeChoices,
    /// The last analysis's probabilities. A case analyses each position before it asks for a hint.
    probabilities: Value,
}

impl SuiteState {
    fn remove_free_choices(&mut self, command: &[u8], expected: &mut Fields, actual: &mut Fields) {
        let kind = expected["type"].as_str().unwrap_or_default();
        let improvable = IMPROVABLE.iter().find(|improvable| improvable.kind == kind);
        let mut free = improvable.map_or(&[][..], |improvable| improvable.free_keys);
        match kind {
            "state" if self.choices.choice_in_game_of(command).is_some() => free = &["moves"],
            "picture" if !actual.get("picture").is_some_and(Value::is_string) => free = &[],
            "samples" => {
                summarise_samples(expected);
                summarise_samples(actual);
            }
            "hint" => self.follow_hint(expected, actual),
            "analysis" => {
                self.probabilities = expected.get("probability").cloned().unwrap_or_default()
            }
            _ => {}
        }
        remove(expected, free);
        remove(actual, free);
    }

    /// An engine may hint at another cell than ours. If its hint is valid, it is copied to `expected`.
    fn follow_hint(&self, expected: &mut Fields, actual: &Fields) {
        let key = |key| actual.get(key).unwrap_or(&Value::Null);
        let Some(risk) = self.probability_at(key("x"), key("y")).and_then(Value::as_f64) else {
            return;
        };
        let is_open =
            |cell: &Value| self.probability_at(&cell[0], &cell[1]).is_some_and(Value::is_null);
        let proof = key("clues").as_array().zip(key("needs_count").as_bool());
        let has_proof = proof.is_some_and(|(clues, needs_count)| {
            clues.iter().all(is_open) && (needs_count || !clues.is_empty())
        });
        let accepted: &[&str] = match expected["kind"].as_str() {
            Some("opening") => &["x", "y"],
            Some("safe") if risk == 0.0 && has_proof => &["x", "y", "clues", "needs_count"],
            Some("safe") if risk == 0.0 => &["x", "y"],
            Some("guess") if risk < 1.0 => {
                expected["probability"] = risk.into();
                &["x", "y"]
            }
            _ => &[],
        };
        expected.extend(accepted.iter().map(|&name| (name.into(), key(name).clone())));
    }

    fn probability_at(&self, x: &Value, y: &Value) -> Option<&Value> {
        self.probabilities.get(y.as_u64()? as usize)?.get(x.as_u64()? as usize)
    }
}

/// Reduces random samples to their number and their distinct layouts. Each case draws so many
/// samples that every possible layout appears.
fn summarise_samples(reply: &mut Fields) {
    if let Some(Value::Array(layouts)) = reply.get_mut("layouts") {
        let count = layouts.len();
        layouts.sort_by_key(Value::to_string);
        layouts.dedup();
        reply.insert("layouts drawn".into(), count.into());
    }
}

/// Removes keys from a reply, and from the entries of its `moves`.
fn remove(reply: &mut Fields, keys: &[&str]) {
    reply.retain(|key, _| !keys.contains(&key.as_str()));
    let entries = reply.get_mut("moves").and_then(Value::as_array_mut).into_iter().flatten();
    entries.filter_map(Value::as_object_mut).for_each(|entry| remove(entry, keys));
}

const COMMANDS_SHOWN: usize = 12;
/// Of a larger board, this many rows and columns around the first difference are drawn.
const WINDOW: usize = 30;

/// The rows or columns to draw around `centre`, of a board that has `length` of them.
pub fn window(centre: usize, length: usize) -> Range<usize> {
    let start = centre.saturating_sub(WINDOW / 2).min(length.saturating_sub(WINDOW));
    start..length.min(start + WINDOW)
}

/// The commands that lead to the last of `exchanges`, and that one.
pub fn lead_up(exchanges: &[Exchange]) -> String {
    let skipped = exchanges.len().saturating_sub(COMMANDS_SHOWN);
    let line =
        |exchange: &Exchange| format!("  > {}\n", clip(&String::from_utf8_lossy(exchange.command)));
    let gap = if skipped > 0 { format!("  ({skipped} earlier commands)\n") } else { String::new() };
    gap + &exchanges[skipped..].iter().map(line).collect::<String>()
}

pub fn command(line: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(line))
}

pub fn difference(Difference { expected, actual, .. }: &Difference) -> String {
    let Some(expected) = expected else {
        return "  the file has no JSON reply here: --update fills it in\n".into();
    };
    let (mut expected, mut actual) = (expected.clone(), actual.clone());
    let mut boards = String::new();
    for key in ["board", "layout"] {
        if let Some((ours, theirs)) = grid(&expected, key).zip(grid(&actual, key)) {
            boards += &side_by_side(&ours, &theirs);
            expected.remove(key);
            actual.remove(key);
        }
    }
    changed_lines(&one_per_line(&expected), &one_per_line(&actual)) + &boards
}

pub fn clip(line: &str) -> String {
    line.chars().take(200).collect()
}

fn changed_lines(expected: &str, actual: &str) -> String {
    let diff =
        similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(expected, actual);
    let hunks = diff.unified_diff().context_radius(0).to_string();
    let lines = hunks.lines().filter(|line| !line.starts_with("@@"));
    lines.take(100).map(|line| format!("  {}\n", clip(line))).collect()
}

/// A reply with each field, and each item of a list, on a line of its own.
fn one_per_line(reply: &Fields) -> String {
    let lines = |(key, value): (&String, &Value)| match value {
        Value::Array(rows) if !rows.is_empty() => {
            rows.iter().enumerate().map(|(y, row)| format!("{key}[{y}]: {row}\n")).collect()
        }
        Value::Object(fields) if !fields.is_empty() => {
            one_per_line(fields).lines().map(|line| format!("{key}.{line}\n")).collect()
        }
        _ => format!("{key}: {value}\n"),
    };
    reply.iter().map(lines).collect()
}

fn grid(reply: &Fields, key: &str) -> Option<Vec<Vec<u8>>> {
    let cell = |c: char| if c.is_ascii_graphic() { c as u8 } else { b'?' };
    let row = |row: &Value| Some(row.as_str()?.chars().map(cell).collect());
    reply.get(key)?.as_array()?.iter().map(row).collect()
}

/// Both boards, and a third that marks the cells in which they differ. Empty if there are none.
fn side_by_side(expected: &[Vec<u8>], actual: &[Vec<u8>]) -> String {
    let at = |board: &[Vec<u8>], x: usize, y: usize| {
        *board.get(y).and_then(|row| row.get(x)).unwrap_or(&b' ')
    };
    let height = expected.len().max(actual.len());
    let Some(first_y) = (0..height).find(|&y| expected.get(y) != actual.get(y)) else {
        return String::new();
    };
    let width = expected.iter().chain(actual).map(Vec::len).max().unwrap_or(0);
    let differs = |x, y| at(expected, x, y) != at(actual, x, y);
    let first_x = (0..width).find(|&x| differs(x, first_y)).unwrap_or(0);
    let (columns, rows) = (window(first_x, width), window(first_y, height));
    let panel = columns.len().max("expected".len());
    let mut text =
        format!("  {:panel$}  {:panel$}  first at ({first_x}, {first_y})\n", "expected", "got");
    for y in rows {
        let draw = |cell: &dyn Fn(usize) -> u8| {
            columns.clone().map(cell).map(char::from).collect::<String>()
        };
        let [ours, theirs] = [expected, actual].map(|board| draw(&|x| at(board, x, y)));
        let marks = draw(&|x| if differs(x, y) { b'^' } else { b'-' });
        text += &format!("  {ours:panel$}  {theirs:panel$}  {marks}\n");
    }
    text
}
