//! Removes a grid's *frame*, which is its size line and its labels.

use super::labels::has_labels;
use super::page::{NO_BOARD, Page};
use super::size_line::{MOST_SIZE_NUMBERS, SizeLine, whole_numbers, without_moves};
use super::split::{Blanks, Delimiter, Row, Table, is_padding, split};
use super::title::could_be_row;
use super::token::Token;
use crate::board::Size;
use crate::error::{Error, Result, error, refuse};

/// The cells of a grid, with no frame.
pub struct Cells {
    pub size: Size,
    /// Row by row.
    pub symbols: Vec<u8>,
    /// The line that each row is on.
    lines: Vec<usize>,
    /// How many labels and empty cells stood before each row.
    margin: usize,
    /// The mine count in the size line.
    pub mines: Option<usize>,
    /// `None` if there was a frame, which proves that no row or column of blanks was lost.
    pub blanks: Option<Blanks>,
    /// Why the first line could be read in another way.
    pub doubt: Option<String>,
}

impl Cells {
    /// Where a cell is in the file.
    pub fn place(&self, index: usize) -> String {
        let (row, column) = (index / self.size.width(), index % self.size.width());
        format!("line {}, cell {}", self.lines[row], self.margin + column + 1)
    }
}

/// Gives `read` the cells as they stand, and then without each frame that they could have, until it
/// succeeds. So a line is removed only if it cannot be a row.
pub fn read_framed<T>(text: &str, read: impl Fn(&Cells) -> Result<T>) -> Result<T> {
    let page = Page::new(text)?;
    let mut failure = match read_labelled(&page.lines, &page, None, &read) {
        Ok(found) => return Ok(found),
        Err(error) => error,
    };
    // The size may be spread over several lines, with one number on each.
    let mut numbers = Vec::new();
    for (index, (line, text)) in page.lines.iter().enumerate().take(MOST_SIZE_NUMBERS) {
        let Some(more) = whole_numbers(text) else { break };
        numbers.extend(more);
        let size_line = SizeLine { line: *line, numbers: &numbers };
        let rows = without_moves(&page.lines[index + 1..]);
        match read_labelled(rows, &page, Some(size_line), &read) {
            Ok(found) => return Ok(found),
            // The first line was clearly meant as a size, so this error is the more helpful one.
            Err(error) if index == 0 && numbers.len() > 1 && starts_ragged(&page) => {
                failure = error
            }
            Err(_) => {}
        }
    }
    Err(failure)
}

/// Whether the first two lines have different numbers of cells.
fn starts_ragged(page: &Page) -> bool {
    let Some(Ok(table)) = page.lines.get(..2).map(split) else { return false };
    matches!(&table.rows[..], [first, second] if first.cells.len() != second.cells.len())
}

/// Tries the lines with no labels, and then with labels on both sides, at the top, and at the left.
fn read_labelled<T>(
    lines: &[(usize, String)],
    page: &Page,
    size_line: Option<SizeLine>,
    read: impl Fn(&Cells) -> Result<T>,
) -> Result<T> {
    const BAD_LABELS: &str =
        "its rows have a gap in them, and what comes before the gap is not a label";
    let table = &split(lines)?;
    let mut failure =
        error!(BadArgument, "{}", if table.needs_labels { BAD_LABELS } else { NO_BOARD });
    let read_without = |top, left| read(&cells(table, page, size_line, top, left)?);
    for (top, left) in [(0, 0), (1, 1), (1, 0), (0, 1)] {
        if (page.is_array && top + left > 0) || !has_labels(table, top, left) {
            continue;
        }
        match read_without(top, left) {
            Ok(_) if left > 0 && corner_could_be_label(table) && read_without(1, 0).is_ok() => {
                refuse!(
                    BadArgument,
                    "below the labels in line {}, the first column could be labels too, or cells: delete the labels",
                    table.rows[0].line
                )
            }
            Ok(found) => return Ok(found),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// A common tutorial prints a 0 in the corner, above its row labels. pandas prints the same 0 to label
/// the first column, in a CSV file or above a single row.
fn corner_could_be_label(table: &Table) -> bool {
    let is_like_pandas = matches!(table.delimiter, Delimiter::Csv(_)) || table.rows.len() == 2;
    is_like_pandas && table.rows[0].cells[0] == Token::Number(0) && has_labels(table, 1, 0)
}

/// The cells that remain without the first `top` rows and the first `left` columns.
fn cells(
    table: &Table,
    page: &Page,
    size_line: Option<SizeLine>,
    top: usize,
    left: usize,
) -> Result<Cells> {
    let (rows, margin) = (&table.rows[top..], table.margin + left);
    let (first, width) = (rows[0].line, rows[0].cells.len() - left);
    let size = Size::new(width, rows.len())?;
    let mut symbols = Vec::new();
    for row in rows {
        for (at, &token) in row.cells.iter().enumerate().skip(left) {
            symbols
                .push(token.symbol().ok_or_else(|| not_a_cell(row, token, table.margin + at + 1))?);
        }
        if row.cells.len() != left + width {
            let (line, found) = (row.line, row.cells.len() - left);
            refuse!(BadArgument, "line {line} has {found} cells, but line {first} has {width}");
        }
    }
    if let Some((line, _)) = page.titles.iter().find(|(_, title)| could_be_row(title, width)) {
        refuse!(
            BadArgument,
            "line {line} could be a title, or a row of unknown marks: delete it or correct it"
        );
    }
    check_one_board(rows)?;

    let lines = rows.iter().map(|row| row.line).collect();
    let mut cells = Cells { size, symbols, lines, margin, mines: None, blanks: None, doubt: None };
    if let Some(size_line) = size_line {
        cells.mines = size_line.check(size)?;
    } else if top + left == 0 {
        cells.blanks =
            Some(Blanks { above: page.blank_above, below: page.blank_below, ..table.blanks });
        cells.doubt =
            doubt_about_first_line(table, page).map(|doubt| format!("line {first} {doubt}"));
    }
    Ok(cells)
}

fn not_a_cell(row: &Row, token: Token, column: usize) -> Error {
    let place = format!("line {}, cell {column}", row.line);
    let word = match token {
        Token::Empty => return error!(BadArgument, "{place} is empty: write 0 or . in safe cells"),
        Token::Number(number) => number.to_string(),
        Token::Mark(mark) => char::from(mark).escape_debug().to_string(),
        Token::Word => row.unknown_word.clone().unwrap_or_default(),
    };
    error!(
        BadArgument,
        "{place}: '{word}' is not a mine (* # M X -1 9), a safe cell (. _ - o 0-8) or a hidden cell (? H U F)"
    )
}

/// Blank lines between all rows are only spacing. Blank lines between some rows separate two boards.
fn check_one_board(rows: &[Row]) -> Result<()> {
    let gap = |pair: &[Row]| pair[1].line - pair[0].line;
    let spacing = rows.windows(2).map(gap).min();
    if let Some(pair) = rows.windows(2).find(|pair| Some(gap(pair)) != spacing) {
        let line = pair[1].line - 1;
        refuse!(BadArgument, "line {line} is blank, inside the grid: give one board");
    }
    Ok(())
}

fn doubt_about_first_line(table: &Table, page: &Page) -> Option<&'static str> {
    let (_, text) = &page.lines[0];
    let is_only_line = page.lines.len() == 1;
    // pandas labels columns from 0. Three or more such labels are not a valid row, but one or two are.
    let is_zero = text.trim_matches(is_padding) == "0" && !page.is_array;
    let is_zero_one = table.rows[0].cells == [0, 1].map(Token::Number) && !text.contains('.');
    match table.delimiter {
        Delimiter::Csv(_) if is_zero_one && !is_only_line => {
            Some("could be column labels: delete it")
        }
        _ if is_zero && !is_only_line => Some("could be the label of the only column: delete it"),
        Delimiter::Csv(b';') if is_only_line && text.contains(',') => Some(
            "could be rows with ; between them, or one row with decimal commas: put rows on lines of their own",
        ),
        _ => None,
    }
}
