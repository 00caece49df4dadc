//! A position as JSMinesweeper saves it: a line `WxHxMINES`, then the rows.

use crate::board::{Position, Size};
use crate::error::{Result, refuse};
use crate::formats::grid::{self, Doubts, body};

pub fn recognise(text: &str) -> bool {
    // `1x2x1` can also be the first row of a grid.
    body(text).next().is_some_and(|(_, line)| header(line).is_some())
        && grid::read_layout(text, Doubts::Ignore).is_err()
}

pub fn read(text: &str) -> Result<Position> {
    let mut lines = body(text);
    let Some([width, height, mines]) = lines.next().and_then(|(_, line)| header(line)) else {
        refuse!(BadArgument, "the first line is not WxHxMINES, such as 30x16x99");
    };
    Size::new(width, height)?;
    let mut rows = Vec::new();
    for (line, row) in lines.take(height).map(|(line, row)| (line, row.trim())) {
        if let Some((at, c)) =
            (1..).zip(row.chars()).find(|(_, c)| !"012345678HFM?hfm".contains(*c))
        {
            refuse!(BadArgument, "line {line}, cell {at}: {c:?} is not 0-8, H, F, M or ?");
        } else if row.len() != width {
            refuse!(
                BadArgument,
                "line {line} has {} cells, but the first line says {width}",
                row.len()
            );
        }
        rows.push(row.to_ascii_uppercase());
    }
    if rows.len() < height {
        refuse!(BadArgument, "it is cut short: it has {} of {height} rows", rows.len());
    }
    Position::parse(&rows.join("/"), mines)
}

pub fn write(position: &Position) -> String {
    let rows = position.to_string().replace('.', "H").replace('X', "M").replace('/', "\n");
    format!("{}x{}\n{rows}", position.size(), position.mines())
}

fn header(line: &str) -> Option<[usize; 3]> {
    let mut numbers = line.trim().split(['x', 'X']).map(|number| number.trim().parse().ok());
    let header = [numbers.next()??, numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(header)
}
