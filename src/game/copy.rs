//! Copies in which a search cannot cheat.

use super::moves::{Action, Ruling};
use super::state::Game;
use crate::deal::{First, NoGuess};
use crate::error::Result;

impl Game {
    /// A copy with the same moves and the same visible cells, whose hidden mines are drawn afresh
    /// from all the layouts that fit. Before the mines are laid, it is the same game with this seed.
    ///
    /// Fails if the position is too hard to count, or if the board has more than 2^20 cells.
    pub fn redeal(&self, seed: &str) -> Result<Self> {
        let mut copy = self.clone();
        if self.laid.is_none() {
            copy.seed = Some(seed.into());
            return Ok(copy);
        }
        // Every open cell shows what it did, so the moves still lead here.
        copy.swap_layout(self.position.samples(seed)?.draw());
        copy.seed = None;
        // The copy's mines have never moved, but its moves must still be accepted as they were.
        for ruling in copy.rulings.values_mut() {
            if let Ruling::Changes(cells) = ruling {
                cells.clear();
            }
        }
        let first_click = self.moves.iter().position(|played| played.action == Action::Reveal);
        if self.config.rules.first != First::Any && self.config.start().is_none() && !self.is_fair()
        {
            copy.rulings.extend(first_click.map(|index| (index, Ruling::Protected)));
        }
        (copy.config.rules.first, copy.config.rules.noguess) = (First::Any, NoGuess::Off);
        Ok(copy)
    }
}
