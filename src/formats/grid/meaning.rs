//! What a grid's marks mean. Its numbers must bear that out.

use super::frame::{Cells, read_framed};
use super::token::{MINUS_ONE, spell};
use crate::board::{EXPLODED, FLAG, HIDDEN, Layout, MINE, Position, Tile};
use crate::error::{Error, Result, error, refuse};

const MINE_MARKS: &[u8] = &[b'*', b'#', b'M', b'X', b'9', MINUS_ONE];
const SAFE_MARKS: &[u8] = b"._-O";
const HIDDEN_MARKS: &[u8] = &[b'.', b'?', b'_', b'-', b'*', b'#', b'H', b'U', MINUS_ONE];
const NUMBERS: &[u8] = b"12345678";
const IF_X_IS_HIDDEN: &str =
    "X means a mine that was opened: if it means a hidden cell here, write . instead";

/// What to do with a grid that could also be read in another way.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubts {
    Refuse,
    /// Take its marks, and its first line, at face value.
    Ignore,
}

pub fn read_layout(text: &str, doubts: Doubts) -> Result<Layout> {
    let read = |cells: &Cells| {
        let marks = Marks::of(cells);
        let (mines, other_reading) = marks.mines(cells)?;
        let layout = layout(cells, &marks, &mines, doubts)?;
        let blanks = blanks_for_zeros(cells).filter(|_| !marks.has_any(SAFE_MARKS));
        Ok((layout, cells.doubt.clone().or(other_reading).or(blanks)))
    };
    settle(read_framed(text, read)?, doubts)
}

pub fn read_position(text: &str, mines: usize, doubts: Doubts) -> Result<Position> {
    let read = |cells: &Cells| {
        let marks = Marks::of(cells);
        let position = position(cells, &marks, mines)?;
        let doubt = cells.doubt.clone().or(marks.doubt_about_hidden());
        Ok((position, doubt.or(blanks_for_zeros(cells))))
    };
    settle(read_framed(text, read)?, doubts)
}

fn settle<T>((reading, doubt): (T, Option<Error>), doubts: Doubts) -> Result<T> {
    doubt.filter(|_| doubts == Doubts::Refuse).map_or(Ok(reading), Err)
}

/// The symbols that a grid uses.
struct Marks(Vec<u8>);

impl Marks {
    fn of(cells: &Cells) -> Self {
        let mut seen = [false; 256];
        cells.symbols.iter().for_each(|&symbol| seen[usize::from(symbol)] = true);
        Self((0..=u8::MAX).filter(|&symbol| seen[usize::from(symbol)]).collect())
    }

    fn among(&self, symbols: &[u8]) -> Vec<u8> {
        self.0.iter().copied().filter(|symbol| symbols.contains(symbol)).collect()
    }

    fn has_any(&self, symbols: &[u8]) -> bool {
        !self.among(symbols).is_empty()
    }

    fn are_all(&self, symbols: &[u8]) -> bool {
        self.among(symbols) == self.0
    }

    fn is_bitmap(&self) -> bool {
        self.are_all(b"01")
    }

    /// A doubt if a position's hidden cells could be other ones than its marks say.
    fn doubt_about_hidden(&self) -> Option<Error> {
        match self.among(HIDDEN_MARKS)[..] {
            [one, other, ..] => Some(error!(
                BadArgument / AmbiguousGrid,
                "{} and {} both mean a hidden cell, but some programs use one of them for 0 or for a mine. If so, write 0 or M in its place",
                spell(one),
                spell(other)
            )),
            [] if self.has_any(b"X") && !self.has_any(b"W") => {
                Some(error!(BadArgument / AmbiguousGrid, "no cell is hidden. {IF_X_IS_HIDDEN}"))
            }
            _ => None,
        }
    }

    /// The marks that are mines, and a doubt if programs disagree on them.
    fn mines(&self, cells: &Cells) -> Result<(Vec<u8>, Option<Error>)> {
        // The end of a game shows every mine. What is still hidden then is safe.
        let is_won = self.are_all(b"012345678MF");
        let is_lost = self.has_any(b"X")
            && self.has_any(b"MF")
            && [b"012345678MFXW.", b"012345678MFXW*"].iter().any(|all| self.are_all(*all));
        if self.is_bitmap() {
            return Ok((b"1".into(), None));
        } else if (is_won || is_lost) && self.has_any(NUMBERS) {
            return Ok((b"MFX".into(), None));
        } else if let Some(at) = cells.symbols.iter().position(|symbol| b"?HUFW".contains(symbol)) {
            refuse!(
                BadArgument / NeedsMineCount,
                "{} is hidden, so this is a game in progress",
                cells.place(at)
            );
        }
        let doubt = [(MINE_MARKS, "mines"), (SAFE_MARKS, "safe cells")].iter().find_map(|(marks, meaning)| {
            let [one, other] = self.among(marks).first_chunk()?.map(spell);
            Some(error!(BadArgument / AmbiguousGrid, "programs disagree on {one} beside {other}: both may be {meaning}, or one may be a hidden cell"))
        });
        Ok((MINE_MARKS.into(), doubt))
    }
}

fn layout(cells: &Cells, marks: &Marks, mines: &[u8], doubts: Doubts) -> Result<Layout> {
    let mut layout = Layout::empty(cells.size);
    let symbols = || cells.size.cells().zip(cells.symbols.iter().copied());
    symbols()
        .filter(|(_, symbol)| mines.contains(symbol))
        .for_each(|(cell, _)| layout.toggle(cell));

    // With no other digit a 0 is just a safe cell, unless it may be the only open cell among hidden ones.
    let may_be_hidden = marks.has_any(b"*#X") && doubts == Doubts::Refuse;
    let has_numbers = !marks.is_bitmap() && (marks.has_any(NUMBERS) || may_be_hidden);
    for (at, (cell, symbol)) in symbols().enumerate().filter(|_| has_numbers) {
        let (shown, found) = (symbol.wrapping_sub(b'0'), layout.number(cell));
        if shown <= 8 && shown != found {
            refuse!(
                BadArgument / NeedsMineCount,
                "{} says {shown}, but touches {found} mines",
                cells.place(at)
            );
        }
    }
    match cells.mines.filter(|&stated| stated != layout.mines()) {
        Some(stated) => {
            refuse!(BadArgument, "its size line says {stated} mines, but it has {}", layout.mines())
        }
        None => Ok(layout),
    }
}

fn position(cells: &Cells, marks: &Marks, mines: usize) -> Result<Position> {
    let (size, mut position) = (cells.size, Position::hidden(cells.size, mines));
    for (at, (cell, &symbol)) in size.cells().zip(&cells.symbols).enumerate() {
        let symbol = match symbol {
            b'0'..=b'8' | MINE | EXPLODED => symbol,
            b'F' | b'W' => FLAG,
            // An observation has -1 for a hidden cell, and 9 for a mine that was opened.
            b'9' if marks.has_any(&[MINUS_ONE]) => EXPLODED,
            b'9' | b'O' => {
                refuse!(
                    BadArgument,
                    "{}: programs disagree on {}. Write . if it is hidden, or M if it is a mine",
                    cells.place(at),
                    spell(symbol)
                )
            }
            _ => HIDDEN,
        };
        position.set(cell, symbol);
    }
    let advice = if marks.has_any(b"X") { format!(". {IF_X_IS_HIDDEN}") } else { String::new() };
    for (at, cell) in size.cells().enumerate() {
        let Some(shown) = position.number(cell).map(usize::from) else { continue };
        let count = |symbols: &[u8]| {
            size.neighbours(cell)
                .iter()
                .filter(|&&next| symbols.contains(&position.symbol(next)))
                .count()
        };
        let (known, hidden) = (count(&[MINE, EXPLODED]), count(&[HIDDEN, FLAG]));
        if !(known..=known + hidden).contains(&shown) {
            refuse!(
                ImpossiblePosition,
                "{} says {shown}, but touches {known} known mines and {hidden} hidden cells{advice}",
                cells.place(at)
            );
        }
    }
    let known = position.tiles().filter(|tile| matches!(tile, Tile::Mine | Tile::Exploded)).count();
    if known > mines {
        refuse!(ImpossiblePosition, "it shows {known} mines, but there are only {mines}{advice}");
    }
    let room = cells.symbols.iter().filter(|symbol| !symbol.is_ascii_digit()).count();
    if mines > room {
        refuse!(
            ImpossiblePosition,
            "{mines} mines do not fit in the {room} cells that are not open"
        );
    }
    match cells.mines.filter(|&stated| stated != mines) {
        Some(stated) => {
            refuse!(BadArgument, "its size line says {stated} mines, but {mines} were given")
        }
        None => Ok(position),
    }
}

/// A grid with numbers and no 0 may show its zeros as blanks. They can lie only beside numbers.
fn blanks_for_zeros(cells: &Cells) -> Option<Error> {
    let room = cells.room.filter(|_| !cells.symbols.contains(&b'0'))?;
    let (width, area) = (cells.size.width(), cells.symbols.len());
    let are_numbers = |first: usize, step: usize, count: usize| {
        cells.symbols[first..]
            .iter()
            .step_by(step)
            .take(count)
            .all(|symbol| NUMBERS.contains(symbol))
    };
    let is_possible = room.beside.inside
        && cells.symbols.iter().any(|symbol| NUMBERS.contains(symbol))
        || room.beside.left && are_numbers(0, width, area)
        || room.beside.right && are_numbers(width - 1, width, area)
        || room.above && are_numbers(0, 1, width)
        || room.below && are_numbers(area - width, 1, width);
    let is_bitmap = cells.symbols.iter().all(|&symbol| symbol == b'1');
    (is_possible && !is_bitmap).then(|| {
        error!(
            BadArgument / AmbiguousGrid,
            "its blanks could be zeros or a margin: write 0 in safe cells"
        )
    })
}
