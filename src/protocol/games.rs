//! The games of one engine, by name, and the limits on them all.

use std::collections::BTreeMap;

use serde::Serialize;

use super::reply::{Changes, Reply, State, View};
use crate::board::Size;
use crate::error::{Error, Result, error, excerpt, refuse};
use crate::game::{Game, Mark};
use crate::notation::Labels;
use crate::rng::{Stream, fresh_seed};

/// The game of a line without `game=`.
pub const DEFAULT_GAME: &str = "main";

/// The limits that `hello` reports. They may only rise.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    pub side: usize,
    pub line_bytes: usize,
    pub word_bytes: usize,
    pub games: usize,
    pub cells: usize,
    pub moves: usize,
    pub solver_cells: usize,
    pub evaluate_cells: usize,
    pub samples: usize,
    pub sample_cells: usize,
}

pub const LIMITS: Limits = Limits {
    side: crate::board::MAX_SIDE,
    line_bytes: 32 << 20,
    word_bytes: 256,
    games: 1 << 16,
    cells: 1 << 28,
    moves: 1 << 26,
    solver_cells: crate::board::MAX_SOLVER_CELLS,
    evaluate_cells: crate::bot::MAX_EVALUATED_CELLS,
    samples: 1 << 20,
    sample_cells: 1 << 25,
};

impl Default for Limits {
    fn default() -> Self {
        LIMITS
    }
}

#[derive(Clone, Debug, Default)]
pub struct Games {
    slots: BTreeMap<String, Slot>,
    pub limits: Limits,
    /// The labels of a line that has none of its own, and no game to take them from.
    pub usual_labels: Labels,
    /// The totals over all games.
    cells: usize,
    moves: usize,
    /// Where unseeded games get their seeds, if not from the system.
    pub seeds: Option<Stream>,
    /// If this is set, the next unseeded game gets it instead.
    pub next_seed: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub game: Game,
    /// The view of its replies, unless a command asks for another.
    pub view: View,
}

impl Games {
    pub fn pick_seed(&mut self) -> Result<String> {
        if let Some(seed) = self.next_seed.take() {
            return Ok(seed);
        }
        self.seeds.as_mut().map_or_else(fresh_seed, |seeds| Ok(seeds.bits().to_string()))
    }

    pub fn slot(&self, name: &str) -> Result<&Slot> {
        self.slots.get(name).ok_or_else(|| no_game(name))
    }

    pub fn find(&self, name: &str) -> Option<&Game> {
        self.slots.get(name).map(|slot| &slot.game)
    }

    pub fn get(&self, name: &str) -> Result<&Game> {
        Ok(&self.slot(name)?.game)
    }

    /// Every game, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&String, &Slot)> {
        self.slots.iter()
    }

    /// The labels of the game with this name, or else the usual ones.
    pub fn labels(&self, name: Option<&str>) -> Labels {
        let game = name.and_then(|name| self.find(name));
        game.map_or(self.usual_labels, |game| game.rules().labels)
    }

    /// Fails unless a game of this size, with this many moves, may take the place of `name`.
    pub fn check_room(&self, name: &str, size: Size, moves: usize) -> Result<()> {
        let old = self.find(name);
        let (freed_cells, freed_moves) = old.map_or((0, 0), |old| (old.size().area(), old.moves()));
        let Limits { games, cells, .. } = self.limits;
        if old.is_none() && self.slots.len() >= games {
            refuse!(LimitExceeded, "a process holds at most {games} games: close one");
        } else if self.cells - freed_cells + size.area() > cells {
            refuse!(LimitExceeded, "a process holds at most {cells} cells: close a game");
        } else if self.moves - freed_moves + moves > self.limits.moves {
            return Err(too_many_moves(self.limits));
        }
        Ok(())
    }

    /// Adds a game in place of any other of that name, and returns its state in `view`.
    pub fn insert(&mut self, name: &str, slot: Slot, view: View) -> State {
        _ = self.remove(name);
        self.cells += slot.game.size().area();
        self.moves += slot.game.moves();
        let state = State::with_rules(&slot.game, Mark::BLANK, view);
        self.slots.insert(name.into(), slot);
        state
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let game = self.slots.remove(name).ok_or_else(|| no_game(name))?.game;
        self.cells -= game.size().area();
        self.moves -= game.moves();
        Ok(())
    }

    /// Lets `play` make moves in a game, and replies with the state. If it fails, or makes more moves
    /// than the limit allows, its moves are taken back.
    #[inline]
    pub fn play(
        &mut self,
        name: &str,
        view: Option<View>,
        play: impl FnOnce(&mut Game) -> Result<()>,
    ) -> Result<Reply> {
        let Slot { game, view: usual_view } =
            self.slots.get_mut(name).ok_or_else(|| no_game(name))?;
        let (before, mark) = (game.moves(), game.mark(game.moves()));
        let played = play(game);
        let total = self.moves + game.moves() - before;
        if played.is_err() || total > self.limits.moves {
            if game.moves() > before {
                game.rewind(before);
            }
            return Err(played.err().unwrap_or_else(|| too_many_moves(self.limits)));
        }
        self.moves = total;
        let changes = Changes::since(mark, game, view.unwrap_or(*usual_view));
        Ok(Reply::State(State::new(game, changes)))
    }

    /// Takes back moves, and replies with the state.
    pub fn undo(&mut self, name: &str, view: Option<View>, moves: usize) -> Result<Reply> {
        let Slot { game, view: usual_view } =
            self.slots.get_mut(name).ok_or_else(|| no_game(name))?;
        let kept = game.moves_without(moves)?;
        // An undo changes the same cells as the moves that it takes back.
        let changes = Changes::since(game.mark(kept), game, view.unwrap_or(*usual_view));
        game.rewind(kept);
        self.moves -= moves;
        Ok(Reply::State(State::new(game, changes)))
    }
}

fn too_many_moves(limits: Limits) -> Error {
    error!(LimitExceeded, "a process holds at most {} moves: undo, or close a game", limits.moves)
}

fn no_game(name: &str) -> Error {
    match name {
        DEFAULT_GAME => error!(
            NoGame,
            "there is no game '{name}', which is used when a line has no game=: start one with new"
        ),
        _ => {
            error!(NoGame, "there is no game '{0}': start one with new ... game={0}", excerpt(name))
        }
    }
}
