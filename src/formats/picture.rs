//! The kinds of picture, and what goes into one.

use super::scene::Scene;
use super::{emoji, svg, text};
use crate::board::Position;
use crate::error::Result;
use crate::game::Game;
use crate::keyword::{Keyword, keywords};
use crate::notation::Notation;

keywords! {
    /// A kind of picture.
    pub enum Picture {
        /// A grid of characters, with row and column labels.
        Text = "text",
        /// An SVG document.
        Svg = "svg",
        /// A grid of emoji, for chats.
        Emoji = "emoji",
    }
}

impl Game {
    /// Draws the board. Fails if it has more than 2^20 cells.
    pub fn render(&self, picture: Picture) -> Result<String> {
        self.draw(picture, false, self.rules().labels.into())
    }

    /// Draws the board with each hidden cell's chance of being a mine. Before a protected first
    /// click there are none to show.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        self.draw(picture, true, self.rules().labels.into())
    }

    pub(crate) fn draw(&self, picture: Picture, odds: bool, notation: Notation) -> Result<String> {
        let symbol = |cell| self.symbol(cell);
        let scene = Scene {
            size: self.size(),
            symbol: &symbol,
            caption: self.status().word(),
            notation,
            odds: None,
        };
        draw(scene, picture, (odds && !self.is_protected()).then(|| self.position()))
    }
}

impl Position {
    /// Draws the position. Fails if it has more than 2^20 cells.
    pub fn render(&self, picture: Picture) -> Result<String> {
        self.draw(picture, false, Notation::default())
    }

    /// Draws it with each hidden cell's chance of being a mine. Fails too if no layout fits.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        self.draw(picture, true, Notation::default())
    }

    pub(crate) fn draw(&self, picture: Picture, odds: bool, notation: Notation) -> Result<String> {
        let symbol = |cell| self.symbol(cell);
        let scene = Scene {
            size: self.size(),
            symbol: &symbol,
            caption: "a position",
            notation,
            odds: None,
        };
        draw(scene, picture, odds.then_some(self))
    }
}

fn draw(scene: Scene, picture: Picture, odds_of: Option<&Position>) -> Result<String> {
    scene.size.check_solver_limit("render")?;
    let odds = odds_of.map(Position::analyze).transpose()?;
    let scene = Scene { odds: odds.as_ref(), ..scene };
    Ok(match picture {
        Picture::Text => text::draw(&scene),
        Picture::Emoji => emoji::draw(&scene),
        Picture::Svg => svg::Drawing(&scene).to_string(),
    })
}
