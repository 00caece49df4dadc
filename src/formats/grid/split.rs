//! Cuts lines into cells, with one delimiter for the whole file.

use super::token::Token;
use crate::board::MAX_SIDE;
use crate::error::{Result, error, excerpt, refuse};

/// This is enough for the widest board as `numpy.savetxt` writes it.
const MAX_LINE_BYTES: usize = 64 * MAX_SIDE;
const DELIMITERS: [char; 3] = [';', '\t', ','];

pub struct Row {
    pub line: usize,
    pub cells: Vec<Token>,
    /// The text of the first `Token::Word`, for an error message.
    pub unknown_word: Option<String>,
}

/// Rows without their common margins.
pub struct Table {
    pub rows: Vec<Row>,
    pub delimiter: Delimiter,
    /// How many empty cells were taken off the left of each row.
    pub margin: usize,
    pub blanks: Blanks,
    /// Whether each row's first cell stands apart from the rest, as a label would.
    pub has_first_column: bool,
    /// Whether a word stands before cells that have no delimiter, as in `1 ..*`. It must be a label.
    pub needs_labels: bool,
}

/// Where a grid has blank space. It matters because some programs print a 0 as a blank.
#[derive(Clone, Copy, Default)]
pub struct Blanks {
    pub left: bool,
    pub right: bool,
    pub above: bool,
    pub below: bool,
    pub inside: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    Csv(u8),
    Spaces,
    /// Each character of a line's last word is a cell. A word before that can only be a label.
    None,
}

pub fn split(lines: &[(usize, String)]) -> Result<Table> {
    if let Some((line, _)) = lines.iter().find(|(_, text)| text.len() > MAX_LINE_BYTES) {
        refuse!(LimitExceeded, "line {line} is too long for a row of at most {MAX_SIDE} cells");
    }
    let texts = || lines.iter().map(|(_, text)| unquoted(text));
    let delimiter = choose_delimiter(texts());
    let mut rows = Vec::new();
    for ((line, _), text) in lines.iter().zip(texts()) {
        if delimiter == Delimiter::None || !is_border(text) {
            rows.push(split_row(*line, text, delimiter)?);
        }
    }
    let mut blanks = Blanks::default();
    let indent = |row: &Row| row.cells.iter().take_while(|&&cell| cell == Token::Empty).count();
    let margin = rows.iter().map(indent).min().unwrap_or(0);
    for row in &mut rows {
        row.cells.drain(..margin);
        while row.cells.pop_if(|cell| *cell == Token::Empty).is_some() {
            blanks.right = true;
        }
    }
    blanks.left = margin > 0;
    if !matches!(delimiter, Delimiter::Csv(_)) {
        // Between spaces a cell is two characters wide, so a single space cannot be a zero.
        let blank = if delimiter == Delimiter::Spaces { "  " } else { " " };
        blanks.left |= texts().any(|text| text.starts_with(blank) || text.starts_with(DELIMITERS));
        blanks.right |= texts().any(|text| text.ends_with(blank) || text.ends_with(DELIMITERS));
        blanks.inside = texts().any(has_uneven_gaps);
    }
    let has_first_column =
        delimiter != Delimiter::None || texts().skip(1).all(|text| words(text).count() > 1);
    let needs_labels = delimiter == Delimiter::None && texts().any(|text| words(text).count() > 1);
    Ok(Table { rows, delimiter, margin, blanks, has_first_column, needs_labels })
}

/// A spreadsheet quotes a whole row that was pasted into one of its cells.
fn unquoted(line: &str) -> &str {
    let inside = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(line)
}

/// A comma beside semicolons or tabs is a decimal mark. A tab after a comma is only white space.
fn choose_delimiter<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Delimiter {
    let trimmed = || lines.clone().map(|line| line.trim_matches(is_padding));
    for delimiter in DELIMITERS {
        let is_white_space = |line: &str| delimiter == '\t' && line.contains(",\t");
        if trimmed().any(|line| line.contains(delimiter) && !is_white_space(line)) {
            return Delimiter::Csv(delimiter as u8);
        }
    }
    // One or two words may be cells, or a label and a run of cells such as `..*`.
    let is_run = |word| Token::parse(word).symbol().is_none();
    let has_runs = || trimmed().filter_map(|line| words(line).last()).any(is_run);
    let is_boolean =
        |line: &str| ["true", "false"].iter().any(|word| line.eq_ignore_ascii_case(word));
    let is_padded = lines.clone().all(|line| line.contains(DELIMITERS));
    match trimmed().map(|line| words(line).take(3).count()).max() {
        Some(1) if trimmed().any(is_boolean) => Delimiter::Spaces,
        Some(3) => Delimiter::Spaces,
        Some(most_words) if (most_words == 2 || is_padded) && !has_runs() => Delimiter::Spaces,
        _ => Delimiter::None,
    }
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

/// Bars and colons separate words too, because they follow labels and divide Markdown tables.
fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| is_padding(c) || c == '|' || c == ':').filter(|word| !word.is_empty())
}

/// Whether a line is a border, such as `+-----+`. In a grid with a delimiter, `--` cannot be cells.
fn is_border(line: &str) -> bool {
    line.chars().all(|c| "-=+|:".contains(c) || is_padding(c))
        && (line.contains("--") || line.contains("=="))
}

fn split_row(line: usize, text: &str, delimiter: Delimiter) -> Result<Row> {
    let mut row = Row { line, cells: Vec::new(), unknown_word: None };
    let mut add = |word: &str| {
        let token = Token::parse(word);
        if token == Token::Word {
            row.unknown_word.get_or_insert_with(|| excerpt(word.trim()));
        }
        row.cells.push(token);
    };
    match delimiter {
        Delimiter::Csv(delimiter) => {
            let text = text.trim_end_matches(|c| c == ';' && delimiter != b';');
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .delimiter(delimiter)
                .from_reader(text.as_bytes());
            for record in reader.records() {
                let record = record.map_err(|cause| error!(BadArgument, "line {line}: {cause}"))?;
                record.iter().for_each(&mut add);
            }
        }
        Delimiter::Spaces => words(text).for_each(add),
        Delimiter::None => {
            let mut words = words(text);
            let run = words.next_back().unwrap_or_default();
            words.for_each(&mut add);
            run.trim_matches('"').split_inclusive(|_| true).for_each(add);
        }
    }
    if row.cells.len() > 2 * MAX_SIDE {
        refuse!(LimitExceeded, "line {line} has more than {MAX_SIDE} cells");
    }
    Ok(row)
}

/// Whether a gap has room for one more cell than another gap has.
fn has_uneven_gaps(line: &str) -> bool {
    let gaps = || line.trim().split(|c| c != ' ').map(str::len).filter(|&gap| gap > 0);
    gaps().max().zip(gaps().min()).is_some_and(|(widest, narrowest)| widest > 2 * narrowest)
}
