//! `--text` at a terminal: a prompt with history and completion, and answers in colour.

use std::io;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Config, Context, Editor, Helper, Result};

use crate::cli::console::{colour, wrap};
use crate::protocol::{COMMANDS, PRESETS};

pub struct Prompt {
    editor: Editor<Words, MemHistory>,
    line: String,
}

impl Prompt {
    pub fn new() -> anyhow::Result<Self> {
        let config = Config::builder().auto_add_history(true).build();
        let mut editor = Editor::with_history(config, MemHistory::new())?;
        editor.set_helper(Some(Words));
        Ok(Self { editor, line: String::new() })
    }

    /// Ctrl-C drops only the line, as in a shell, and Ctrl-D ends the input.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
        self.line = match self.editor.readline("> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => String::new(),
            Err(ReadlineError::Eof) => return Ok(None),
            Err(error) => return Err(io::Error::other(error)),
        };
        Ok(Some(self.line.as_bytes()))
    }
}

/// Colours the cells of a grid, and wraps any other line.
pub fn decorate(text: &str) -> String {
    let width = crossterm::terminal::size().map_or(80, |(columns, _)| columns.into());
    let paint = |c: char| format!("\x1b[{}m{c}\x1b[0m", colour(c as u8));
    let decorate = |line: &str| match line.split_once("| ") {
        Some((label, cells)) if !text.contains('%') => {
            format!("{label}| {}", String::from_iter(cells.chars().map(paint)))
        }
        None if !line.starts_with("   ") || !text.contains("| ") => wrap(line, width).join("\n"),
        _ => line.into(),
    };
    Vec::from_iter(text.lines().map(decorate)).join("\n")
}

/// Completes a command's name, and then its options.
struct Words;

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, end: usize, _: &Context) -> Result<(usize, Vec<String>)> {
        let start = line[..end].rfind(' ').map_or(0, |space| space + 1);
        let mut words = Vec::new();
        for syntax in COMMANDS {
            if start == 0 {
                words.push(format!("{} ", syntax.name()));
            } else if line.split(' ').next() == Some(syntax.name()) {
                let presets = PRESETS.iter().filter(|_| syntax.name() == "new");
                words.extend(presets.map(|(name, _)| format!("{name} ")));
                words.extend(syntax.keys().map(|key| format!("{key}=")));
            }
        }
        words.retain(|word| word.starts_with(&line[start..end]));
        Ok((start, words))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}

impl rustyline::validate::Validator for Words {}

impl Helper for Words {}
