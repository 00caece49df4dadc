//! A bot as `--bot` gives it.

use std::str::FromStr;

#[derive(Clone, Debug)]
pub struct Entrant {
    /// It is fit to be part of a file's name.
    pub name: Option<String>,
    /// A command line, or `builtin:` and a name.
    pub command: String,
}

impl FromStr for Entrant {
    type Err = std::convert::Infallible;

    /// `NAME=COMMAND`, or just a command, which may have `=` in its later words.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c))
        };
        Ok(match text.split_once('=').filter(|(name, _)| is_name(name)) {
            Some((name, command)) => Self { name: Some(name.into()), command: command.into() },
            None => Self { name: None, command: text.into() },
        })
    }
}

impl Entrant {
    /// How its files' names begin, if it is the bot with this index.
    pub fn file_stem(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("bot{}", index + 1))
    }

    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.command)
    }
}
