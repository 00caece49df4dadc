//! A file as lines of text.

use std::borrow::Cow;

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
