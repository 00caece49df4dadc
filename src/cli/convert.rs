//! `minewire convert`: boards and positions, in and out.

use std::io::{self, Write};

use anyhow::Result;

use super::options::Source;
use crate::formats::file::{BoardFile, Format};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: Source,
    /// script, grid, mbf, mbf-hex, link, mine or rawvf [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// script, grid, mbf, mbf-hex, link or mine
    #[arg(long, value_name = "FORMAT", default_value = "script")]
    to: Format,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let file = arguments.file.read(|bytes| match arguments.from {
        Some(format) => BoardFile::read_as(bytes, format),
        None => BoardFile::read(bytes),
    })?;
    io::stdout().write_all(&file.write(arguments.to)?)?;
    Ok(io::stdout().flush()?)
}
