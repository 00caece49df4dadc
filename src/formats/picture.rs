//! The kinds of picture, and what goes into one.

use super::{svg, text};
use crate::deal::First;
use crate::error::Result;
use crate::game::{Game, Status};
use crate::keyword::keywords;

keywords! {
    /// A kind of picture.
    pub enum Picture {
        /// A grid of characters, with row and column labels.
        Text = "text",
        /// An SVG document.
        Svg = "svg",
    }
}

impl Game {
    /// Draws the board. Fails if it has more than 2^20 cells.
    pub fn render(&self, picture: Picture) -> Result<String> {
        self.draw(picture, false)
    }

    /// Draws the board with each hidden cell's chance of being a mine. Before a protected first
    /// click there are none to show.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        self.draw(picture, true)
    }

    pub(crate) fn draw(&self, picture: Picture, odds: bool) -> Result<String> {
        self.size().check_solver_limit("render")?;
        // The first click is safe wherever it falls, which the solver does not know.
        let is_protected = self.status() == Status::Ready && self.config().first != First::Any;
        let odds = (odds && !is_protected).then(|| self.position().analyze()).transpose()?;
        Ok(match picture {
            Picture::Text => text::draw(self, odds.as_ref()),
            Picture::Svg => svg::Drawing { game: self, odds: odds.as_ref() }.to_string(),
        })
    }
}
