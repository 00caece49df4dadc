//! The bots that run inside the arena, without JSON.

use anyhow::{Context, bail};

use super::tuning;
use crate::board::{Cell, Position};
use crate::bot::{Effort, Luck, Player, Strategy};
use crate::error::Result;
use crate::game::{Action, Game};
use crate::keyword::{Keyword, one_of};
use crate::rng::Stream;
use crate::solver::{Fact, Knowledge, Logic};

#[derive(Clone, Copy)]
pub enum Builtin {
    /// Opens any hidden cell.
    Random,
    /// Uses one number at a time, and otherwise opens any cell not proved a mine.
    Simple,
    /// Plays as `hint` does.
    Engine(Strategy),
}

impl Builtin {
    /// Reads what follows `builtin:`.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let (name, settings) = text.split_once(' ').unwrap_or((text, ""));
        match Effort::from_word(name) {
            Some(effort) => {
                let strategy = tuning::apply(effort.into(), settings);
                strategy.map(Self::Engine).with_context(|| format!("builtin:{text}"))
            }
            None if text.eq_ignore_ascii_case("random") => Ok(Self::Random),
            None if text.eq_ignore_ascii_case("simple") => Ok(Self::Simple),
            None => {
                let efforts = Effort::ALL.iter().map(|effort| effort.word());
                let names = one_of(["random", "simple"].into_iter().chain(efforts));
                bail!("there is no builtin:{text}: use {names}")
            }
        }
    }

    pub fn play(self, game: &mut Game, luck: &mut Luck) -> Result<()> {
        match self {
            _ if game.is_over() => Ok(()),
            Self::Engine(strategy) => {
                game.play_with(&mut Player::with_strategy(strategy), true, luck.mover())
            }
            Self::Random | Self::Simple => {
                // No seed holds a space, so no board shares this stream.
                let stream = Stream::new(&format!("bot {}", game.seed().unwrap_or("")));
                let known = matches!(self, Self::Simple).then(|| Knowledge::of(game.position()));
                let mut novice = Novice { stream, known };
                let mut seen = game.trail().len();
                while !game.is_over() {
                    let cell = novice.choose(game.position(), &game.trail()[seen..]);
                    seen = game.trail().len();
                    game.act_with(luck.mover(), Action::Reveal, cell)?;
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
