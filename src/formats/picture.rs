//! The kinds of picture, and what goes into one.

use super::scene::Scene;
use super::{emoji, svg, text};
use crate::board::{Labels, Position};
use crate::error::Result;
use crate::game::Game;
use crate::keyword::{Keyword, keywords};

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
        self.draw(picture, false, self.config().labels)
    }

    /// Draws the board with each hidden cell's chance of being a mine. Before a protected first
    /// click there are none to show.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        self.draw(picture, true, self.config().labels)
    }

    pub(crate) fn draw(&self, picture: Picture, odds: bool, labels: Labels) -> Result<String> {
        let symbol = |cell| self.symbol(cell);
        let scene = Scene::new(self.size(), &symbol, self.status().word(), labels);
        draw(scene, picture, (odds && !self.is_protected()).then(|| self.position()))
    }
}

impl Position {
    /// Draws the position. Fails if it has more than 2^20 cells.
    pub fn render(&self, picture: Picture) -> Result<String> {
        self.draw(picture, false, Labels::Xy)
    }

    /// Draws it with each hidden cell's chance of being a mine. Fails too if no layout fits.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        self.draw(picture, true, Labels::Xy)
    }

    pub(crate) fn draw(&self, picture: Picture, odds: bool, labels: Labels) -> Result<String> {
        let symbol = |cell| self.symbol(cell);
        draw(Scene::new(self.size(), &symbol, "a position", labels), picture, odds.then_some(self))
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
