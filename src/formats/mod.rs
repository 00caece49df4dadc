//! Pictures of a game, and the files that other programs keep boards and games in.

mod file;
mod grid;
mod picture;
mod replay;
mod svg;

use std::borrow::Cow;

use crate::error::{Result, refuse};
use crate::keyword::keywords;

pub use file::{BoardFile, LONGEST_SIDE_READ_ELSEWHERE, Reader as BoardReader};
pub use grid::{Marks, Mines, Options as GridOptions};
pub use picture::{Picture, close_up, draw, grid, percent, styled_grid};
pub use replay::{Clicks, Replay};

/// This is enough for the largest board, saved from a spreadsheet with every cell quoted.
pub const MAX_FILE_BYTES: usize = 80 << 20;

keywords! {
    /// A format of board file. It parses from and prints as its name in `minewire convert`.
    pub enum Format {
        /// The protocol's `load` or `analyze` line.
        Script = "script",
        /// A line of text for each row, or an array.
        Grid = "grid",
        /// The Minesweeper Board Format.
        Mbf = "mbf",
        /// The same in hex.
        MbfHex = "mbf-hex",
        /// A URL's query, with `b` and `m`.
        Link = "link",
        /// JSMinesweeper's positions.
        Mine = "mine",
        /// A replay as text. Replays can only be read.
        Rawvf = "rawvf",
        /// A replay from Minesweeper Arbiter.
        Avf = "avf",
        /// A replay from Metasweeper.
        Evf = "evf",
        /// A replay from Minesweeper Clone.
        Mvf = "mvf",
        /// A replay from Viennasweeper.
        Rmv = "rmv",
        /// A game id of Simon Tatham's Mines.
        Tatham = "tatham",
    }
}

pub fn check_length(file: &[u8]) -> Result<()> {
    if file.len() > MAX_FILE_BYTES {
        refuse!(LimitExceeded, "it has more than {} MiB, which is the limit", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    /// It may be a damaged one.
    Replay(Format),
    /// The arena's results.
    Results,
    /// A board, a position, or commands.
    Other,
}

/// Formats that cannot be read. They are recognised so that the error can name them.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive or a workbook: unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook: save it as CSV"),
    (b"\x1f\x8b\x08", "a gzip archive: unpack it"),
    (b"\x93NUMPY", "a NumPy array: write it with numpy.savetxt"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF8", "a GIF picture"),
    (b"<svg", "an SVG picture"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "an RTF document: save it as plain text"),
];

impl FileKind {
    /// Fails for a format that is known, but that minewire cannot read.
    pub fn of(file: &[u8]) -> Result<Self> {
        let signed = SIGNATURES.iter().find(|(signature, _)| file.starts_with(signature));
        let bundle = is_evf_bundle(file).then_some("an evfs bundle of replays: export one as evf");
        if let Some(name) = signed.map(|(_, name)| *name).or(bundle) {
            refuse!("minewire cannot read this format. It is {name}");
        } else if is_results(file) {
            return Ok(Self::Results);
        }
        // A transcript keeps whatever a client sent, which may look like a part of a replay.
        let has_replies = || memchr::memmem::find(file, b"\n{\"ok\":").is_some();
        Ok(replay::detect(file).filter(|_| !has_replies()).map_or(Self::Other, Self::Replay))
    }
}

/// It stands apart from [`FileKind::of`], which would bring every replay reader and text decoder into
/// the engine's WebAssembly module.
pub fn is_results(file: &[u8]) -> bool {
    file.starts_with(br#"{"format":"minewire-results""#)
}

/// A bundle starts with a version of 0 and a checksum's length in two bytes. Then comes the first game:
/// its name, a zero byte, its length in four bytes, and its EVF version.
fn is_evf_bundle(file: &[u8]) -> bool {
    let [0, 0, _, rest @ ..] = file else { return false };
    let name_length = rest.iter().take_while(|&&byte| byte >= b' ').count();
    match rest[name_length..] {
        [0, 0, high, middle, low, 0..=4, ..] if name_length > 0 => {
            (32..file.len()).contains(&(u32::from_be_bytes([0, high, middle, low]) as usize))
        }
        _ => false,
    }
}

/// Decodes UTF-8, or UTF-16 after its byte-order mark. Other encodings work too, because cells are
/// always ASCII: only names and titles are garbled.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines with their numbers from 1, whichever way they end.
pub fn all_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    const DOS_END_OF_FILE: char = '\x1a';
    let lines = text.trim_end_matches(DOS_END_OF_FILE).split('\n');
    (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// The lines that are not blank, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    all_lines(text).filter(|(_, line)| !line.trim().is_empty())
}
