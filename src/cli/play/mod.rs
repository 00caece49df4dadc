//! `minewire play`: the console game.

mod phrases;
mod save;

use std::fmt::Display;
use std::io::{self, StdinLock, StdoutLock, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use anyhow::Result;

use self::phrases::Phrases;
use self::save::SaveFile;
use super::options;
use super::options::Source;
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, Tile, WRONG_FLAG};
use crate::bot::Effort;
use crate::deal::{First, Setup};
use crate::error::{ErrorCode, printable};
use crate::explain::{Language, Wording, account};
use crate::formats::{percent, styled_grid};
use crate::game::{Action, Game, Status};
use crate::notation::Notation;
use crate::protocol::{Lines, UTF16_ADVICE, is_utf16};
use crate::rng::nth_seed;
use crate::solver::Analysis;

const TUTORIAL: Setup = Setup::BEGINNER.first(First::Any).cascade(false);
const LINE_BYTES: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// The board and its rules, written as for `new` but without a seed, such as 'expert noguess=on'
    #[arg(long, default_value = "beginner")]
    game: Setup,
    /// The first game's seed. Later games get SEED:2, SEED:3 and so on
    #[arg(long, value_parser = options::seed)]
    seed: Option<String>,
    /// Play the classic C tutorial game: 9x9 with 10 mines. Each move opens one cell, and even the first may be a mine
    #[arg(long, conflicts_with = "game")]
    tutorial: bool,
    /// Continue a saved game
    #[arg(long, value_name = "FILE", conflicts_with = "tutorial")]
    resume: Option<PathBuf>,
    /// The language: en for English, or zh for Chinese
    #[arg(long, default_value_t)]
    lang: Language,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let setup = if arguments.tutorial { TUTORIAL } else { arguments.game };
    setup.check()?.size.check_solver_limit("the console game")?;
    let resume = |path: &PathBuf| {
        Source::from(path.as_os_str().to_owned()).read(|bytes| {
            Game::restore(bytes)
                .and_then(|game| game.size().check_solver_limit("the console game").map(|()| game))
        })
    };
    let resumed = arguments.resume.as_ref().map(resume).transpose()?;
    let save_file = match arguments.resume.as_ref().zip(resumed.as_ref()) {
        Some((path, game)) => SaveFile::resumed(path, game),
        None => SaveFile::default(),
    };
    let mut console = Console {
        input: Lines::new(io::stdin().lock(), LINE_BYTES),
        output: AutoStream::auto(io::stdout().lock()),
        phrases: Phrases::of(arguments.lang),
        wording: Wording::new(arguments.lang, Notation::RowFirst(1)),
        tutorial: arguments.tutorial,
        shows_odds: false,
        save_file,
    };
    let (mut next, mut round) = (resumed, 0_u64);
    let mut last = None;
    loop {
        if next.is_none() {
            next = console.menu(last.take(), || {
                round += 1;
                Ok(Game::new(setup, &nth_seed(arguments.seed.as_deref(), round)?)?)
            })?;
        }
        let Some(mut game) = next.take() else { break };
        if !console.play(&mut game)? {
            break;
        }
        last = Some(game);
    }
    console.say(console.phrases.goodbye)
}

struct Console {
    input: Lines<StdinLock<'static>>,
    /// It drops the colours unless it is a terminal and NO_COLOR is unset.
    output: AutoStream<StdoutLock<'static>>,
    phrases: &'static Phrases,
    wording: Wording,
    tutorial: bool,
    shows_odds: bool,
    save_file: SaveFile,
}

impl Console {
    /// The game that the player wants next: a new one, or the last without its fatal move.
    fn menu(
        &mut self,
        last: Option<Game>,
        new: impl FnOnce() -> Result<Game>,
    ) -> Result<Option<Game>> {
        let mut last = last.filter(|game| game.moves() > 0 && !self.tutorial);
        let is_lost = last.as_ref().is_some_and(|game| game.status() == Status::Lost);
        loop {
            self.say(self.phrases.menu)?;
            if is_lost {
                self.say(self.phrases.undo_offer)?;
            }
            if last.is_some() {
                self.say(self.phrases.save_offer)?;
            }
            let remark = match (self.ask(self.phrases.choose)?, &mut last) {
                (Some(Input::Number(1)), _) => {
                    self.save_file = SaveFile::default();
                    return new().map(Some);
                }
                (Some(Input::Number(0) | Input::Quit) | None, _) => return Ok(None),
                (Some(Input::Undo), Some(game)) if is_lost => {
                    return Ok(game.undo(1).map(|()| last)?);
                }
                (Some(Input::Save(name)), Some(game)) => self.save(game, name),
                _ => self.phrases.wrong_choice.into(),
            };
            self.say(remark)?;
        }
    }

    /// Plays one game, and returns whether there is any more input.
    fn play(&mut self, game: &mut Game) -> Result<bool> {
        if !self.tutorial {
            self.say(self.phrases.keys)?;
        }
        self.draw(game)?;
        while !game.is_over() {
            let Some(input) = self.ask(self.phrases.prompt)? else { return Ok(false) };
            if input == Input::Quit {
                break;
            }
            match self.obey(input, game) {
                None => self.draw(game)?,
                Some(remark) => self.say(remark)?,
            }
        }
        self.sum_up(game).map(|()| true)
    }

    /// Does what the player typed. Returns what to say about it, or `None` if the board has changed.
    fn obey(&mut self, input: Input, game: &mut Game) -> Option<String> {
        let phrases = self.phrases;
        match input {
            Input::Act(action, row, column) if action == Action::Reveal || !self.tutorial => {
                match game.size().cell_at(column.wrapping_sub(1), row.wrapping_sub(1)) {
                    Some(cell) => self.act(action, cell, game),
                    None => Some((phrases.off_the_board)(game.size())),
                }
            }
            _ if self.tutorial => Some(phrases.not_numbers.into()),
            Input::Undo => game.undo(1).err().map(|_| phrases.nothing_to_undo.into()),
            Input::Hint => Some(self.hint(game).unwrap_or_else(|error| error.to_string())),
            Input::Odds => {
                self.shows_odds = !self.shows_odds;
                None
            }
            Input::Save(name) => Some(self.save(game, name)),
            _ => Some(format!("{}\n{}", phrases.not_numbers, phrases.keys)),
        }
    }

    /// A line for each step of the proof, and then what the pairs of numbers mean.
    fn hint(&self, game: &Game) -> Result<String> {
        let explanation = game.explain(None, self.wording)?;
        let mut lines: Vec<_> = explanation.steps().iter().map(|step| step.text.clone()).collect();
        if lines.is_empty() {
            lines.push(explanation.text);
        } else if game.tile(explanation.x(), explanation.y()) == Some(Tile::Flag) {
            lines.push(self.phrases.flagged.into());
        }
        Ok(format!("{}\n{}", lines.join("\n"), self.wording.key()))
    }

    /// Saves the game, and says how that went.
    fn save(&mut self, game: &Game, name: Option<String>) -> String {
        let Phrases { saved, saved_to_review, not_saved, is_other_file, .. } = self.phrases;
        let saved = if game.is_over() { saved_to_review } else { saved };
        printable(&match self.save_file.save(game, name.map(PathBuf::from)) {
            Ok(Some(path)) => saved(&shlex::try_quote(&path.to_string_lossy()).unwrap_or_default()),
            Ok(None) => not_saved(is_other_file),
            Err(error) => not_saved(&format!("{error:#}")),
        })
    }

    /// Makes a move. Returns why not, if it changes nothing.
    fn act(&self, action: Action, cell: Cell, game: &mut Game) -> Option<String> {
        let flagged = game.symbol(cell) == FLAG;
        let action = if action == Action::Flag && flagged { Action::Unflag } else { action };
        Some(match game.act(action, cell) {
            Ok(true) => return None,
            Err(error) if error.code() == ErrorCode::GenerationFailed => {
                self.phrases.no_board.into()
            }
            Err(error) => error.to_string(),
            Ok(false) if action == Action::Chord => self.phrases.cannot_chord.into(),
            Ok(false) if flagged => self.phrases.flagged.into(),
            Ok(false) => self.phrases.already_open.into(),
        })
    }

    fn sum_up(&mut self, game: &Game) -> Result<()> {
        match game.status() {
            Status::Won => self.say(self.phrases.win)?,
            Status::Lost => self.say(self.phrases.lose)?,
            Status::Ready | Status::Playing => {}
        }
        if game.is_over() && !self.tutorial {
            self.say(account(game, &game.review(Effort::default())?, self.wording).join("\n"))?;
        }
        if let Ok(stats) = game.stats()
            && let Some(efficiency) =
                (100 * stats.solved_bbbv + game.moves() / 2).checked_div(game.moves())
        {
            self.say((self.phrases.score)(
                stats.solved_bbbv,
                stats.bbbv,
                game.moves(),
                efficiency,
            ))?;
        }
        game.seed().map_or(Ok(()), |seed| self.say((self.phrases.seed)(&printable(seed))))
    }

    fn draw(&mut self, game: &Game) -> Result<()> {
        let has_odds = self.shows_odds && !game.is_over() && !game.is_protected();
        let odds = has_odds.then(|| game.position().analyze()).transpose()?;
        self.say(format_args!("\n{}", draw(game, odds.as_ref())))?;
        self.say((self.phrases.counts)(game.position().mines(), game.flags(), game.safe_left()))
    }

    /// `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Result<Option<Input>> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        match self.input.next()? {
            Some(line) if is_utf16(line) => anyhow::bail!(UTF16_ADVICE),
            Some(line) if line.len() > LINE_BYTES => Ok(Some(Input::Nonsense)),
            Some(line) => Ok(Some(Input::read(&String::from_utf8_lossy(line)))),
            None => self.say("").map(|()| None),
        }
    }

    fn say(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(self.output, "{text}")?)
    }
}

pub fn draw(game: &Game, odds: Option<&Analysis>) -> String {
    let least_width = if odds.is_some() { "100%".len() } else { 1 };
    let size = game.size();
    styled_grid(Notation::RowFirst(1), size.spans(), least_width, |x, y, width| {
        let symbol = game.symbol(size.cell(x, y));
        let shown = match (symbol, odds.and_then(|odds| odds.probability(x, y))) {
            (HIDDEN, Some(risk)) => percent(risk),
            (HIDDEN, None) => "*".into(),
            _ => char::from(symbol).into(),
        };
        format!("\x1b[{}m{shown:>width$}\x1b[0m", colour(symbol))
    })
}

/// A symbol's ANSI style.
fn colour(symbol: u8) -> &'static str {
    match symbol {
        b'0' => "2",
        b'1' => "94",
        b'2' => "32",
        b'3' => "91",
        b'4' => "35",
        b'5'..=b'8' => "36",
        FLAG => "1;33",
        MINE | WRONG_FLAG => "1;31",
        EXPLODED => "1;97;41",
        _ => "0",
    }
}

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
