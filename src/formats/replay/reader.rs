//! Which format a replay is in, and reading it as that.

use super::played::Replay;
use super::recording::{Mode, Recording};
use super::{avf, evf, mouse, mvf, rawvf, rmv};
use crate::board::Layout;
use crate::error::{Result, refuse};
use crate::formats::foreign::refuse_foreign;
use crate::formats::format::{Format, check_length};
use crate::formats::lines::decode;

impl Replay {
    /// Whether a file looks like a replay, though perhaps a damaged one.
    pub fn recognise(bytes: &[u8]) -> bool {
        detect(bytes).is_some()
    }

    /// Reads a replay and plays it. Fails, and says where, if it is cut short or damaged.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        check_length(bytes)?;
        refuse_foreign(bytes)?;
        match detect(bytes) {
            Some(format) => Self::read_as(bytes, format),
            None => {
                refuse!(BadArgument / NotAReplay, "it is no avf, evf, mvf, rmv or rawvf replay")
            }
        }
    }

    pub(crate) fn read_as(bytes: &[u8], format: Format) -> Result<Self> {
        record(bytes, format)
            .and_then(mouse::play)
            .map_err(|error| error.within(format_args!("as {format}")))
    }
}

pub fn detect(bytes: &[u8]) -> Option<Format> {
    let guesses = [
        (Format::Avf, avf::recognise as fn(&[u8]) -> bool),
        (Format::Evf, evf::recognise),
        (Format::Mvf, mvf::resembles),
    ];
    if rmv::recognise(bytes) {
        return Some(Format::Rmv);
    } else if mvf::has_signature(bytes) {
        return Some(Format::Mvf);
    }
    // With no signature a file may look like two formats, and then it is the one that it reads as.
    let likely: Vec<_> =
        guesses.iter().filter(|(_, looks)| looks(bytes)).map(|guess| guess.0).collect();
    match likely[..] {
        [] => rawvf::recognise(&decode(bytes)).then_some(Format::Rawvf),
        [only] => Some(only),
        [first, ..] => {
            likely.into_iter().find(|&format| record(bytes, format).is_ok()).or(Some(first))
        }
    }
}

/// The board alone. A binary replay is played too, as that is the best test of whether it is whole.
pub fn read_layout(bytes: &[u8], format: Format) -> Result<Layout> {
    if format == Format::Rawvf {
        return rawvf::read_layout(&decode(bytes));
    }
    let checked = record(bytes, format).and_then(|recording| match recording.mode {
        Mode::OtherRules(_) => Ok(recording.layout),
        _ => mouse::play(recording)?.game.layout().cloned(),
    });
    checked.map_err(|error| error.within(format_args!("as {format}")))
}

fn record(bytes: &[u8], format: Format) -> Result<Recording> {
    match format {
        Format::Avf => avf::read(bytes),
        Format::Evf => evf::read(bytes),
        Format::Mvf => mvf::read(bytes),
        Format::Rmv => rmv::read(bytes),
        Format::Rawvf => rawvf::read(&decode(bytes)),
        _ => refuse!(BadArgument, "it has no moves"),
    }
}
