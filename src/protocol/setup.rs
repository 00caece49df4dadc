//! Reading a [`Setup`] from text, written as for `new` but without a seed.

use std::str::FromStr;

use super::arguments::Arguments;
use super::commands::begin::New;
use super::table::Command;
use crate::deal::Setup;
use crate::error::{Error, Result, refuse};

/// Reads and checks a board and its rules, written as for `new` but without a seed: `expert first=zero`.
impl FromStr for Setup {
    type Err = Error;

    fn from_str(words: &str) -> Result<Self> {
        let arguments = Arguments::new(&Command::named("new")?.syntax, words);
        arguments.check_options()?;
        if let Some(key) =
            ["id", "game", "view"].into_iter().find(|key| arguments.option(key).is_some())
        {
            refuse!(BadArgument, "'{key}' is not one of a game's rules: leave it out");
        }
        let new = New::read(&arguments)?;
        if new.seed.is_some() {
            refuse!(BadArgument, "a seed does not belong here: give the size and the rules alone");
        }
        let setup = new.setup()?;
        setup.validate().map(|()| setup)
    }
}
