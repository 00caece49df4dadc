//! Games on a layout that is given.

use super::laid::Laid;
use super::state::Game;
use crate::board::{Cell, FLAG, HIDDEN, Labels, Layout, Position};
use crate::deal::{Fair, First, Setup};
use crate::error::{Result, error, refuse};

/// The options of [`Game::load_with`], as the protocol's `load` has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LoadOptions {
    cascade: bool,
    fair: Fair,
    labels: Labels,
    start: Option<(usize, usize)>,
    position: Option<Position>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { cascade: true, fair: Fair::Off, labels: Labels::Xy, start: None, position: None }
    }
}

impl LoadOptions {
    /// Sets whether opening a 0 opens its neighbours. By default it does.
    pub fn cascade(self, cascade: bool) -> Self {
        Self { cascade, ..self }
    }

    /// Sets what becomes of a guess. By default the mines never move.
    pub fn fair(self, fair: Fair) -> Self {
        Self { fair, ..self }
    }

    /// Sets how the game's pictures and sentences name cells.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// Makes the first click as the game begins. It is no move, and cannot be undone.
    pub fn start(self, x: usize, y: usize) -> Self {
        Self { start: Some((x, y)), ..self }
    }

    /// Begins with the open cells of a position, in place of a first click. They are no moves. Its
    /// known mines must be mines and stay hidden, and its flags and mine count are ignored.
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
        let mut setup = setup
            .first(First::Any)
            .cascade(options.cascade)
            .fair(options.fair)
            .labels(options.labels);
        if let Some((x, y)) = options.start {
            setup = setup.start(x, y);
        }
        let open = match &options.position {
            Some(_) if options.start.is_some() => {
                refuse!(BadArgument, "give a start or a position, not both")
            }
            Some(position) => open_cells(&layout, position)?,
            None => Vec::new(),
        };
        let mut game = Self::begin(setup.check()?, None, Some(Laid::new(layout, None)))?;
        for (cell, symbol) in open {
            game.position.set(cell, symbol);
            game.trail.push(cell);
        }
        Ok(game)
    }
}

/// The open cells of a position, with their symbols, if it fits the layout.
fn open_cells(layout: &Layout, position: &Position) -> Result<Vec<(Cell, u8)>> {
    let (size, mut open) = (layout.size(), Vec::new());
    if position.size() != size {
        refuse!(BadArgument, "the position is {}, but the layout is {size}", position.size());
    }
    for cell in size.cells() {
        let symbol = position.symbol(cell);
        let fits = match position.number(cell) {
            Some(number) => number == layout.number(cell),
            None => matches!(symbol, HIDDEN | FLAG) || layout.has_mine(cell),
        };
        if !fits {
            let ((x, y), shown) = (size.xy(cell), char::from(symbol));
            let truth = if layout.has_mine(cell) {
                "a mine".into()
            } else {
                layout.number(cell).to_string()
            };
            let error = error!(
                ImpossiblePosition,
                "the position has {shown} at ({x}, {y}), where the layout has {truth}"
            );
            return Err(error.about((x, y)));
        }
        open.extend(symbol.is_ascii_digit().then_some((cell, symbol)));
    }
    Ok(open)
}
