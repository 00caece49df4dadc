//! A game as a state reply.

use super::rows::Rows;
use super::types::{Rules, State};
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
    /// The diff. Its symbols are filled in later, since an undo lists its changes before it makes them.
    cells: Vec<(u16, u16, char)>,
}

impl Changes {
    #[inline]
    pub(crate) fn since(mark: Mark, game: &Game, view: View) -> Self {
        if view != View::Diff {
            return Self { view, count: game.count_changes(mark), cells: Vec::new() };
        }
        let places = game.changed_since(mark).map(|cell| game.size().xy(cell));
        let mut cells: Vec<_> = places.map(|(x, y)| (x as u16, y as u16, ' ')).collect();
        cells.sort_unstable_by_key(|&(x, y, _)| u32::from(y) << 16 | u32::from(x));
        Self { view, count: cells.len(), cells }
    }
}

impl State {
    #[inline]
    pub(crate) fn new(game: &Game, Changes { view, count, mut cells }: Changes) -> Self {
        for (x, y, symbol) in &mut cells {
            *symbol = game.symbol(game.size().cell((*x).into(), (*y).into())).into();
        }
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
            diff: (view == View::Diff).then_some(cells),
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
