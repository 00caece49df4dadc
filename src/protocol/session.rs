//! An engine for one player who is not trusted, in the arena or under `--player`.

use super::arguments::{Arguments, DEFAULT_GAME, count};
use super::engine::Engine;
use super::games::Slot;
use super::permissions::{Access, Permissions};
use super::reply::{Reply, View};
use super::request::Request;
use super::table::{COMMANDS, Command};
use crate::board::Size;
use crate::bot::Effort;
use crate::error::{Result, error, refuse};
use crate::game::{Game, Mover};
use crate::keyword::one_of;

/// The word of `--allow` that is no command. It lets a chat use `effort=deep`.
const DEEP: &str = "deep";
/// A chat's line has room for a few options, and for naming every cell.
const LINE_BYTES: usize = 1024;
const LINE_BYTES_PER_CELL: usize = 12;
const MOST_SAMPLES: usize = 1000;

/// The words that `--allow` takes, where it can grant up to `most`.
pub fn grantable(most: Access) -> impl Iterator<Item = &'static str> {
    let commands = COMMANDS.iter().map(|command| (command.syntax.name, command.access));
    let words = commands.chain([(DEEP, Access::Casual)]);
    words
        .filter(move |&(_, access)| Access::Always < access && access <= most)
        .map(|(word, _)| word)
}

/// Reads the value of `--allow`.
pub fn grant(words: &str, most: Access) -> Result<Permissions> {
    let find = |word: &str| {
        grantable(most).find(|name| name.eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
            error!(BadArgument, "'{word}' cannot be allowed here: use {}", one_of(grantable(most)))
        })
    };
    words.split(',').map(find).collect::<Result<_>>().map(Permissions)
}

/// It holds one game at a time, which its host deals. It discloses no seed, nor any mine before the end.
pub struct Session {
    pub engine: Engine,
    permissions: Permissions,
    /// In a chat, the size of the game. No line may cost much more than a game of that size does.
    chat: Option<Size>,
}

impl Session {
    pub fn new(permissions: Permissions, chat: Option<Size>) -> Self {
        Self { engine: Engine::new(), permissions, chat }
    }

    /// The game that was last dealt.
    pub fn game(&self) -> Option<&Game> {
        self.engine.games.find(DEFAULT_GAME)
    }

    /// If the line asks for the next board, the view that it wants. The host must then call
    /// [`deal`](Self::deal) in place of [`run`](Self::run). The rest of a `new` is ignored.
    pub fn asks_for_board(request: &Request) -> Option<View> {
        if request.plain.is_some() || request.tags.game.is_some() {
            return None;
        }
        Some(request.arguments_of("new")?.keyword("view").ok().flatten().unwrap_or(View::Board))
    }

    /// Returns the reply to `new`, which has no seed.
    pub fn deal(&mut self, game: Game, view: View) -> Reply {
        Reply::State(self.engine.games.insert(DEFAULT_GAME, Slot { game, view }, view))
    }

    pub fn run(&mut self, request: &Request, mover: Mover) -> Result<Reply> {
        // Every player may make a plain move.
        if request.plain.is_none() || request.tags.game.is_some() {
            let (command, arguments) = request.split()?;
            self.check_permission(command, &arguments)?;
            if let Some(size) = self.chat {
                self.check_cost(request, &arguments, size)?;
            }
        }
        self.engine.run(request, mover, Some(&self.permissions))
    }

    fn check_permission(&self, command: &Command, arguments: &Arguments) -> Result<()> {
        let is_allowed =
            |command: &Command| self.permissions.allow(command.syntax.name, command.access);
        let refusal = |what: &str| {
            let allowed = COMMANDS.iter().filter(|command| is_allowed(command));
            let names = one_of(allowed.map(|command| command.syntax.name));
            Err(error!(NotAllowed, "{what} is not allowed here: use {names}"))
        };
        if !is_allowed(command) {
            return refusal(command.syntax.name);
        } else if arguments.option("game").is_some() {
            return refusal("game=");
        } else if arguments.option("ruling").is_some() {
            return refusal("ruling=");
        }
        for option in command.syntax.options {
            if let Some(needed) = option.needs
                && arguments.is_on(option.key) == Ok(true)
                && !self.permissions.0.contains(needed)
            {
                return refusal(&format!("{}=on, without {needed},", option.key));
            }
        }
        Ok(())
    }

    fn check_cost(&self, request: &Request, arguments: &Arguments, size: Size) -> Result<()> {
        if arguments.keyword("effort") == Ok(Some(Effort::Deep))
            && !self.permissions.0.contains(DEEP)
        {
            refuse!(NotAllowed, "effort=deep is not allowed here: use strong or fast");
        }
        let most_bytes = LINE_BYTES + LINE_BYTES_PER_CELL * size.area();
        if request.len() > most_bytes {
            refuse!(LimitExceeded, "a line may have at most {most_bytes} bytes here");
        }
        let rows = arguments.option("position").unwrap_or_default();
        if rows.bytes().filter(|&byte| byte != b'/').count() > size.area() {
            refuse!(LimitExceeded, "a position may have at most as many cells as {size} here");
        }
        let samples =
            request.arguments_of("sample").and_then(|sample| sample.operands.iter().next());
        if samples.is_some_and(|word| count("N", word).is_ok_and(|count| count > MOST_SAMPLES)) {
            refuse!(LimitExceeded, "sample draws up to {MOST_SAMPLES} layouts here");
        }
        Ok(())
    }
}
