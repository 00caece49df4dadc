//! Parses a line that the player typed in `minewire play`.

use crate::game::Action;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A choice from the menu.
    Number(usize),
    /// A move at a row and a column, both counted from 1.
    Act(Action, usize, usize),
    Undo,
    Hint,
    Odds,
    /// With the file's name, if one was given.
    Save(Option<String>),
    Quit,
    Nonsense,
}

impl Input {
    pub fn read(line: &str) -> Self {
        // `save` is read first, because its file name must not be normalized.
        let (first, name) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if let "s" | "save" = first.chars().map(normalize).collect::<String>().as_str() {
            return Self::Save((!name.is_empty()).then(|| name.trim().into()));
        }
        let line: String = line.chars().map(normalize).collect();
        let line = line.trim();
        let (verb, rest) =
            line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
        let Some(numbers) = rest.split_whitespace().map(number).collect::<Option<Vec<_>>>() else {
            return Self::Nonsense;
        };
        match (verb, &numbers[..]) {
            ("", &[number]) => Self::Number(number),
            ("", &[row, column]) => Self::Act(Action::Reveal, row, column),
            ("f" | "flag", &[row, column]) => Self::Act(Action::Flag, row, column),
            ("c" | "chord", &[row, column]) => Self::Act(Action::Chord, row, column),
            ("u" | "undo", []) => Self::Undo,
            ("h" | "hint", []) => Self::Hint,
            ("o" | "odds", []) => Self::Odds,
            ("q" | "quit", []) => Self::Quit,
            _ => Self::Nonsense,
        }
    }
}

/// Converts to lower case, and turns commas and byte order marks into spaces. A Chinese keyboard
/// types full-width characters, such as `３`, so those become ASCII.
fn normalize(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        ',' | '，' | '、' | '\u{feff}' => ' ',
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8).to_ascii_lowercase(),
        _ => c.to_ascii_lowercase(),
    }
}

/// Parses a whole number. A negative or huge one becomes `usize::MAX`, which is off every board.
fn number(word: &str) -> Option<usize> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then(|| word.parse().unwrap_or(usize::MAX))
}
