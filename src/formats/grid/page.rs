//! Finds a grid's lines among a code fence, titles, brackets and a line with its size.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::cells::{counts_up, is_bar, is_padding, token};
use super::meaning::{Marks, is_cell};
use crate::board::{MAX_SIDE, Size};
use crate::error::{Result, refuse};
use crate::formats::{all_lines, lines};

/// It is far more than the rows, because the tests of a programming course list moves after the board.
const MAX_LINES: usize = 64 * MAX_SIDE;
pub const NO_BOARD: &str = "there is no board in it, in any known format";
const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// A line's number, from 1, and its text.
pub type Line<'a> = (usize, Cow<'a, str>);

pub struct Page<'a> {
    /// Blank lines are kept, since they may be rows.
    lines: Vec<Line<'a>>,
    titles: Vec<(usize, &'a str)>,
    /// Whether the rows were in brackets or quotes, so that no blank in them is a margin.
    pub is_exact: bool,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str, marks: &Marks) -> Result<Self> {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let all: Vec<_> = all_lines(text).take(MAX_LINES + 1).collect();
        if all.len() > MAX_LINES {
            refuse!(LimitExceeded, "it has more than {MAX_SIDE} rows");
        }
        let is_fence = |(_, line): &(usize, &str)| {
            ["```", "~~~"].iter().any(|fence| line.trim().starts_with(fence))
        };
        let ([_, all, _] | [all]) = all.split(is_fence).collect::<Vec<_>>()[..] else {
            refuse!("it needs one pair of code fences, around one board");
        };
        // An emoji is often several characters, so any later error would name the wrong cause.
        let is_emoji = |c| matches!(c, '\u{20e3}' | '\u{1f000}'..='\u{1faff}');
        let has_emoji = |text: &str| {
            text.contains(":bomb:")
                || !text.is_ascii() && text.contains(is_emoji) && !is_title(text)
        };
        if let Some((line, _)) = all.iter().find(|(_, text)| has_emoji(text)) {
            refuse!("line {line} has emoji, or the names of emoji: write digits, M and . instead");
        }
        let has_comments = all.iter().any(|(_, line)| line.starts_with('#') && is_title(line));
        let is_words = |&(_, line): &(usize, &str)| {
            let is_array = ["[[", "]]", "{{"].iter().any(|pair| line.contains(pair))
                || line.trim_end().ends_with(OPENING);
            let is_stated = || pieces(line).all(|piece| marks.states(token(piece)));
            (is_title(line) && !is_array && !is_stated()) || (has_comments && line.trim() == "#")
        };
        let mut blocks =
            all.split(is_words).filter(|block| !block.iter().all(|(_, line)| is_blank(line)));
        let Some(block) = blocks.next() else { refuse!("{NO_BOARD}") };
        if let Some([(line, _), ..]) = blocks.next() {
            refuse!("line {} has words between rows: give one board", line - 1);
        }
        let filled: Vec<_> = block.iter().copied().filter(|(_, line)| !is_blank(line)).collect();
        let is_exact = filled.iter().any(|(_, line)| line.contains(OPENING));
        let lines = match filled[..] {
            _ if is_exact => (1..).zip(array_rows(&filled)?.into_iter().map(Cow::from)).collect(),
            // A `/` that is not between rows is a zero.
            [(_, rows)] if rows.contains('/') && !rows.split('/').any(is_blank) => {
                (1..).zip(rows.trim().splitn(MAX_LINES, '/').map(Cow::from)).collect()
            }
            _ => block.iter().map(|&(line, row)| (line, unquoted(row).into())).collect(),
        };
        let is_outside =
            |(line, _): &&(usize, &str)| !(block[0].0..=block[block.len() - 1].0).contains(line);
        Ok(Self { lines, titles: all.iter().filter(is_outside).copied().collect(), is_exact })
    }

    /// All the lines, and then the lines below each size that it may begin with. A size may be spread
    /// over several lines.
    pub fn bodies(&self) -> Result<Vec<(Option<SizeLine>, &[Line<'a>])>> {
        let (mut bodies, mut numbers) = (vec![(None, &self.lines[..])], Vec::new());
        let filled = self.lines.iter().enumerate().filter(|(_, (_, text))| !is_blank(text));
        for (index, (line, text)) in filled.take(if self.is_exact { 0 } else { 3 }) {
            let Some(more) = whole_numbers(text).filter(|_| index + 1 < self.lines.len()) else {
                break;
            };
            numbers.extend(more);
            let size_line = SizeLine { line: *line, numbers: numbers.clone() };
            bodies.push((Some(size_line), without_moves(&self.lines[index + 1..])?));
        }
        Ok(bodies)
    }

    /// Fails if a title could also be a row with unknown marks, such as `EERE`. A real word is
    /// capitalised, or has more kinds of letter than a row has kinds of mark.
    pub fn check_titles(&self, width: usize) -> Result<()> {
        for (line, title) in &self.titles {
            let kinds: BTreeSet<_> = title.chars().filter(|c| c.is_alphabetic()).collect();
            let is_capitalised = title.starts_with(char::is_uppercase)
                && title.chars().skip(1).all(char::is_lowercase);
            let is_row = pieces(title).count() == width
                && pieces(title).all(|piece| piece.chars().count() == 1);
            if is_row && !is_capitalised && (1..3).contains(&kinds.len()) {
                refuse!(
                    "line {line} could be a title, or a row of unknown marks: delete it or correct it"
                );
            }
        }
        Ok(())
    }
}

pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| is_padding(c) || c == '"')
}

/// A spreadsheet quotes a whole row that was pasted into one of its cells.
fn unquoted(line: &str) -> &str {
    let inside =
        line.trim_matches(is_padding).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(line)
}

/// The lines that are not blank, without any titles at the top.
pub fn body(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).skip_while(|(_, line)| is_title(line))
}

/// Whether a line is words rather than cells. A row with a typing mistake must not pass as a title.
fn is_title(line: &str) -> bool {
    let line = line.trim().trim_start_matches("--").trim_end_matches("--");
    let is_word = |word: &str| {
        let is_marks =
            || word.chars().all(|c| is_cell(c.to_ascii_uppercase())) || is_cell(token(word));
        word.len() > 2 && !is_marks() && !line.chars().all(|c| c.is_ascii_hexdigit())
    };
    let is_grid = || {
        // Inside a word, a small letter is far more often a letter than a mark.
        let is_mark =
            |piece: &&str| is_cell(token(piece)) && !piece.starts_with(char::is_lowercase);
        2 * pieces(line).filter(is_mark).count() > pieces(line).count()
            || counts_up(&Vec::from_iter(pieces(line).map(token)))
    };
    // Excel names the delimiter of a CSV file in a first line such as `sep=;`.
    line.starts_with("sep=")
        || (line.split(|c: char| !c.is_alphabetic()).any(is_word) && !is_grid())
}

/// A line's words, or its characters if it is one word.
pub fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| is_padding(c) || is_bar(c) || "[]{}".contains(c);
    let is_one_word = !line.trim_matches(separates).contains(separates) && !is_cell(token(line));
    let words = line.split(separates).filter(|word| !word.is_empty());
    words.flat_map(move |word| word.split_inclusive(move |_| is_one_word))
}

/// The numbers above a grid, as in the tests of a programming course. They are the side of a square,
/// or both sides in either order. The mine count may follow, or stand alone.
pub struct SizeLine {
    pub line: usize,
    pub numbers: Vec<usize>,
}

impl SizeLine {
    pub fn fits(&self, size: Size) -> bool {
        let sides = [size.width(), size.height()];
        self.numbers.starts_with(&sides) || self.numbers.starts_with(&[sides[1], sides[0]])
    }

    /// One number, or a line of bits, is more likely a row if it can be one.
    pub fn could_be_row(&self) -> bool {
        self.numbers.len() == 1 || self.numbers.iter().all(|&number| number < 2)
    }

    /// The mine count, if there is one. Fails unless the numbers fit the rows.
    pub fn mines(&self, size: Size) -> Result<Option<usize>> {
        let (line, is_square) = (self.line, [self.numbers[0]; 2] == [size.width(), size.height()]);
        match self.numbers[..] {
            [_] if is_square => Ok(None),
            [_, _] if self.fits(size) => Ok(None),
            [_, _, mines] if self.fits(size) => Ok(Some(mines)),
            [_, mines] if is_square => Ok(Some(mines)),
            [mines] => Ok(Some(mines)),
            _ if self.fits(size) => refuse!(
                "line {line} may be a first click, but programs count its row and column in different ways: delete it"
            ),
            _ => refuse!("line {line} is neither a row nor the size of the {size} grid below it"),
        }
    }
}

/// The numbers in a line such as `9 9 10` or `30x16`, if it has up to three.
fn whole_numbers(line: &str) -> Option<Vec<usize>> {
    let words = line.splitn(2, ['x', 'X', '×']).flat_map(|part| part.split(is_padding));
    let words = words.filter(|word| !word.is_empty()).take(4);
    let numbers: Option<Vec<_>> = words.map(|word| word.trim_matches('"').parse().ok()).collect();
    numbers.filter(|numbers| (1..=3).contains(&numbers.len()))
}

/// Removes the moves that such a test lists last. They have spaces between numbers, unlike its rows.
fn without_moves<'a, 'b>(lines: &'a [Line<'b>]) -> Result<&'a [Line<'b>]> {
    let is_spaced = |text: &str| text.trim().contains(is_padding);
    let is_move = |(_, text): &Line| is_spaced(text) && whole_numbers(text).is_some();
    let rows = lines.iter().filter(|line| !is_move(line));
    let is_packed = lines
        .first()
        .is_some_and(|first| !is_move(first) && !first.1.contains("--") && first.1.is_ascii())
        && !rows.clone().any(|(_, text)| is_spaced(text));
    let Some(end) = lines.iter().position(is_move).filter(|_| is_packed) else { return Ok(lines) };
    if lines[end..].iter().any(|line| !is_blank(&line.1) && whole_numbers(&line.1).is_none()) {
        refuse!("line {} begins another board: give one board", lines[end].0);
    }
    Ok(&lines[..end])
}

/// The rows of an array as JSON, Python, NumPy and C print it. NumPy wraps a long
/// row over several lines. Text beside the outermost brackets, such as `array(`, is ignored.
fn array_rows(lines: &[(usize, &str)]) -> Result<Vec<String>> {
    let (mut rows, mut row, mut depth) = (Vec::new(), None::<String>, 0);
    for &(line, text) in lines {
        // A declaration's own brackets, as in `int board[3][5] =`, hold no cells.
        let text = text.rsplit_once(" =").filter(|_| depth == 0).map_or(text, |(_, value)| value);
        if depth == 0 && !text.contains(OPENING) && !text.trim().is_empty() {
            refuse!("line {line} is outside the brackets: give one board");
        }
        let mut outermost_pairs = 0;
        for c in text.chars().chain([' ']) {
            if OPENING.contains(&c) {
                outermost_pairs += usize::from(depth == 0);
                depth += 1;
                let is_inside_row =
                    row.replace(String::new()).is_some_and(|cells| !is_blank(&cells));
                if depth > 2 || outermost_pairs > 1 || is_inside_row {
                    refuse!("line {line}: each row must be in one pair of brackets");
                }
            } else if CLOSING.contains(&c) && depth > 0 {
                depth -= 1;
                rows.extend(row.take());
                if rows.len() > MAX_SIDE {
                    refuse!(LimitExceeded, "it has more than {MAX_SIDE} rows");
                }
            } else if let Some(cells) = &mut row {
                cells.push(c);
            } else if depth > 0 && c != ',' && !c.is_whitespace() {
                refuse!(
                    "line {line}: {c:?} is not inside a row. NumPy prints a large array whole only if asked to"
                );
            }
        }
        let ends_array = depth == 0 && text.matches(CLOSING).count() > 1;
        if ends_array && lines.last().is_some_and(|&(last, _)| last != line) {
            refuse!("the array ends on line {line}, and more follows: give one board");
        }
    }
    if depth > 0 {
        refuse!("it is cut short: a bracket is never closed");
    }
    let is_one_list =
        lines.iter().map(|(_, text)| text.matches(OPENING).count()).sum::<usize>() == 1;
    let with_bars = |row: &String| match strings(row) {
        cells if cells.is_empty() => {
            row.split(is_padding).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join("|")
        }
        cells => cells.join("|"),
    };
    Ok(match &rows[..] {
        [list] if is_one_list && !strings(list).is_empty() => strings(list),
        _ => rows.iter().map(|row| format!("|{}|", with_bars(row))).collect(),
    })
}

/// The quoted strings in a list.
fn strings(list: &str) -> Vec<String> {
    let unescaped =
        |text: &str| serde_json::from_str(&format!("\"{text}\"")).unwrap_or(text.into());
    list.split(['"', '\'']).skip(1).step_by(2).map(unescaped).collect()
}
