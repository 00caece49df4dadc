//! Games on a layout that is given.

use super::state::{Game, Laid};
use crate::board::Layout;
use crate::deal::{First, Setup};
use crate::error::Result;

/// The options of [`Game::load_with`], as the protocol's `load` has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LoadOptions {
    cascade: bool,
    start: Option<(usize, usize)>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { cascade: true, start: None }
    }
}

impl LoadOptions {
    /// Sets whether opening a 0 opens its neighbours. By default it does.
    pub fn cascade(self, cascade: bool) -> Self {
        Self { cascade, ..self }
    }

    /// Makes the first click as the game begins. It is no move, and cannot be undone.
    pub fn start(self, x: usize, y: usize) -> Self {
        Self { start: Some((x, y)), ..self }
    }
}

impl Game {
    /// Starts a game on a given layout, which needs a safe cell.
    pub fn load(layout: Layout) -> Result<Self> {
        Self::load_with(layout, LoadOptions::default())
    }

    /// Like [`load`](Self::load), with options.
    pub fn load_with(layout: Layout, options: LoadOptions) -> Result<Self> {
        let setup = Setup::new(layout.width(), layout.height(), layout.mines());
        let mut setup = setup.first(First::Any).cascade(options.cascade);
        if let Some((x, y)) = options.start {
            setup = setup.start(x, y);
        }
        Self::begin(setup.check()?, None, Some(Laid::new(layout, None)))
    }
}
