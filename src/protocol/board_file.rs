//! Reads board files. This is here, and not in `formats`, because a file may be a script of commands.

use super::arguments::{Arguments, count};
use super::commands::begin::start;
use super::request::Request;
use crate::board::{Layout, Position};
use crate::error::{Result, error, refuse};
use crate::formats::{BoardFile, BoardReader, Format, lines};

impl BoardFile {
    /// Reads a file in the one format that it can be. Fails if it can be read in two ways.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::read_with(bytes, None, None)
    }

    /// Reads a file in a given format.
    pub fn read_as(bytes: &[u8], format: Format) -> Result<Self> {
        Self::read_with(bytes, Some(format), None)
    }

    /// Reads a position with this many mines. In a grid, digits are then open cells, `M` and `X` are
    /// known mines, and any of `.?_-*#HUF` is hidden.
    pub fn read_position(bytes: &[u8], mines: usize) -> Result<Self> {
        Self::read_with(bytes, None, Some(mines))
    }

    pub(crate) fn read_with(
        bytes: &[u8],
        format: Option<Format>,
        mines: Option<usize>,
    ) -> Result<Self> {
        BoardReader { format, mines, script: read_script }.read(bytes)
    }
}

/// The board or position in a script or a transcript, if it has any.
fn read_script(text: &str) -> Option<Result<BoardFile>> {
    let mut found = lines(text).filter_map(|(number, line)| Some((number, board_in(line)?)));
    let Some((line, board)) = found.next() else {
        let (line, _) = lines(text).find(|(_, line)| is_seeded_game(line))?;
        return Some(Err(error!(
            BadArgument / SeededSave,
            "line {line} starts a game from a seed, and does not say where the mines are"
        )));
    };
    Some(match found.next() {
        Some((second, _)) => {
            Err(error!(BadArgument, "lines {line} and {second} each hold a board: give one"))
        }
        None => board.map_err(|error| error.within(format_args!("line {line}"))),
    })
}

fn request_in(line: &str) -> Option<Request<'_>> {
    Request::read(line.trim().trim_start_matches('>').as_bytes())
}

/// Whether it is a `new` as `save` writes it. Without `seed=` it could be a title, such as "New expert board".
fn is_seeded_game(line: &str) -> bool {
    let new = request_in(line).and_then(|request| request.arguments_of("new"));
    new.is_some_and(|new| new.option("seed").or(new.option("seed_json")).is_some())
}

fn board_in(line: &str) -> Option<Result<BoardFile>> {
    let (command, arguments) = request_in(line)?.split().ok()?;
    if command.syntax.name != "load" {
        return Some(position(arguments.option("position")?, &arguments));
    }
    // A title such as "Load test" is not a command.
    let has_layout = arguments.operands.iter().any(|word| word.starts_with(['.', 'M', '*']));
    has_layout.then(|| layout(&arguments))
}

fn layout(arguments: &Arguments) -> Result<BoardFile> {
    let [rows] = arguments.at_most()?;
    let layout: Layout = rows.unwrap_or_default().parse()?;
    let start = start(arguments)?.map(|point| point.xy_on(layout.size())).transpose()?;
    BoardFile::starting_at(layout, start)
}

fn position(rows: &str, arguments: &Arguments) -> Result<BoardFile> {
    match arguments.option("mines") {
        Some(mines) => Ok(Position::parse(rows, count("mines", mines)?)?.into()),
        None => refuse!(BadArgument, "a position needs mines=N"),
    }
}
