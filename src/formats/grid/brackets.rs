//! Arrays as JSON, Python, NumPy and C print them.

use crate::board::MAX_SIDE;
use crate::error::{Result, refuse};

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

pub fn has_brackets(line: &str) -> bool {
    line.contains(OPENING)
}

/// Whether a line begins or ends an array of rows, even if it has words such as `dtype` too.
pub fn is_array(line: &str) -> bool {
    ["[[", "]]", "{{"].iter().any(|pair| line.contains(pair)) || line.trim_end().ends_with(OPENING)
}

/// The text in each innermost pair of brackets, with the line that it starts on. NumPy wraps a long
/// row over several lines. Text beside the outermost pair, such as `array(`, is ignored.
pub fn rows(lines: &[(usize, &str)]) -> Result<Vec<(usize, String)>> {
    let mut rows: Vec<(usize, String)> = Vec::new();
    let mut row: Option<(usize, String)> = None;
    let mut depth = 0;
    for &(line, text) in lines {
        // A declaration's own brackets, as in `int board[3][5] =`, hold no cells.
        let text = text.rsplit_once(" =").filter(|_| depth == 0).map_or(text, |(_, value)| value);
        if depth == 0 && !has_brackets(text) && !text.trim().is_empty() {
            refuse!(BadArgument, "line {line} is outside the brackets: give one board");
        }
        let mut outermost_pairs = 0;
        for c in text.chars().chain([' ']) {
            if OPENING.contains(&c) {
                outermost_pairs += usize::from(depth == 0);
                depth += 1;
                let is_inside_row = row.is_some_and(|(_, cells)| !cells.trim().is_empty());
                row = Some((line, String::new()));
                if depth > 2 || outermost_pairs > 1 || is_inside_row {
                    refuse!(BadArgument, "line {line}: each row must be in one pair of brackets");
                }
            } else if CLOSING.contains(&c) && depth > 0 {
                depth -= 1;
                rows.extend(row.take());
                if rows.len() > MAX_SIDE {
                    refuse!(LimitExceeded, "it has more than {MAX_SIDE} rows");
                }
            } else if let Some((_, cells)) = &mut row {
                cells.push(c);
            } else if depth > 0 && c != ',' && !c.is_whitespace() {
                refuse!(
                    BadArgument,
                    "line {line}: {c:?} is not inside a row. NumPy prints a large array whole only if asked to"
                );
            }
        }
        let ends_array = depth == 0 && text.matches(CLOSING).count() > 1;
        if ends_array && lines.last().is_some_and(|&(last, _)| last != line) {
            refuse!(BadArgument, "the array ends on line {line}, and more follows: give one board");
        }
    }
    if depth > 0 {
        refuse!(BadArgument, "it is cut short: a bracket is never closed");
    }
    Ok(rows)
}
