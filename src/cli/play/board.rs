//! The board in colour.

use crate::board::{EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG};
use crate::formats::{percent, styled_grid};
use crate::game::Game;
use crate::notation::Notation;
use crate::solver::Analysis;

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
