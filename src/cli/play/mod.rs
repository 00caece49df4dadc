//! `minewire play`: the console game. At a terminal it fills the `screen`, and otherwise it talks in `lines`.
//! What the two have in common is the `Table`.

mod lines;
mod save;
mod screen;
mod view;

use std::path::PathBuf;

use anyhow::Result;

use self::save::SaveFile;
use super::options::Source;
use super::{console, options};
use crate::board::FLAG;
use crate::deal::{First, Setup};
use crate::error::{ErrorCode, printable};
use crate::explain::{Explanation, Language, Premises, Wording, explain, say};
use crate::game::{Action, Game, Stats, Status};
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
    let (mut resumed, mut save_file) = (None, SaveFile::default());
    if let Some(path) = &arguments.resume {
        let game = Source::from(path.as_os_str().to_owned()).read(|bytes| Game::restore(bytes))?;
        game.size().check_solver_limit("the console game")?;
        save_file = SaveFile::resumed(path, &game);
        resumed = Some(game);
    }
    let is_full_screen = console::is_interactive() && !arguments.tutorial;
    let notation = if is_full_screen { Labels::A1.into() } else { Notation::RowFirst(1) };
    let table = Table {
        setup,
        seed: arguments.seed.clone(),
        rounds: 0,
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
        let is_unflag = action == Action::Flag && game.symbol(cell) == FLAG;
        let action = if is_unflag { Action::Unflag } else { action };
        Some(match game.act(action, cell) {
            Ok(true) => return None,
            Ok(false) => game.why_unchanged(action, (x, y), self.wording),
            Err(error) if error.code() == ErrorCode::GenerationFailed => say!(
                self.wording,
                "No board of that grade was found from there. Try another cell, or q.",
                "从这里生成不出该难度的棋盘。请换一个格子，或输入 q。"
            ),
            Err(error) => error.to_string(),
        })
    }

    /// Takes back moves. Returns why not, if there are too few.
    fn undo(&self, game: &mut Game, moves: usize) -> Option<String> {
        let has_failed = game.undo(moves).is_err();
        has_failed.then(|| say!(self.wording, "There is nothing to undo.", "没有可以撤销的操作。"))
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
        let wording = self.wording;
        let path =
            self.save_file.save(game, name.map(PathBuf::from), wording).map_err(|cause| {
                printable(&say!(wording, "The game is not saved: {cause:#}", "没有保存：{cause:#}"))
            })?;
        let file = printable(&shlex::try_quote(&path.to_string_lossy()).unwrap_or_default());
        Ok(match game.is_over() {
            true => say!(
                wording,
                "Saved. To see its mistakes: minewire review {file} --html review.html",
                "已保存。查看失误：minewire review {file} --html review.html"
            ),
            false => say!(
                wording,
                "Saved. To go on later: minewire play --resume {file}",
                "已保存。以后继续：minewire play --resume {file}"
            ),
        })
    }

    fn counts(&self, game: &Game) -> String {
        let (mines, flags, left) = (game.position().mines(), game.flags(), game.safe_left());
        say!(
            self.wording,
            "Mines: {mines}  Flags: {flags}  Safe cells left: {left}",
            "雷：{mines}  旗：{flags}  剩余安全格：{left}"
        )
    }

    /// How a game that is over has ended.
    fn outcome(&self, game: &Game) -> String {
        match game.status() {
            Status::Won => say!(self.wording, "You win!", "恭喜，你赢了！"),
            _ => say!(
                self.wording,
                "You lose: that was a mine. X marks it, M the others, and W any wrong flag.",
                "你输了：踩到了雷。X 是踩到的雷，M 是其余的雷，W 是插错的旗。"
            ),
        }
    }

    /// The 3BV and the efficiency, once there has been a move.
    fn score(&self, game: &Game) -> Option<String> {
        let (Stats { solved_bbbv, bbbv, .. }, moves) = (game.stats().ok()?, game.moves());
        let efficiency = (100 * solved_bbbv + moves / 2).checked_div(moves)?;
        Some(say!(
            self.wording,
            "3BV: {solved_bbbv}/{bbbv}  Moves: {moves}  Efficiency: {efficiency}%",
            "3BV：{solved_bbbv}/{bbbv}  步数：{moves}  效率：{efficiency}%"
        ))
    }
}
