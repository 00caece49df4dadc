//! A board as the engine's `load` line, or a position as its `analyze` line.

use super::{Content, lines};
use crate::board::Position;
use crate::error::{Result, refuse};

pub fn recognise(text: &str) -> bool {
    commands(text).next().is_some()
}

pub fn read(text: &str) -> Result<Content> {
    let mut commands = commands(text);
    let Some((line, words)) = commands.next() else {
        refuse!(BadArgument, "there is no 'load' or 'analyze position=' line");
    };
    if let Some((second, _)) = commands.next() {
        refuse!(BadArgument, "lines {line} and {second} each hold a board: give one");
    }
    let option = |key| words.clone().find_map(|word| option(word, key));
    match (option("position"), option("mines").map(str::parse)) {
        (Some(rows), Some(Ok(mines))) => Position::parse(rows, mines).map(Content::Position),
        (Some(_), _) => refuse!(BadArgument, "line {line} needs mines=N, a whole number"),
        (None, _) => match words.filter(|word| !word.contains('=')).take(3).collect::<Vec<_>>()[..]
        {
            [_, rows] => rows.parse().map(Content::Board),
            _ => refuse!(BadArgument, "line {line} needs one layout: load ROW/ROW/..."),
        },
    }
}

pub fn write(content: &Content) -> String {
    match content {
        Content::Board(layout) => format!("load {layout}"),
        Content::Position(position) => {
            format!("analyze position={position} mines={}", position.mines())
        }
    }
}

/// The words of each line that holds a board or a position.
fn commands(text: &str) -> impl Iterator<Item = (usize, impl Iterator<Item = &str> + Clone)> {
    let words = lines(text).map(|(line, text)| {
        (line, text.split_whitespace().take_while(|word| !word.starts_with('#')))
    });
    words.filter(|(_, words)| {
        let is_load = words.clone().next().is_some_and(|name| name.eq_ignore_ascii_case("load"));
        let has_layout = words.clone().any(|word| word.starts_with(['.', 'M', '*']));
        is_load && has_layout || words.clone().any(|word| option(word, "position").is_some())
    })
}

fn option<'a>(word: &'a str, key: &str) -> Option<&'a str> {
    word.split_once('=').filter(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}
