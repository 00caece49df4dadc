//! Commands, and how each is read from its arguments.

use super::arguments::{Arguments, Operands, Point, check_length, count, keyword};
use crate::board::{Layout, Position, Size};
use crate::deal::{NoGuess, Setup};
use crate::error::{Result, excerpt, refuse};
use crate::formats::Picture;
use crate::game::{Action, LoadOptions};
use crate::keyword::{keywords, one_of};

keywords! {
    /// What a state reply carries.
    pub enum View {
        Board = "board",
        Diff = "diff",
        None = "none",
    }
}

const PRESETS: [(&str, Setup); 3] = [
    ("beginner", Setup::BEGINNER),
    ("intermediate", Setup::INTERMEDIATE),
    ("expert", Setup::EXPERT),
];

/// A command whose arguments are well formed. Whether it is legal depends on the games.
pub enum Command<'a> {
    Begin(Source<'a>, Option<Point<'a>>, View),
    Change(Change<'a>, Option<View>),
    Show(View),
    Render { picture: Picture, odds: bool },
    Analyze { position: Option<Position>, probabilities: bool },
    Hint(Option<Position>),
    Peek,
    Stats,
    Save,
    Close,
    Hello,
    Help(String),
    Quit,
}

impl Command<'_> {
    /// Whether it is a `new` that leaves its seed to chance.
    pub fn is_unseeded(&self) -> bool {
        matches!(self, Self::Begin(Source::Seed { seed: None, .. }, ..))
    }
}

/// Where a new game's mines come from.
pub enum Source<'a> {
    Seed { setup: Setup, size: Size, seed: Option<&'a str> },
    Layout(Layout, LoadOptions),
}

pub enum Change<'a> {
    Act(Action, Operands<'a>),
    UndoBy(usize),
    UndoTo(usize),
    Auto { guess: bool },
}

pub fn new<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let (mut setup, seed) = match arguments.at_most::<4>()? {
        [None, ..] => return Err(arguments.missing("the size")),
        [Some(name), seed, surplus, _] if name.starts_with(char::is_alphabetic) => {
            let preset = preset(name)?;
            surplus.map_or(Ok((preset, seed)), |word| Err(arguments.surplus(word)))?
        }
        [Some(width), Some(height), Some(mines), seed] => {
            (Setup::new(count("W", width)?, count("H", height)?, count("MINES", mines)?), seed)
        }
        [Some(width), height, ..] => {
            count("W", width)?;
            return Err(arguments.missing(if height.is_none() { "H" } else { "MINES" }));
        }
    };
    if seed.is_some() && arguments.option("seed").is_some() {
        refuse!(BadArgument, "the seed is given twice: as a word and as seed=");
    }
    let seed = seed.or(arguments.option("seed"));
    if let Some(first) = arguments.keyword("first")? {
        setup = setup.first(first);
    }
    setup = setup.cascade(arguments.keyword("cascade")?.unwrap_or(true));
    setup = setup.noguess(arguments.keyword("noguess")?.unwrap_or(NoGuess::Off));
    let (start, view) = (start(arguments)?, view_or_board(arguments)?);
    let size = setup.check_size()?;
    check_length("seed", seed.unwrap_or(""))?;
    Ok(Command::Begin(Source::Seed { setup, size, seed }, start, view))
}

pub fn load<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [rows] = arguments.at_most()?;
    let cascade = arguments.keyword("cascade")?.unwrap_or(true);
    let (start, view) = (start(arguments)?, view_or_board(arguments)?);
    let layout = rows.ok_or_else(|| arguments.missing("the layout"))?.parse()?;
    Ok(Command::Begin(Source::Layout(layout, LoadOptions::default().cascade(cascade)), start, view))
}

pub fn act<'a>(action: Action, arguments: &Arguments<'a>) -> Result<Command<'a>> {
    if arguments.operands.points().try_fold(0, |count, point| point.map(|_| count + 1))? == 0 {
        return Err(arguments.missing("the cell"));
    }
    Ok(Command::Change(Change::Act(action, arguments.operands), arguments.keyword("view")?))
}

pub fn undo<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let change = match (arguments.at_most()?, arguments.option("to")) {
        ([None], None) => Change::UndoBy(1),
        ([Some(moves)], None) => Change::UndoBy(count("N", moves)?),
        ([None], Some(moves)) => Change::UndoTo(count("to", moves)?),
        ([Some(word)], Some(_)) => return Err(arguments.surplus(word)),
    };
    Ok(Command::Change(change, arguments.keyword("view")?))
}

pub fn auto<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let guess = arguments.keyword("guess")?.unwrap_or(false);
    bare(arguments, Command::Change(Change::Auto { guess }, arguments.keyword("view")?))
}

pub fn show<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    bare(arguments, Command::Show(view_or_board(arguments)?))
}

pub fn render<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [kind] = arguments.at_most()?;
    let picture = kind.map_or(Ok(Picture::Text), |kind| keyword("render", kind))?;
    Ok(Command::Render { picture, odds: arguments.keyword("odds")?.unwrap_or(false) })
}

pub fn analyze<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let probabilities = view_or_board(arguments)? != View::None;
    Ok(Command::Analyze { position: position(arguments)?, probabilities })
}

pub fn hint<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    Ok(Command::Hint(position(arguments)?))
}

/// A command that takes no words.
pub fn bare<'a>(arguments: &Arguments<'a>, command: Command<'a>) -> Result<Command<'a>> {
    arguments.at_most().map(|[]| command)
}

fn preset(name: &str) -> Result<Setup> {
    match PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name)) {
        Some(&(_, setup)) => Ok(setup),
        None => {
            let presets = one_of(PRESETS.map(|(name, _)| name));
            refuse!(BadArgument, "'{}' is no size: give W H MINES, {presets}", excerpt(name))
        }
    }
}

fn start<'a>(arguments: &Arguments<'a>) -> Result<Option<Point<'a>>> {
    arguments.option("start").map(|value| Point::of_option("start", value)).transpose()
}

fn view_or_board(arguments: &Arguments) -> Result<View> {
    Ok(arguments.keyword("view")?.unwrap_or(View::Board))
}

fn position(arguments: &Arguments) -> Result<Option<Position>> {
    let [] = arguments.at_most()?;
    match (arguments.option("position"), arguments.option("mines")) {
        (None, None) => Ok(None),
        (Some(_), None) => Err(arguments.missing("mines=N")),
        (None, Some(_)) => Err(arguments.missing("position=")),
        (Some(_), Some(_)) if arguments.option("game").is_some() => {
            refuse!(BadArgument, "give position= or game=, not both")
        }
        (Some(rows), Some(mines)) => Position::parse(rows, count("mines", mines)?).map(Some),
    }
}
