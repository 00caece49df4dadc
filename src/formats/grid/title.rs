//! Titles, which are lines of words above or below a board.

use std::collections::BTreeSet;

use super::token::Token;
use crate::formats::lines;

/// The lines that are not blank, without any titles at the top.
pub fn body(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).skip_while(|(_, line)| is_title(line))
}

/// Whether a line is words rather than cells. A row with a typing mistake must not pass as a title.
pub fn is_title(line: &str) -> bool {
    let line = line.trim().trim_start_matches("--").trim_end_matches("--");
    let letter_bytes: usize = line.matches(char::is_alphabetic).map(str::len).sum();
    let is_only_in_words = |c: char| c.is_alphabetic() && !is_cell(c) && !c.is_ascii_hexdigit();
    let has_words = letter_bytes >= 3 && line.contains(is_only_in_words);
    let is_one_cell = Token::parse(line).symbol().is_some();
    // Excel names the delimiter of a CSV file in a first line such as `sep=;`.
    line.starts_with("sep=") || (has_words && !is_one_cell && !is_mostly_cells(line))
}

fn is_mostly_cells(line: &str) -> bool {
    // In lower case these are far more often letters of a word than hidden cells.
    let others = pieces(line).filter(|piece| !["h", "u", "f", "w"].contains(piece));
    let cells = others.filter(|piece| Token::parse(piece).symbol().is_some()).count();
    2 * cells > pieces(line).count()
}

/// Whether a title could also be a row of `width` cells with unknown marks, such as `EEMEE`.
/// A real word is capitalised, or has more kinds of letter than a row has kinds of mark.
pub fn could_be_row(title: &str, width: usize) -> bool {
    let kinds: BTreeSet<_> = title.chars().filter(|c| c.is_alphabetic()).collect();
    let is_capitalised =
        title.starts_with(char::is_uppercase) && title.chars().skip(1).all(char::is_lowercase);
    let unknown_kinds = kinds.iter().filter(|&&c| !is_cell(c)).count();
    let is_word = is_capitalised || (kinds.len() >= 3 && unknown_kinds >= 2);
    let fits = pieces(title).count() == width;
    !is_word && fits && pieces(title).all(|piece| piece.chars().count() == 1)
}

fn is_cell(c: char) -> bool {
    c.is_ascii() && Token::Mark(c.to_ascii_uppercase() as u8).symbol().is_some()
}

/// A line's words, or its characters if it is one word.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;|[]{}".contains(c);
    let is_one_word = !line.trim().contains(separates);
    let words = line.split(separates).filter(|word| !word.is_empty());
    words.flat_map(move |word| word.split_inclusive(move |_| is_one_word))
}
