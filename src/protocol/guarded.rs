//! The engine for a player who is not trusted.

use super::command::Command;
use super::engine::{Answered, Engine};
use super::permissions::{DEEP, Permissions, Ruling};
use super::reply::Reply;
use super::request::Request;
use crate::bot::{Effort, Luck};
use crate::deal::Setup;
use crate::entropy::nth_seed;
use crate::error::{Result, refuse};
use crate::game::Game;

/// A line has room for a few options, and for naming every cell.
const LINE_BYTES: usize = 1024;
const LINE_BYTES_PER_CELL: usize = 12;
const SAMPLES: usize = 1000;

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
        let ruling = self
            .permissions
            .rule_on(request)
            .and_then(|ruling| self.check_cost(request).map(|()| ruling));
        let dealt = match ruling {
            Ok(Ruling::Answer) => return self.engine.answer(request, out),
            Ok(Ruling::Help(text)) => {
                Reply::Help(text).encode(request.tags, out);
                return Answered::Done;
            }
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

    /// Refuses a line that would cost far more than any move in this game does.
    fn check_cost(&self, request: &Request) -> Result<()> {
        let (syntax, arguments) = request.split()?;
        let (width, height) = (self.setup.width(), self.setup.height());
        let most_bytes = LINE_BYTES + LINE_BYTES_PER_CELL * width * height;
        if request.len() > most_bytes {
            refuse!(LimitExceeded, "a line may have at most {most_bytes} bytes here");
        }
        let cells_in = |rows: &str| rows.bytes().filter(|&byte| byte != b'/').count();
        if arguments.option("position").is_some_and(|rows| cells_in(rows) > width * height) {
            refuse!(
                LimitExceeded,
                "a position may have at most as many cells as {width}x{height} here"
            );
        }
        let is_deep = arguments.keyword("effort") == Ok(Some(Effort::Deep));
        if is_deep && !self.permissions.granted().any(|word| word == DEEP) {
            refuse!(NotAllowed, "effort=deep is not allowed here: use strong or fast");
        }
        if syntax.name == "sample"
            && matches!(request.parse()?, Command::Sample { count, .. } if count > SAMPLES)
        {
            refuse!(LimitExceeded, "sample draws up to {SAMPLES} layouts here");
        }
        Ok(())
    }
}
