//! What a command has to work with.

use crate::game::Mover;
use crate::protocol::games::Games;
use crate::protocol::permissions::Permissions;

pub struct Context<'a> {
    pub games: &'a mut Games,
    /// The arena moves mines when it takes the luck out of a game.
    pub mover: Mover<'a>,
    /// `None` for a trusted client.
    pub permissions: Option<&'a Permissions>,
}
