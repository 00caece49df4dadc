//! Detects the format of a replay, and reads it.

use super::played::Replay;
use super::recording::{Mode, Recording};
use super::{avf, evf, mouse, mvf, rawvf, rmv};
use crate::board::Layout;
use crate::error::{Result, refuse};
use crate::formats::format::{Format, check_length};
use crate::formats::kind::FileKind;
use crate::formats::lines::decode;

impl Replay {
    /// Whether a file looks like a replay, though perhaps a damaged one.
    pub fn recognise(bytes: &[u8]) -> bool {
        matches!(FileKind::of(bytes), Ok(FileKind::Replay(_)))
    }

    /// Reads a replay and plays it. Fails, and says where, if it is cut short or damaged.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        check_length(bytes)?;
        let FileKind::Replay(format) = FileKind::of(bytes)? else {
            refuse!(
                BadArgument / NotAReplay,
                "it is not a replay in the format avf, evf, mvf, rmv or rawvf"
            );
        };
        Self::read_as(bytes, format)
    }

    pub(crate) fn read_as(bytes: &[u8], format: Format) -> Result<Self> {
        read_recording(bytes, format)
            .and_then(mouse::play)
            .map_err(|error| error.within(format_args!("as {format}")))
    }
}

pub fn detect(bytes: &[u8]) -> Option<Format> {
    if rmv::has_signature(bytes) {
        return Some(Format::Rmv);
    } else if mvf::has_signature(bytes) {
        return Some(Format::Mvf);
    }
    // The other formats have no signature. If a file resembles two, the one that can read it is chosen.
    let resemblances = [
        (Format::Avf, avf::resembles(bytes)),
        (Format::Evf, evf::resembles(bytes)),
        (Format::Mvf, mvf::resembles(bytes)),
    ];
    let likely: Vec<_> =
        resemblances.iter().filter(|(_, yes)| *yes).map(|&(format, _)| format).collect();
    match likely[..] {
        [] => rawvf::recognise(&decode(bytes)).then_some(Format::Rawvf),
        [only] => Some(only),
        [first, ..] => {
            likely.into_iter().find(|&format| read_recording(bytes, format).is_ok()).or(Some(first))
        }
    }
}

/// The board alone. A binary replay is played too, as that is the best test of whether it is whole.
pub fn read_layout(bytes: &[u8], format: Format) -> Result<Layout> {
    if format == Format::Rawvf {
        return rawvf::read_layout(&decode(bytes));
    }
    let checked = read_recording(bytes, format).and_then(|recording| match recording.mode {
        Mode::OtherRules(_) => Ok(recording.layout),
        _ => mouse::play(recording)?.game.layout().cloned(),
    });
    checked.map_err(|error| error.within(format_args!("as {format}")))
}

fn read_recording(bytes: &[u8], format: Format) -> Result<Recording> {
    match format {
        Format::Avf => avf::read(bytes),
        Format::Evf => evf::read(bytes),
        Format::Mvf => mvf::read(bytes),
        Format::Rmv => rmv::read(bytes),
        Format::Rawvf => rawvf::read(&decode(bytes)),
        _ => refuse!(BadArgument, "it has no moves"),
    }
}
