//! Which format a file is in, and what it holds.

use std::str::FromStr;

use super::lines::decode;
use super::{grid, link, mbf, mine, rawvf};
use crate::board::{Layout, Position};
use crate::error::{Error, Result, error, refuse};
use crate::keyword::{Keyword, keywords};

/// Room for the largest board, saved from a spreadsheet with every cell quoted.
pub const MAX_FILE_BYTES: usize = 80 << 20;

keywords! {
    /// A format of board file. It parses from and prints as its name in `minewire convert`.
    pub enum Format {
        /// The protocol's `load` or `analyze` line.
        Script = "script",
        /// A line of text for each row.
        Grid = "grid",
        /// The Minesweeper Board Format.
        Mbf = "mbf",
        /// The same in hex.
        MbfHex = "mbf-hex",
        /// A URL's query, with `b` and `m`.
        Link = "link",
        /// JSMinesweeper's positions.
        Mine = "mine",
        /// A replay as text. It can only be read.
        Rawvf = "rawvf",
    }
}

/// What a board file holds: a layout or a position.
///
/// ```
/// use minewire::{BoardFile, Format};
///
/// let file = BoardFile::read(b".*..\n...*\n")?;
/// assert_eq!(file.layout().unwrap().mined(), [(1, 0), (3, 1)]);
/// assert_eq!(file.write(Format::Link)?, b"b=42&m=84\n");
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFile(Content);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Board(Layout),
    Position(Position),
}

/// Reads a text as a script, if it is one. The protocol has the only parser of commands.
pub type ScriptReader = fn(&str) -> Option<Result<BoardFile>>;

impl From<Layout> for BoardFile {
    fn from(layout: Layout) -> Self {
        Self(Content::Board(layout))
    }
}

impl From<Position> for BoardFile {
    fn from(position: Position) -> Self {
        Self(Content::Position(position))
    }
}

impl BoardFile {
    /// Where the mines are, if the file says.
    pub fn layout(&self) -> Option<&Layout> {
        match &self.0 {
            Content::Board(layout) => Some(layout),
            Content::Position(_) => None,
        }
    }

    /// What a player sees, if the file says.
    pub fn position(&self) -> Option<&Position> {
        match &self.0 {
            Content::Board(_) => None,
            Content::Position(position) => Some(position),
        }
    }

    /// The bytes of a file in `format`. Fails if that format cannot hold it.
    pub fn write(&self, format: Format) -> Result<Vec<u8>> {
        let text = match (format, &self.0) {
            (Format::Script, Content::Board(layout)) => format!("load {layout}"),
            (Format::Script, Content::Position(position)) => {
                format!("analyze position={position} mines={}", position.mines())
            }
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

    /// Reads a file in the given format, or in the one format that it can be.
    pub(crate) fn parse(
        bytes: &[u8],
        format: Option<Format>,
        script: ScriptReader,
    ) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            refuse!(
                LimitExceeded,
                "it has more than {} MiB, which no board does",
                MAX_FILE_BYTES >> 20
            );
        }
        let text = decode(bytes);
        let file = match format {
            Some(format) => read_as(format, bytes, &text, script)?,
            None => detect(bytes, &text, script)?,
        };
        if file.layout().is_some_and(|layout| layout.mines() == layout.size().area()) {
            refuse!(TooManyMines, "every cell is a mine, and a board needs a safe one");
        }
        Ok(file)
    }
}

fn read_as(format: Format, bytes: &[u8], text: &str, script: ScriptReader) -> Result<BoardFile> {
    Ok(match format {
        Format::Script => script(text).ok_or_else(|| {
            error!(BadArgument, "there is no 'load' or 'analyze position=' line")
        })??,
        Format::Mine => mine::read(text)?.into(),
        Format::Grid => grid::read(text)?.into(),
        Format::Mbf => mbf::read(bytes)?.into(),
        Format::MbfHex => mbf::read_hex(text)?.into(),
        Format::Link => link::read(text)?.into(),
        Format::Rawvf => rawvf::read(text)?.into(),
    })
}

fn detect(bytes: &[u8], text: &str, script: ScriptReader) -> Result<BoardFile> {
    if let Ok(layout) = mbf::read(bytes) {
        return Ok(layout.into());
    }
    let format = if rawvf::recognise(text) {
        Format::Rawvf
    } else if text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        Format::Mbf
    } else if let Some(file) = script(text) {
        return file;
    } else if mine::recognise(text) {
        Format::Mine
    } else if link::recognise(text) {
        Format::Link
    } else {
        return detect_grid_or_hex(text).map(BoardFile::from);
    };
    read_as(format, bytes, text, script)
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

impl FromStr for Format {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        Self::from_word(word).ok_or_else(|| error!(BadArgument, "use {}", Self::choices()))
    }
}
