//! Describes a command that differs from the transcript's. For a move, that includes its risk.

use super::compare::{self, window};
use crate::board::HIDDEN;
use crate::explain::Language;
use crate::formats::{grid, percent};
use crate::game::Action;
use crate::notation::Point;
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
    let game = engine.game(sent.name()).ok()?;
    let expected = Line::request_in(expected).filter(|expected| expected.name() == sent.name());
    let old = expected.as_ref().and_then(as_move).map_or(&[][..], |(_, cells)| cells);
    let (action, cells) = as_move(&sent)?;
    let new = *cells.iter().find(|cell| !old.contains(cell)).or(cells.first())?;
    let (size, cell) = (game.size(), game.size().cell_at(new.0, new.1)?);

    let spans = [window(new.0, size.width()), window(new.1, size.height())];
    let board = grid(game.rules().labels.into(), spans, 1, |x, y| match (x, y) {
        xy if xy == new => "B".into(),
        xy if old.contains(&xy) => "A".into(),
        _ => char::from(game.symbol(size.cell(x, y))).into(),
    });
    let mut text = textwrap::indent(&(board + "\n"), "  ");
    if old.iter().any(|&cell| cell != new) {
        text += "  A is the file's move.\n";
    }
    let (subject, touched) = match action {
        Action::Chord => ("The riskiest cell that it opens", size.neighbours(cell).into()),
        _ => ("That cell", vec![cell]),
    };
    text += "  B is the new move.";
    // Unlike an analysis, an explanation knows that a game's rules may protect the first click.
    let risk =
        |cell| Some(game.explain(Some(size.xy(cell)), Language::English).ok()?.probability());
    let may_open = |&next: &_| next == cell || game.symbol(next) == HIDDEN;
    if let Some(risk) = touched.into_iter().filter(may_open).filter_map(risk).reduce(f64::max) {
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
