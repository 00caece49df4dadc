//! `minewire review`: why a game went as it did.

mod page;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::account::{Account, ENGLISH};
use super::console::warn;
use super::options::{self, Source};
use crate::board::Layout;
use crate::bot::Effort;
use crate::game::{Game, Status};
use crate::protocol::{Json, find_game};
use crate::review::Review;

#[derive(clap::Args)]
pub struct Arguments {
    /// A saved script or a transcript, or - for standard input
    file: Source,
    /// Which of the file's games, from 1 [default: the last that has a move]
    #[arg(long, value_name = "N")]
    nth: Option<usize>,
    /// How hard to think about each guess: fast, strong or deep
    #[arg(long, default_value = "strong", value_parser = options::keyword::<Effort>)]
    effort: Effort,
    /// Print every move's verdict, as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page with the board at each mistake
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let source = &arguments.file;
    let found = source.read(|bytes| find_game(bytes, arguments.nth))?;
    if found.games > 1 && arguments.nth.is_none() {
        warn(format_args!(
            "{source} has {} games, and this is game {}: --nth picks another",
            found.games, found.number
        ));
    }
    let (game, review) = (&found.game, found.game.review(arguments.effort)?);
    let account = Account { wording: &ENGLISH, place: &|(x, y)| format!("({x}, {y})") };
    if let Some(path) = &arguments.html {
        ensure!(!source.is(path), "{source} is the game itself: write the page to another file");
        let page = page::draw(&source.to_string(), &headline(game), game, &review, &account)?;
        std::fs::write(path, page).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let text = match arguments.json {
        true => json(game, &review),
        false => format!("{}\n{}\n", headline(game), account.of(&review, game.status()).join("\n"))
            .into(),
    };
    Ok(io::stdout().write_all(&text)?)
}

/// The 3BV and the part of it that is open, once the mines are laid.
fn bbbv(game: &Game) -> Option<(usize, usize)> {
    game.layout().ok().map(|layout| (layout.bbbv(), layout.solved_bbbv(game.position())))
}

fn headline(game: &Game) -> String {
    let outcome = match game.status() {
        Status::Won => "Won",
        Status::Lost => "Lost",
        Status::Ready | Status::Playing => "Unfinished",
    };
    let plural =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (moves, mines) = (plural(game.moves(), "move"), plural(game.position().mines(), "mine"));
    let solved = bbbv(game)
        .map_or(String::new(), |(all, solved)| format!(" 3BV solved: {solved} of {all}."));
    format!("{outcome} after {moves}, on {} with {mines}.{solved}", game.size())
}

fn json(game: &Game, review: &Review) -> Vec<u8> {
    let mut line = Vec::new();
    let (mut json, (bbbv, solved_bbbv)) = (Json(&mut line), bbbv(game).unzip());
    json.begin("won", game.status() == Status::Won);
    json.field("bbbv", bbbv);
    json.field("solved_bbbv", solved_bbbv);
    json.field("zini", game.layout().and_then(Layout::zini).ok());
    json.review(review);
    json.raw("}\n");
    line
}
