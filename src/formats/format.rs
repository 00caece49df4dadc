//! The formats of file that can be read.

use crate::error::{Result, refuse};
use crate::keyword::keywords;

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
