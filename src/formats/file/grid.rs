//! A board as a line of text for each row, in any of the usual dialects.

use super::lines::{DELIMITERS, EMPTY, body, mark, split};
use crate::board::{Layout, MAX_SIDE, Size};
use crate::error::{Result, excerpt, refuse};

const MINE_MARKS: &[u8] = b"*MX";
const SAFE_MARKS: &[u8] = b"._O";

struct Row {
    line: usize,
    cells: Vec<u8>,
}

pub fn read(text: &str) -> Result<Layout> {
    let rows = rows(text)?;
    let size = Size::new(rows[0].cells.len(), rows.len())?;
    let is_bitmap = rows.iter().flat_map(|row| &row.cells).all(|cell| b"01".contains(cell));
    let mine_marks = if is_bitmap { b"1" } else { MINE_MARKS };
    let cells = || {
        rows.iter().enumerate().flat_map(|(y, row)| {
            size.row(y).zip(&row.cells).map(|(cell, &mark)| (cell, mark, row.line))
        })
    };
    let mut layout = Layout::empty(size);
    cells()
        .filter(|(_, mark, _)| mine_marks.contains(mark))
        .for_each(|(cell, ..)| layout.toggle(cell));
    for (cell, digit, line) in cells().filter(|(_, mark, _)| !is_bitmap && mark.is_ascii_digit()) {
        let (shown, found, place) = (digit - b'0', layout.number(cell), size.xy(cell).0 + 1);
        if shown != found {
            refuse!(
                BadArgument,
                "line {line}, cell {place} says {shown}, but touches {found} mines. A grid is a whole \
                 board with no labels; a game in progress needs the mine format, with its WxHxMINES line"
            );
        }
    }
    Ok(layout)
}

/// Refuses a grid whose first row could be labels, or in which one of two marks could mean something
/// else, such as a hidden cell.
pub fn check_unambiguous(text: &str) -> Result<()> {
    // pandas labels columns from 0. With more than two, the labels are no valid row.
    if let Some((line, first)) = body(text).next()
        && first.contains(DELIMITERS)
        && split(first).eq(["0", "1"])
    {
        refuse!(BadArgument, "line {line} could be column labels: delete it, or say --from grid");
    }
    let mut seen = [false; 256];
    rows(text)?.iter().flat_map(|row| &row.cells).for_each(|&mark| seen[usize::from(mark)] = true);
    for (marks, meaning) in [(MINE_MARKS, "mines"), (SAFE_MARKS, "safe cells")] {
        let used: Vec<_> = marks
            .iter()
            .filter(|&&mark| seen[usize::from(mark)])
            .map(|&mark| char::from(mark))
            .collect();
        if let [one, other, ..] = used[..] {
            refuse!(
                BadArgument,
                "programs disagree on {one:?} beside {other:?}: if both are {meaning}, say --from grid"
            );
        }
    }
    Ok(())
}

/// At least one row, all of one length, without the empty margins of a spreadsheet.
fn rows(text: &str) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    for (line, text) in body(text) {
        let cells = cells(line, text)?;
        if cells.iter().any(|&cell| cell != EMPTY) {
            Size::new(1, rows.len() + 1)?;
            rows.push(Row { line, cells });
        }
    }
    let indent = |row: &Row| row.cells.iter().take_while(|&&cell| cell == EMPTY).count();
    let Some(margin) = rows.iter().map(indent).min() else {
        refuse!(BadArgument, "there is no board in it, in any known format");
    };
    let has =
        |marks: &[u8]| rows.iter().flat_map(|row| &row.cells).any(|cell| marks.contains(cell));
    if has(MINE_MARKS) && has(b"12345678") && !has(b"0") && has(&[EMPTY]) {
        refuse!(BadArgument, "its empty cells could be zeros or a margin: write 0 in safe cells");
    }
    for row in &mut rows {
        row.cells = row.cells[margin..].trim_ascii_end().to_vec();
        if let Some(at) = row.cells.iter().position(|&cell| cell == EMPTY) {
            refuse!(
                BadArgument,
                "line {}, cell {} is empty: write . in safe cells",
                row.line,
                margin + at + 1
            );
        }
    }
    let (first, width) = (rows[0].line, rows[0].cells.len());
    if let Some(Row { line, cells }) = rows.iter().find(|row| row.cells.len() != width) {
        refuse!(BadArgument, "line {line} has {} cells, but line {first} has {width}", cells.len());
    }
    // Blank lines between all rows are double spacing. Between some, they divide two boards.
    let gap = |pair: &[Row]| pair[1].line - pair[0].line;
    let spacing = rows.windows(2).map(gap).min();
    if let Some(pair) = rows.windows(2).find(|pair| Some(gap(pair)) != spacing) {
        refuse!(BadArgument, "line {} is blank, inside the grid: give one board", pair[1].line - 1);
    }
    Ok(rows)
}

fn cells(line: usize, text: &str) -> Result<Vec<u8>> {
    let cell = |(place, word): (usize, &str)| match mark(word) {
        _ if place > 2 * MAX_SIDE => {
            refuse!(LimitExceeded, "line {line} has more than {MAX_SIDE} cells")
        }
        Some(mark) => Ok(mark),
        None => refuse!(
            BadArgument,
            "line {line}, cell {place}: '{}' is neither a mine (* M X) nor a safe cell (. _ o 0-8)",
            excerpt(word)
        ),
    };
    (1..).zip(split(text)).map(cell).collect()
}
