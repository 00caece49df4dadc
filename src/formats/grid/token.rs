//! One word of a grid. A *symbol* is a cell's character, and a *mark* is any symbol but a digit.

/// The mark that stands for `-1`. It is in lower case, so it differs from every other mark.
pub const MINUS_ONE: u8 = b'm';

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// A spreadsheet cell with nothing in it.
    Empty,
    /// A cell from 0 to 9, or a label.
    Number(u16),
    /// Any other single character, in upper case, or `MINUS_ONE`.
    Mark(u8),
    /// Anything else.
    Word,
}

impl Token {
    pub fn parse(word: &str) -> Self {
        let word = word.trim().trim_matches(['"', '\'']);
        match word.as_bytes() {
            [] => Self::Empty,
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0').into()),
            [mark] => Self::Mark(mark.to_ascii_uppercase()),
            // `render odds=on` shows a hidden cell as its chance of a mine.
            [b'F', .., b'%'] => Self::Mark(b'F'),
            [b'0'..=b'9' | b'<' | b'>', .., b'%'] => Self::Mark(b'?'),
            _ if word.eq_ignore_ascii_case("false") => Self::Number(0),
            _ if word.eq_ignore_ascii_case("true") => Self::Number(1),
            [b'0', b'0'..=b'9', ..] => Self::Word,
            // NumPy and spreadsheets write whole numbers as `1.`, `1.0`, `1,0` or `1E+00`.
            [b'0'..=b'9' | b'-', ..] => match word.replacen(',', ".", 1).parse::<f64>() {
                Ok(-1.0) => Self::Mark(MINUS_ONE),
                Ok(number) if f64::from(number as u16) == number => Self::Number(number as u16),
                _ => Self::Word,
            },
            _ => Self::Word,
        }
    }

    /// Its character, if it is a cell in a board or in a position.
    pub fn symbol(self) -> Option<u8> {
        match self {
            Self::Number(digit @ 0..=9) => Some(b'0' + digit as u8),
            Self::Mark(mark) if mark == MINUS_ONE || b"*#MX._-O?HUFW".contains(&mark) => Some(mark),
            _ => None,
        }
    }
}

/// A symbol as it was written, for a message.
pub fn spell(symbol: u8) -> String {
    if symbol == MINUS_ONE { "'-1'".into() } else { format!("{:?}", char::from(symbol)) }
}
