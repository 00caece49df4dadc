//! Who answers a stream of lines: a plain engine, or one that is guarded from its player.

use super::engine::Engine;
use super::permissions::Permissions;
use super::reply::Reply;
use super::request::Request;
use super::session::Session;
use crate::board::Labels;
use crate::deal::Setup;
use crate::entropy::nth_seed;
use crate::error::Result;
use crate::game::Game;

pub enum Host {
    Trusted(Engine),
    /// Each `new` deals the next game of the series that `seed` begins.
    Guarded {
        session: Session,
        setup: Setup,
        seed: Option<String>,
        dealt: u64,
    },
}

impl Host {
    /// A host for a player who is not trusted, and who has been dealt `dealt` games already.
    pub fn guarded(
        setup: Setup,
        seed: Option<String>,
        permissions: Permissions,
        dealt: u64,
    ) -> Result<Self> {
        let config = setup.check()?;
        let mut session = Session::new(permissions, Some(config.size));
        session.engine.games.usual_labels = config.labels;
        Ok(Self::Guarded { session, setup, seed, dealt })
    }

    #[inline]
    pub fn run(&mut self, request: &Request) -> Result<Reply> {
        match self {
            Self::Trusted(engine) => engine.run(request, None, None),
            Self::Guarded { session, setup, seed, dealt } => {
                let Some(view) = Session::asks_for_board(request) else {
                    return session.run(request, None);
                };
                *dealt += 1;
                Ok(session.deal(Game::new(*setup, &nth_seed(seed.as_deref(), *dealt)?)?, view))
            }
        }
    }

    /// The engine itself, with no guard.
    pub fn engine(&mut self) -> &mut Engine {
        match self {
            Self::Trusted(engine) | Self::Guarded { session: Session { engine, .. }, .. } => engine,
        }
    }

    /// How many games an untrusted player has been dealt.
    pub fn dealt(&self) -> u64 {
        if let Self::Guarded { dealt, .. } = self { *dealt } else { 0 }
    }

    /// How the reply to a line names cells.
    pub fn labels(&mut self, request: &Request) -> Labels {
        match self {
            Self::Guarded { setup, .. } if Session::asks_for_board(request).is_some() => {
                setup.rules().labels()
            }
            _ => self.engine().labels(request),
        }
    }
}
