//! Commands, and how each is read from its arguments.

use std::borrow::Cow;

use super::arguments::{Arguments, Operands, Point, check_length, count, keyword};
use super::limits::LIMITS;
use crate::board::{Layout, Position, Size};
use crate::bot::Effort;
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
    Render {
        position: Option<Position>,
        picture: Picture,
        odds: bool,
    },
    Analyze {
        position: Option<Position>,
        probabilities: bool,
    },
    /// `analyze` with `mines=any`.
    Deduce(Option<Position>),
    Hint(Option<Position>, Effort),
    Evaluate {
        position: Option<Position>,
        cells: Operands<'a>,
        effort: Effort,
    },
    Sample {
        position: Option<Position>,
        count: usize,
        seed: &'a str,
    },
    Review(Effort),
    Copy {
        name: &'a str,
        redeal: Option<&'a str>,
        view: Option<View>,
    },
    Peek,
    Stats {
        zini: bool,
    },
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
    Seed { setup: Setup, size: Size, seed: Option<Cow<'a, str>> },
    Layout(Layout, LoadOptions),
}

pub enum Change<'a> {
    Act(Action, Operands<'a>),
    UndoBy(usize),
    UndoTo(usize),
    /// With the effort of its guesses, if it makes any.
    Auto(Option<Effort>),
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
    let seeds = [seed, arguments.option("seed"), arguments.option("seed_json")];
    if seeds.iter().flatten().count() > 1 {
        refuse!(BadArgument, "the seed is given twice: give it as a word, or as one option");
    }
    let word = seed.or(arguments.option("seed"));
    let seed = match arguments.option("seed_json").map(serde_json::from_str::<String>) {
        Some(Ok(text)) => Some(text.into()),
        Some(Err(_)) => {
            refuse!(BadArgument, r#"seed_json takes a JSON string, such as "a\u0020b""#)
        }
        None => word.map(Cow::from),
    };
    if let Some(first) = arguments.keyword("first")? {
        setup = setup.first(first);
    }
    setup = setup.cascade(arguments.keyword("cascade")?.unwrap_or(true));
    setup = setup.noguess(arguments.keyword("noguess")?.unwrap_or(NoGuess::Off));
    let (start, view) = (start(arguments)?, view_or_board(arguments)?);
    let size = setup.check_size()?;
    check_length("seed", word.unwrap_or(""))?;
    Ok(Command::Begin(Source::Seed { setup, size, seed }, start, view))
}

pub fn load<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [rows] = arguments.at_most()?;
    let cascade = arguments.keyword("cascade")?.unwrap_or(true);
    let (start, view) = (start(arguments)?, view_or_board(arguments)?);
    let layout = rows.ok_or_else(|| arguments.missing("the layout"))?.parse()?;
    let mut options = LoadOptions::default().cascade(cascade);
    if let Some(rows) = arguments.option("position") {
        if start.is_some() {
            refuse!(BadArgument, "give start= or position=, not both");
        }
        options = options.position(Position::parse(rows, 0)?);
    }
    Ok(Command::Begin(Source::Layout(layout, options), start, view))
}

pub fn act<'a>(action: Action, arguments: &Arguments<'a>) -> Result<Command<'a>> {
    if arguments.operands.count_points()? == 0 {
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
    if !guess && arguments.option("effort").is_some() {
        refuse!(BadArgument, "effort= is about guessing, and needs guess=on");
    }
    let effort = guess.then_some(effort(arguments)?);
    bare(arguments, Command::Change(Change::Auto(effort), arguments.keyword("view")?))
}

pub fn stats<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    bare(arguments, Command::Stats { zini: arguments.keyword("zini")?.unwrap_or(false) })
}

pub fn show<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    bare(arguments, Command::Show(view_or_board(arguments)?))
}

pub fn render<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [kind] = arguments.at_most()?;
    let picture = kind.map_or(Ok(Picture::Text), |kind| keyword("render", kind))?;
    let odds = arguments.keyword("odds")?.unwrap_or(false);
    Ok(Command::Render { position: position(arguments)?, picture, odds })
}

pub fn analyze<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let probabilities = view_or_board(arguments)? != View::None;
    let [] = arguments.at_most()?;
    if arguments.option("mines").is_some_and(|mines| mines.eq_ignore_ascii_case("any")) {
        let rows = position_rows(arguments)?;
        return Ok(Command::Deduce(rows.map(|rows| Position::parse(rows, 0)).transpose()?));
    }
    Ok(Command::Analyze { position: position(arguments)?, probabilities })
}

pub fn hint<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let ([], effort) = (arguments.at_most()?, effort(arguments)?);
    Ok(Command::Hint(position(arguments)?, effort))
}

pub fn evaluate<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let (cells, effort) = (arguments.operands, effort(arguments)?);
    let count = cells.count_points()?;
    let position = position(arguments)?;
    if count > LIMITS.evaluate_cells {
        refuse!(LimitExceeded, "evaluate takes up to {} cells", LIMITS.evaluate_cells);
    }
    Ok(Command::Evaluate { position, cells, effort })
}

pub fn sample<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [word] = arguments.at_most()?;
    let count = count("N", word.ok_or_else(|| arguments.missing("N"))?)?;
    let (position, seed) = (position(arguments)?, arguments.option("seed").unwrap_or("0"));
    check_length("seed", seed)?;
    if count > LIMITS.samples {
        refuse!(LimitExceeded, "sample draws up to {} layouts", LIMITS.samples);
    }
    Ok(Command::Sample { position, count, seed })
}

pub fn review<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    bare(arguments, Command::Review(effort(arguments)?))
}

pub fn copy<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [name] = arguments.at_most()?;
    let name = name.ok_or_else(|| arguments.missing("the copy's name"))?;
    let (redeal, view) = (arguments.option("redeal"), arguments.keyword("view")?);
    check_length("name", name)?;
    check_length("seed", redeal.unwrap_or(""))?;
    Ok(Command::Copy { name, redeal, view })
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

fn effort(arguments: &Arguments) -> Result<Effort> {
    Ok(arguments.keyword("effort")?.unwrap_or_default())
}

/// The position that a command gives in place of a game.
fn position(arguments: &Arguments) -> Result<Option<Position>> {
    match (position_rows(arguments)?, arguments.option("mines")) {
        (None, None) => Ok(None),
        (Some(_), None) => Err(arguments.missing("mines=N")),
        (None, Some(_)) => Err(arguments.missing("position=")),
        (Some(rows), Some(mines)) => Position::parse(rows, count("mines", mines)?).map(Some),
    }
}

fn position_rows<'a>(arguments: &Arguments<'a>) -> Result<Option<&'a str>> {
    let rows = arguments.option("position");
    if rows.is_some() && arguments.option("game").is_some() {
        refuse!(BadArgument, "give position= or game=, not both");
    }
    Ok(rows)
}
