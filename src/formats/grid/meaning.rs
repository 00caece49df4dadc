//! Decides what a grid's symbols mean, and checks that its numbers agree.
//!
//! A *doubt* is a message that says how the grid could also be read in another way.

use super::frame::{Cells, read_framed};
use super::token::{MINUS_ONE, spell};
use crate::board::{EXPLODED, FLAG, HIDDEN, Layout, MINE, Position, Tile};
use crate::error::{Result, refuse};

const MINE_MARKS: &[u8] = &[b'*', b'#', b'M', b'X', b'9', MINUS_ONE];
const SAFE_MARKS: &[u8] = b"._-O";
const HIDDEN_MARKS: &[u8] = &[b'.', b'?', b'_', b'-', b'*', b'#', b'H', b'U', MINUS_ONE];
const NUMBERS: &[u8] = b"12345678";
const IF_X_IS_HIDDEN: &str =
    "X means a mine that was opened: if it means a hidden cell here, write . instead";

/// What to do with a grid that has a doubt.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubts {
    Refuse,
    /// Give each mark its usual meaning, and read the first line as a row.
    Ignore,
}

pub fn read_layout(text: &str, doubts: Doubts) -> Result<Layout> {
    let (layout, doubt) = read_framed(text, |cells| {
        let used = UsedSymbols::of(cells);
        let (mines, doubt) = used.mines(cells)?;
        let layout = layout(cells, &used, mines, doubts)?;
        // A grid that has a mark for safe cells does not show them as blanks.
        let blanks = if used.has_any(SAFE_MARKS) { None } else { doubt_about_blanks(cells) };
        Ok((layout, cells.doubt.clone().or(doubt).or(blanks)))
    })?;
    accept_unless_in_doubt(layout, doubt, doubts)
}

pub fn read_position(text: &str, mines: usize, doubts: Doubts) -> Result<Position> {
    let (position, doubt) = read_framed(text, |cells| {
        let used = UsedSymbols::of(cells);
        let doubt = cells.doubt.clone().or(used.doubt_about_hidden());
        Ok((position(cells, &used, mines)?, doubt.or(doubt_about_blanks(cells))))
    })?;
    accept_unless_in_doubt(position, doubt, doubts)
}

/// This comes after `read_framed`, which would answer an error by trying another frame.
fn accept_unless_in_doubt<T>(found: T, doubt: Option<String>, doubts: Doubts) -> Result<T> {
    match doubt {
        Some(doubt) if doubts == Doubts::Refuse => refuse!(BadArgument / AmbiguousGrid, "{doubt}"),
        _ => Ok(found),
    }
}

/// The different symbols that a grid uses, in ASCII order.
struct UsedSymbols(Vec<u8>);

impl UsedSymbols {
    fn of(cells: &Cells) -> Self {
        let mut seen = [false; 256];
        for &symbol in &cells.symbols {
            seen[usize::from(symbol)] = true;
        }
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

    fn doubt_about_hidden(&self) -> Option<String> {
        if let Some([one, other]) = self.two_among(HIDDEN_MARKS) {
            return Some(format!(
                "{one} and {other} both mean a hidden cell, but some programs use one of them for 0 or for a mine. If so, write 0 or M in its place"
            ));
        }
        let x_may_be_hidden =
            self.has_any(b"X") && !self.has_any(b"W") && !self.has_any(HIDDEN_MARKS);
        x_may_be_hidden.then(|| format!("no cell is hidden. {IF_X_IS_HIDDEN}"))
    }

    /// The first two of `marks` that the grid uses, spelled for a message.
    fn two_among(&self, marks: &[u8]) -> Option<[String; 2]> {
        Some(self.among(marks).first_chunk()?.map(spell))
    }

    /// The symbols that are mines, and a doubt if programs disagree on them.
    fn mines(&self, cells: &Cells) -> Result<(&'static [u8], Option<String>)> {
        // The end of a game shows every mine. What is still hidden then is safe.
        let is_won = self.are_all(b"012345678MF");
        let fits_loss = self.are_all(b"012345678MFXW.") || self.are_all(b"012345678MFXW*");
        let is_lost = fits_loss && self.has_any(b"X") && self.has_any(b"MF");
        if self.is_bitmap() {
            return Ok((b"1", None));
        } else if (is_won || is_lost) && self.has_any(NUMBERS) {
            return Ok((b"MFX", None));
        } else if let Some(at) = cells.symbols.iter().position(|symbol| b"?HUFW".contains(symbol)) {
            let place = cells.place(at);
            refuse!(
                BadArgument / NeedsMineCount,
                "{place} is hidden, so this is a game in progress"
            );
        }
        let doubt = |marks, meaning| {
            let [one, other] = self.two_among(marks)?;
            Some(format!(
                "programs disagree on {one} beside {other}: both may be {meaning}, or one may be a hidden cell"
            ))
        };
        Ok((MINE_MARKS, doubt(MINE_MARKS, "mines").or(doubt(SAFE_MARKS, "safe cells"))))
    }
}

fn layout(cells: &Cells, used: &UsedSymbols, mines: &[u8], doubts: Doubts) -> Result<Layout> {
    let mut layout = Layout::empty(cells.size);
    for (cell, symbol) in cells.size.cells().zip(&cells.symbols) {
        if mines.contains(symbol) {
            layout.toggle(cell);
        }
    }

    // If 0 is the only digit, it just means a safe cell and is not checked. But beside marks that may
    // mean hidden cells, it could be the only open cell of a position, so it must be right.
    let may_be_position = used.has_any(b"*#X") && doubts == Doubts::Refuse;
    let has_numbers = !used.is_bitmap() && (used.has_any(NUMBERS) || may_be_position);
    for (at, (cell, symbol)) in cells.size.cells().zip(&cells.symbols).enumerate() {
        let (shown, found) = (symbol.wrapping_sub(b'0'), layout.number(cell));
        if has_numbers && shown <= 8 && shown != found {
            let place = cells.place(at);
            refuse!(
                BadArgument / NeedsMineCount,
                "{place} says {shown}, but touches {found} mines"
            );
        }
    }
    if let Some(stated) = cells.mines.filter(|&stated| stated != layout.mines()) {
        refuse!(BadArgument, "its size line says {stated} mines, but it has {}", layout.mines());
    }
    Ok(layout)
}

fn position(cells: &Cells, used: &UsedSymbols, mines: usize) -> Result<Position> {
    let (size, mut position) = (cells.size, Position::hidden(cells.size, mines));
    for (at, (cell, &symbol)) in size.cells().zip(&cells.symbols).enumerate() {
        let symbol = match symbol {
            b'0'..=b'8' | MINE | EXPLODED => symbol,
            b'F' | b'W' => FLAG,
            // An observation has -1 for a hidden cell, and 9 for a mine that was opened.
            b'9' if used.has_any(&[MINUS_ONE]) => EXPLODED,
            b'9' | b'O' => refuse!(
                BadArgument,
                "{}: programs disagree on {}. Write . if it is hidden, or M if it is a mine",
                cells.place(at),
                spell(symbol)
            ),
            _ => HIDDEN,
        };
        position.set(cell, symbol);
    }
    let advice = if used.has_any(b"X") { format!(". {IF_X_IS_HIDDEN}") } else { String::new() };
    for (at, cell) in size.cells().enumerate() {
        let Some(shown) = position.number(cell).map(usize::from) else { continue };
        let around = size.neighbours(cell).map(|next| position.symbol(next));
        let count = |wanted: &[u8]| around.iter().filter(|symbol| wanted.contains(symbol)).count();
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
    if let Some(stated) = cells.mines.filter(|&stated| stated != mines) {
        refuse!(BadArgument, "its size line says {stated} mines, but {mines} were given");
    }
    Ok(position)
}

/// A grid with numbers and no 0 may show its zeros as blanks. A zero touches no mine and no hidden
/// cell, so blanks beside the grid can be zeros only if that whole edge is numbers.
fn doubt_about_blanks(cells: &Cells) -> Option<String> {
    let (blanks, symbols, width) = (cells.blanks?, &cells.symbols, cells.size.width());
    if symbols.contains(&b'0') || symbols.iter().all(|&symbol| symbol == b'1') {
        return None;
    }
    let is_number = |symbol: &u8| NUMBERS.contains(symbol);
    let could_be_zeros = (blanks.inside && symbols.iter().any(is_number))
        || (blanks.left && symbols.chunks(width).all(|row| is_number(&row[0])))
        || (blanks.right && symbols.chunks(width).all(|row| is_number(&row[width - 1])))
        || (blanks.above && symbols[..width].iter().all(is_number))
        || (blanks.below && symbols[symbols.len() - width..].iter().all(is_number));
    could_be_zeros.then(|| "its blanks could be zeros or a margin: write 0 in safe cells".into())
}
