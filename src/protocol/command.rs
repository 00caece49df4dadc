//! Commands as values: what each is, how it is written, and how it is parsed.
//!
//! A parser reports the first fault that it meets, and users' saved tests depend on that order.

#![allow(missing_docs)]

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use super::games::{DEFAULT_GAME, LIMITS};
use super::guard::{Access, Access::Always, Access::Casual, Access::Help, Access::Never};
use super::people::SYNONYMS;
use super::reply::View;
use super::words::{Cells, Words, check_length, count};
use crate::board::{Layout, Position};
use crate::bot::Effort;
use crate::deal::{Fair, NoGuess, Rules, Setup};
use crate::error::{Error, Result, error, excerpt, parse_keyword, refuse};
use crate::explain::{Language, Premises};
use crate::formats::Picture;
use crate::game::{Action, LoadOptions, Ruling};
use crate::keyword::{Keyword, one_of};
use crate::notation::{Labels, Notation};

/// A command, and the game that it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Request<'a> {
    pub command: Command<'a>,
    pub game: Option<&'a str>,
    /// How the reply names cells, if not as its game does.
    pub notation: Option<Notation>,
}

/// A `view` of `None` is the game's own. A `start` is in the rules too, and is kept for its error.
#[derive(Clone, Debug, PartialEq)]
pub enum Command<'a> {
    New {
        setup: Setup,
        start: Cells<'a>,
        seed: Option<Cow<'a, str>>,
        view: View,
    },
    Load {
        layout: Layout,
        options: LoadOptions,
        start: Cells<'a>,
        view: View,
    },
    Copy {
        name: &'a str,
        redeal: Option<&'a str>,
        view: Option<View>,
    },
    Act {
        action: Action,
        cells: Cells<'a>,
        ruling: Option<Ruling>,
        view: Option<View>,
    },
    Undo {
        moves: usize,
        view: Option<View>,
    },
    UndoTo {
        moves: usize,
        view: Option<View>,
    },
    /// It guesses only if it has an effort to guess with.
    Auto {
        effort: Option<Effort>,
        view: Option<View>,
    },
    /// A question about the position, or else about the game.
    Ask {
        question: Question<'a>,
        position: Option<Position>,
    },
    Show {
        view: Option<View>,
    },
    /// It gives reasons only if it has a language to give them in.
    Review {
        effort: Effort,
        language: Option<Language>,
    },
    Peek,
    Stats {
        zini: bool,
    },
    Save,
    Close,
    Hello,
    Help {
        topic: Option<&'a str>,
    },
    Quit,
}

/// What can be answered from the visible cells alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Question<'a> {
    Render {
        picture: Picture,
        odds: bool,
    },
    Analyze {
        has_odds: bool,
    },
    /// `analyze mines=any`.
    Deduce,
    Hint {
        effort: Effort,
    },
    Explain {
        cell: Cells<'a>,
        language: Language,
        premises: Premises,
    },
    Evaluate {
        cells: Cells<'a>,
        effort: Effort,
    },
    Sample {
        count: usize,
        seed: &'a str,
    },
}

/// How a command is written, what `help` says of it, and who may use it.
pub struct Syntax {
    /// It begins with the command's name.
    pub usage: &'static str,
    pub summary: &'static str,
    /// The options besides `id`, each with its values as `help` shows them. The default is first.
    pub options: &'static [(&'static str, &'static str)],
    pub access: Access,
    /// Whether it must be run again to restore a game from a script or a transcript.
    pub changes_state: bool,
    parse: for<'a> fn(&Words<'a>) -> Result<Command<'a>>,
}

const CASCADE: (&str, &str) = ("cascade", "on|off");
const EFFORT: (&str, &str) = ("effort", "strong|fast|deep");
const FAIR: (&str, &str) = ("fair", "off|on|strict");
const GAME: (&str, &str) = ("game", "NAME");
const LABELS: (&str, &str) = ("labels", "xy|a1");
const LANG: (&str, &str) = ("lang", "en|zh");
const MINES: (&str, &str) = ("mines", "N");
const POSITION: (&str, &str) = ("position", "ROW/ROW/...");
const RULING: (&str, &str) = ("ruling", "protected|none|X,Y,...");
const SEED: (&str, &str) = ("seed", "SEED");
const START: (&str, &str) = ("start", "X,Y");
const VIEW: (&str, &str) = ("view", "board|diff|none");
const SEED_JSON: (&str, &str) = ("seed_json", "STRING");
const FIRST: (&str, &str) = ("first", "safe|zero|any");
const NOGUESS: (&str, &str) = ("noguess", "off|on|easy|medium|hard");

pub static COMMANDS: &[Syntax] = &[
    Syntax {
        usage: "new W H MINES [SEED], or new beginner|intermediate|expert [SEED]",
        summary: "Starts a game.",
        options: &[SEED, SEED_JSON, FIRST, CASCADE, NOGUESS, FAIR, START, LABELS, VIEW, GAME],
        access: Always,
        changes_state: true,
        parse: new,
    },
    Syntax {
        usage: "load ROW/ROW/...",
        summary: "Starts a game with the mines where you say: . is safe, and M or * is a mine.",
        options: &[CASCADE, FAIR, START, POSITION, LABELS, VIEW, GAME],
        access: Never,
        changes_state: true,
        parse: load,
    },
    Syntax {
        usage: "reveal X Y [X Y ...]",
        summary: "Opens cells. X is the column and Y the row, from 0.",
        options: &[RULING, VIEW, GAME],
        access: Always,
        changes_state: true,
        parse: |words| act(Action::Reveal, words),
    },
    Syntax {
        usage: "flag X Y [X Y ...]",
        summary: "Sets flags.",
        options: &[VIEW, GAME],
        access: Always,
        changes_state: true,
        parse: |words| act(Action::Flag, words),
    },
    Syntax {
        usage: "unflag X Y [X Y ...]",
        summary: "Clears flags.",
        options: &[VIEW, GAME],
        access: Always,
        changes_state: true,
        parse: |words| act(Action::Unflag, words),
    },
    Syntax {
        usage: "chord X Y [X Y ...]",
        summary: "Opens the other neighbours of a number that has all its flags.",
        options: &[RULING, VIEW, GAME],
        access: Always,
        changes_state: true,
        parse: |words| act(Action::Chord, words),
    },
    Syntax {
        usage: "undo [N], or undo to=MOVES",
        summary: "Takes back moves.",
        options: &[("to", "MOVES"), VIEW, GAME],
        access: Casual,
        changes_state: true,
        parse: undo,
    },
    Syntax {
        usage: "show",
        summary: "Gives the board and the rules: . is hidden, F a flag, and 0 to 8 the mines around a cell.",
        options: &[VIEW, GAME],
        access: Always,
        changes_state: false,
        parse: |words| words.bare(Command::Show { view: words.keyword("view")? }),
    },
    Syntax {
        usage: "render [text|svg|emoji] [odds=on] [position=ROW/ROW/... mines=N]",
        summary: "Draws the board.",
        options: &[("odds", "off|on"), POSITION, MINES, LABELS, GAME],
        access: Always,
        changes_state: false,
        parse: render,
    },
    Syntax {
        usage: "analyze [position=ROW/ROW/... mines=N|any]",
        summary: "Gives every hidden cell's chance of being a mine.",
        options: &[POSITION, MINES, LABELS, VIEW, GAME],
        access: Help,
        changes_state: false,
        parse: analyze,
    },
    Syntax {
        usage: "hint [position=ROW/ROW/... mines=N]",
        summary: "Names the best cell to open next.",
        options: &[POSITION, MINES, LABELS, EFFORT, GAME],
        access: Help,
        changes_state: false,
        parse: |words| {
            words.at_most().and_then(|[]| words.ask(Question::Hint { effort: words.effort()? }))
        },
    },
    Syntax {
        usage: "explain [X Y] [flags=on] [position=ROW/ROW/... mines=N|any]",
        summary: "Says why a hidden cell is safe, is a mine, or is a guess. Without a cell, it explains the hint.",
        options: &[("flags", "off|on"), POSITION, MINES, LABELS, LANG, GAME],
        access: Help,
        changes_state: false,
        parse: explain,
    },
    Syntax {
        usage: "auto [guess=on]",
        summary: "Opens every provably safe cell, or with guess=on plays to the end.",
        options: &[("guess", "off|on"), EFFORT, VIEW, GAME],
        access: Help,
        changes_state: true,
        parse: auto,
    },
    Syntax {
        usage: "evaluate [X Y ...] [position=ROW/ROW/... mines=N]",
        summary: "Rates the given hidden cells as moves. Without cells, it rates the most promising ones.",
        options: &[POSITION, MINES, LABELS, EFFORT, GAME],
        access: Help,
        changes_state: false,
        parse: evaluate,
    },
    Syntax {
        usage: "sample N [seed=SEED] [position=ROW/ROW/... mines=N]",
        summary: "Gives N random ways to place the mines that fit the visible cells.",
        options: &[SEED, POSITION, MINES, LABELS, GAME],
        access: Help,
        changes_state: false,
        parse: sample,
    },
    Syntax {
        usage: "review [explain=on]",
        summary: "Judges each move made so far.",
        options: &[EFFORT, ("explain", "off|on"), LANG, GAME],
        access: Casual,
        changes_state: false,
        parse: review,
    },
    Syntax {
        usage: "copy NAME [redeal=SEED]",
        summary: "Copies the game to another name. With redeal, its hidden mines are placed again at random.",
        options: &[("redeal", "SEED"), VIEW, GAME],
        access: Never,
        changes_state: true,
        parse: copy,
    },
    Syntax {
        usage: "peek",
        summary: "Shows the mines.",
        options: &[GAME],
        access: Never,
        changes_state: false,
        parse: |words| words.bare(Command::Peek),
    },
    Syntax {
        usage: "stats [zini=on]",
        summary: "Measures the board: its 3BV (the fewest clicks that win it) and how hard its logic is.",
        options: &[("zini", "off|on"), GAME],
        access: Never,
        changes_state: false,
        parse: |words| words.bare(Command::Stats { zini: words.is_on("zini")? }),
    },
    Syntax {
        usage: "save",
        summary: "Gives a script: send its lines to rebuild the game.",
        options: &[GAME],
        access: Never,
        changes_state: false,
        parse: |words| words.bare(Command::Save),
    },
    Syntax {
        usage: "close",
        summary: "Deletes the game.",
        options: &[GAME],
        access: Never,
        changes_state: true,
        parse: |words| words.bare(Command::Close),
    },
    Syntax {
        usage: "hello",
        summary: "Gives the version, the commands and the limits.",
        options: &[],
        access: Always,
        changes_state: false,
        parse: |words| words.bare(Command::Hello),
    },
    Syntax {
        usage: "help [COMMAND]",
        summary: "Explains the commands.",
        options: &[],
        access: Always,
        changes_state: false,
        parse: help,
    },
    Syntax {
        usage: "quit",
        summary: "Ends the process.",
        options: &[],
        access: Always,
        changes_state: true,
        parse: |words| words.bare(Command::Quit),
    },
];

pub const PRESETS: [(&str, Setup); 3] = [
    ("beginner", Setup::BEGINNER),
    ("intermediate", Setup::INTERMEDIATE),
    ("expert", Setup::EXPERT),
];

impl Syntax {
    pub fn named(name: &str) -> Result<&'static Self> {
        if let Some(syntax) = COMMANDS.iter().find(|syntax| syntax.is_named(name)) {
            return Ok(syntax);
        }
        let name = excerpt(name);
        let advice = advice(&name.to_ascii_lowercase());
        let advice = advice.as_deref().unwrap_or("'help' lists the commands");
        refuse!(UnknownCommand, "unknown command '{name}': {advice}")
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    fn is_named(&self, name: &str) -> bool {
        let ends_there = matches!(self.usage.as_bytes().get(name.len()), None | Some(b' '));
        ends_there
            && self.usage.get(..name.len()).is_some_and(|ours| ours.eq_ignore_ascii_case(name))
    }

    /// The keys of all its options.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().map(|&(key, _)| key).chain(["id"])
    }
}

/// Words that people try, with the command that each means.
const NEAR_MISSES: [(&str, &[&str]); 2] =
    [("new", &["start", "restart", "reset"]), ("show", &["state", "status", "print"])];

/// What to send in place of a word that is no command.
fn advice(word: &str) -> Option<String> {
    if matches!(word, "restore" | "resume") || word.contains("\"script\"") {
        return Some("to restore a game, send each line of the script that 'save' gave".into());
    }
    let names = || COMMANDS.iter().map(Syntax::name);
    let distance = |name: &str| strsim::osa_distance(word, name);
    let meant = NEAR_MISSES
        .iter()
        .chain(&SYNONYMS)
        .find(|(_, others)| others.contains(&word))
        .map(|&(name, _)| name);
    let begun = || names().find(|name| word.len() > 2 && name.starts_with(word));
    let misspelt = || {
        // A row of a large grid is no misspelling, and its distances would take long to find.
        names()
            .take_while(|_| word.chars().count() < 32)
            .min_by_key(|name| distance(name))
            .filter(|name| distance(name) <= name.len().div_ceil(4))
    };
    meant.or_else(begun).or_else(misspelt).map(|name| format!("did you mean '{name}'?"))
}

impl<'a> Words<'a> {
    /// `labels_of` is as for [`Line::parse`](super::Line::parse).
    pub(super) fn parse(
        &mut self,
        labels_of: impl Fn(Option<&str>) -> Labels,
    ) -> Result<Request<'a>> {
        self.fault.take().map_or(Ok(()), Err)?;
        let (game, own_labels) = (self.option("game"), self.keyword("labels").unwrap_or(None));
        // A `start` is for a game that does not exist yet, and a position has no game.
        let has_game = self.option("position").is_none() && !self.syntax.options.contains(&START);
        let subject = has_game.then(|| game.unwrap_or(DEFAULT_GAME));
        self.labels = own_labels.unwrap_or_else(|| labels_of(subject));
        let command = (self.syntax.parse)(self).map_err(|error| error.in_notation(self.labels))?;
        check_length("id", self.option("id").unwrap_or(""))?;
        check_length("game", game.unwrap_or(""))?;
        let is_question = matches!(command, Command::Ask { .. });
        Ok(Request { command, game, notation: own_labels.filter(|_| is_question).map(Into::into) })
    }

    fn bare(&self, command: Command<'a>) -> Result<Command<'a>> {
        self.at_most().map(|[]| command)
    }

    fn lacks_count(&self) -> bool {
        self.option("mines").is_some_and(|mines| mines.eq_ignore_ascii_case("any"))
    }

    fn effort(&self) -> Result<Effort> {
        Ok(self.keyword("effort")?.unwrap_or_default())
    }

    /// The rules that `new` and `load` share, and the start as it was written.
    fn rules(&self, mut rules: Rules) -> Result<(Rules, Cells<'a>)> {
        rules.cascade = self.keyword("cascade")?.unwrap_or(true);
        rules.noguess = self.keyword("noguess")?.unwrap_or(NoGuess::Off);
        rules.fair = self.keyword("fair")?.unwrap_or_default();
        rules.labels = self.keyword("labels")?.unwrap_or_default();
        let start = self.start()?;
        rules.start = start.points.first().copied();
        Ok((rules, start))
    }

    /// Adds the position that the line gives in place of a game, if it gives one.
    fn ask(&self, question: Question<'a>) -> Result<Command<'a>> {
        self.keyword::<Labels>("labels")?;
        let rows = self.option("position");
        if rows.is_some() && self.option("game").is_some() {
            refuse!("give position= or game=, not both");
        }
        let position = match (rows, self.option("mines")) {
            _ if question.lacks_count() => rows.map(|rows| Position::parse(rows, 0)),
            (None, None) => None,
            (Some(_), None) => return Err(self.missing("mines=N")),
            (None, Some(_)) => return Err(self.missing("position=")),
            (Some(rows), Some(mines)) => Some(Position::parse(rows, count("mines", mines)?)),
        };
        Ok(Command::Ask { question, position: position.transpose()? })
    }
}

fn new<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let (mut setup, word) = match words.at_most::<4>()? {
        [None, ..] => return Err(words.missing("the size")),
        [Some(name), seed, surplus, _] if name.starts_with(char::is_alphabetic) => {
            let preset = preset(name)?;
            surplus.map_or(Ok((preset, seed)), |word| Err(words.surplus(word)))?
        }
        [Some(width), Some(height), Some(mines), seed] => {
            (Setup::new(count("W", width)?, count("H", height)?, count("MINES", mines)?), seed)
        }
        [Some(width), height, ..] => {
            count("W", width)?;
            return Err(words.missing(if height.is_none() { "H" } else { "MINES" }));
        }
    };
    let seed = match (word, words.option("seed"), words.option("seed_json")) {
        (seed, None, None) | (None, seed, None) => seed.map(Cow::from),
        (None, None, Some(json)) => match serde_json::from_str::<String>(json) {
            Ok(seed) => Some(seed.into()),
            Err(_) => refuse!(r#"seed_json takes a JSON string, such as "a\u0020b""#),
        },
        _ => refuse!("the seed is given twice: give it as a word, or as one option"),
    };
    if let Some(first) = words.keyword("first")? {
        setup = setup.first(first);
    }
    let (rules, start) = words.rules(setup.rules())?;
    let (setup, view) = (setup.with_rules(rules), words.keyword("view")?.unwrap_or(View::Board));
    setup.check_size()?;
    check_length("seed", word.or(words.option("seed")).unwrap_or(""))?;
    Ok(Command::New { setup, start, seed, view })
}

fn preset(name: &str) -> Result<Setup> {
    match PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name)) {
        Some(&(_, setup)) => Ok(setup),
        None => {
            let presets = one_of(PRESETS.map(|(name, _)| name));
            refuse!("'{}' is not a size: give W H MINES, {presets}", excerpt(name))
        }
    }
}

/// Reads and checks a board and its rules, written as for `new` but without a seed: `expert first=zero`.
impl std::str::FromStr for Setup {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = Words::new(Syntax::named("new")?, text);
        let foreign = ["id", "game", "view"].into_iter().find(|key| words.option(key).is_some());
        if let (Some(key), None) = (foreign, &words.fault) {
            refuse!("'{key}' is not one of a game's rules: leave it out");
        }
        let Command::New { setup, start, seed: None, .. } = words.parse(|_| Labels::Xy)?.command
        else {
            refuse!("a seed does not belong here: give the size and the rules alone");
        };
        start.on(setup.check_size()?)?;
        setup.validate().map(|()| setup)
    }
}

fn load<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let [rows] = words.at_most()?;
    let (rules, start) = words.rules(LoadOptions::default().rules)?;
    let view = words.keyword("view")?.unwrap_or(View::Board);
    let layout = rows.ok_or_else(|| words.missing("the layout"))?.parse()?;
    if words.option("position").is_some() && rules.start.is_some() {
        refuse!("give start= or position=, not both");
    }
    let position = words.option("position").map(|rows| Position::parse(rows, 0)).transpose()?;
    Ok(Command::Load { layout, options: LoadOptions { rules, position }, start, view })
}

fn copy<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let [name] = words.at_most()?;
    let name = name.ok_or_else(|| words.missing("the copy's name"))?;
    let (redeal, view) = (words.option("redeal"), words.keyword("view")?);
    check_length("name", name)?;
    check_length("seed", redeal.unwrap_or(""))?;
    Ok(Command::Copy { name, redeal, view })
}

fn act<'a>(action: Action, words: &Words<'a>) -> Result<Command<'a>> {
    let cells = words.cells()?;
    if cells.points.is_empty() {
        return Err(words.missing("the cell"));
    }
    let ruling = words.option("ruling").map(ruling).transpose()?;
    if ruling.is_some() && cells.points.len() > 1 {
        refuse!("ruling= is about one move: give one cell");
    }
    Ok(Command::Act { action, cells, ruling, view: words.keyword("view")? })
}

fn ruling(value: &str) -> Result<Ruling> {
    if value.eq_ignore_ascii_case("protected") {
        return Ok(Ruling::Protected);
    }
    let words = value.split(',').filter(|_| !value.eq_ignore_ascii_case("none"));
    let numbers: Vec<_> = words.map(|word| count("ruling", word)).collect::<Result<_>>()?;
    match numbers.as_chunks() {
        (pairs, []) => Ok(Ruling::Changes(pairs.iter().map(|&[x, y]| (x, y)).collect())),
        _ => refuse!("the last cell of ruling= has no Y"),
    }
}

fn undo<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    Ok(match (words.at_most()?, words.option("to")) {
        ([Some(word)], Some(_)) => return Err(words.surplus(word)),
        (_, Some(to)) => Command::UndoTo { moves: count("to", to)?, view: words.keyword("view")? },
        ([moves], None) => {
            Command::Undo { moves: count("N", moves.unwrap_or("1"))?, view: words.keyword("view")? }
        }
    })
}

fn auto<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let may_guess = words.is_on("guess")?;
    if !may_guess && words.option("effort").is_some() {
        refuse!("effort= is about guessing, and needs guess=on");
    }
    let effort = may_guess.then_some(words.effort()?);
    words.bare(Command::Auto { effort, view: words.keyword("view")? })
}

fn render<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let [kind] = words.at_most()?;
    let picture = kind.map_or(Ok(Picture::Text), |kind| parse_keyword("render", kind))?;
    words.ask(Question::Render { picture, odds: words.is_on("odds")? })
}

fn analyze<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let (view, []) = (words.keyword("view")?, words.at_most()?);
    words.ask(match words.lacks_count() {
        true => Question::Deduce,
        false => Question::Analyze { has_odds: view != Some(View::None) },
    })
}

fn explain<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    words.keyword::<Labels>("labels")?;
    let cell = words.cells()?;
    if cell.points.len() > 1 {
        refuse!("explain takes one cell, or none to explain the hint");
    }
    let language = words.keyword("lang")?.unwrap_or_default();
    let premises = Premises { uses_flags: words.is_on("flags")?, lacks_count: words.lacks_count() };
    words.ask(Question::Explain { cell, language, premises })
}

fn evaluate<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    words.keyword::<Labels>("labels")?;
    let (effort, cells) = (words.effort()?, words.cells()?);
    let count = cells.points.len();
    let command = words.ask(Question::Evaluate { cells, effort })?;
    if count > LIMITS.evaluate_cells {
        refuse!(LimitExceeded, "evaluate takes up to {} cells", LIMITS.evaluate_cells);
    }
    Ok(command)
}

fn sample<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let [word] = words.at_most()?;
    let count = count("N", word.ok_or_else(|| words.missing("N"))?)?;
    let seed = words.option("seed").unwrap_or("0");
    let command = words.ask(Question::Sample { count, seed })?;
    check_length("seed", seed)?;
    if count > LIMITS.samples {
        refuse!(LimitExceeded, "sample draws up to {} layouts", LIMITS.samples);
    }
    Ok(command)
}

fn review<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let (effort, []) = (words.effort()?, words.at_most()?);
    let (explains, language) = (words.is_on("explain")?, words.keyword("lang")?);
    if !explains && language.is_some() {
        refuse!("lang= is about explanations, and needs explain=on");
    }
    Ok(Command::Review { effort, language: explains.then(|| language.unwrap_or_default()) })
}

fn help<'a>(words: &Words<'a>) -> Result<Command<'a>> {
    let [topic] = words.at_most()?;
    topic.map(Syntax::named).transpose().map_err(|unknown| error!("{unknown}"))?;
    Ok(Command::Help { topic })
}

impl<'a> Request<'a> {
    /// The name of its game.
    pub fn name(&self) -> &'a str {
        self.game.unwrap_or(DEFAULT_GAME)
    }

    /// The name of the game that it begins, if it begins one.
    pub(super) fn begins(&self) -> Option<&'a str> {
        match self.command {
            Command::New { .. } | Command::Load { .. } => Some(self.name()),
            Command::Copy { name, .. } => Some(name),
            _ => None,
        }
    }
}

/// A line that parses as the same request.
impl Display for Request<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let labels = self.notation.and_then(Notation::labels);
        write!(f, "{}{}{}", self.command, Setting("labels", labels), Setting("game", self.game))
    }
}

impl Display for Command<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let own = |view: &Option<View>| Setting("view", *view);
        match self {
            Self::New { setup, seed, view, .. } => {
                let seed = seed.as_deref().map(seed_option).unwrap_or_default();
                write!(f, "new {setup}{seed} view={view}")
            }
            Self::Load { layout, options: LoadOptions { rules, position }, view, .. } => {
                let (cascade, others) = (rules.cascade.word(), optional_rules(rules));
                let position = Setting("position", position.as_ref());
                write!(f, "load {layout} cascade={cascade}{others}{position} view={view}")
            }
            Self::Copy { name, redeal, view } => {
                write!(f, "copy {name}{}{}", Setting("redeal", *redeal), own(view))
            }
            Self::Act { action, cells, ruling, view } => {
                write!(f, "{action}{cells}{}{}", Setting("ruling", ruling.as_ref()), own(view))
            }
            Self::Undo { moves, view } => write!(f, "undo {moves}{}", own(view)),
            Self::UndoTo { moves, view } => write!(f, "undo to={moves}{}", own(view)),
            Self::Auto { effort, view } => {
                let guess = effort.is_some().word();
                write!(f, "auto guess={guess}{}{}", Setting("effort", *effort), own(view))
            }
            Self::Ask { question, position } => {
                let counted = position.as_ref().filter(|_| !question.lacks_count());
                let mines = Setting("mines", counted.map(Position::mines));
                write!(f, "{question}{}{mines}", Setting("position", position.as_ref()))
            }
            Self::Show { view } => write!(f, "show{}", own(view)),
            Self::Review { effort, language } => {
                let explain = language.is_some().word();
                write!(f, "review effort={effort} explain={explain}{}", Setting("lang", *language))
            }
            Self::Peek => f.write_str("peek"),
            Self::Stats { zini } => write!(f, "stats zini={}", zini.word()),
            Self::Save => f.write_str("save"),
            Self::Close => f.write_str("close"),
            Self::Hello => f.write_str("hello"),
            Self::Help { topic } => write!(f, "help {}", topic.unwrap_or_default()),
            Self::Quit => f.write_str("quit"),
        }
    }
}

impl Question<'_> {
    /// Whether it has `mines=any`.
    fn lacks_count(&self) -> bool {
        matches!(self, Self::Explain { premises, .. } if premises.lacks_count)
            || *self == Self::Deduce
    }
}

impl Display for Question<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Render { picture, odds } => write!(f, "render {picture} odds={}", odds.word()),
            Self::Analyze { has_odds: true } => f.write_str("analyze"),
            Self::Analyze { has_odds: false } => f.write_str("analyze view=none"),
            Self::Deduce => f.write_str("analyze mines=any"),
            Self::Hint { effort } => write!(f, "hint effort={effort}"),
            Self::Explain { cell, language, premises } => {
                let (flags, any) =
                    (premises.uses_flags.word(), premises.lacks_count.then_some("any"));
                write!(f, "explain{cell} lang={language} flags={flags}{}", Setting("mines", any))
            }
            Self::Evaluate { cells, effort } => write!(f, "evaluate{cells} effort={effort}"),
            Self::Sample { count, seed } => write!(f, "sample {count} seed={seed}"),
        }
    }
}

/// Each number comes after a space.
impl Display for Cells<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.points.iter().try_for_each(|(x, y)| write!(f, " {x} {y}"))
    }
}

impl Display for Ruling {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Protected => f.write_str("protected"),
            Self::Changes(cells) if cells.is_empty() => f.write_str("none"),
            Self::Changes(cells) => {
                let pairs: Vec<_> = cells.iter().map(|(x, y)| format!("{x},{y}")).collect();
                f.write_str(&pairs.join(","))
            }
        }
    }
}

/// What `new` takes, apart from the seed. It can be parsed again.
impl Display for Setup {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rules @ Rules { first, cascade, noguess, .. } = self.rules();
        write!(f, "{} {} {} first={first} ", self.width(), self.height(), self.mines())?;
        write!(f, "cascade={} noguess={noguess}{}", cascade.word(), optional_rules(&rules))
    }
}

/// The rules that are written only when they are not the default.
fn optional_rules(rules: &Rules) -> String {
    let fair = Setting("fair", Some(rules.fair).filter(|&fair| fair != Fair::Off));
    let start = Setting("start", rules.start.map(|(x, y)| format!("{x},{y}")));
    let labels = Setting("labels", Some(rules.labels).filter(|&labels| labels != Labels::Xy));
    format!("{fair}{start}{labels}")
}

/// The Rust API takes any text as a seed, but `seed=` can hold only one word of limited length.
fn seed_option(seed: &str) -> String {
    let is_word = (1..=LIMITS.word_bytes).contains(&seed.len())
        && !seed.contains([' ', '\t', '\r', '\n', '\0']);
    if is_word {
        return format!(" seed={seed}");
    }
    format!(" seed_json={}", serde_json::Value::from(seed).to_string().replace(' ', r"\u0020"))
}

/// It prints as ` key=value`, or as nothing if there is no value.
struct Setting<T>(&'static str, Option<T>);

impl<T: Display> Display for Setting<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.1.as_ref().map_or(Ok(()), |value| write!(f, " {}={value}", self.0))
    }
}

#[test]
fn a_request_that_is_written_parses_as_the_same() {
    use super::Line;

    let mut stream = crate::rng::Stream::new("requests");
    let mut pick = |words: &str| {
        let words: Vec<_> = words.split('|').collect();
        words[stream.below(words.len())].to_owned()
    };
    let mut parsed = std::collections::BTreeSet::new();
    for syntax in COMMANDS.iter().cycle().take(100_000) {
        let operands = pick("||||3|1 2|B4|-1,07 3 4|expert|9 9 10 #x|9 9 10 s|.M/*.|svg|new");
        let mut line = format!("{} {operands}", syntax.name());
        for (key, values) in syntax.options {
            let values = match *key {
                "position" => "1./..|M?/.F",
                "mines" => "1|any",
                "to" => "0|7",
                "start" => "0,0|b2",
                "ruling" => "protected|none|1,2,3,4",
                "seed_json" => r#""a\u0020b"|"""#,
                _ => values,
            };
            if pick("yes|no|no") == "yes" {
                line += &format!(" {key}={}", pick(values));
            }
        }
        let Some(mut request) = Line::request_in(line.as_bytes()) else { continue };
        // A setup is written with its defaults filled in.
        if let Command::New { setup, .. } = &mut request.command {
            *setup = setup.first(setup.rules().first);
        }
        assert_eq!(
            Line::request_in(request.to_string().as_bytes()),
            Some(request.clone()),
            "{line}"
        );
        parsed.insert(syntax.name());
    }
    assert_eq!(parsed.len(), COMMANDS.len());
}
