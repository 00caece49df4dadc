//! The contents of a board file, and how to write them in each format.

use super::{link, mbf, mine, tatham};
use crate::board::{Layout, Position};
use crate::error::{Result, refuse};
use crate::formats::format::Format;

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
    Board(Layout, Option<(usize, usize)>),
    Position(Position),
}

impl From<Layout> for BoardFile {
    fn from(layout: Layout) -> Self {
        Self(Content::Board(layout, None))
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
            Content::Board(layout, _) => Some(layout),
            Content::Position(_) => None,
        }
    }

    /// The first click, as `(x, y)`, if the file has one.
    pub fn start(&self) -> Option<(usize, usize)> {
        match self.0 {
            Content::Board(_, start) => start,
            Content::Position(_) => None,
        }
    }

    pub(crate) fn starting_at(layout: Layout, start: Option<(usize, usize)>) -> Result<Self> {
        if let Some((x, y)) = start {
            layout.size().checked_cell(x, y).map_err(|error| error.within("the first click"))?;
        }
        Ok(Self(Content::Board(layout, start)))
    }

    /// What a player sees, if the file says.
    pub fn position(&self) -> Option<&Position> {
        match &self.0 {
            Content::Board(..) => None,
            Content::Position(position) => Some(position),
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
            (Format::Script, Content::Position(position)) => {
                format!("analyze position={position} mines={}", position.mines())
            }
            (Format::Mine, Content::Position(position)) => mine::write(position),
            (Format::Grid, Content::Board(layout, _)) => {
                layout.rows().collect::<Vec<_>>().join("\n")
            }
            (Format::Mbf, Content::Board(layout, _)) => return mbf::write(layout),
            (Format::MbfHex, Content::Board(layout, _)) => mbf::write_hex(layout)?,
            (Format::Link, Content::Board(layout, _)) => link::write(layout)?,
            (Format::Rawvf | Format::Avf | Format::Evf | Format::Mvf | Format::Rmv, _) => {
                refuse!(BadArgument, "{format} is a replay, which can only be read")
            }
            (_, Content::Board(..)) => {
                refuse!(BadArgument, "{format} holds a position, and this is a board")
            }
            (_, Content::Position(_)) => {
                refuse!(BadArgument, "{format} holds a board, and this is a position")
            }
        };
        Ok((text + "\n").into())
    }
}
