//! Games and boards as files of commands: a saved script, the reply to `save`, or a transcript.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::command::{Command, Question, Request};
use super::engine::Engine;
use super::games::Slot;
use super::line::Line;
use super::reply::{Reply, State, View};
use super::transcript::{Exchange, Transcript, from_script};
use super::words::Cells;
use crate::error::{Cause, Error, ErrorCode, Result, error, refuse};
use crate::formats::{
    BoardFile, BoardReader, Format, GridOptions, Mines, decode, is_results, lines,
};
use crate::game::{Game, LoadOptions};
use crate::keyword::Keyword;
use crate::notation::Labels;

const HOW_A_SAVE_BEGINS: &str = "a saved game begins with new or load";

impl Game {
    /// The protocol's commands that rebuild this game, undo history included.
    pub fn save(&self) -> Vec<String> {
        script(self, View::Board, None).collect()
    }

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

/// The lines of `save`. Each carries `name`, if there is one.
pub fn script<'a>(
    game: &'a Game,
    view: View,
    name: Option<&'a str>,
) -> impl Iterator<Item = String> {
    let start = Cells::default();
    let begin = match game.dealing_seed() {
        Some(seed) => Command::New { setup: game.setup(), start, seed: Some(seed.into()), view },
        None => {
            let layout = game.first_layout().expect("a game without a seed was loaded");
            let options = LoadOptions { rules: *game.rules(), position: game.given_position() };
            Command::Load { layout, options, start, view }
        }
    };
    let moves = game.history().enumerate().map(|(index, made)| Command::Act {
        action: made.action(),
        cells: (made.x(), made.y()).into(),
        ruling: game.ruling(index).cloned(),
        view: Some(View::None),
    });
    let commands = [begin].into_iter().chain(moves).chain([Command::Show { view: None }]);
    commands.map(move |command| {
        // Room for a move, so that the line is not moved as it grows.
        let mut line = String::with_capacity(40);
        _ = write!(line, "{}", Request { command, game: name, notation: None });
        line
    })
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
    if is_results(text.as_bytes()) {
        refuse!(BadArgument / ResultsFile, "it holds the arena's results, not the moves of a game");
    }
    let saved = script_in_replies(text);
    let text = from_script(saved.as_deref().unwrap_or(text));
    let transcript = Transcript::parse(text.as_bytes()).map_err(|error| {
        let begins_game = |line: &str| {
            Line::request_in(line.trim_start_matches('>').as_bytes())
                .is_some_and(|request| request.begins().is_some())
        };
        if text.lines().any(begins_game) { error } else { error.because(Cause::NotASave) }
    })?;
    let mut reader = Reader { wanted, ..Reader::default() };
    for Exchange { line, command, reply } in transcript.exchanges {
        let Some(command) = Line::read(command).filter(|_| !reader.engine.has_quit()) else {
            break;
        };
        let written = reply.and_then(|(_, reply)| serde_json::from_slice(reply).ok());
        reader.run(&command, written).map_err(|error| error.within(format_args!("line {line}")))?;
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
                refuse!("this engine's {key} differs from the one in the file")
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
    fn run(&mut self, line: &Line, written: Option<Written>) -> Result<()> {
        if written.as_ref().is_some_and(|reply| reply.ok == Some(false)) {
            return Ok(());
        }
        let is_first = self.games == 0;
        let not_a_save = |fault: Error| {
            Error::new(fault.code(), format!("{fault} ({HOW_A_SAVE_BEGINS})"))
                .because(Cause::NotASave)
        };
        let words =
            line.words().map_err(|fault| if is_first { not_a_save(fault) } else { fault })?;
        if !words.syntax.changes_state {
            return Ok(());
        }
        let request = self.engine.parse(line)?;
        match request.command {
            Command::New { seed: None, .. } => {
                refuse!("new has no seed, so its board cannot be made again")
            }
            Command::Close => self.retire(request.name()),
            _ => request.begins().into_iter().for_each(|replaced| self.retire(replaced)),
        }
        match (self.engine.run(&request), written) {
            // A script that was written without seeing the replies may go on after its game has ended.
            (Err(fault), _) if fault.code() == ErrorCode::GameOver => {}
            (Err(fault), _) if is_first && request.begins().is_none() => {
                return Err(not_a_save(fault));
            }
            (Err(fault), _) => return Err(fault),
            (Ok(Reply::State(state)), Some(written)) => written.check_same_as(&state)?,
            (Ok(_), _) => {}
        }
        if let Some(name) = request.begins() {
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

/// These are here, and not in `formats`, because a board file may be a script of commands.
impl BoardFile {
    /// Reads a file in the one format that it can be. Fails if it can be read in two ways.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::read_with(bytes, None, GridOptions::default())
    }

    /// Reads a file in a given format.
    pub fn read_as(bytes: &[u8], format: Format) -> Result<Self> {
        Self::read_with(bytes, Some(format), GridOptions::default())
    }

    /// Reads a position with this many mines. In a grid, digits are then open cells.
    pub fn read_position(bytes: &[u8], mines: usize) -> Result<Self> {
        let options = GridOptions { mines: Some(Mines(Some(mines))), ..GridOptions::default() };
        Self::read_with(bytes, None, options)
    }

    pub(crate) fn read_with(
        bytes: &[u8],
        format: Option<Format>,
        options: GridOptions,
    ) -> Result<Self> {
        BoardReader { format, options, script: read_script }.read(bytes)
    }
}

/// The board or position in a script or a transcript, if it has any.
fn read_script(text: &str) -> Option<Result<BoardFile>> {
    let mut found = lines(text).filter_map(|(number, line)| Some((number, board_in(line)?)));
    let Some((line, board)) = found.next() else {
        let (line, _) = lines(text).find(|(_, line)| is_seeded_game(line))?;
        return Some(Err(error!(
            BadArgument / SeededSave,
            "line {line} starts a game from a seed, and does not say where the mines are"
        )));
    };
    Some(match found.next() {
        Some((second, _)) => Err(error!("lines {line} and {second} each hold a board: give one")),
        None => board.map_err(|error| error.within(format_args!("line {line}"))),
    })
}

fn command_in(line: &str) -> Option<Line<'_>> {
    Line::read(line.trim().trim_start_matches('>').as_bytes())
}

/// Whether it is a `new` as `save` writes it. Without `seed=` it could be a title, such as "New expert board".
fn is_seeded_game(line: &str) -> bool {
    let words = command_in(line).and_then(|line| line.words().ok());
    let new = words.filter(|words| words.syntax.name() == "new");
    new.is_some_and(|new| new.option("seed").or(new.option("seed_json")).is_some())
}

fn board_in(line: &str) -> Option<Result<BoardFile>> {
    let line = command_in(line)?;
    let words = line.words().ok()?;
    // A title such as "Load test" is not a command.
    let has_layout = words.syntax.name() == "load"
        && words.operands().any(|word| word.starts_with(['.', 'M', '*']));
    if !has_layout && words.option("position").is_none() {
        return None;
    }
    Some(line.parse(|_| Labels::A1).and_then(|request| match request.command {
        Command::Load { layout, start, .. } => {
            let start = start.on(layout.size())?.first().copied();
            BoardFile::starting_at(layout, start)
        }
        Command::Ask { question, position: Some(position) } => {
            let mines = Mines((question != Question::Deduce).then_some(position.mines()));
            Ok(BoardFile::of_position(position, mines))
        }
        _ => refuse!("a position needs mines=N"),
    }))
}
