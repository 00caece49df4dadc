//! `minewire convert`: reads a board, a position or a replay, and prints it in another format.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};

use super::console::warn;
use super::options::Source;
use crate::error::{Cause, Error};
use crate::formats::{
    BoardFile, Format, GridOptions, LONGEST_SIDE_READ_ELSEWHERE, Marks, Mines, Replay, decode,
};
use crate::protocol::{clean_script, with_plain_seed};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: Source,
    /// The format to read: any that --to takes, or the replay formats avf, evf, mvf, rmv or rawvf [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The format to print: script, grid, mbf, mbf-hex, link, mine or tatham
    #[arg(long, value_name = "FORMAT", default_value = "script")]
    to: Format,
    /// Read a grid as a game in progress, with this many mines in all, or with any number
    #[arg(long, value_name = "N|any")]
    mines: Option<Mines>,
    /// What a grid's marks mean, such as 'hidden=X zero=space mine=* flag=!' [default: worked out from the numbers]
    #[arg(long, value_name = "ROLES")]
    marks: Option<Marks>,
    /// Print the moves of a replay or a saved game too, as commands
    #[arg(long, conflicts_with_all = ["to", "mines", "marks"])]
    moves: bool,
    /// Print the game as JSON for a frontend: its script, and a replay's times. A file that cannot be read gives an error object
    #[arg(long, conflicts_with_all = ["to", "moves"])]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { file, from, mines, marks, .. } = arguments;
    let marks = marks.clone().unwrap_or_default();
    let options = GridOptions { mines: *mines, marks, settles_doubts: false };
    let output = if arguments.json {
        format!("{}\n", file.read(|bytes| Ok(as_json(bytes, *from, options)))?).into()
    } else if arguments.moves {
        file.read(|bytes| played(bytes, *from))?.0.into()
    } else {
        write(&file.read(|bytes| BoardFile::read_with(bytes, *from, options))?, arguments.to)?
    };
    io::stdout().write_all(&output)?;
    Ok(io::stdout().flush()?)
}

fn write(file: &BoardFile, to: Format) -> Result<Vec<u8>> {
    let output = file.write(to)?;
    let longest_side = file.layout().map_or(0, |layout| layout.width().max(layout.height()));
    let limit = LONGEST_SIDE_READ_ELSEWHERE;
    if to == Format::Link && longest_side > limit {
        warn(format_args!("other programs refuse a link with a side over {limit}"));
    }
    Ok(output)
}

/// The script of a saved game or a replay, and the replay if it is one.
fn played(bytes: &[u8], from: Option<Format>) -> Result<(String, Option<Replay>), Error> {
    if from.is_none() && !Replay::recognise(bytes) {
        match clean_script(&decode(bytes)) {
            Err(error) if error.cause() == Some(Cause::NotASave) => {}
            saved => {
                let script = saved?.iter().map(|line| with_plain_seed(line) + "\n").collect();
                return Ok((script, None));
            }
        }
    }
    let replay = from.map_or_else(|| Replay::read(bytes), |form| Replay::read_as(bytes, form))?;
    let mut script = format!("load {}\n", replay.game().layout()?);
    for made in replay.game().history() {
        script += &format!("{} {} {}\n", made.action(), made.x(), made.y());
    }
    Ok((script, Some(replay)))
}

fn as_json(bytes: &[u8], from: Option<Format>, options: GridOptions) -> Value {
    let read = || match played(bytes, from) {
        Err(error) if error.cause() == Some(Cause::NotAReplay) => {
            let script = BoardFile::read_with(bytes, from, options)?.write(Format::Script)?;
            Ok((decode(&script).into(), None))
        }
        played => played,
    };
    match read() {
        Ok((script, None)) => json!({"script": script}),
        Ok((script, Some(replay))) => json!({
            "script": script,
            "time_ms": replay.time_ms(),
            "move_times_ms": replay.move_times_ms(),
            "clicks": replay.clicks(),
            "caveat": replay.caveat(),
        }),
        Err(error) => {
            json!({"error": error.code(), "cause": error.cause(), "message": error.to_string()})
        }
    }
}
