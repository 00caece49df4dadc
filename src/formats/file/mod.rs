//! Board files: detecting their format, reading them and writing them. `docs/formats.md` describes each.

mod json;
mod link;
mod mbf;
mod mine;
mod tatham;

use super::grid::{Mines, Options};
use super::{FileKind, Format, check_length, decode, grid, lines, replay};
use crate::board::{Layout, Position};
use crate::error::{Result, refuse};
use crate::notation::Point;

pub use link::LONGEST_SIDE_READ_ELSEWHERE;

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
    /// With the first click, if the file has one.
    Board(Layout, Option<Point>),
    /// With whether its number of mines is known.
    Position(Position, bool),
}

impl From<Layout> for BoardFile {
    fn from(layout: Layout) -> Self {
        Self(Content::Board(layout, None))
    }
}

impl From<Position> for BoardFile {
    fn from(position: Position) -> Self {
        Self(Content::Position(position, true))
    }
}

impl BoardFile {
    /// Where the mines are, if the file says.
    pub fn layout(&self) -> Option<&Layout> {
        match &self.0 {
            Content::Board(layout, _) => Some(layout),
            Content::Position(..) => None,
        }
    }

    /// The first click, as `(x, y)`, if the file has one.
    pub fn start(&self) -> Option<Point> {
        match self.0 {
            Content::Board(_, start) => start,
            Content::Position(..) => None,
        }
    }

    pub(crate) fn starting_at(layout: Layout, start: Option<Point>) -> Result<Self> {
        if let Some((x, y)) = start {
            layout.size().checked_cell(x, y).map_err(|error| error.within("the first click"))?;
        }
        Ok(Self(Content::Board(layout, start)))
    }

    pub(crate) fn of_position(position: Position, Mines(mines): Mines) -> Self {
        Self(Content::Position(position, mines.is_some()))
    }

    /// What a player sees, if the file says.
    pub fn position(&self) -> Option<&Position> {
        match &self.0 {
            Content::Board(..) => None,
            Content::Position(position, _) => Some(position),
        }
    }

    /// The bytes of a file in `format`. Fails if that format cannot hold it.
    pub fn write(&self, format: Format) -> Result<Vec<u8>> {
        let text = match (format, &self.0) {
            (Format::Script, Content::Board(layout, None)) => format!("load {layout}"),
            (Format::Script, Content::Board(layout, Some((x, y)))) => {
                format!("load {layout} start={x},{y}")
            }
            (Format::Tatham, Content::Board(layout, start)) => tatham::write(layout, *start),
            (Format::Script, Content::Position(position, false)) => {
                format!("analyze position={position} mines=any")
            }
            (Format::Mine, Content::Position(_, false)) => {
                refuse!("mine needs the number of mines")
            }
            (Format::Script, Content::Position(position, true)) => {
                format!("analyze position={position} mines={}", position.mines())
            }
            (Format::Mine, Content::Position(position, true)) => mine::write(position),
            (Format::Grid, Content::Board(layout, _)) => {
                layout.rows().collect::<Vec<_>>().join("\n")
            }
            (Format::Mbf, Content::Board(layout, _)) => return mbf::write(layout),
            (Format::MbfHex, Content::Board(layout, _)) => mbf::write_hex(layout)?,
            (Format::Link, Content::Board(layout, _)) => link::write(layout)?,
            (Format::Rawvf | Format::Avf | Format::Evf | Format::Mvf | Format::Rmv, _) => {
                refuse!("{format} is a replay, which can only be read")
            }
            (_, Content::Board(..)) => {
                refuse!("{format} holds a position, and this is a board")
            }
            (_, Content::Position(..)) => {
                refuse!("{format} holds a board, and this is a position")
            }
        };
        Ok((text + "\n").into())
    }
}

pub struct Reader {
    /// If this is `None`, the format is detected.
    pub format: Option<Format>,
    pub options: Options,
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
        match (file.layout(), file.position(), self.options.mines) {
            (Some(_), _, Some(_)) => {
                refuse!("it holds a board, and only a position takes a mine count")
            }
            (Some(layout), ..) if layout.mines() == layout.size().area() => refuse!(
                TooManyMines / NeedsMineCount,
                "every cell is a mine, and a board needs a safe one"
            ),
            (_, Some(position), Some(Mines(None))) => {
                Ok(BoardFile::of_position(position.clone(), Mines(None)))
            }
            (_, Some(position), Some(Mines(Some(mines)))) if position.mines() != mines => {
                refuse!("it says {} mines, but {mines} were given", position.mines())
            }
            _ => Ok(file),
        }
    }

    fn read_as(&self, format: Format, bytes: &[u8]) -> Result<BoardFile> {
        let text = &decode(bytes);
        Ok(match format {
            Format::Script => match (self.script)(text) {
                Some(file) => file?,
                None => refuse!("there is no 'load' or 'analyze position=' line"),
            },
            Format::Mine => mine::read(text)?.into(),
            Format::Grid => self.grid(text, true)?,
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
        if self.options.mines.is_some() {
            return self.grid(text, false);
        }
        let is_bits = |line: &str| line.trim().bytes().all(|byte| b"01 \t".contains(&byte));
        match (self.grid(text, false), mbf::read_hex(text)) {
            (Ok(_), Ok(_)) if grid::body(text).all(|(_, line)| is_bits(line)) => {
                refuse!(BadArgument / AmbiguousFormat, "this can be read as grid or as mbf-hex")
            }
            (_, Ok(layout)) => Ok(layout.into()),
            (Err(_), Err(error)) if mbf::resembles_hex(text) => Err(error),
            (grid, _) => grid,
        }
    }

    fn grid(&self, text: &str, settles_doubts: bool) -> Result<BoardFile> {
        let found = json::find_grid(text)?;
        let mines = found.mines.map(|mines| Mines(Some(mines))).or(self.options.mines);
        let file =
            grid::read(&found.rows, &Options { mines, settles_doubts, ..self.options.clone() })?;
        let Content::Board(layout, _) = file.0 else { return Ok(file) };
        found.check(&layout)?;
        BoardFile::starting_at(layout, found.start)
    }
}
