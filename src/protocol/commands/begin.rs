//! The commands that begin and end games.

use std::borrow::Cow;

use super::context::Context;
use crate::board::{Layout, Position, Size};
use crate::deal::{NoGuess, Setup};
use crate::error::{Result, excerpt, refuse};
use crate::game::{Game, LoadOptions};
use crate::keyword::one_of;
use crate::protocol::arguments::{Arguments, check_length, count};
use crate::protocol::games::Slot;
use crate::protocol::point::Point;
use crate::protocol::reply::{Done, Reply, State, View};

pub const PRESETS: [(&str, Setup); 3] = [
    ("beginner", Setup::BEGINNER),
    ("intermediate", Setup::INTERMEDIATE),
    ("expert", Setup::EXPERT),
];

/// The arguments of `new`, before its start and its mines have been checked against its size.
pub struct New<'a> {
    setup: Setup,
    size: Size,
    start: Option<Point<'a>>,
    view: View,
    pub seed: Option<Cow<'a, str>>,
}

impl<'a> New<'a> {
    pub fn read(arguments: &Arguments<'a>) -> Result<Self> {
        let (mut setup, word) = match arguments.at_most::<4>()? {
            [None, ..] => return Err(arguments.missing("the size")),
            [Some(name), seed, surplus, _] if name.starts_with(char::is_alphabetic) => {
                let preset = preset(name)?;
                if let Some(word) = surplus {
                    return Err(arguments.surplus(word));
                }
                (preset, seed)
            }
            [Some(width), Some(height), Some(mines), seed] => {
                (Setup::new(count("W", width)?, count("H", height)?, count("MINES", mines)?), seed)
            }
            [Some(width), height, ..] => {
                count("W", width)?;
                return Err(arguments.missing(if height.is_none() { "H" } else { "MINES" }));
            }
        };
        let seed = match (word, arguments.option("seed"), arguments.option("seed_json")) {
            (seed, None, None) | (None, seed, None) => seed.map(Cow::from),
            (None, None, Some(json)) => match serde_json::from_str::<String>(json) {
                Ok(seed) => Some(seed.into()),
                Err(_) => {
                    refuse!(BadArgument, r#"seed_json takes a JSON string, such as "a\u0020b""#)
                }
            },
            _ => {
                refuse!(BadArgument, "the seed is given twice: give it as a word, or as one option")
            }
        };
        if let Some(first) = arguments.keyword("first")? {
            setup = setup.first(first);
        }
        setup = setup.cascade(arguments.keyword("cascade")?.unwrap_or(true));
        setup = setup.noguess(arguments.keyword("noguess")?.unwrap_or(NoGuess::Off));
        setup = setup.fair(arguments.keyword("fair")?.unwrap_or_default());
        setup = setup.labels(arguments.keyword("labels")?.unwrap_or_default());
        let (start, view) = (start(arguments)?, arguments.keyword("view")?.unwrap_or(View::Board));
        let size = setup.check_size()?;
        check_length("seed", word.or(arguments.option("seed")).unwrap_or(""))?;
        Ok(Self { setup, size, start, view, seed })
    }

    /// Fails if the start is off the board.
    pub fn setup(&self) -> Result<Setup> {
        let start = self.start.map(|point| point.xy_on(self.size)).transpose()?;
        Ok(start.map_or(self.setup, |(x, y)| self.setup.start(x, y)))
    }
}

pub fn new(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let (new, name) = (New::read(arguments)?, arguments.game()?);
    games.check_room(name, new.size, 0)?;
    let (setup, view) = (new.setup()?, new.view);
    let seed = new.seed.map_or_else(|| games.pick_seed(), |seed| Ok(seed.into()))?;
    let state = games.insert(name, Slot { game: Game::new(setup, &seed)?, view }, view);
    Ok(Reply::State(State { seed: Some(seed), ..state }))
}

pub fn load(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [rows] = arguments.at_most()?;
    let mut options = LoadOptions::default().cascade(arguments.keyword("cascade")?.unwrap_or(true));
    options = options.fair(arguments.keyword("fair")?.unwrap_or_default());
    options = options.labels(arguments.keyword("labels")?.unwrap_or_default());
    let (start, view) = (start(arguments)?, arguments.keyword("view")?.unwrap_or(View::Board));
    let layout: Layout = rows.ok_or_else(|| arguments.missing("the layout"))?.parse()?;
    if let Some(rows) = arguments.option("position") {
        if start.is_some() {
            refuse!(BadArgument, "give start= or position=, not both");
        }
        options = options.position(Position::parse(rows, 0)?);
    }
    let name = arguments.game()?;
    games.check_room(name, layout.size(), 0)?;
    if let Some(start) = start {
        let (x, y) = start.xy_on(layout.size())?;
        options = options.start(x, y);
    }
    let game = Game::load_with(layout, options)?;
    Ok(Reply::State(games.insert(name, Slot { game, view }, view)))
}

pub fn copy(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [name] = arguments.at_most()?;
    let name = name.ok_or_else(|| arguments.missing("the copy's name"))?;
    let (redeal, view) = (arguments.option("redeal"), arguments.keyword("view")?);
    check_length("name", name)?;
    check_length("seed", redeal.unwrap_or(""))?;
    let Slot { game, view: usual_view } = games.slot(arguments.game()?)?;
    games.check_room(name, game.size(), game.moves())?;
    let game = redeal.map_or_else(|| Ok(game.clone()), |seed| game.redeal(seed))?;
    let view = view.unwrap_or(*usual_view);
    Ok(Reply::State(games.insert(name, Slot { game, view: *usual_view }, view)))
}

pub fn close(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [] = arguments.at_most()?;
    games.remove(arguments.game()?)?;
    Ok(Reply::Done(Done {}))
}

fn preset(name: &str) -> Result<Setup> {
    match PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name)) {
        Some(&(_, setup)) => Ok(setup),
        None => {
            let presets = one_of(PRESETS.map(|(name, _)| name));
            refuse!(BadArgument, "'{}' is not a size: give W H MINES, {presets}", excerpt(name))
        }
    }
}

pub fn start<'a>(arguments: &Arguments<'a>) -> Result<Option<Point<'a>>> {
    let labels = arguments.keyword("labels")?.unwrap_or_default();
    arguments.option("start").map(|value| Point::of_option("start", value, labels)).transpose()
}
