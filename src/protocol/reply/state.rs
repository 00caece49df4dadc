//! A game as a state reply.

use super::rows::Rows;
use super::types::{Rules, State};
use crate::board::Cell;
use crate::game::{Game, Mark};
use crate::keyword::{Keyword, keywords};

keywords! {
    /// What a state reply carries.
    pub enum View {
        Board = "board",
        Diff = "diff",
        None = "none",
    }
}

/// What a command changed, kept in as much detail as its view will show.
pub struct Changes {
    view: View,
    count: usize,
    cells: Vec<Cell>,
}

impl Changes {
    #[inline]
    pub(crate) fn since(mark: Mark, game: &Game, view: View) -> Self {
        if view != View::Diff {
            return Self { view, count: game.count_changes(mark), cells: Vec::new() };
        }
        let mut cells: Vec<_> = game.changed_since(mark).collect();
        cells.sort_unstable();
        Self { view, count: cells.len(), cells }
    }
}

impl State {
    #[inline]
    pub(crate) fn new(game: &Game, Changes { view, count, cells }: Changes) -> Self {
        let change = |cell| {
            let (x, y) = game.size().xy(cell);
            (x as u16, y as u16, char::from(game.symbol(cell)))
        };
        Self {
            status: game.status(),
            width: game.size().width(),
            height: game.size().height(),
            mines: game.config().mines,
            flags: game.flags(),
            safe_left: game.safe_left(),
            moves: game.moves(),
            changed: count,
            seed: None,
            rules: None,
            board: (view == View::Board).then(|| Rows::of_game(game)),
            diff: (view == View::Diff).then(|| cells.into_iter().map(change).collect()),
        }
    }

    /// The state with the game's rules, and with what has changed since `mark`.
    pub(crate) fn with_rules(game: &Game, mark: Mark, view: View) -> Self {
        let config = game.config();
        let rules = Rules {
            first: config.first,
            cascade: config.cascade.word(),
            noguess: config.noguess,
            fair: game.is_fair().then_some(config.fair),
        };
        Self { rules: Some(rules), ..Self::new(game, Changes::since(mark, game, view)) }
    }
}
