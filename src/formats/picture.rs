//! Pictures of a board: what goes into one, and how it is drawn as text or emoji.

use std::ops::Range;

use super::svg;
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, Position, Size, WRONG_FLAG};
use crate::error::Result;
use crate::game::Game;
use crate::keyword::{Keyword, keywords};
use crate::notation::{Notation, Point};
use crate::solver::Analysis;

keywords! {
    /// A kind of picture.
    pub enum Picture {
        /// A grid of characters, with row and column labels.
        Text = "text",
        /// An SVG document.
        Svg = "svg",
        /// A grid of emoji, for chats.
        Emoji = "emoji",
    }
}

impl Game {
    /// Draws the board. Fails if it has more than 2^20 cells.
    pub fn render(&self, picture: Picture) -> Result<String> {
        draw(self.position(), Some(self), picture, false, self.rules().labels.into())
    }

    /// Draws the board with each hidden cell's chance of being a mine. Before a protected first
    /// click there are none to show.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        draw(self.position(), Some(self), picture, true, self.rules().labels.into())
    }
}

impl Position {
    /// Draws the position. Fails if it has more than 2^20 cells.
    pub fn render(&self, picture: Picture) -> Result<String> {
        draw(self, None, picture, false, Notation::default())
    }

    /// Draws it with each hidden cell's chance of being a mine. Fails too if no layout fits.
    pub fn render_odds(&self, picture: Picture) -> Result<String> {
        draw(self, None, picture, true, Notation::default())
    }
}

/// Draws a position, or the `game` that has it.
pub fn draw(
    position: &Position,
    game: Option<&Game>,
    picture: Picture,
    has_odds: bool,
    notation: Notation,
) -> Result<String> {
    position.size().check_solver_limit("render")?;
    let has_odds = has_odds && !game.is_some_and(Game::is_protected);
    let scene = Scene {
        size: position.size(),
        symbol: &|cell| game.map_or_else(|| position.symbol(cell), |game| game.symbol(cell)),
        caption: game.map_or("a position", |game| game.status().word()),
        notation,
        odds: has_odds.then(|| position.analyze()).transpose()?,
    };
    Ok(match picture {
        Picture::Text => as_text(&scene),
        Picture::Emoji => as_emoji(&scene),
        Picture::Svg => svg::Drawing(&scene).to_string(),
    })
}

pub struct Scene<'a> {
    pub size: Size,
    pub symbol: &'a dyn Fn(Cell) -> u8,
    /// A few words for those who cannot see it. They are not escaped, so they must be our own.
    pub caption: &'a str,
    pub notation: Notation,
    pub odds: Option<Analysis>,
}

impl Scene<'_> {
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.odds.as_ref()?.at(cell)
    }
}

/// A probability as a whole percentage, in which 0 and 100 still mean proved.
pub fn percent(probability: f64) -> String {
    match (probability * 100.0).round() {
        0.0 if probability > 0.0 => "<1%".into(),
        100.0 if probability < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// A close-up reaches at most this many cells from its centre.
const REACH: usize = 15;

fn as_text(scene: &Scene) -> String {
    let (size, least_width) = (scene.size, if scene.odds.is_some() { "F100%".len() } else { 1 });
    grid(scene.notation, size.spans(), least_width, |x, y| {
        match ((scene.symbol)(size.cell(x, y)), scene.risk(size.cell(x, y))) {
            (HIDDEN, Some(probability)) => percent(probability),
            (FLAG, Some(probability)) => format!("F{}", percent(probability)),
            (symbol, _) => char::from(symbol).into(),
        }
    })
}

/// The part of a position that holds `centre`, the `others`, and the cells that they touch.
pub fn close_up(position: &Position, centre: Point, others: &[Point]) -> String {
    let size = position.size();
    let span = |place: fn(&Point) -> usize, side: usize| {
        let middle = place(&centre);
        let near = others.iter().map(place).filter(|other| other.abs_diff(middle) < REACH);
        let (low, high) =
            near.fold((middle, middle), |(low, high), at| (low.min(at), high.max(at)));
        low.saturating_sub(1)..side.min(high + 2)
    };
    let spans = [span(|cell| cell.0, size.width()), span(|cell| cell.1, size.height())];
    grid(Notation::default(), spans, 1, |x, y| char::from(position.symbol(size.cell(x, y))).into())
}

/// Lines of cells under the columns' labels and beside the rows' labels. `show` is given a cell's x and y.
pub fn grid(
    notation: Notation,
    spans: [Range<usize>; 2],
    least_width: usize,
    show: impl Fn(usize, usize) -> String,
) -> String {
    styled_grid(notation, spans, least_width, |x, y, width| match show(x, y) {
        cell if cell.len() < width => " ".repeat(width - cell.len()) + &cell,
        cell => cell,
    })
}

/// Like [`grid`], but `show` is also given the width to pad the cell to, so that it can add colours.
pub fn styled_grid(
    notation: Notation,
    [columns, rows]: [Range<usize>; 2],
    least_width: usize,
    show: impl Fn(usize, usize, usize) -> String,
) -> String {
    let margin = notation.row(rows.end - 1).len();
    let width = notation.column(columns.end - 1).len().max(least_width);
    let mut grid = " ".repeat(margin + 1);
    grid.extend(columns.clone().map(|x| format!(" {:>width$}", notation.column(x))));
    for y in rows {
        grid += &format!("\n{:>margin$}|", notation.row(y));
        columns.clone().for_each(|x| grid.extend([" ", &show(x, y, width)]));
    }
    grid
}

fn as_emoji(scene: &Scene) -> String {
    let Scene { size, notation, .. } = *scene;
    let columns: Vec<_> = (0..size.width()).map(|x| notation.column(x)).collect();
    // A label with several characters is written downwards.
    let depth = columns[size.width() - 1].len();
    let heading = |line| {
        let character = |label: &String| format!("{label:>depth$}").as_bytes()[line];
        columns.iter().map(character).map(emoji_of).collect::<String>()
    };
    let row =
        |y| size.row(y).map(|cell| tile(scene, cell)).collect::<String>() + " " + &notation.row(y);
    (0..depth).map(heading).chain((0..size.height()).map(row)).collect::<Vec<_>>().join("\n")
}

fn tile(scene: &Scene, cell: Cell) -> String {
    let picture = match ((scene.symbol)(cell), scene.risk(cell)) {
        (HIDDEN, None) => "🟦",
        (HIDDEN, Some(0.0)) => "🟩",
        (HIDDEN, Some(..0.25)) => "🟨",
        (HIDDEN, Some(..1.0)) => "🟧",
        (HIDDEN, Some(_)) => "🟥",
        (FLAG, _) => "🚩",
        (WRONG_FLAG, _) => "❌",
        (MINE, _) => "💣",
        (EXPLODED, _) => "💥",
        (b'0', _) => "⬜",
        (digit, _) => return emoji_of(digit),
    };
    picture.into()
}

/// The emoji of a digit, a small letter or a space.
fn emoji_of(character: u8) -> String {
    match character {
        b'0'..=b'9' => format!("{}\u{fe0f}\u{20e3}", char::from(character)),
        // Two such letters side by side would become a country's flag, so a zero-width space follows each.
        b'a'..=b'z' => {
            ('🇦'..).skip((character - b'a').into()).take(1).chain(['\u{200b}']).collect()
        }
        _ => "⬛".into(),
    }
}
