//! `minewire play`: the console game.

mod input;
mod phrases;

use std::fmt::Display;
use std::io::{self, StdinLock, StdoutLock, Write};

use anstream::AutoStream;
use anyhow::Result;

use self::input::Input;
use self::phrases::{Language, Phrases};
use super::options;
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG};
use crate::bot::HintKind;
use crate::deal::{First, Setup};
use crate::entropy::fresh_seed;
use crate::formats::{labelled_grid, percent};
use crate::game::{Action, Game, Status};
use crate::protocol::{Lines, UTF16_ADVICE, is_utf16};

const TUTORIAL: Setup = Setup::BEGINNER.first(First::Any).cascade(false);
const LINE_BYTES: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// The words of `new`, less the seed, such as 'expert noguess=on'
    #[arg(long, default_value = "beginner")]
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
        phrases: arguments.lang.phrases(),
        tutorial: arguments.tutorial,
    };
    for round in 1_u64.. {
        let seed = match &arguments.seed {
            Some(seed) if round == 1 => seed.clone(),
            Some(seed) => format!("{seed}:{round}"),
            None => fresh_seed()?,
        };
        if !console.menu()? || !console.play(Game::new(setup, &seed)?)? {
            break;
        }
    }
    console.say(console.phrases.goodbye)
}

struct Console {
    input: Lines<StdinLock<'static>>,
    /// It drops the colours unless it is a terminal and NO_COLOR is unset.
    output: AutoStream<StdoutLock<'static>>,
    phrases: &'static Phrases,
    tutorial: bool,
}

impl Console {
    /// Whether the player wants a game.
    fn menu(&mut self) -> Result<bool> {
        loop {
            self.say(self.phrases.menu)?;
            match self.ask(self.phrases.choose)? {
                Some(Input::Number(1)) => return Ok(true),
                Some(Input::Number(0) | Input::Quit) | None => return Ok(false),
                _ => self.say(self.phrases.wrong_choice)?,
            }
        }
    }

    /// Plays one game, and returns whether there is any more input.
    fn play(&mut self, mut game: Game) -> Result<bool> {
        if !self.tutorial {
            self.say(self.phrases.keys)?;
        }
        self.draw(&game)?;
        while !game.is_over() {
            let Some(input) = self.ask(self.phrases.prompt)? else { return Ok(false) };
            if input == Input::Quit {
                break;
            }
            match self.obey(input, &mut game) {
                Ok(()) => self.draw(&game)?,
                Err(remark) => self.say(remark)?,
            }
        }
        self.sum_up(&game).map(|()| true)
    }

    /// Changes the board, or else has something to say.
    fn obey(&self, input: Input, game: &mut Game) -> Result<(), String> {
        let phrases = self.phrases;
        match input {
            Input::Act(action, row, column) if action == Action::Reveal || !self.tutorial => {
                let cell = game.size().checked_cell(column.wrapping_sub(1), row.wrapping_sub(1));
                self.act(action, cell.map_err(|_| (phrases.off_the_board)(game.size()))?, game)
            }
            Input::Undo if !self.tutorial => {
                game.undo(1).map_err(|_| phrases.nothing_to_undo.into())
            }
            Input::Hint if !self.tutorial => Err(self.hint(game)),
            _ if self.tutorial => Err(phrases.not_numbers.into()),
            _ => Err(format!("{}\n{}", phrases.not_numbers, phrases.keys)),
        }
    }

    fn act(&self, action: Action, cell: Cell, game: &mut Game) -> Result<(), String> {
        let flagged = game.symbol(cell) == FLAG;
        let action = if action == Action::Flag && flagged { Action::Unflag } else { action };
        let remark = match game.act(action, cell) {
            Ok(true) => return Ok(()),
            Err(_) => self.phrases.no_board,
            Ok(false) if action == Action::Chord => self.phrases.cannot_chord,
            Ok(false) if flagged => self.phrases.flagged,
            Ok(false) => self.phrases.already_open,
        };
        Err(remark.into())
    }

    fn hint(&self, game: &Game) -> String {
        let phrases = self.phrases;
        let hint = match game.hint() {
            Ok(hint) => hint,
            Err(error) => return error.to_string(),
        };
        let place = |(x, y): (usize, usize)| (phrases.place)(y + 1, x + 1);
        let clue = |&(x, y): &(usize, usize)| {
            (phrases.clue)(game.position().number_at(x, y).unwrap_or(0), &place((x, y)))
        };
        let cell = place((hint.x, hint.y));
        let mut text = match hint.kind {
            HintKind::Opening => (phrases.opening)(&cell),
            HintKind::Guess => (phrases.guess)(&cell, &percent(hint.probability)),
            HintKind::Safe => {
                let count = hint.needs_count.then(|| phrases.mine_count.into());
                let reasons: Vec<String> = hint.clues.iter().map(clue).chain(count).collect();
                (phrases.safe)(&cell, &reasons)
            }
        };
        if hint.flagged {
            text += &format!("\n{}", phrases.flagged);
        }
        text
    }

    fn sum_up(&mut self, game: &Game) -> Result<()> {
        match game.status() {
            Status::Won => self.say(self.phrases.win)?,
            Status::Lost => self.say(self.phrases.lose)?,
            Status::Ready | Status::Playing => {}
        }
        if let Ok(stats) = game.stats()
            && let Some(efficiency) = (100 * stats.solved_bbbv).checked_div(game.moves())
        {
            self.say((self.phrases.score)(
                stats.solved_bbbv,
                stats.bbbv,
                game.moves(),
                efficiency,
            ))?;
        }
        self.say((self.phrases.seed)(game.seed().unwrap_or("")))
    }

    fn draw(&mut self, game: &Game) -> Result<()> {
        let grid = labelled_grid(game.size(), 1, 1, |cell, width| {
            let symbol = game.symbol(cell);
            let shown = if symbol == HIDDEN { '*' } else { char::from(symbol) };
            format!("\x1b[{}m{shown:>width$}\x1b[0m", colour(symbol))
        });
        self.say(format_args!("\n{grid}"))?;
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
