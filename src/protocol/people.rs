//! Reads what a person types, for every frontend that takes words. What is not clearly a command is
//! an error, because a guess could cost the game.

use super::command::{COMMANDS, PRESETS};
use super::line::Line;
use crate::board::Size;
use crate::error::{Error, ErrorCode, Result};
use crate::explain::{Language, say};
use crate::notation::{Labels, Notation, Point, read_a1};

pub const SYNONYMS: [(&str, &[&str]); 8] = [
    ("reveal", &["open", "click", "dig", "r", "挖", "开"]),
    ("flag", &["f", "mark", "标记", "插旗"]),
    ("chord", &["c"]),
    ("undo", &["u"]),
    ("hint", &["h"]),
    ("explain", &["why"]),
    ("show", &["board"]),
    ("quit", &["exit", "q"]),
];
const MOVES: [&str; 4] = ["reveal", "flag", "unflag", "chord"];
const QUESTIONS_ABOUT_CELLS: [&str; 2] = ["explain", "evaluate"];
/// Markdown, LaTeX and quotes, which change nothing.
const DECORATIONS: &str = "*_`'\"${}\\“”‘’\u{feff}";

/// Turns a person's words into a line of the protocol.
#[derive(Clone, Copy)]
pub struct Reader {
    /// The language of its errors.
    pub language: Language,
    /// How the person's pictures name cells.
    pub notation: Notation,
    /// The board's width and height, if there is one.
    pub size: Option<(usize, usize)>,
    /// Whether the person is only a player, who may not know the protocol's `x` and `y`.
    pub is_player: bool,
}

impl Reader {
    /// The line has its cells as `x` and `y`. No error repeats the person's words.
    pub fn translate(&self, typed: &str) -> Result<String> {
        let typed = String::from_utf8_lossy(Line::without_comment(typed.as_bytes()));
        let typed = String::from_iter(typed.chars().map(to_half_width));
        let mut text = typed.trim().to_owned();
        if let Some(prefixed) = text.strip_prefix(['/', '!']) {
            // A chat may add the bot's name, as in `/reveal@SomeBot b4`.
            let (first, rest) = prefixed.split_once(' ').unwrap_or((prefixed, ""));
            text = format!("{} {rest}", first.split('@').next().unwrap_or_default());
        }
        let (options, words): (Vec<_>, Vec<_>) =
            text.split_whitespace().partition(|word| word.contains('='));
        let (plain, options) = (undecorated(&words.join(" ")), options.join(" "));
        let (verb, rest) = self.split_verb(&plain)?;
        let rest = rest.trim_end_matches(['.', '!', ' ']);
        // A question mark makes a move a question, such as "b4?".
        let asks_only =
            COMMANDS.iter().any(|syntax| syntax.name() == verb && !syntax.changes_state);
        let rest = if asks_only { rest.trim_end_matches('?') } else { rest };
        let operands = if MOVES.contains(&verb) || QUESTIONS_ABOUT_CELLS.contains(&verb) {
            let cells = self.cells(rest)?;
            if cells.is_empty() && MOVES.contains(&verb) {
                return Err(self.not_a_cell());
            }
            cells.iter().map(|(x, y)| format!(" {x} {y}")).collect()
        } else if verb == "new" && self.is_player {
            self.check_new(rest).map(|()| String::new())?
        } else if Line::request_in(text.as_bytes()).is_some() {
            // A seed or a layout may well have marks that look like decorations.
            return Ok(text);
        } else {
            format!(" {rest}")
        };
        Ok(format!("{verb}{operands} {options}").trim_end().into())
    }

    /// The command, and the text after it. Without a command, the text must be cells to open.
    fn split_verb<'a>(&self, text: &'a str) -> Result<(&'static str, &'a str)> {
        let names = COMMANDS.iter().map(|syntax| (syntax.name(), syntax.name()));
        let synonyms =
            SYNONYMS.iter().flat_map(|&(name, words)| words.iter().map(move |&word| (name, word)));
        for (name, word) in names.chain(synonyms) {
            let Some(rest) = text.strip_prefix(word) else { continue };
            let has_names = self.notation == Labels::A1.into();
            let goes_on = |c: char| c.is_ascii_alphabetic() || has_names && c.is_ascii_digit();
            if word.is_ascii() && rest.starts_with(goes_on) {
                continue;
            }
            // `R(2,0)` is a right click in some programs, and `f 4` may be the cell f4.
            let is_number = rest.trim().trim_end_matches(['.', '!']).parse::<usize>().is_ok();
            if word == "r" && rest.trim_start().starts_with('(')
                || word.len() == 1 && is_number && has_names
            {
                let cell = self.example();
                let message = say!(
                    self,
                    "that can mean two things: write it as in reveal {cell}, or flag {cell}",
                    "这样写有两种意思：请写成 reveal {cell} 或 flag {cell}"
                );
                return Err(Error::new(ErrorCode::BadArgument, message));
            }
            return Ok((name, rest));
        }
        match text.contains(|c: char| c.is_ascii_digit()) && self.parts(text).is_some() {
            true => Ok(("reveal", text)),
            false => Err(self.not_understood()),
        }
    }

    fn cells(&self, text: &str) -> Result<Vec<Point>> {
        let parts = self.parts(text).ok_or_else(|| self.not_a_cell())?;
        let (pairs, []) = parts.as_chunks() else { return Err(self.not_a_cell()) };
        let cell = |&pair: &[&str; 2]| {
            let (x, y) = self.cell(pair).ok_or_else(|| self.not_a_cell())?;
            match self.size.and_then(|(width, height)| Size::new(width, height).ok()) {
                Some(size) if size.cell_at(x, y).is_none() => Err(self.off_the_board(size)),
                _ => Ok((x, y)),
            }
        };
        pairs.iter().map(cell).collect()
    }

    /// The runs of letters and of digits, if the text has nothing else that could matter.
    fn parts<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let mut parts = Vec::new();
        let words = text
            .trim_end_matches(['.', '!', '?', ' '])
            .split([' ', ',', ';', ':', '(', ')', '[', ']']);
        for word in words.filter(|word| !["", "and", "和", "cell", "cells"].contains(word)) {
            let place = if parts.len() % 2 == 0 { &["row"][..] } else { &["col", "column"] };
            let is_letter = |c: char| c.is_ascii_lowercase();
            let first_is_letter = word.starts_with(is_letter);
            match word
                .split_at(word.find(|c| is_letter(c) != first_is_letter).unwrap_or(word.len()))
            {
                _ if matches!(self.notation, Notation::RowFirst(_)) && place.contains(&word) => {}
                // Alone, only one letter is a column. More are a word, as in "go 2".
                (letters, "") if first_is_letter && letters.len() > 1 => return None,
                (whole, "") => parts.push(whole),
                (first, second) => parts.extend([first, second]),
            }
        }
        let is_plain = |part: &&str| {
            part.bytes().all(|byte| byte.is_ascii_lowercase()) || number(part).is_some()
        };
        (parts.iter().all(is_plain) && !text.contains('?')).then_some(parts)
    }

    fn cell(&self, [first, second]: [&str; 2]) -> Option<Point> {
        match (self.notation, number(first), number(second)) {
            (Notation::RowFirst(base), Some(row), Some(column)) => {
                Some((column.wrapping_sub(base), row.wrapping_sub(base)))
            }
            (Notation::Labels(Labels::A1), Some(_), Some(_)) if self.is_player => None,
            (Notation::Labels(_), Some(x), Some(y)) => Some((x, y)),
            (Notation::Labels(Labels::A1), None, Some(_)) => read_a1(&format!("{first}{second}")),
            (Notation::Labels(Labels::A1), Some(_), None) => read_a1(&format!("{second}{first}")),
            _ => None,
        }
    }

    /// The host chooses the game, so these words are ignored. But a sentence must not end a game.
    fn check_new(&self, rest: &str) -> Result<()> {
        let is_size = |words: &[&str]| words.iter().all(|word| number(word).is_some());
        let words = Vec::from_iter(rest.split_whitespace());
        match words.strip_prefix(&["game"]).unwrap_or(&words) {
            [] => Ok(()),
            [level] | [level, _] if PRESETS.iter().any(|(name, _)| name == level) => Ok(()),
            words @ ([_, _, _] | [_, _, _, _]) if is_size(&words[..3]) => Ok(()),
            _ => Err(self.not_understood()),
        }
    }

    pub(super) fn example(&self) -> String {
        self.notation.name((1, 3))
    }

    pub(super) fn not_understood(&self) -> Error {
        let cell = self.example();
        let message = say!(
            self,
            "that is not a command. Name a cell, such as {cell}, or say help",
            "这不是命令。请给出一个格子，例如 {cell}，或者输入 help"
        );
        Error::new(ErrorCode::UnknownCommand, message)
    }

    fn not_a_cell(&self) -> Error {
        let cell = self.example();
        let message = match self.notation {
            Notation::Labels(Labels::A1) => say!(
                self,
                "name a cell by its letter and its number, such as {cell}",
                "请用字母和数字给出格子，例如 {cell}"
            ),
            Notation::Labels(Labels::Xy) => say!(
                self,
                "name a cell by its column and then its row, such as {cell}",
                "请先给出列，再给出行，例如 {cell}"
            ),
            Notation::RowFirst(_) => say!(
                self,
                "name a cell by its row and then its column, such as {cell}",
                "请先给出行，再给出列，例如 {cell}"
            ),
        };
        Error::new(ErrorCode::BadArgument, message)
    }

    fn off_the_board(&self, size: Size) -> Error {
        let [first, last] =
            [(0, 0), (size.width() - 1, size.height() - 1)].map(|cell| self.notation.name(cell));
        let message = say!(
            self,
            "that cell is off the board, which is {first} to {last}",
            "这个格子不在棋盘上：棋盘是从 {first} 到 {last}"
        );
        Error::new(ErrorCode::OutOfBounds, message)
    }
}

/// A Chinese keyboard types full-width characters, such as `３` and `，`.
pub fn to_half_width(c: char) -> char {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((c as u32 - OFFSET) as u8),
        '、' => ',',
        '。' => '.',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The text in small letters, without its decorations.
fn undecorated(text: &str) -> String {
    let text = ["\\boxed", "\\textbf", "\\texttt", "\\text", "\\mathrm"]
        .iter()
        .fold(text.to_ascii_lowercase(), |text, latex| text.replace(latex, " "));
    text.replace(|c| DECORATIONS.contains(c), " ").trim().into()
}

/// A negative or huge number is off every board.
fn number(word: &str) -> Option<usize> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then(|| word.parse().unwrap_or(usize::MAX / 2))
}
