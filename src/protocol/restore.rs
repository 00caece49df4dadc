//! A game from a file: a saved script, the reply to `save`, or a transcript.

use std::collections::BTreeMap;

use serde_json::Value;

use super::command::Command;
use super::engine::{Answered, DEFAULT_GAME, Engine};
use super::request::Request;
use crate::error::{Error, ErrorCode, Result, error, refuse};
use crate::formats::{decode, lines};
use crate::game::Game;

impl Game {
    /// Rebuilds a game from the lines of a [`save`](Self::save), the protocol's reply to `save`, or a
    /// transcript. Of several games, it is the last in which a move was made.
    pub fn restore(file: impl AsRef<[u8]>) -> Result<Self> {
        find_game(file.as_ref(), None).map(|found| found.game)
    }
}

pub struct Found {
    pub game: Game,
    /// Which of the file's games it is, from 1, and how many there are.
    pub number: usize,
    pub games: usize,
}

/// The game with this number, or else the last in which a move was made.
pub fn find_game(file: &[u8], wanted: Option<usize>) -> Result<Found> {
    let text = decode(file);
    if text.starts_with(r#"{"format":"minewire-results""#) {
        refuse!(
            BadArgument,
            "it holds the arena's results, and no moves: 'minewire report' reads it"
        );
    }
    let text = script_in_replies(&text).unwrap_or_else(|| text.to_string());
    let mut reader =
        Reader { engine: Engine::new(), numbers: BTreeMap::new(), games: 0, wanted, kept: None };
    let mut lines = lines(&text).map(|(number, line)| (number, line.trim_start())).peekable();
    while let Some((number, line)) = lines.next() {
        let Some(request) = Request::read(line.trim_start_matches('>').as_bytes()) else {
            continue;
        };
        while lines.next_if(|(_, line)| line.starts_with('#')).is_some() {}
        let reply = lines.next_if(|(_, line)| line.starts_with('{')).map(|(_, reply)| reply);
        reader.run(&request, reply).map_err(|error| error.within(format_args!("line {number}")))?;
        if reader.engine.has_quit() {
            break;
        }
    }
    for name in reader.numbers.keys().cloned().collect::<Vec<_>>() {
        reader.consider(&name);
    }
    match (reader.kept, wanted) {
        (Some((number, game)), _) => Ok(Found { game, number, games: reader.games }),
        (None, Some(number)) => {
            refuse!(NoGame, "there is no game {number}: it has {}", reader.games)
        }
        (None, None) => refuse!(NoGame, "it has no game: none of its lines is a new or a load"),
    }
}

/// The script in the last reply to `save`, if the text is replies alone.
fn script_in_replies(text: &str) -> Option<String> {
    let replies =
        text.trim_start().starts_with('{').then(|| serde_json::Deserializer::from_str(text))?;
    let script = |mut reply: Value| {
        serde_json::from_value::<Vec<String>>(reply.get_mut("script")?.take()).ok()
    };
    Some(replies.into_iter().map_while(Result::ok).filter_map(script).last()?.join("\n"))
}

struct Reader {
    engine: Engine,
    /// The number of the game that has each name now.
    numbers: BTreeMap<String, usize>,
    games: usize,
    wanted: Option<usize>,
    kept: Option<(usize, Game)>,
}

impl Reader {
    /// Runs a command if it changes a game, and checks that against the reply that was written down.
    fn run(&mut self, request: &Request, written: Option<&str>) -> Result<()> {
        let written: Option<Value> = written.and_then(|reply| serde_json::from_str(reply).ok());
        if written.as_ref().is_some_and(|reply| reply["ok"] == false) {
            return Ok(());
        }
        let name = request.tags.game.unwrap_or(DEFAULT_GAME);
        let (replaced, begins) = match request.parse()? {
            command if command.is_unseeded() => {
                refuse!(BadArgument, "new has no seed, so its board cannot be made again")
            }
            Command::Begin(..) => (Some(name), true),
            Command::Copy { name: copy, .. } => (Some(copy), true),
            Command::Close => (Some(name), false),
            Command::Change(..) | Command::Quit => (None, false),
            _ => return Ok(()),
        };
        replaced.into_iter().for_each(|name| self.consider(name));
        let mut reply = Vec::new();
        match self.engine.answer(request, &mut reply) {
            // A script that was written blind may well go on after its game has ended.
            Answered::Failed(error) if error.code() != ErrorCode::GameOver => return Err(error),
            _ => {}
        }
        if let Some(name) = replaced.filter(|_| begins) {
            self.games += 1;
            self.numbers.insert(name.into(), self.games);
        }
        written.map_or(Ok(()), |written| check_same_game(&written, &reply))
    }

    /// Keeps the game that has this name, if it is the best answer so far.
    fn consider(&mut self, name: &str) {
        let (Some(number), Ok(game)) = (self.numbers.remove(name), self.engine.game(name)) else {
            return;
        };
        let is_better = match (self.wanted, &self.kept) {
            (Some(wanted), _) => number == wanted,
            (None, Some((kept, other))) => (game.moves() > 0, number) > (other.moves() > 0, *kept),
            (None, None) => true,
        };
        if is_better {
            self.kept = Some((number, game.clone()));
        }
    }
}

/// Another release may guess differently in `auto`, and another engine may deal differently.
fn check_same_game(written: &Value, reply: &[u8]) -> Result<(), Error> {
    let reply: Value = serde_json::from_slice(reply).expect("a reply is JSON");
    let differs =
        |key: &&str| !written[key].is_null() && !reply[key].is_null() && written[key] != reply[key];
    match ["status", "safe_left", "board"].into_iter().find(differs) {
        Some(key) => {
            Err(error!(BadArgument, "this engine's {key} differs from the one written down"))
        }
        None => Ok(()),
    }
}
