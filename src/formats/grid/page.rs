//! Finds a grid's lines among a code fence, titles and brackets.

use super::brackets;
use super::brackets::{has_brackets, is_array};
use super::split::is_padding;
use super::title::is_title;
use crate::board::MAX_SIDE;
use crate::error::{Result, refuse};
use crate::formats::all_lines;

/// It is far more than the rows, because the tests of a programming course list moves after the board.
const MAX_LINES: usize = 64 * MAX_SIDE;

pub const NO_BOARD: &str = "there is no board in it, in any known format";
const EMOJI_ADVICE: &str =
    "which cannot be read: write digits for numbers, M for a mine, and . for any other cell";

/// The lines that may be rows, and the titles around them. Each has its line number.
pub struct Page<'a> {
    pub lines: Vec<(usize, String)>,
    pub titles: Vec<(usize, &'a str)>,
    /// Whether the line just above the rows, or just below them, holds only spaces or empty cells.
    pub blank_above: bool,
    pub blank_below: bool,
    /// Whether the rows were in brackets. Such rows never have labels.
    pub is_array: bool,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let is_blank = |line: &str| line.chars().all(|c| is_padding(c) || c == '"');
        let mut lines: Vec<_> =
            all_lines(text).filter(|(_, line)| !is_blank(line)).take(MAX_LINES + 1).collect();
        if lines.len() > MAX_LINES {
            refuse!(LimitExceeded, "it has more than {MAX_SIDE} rows");
        }
        let is_fence = |(_, line): &(usize, &str)| {
            ["```", "~~~"].iter().any(|fence| line.trim().starts_with(fence))
        };
        lines = match lines.split(is_fence).collect::<Vec<_>>()[..] {
            [_, fenced, _] | [fenced] => fenced.to_vec(),
            _ => refuse!(BadArgument, "it needs one pair of code fences, around one board"),
        };

        let is_words = |&&(_, line): &&(usize, &str)| is_title(line) && !is_array(line);
        let top = lines.iter().take_while(is_words).count();
        let bottom = lines[top..].iter().rev().take_while(is_words).count();
        let mut titles = lines.split_off(lines.len() - bottom);
        titles.extend(lines.drain(..top));
        let Some((&(first, _), &(last, _))) = lines.first().zip(lines.last()) else {
            if [":bomb:", ":one:"].iter().any(|name| text.contains(name)) {
                refuse!(BadArgument, "it has the names of emoji, {EMOJI_ADVICE}");
            }
            refuse!(BadArgument, "{NO_BOARD}");
        };
        let has_blanks = |number| {
            all_lines(text).any(|(at, line)| at == number && !line.is_empty() && is_blank(line))
        };

        let is_array = lines.iter().any(|(_, line)| has_brackets(line));
        let lines: Vec<(usize, String)> = match lines[..] {
            _ if is_array => brackets::rows(&lines)?,
            [(line, rows)] => rows.splitn(MAX_LINES, '/').map(|row| (line, row.into())).collect(),
            _ => lines.iter().map(|&(line, row)| (line, row.into())).collect(),
        };
        // An emoji is often several characters, so any later error would name the wrong cause.
        if let Some((line, _)) = lines.iter().find(|(_, text)| text.contains(is_emoji)) {
            refuse!(BadArgument, "line {line} has emoji, {EMOJI_ADVICE}");
        }
        let (blank_above, blank_below) = (has_blanks(first - 1), has_blanks(last + 1));
        Ok(Self { lines, titles, blank_above, blank_below, is_array })
    }
}

fn is_emoji(c: char) -> bool {
    matches!(c, '\u{20e3}' | '\u{25a0}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}
