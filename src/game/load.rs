//! Games on a layout that is given.

use super::Game;
use super::layout::Laid;
use crate::board::{FLAG, HIDDEN, Layout, MINE, Position};
use crate::deal::{Fair, First, Rules, Setup};
use crate::error::{Result, refuse};
use crate::notation::Labels;

/// The options of [`Game::load_with`], as the protocol's `load` has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LoadOptions {
    pub(crate) rules: Rules,
    pub(crate) position: Option<Position>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { rules: Rules { first: First::Any, ..Rules::DEFAULT }, position: None }
    }
}

impl LoadOptions {
    /// Sets whether opening a 0 opens its neighbours. By default it does.
    pub fn cascade(self, cascade: bool) -> Self {
        Self { rules: Rules { cascade, ..self.rules }, ..self }
    }

    /// Sets what becomes of a guess. By default the mines never move.
    pub fn fair(self, fair: Fair) -> Self {
        Self { rules: Rules { fair, ..self.rules }, ..self }
    }

    /// Sets how the game's pictures and sentences name cells.
    pub fn labels(self, labels: Labels) -> Self {
        Self { rules: Rules { labels, ..self.rules }, ..self }
    }

    /// Makes the first click as the game begins. It is no move, and cannot be undone.
    pub fn start(self, x: usize, y: usize) -> Self {
        Self { rules: Rules { start: Some((x, y)), ..self.rules }, ..self }
    }

    /// Begins with the open cells of a position, in place of a first click. They are no moves. Its
    /// known mines stay hidden on the board, but the solver knows them. Its flags and mine count are ignored.
    pub fn position(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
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
        let setup = setup.first(First::Any).with_rules(options.rules);
        if let Some(position) = &options.position {
            if options.rules.start.is_some() {
                refuse!("give a start or a position, not both");
            }
            position.check_fit(&layout)?;
        }
        let mut game = Self::begin(setup.check()?, None, Some(Laid::new(layout, None)))?;
        let Some(position) = options.position else { return Ok(game) };
        for cell in position.size().cells() {
            match position.symbol(cell) {
                HIDDEN | FLAG => {}
                number @ b'0'..=b'8' => {
                    game.position.set(cell, number);
                    game.trail.push(cell);
                }
                _ => {
                    game.position.set(cell, MINE);
                    game.known_mines.push(cell);
                }
            }
        }
        Ok(game)
    }
}
