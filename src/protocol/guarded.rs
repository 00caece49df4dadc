//! The engine for a player who is not trusted.

use super::engine::{Answered, Engine};
use super::permissions::{Permissions, Ruling};
use super::reply::Reply;
use super::request::Request;
use crate::bot::Luck;
use crate::deal::Setup;
use crate::entropy::nth_seed;
use crate::game::Game;

/// Deals the boards of one setup in turn, and discloses no seed, nor any mine before the end.
pub struct GuardedEngine {
    engine: Engine,
    permissions: Permissions,
    setup: Setup,
    seed: Option<String>,
    games: u64,
}

impl GuardedEngine {
    pub fn new(setup: Setup, seed: Option<String>, permissions: Permissions) -> Self {
        Self { engine: Engine::new(), permissions, setup, seed, games: 0 }
    }

    /// Appends the reply and a line feed to `out`.
    pub fn answer(&mut self, request: &Request, out: &mut Vec<u8>) -> Answered {
        let dealt = match self.permissions.rule_on(request) {
            Ok(Ruling::Answer) => return self.engine.answer(request, out),
            Ok(Ruling::Deal(view)) => {
                self.games += 1;
                let seed = nth_seed(self.seed.as_deref(), self.games);
                seed.and_then(|seed| Game::new(self.setup, &seed)).map(|game| (game, view))
            }
            Err(refusal) => Err(refusal),
        };
        match dealt {
            Ok((game, view)) => {
                self.engine.seat(game, Luck::On, view).encode(request.tags, out);
                Answered::Done
            }
            Err(error) => {
                Reply::Error(error.clone()).encode(request.tags, out);
                Answered::Failed(error)
            }
        }
    }
}
