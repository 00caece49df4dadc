//! A position as JSMinesweeper saves it: a line `WxHxMINES`, then the rows.

use super::grid;
use super::lines::body;
use crate::board::{EXPLODED, MINE, Position, Size};
use crate::error::{Result, refuse};

pub fn recognise(text: &str) -> bool {
    // `1x2x1` can also be the first row of a grid.
    body(text).next().is_some_and(|(_, line)| header(line).is_some()) && grid::read(text).is_err()
}

pub fn read(text: &str) -> Result<Position> {
    let mut lines = body(text);
    let Some([width, height, mines]) = lines.next().and_then(|(_, line)| header(line)) else {
        refuse!(BadArgument, "the first line is not WxHxMINES, such as 30x16x99");
    };
    Size::new(width, height)?;
    let mut rows = Vec::new();
    for (line, row) in lines.take(height).map(|(line, row)| (line, row.trim())) {
        if let Some((at, c)) = (1..).zip(row.chars()).find(|(_, c)| !"012345678HFhf".contains(*c)) {
            refuse!(BadArgument, "line {line}, cell {at}: {c:?} is not 0-8, H or F");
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

pub fn write(position: &Position) -> Result<String> {
    let size = position.size();
    if let Some(cell) = size.cells().find(|&cell| matches!(position.symbol(cell), MINE | EXPLODED))
    {
        refuse!(
            BadArgument,
            "the mine format has no mark for the known mine at {:?}: use F",
            size.xy(cell)
        );
    }
    let rows = position.to_string().replace('.', "H").replace('/', "\n");
    Ok(format!("{size}x{}\n{rows}", position.mines()))
}

fn header(line: &str) -> Option<[usize; 3]> {
    let mut numbers = line.trim().split(['x', 'X']).map(|number| number.trim().parse().ok());
    let header = [numbers.next()??, numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(header)
}
