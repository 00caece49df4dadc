//! `minewire convert`: boards and positions, in and out.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::formats::file::{BoardFile, Format, MAX_FILE_BYTES};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// script, grid, mbf, mbf-hex, link, mine or rawvf [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// script, grid, mbf, mbf-hex, link or mine
    #[arg(long, value_name = "FORMAT", default_value = "script")]
    to: Format,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let content = if arguments.file.as_os_str() == "-" {
        read(io::stdin(), arguments.from).context("standard input")?
    } else {
        let content = File::open(&arguments.file)
            .map_err(Into::into)
            .and_then(|file| read(file, arguments.from));
        content.with_context(|| arguments.file.display().to_string())?
    };
    io::stdout().write_all(&content.write(arguments.to)?)?;
    Ok(io::stdout().flush()?)
}

fn read(source: impl Read, format: Option<Format>) -> Result<BoardFile> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(match format {
        Some(format) => BoardFile::read_as(&bytes, format)?,
        None => BoardFile::read(&bytes)?,
    })
}
