//! The bots that run inside the arena, without JSON.

use anyhow::anyhow;

use crate::board::{Cell, Position};
use crate::bot::Strategy;
use crate::error::Result;
use crate::game::{Action, Game};
use crate::keyword::{Keyword, keywords};
use crate::rng::Stream;
use crate::solver::{Fact, Knowledge, Logic};

keywords! {
    pub enum Builtin {
        /// Opens any hidden cell.
        Random = "random",
        /// Uses one number at a time, and otherwise opens any cell not proved a mine.
        Simple = "simple",
        Fast = "fast",
        Strong = "strong",
    }
}

impl Builtin {
    pub fn named(name: &str) -> anyhow::Result<Self> {
        Self::from_word(name)
            .ok_or_else(|| anyhow!("there is no builtin:{name}: use {}", Self::choices()))
    }

    pub fn play(self, game: &mut Game) -> Result<()> {
        match self {
            _ if game.is_over() => Ok(()),
            Self::Fast => game.play(Some(&Strategy::FAST)),
            Self::Strong => game.play(Some(&Strategy::STRONG)),
            Self::Random | Self::Simple => {
                // No seed holds a space, so no board shares this stream.
                let stream = Stream::new(&format!("bot {}", game.seed().unwrap_or("")));
                let known = (self == Self::Simple).then(|| Knowledge::of(game.position()));
                let mut novice = Novice { stream, known };
                let mut seen = game.trail().len();
                while !game.is_over() {
                    let cell = novice.choose(game.position(), &game.trail()[seen..]);
                    seen = game.trail().len();
                    game.act(Action::Reveal, cell)?;
                }
                Ok(())
            }
        }
    }
}

/// A bot that guesses at random.
struct Novice {
    stream: Stream,
    /// `None` if it does nothing else.
    known: Option<Knowledge>,
}

impl Novice {
    fn choose(&mut self, position: &Position, opened: &[Cell]) -> Cell {
        if let Some(known) = &mut self.known {
            known.observe(position, opened);
            if let Some(cell) = known.take_safe(Logic::OneNumber) {
                return cell;
            }
        }
        loop {
            let cell = self.stream.cell(position.size());
            let ruled_out = self.known.as_ref().is_some_and(|known| known.fact(cell) == Fact::Mine);
            if position.number(cell).is_none() && !ruled_out {
                return cell;
            }
        }
    }
}
