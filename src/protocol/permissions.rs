//! What a player who is not trusted may ask, in the arena and under `--player`.

use std::collections::BTreeSet;

/// Which untrusted players have a command.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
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
    pub fn allow(&self, command: &str, access: Access) -> bool {
        access == Access::Always || self.0.contains(command)
    }
}
