//! A game from a file: a saved script, the reply to `save`, or a transcript.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::arguments::DEFAULT_GAME;
use super::engine::Engine;
use super::games::Slot;
use super::reply::{Reply, State};
use super::request::Request;
use super::script::script;
use super::transcript::{Exchange, Transcript, from_script};
use crate::error::{Cause, Error, ErrorCode, Result, error, refuse};
use crate::formats::decode;
use crate::game::Game;
use crate::keyword::Keyword;

const HOW_A_SAVE_BEGINS: &str = "a saved game begins with new or load";

impl Game {
    /// Rebuilds a game from the lines of a [`save`](Self::save), the protocol's reply to `save`, or a
    /// transcript. Of several games, it is the last in which a move was made.
    pub fn restore(file: impl AsRef<[u8]>) -> Result<Self> {
        find_game(&decode(file.as_ref()), None).map(|found| found.slot.game)
    }
}

/// A game is stored as the lines of its [`save`](Game::save), which every later release can read.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(Vec::<String>::deserialize(deserializer)?.join("\n"))
            .map_err(de::Error::custom)
    }
}

/// The game in a file, as the very lines that `save` would give. The Python and JavaScript clients
/// send those to their engine, and so need no rules of their own for reading a file.
pub fn clean_script(text: &str) -> Result<Vec<String>> {
    let Slot { game, view } = find_game(text, None)?.slot;
    Ok(script(&game, view, None).collect())
}

pub struct Found {
    pub slot: Slot,
    /// Which of the file's games it is, from 1, and how many there are.
    pub number: usize,
    pub games: usize,
}

/// The game with this number, or else the last in which a move was made.
pub fn find_game(text: &str, wanted: Option<usize>) -> Result<Found> {
    let text = text.trim_start_matches('\u{feff}');
    if text.starts_with(r#"{"format":"minewire-results""#) {
        refuse!(BadArgument / ResultsFile, "it holds the arena's results, not the moves of a game");
    }
    let saved = script_in_replies(text);
    let text = from_script(saved.as_deref().unwrap_or(text));
    let transcript = Transcript::parse(text.as_bytes()).map_err(|fault| {
        let has_game =
            text.lines().any(|line| line.starts_with("> new ") || line.starts_with("> load "));
        let error = error!(BadLine, "{fault}");
        if has_game { error } else { error.because(Cause::NotASave) }
    })?;
    let mut reader = Reader { wanted, ..Reader::default() };
    for Exchange { line, command, reply } in transcript.exchanges {
        let Some(request) = Request::read(command).filter(|_| !reader.engine.has_quit()) else {
            break;
        };
        let written = reply.and_then(|(_, reply)| serde_json::from_slice(reply).ok());
        reader.run(&request, written).map_err(|error| error.within(format_args!("line {line}")))?;
    }
    while let Some(name) = reader.numbers.keys().next().cloned() {
        reader.retire(&name);
    }
    match (reader.best, wanted) {
        (Some((number, slot)), _) => Ok(Found { slot, number, games: reader.games }),
        (None, Some(number)) => {
            refuse!(NoGame, "there is no game {number}: it has {}", reader.games)
        }
        (None, None) => refuse!(NoGame / NotASave, "it has no game: {HOW_A_SAVE_BEGINS}"),
    }
}

/// The parts that matter here of a reply that is written in the file.
#[derive(Deserialize)]
struct Written {
    ok: Option<bool>,
    status: Option<String>,
    safe_left: Option<usize>,
    board: Option<Vec<String>>,
    script: Option<Vec<String>>,
}

impl Written {
    /// Another release may guess differently in `auto`, and another engine may deal differently.
    fn check_same_as(&self, state: &State) -> Result<()> {
        let boards = self.board.as_ref().zip(state.board.as_ref());
        let differences = [
            ("status", self.status.as_ref().is_some_and(|status| status != state.status.word())),
            ("safe_left", self.safe_left.is_some_and(|left| left != state.safe_left)),
            ("board", boards.is_some_and(|(written, ours)| !ours.iter().eq(written))),
        ];
        match differences.into_iter().find(|&(_, differs)| differs) {
            Some((key, _)) => {
                refuse!(BadArgument, "this engine's {key} differs from the one in the file")
            }
            None => Ok(()),
        }
    }
}

/// The script in the last reply to `save`, if the text is replies alone.
fn script_in_replies(text: &str) -> Option<String> {
    let replies = serde_json::Deserializer::from_str(text).into_iter::<Written>();
    Some(replies.map_while(Result::ok).filter_map(|reply| reply.script).last()?.join("\n"))
}

#[derive(Default)]
struct Reader {
    engine: Engine,
    /// The number of the game that has each name now.
    numbers: BTreeMap<String, usize>,
    /// How many games have begun so far.
    games: usize,
    wanted: Option<usize>,
    /// The best answer among the games that have been retired, with its number.
    best: Option<(usize, Slot)>,
}

impl Reader {
    /// Runs a command if it changes a game, and checks that against the reply that was written down.
    fn run(&mut self, request: &Request, written: Option<Written>) -> Result<()> {
        if written.as_ref().is_some_and(|reply| reply.ok == Some(false)) {
            return Ok(());
        }
        let is_first = self.games == 0;
        let not_a_save = |fault: Error| {
            Error::new(fault.code(), format!("{fault} ({HOW_A_SAVE_BEGINS})"))
                .because(Cause::NotASave)
        };
        let (command, arguments) =
            request.split().map_err(|fault| if is_first { not_a_save(fault) } else { fault })?;
        if !command.changes_state {
            return Ok(());
        } else if request.is_unseeded() {
            refuse!(BadArgument, "new has no seed, so its board cannot be made again");
        }
        let name = request.tags.game.unwrap_or(DEFAULT_GAME);
        let begun = match command.syntax.name {
            "new" | "load" => Some(name),
            "copy" => arguments.operands.iter().next(),
            _ => None,
        };
        if let Some(replaced) = if command.syntax.name == "close" { Some(name) } else { begun } {
            self.retire(replaced);
        }
        match (self.engine.run(request, None, None), written) {
            // A script that was written without seeing the replies may go on after its game has ended.
            (Err(fault), _) if fault.code() == ErrorCode::GameOver => {}
            (Err(fault), _) if is_first && begun.is_none() => return Err(not_a_save(fault)),
            (Err(fault), _) => return Err(fault),
            (Ok(Reply::State(state)), Some(written)) => written.check_same_as(&state)?,
            (Ok(_), _) => {}
        }
        if let Some(name) = begun {
            self.games += 1;
            self.numbers.insert(name.into(), self.games);
        }
        Ok(())
    }

    /// Stops following the game that has this name, and keeps it if it is the best answer so far.
    fn retire(&mut self, name: &str) {
        let (Some(number), Ok(slot)) = (self.numbers.remove(name), self.engine.games.slot(name))
        else {
            return;
        };
        let rank = |number: usize, slot: &Slot| (slot.game.moves() > 0, number);
        let is_better = match (self.wanted, &self.best) {
            (Some(wanted), _) => number == wanted,
            (None, Some((best, other))) => rank(number, slot) > rank(*best, other),
            (None, None) => true,
        };
        if is_better {
            self.best = Some((number, slot.clone()));
        }
    }
}
