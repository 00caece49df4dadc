//! A position as JSMinesweeper saves it: a line `WxHxMINES`, then the rows.

use crate::board::{Position, Size};
use crate::error::{Result, refuse};
use crate::formats::grid;
use crate::formats::grid::{Options, body};

const SYMBOLS: &str = "012345678HFM?hfm";

pub fn recognise(text: &str) -> bool {
    // `1x2x1` can also be the first row of a grid.
    body(text).next().is_some_and(|(_, line)| header(line).is_some())
        && grid::read(text, &Options { settles_doubts: true, ..Options::default() }).is_err()
}

pub fn read(text: &str) -> Result<Position> {
    let mut lines = body(text);
    let Some([width, height, mines]) = lines.next().and_then(|(_, line)| header(line)) else {
        refuse!("the first line is not WxHxMINES, such as 30x16x99");
    };
    Size::new(width, height)?;
    let mut rows = Vec::new();
    for (line, row) in lines.take(height) {
        let row = row.trim();
        let found = row.len();
        if let Some((at, c)) = (1..).zip(row.chars()).find(|(_, c)| !SYMBOLS.contains(*c)) {
            refuse!("line {line}, cell {at}: {c:?} is not 0-8, H, F, M or ?");
        } else if found != width {
            refuse!("line {line} has {found} cells, but the first line says {width}");
        }
        rows.push(row.to_ascii_uppercase());
    }
    if rows.len() < height {
        refuse!("it is cut short: it has {} of {height} rows", rows.len());
    }
    Position::parse(&rows.join("/"), mines)
}

pub fn write(position: &Position) -> String {
    let rows = position.to_string().replace('.', "H").replace('X', "M").replace('/', "\n");
    format!("{}x{}\n{rows}", position.size(), position.mines())
}

fn header(line: &str) -> Option<[usize; 3]> {
    let numbers = line.splitn(3, ['x', 'X']).map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<usize>>>()?.try_into().ok()
}
