//! Cuts lines into cells, with one delimiter for the whole file.

use super::token::Token;
use crate::board::MAX_SIDE;
use crate::error::{Result, error, excerpt, refuse};

/// Room for the widest board as `numpy.savetxt` writes it.
const MAX_LINE_BYTES: usize = 64 * MAX_SIDE;
const DELIMITERS: [char; 3] = [';', '\t', ','];

pub struct Row {
    pub line: usize,
    pub cells: Vec<Token>,
    /// The first word that is no cell and no label, for a message.
    pub stray: Option<String>,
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
    /// Whether it stands apart from a run of cells, and so can be nothing but a label.
    pub needs_labels: bool,
}

/// Where there is empty room, which in some programs' output stands for zeros.
#[derive(Clone, Copy, Default)]
pub struct Blanks {
    pub left: bool,
    pub right: bool,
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
        if delimiter == Delimiter::None || !is_rule(text) {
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
        // Between spaces a cell is two characters wide, so one space is no room for a zero.
        let room = if delimiter == Delimiter::Spaces { "  " } else { " " };
        blanks.left |= texts().any(|text| text.starts_with(room) || text.starts_with(DELIMITERS));
        blanks.right |= texts().any(|text| text.ends_with(room) || text.ends_with(DELIMITERS));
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

/// A comma beside semicolons or tabs is a decimal mark. A tab after a comma is only space.
fn choose_delimiter<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Delimiter {
    let is_padded = lines.clone().all(|line| line.contains(DELIMITERS));
    let mut insides = lines.map(|line| line.trim_matches(is_padding));
    let divides = |delimiter: &char| {
        insides
            .clone()
            .any(|line| line.contains(*delimiter) && !(*delimiter == '\t' && line.contains(",\t")))
    };
    if let Some(delimiter) = DELIMITERS.into_iter().find(divides) {
        return Delimiter::Csv(delimiter as u8);
    }
    let most_words = insides.clone().map(|line| words(line).take(3).count()).max();
    let ends_in_run =
        |line| words(line).last().is_some_and(|word| Token::parse(word).symbol().is_none());
    let is_boolean =
        |line: &str| ["true", "false"].iter().any(|word| line.eq_ignore_ascii_case(word));
    match most_words {
        Some(1) if insides.clone().any(is_boolean) => Delimiter::Spaces,
        Some(3) => Delimiter::Spaces,
        Some(words) if (words == 2 || is_padded) && !insides.any(ends_in_run) => Delimiter::Spaces,
        _ => Delimiter::None,
    }
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

/// A bar or a colon sets off a label, and bars rule a Markdown table.
fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| is_padding(c) || c == '|' || c == ':').filter(|word| !word.is_empty())
}

/// A line such as `+-----+`. Two dashes together are no cells where cells are set apart.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=+|:".contains(c) || is_padding(c))
        && (line.contains("--") || line.contains("=="))
}

fn split_row(line: usize, text: &str, delimiter: Delimiter) -> Result<Row> {
    let mut row = Row { line, cells: Vec::new(), stray: None };
    let mut add = |word: &str| {
        let token = Token::parse(word);
        if token == Token::Word {
            row.stray.get_or_insert_with(|| excerpt(word.trim()));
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
                record
                    .map_err(|cause| error!(BadArgument, "line {line}: {cause}"))?
                    .iter()
                    .for_each(&mut add);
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
