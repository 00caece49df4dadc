//! A board in a URL's query: `b` is the size, and `m` the mines as a bitmap in base 32.

use crate::board::{Layout, Size};
use crate::error::{Result, error, excerpt, refuse};

/// The pages that take these links refuse a larger board.
pub const LONGEST_SIDE_READ_ELSEWHERE: usize = 100;
const CELLS_PER_DIGIT: usize = 5;
const PRESETS: [(&str, (usize, usize)); 3] = [("1", (9, 9)), ("2", (16, 16)), ("3", (30, 16))];

pub fn recognise(text: &str) -> bool {
    // The first test is far quicker, which matters for a large grid.
    text.contains('=') && ["b=", "m="].iter().any(|key| values(text, key).next().is_some())
}

pub fn read(text: &str) -> Result<Layout> {
    let value = |key| match values(text, key).take(2).collect::<Vec<_>>()[..] {
        [value] => Ok(value),
        [] => Err(error!("the link has no {key}")),
        _ => Err(error!("{key} comes twice: give one link")),
    };
    let (code, bitmap) = (value("b=")?, value("m=")?);
    let Some((width, height)) = decode_size(code) else {
        let code = excerpt(code);
        refuse!("b={code} is not a size: it must be 1, 2, 3, or the width and then the height");
    };
    let size = Size::new(width, height)?;
    let (needed, found) = (size.area().div_ceil(CELLS_PER_DIGIT), bitmap.chars().count());
    if found != needed {
        refuse!("m has {found} characters, but {size} takes {needed}");
    }
    let mut mines = Vec::new();
    for (place, c) in (1..).zip(bitmap.chars()) {
        let Some(digit) = c.to_digit(32) else {
            refuse!("character {place} of m is {c:?}, not 0-9 or a-v");
        };
        mines.extend((0..CELLS_PER_DIGIT).rev().map(|bit| digit >> bit & 1 == 1));
    }
    if mines[size.area()..].contains(&true) {
        refuse!(OutOfBounds, "character {found} of m puts a mine off the board");
    }
    Ok(Layout::from_flags(size, mines.into_iter()))
}

pub fn write(layout: &Layout) -> Result<String> {
    let (size, width, height) = (layout.size(), layout.width(), layout.height());
    let code = match PRESETS.iter().find(|(_, preset)| *preset == (width, height)) {
        Some((code, _)) => code.to_string(),
        None => format!("{width}{height:0digits$}", digits = width.to_string().len()),
    };
    if decode_size(&code) != Some((width, height)) {
        refuse!("a link cannot hold {size}: b={code} would be read as another size");
    }
    let mines: Vec<_> = size.cells().map(|cell| layout.has_mine(cell)).collect();
    let mut link = format!("b={code}&m=");
    for cells in mines.chunks(CELLS_PER_DIGIT) {
        let bits = cells.iter().fold(0, |bits, &mine| bits << 1 | u32::from(mine));
        let padding = CELLS_PER_DIGIT - cells.len();
        link.push(char::from_digit(bits << padding, 32).expect("five bits are one digit"));
    }
    Ok(link)
}

fn values<'a>(text: &'a str, key: &str) -> impl Iterator<Item = &'a str> {
    let separates = |c: char| c.is_whitespace() || "?&#;\"'<>()".contains(c);
    text.split(separates).filter_map(move |pair| pair.strip_prefix(key))
}

fn decode_size(code: &str) -> Option<(usize, usize)> {
    if let Some(&(_, sides)) = PRESETS.iter().find(|(preset, _)| *preset == code) {
        return Some(sides);
    }
    let (width, height) = code.split_at_checked(code.len() / 2)?;
    Some((width.parse().ok()?, height.parse().ok()?))
}
