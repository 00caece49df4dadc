//! Detects the format of a board file, and reads it.

use super::board_file::BoardFile;
use super::{json, link, mbf, mine, tatham};
use crate::error::{Result, refuse};
use crate::formats::format::{Format, check_length};
use crate::formats::grid::{self, Doubts};
use crate::formats::kind::FileKind;
use crate::formats::lines::{decode, lines};
use crate::formats::replay;

pub struct Reader {
    /// If this is `None`, the format is detected.
    pub format: Option<Format>,
    /// The mine count, which tells the reader that the file is a position.
    pub mines: Option<usize>,
    /// Reads a text as a script, if it is one. It is passed in because only `protocol` parses commands.
    pub script: fn(&str) -> Option<Result<BoardFile>>,
}

impl Reader {
    pub fn read(&self, bytes: &[u8]) -> Result<BoardFile> {
        check_length(bytes)?;
        let file = match self.format {
            Some(format) => self.read_as(format, bytes)?,
            None => self.detect(bytes)?,
        };
        match (file.layout(), file.position(), self.mines) {
            (Some(_), _, Some(_)) => {
                refuse!(BadArgument, "it holds a board, and only a position takes a mine count")
            }
            (Some(layout), ..) if layout.mines() == layout.size().area() => refuse!(
                TooManyMines / NeedsMineCount,
                "every cell is a mine, and a board needs a safe one"
            ),
            (_, Some(position), Some(mines)) if position.mines() != mines => {
                refuse!(BadArgument, "it says {} mines, but {mines} were given", position.mines())
            }
            _ => Ok(file),
        }
    }

    fn read_as(&self, format: Format, bytes: &[u8]) -> Result<BoardFile> {
        let text = &decode(bytes);
        Ok(match format {
            Format::Script => match (self.script)(text) {
                Some(file) => file?,
                None => refuse!(BadArgument, "there is no 'load' or 'analyze position=' line"),
            },
            Format::Mine => mine::read(text)?.into(),
            Format::Grid => self.grid(text, Doubts::Ignore)?,
            Format::Mbf => mbf::read(bytes)?.into(),
            Format::MbfHex => mbf::read_hex(text)?.into(),
            Format::Link => link::read(text)?.into(),
            Format::Tatham => tatham::read(text)
                .and_then(|(layout, start)| BoardFile::starting_at(layout, start))?,
            Format::Rawvf | Format::Avf | Format::Evf | Format::Mvf | Format::Rmv => {
                replay::read_layout(bytes, format)?.into()
            }
        })
    }

    fn detect(&self, bytes: &[u8]) -> Result<BoardFile> {
        let not_mbf = match mbf::read(bytes) {
            Ok(layout) => return Ok(layout.into()),
            Err(error) => error,
        };
        let text = &decode(bytes);
        let is_binary = |byte: u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        let format = if let FileKind::Replay(format) = FileKind::of(bytes)? {
            format
        } else if lines(text).any(|(_, line)| line.bytes().any(is_binary)) {
            return Err(not_mbf.within(
                "it is neither a replay nor text (UTF-16 needs its byte-order mark), so it was read as a binary board",
            ));
        } else if let Some(file) = (self.script)(text) {
            return file;
        } else if mine::recognise(text) {
            Format::Mine
        } else if tatham::recognise(text) {
            Format::Tatham
        } else if link::recognise(text) {
            Format::Link
        } else {
            return self.grid_or_hex(text);
        };
        self.read_as(format, bytes)
    }

    fn grid_or_hex(&self, text: &str) -> Result<BoardFile> {
        if self.mines.is_some() {
            return self.grid(text, Doubts::Refuse);
        }
        let is_bits = |line: &str| line.trim().bytes().all(|byte| b"01 \t".contains(&byte));
        match (self.grid(text, Doubts::Refuse), mbf::read_hex(text)) {
            (Ok(_), Ok(_)) if grid::body(text).all(|(_, line)| is_bits(line)) => {
                refuse!(BadArgument / AmbiguousFormat, "this can be read as grid or as mbf-hex")
            }
            (_, Ok(layout)) => Ok(layout.into()),
            (Err(_), Err(error)) if mbf::resembles_hex(text) => Err(error),
            (grid, _) => grid,
        }
    }

    fn grid(&self, text: &str, doubts: Doubts) -> Result<BoardFile> {
        let found = json::find_grid(text)?;
        if let Some(mines) = found.mines.or(self.mines) {
            return Ok(grid::read_position(&found.rows, mines, doubts)?.into());
        }
        let layout = grid::read_layout(&found.rows, doubts)?;
        found.check(&layout)?;
        BoardFile::starting_at(layout, found.start)
    }
}
