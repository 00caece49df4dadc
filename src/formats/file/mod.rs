//! The files that other programs keep boards and positions in. `docs/formats.md` describes them.

mod grid;
mod link;
mod mbf;
mod mine;
mod rawvf;
mod script;

use std::borrow::Cow;

use crate::board::{Layout, Position};
use crate::error::{Result, refuse};
use crate::keyword::{Keyword, keywords};

/// Room for the largest board, saved from a spreadsheet with every cell quoted.
pub const MAX_FILE_BYTES: usize = 80 << 20;

keywords! {
    pub enum Format {
        Script = "script",
        Grid = "grid",
        Mbf = "mbf",
        MbfHex = "mbf-hex",
        Link = "link",
        Mine = "mine",
        Rawvf = "rawvf",
    }
}

#[derive(Debug, PartialEq)]
pub enum Content {
    Board(Layout),
    Position(Position),
}

/// Reads a file in the given format, or in the one format that it can be.
pub fn read(bytes: &[u8], format: Option<Format>) -> Result<Content> {
    let text = decode(bytes);
    let content = match format {
        Some(format) => read_as(format, bytes, &text)?,
        None => detect(bytes, &text)?,
    };
    if matches!(&content, Content::Board(layout) if layout.mines() == layout.size().area()) {
        refuse!(TooManyMines, "every cell is a mine, and a board needs a safe one");
    }
    Ok(content)
}

pub fn write(content: &Content, format: Format) -> Result<Vec<u8>> {
    let text = match (format, content) {
        (Format::Script, _) => script::write(content),
        (Format::Mine, Content::Position(position)) => mine::write(position)?,
        (Format::Grid, Content::Board(layout)) => layout.rows().collect::<Vec<_>>().join("\n"),
        (Format::Mbf, Content::Board(layout)) => return mbf::write(layout),
        (Format::MbfHex, Content::Board(layout)) => mbf::write_hex(layout)?,
        (Format::Link, Content::Board(layout)) => link::write(layout)?,
        (Format::Rawvf, _) => refuse!(BadArgument, "rawvf is a replay, which can only be read"),
        (_, Content::Board(_)) => {
            refuse!(BadArgument, "{format} holds a position, and this is a board")
        }
        (_, Content::Position(_)) => {
            refuse!(BadArgument, "{format} holds a board, and this is a position")
        }
    };
    Ok((text + "\n").into())
}

fn read_as(format: Format, bytes: &[u8], text: &str) -> Result<Content> {
    Ok(Content::Board(match format {
        Format::Script => return script::read(text),
        Format::Mine => return mine::read(text).map(Content::Position),
        Format::Grid => grid::read(text)?,
        Format::Mbf => mbf::read(bytes)?,
        Format::MbfHex => mbf::read_hex(text)?,
        Format::Link => link::read(text)?,
        Format::Rawvf => rawvf::read(text)?,
    }))
}

fn detect(bytes: &[u8], text: &str) -> Result<Content> {
    if let Ok(layout) = mbf::read(bytes) {
        return Ok(Content::Board(layout));
    }
    let format = match text {
        _ if rawvf::recognise(text) => Format::Rawvf,
        _ if text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) => {
            Format::Mbf
        }
        _ if script::recognise(text) => Format::Script,
        _ if mine::recognise(text) => Format::Mine,
        _ if link::recognise(text) => Format::Link,
        _ => return detect_grid_or_hex(text).map(Content::Board),
    };
    read_as(format, bytes, text)
}

fn detect_grid_or_hex(text: &str) -> Result<Layout> {
    match (grid::read(text), mbf::read_hex(text)) {
        (Ok(_), Ok(_)) => {
            refuse!(BadArgument, "this can be read as grid or as mbf-hex: say which with --from")
        }
        (Ok(layout), _) => grid::check_unambiguous(text).map(|()| layout),
        (_, Ok(layout)) => Ok(layout),
        (Err(_), Err(error)) if mbf::resembles_hex(text) => Err(error),
        (Err(error), _) => Err(error),
    }
}

/// The bytes as text. Only names in a replay are ever other than ASCII, so nothing is lost in them.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>(),
        )
    };
    match bytes.strip_suffix(b"\x1a").unwrap_or(bytes) {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        all @ [1..=127, 0, 1..=127, 0, ..] => utf16(all, u16::from_le_bytes).into(),
        all @ [0, 1..=127, 0, 1..=127, ..] => utf16(all, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// The lines that are not blank, with their numbers from 1, whichever way they end.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines =
        (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')));
    lines.filter(|(_, line)| !line.trim().is_empty())
}

/// Those lines, less any titles at the top.
fn body(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).skip_while(|(_, line)| is_title(line))
}

/// Whether a line is words rather than cells. A row with a slip in it must be an error, not a title.
fn is_title(line: &str) -> bool {
    let is_strange = |c: &char| c.is_alphabetic() && !"mxohabcdef".contains(c.to_ascii_lowercase());
    let letters = line.chars().filter(|c| c.is_alphabetic());
    let has_words = letters.clone().count() >= 3 && letters.clone().any(|c| is_strange(&c));
    let cells = grid::split(line).filter(|cell| !cell.is_empty());
    let (marks, all) = cells.fold((0, 0), |(marks, all), cell| {
        (marks + usize::from(grid::mark(cell).is_some()), all + 1)
    });
    line.starts_with("sep=") || has_words && 2 * marks <= all
}

impl std::str::FromStr for Format {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        Self::from_word(word).ok_or_else(|| format!("use {}", Self::choices()))
    }
}

#[cfg(test)]
mod tests;
