//! The board in a RAWVF replay: `Key: Value` lines, `Board:`, and rows of `*` and `0`.

use super::lines::lines;
use crate::board::{Layout, MAX_SIDE};
use crate::error::{Result, excerpt, refuse};

pub fn recognise(text: &str) -> bool {
    lines(text)
        .any(|(_, line)| value(line, "Width").is_some() || value(line, "RawVF_Version").is_some())
}

pub fn read(text: &str) -> Result<Layout> {
    let is_header = |(_, line): &(usize, &str)| value(line, "Board") != Some("");
    let after_header = lines(text).skip_while(is_header).skip(1);
    let mut rows: Vec<String> = Vec::new();
    for (line, row) in after_header.take_while(|(_, line)| !line.contains(':')).take(MAX_SIDE + 1) {
        let row = row.trim();
        if let Some((at, c)) = (1..).zip(row.chars()).find(|(_, c)| !"*0".contains(*c)) {
            refuse!(BadArgument, "line {line}, cell {at}: {c:?} is not * or 0");
        } else if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            refuse!(
                BadArgument,
                "line {line} has {} cells, but the first row has {}",
                row.len(),
                first.len()
            );
        }
        rows.push(row.replace('0', "."));
    }
    if rows.is_empty() {
        refuse!(BadArgument, "the replay has no rows after a 'Board:' line");
    }
    let layout: Layout = rows.join("/").parse()?;
    for (line, text) in lines(text).take_while(is_header) {
        for (key, found) in
            [("Width", layout.width()), ("Height", layout.height()), ("Mines", layout.mines())]
        {
            if let Some(stated) = value(text, key).filter(|stated| stated.parse() != Ok(found)) {
                refuse!(
                    BadArgument,
                    "line {line} says {key}: {}, but the board has {found}",
                    excerpt(stated)
                );
            }
        }
    }
    Ok(layout)
}

fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}
