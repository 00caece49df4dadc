//! What kind of file some bytes are.

use super::format::Format;
use super::replay;
use crate::error::{Result, refuse};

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
            refuse!(BadArgument, "minewire cannot read this format. It is {name}");
        } else if file.starts_with(br#"{"format":"minewire-results""#) {
            return Ok(Self::Results);
        }
        // A transcript keeps whatever a client sent, which may look like a part of a replay.
        let has_replies = || memchr::memmem::find(file, b"\n{\"ok\":").is_some();
        Ok(replay::detect(file).filter(|_| !has_replies()).map_or(Self::Other, Self::Replay))
    }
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
