//! What a player who is not trusted may do, in the arena and under `--player`.
//!
//! The checks look at a line's words, and not at its parsed command. That is because `not_allowed`
//! comes before a line's other errors, and a line that is too large must not be parsed at all.

use std::collections::BTreeSet;

use super::command::{COMMANDS, Syntax};
use super::engine::Engine;
use super::games::{DEFAULT_GAME, Slot};
use super::line::Line;
use super::reply::{Reply, View};
use super::words::{Words, count};
use crate::board::Size;
use crate::bot::Effort;
use crate::deal::Setup;
use crate::error::{Result, error, refuse};
use crate::game::Game;
use crate::keyword::one_of;
use crate::rng::nth_seed;

/// Options that reach another game, or overrule the fair rule.
const REFUSED_OPTIONS: [&str; 2] = ["game", "ruling"];
/// Options that give away as much as another command, and so need that to be allowed too.
const REVEALING_OPTIONS: [(&str, &str); 2] = [("odds", "analyze"), ("guess", "hint")];
/// The word of `--allow` that is no command. It lets a chat use `effort=deep`.
const DEEP: &str = "deep";
/// A chat's line has room for a few options, and for naming every cell.
const LINE_BYTES: usize = 1024;
const LINE_BYTES_PER_CELL: usize = 12;
const MOST_SAMPLES: usize = 1000;

/// Which untrusted players have a command.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Access {
    /// Every player has it.
    Always,
    /// It helps, but sees only what the player does. `--allow` grants it.
    Help,
    /// It would spoil a rating, so only `--player` can grant it.
    Casual,
    /// It could disclose the mines, or reach another game.
    Never,
}

/// The words of `--allow`.
#[derive(Clone, Debug, Default)]
pub struct Permissions(pub BTreeSet<&'static str>);

impl Permissions {
    /// The words that `--allow` takes, where it can grant up to `most`.
    pub fn grantable(most: Access) -> impl Iterator<Item = &'static str> {
        let commands = COMMANDS.iter().map(|syntax| (syntax.name(), syntax.access));
        let is_grantable = move |&(_, access): &_| Access::Always < access && access <= most;
        commands.chain([(DEEP, Access::Casual)]).filter(is_grantable).map(|(word, _)| word)
    }

    /// Reads the value of `--allow`.
    pub fn parse(words: &str, most: Access) -> Result<Self> {
        let find = |word: &str| {
            let found = Self::grantable(most).find(|name| name.eq_ignore_ascii_case(word.trim()));
            let choices = one_of(Self::grantable(most));
            found.ok_or_else(|| error!("'{word}' cannot be allowed here: use {choices}"))
        };
        words.split(',').map(find).collect::<Result<_>>().map(Self)
    }

    pub(super) fn allow(&self, syntax: &Syntax) -> bool {
        syntax.access == Access::Always || self.0.contains(syntax.name())
    }

    /// Whether an untrusted player has any use for an option. The host chooses all of a new game.
    pub(super) fn has_option(syntax: &Syntax, key: &str) -> bool {
        !REFUSED_OPTIONS.contains(&key) && (key == "view" || syntax.name() != "new")
    }

    fn check(&self, words: &Words) -> Result<()> {
        let is_refused = |key: &&str| words.option(key).is_some();
        let lacks = |&(key, needed): &_| words.is_on(key) == Ok(true) && !self.0.contains(needed);
        let what = if !self.allow(words.syntax) {
            words.syntax.name().into()
        } else if let Some(key) = REFUSED_OPTIONS.into_iter().find(is_refused) {
            format!("{key}=")
        } else if let Some((key, needed)) = REVEALING_OPTIONS.into_iter().find(lacks) {
            format!("{key}=on, without {needed},")
        } else {
            return Ok(());
        };
        let names = one_of(COMMANDS.iter().filter(|syntax| self.allow(syntax)).map(Syntax::name));
        refuse!(NotAllowed, "{what} is not allowed here: use {names}")
    }

    /// In a chat, no line may cost much more than a game of its size does.
    fn check_cost(&self, line: &Line, words: &Words, size: Size) -> Result<()> {
        if words.keyword("effort") == Ok(Some(Effort::Deep)) && !self.0.contains(DEEP) {
            refuse!(NotAllowed, "effort=deep is not allowed here: use strong or fast");
        }
        check_length(line.len(), size)?;
        let rows = words.option("position").unwrap_or_default();
        if rows.bytes().filter(|&byte| byte != b'/').count() > size.area() {
            refuse!(LimitExceeded, "a position may have at most as many cells as {size} here");
        }
        let samples = words.operands().next().filter(|_| words.syntax.name() == "sample");
        if samples.is_some_and(|word| count("N", word).is_ok_and(|count| count > MOST_SAMPLES)) {
            refuse!(LimitExceeded, "sample draws up to {MOST_SAMPLES} layouts here");
        }
        Ok(())
    }
}

/// Refuses a line that is longer than any that a player needs on a board of this size.
pub(super) fn check_length(bytes: usize, size: Size) -> Result<()> {
    let most_bytes = LINE_BYTES + LINE_BYTES_PER_CELL * size.area();
    if bytes > most_bytes {
        refuse!(LimitExceeded, "a line may have at most {most_bytes} bytes here");
    }
    Ok(())
}

/// An engine with one game at a time, which its owner deals. It discloses no seed, nor any mine
/// before the end.
pub struct Guard {
    pub engine: Engine,
    /// In a chat, the size of the game.
    chat: Option<Size>,
}

impl Guard {
    pub fn new(permissions: Permissions) -> Self {
        let mut engine = Engine::new();
        engine.permissions = Some(permissions);
        Self { engine, chat: None }
    }

    /// The game that was last dealt.
    pub fn game(&self) -> Option<&Game> {
        self.engine.games.find(DEFAULT_GAME)
    }

    /// If the line asks for the next board, the view that it wants. The owner must then call
    /// [`deal`](Self::deal) in place of [`run`](Self::run). The rest of a `new` is ignored.
    pub fn asks_for_board(line: &Line) -> Option<View> {
        if line.is_plain_move() || line.tags.game.is_some() {
            return None;
        }
        let words = line.words().ok().filter(|words| words.syntax.name() == "new")?;
        Some(words.keyword("view").ok().flatten().unwrap_or(View::Board))
    }

    /// Returns the reply to `new`, which has no seed.
    pub fn deal(&mut self, game: Game, view: View) -> Reply {
        Reply::State(self.engine.games.insert(DEFAULT_GAME, Slot { game, view }, view))
    }

    pub fn run(&mut self, line: &Line) -> Result<Reply> {
        if let Some(permissions) =
            self.engine.permissions.as_ref().filter(|_| !line.is_plain_move())
        {
            let words = line.words()?;
            permissions.check(&words)?;
            self.chat.map_or(Ok(()), |size| permissions.check_cost(line, &words, size))?;
        }
        self.engine.run_line(line)
    }
}

/// Who answers a stream of lines.
pub enum Host {
    Trusted(Engine),
    /// Each `new` deals the next game of the series that `seed` begins.
    Guarded {
        guard: Guard,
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
        let mut guard = Guard { chat: Some(setup.check()?.size), ..Guard::new(permissions) };
        guard.engine.games.usual_labels = setup.rules().labels;
        Ok(Self::Guarded { guard, setup, seed, dealt })
    }

    #[inline]
    pub fn run(&mut self, line: &Line) -> Result<Reply> {
        match self {
            Self::Trusted(engine) => engine.run_line(line),
            Self::Guarded { guard, setup, seed, dealt } => {
                let Some(view) = Guard::asks_for_board(line) else {
                    return guard.run(line);
                };
                *dealt += 1;
                let seed = match seed {
                    Some(first) => nth_seed(Some(first), *dealt)?,
                    None => guard.engine.games.pick_seed()?,
                };
                Ok(guard.deal(Game::new(*setup, &seed)?, view))
            }
        }
    }

    /// The engine itself, with no guard.
    pub fn engine(&mut self) -> &mut Engine {
        match self {
            Self::Trusted(engine) | Self::Guarded { guard: Guard { engine, .. }, .. } => engine,
        }
    }

    /// How many games an untrusted player has been dealt.
    pub fn dealt(&self) -> u64 {
        if let Self::Guarded { dealt, .. } = self { *dealt } else { 0 }
    }
}
