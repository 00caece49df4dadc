//! A bot as `--bot` gives it.

#[derive(Clone, Debug)]
pub struct Entrant {
    /// It has only characters that are safe in the name of a file.
    pub name: Option<String>,
    /// A command line, or `builtin:` and a name.
    pub command: String,
}

impl From<&str> for Entrant {
    /// `NAME=COMMAND`, or just a command, which may have `=` in its later words.
    fn from(text: &str) -> Self {
        let is_name = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c))
        };
        match text.split_once('=').filter(|(name, _)| is_name(name)) {
            Some((name, command)) => Self { name: Some(name.into()), command: command.into() },
            None => Self { name: None, command: text.into() },
        }
    }
}

impl Entrant {
    /// The start of the names of its logs and transcripts. `index` is its place among the bots.
    pub fn file_stem(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("bot{}", index + 1))
    }

    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.command)
    }
}
