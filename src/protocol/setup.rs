//! Reading a [`Setup`] from text: the words of `new`, less the seed.

use std::str::FromStr;

use super::arguments::Arguments;
use super::commands::begin::New;
use super::table::Command;
use crate::deal::Setup;
use crate::error::{Error, Result, refuse};

/// Reads the words of `new`, less the seed, such as `expert first=zero`, and checks them.
impl FromStr for Setup {
    type Err = Error;

    fn from_str(words: &str) -> Result<Self> {
        let arguments = Arguments::new(&Command::named("new")?.syntax, words);
        arguments.check_options()?;
        if let Some(key) =
            ["id", "game", "view"].into_iter().find(|key| arguments.option(key).is_some())
        {
            refuse!(BadArgument, "'{key}' is no rule of a game: leave it out");
        }
        let new = New::read(&arguments)?;
        if new.seed.is_some() {
            refuse!(BadArgument, "a seed does not belong here: give the size and the rules alone");
        }
        let setup = new.setup()?;
        setup.validate().map(|()| setup)
    }
}
