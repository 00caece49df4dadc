//! What a player who is not trusted may ask, in the arena and under `--player`.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::command::{Command, View};
use super::request::Request;
use super::table::CommandSpec;
use crate::error::{Result, error, refuse};
use crate::keyword::one_of;

const NEW_HELP: &str = "new\n    Starts the next game. The host has chosen its size and its rules.";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    /// Every player has it.
    Always,
    /// It helps, but sees only what the player does. `--allow` grants it.
    Help,
    /// It would spoil a rating, so only `--player` can grant it.
    Casual,
}

/// The word of `--allow` that is no command. It lets a chat use `effort=deep`.
pub const DEEP: &str = "deep";

/// A command that is not here could disclose the mines, or reach another game.
const TABLE: [(&str, Access); 18] = [
    ("new", Access::Always),
    ("reveal", Access::Always),
    ("flag", Access::Always),
    ("unflag", Access::Always),
    ("chord", Access::Always),
    ("show", Access::Always),
    ("render", Access::Always),
    ("hello", Access::Always),
    ("help", Access::Always),
    ("quit", Access::Always),
    ("analyze", Access::Help),
    ("evaluate", Access::Help),
    ("sample", Access::Help),
    ("hint", Access::Help),
    ("auto", Access::Help),
    ("undo", Access::Casual),
    ("review", Access::Casual),
    (DEEP, Access::Casual),
];

/// The commands that are granted besides those that every player has.
#[derive(Clone, Debug, Default)]
pub struct Permissions(BTreeSet<&'static str>);

/// What to do with a line that is allowed.
pub enum Ruling {
    /// It is a `new`, which gets the next board in this view, whatever else it says.
    Deal(View),
    /// It is a `help`, which must list only what is allowed.
    Help(String),
    Answer,
}

impl Permissions {
    /// Reads commands with commas between, each of which may need at most `most`.
    pub fn parse(words: &str, most: Access) -> Result<Self> {
        let grantable =
            TABLE.iter().filter(|&&(_, access)| Access::Always < access && access <= most);
        let grantable = grantable.map(|&(name, _)| name);
        let grant = |word: &str| {
            let found = grantable.clone().find(|name| name.eq_ignore_ascii_case(word.trim()));
            found.ok_or_else(|| {
                error!(
                    BadArgument,
                    "'{word}' cannot be allowed here: use {}",
                    one_of(grantable.clone())
                )
            })
        };
        words.split(',').map(grant).collect::<Result<_>>().map(Self)
    }

    pub fn granted(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    pub fn rule_on(&self, request: &Request) -> Result<Ruling> {
        let (syntax, arguments) = request.split()?;
        let is_on = |option| arguments.keyword(option) == Ok(Some(true));
        let forbidden = match syntax.name {
            name if !self.commands().any(|allowed| allowed == name) => name,
            _ if request.tags.game.is_some() => "game=",
            "render" if is_on("odds") && !self.0.contains("analyze") => "odds=on, without analyze,",
            "auto" if is_on("guess") && !self.0.contains("hint") => "guess=on, without hint,",
            "new" => {
                return Ok(Ruling::Deal(
                    arguments.keyword("view").ok().flatten().unwrap_or(View::Board),
                ));
            }
            "help" => return self.help(request, &arguments).map(Ruling::Help),
            _ => return Ok(Ruling::Answer),
        };
        refuse!(NotAllowed, "{forbidden} is not allowed here: use {}", one_of(self.commands()))
    }

    fn help(&self, request: &Request, arguments: &Arguments) -> Result<String> {
        let Command::Help(text) = request.parse()? else { unreachable!("it is a help") };
        let Some(topic) = arguments.operands.iter().next() else {
            let specs = self.commands().map(CommandSpec::named);
            let describe = |spec: &CommandSpec| match spec.syntax.name {
                "new" => NEW_HELP.into(),
                _ => spec.describe(),
            };
            return Ok(specs.flatten().map(describe).collect::<Vec<_>>().join("\n"));
        };
        match self.commands().find(|name| name.eq_ignore_ascii_case(topic)) {
            Some("new") => Ok(NEW_HELP.into()),
            Some(_) => Ok(text.replace(" game=NAME", "")),
            None => {
                refuse!(NotAllowed, "{topic} is not allowed here: use {}", one_of(self.commands()))
            }
        }
    }

    fn commands(&self) -> impl Iterator<Item = &'static str> {
        let is_allowed =
            |&(name, access): &(&str, Access)| access == Access::Always || self.0.contains(name);
        TABLE.into_iter().filter(is_allowed).map(|(name, _)| name).filter(|&name| name != DEEP)
    }
}
