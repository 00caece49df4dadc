//! `minewire play`: the console game. At a terminal it fills the `screen`, and otherwise it talks in `lines`.
//! What the two have in common is the `Table`.

mod lines;
mod phrases;
mod save;
mod screen;
mod view;

use std::path::PathBuf;

use anyhow::Result;

use self::phrases::Phrases;
use self::save::SaveFile;
use super::options::Source;
use super::{console, options};
use crate::board::FLAG;
use crate::deal::{First, Setup};
use crate::error::{ErrorCode, printable};
use crate::explain::{Explanation, Language, Premises, Wording, explain};
use crate::game::{Action, Game};
use crate::notation::{Labels, Notation, Point};
use crate::rng::nth_seed;
use crate::solver::Analysis;

const TUTORIAL: Setup = Setup::BEGINNER.first(First::Any).cascade(false);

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
    let is_full_screen = console::is_interactive() && !arguments.tutorial;
    let notation = if is_full_screen { Labels::A1.into() } else { Notation::RowFirst(1) };
    let table = Table {
        setup,
        seed: arguments.seed.clone(),
        rounds: 0,
        phrases: Phrases::of(arguments.lang),
        wording: Wording::new(arguments.lang, notation),
        shows_odds: false,
        save_file,
    };
    match is_full_screen {
        true => screen::run(table, resumed),
        false => lines::run(table, resumed, arguments.tutorial),
    }
}

struct Table {
    setup: Setup,
    seed: Option<String>,
    /// How many games have been dealt.
    rounds: u64,
    phrases: &'static Phrases,
    wording: Wording,
    shows_odds: bool,
    save_file: SaveFile,
}

impl Table {
    fn deal(&mut self) -> Result<Game> {
        (self.rounds, self.save_file) = (self.rounds + 1, SaveFile::default());
        Ok(Game::new(self.setup, &nth_seed(self.seed.as_deref(), self.rounds)?)?)
    }

    /// Makes a move. A flag on a flag takes it off. Returns why not, if the move changes nothing.
    fn act(&self, game: &mut Game, action: Action, (x, y): Point) -> Option<String> {
        let cell = game.size().cell(x, y);
        let action = if action == Action::Flag && game.symbol(cell) == FLAG {
            Action::Unflag
        } else {
            action
        };
        Some(match game.act(action, cell) {
            Ok(true) => return None,
            Ok(false) => game.why_unchanged(action, (x, y), self.wording),
            Err(error) if error.code() == ErrorCode::GenerationFailed => {
                self.phrases.no_board.into()
            }
            Err(error) => error.to_string(),
        })
    }

    /// Explains a cell, or else the easiest move.
    fn explain(&self, game: &Game, cell: Option<Point>) -> crate::error::Result<Explanation> {
        let premises = Premises { uses_flags: true, lacks_count: false };
        explain(game.position(), Some(game), cell, premises, self.wording)
    }

    fn odds(&self, game: &Game) -> Option<Analysis> {
        let has_odds = self.shows_odds && !game.is_over() && !game.is_protected();
        has_odds.then(|| game.position().analyze().ok()).flatten()
    }

    /// Saves the game. Either way, the text says how that went.
    fn save(&mut self, game: &Game, name: Option<&str>) -> Result<String, String> {
        let Phrases { saved, saved_to_review, not_saved, is_other_file, .. } = self.phrases;
        let saved = if game.is_over() { saved_to_review } else { saved };
        match self.save_file.save(game, name.map(PathBuf::from)) {
            Ok(Some(path)) => Ok(printable(&saved(
                &shlex::try_quote(&path.to_string_lossy()).unwrap_or_default(),
            ))),
            Ok(None) => Err(not_saved(is_other_file)),
            Err(error) => Err(printable(&not_saved(&format!("{error:#}")))),
        }
    }

    /// The 3BV and the efficiency, once there has been a move.
    fn score(&self, game: &Game) -> Option<String> {
        let (stats, moves) = (game.stats().ok()?, game.moves());
        let efficiency = (100 * stats.solved_bbbv + moves / 2).checked_div(moves)?;
        Some((self.phrases.score)(stats.solved_bbbv, stats.bbbv, moves, efficiency))
    }
}
