//! The console game in lines of text, as the C tutorials have it.

use std::fmt::Display;
use std::io::{self, StdinLock, StdoutLock, Write};

use anstream::AutoStream;
use anyhow::Result;

use super::Table;
use crate::board::HIDDEN;
use crate::bot::Effort;
use crate::cli::console::colour;
use crate::error::{ErrorCode, printable};
use crate::explain::account;
use crate::formats::{percent, styled_grid};
use crate::game::{Action, Game, Status};
use crate::notation::Notation;
use crate::protocol::{
    Command, Line, Lines, Question, Reader, UTF16_ADVICE, is_utf16, to_half_width,
};

const LINE_BYTES: usize = 1024;
const NOTATION: Notation = Notation::RowFirst(1);

pub fn run(table: Table, resumed: Option<Game>, is_tutorial: bool) -> Result<()> {
    let (input, output) =
        (Lines::new(io::stdin().lock(), LINE_BYTES), AutoStream::auto(io::stdout().lock()));
    let mut console = Console { table, input, output, is_tutorial };
    let mut next = if resumed.is_some() { resumed } else { console.menu(None)? };
    while let Some(mut game) = next
        && console.play(&mut game)?
    {
        next = console.menu(Some(game))?;
    }
    console.say(console.table.phrases.goodbye)
}

struct Console {
    table: Table,
    input: Lines<StdinLock<'static>>,
    /// It drops the colours unless it is a terminal and NO_COLOR is unset.
    output: AutoStream<StdoutLock<'static>>,
    is_tutorial: bool,
}

/// The first word in small letters, and the rest as it was typed, since that may name a file.
fn split(line: &str) -> (String, Option<&str>) {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let first = first.chars().map(|c| to_half_width(c).to_ascii_lowercase()).collect();
    (first, Some(rest.trim()).filter(|rest| !rest.is_empty()))
}

impl Console {
    /// The game that the player wants next: a new one, or the last without its fatal move.
    fn menu(&mut self, last: Option<Game>) -> Result<Option<Game>> {
        let phrases = self.table.phrases;
        let mut last = last.filter(|game| game.moves() > 0 && !self.is_tutorial);
        let is_lost = last.as_ref().is_some_and(|game| game.status() == Status::Lost);
        loop {
            self.say(phrases.menu)?;
            if is_lost {
                self.say(phrases.undo_offer)?;
            }
            if last.is_some() {
                self.say(phrases.save_offer)?;
            }
            let Some(line) = self.ask(phrases.choose)? else { return Ok(None) };
            let (first, rest) = split(&line);
            let remark = match (first.as_str(), rest, &mut last) {
                ("1", None, _) => return self.table.deal().map(Some),
                ("0" | "q" | "quit" | "exit", None, _) => return Ok(None),
                ("u" | "undo", None, Some(game)) if is_lost => {
                    return Ok(game.undo(1).map(|()| last)?);
                }
                ("s" | "save", name, Some(game)) => {
                    self.table.save(game, name).unwrap_or_else(|fault| fault)
                }
                _ => phrases.wrong_choice.into(),
            };
            self.say(remark)?;
        }
    }

    /// Plays one game, and returns whether there is any more input.
    fn play(&mut self, game: &mut Game) -> Result<bool> {
        if !self.is_tutorial {
            self.say(self.table.phrases.keys)?;
        }
        self.draw(game)?;
        while !game.is_over() {
            let Some(line) = self.ask(self.table.phrases.prompt)? else { return Ok(false) };
            let size = Some((game.size().width(), game.size().height()));
            let reader = Reader {
                language: self.table.wording.language,
                notation: NOTATION,
                size,
                is_player: true,
            };
            let translated = reader.translate(&line);
            let request =
                translated.as_ref().ok().and_then(|line| Line::request_in(line.as_bytes()));
            let remark = match (request.map(|request| request.command), &translated) {
                (Some(Command::Quit), _) => break,
                (_, Err(error)) if error.code() == ErrorCode::OutOfBounds => {
                    Some((self.table.phrases.off_the_board)(game.size()))
                }
                (command, _) => self.obey(command, &line, game),
            };
            match remark {
                None => self.draw(game)?,
                Some(remark) => self.say(remark)?,
            }
        }
        self.sum_up(game).map(|()| true)
    }

    /// Does what the player typed. Returns what to say about it, or `None` if the board has changed.
    fn obey(&mut self, command: Option<Command>, line: &str, game: &mut Game) -> Option<String> {
        let (table, (first, rest)) = (&mut self.table, split(line));
        match (command, first.as_str()) {
            (Some(Command::Act { action, cells, .. }), _)
                if !self.is_tutorial || action == Action::Reveal && cells.points.len() == 1 =>
            {
                let remarks = cells
                    .points
                    .iter()
                    .map_while(|&cell| (!game.is_over()).then(|| table.act(game, action, cell)));
                remarks.reduce(Option::and).flatten()
            }
            _ if self.is_tutorial => Some(table.phrases.not_numbers.into()),
            (Some(Command::Undo { moves, .. }), _) => {
                game.undo(moves).err().map(|_| table.phrases.nothing_to_undo.into())
            }
            (Some(Command::Ask { question: Question::Hint { .. }, .. }), _) => {
                Some(self.explain(game, None))
            }
            (Some(Command::Ask { question: Question::Explain { cell, .. }, .. }), _) => {
                Some(self.explain(game, cell.points.first().copied()))
            }
            (Some(Command::Show { .. }), _) => None,
            (_, "o" | "odds") if rest.is_none() => {
                table.shows_odds = !table.shows_odds;
                None
            }
            (_, "s" | "save") => Some(table.save(game, rest).unwrap_or_else(|fault| fault)),
            _ => Some(format!("{}\n{}", table.phrases.not_numbers, table.phrases.keys)),
        }
    }

    /// The conclusion, a line for each step of the proof, and then what the pairs of numbers mean.
    fn explain(&self, game: &Game, cell: Option<(usize, usize)>) -> String {
        self.table.explain(game, cell).map_or_else(
            |error| error.to_string(),
            |explanation| {
                let steps = String::from_iter(
                    explanation.steps().iter().map(|step| format!("\n{}", step.text)),
                );
                format!("{}{steps}\n{}", explanation.lead(), self.table.wording.key())
            },
        )
    }

    fn sum_up(&mut self, game: &Game) -> Result<()> {
        let Table { phrases, wording, .. } = self.table;
        match game.status() {
            Status::Won => self.say(phrases.win)?,
            Status::Lost => self.say(phrases.lose)?,
            Status::Ready | Status::Playing => {}
        }
        if game.is_over() && !self.is_tutorial {
            self.say(account(game, &game.review(Effort::default())?, wording).join("\n"))?;
        }
        let seed = game.seed().map(|seed| (phrases.seed)(&printable(seed)));
        [self.table.score(game), seed].into_iter().flatten().try_for_each(|line| self.say(line))
    }

    fn draw(&mut self, game: &Game) -> Result<()> {
        let (odds, size) = (self.table.odds(game), game.size());
        let least_width = if odds.is_some() { "100%".len() } else { 1 };
        let grid = styled_grid(NOTATION, size.spans(), least_width, |x, y, width| {
            let symbol = game.symbol(size.cell(x, y));
            let shown = match (symbol, odds.as_ref().and_then(|odds| odds.probability(x, y))) {
                (HIDDEN, Some(risk)) => percent(risk),
                (HIDDEN, None) => "*".into(),
                _ => char::from(symbol).into(),
            };
            format!("\x1b[{}m{shown:>width$}\x1b[0m", colour(symbol))
        });
        let counts =
            (self.table.phrases.counts)(game.position().mines(), game.flags(), game.safe_left());
        self.say(format_args!("\n{grid}\n{counts}"))
    }

    /// `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        match self.input.next()? {
            Some(line) if is_utf16(line) => anyhow::bail!(UTF16_ADVICE),
            Some(line) if line.len() > LINE_BYTES => Ok(Some(String::new())),
            Some(line) => {
                Ok(Some(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().into()))
            }
            None => self.say("").map(|()| None),
        }
    }

    fn say(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(self.output, "{text}")?)
    }
}
