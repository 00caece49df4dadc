//! How hard to think about a guess. All limits are counts, so play is the same on every machine.

use super::network::Networks;
use crate::keyword::keywords;

keywords! {
    /// How hard the engine thinks about a guess. Each is also a built-in bot of the arena.
    #[derive(Default)]
    pub enum Effort {
        /// A look-ahead only in close calls, and small endgames.
        Fast = "fast",
        /// Up to two moves ahead, and endgames of 4,000 layouts.
        #[default]
        Strong = "strong",
        /// Up to a few seconds a guess: endgames of 20,000 layouts, first clicks, and playouts.
        Deep = "deep",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// The most cells that are scored by looking ahead. With none, the safest cell is taken.
    pub candidates: usize,
    /// How far behind its first choice the policy may put one of them, as a share of the score.
    pub margin: f32,
    /// How much a second look-ahead is assumed to change an outcome's value, as a share of it. One is
    /// made only if such a change could alter the choice.
    pub close_call: f32,
    /// `None` for the built-in ones, which are then read only if a guess needs them.
    pub networks: Option<&'static Networks>,
    /// The largest endgame to search, and the steps that the search may take.
    pub endgame_layouts: u16,
    pub endgame_steps: u64,
    /// The steps that rating other moves of a solved endgame may take.
    pub rating_steps: u64,
    /// The steps that looking ahead may take. Only large boards come near them.
    pub look_ahead_steps: u64,
    /// The steps that playouts may take.
    pub playout_steps: u64,
    pub solves_openings: bool,
}

impl Strategy {
    pub const FAST: Self = Self {
        candidates: 3,
        margin: 0.01,
        close_call: 0.0,
        networks: None,
        endgame_layouts: 200,
        endgame_steps: 100_000,
        rating_steps: 2_000_000,
        look_ahead_steps: 60_000_000,
        playout_steps: 0,
        solves_openings: false,
    };

    pub const STRONG: Self = Self {
        candidates: 12,
        margin: 0.06,
        close_call: 0.02,
        endgame_layouts: 4000,
        endgame_steps: 4_000_000,
        rating_steps: 20_000_000,
        ..Self::FAST
    };

    pub const DEEP: Self = Self {
        endgame_layouts: 20_000,
        endgame_steps: 400_000_000,
        rating_steps: 200_000_000,
        playout_steps: 700_000_000,
        solves_openings: true,
        ..Self::STRONG
    };

    /// The strategy for each of several searches that together may take what one would.
    pub fn shared_among(&self, searches: usize) -> Self {
        let share = |steps: u64| steps / searches.max(1) as u64;
        Self {
            endgame_steps: share(self.endgame_steps + self.rating_steps),
            look_ahead_steps: share(self.look_ahead_steps),
            playout_steps: share(self.playout_steps),
            ..*self
        }
    }

    pub fn networks(&self) -> &Networks {
        self.networks.unwrap_or_else(Networks::built_in)
    }
}

impl From<Effort> for Strategy {
    fn from(effort: Effort) -> Self {
        match effort {
            Effort::Fast => Self::FAST,
            Effort::Strong => Self::STRONG,
            Effort::Deep => Self::DEEP,
        }
    }
}
