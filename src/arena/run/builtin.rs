//! The bots that run inside the arena, without JSON.

use anyhow::{Context, Result, bail, ensure};

use crate::board::{Cell, Position};
use crate::bot::network::Networks;
use crate::bot::{Effort, Player, Strategy};
use crate::error::Error;
use crate::game::{Action, Game};
use crate::keyword::{Keyword, one_of};
use crate::process::split_command;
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
    pub fn parse(text: &str) -> Result<Self> {
        let (name, settings) = text.split_once(' ').unwrap_or((text, ""));
        match Effort::from_word(name) {
            Some(effort) => {
                let strategy = tuned(effort.into(), settings);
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

    pub fn play(self, game: &mut Game) -> Result<(), Error> {
        match self {
            _ if game.is_over() => Ok(()),
            Self::Engine(strategy) => game.play_with(&mut Player::with_strategy(strategy), true),
            Self::Random => play_randomly(game, None),
            Self::Simple => play_randomly(game, Some(Knowledge::of(game.position()))),
        }
    }
}

/// Opens random cells. With `known`, it first opens those that one number proves safe, and it never
/// opens a proved mine.
fn play_randomly(game: &mut Game, mut known: Option<Knowledge>) -> Result<(), Error> {
    // A board's seed never contains a space, so no board is dealt from this stream.
    let mut stream = Stream::new(&format!("bot {}", game.seed().unwrap_or("")));
    let mut seen = game.trail().len();
    while !game.is_over() {
        let (position, mut safe) = (game.position(), None);
        if let Some(known) = &mut known {
            known.observe(position, &game.trail()[seen..]);
            seen = game.trail().len();
            safe = known.take_safe(Logic::OneNumber);
        }
        let cell = safe.unwrap_or_else(|| guess(position, known.as_ref(), &mut stream));
        game.act(Action::Reveal, cell)?;
    }
    Ok(())
}

fn guess(position: &Position, known: Option<&Knowledge>, stream: &mut Stream) -> Cell {
    loop {
        let cell = stream.cell(position.size());
        let is_mine = known.is_some_and(|known| known.fact(cell) == Fact::Mine);
        if position.number(cell).is_none() && !is_mine {
            return cell;
        }
    }
}

/// Applies settings, as in `builtin:strong weights=new.txt candidates=8`. They change whenever the
/// player's code does, so only a `dev` build accepts them.
fn tuned(mut strategy: Strategy, settings: &str) -> Result<Strategy> {
    for setting in split_command(settings)? {
        ensure!(cfg!(feature = "dev"), "settings need a build with --features dev");
        set(&mut strategy, &setting).with_context(|| setting)?;
    }
    Ok(strategy)
}

fn set(strategy: &mut Strategy, setting: &str) -> Result<()> {
    match setting.split_once('=') {
        Some(("candidates", value)) => strategy.candidates = value.parse()?,
        Some(("margin", value)) => strategy.margin = value.parse()?,
        Some(("close_call", value)) => strategy.close_call = value.parse()?,
        Some(("endgame_layouts", value)) => strategy.endgame_layouts = value.parse()?,
        Some(("endgame_steps", value)) => strategy.endgame_steps = value.parse()?,
        Some(("weights", path)) => {
            let networks = Networks::parse(&std::fs::read_to_string(path)?)?;
            strategy.networks = Some(Box::leak(Box::new(networks)));
        }
        _ => bail!(
            "use weights=FILE, candidates=, margin=, close_call=, endgame_layouts= or endgame_steps="
        ),
    }
    Ok(())
}
