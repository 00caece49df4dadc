//! `minewire play`: the console game.

mod entry;
mod words;

use std::fmt::Display;
use std::io::{self, StdinLock, StdoutLock, Write};

use anstream::AutoStream;
use anyhow::Result;

use self::entry::Entry;
use self::words::{Language, Words};
use super::options;
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG};
use crate::bot::HintKind;
use crate::deal::{First, Setup};
use crate::formats::{labelled_grid, percent};
use crate::game::{Action, Game, Status};
use crate::protocol::{Lines, UTF16_ADVICE, is_utf16, parse_setup};
use crate::rng::fresh_seed;

const TUTORIAL: Setup = Setup::BEGINNER.first(First::Any).cascade(false);
const LINE_BYTES: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// The words of `new`, less the seed, such as 'expert noguess=on'
    #[arg(long, default_value = "beginner", value_parser = parse_setup)]
    game: Setup,
    /// The first game's seed. Later games get SEED:2, SEED:3 and so on
    #[arg(long, value_parser = options::seed)]
    seed: Option<String>,
    /// The classic C tutorial's rules: 9x9, 10 mines, one cell a move, no safe first click
    #[arg(long, conflicts_with = "game")]
    tutorial: bool,
    /// The language
    #[arg(long, value_enum, default_value_t)]
    lang: Language,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let setup = if arguments.tutorial { TUTORIAL } else { arguments.game };
    setup.check()?.size.check_solver_limit("the console game")?;
    let mut console = Console {
        input: Lines::new(io::stdin().lock(), LINE_BYTES),
        output: AutoStream::auto(io::stdout().lock()),
        words: arguments.lang.words(),
        tutorial: arguments.tutorial,
    };
    for round in 1_u64.. {
        let seed = match &arguments.seed {
            Some(seed) if round == 1 => seed.clone(),
            Some(seed) => format!("{seed}:{round}"),
            None => fresh_seed(),
        };
        if !console.menu()? || !console.play(Game::new(setup, &seed)?)? {
            break;
        }
    }
    console.say(console.words.goodbye)
}

struct Console {
    input: Lines<StdinLock<'static>>,
    /// It drops the colours unless it is a terminal and NO_COLOR is unset.
    output: AutoStream<StdoutLock<'static>>,
    words: &'static Words,
    tutorial: bool,
}

impl Console {
    /// Whether the player wants a game.
    fn menu(&mut self) -> Result<bool> {
        loop {
            self.say(self.words.menu)?;
            match self.ask(self.words.choose)? {
                Some(Entry::Number(1)) => return Ok(true),
                Some(Entry::Number(0) | Entry::Quit) | None => return Ok(false),
                _ => self.say(self.words.wrong_choice)?,
            }
        }
    }

    /// Plays one game, and returns whether there is any more input.
    fn play(&mut self, mut game: Game) -> Result<bool> {
        if !self.tutorial {
            self.say(self.words.keys)?;
        }
        self.draw(&game)?;
        while !game.is_over() {
            let Some(entry) = self.ask(self.words.prompt)? else { return Ok(false) };
            if entry == Entry::Quit {
                break;
            }
            match self.obey(entry, &mut game) {
                Ok(()) => self.draw(&game)?,
                Err(remark) => self.say(remark)?,
            }
        }
        self.sum_up(&game).map(|()| true)
    }

    /// Changes the board, or else has something to say.
    fn obey(&self, entry: Entry, game: &mut Game) -> Result<(), String> {
        let words = self.words;
        match entry {
            Entry::Act(action, row, column) if action == Action::Reveal || !self.tutorial => {
                let cell = game.size().checked_cell(column.wrapping_sub(1), row.wrapping_sub(1));
                self.act(action, cell.map_err(|_| (words.off_the_board)(game.size()))?, game)
            }
            Entry::Undo if !self.tutorial => game.undo(1).map_err(|_| words.nothing_to_undo.into()),
            Entry::Hint if !self.tutorial => Err(self.hint(game)),
            _ if self.tutorial => Err(words.not_numbers.into()),
            _ => Err(format!("{}\n{}", words.not_numbers, words.keys)),
        }
    }

    fn act(&self, action: Action, cell: Cell, game: &mut Game) -> Result<(), String> {
        let flagged = game.symbol(cell) == FLAG;
        let action = if action == Action::Flag && flagged { Action::Unflag } else { action };
        let remark = match game.act(action, cell) {
            Ok(true) => return Ok(()),
            Err(_) => self.words.no_board,
            Ok(false) if action == Action::Chord => self.words.cannot_chord,
            Ok(false) if flagged => self.words.flagged,
            Ok(false) => self.words.already_open,
        };
        Err(remark.into())
    }

    fn hint(&self, game: &Game) -> String {
        let words = self.words;
        let hint = match game.hint() {
            Ok(hint) => hint,
            Err(error) => return error.to_string(),
        };
        let place = |(x, y): (usize, usize)| (words.place)(y + 1, x + 1);
        let clue = |&(x, y): &(usize, usize)| {
            (words.clue)(game.position().number_at(x, y).unwrap_or(0), &place((x, y)))
        };
        let cell = place((hint.x, hint.y));
        let mut text = match hint.kind {
            HintKind::Opening => (words.opening)(&cell),
            HintKind::Guess => (words.guess)(&cell, &percent(hint.probability)),
            HintKind::Safe => {
                let count = hint.needs_count.then(|| words.mine_count.into());
                let reasons: Vec<String> = hint.clues.iter().map(clue).chain(count).collect();
                (words.safe)(&cell, &reasons)
            }
        };
        if hint.flagged {
            text += &format!("\n{}", words.flagged);
        }
        text
    }

    fn sum_up(&mut self, game: &Game) -> Result<()> {
        match game.status() {
            Status::Won => self.say(self.words.win)?,
            Status::Lost => self.say(self.words.lose)?,
            Status::Ready | Status::Playing => {}
        }
        if let Ok(stats) = game.stats()
            && let Some(efficiency) = (100 * stats.solved_bbbv).checked_div(game.moves())
        {
            self.say((self.words.score)(stats.solved_bbbv, stats.bbbv, game.moves(), efficiency))?;
        }
        self.say((self.words.seed)(game.seed().unwrap_or("")))
    }

    fn draw(&mut self, game: &Game) -> Result<()> {
        let grid = labelled_grid(game.size(), 1, 1, |cell, width| {
            let symbol = game.symbol(cell);
            let shown = if symbol == HIDDEN { '*' } else { char::from(symbol) };
            format!("\x1b[{}m{shown:>width$}\x1b[0m", colour(symbol))
        });
        self.say(format_args!("\n{grid}"))?;
        self.say((self.words.counts)(game.position().mines(), game.flags(), game.safe_left()))
    }

    /// `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Result<Option<Entry>> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        match self.input.next()? {
            Some(line) if is_utf16(line) => anyhow::bail!(UTF16_ADVICE),
            Some(line) if line.len() > LINE_BYTES => Ok(Some(Entry::Nonsense)),
            Some(line) => Ok(Some(Entry::read(&String::from_utf8_lossy(line)))),
            None => self.say("").map(|()| None),
        }
    }

    fn say(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(self.output, "{text}")?)
    }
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
