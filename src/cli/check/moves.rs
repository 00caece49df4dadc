//! Describes a command that differs from the transcript's. For a move, that includes its risk.

use super::compare::{self, window};
use crate::formats::percent;
use crate::game::{Action, Game};
use crate::notation::Point;
use crate::protocol::promise::fields;
use crate::protocol::transcript::Exchange;
use crate::protocol::{Command, Engine, Line, Request};

/// Completes a sentence that begins with "the bot". `sent` came in place of the last of `exchanges`.
pub fn describe(exchanges: &[Exchange], sent: &[u8]) -> String {
    let (expected, before) = exchanges.split_last().expect("there is a command to differ from");
    let board = draw_moves(before, expected.command, sent).unwrap_or_default();
    let [sent, expected] =
        [sent, expected.command].map(|line| compare::clip(&String::from_utf8_lossy(line)));
    format!("sent '{sent}', not '{expected}'\n{}{board}", compare::lead_up(exchanges))
}

/// The board with both moves on it. `None` unless `sent` is a move on a cell of a game.
fn draw_moves(before: &[Exchange], expected: &[u8], sent: &[u8]) -> Option<String> {
    let mut engine = Engine::new();
    for exchange in before {
        engine.reply(exchange.command);
    }
    let sent = Line::request_in(sent)?;
    let game = engine.game(sent.name()).ok()?.clone();
    let expected = Line::request_in(expected).filter(|expected| expected.name() == sent.name());
    let old = expected.as_ref().and_then(as_move).map_or(&[][..], |(_, cells)| cells);
    let (action, cells) = as_move(&sent)?;
    let new = *cells.iter().find(|cell| !old.contains(cell)).or(cells.first())?;
    game.size().cell_at(new.0, new.1)?;

    let mut text = String::new();
    for y in window(new.1, game.size().height()) {
        text.push(' ');
        for x in window(new.0, game.size().width()) {
            let mark = match (old.contains(&(x, y)), (x, y) == new) {
                (_, true) => 'B',
                (true, false) => 'A',
                (false, false) => symbol(&game, (x, y)),
            };
            text.extend([' ', mark]);
        }
        text.push('\n');
    }
    if old.iter().any(|&cell| cell != new) {
        text += "  A is the file's move.\n";
    }
    let (subject, touched) = match action {
        Action::Chord => ("The riskiest cell that it opens", hidden_neighbours(&game, new)),
        _ => ("That cell", vec![new]),
    };
    text += "  B is the new move.";
    let risks = touched.into_iter().filter_map(|cell| risk(&mut engine, sent.name(), cell));
    if let Some(risk) = risks.reduce(f64::max) {
        text += &match risk {
            0.0 => format!(" {subject} is provably safe."),
            1.0 => format!(" {subject} is provably a mine."),
            _ => format!(" {subject} is a guess, with a risk of {}.", percent(risk)),
        };
    }
    Some(text + "\n")
}

fn as_move<'a>(request: &'a Request) -> Option<(Action, &'a [Point])> {
    let Command::Act { action, cells, .. } = &request.command else { return None };
    Some((*action, &cells.points))
}

fn symbol(game: &Game, (x, y): Point) -> char {
    game.symbol(game.size().cell(x, y)).into()
}

fn hidden_neighbours(game: &Game, (x, y): Point) -> Vec<Point> {
    let rows = y.saturating_sub(1)..=y + 1;
    let around = rows.flat_map(|y| (x.saturating_sub(1)..=x + 1).map(move |x| (x, y)));
    let on_board = around.filter(|&(x, y)| game.size().cell_at(x, y).is_some());
    on_board.filter(|&cell| symbol(game, cell) == '.').collect()
}

/// Unlike `analyze`, `explain` knows that a game's rules may protect the first click.
fn risk(engine: &mut Engine, game: &str, (x, y): Point) -> Option<f64> {
    let reply = engine.reply(format!("explain {x} {y} game={game}"))?;
    fields(reply.as_bytes())?.get("probability")?.as_f64()
}
