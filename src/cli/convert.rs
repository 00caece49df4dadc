//! `minewire convert`: reads a board, a position or a replay, and prints it in another format.

use std::io::{self, Write};

use anyhow::Result;

use super::console::warn;
use super::options::Source;
use crate::error::Cause;
use crate::formats::{BoardFile, Format, LONGEST_SIDE_READ_ELSEWHERE, Replay, decode};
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
    /// Read a grid as a game in progress, with this many mines in all
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// Print the moves of a replay or a saved game too, as commands
    #[arg(long, conflicts_with_all = ["to", "mines"])]
    moves: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = if arguments.moves { script(arguments)?.into() } else { board(arguments)? };
    io::stdout().write_all(&output)?;
    Ok(io::stdout().flush()?)
}

fn board(&Arguments { ref file, from, to, mines, .. }: &Arguments) -> Result<Vec<u8>> {
    let file = file.read(|bytes| BoardFile::read_with(bytes, from, mines))?;
    let output = file.write(to)?;
    let longest_side = file.layout().map_or(0, |layout| layout.width().max(layout.height()));
    let limit = LONGEST_SIDE_READ_ELSEWHERE;
    if to == Format::Link && longest_side > limit {
        warn(format_args!("other programs refuse a link with a side over {limit}"));
    }
    Ok(output)
}

fn script(&Arguments { ref file, from, .. }: &Arguments) -> Result<String> {
    file.read(|bytes| {
        if from.is_none() && !Replay::recognise(bytes) {
            match clean_script(&decode(bytes)) {
                Err(error) if error.cause() == Some(Cause::NotASave) => {}
                saved => {
                    return Ok(saved?.iter().map(|line| with_plain_seed(line) + "\n").collect());
                }
            }
        }
        let replay =
            from.map_or_else(|| Replay::read(bytes), |form| Replay::read_as(bytes, form))?;
        let mut script = format!("load {}\n", replay.game().layout()?);
        for made in replay.game().history() {
            script += &format!("{} {} {}\n", made.action(), made.x(), made.y());
        }
        Ok(script)
    })
}
