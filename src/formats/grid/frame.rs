//! Takes off what is no cell: a size line, and labels.

use super::labels::has_labels;
use super::page::{EMOJI_ADVICE, Page};
use super::size_line::{MOST_SIZE_NUMBERS, Stated, whole_numbers, without_moves};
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
    /// The line that each row is on, and how many cells stand before each row's first.
    lines: Vec<usize>,
    margin: usize,
    /// What a size line said.
    pub mines: Option<usize>,
    /// `None` if labels or a size line prove that no row or column of blanks was lost.
    pub room: Option<Room>,
    /// Why the first line could be read in another way.
    pub doubt: Option<Error>,
}

/// Where there are blanks.
#[derive(Clone, Copy)]
pub struct Room {
    pub beside: Blanks,
    pub above: bool,
    pub below: bool,
}

impl Cells {
    /// Where a cell is in the file.
    pub fn place(&self, index: usize) -> String {
        let (row, column) = (index / self.size.width(), index % self.size.width());
        format!("line {}, cell {}", self.lines[row], self.margin + column + 1)
    }
}

/// Gives `read` the cells as they stand, and then without each frame that they could have, until it
/// finds them consistent. So a line is dropped only if it cannot be a row.
pub fn read_framed<T>(text: &str, read: impl Fn(&Cells) -> Result<T>) -> Result<T> {
    let page = Page::new(text)?;
    refuse_emoji(&page)?;
    let whole = split(&page.lines).and_then(|table| read_labelled(&table, &page, None, &read));
    let Err(mut failure) = whole else { return whole };
    let mut numbers = Vec::new();
    for (count, (line, text)) in page.lines.iter().enumerate().take(MOST_SIZE_NUMBERS) {
        let Some(more) = whole_numbers(text) else { break };
        numbers.extend(more);
        let stated = Stated { line: *line, numbers: &numbers };
        let rows = without_moves(&page.lines[count + 1..]);
        match split(rows).and_then(|table| read_labelled(&table, &page, Some(stated), &read)) {
            Ok(found) => return Ok(found),
            // A line of another shape than the next was meant as a size.
            Err(error) if count == 0 && numbers.len() > 1 && is_ragged(&page.lines) => {
                failure = error
            }
            Err(_) => {}
        }
    }
    Err(failure)
}

/// An emoji is often several characters, so any later error would name the wrong cause.
fn refuse_emoji(page: &Page) -> Result<()> {
    let is_emoji =
        |c: char| matches!(c, '\u{20e3}' | '\u{25a0}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    match page.lines.iter().find(|(_, text)| text.contains(is_emoji)) {
        Some((line, _)) => refuse!(BadArgument, "line {line} has emoji, {EMOJI_ADVICE}"),
        None => Ok(()),
    }
}

fn is_ragged(lines: &[(usize, String)]) -> bool {
    let widths = |pair| {
        split(pair).map(|table| table.rows.iter().map(|row| row.cells.len()).collect::<Vec<_>>())
    };
    lines
        .get(..2)
        .is_some_and(|pair| widths(pair).is_ok_and(|widths| widths.first() != widths.last()))
}

fn read_labelled<T>(
    table: &Table,
    page: &Page,
    stated: Option<Stated>,
    read: impl Fn(&Cells) -> Result<T>,
) -> Result<T> {
    let mut result = Err(match table.needs_labels {
        true => error!(
            BadArgument,
            "its rows have a gap in them, and what stands before it is no label"
        ),
        false => error!(BadArgument, "there is no board in it, in any known format"),
    });
    let read_without =
        |top, left| cells(table, page, stated, top, left).and_then(|cells| read(&cells));
    for (top, left) in [(0, 0), (1, 1), (1, 0), (0, 1)] {
        if result.is_err() && !(page.is_array && top + left > 0) && has_labels(table, top, left) {
            result = read_without(top, left);
            if result.is_ok()
                && left > 0
                && corner_could_be_label(table)
                && read_without(1, 0).is_ok()
            {
                refuse!(
                    BadArgument,
                    "below the labels in line {}, the first column could be labels too, or cells: delete the labels",
                    table.rows[0].line
                );
            }
        }
    }
    result
}

/// The tutorial prints a 0 in the corner, above its row labels. pandas prints the same 0 to label
/// the first column, in a CSV file or above a single row.
fn corner_could_be_label(table: &Table) -> bool {
    let is_like_pandas = matches!(table.delimiter, Delimiter::Csv(_)) || table.rows.len() == 2;
    is_like_pandas && table.rows[0].cells[0] == Token::Number(0) && has_labels(table, 1, 0)
}

fn cells(
    table: &Table,
    page: &Page,
    stated: Option<Stated>,
    top: usize,
    left: usize,
) -> Result<Cells> {
    let (rows, margin) = (&table.rows[top..], table.margin + left);
    let (first, width) = (rows[0].line, rows[0].cells.len() - left);
    let size = Size::new(width, rows.len())?;
    let mut symbols = Vec::new();
    for row in rows {
        for (at, token) in row.cells.iter().enumerate().skip(left) {
            symbols
                .push(token.symbol().ok_or_else(|| no_cell(row, *token, table.margin + at + 1))?);
        }
        if row.cells.len() != left + width {
            let (line, found) = (row.line, row.cells.len() - left);
            refuse!(BadArgument, "line {line} has {found} cells, but line {first} has {width}");
        }
    }
    if let Some((line, _)) = page.titles.iter().find(|(_, title)| could_be_row(title, width)) {
        refuse!(
            BadArgument,
            "line {line} could be a title, or a row of unknown marks: delete it or mend it"
        );
    }
    check_one_board(rows)?;

    let is_framed = top + left > 0 || stated.is_some();
    let room = Room { beside: table.blanks, above: page.blank_above, below: page.blank_below };
    Ok(Cells {
        size,
        symbols,
        lines: rows.iter().map(|row| row.line).collect(),
        margin,
        mines: stated.map(|stated| stated.check(size)).transpose()?.flatten(),
        room: (!is_framed).then_some(room),
        doubt: doubt(table, page).filter(|_| !is_framed),
    })
}

fn no_cell(row: &Row, token: Token, place: usize) -> Error {
    let word = match token {
        Token::Empty => {
            return error!(
                BadArgument,
                "line {}, cell {place} is empty: write 0 or . in safe cells", row.line
            );
        }
        Token::Number(number) => number.to_string(),
        Token::Mark(mark) => char::from(mark).escape_debug().to_string(),
        Token::Word => row.stray.clone().unwrap_or_default(),
    };
    error!(
        BadArgument,
        "line {}, cell {place}: '{word}' is no mine (* # M X -1 9), safe cell (. _ - o 0-8) or hidden one (? H U F)",
        row.line
    )
}

/// Lines between all rows are spacing or wrapping. Between some, they divide two boards.
fn check_one_board(rows: &[Row]) -> Result<()> {
    let gap = |pair: &[Row]| pair[1].line - pair[0].line;
    let spacing = rows.windows(2).map(gap).min();
    match rows.windows(2).find(|pair| Some(gap(pair)) != spacing) {
        Some(pair) => refuse!(
            BadArgument,
            "line {} is blank, inside the grid: give one board",
            pair[1].line - 1
        ),
        None => Ok(()),
    }
}

fn doubt(table: &Table, page: &Page) -> Option<Error> {
    let Row { line, cells, .. } = &table.rows[0];
    match (table.delimiter, &page.lines[..]) {
        // pandas labels columns from 0. With more than two, the labels are no valid row.
        (Delimiter::Csv(_), [(_, text), _, ..])
            if *cells == [0, 1].map(Token::Number) && !text.contains('.') =>
        {
            Some(error!(
                BadArgument / AmbiguousGrid,
                "line {line} could be column labels: delete it"
            ))
        }
        (_, [(_, text), _, ..]) if text.trim_matches(is_padding) == "0" && !page.is_array => {
            Some(error!(
                BadArgument / AmbiguousGrid,
                "line {line} could be the label of the only column: delete it"
            ))
        }
        (Delimiter::Csv(b';'), [(_, only)]) if only.contains(',') => Some(error!(
            BadArgument / AmbiguousGrid,
            "line {line} could be rows with ; between them, or one row with decimal commas: put rows on lines of their own"
        )),
        _ => None,
    }
}
