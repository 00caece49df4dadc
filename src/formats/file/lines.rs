//! A file as lines of text, and those as cells.

use std::borrow::Cow;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// A spreadsheet cell with nothing in it.
pub const EMPTY: u8 = b' ';

/// The bytes as text. Only names in a replay are ever other than ASCII, so nothing is lost in them.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>(),
        )
    };
    match bytes.strip_suffix(b"\x1a").unwrap_or(bytes) {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        all @ [1..=127, 0, 1..=127, 0, ..] => utf16(all, u16::from_le_bytes).into(),
        all @ [0, 1..=127, 0, 1..=127, ..] => utf16(all, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// The lines that are not blank, with their numbers from 1, whichever way they end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines =
        (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')));
    lines.filter(|(_, line)| !line.trim().is_empty())
}

/// Those lines, less any titles at the top.
pub fn body(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).skip_while(|(_, line)| is_title(line))
}

/// Whether a line is words rather than cells. A row with a slip in it must be an error, not a title.
fn is_title(line: &str) -> bool {
    let is_strange = |c: &char| c.is_alphabetic() && !"mxohabcdef".contains(c.to_ascii_lowercase());
    let letters = line.chars().filter(|c| c.is_alphabetic());
    let has_words = letters.clone().count() >= 3 && letters.clone().any(|c| is_strange(&c));
    let cells = split(line).filter(|cell| !cell.is_empty());
    let (marks, all) = cells
        .fold((0, 0), |(marks, all), cell| (marks + usize::from(mark(cell).is_some()), all + 1));
    line.starts_with("sep=") || has_words && 2 * marks <= all
}

/// A line's cells, without quotes.
pub fn split(line: &str) -> impl Iterator<Item = &str> {
    let words: Box<dyn Iterator<Item = &str>> = match line.trim() {
        trimmed if trimmed.contains(DELIMITERS) => Box::new(line.split(DELIMITERS)),
        trimmed if trimmed.contains(char::is_whitespace) => Box::new(trimmed.split_whitespace()),
        trimmed => Box::new(trimmed.trim_matches('"').split_inclusive(|_| true)),
    };
    words.map(|word| word.trim().trim_matches('"'))
}

pub fn mark(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [] => Some(EMPTY),
        [mark] => Some(mark.to_ascii_uppercase()).filter(|mark| b"*MX._O012345678".contains(mark)),
        // NumPy and spreadsheets write whole numbers as `1.0` or `1E+00`.
        [b'0'..=b'8', b'.' | b'e' | b'E', rest @ ..] if rest.contains(&b'0') => {
            let number: f64 = word.parse().ok()?;
            (b'0'..=b'8').find(|digit| f64::from(digit - b'0') == number)
        }
        _ => None,
    }
}
