//! A difference, for people to read.

use std::time::Duration;

use serde_json::Value;

use super::compare::Difference;
use crate::error::excerpt;
use crate::protocol::promise::Fields;
use crate::protocol::transcript::Exchange;

const COMMANDS_SHOWN: usize = 12;
/// Of a larger board, this many rows and columns around the first difference are drawn.
const WINDOW: usize = 30;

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

fn clip(line: &str) -> String {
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
    let [columns, rows] = [(first_x, width), (first_y, height)].map(|(first, length)| {
        let start = first.saturating_sub(WINDOW / 2).min(length.saturating_sub(WINDOW));
        start..length.min(start + WINDOW)
    });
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
