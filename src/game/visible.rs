//! The board as replies show it, what has changed on it, and how much of it is done.

use getset::CopyGetters;
use serde::Serialize;

use super::{Action, Game, Played};
use crate::board::{Cell, FLAG, HIDDEN, MINE, Tile, WRONG_FLAG};
use crate::deal::{Grade, Method, grade};
use crate::error::Result;
use crate::notation::Point;

/// An earlier moment of a game.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    moves: usize,
    trail: usize,
    /// A game that is over stays as it is, so only its last moment can be.
    over: bool,
}

impl Mark {
    /// The all-hidden board, before even the `start` click.
    pub const BLANK: Self = Self { moves: 0, trail: 0, over: false };
}

impl Game {
    /// The board, a string a row: `.` hidden, `0` to `8` open, `F` a flag. After the end also `M` an
    /// unflagged mine, `X` an opened one, and `W` a flag on a safe cell.
    pub fn board(&self) -> Vec<String> {
        let row = |y| self.size().row(y).map(|cell| char::from(self.symbol(cell))).collect();
        (0..self.size().height()).map(row).collect()
    }

    /// What column `x` of row `y` shows, if that is on the board. After the end, the mines show too.
    pub fn tile(&self, x: usize, y: usize) -> Option<Tile> {
        Some(Tile::from_symbol(self.symbol(self.size().cell_at(x, y)?)))
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.size().cells().map(|cell| Tile::from_symbol(self.symbol(cell)))
    }

    /// The cells whose tiles have changed since the game had made `moves` moves, as `(x, y)`, row by
    /// row. It costs what it finds. Before an undo, these are also the cells that it will change.
    pub fn changes_since(&self, moves: usize) -> Vec<Point> {
        let mut cells: Vec<_> = self.changed_since(self.mark(moves.min(self.moves()))).collect();
        cells.sort_unstable();
        cells.into_iter().map(|cell| self.size().xy(cell)).collect()
    }

    pub(crate) fn symbol(&self, cell: Cell) -> u8 {
        let symbol = self.shown(cell);
        match &self.laid {
            Some(laid) if self.is_over() => disclose(symbol, laid.layout.has_mine(cell)),
            _ => symbol,
        }
    }

    pub(crate) fn shows_mines(&self) -> bool {
        self.is_over() || !self.known_mines.is_empty()
    }

    /// A faster [`write_row`](Self::write_row), for a game that [shows no mines](Self::shows_mines).
    #[inline]
    pub(crate) fn write_plain_row(&self, y: usize, out: &mut [u8]) {
        copy_short(self.position.row(y), out);
    }

    /// Fills `out` with a row's symbols.
    pub(crate) fn write_row(&self, y: usize, out: &mut [u8]) {
        self.write_plain_row(y, out);
        if !self.known_mines.is_empty() {
            out.iter_mut().zip(self.size().row(y)).for_each(|(out, cell)| *out = self.shown(cell));
        }
        if let Some(laid) = self.laid.as_ref().filter(|_| self.is_over()) {
            out.iter_mut()
                .zip(laid.layout.mines_in_row(y))
                .for_each(|(symbol, mine)| *symbol = disclose(*symbol, mine));
        }
    }

    /// How many cells [`changed_since`](Self::changed_since) would list.
    pub(crate) fn count_changes(&self, mark: Mark) -> usize {
        match self.moves[mark.moves..] {
            _ if self.is_over() => self.changed_since(mark).count(),
            [Played { action: Action::Flag | Action::Unflag, .. }]
                if mark.trail == self.trail.len() =>
            {
                1
            }
            [] | [Played { action: Action::Reveal | Action::Chord, .. }] => {
                self.trail.len() - mark.trail
            }
            _ => self.changed_since(mark).count(),
        }
    }

    /// The moment at which the game had this many moves.
    pub(crate) fn mark(&self, moves: usize) -> Mark {
        match self.moves.get(moves) {
            Some(next) => Mark { moves, trail: next.trail as usize, over: false },
            None => Mark { moves, trail: self.trail.len(), over: self.is_over() },
        }
    }

    /// The cells whose symbols differ between `mark` and now, in no order. It costs what it finds.
    pub(crate) fn changed_since(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        let flag_moves = self.moves[mark.moves..]
            .iter()
            .filter(|made| matches!(made.action, Action::Flag | Action::Unflag));
        let mut toggled: Vec<_> = flag_moves.map(|made| made.cell).collect();
        toggled.sort_unstable();
        let odd = toggled.chunk_by(Cell::eq).filter(|run| run.len() % 2 == 1).map(|run| run[0]);
        let toggled: Vec<_> =
            odd.filter(|&cell| matches!(self.symbol(cell), HIDDEN | FLAG)).collect();

        let ended = self.laid.iter().filter(move |_| self.is_over() && !mark.over);
        let disclosed = ended.flat_map(|laid| {
            let mines = laid.mines().iter().filter(|&&cell| self.shown(cell) == HIDDEN);
            mines.chain(self.flags.iter().filter(|&&cell| !laid.layout.has_mine(cell)))
        });
        self.trail[mark.trail..].iter().chain(disclosed).copied().chain(toggled)
    }
}

/// The usual row is two overlapping vectors, which take less time to copy than `memcpy` does to call.
#[inline]
fn copy_short(from: &[u8], to: &mut [u8]) {
    if let (16..=32, true) = (from.len(), from.len() == to.len()) {
        let tail = from.len() - 16;
        to[..16].copy_from_slice(&from[..16]);
        to[tail..][..16].copy_from_slice(&from[tail..][..16]);
    } else {
        to.copy_from_slice(from);
    }
}

fn disclose(symbol: u8, mine: bool) -> u8 {
    let shown = if mine & (symbol == HIDDEN) { MINE } else { symbol };
    if !mine & (symbol == FLAG) { WRONG_FLAG } else { shown }
}

/// Measures of a game's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CopyGetters, Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
#[getset(get_copy = "pub")]
pub struct Stats {
    /// The 3BV: the fewest clicks that win, without flags or chords.
    pub(crate) bbbv: usize,
    /// The part of the 3BV that is open.
    pub(crate) solved_bbbv: usize,
    /// The connected groups of zeros.
    pub(crate) openings: usize,
    /// The connected groups of the numbers that touch no zero.
    pub(crate) islands: usize,
    /// There is none without a first click, past 2^20 cells, or if the solver could not decide.
    pub(crate) grade: Option<Grade>,
    /// There is none for a loaded layout.
    pub(crate) method: Option<Method>,
    #[getset(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) zini: Option<usize>,
}

impl Game {
    /// Measures the board. Fails until the mines are laid.
    pub fn stats(&self) -> Result<Stats> {
        let laid = self.laid()?;
        let first_click = self.trail.first().filter(|_| self.given_cells().is_empty());
        Ok(Stats {
            bbbv: laid.layout.bbbv(),
            solved_bbbv: laid.layout.solved_bbbv(&self.position),
            openings: laid.layout.openings(),
            islands: laid.layout.islands(),
            grade: first_click.and_then(|&click| grade(&laid.layout, click)),
            method: laid.method,
            zini: None,
        })
    }
}
