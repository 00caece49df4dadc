//! One-number and two-number logic on rows of bits, for a layout that is known.
//!
//! Knowing the mines makes counting needless. A number proves its unknown neighbours safe just when
//! none of them is a mine, and proves them mines just when none of them is safe.

use std::borrow::Cow;

use super::grade::Play;
use crate::board::{Cell, HIDDEN, Layout, MINE, Position, Size};
use crate::solver::{Knowledge, Logic};
use crate::vector;
use crate::vector::ones;

/// Empty rows and columns on every side, so that a block around any cell stays within the bits.
const MARGIN: usize = 3;
const LONGEST_SIDE: usize = 64 - 2 * (MARGIN + 1);

// A block is 8x8 bits, a byte to a row, with the cell that it is seen from at (3, 3).
const CENTRE: usize = 27;
const WITHIN_ONE: u64 = 0x07_07_07 << (CENTRE - 9);
const WITHIN_TWO: u64 = 0x1f_1f_1f_1f_1f << (CENTRE - 18);

type Rows = [u64; 64];

pub struct BitPlay {
    size: Size,
    open: Rows,
    /// The mines and the safe cells that are not yet proved.
    mines: Rows,
    safe: Rows,
    /// How many of those there were when `play` last ended.
    mines_left: usize,
    safe_left: usize,
    /// A bit for each row whose numbers may prove something new: one at a time, and in pairs.
    to_read: u64,
    to_compare: u64,
    /// Any number that has changed since it was compared with those near it is among these cells.
    changed: Rows,
}

impl Play for BitPlay {
    fn play(&mut self, _: &Layout, logic: Logic) {
        // Processors with wide vectors also have quicker instructions for single words.
        vector::run(
            #[inline(always)]
            || self.apply_rules(logic),
        );
    }

    fn safe_left(&self) -> usize {
        self.safe_left
    }

    fn mines_left(&self) -> usize {
        self.mines_left
    }

    fn is_unknown(&self, cell: Cell) -> bool {
        let (y, bit) = self.place(cell);
        (self.mines[y] | self.safe[y]) & bit != 0
    }

    fn is_on_frontier(&self, cell: Cell) -> bool {
        let (y, bit) = self.place(cell);
        self.frontier(y) & bit != 0
    }

    fn has_frontier(&self) -> bool {
        (MARGIN..MARGIN + self.size.height()).any(|y| self.frontier(y) != 0)
    }

    fn prove_safe(&mut self, cell: Cell) {
        let (y, bit) = self.place(cell);
        self.settle(y, bit);
        self.notice(y, 0, bit);
    }

    fn toggle(&mut self, _: &Layout, cell: Cell) {
        let (y, bit) = self.place(cell);
        self.mines[y] ^= bit;
        self.safe[y] ^= bit;
        self.notice(y, 0, bit);
    }

    fn knowledge(&self, layout: &Layout) -> Cow<'_, Knowledge> {
        Cow::Owned(Knowledge::of(&self.position(layout)))
    }
}

impl BitPlay {
    /// `None` if the board is too large. The click must be safe.
    pub fn new(layout: &Layout, click: Cell) -> Option<Self> {
        if layout.width().max(layout.height()) > LONGEST_SIDE {
            return None;
        }
        let mut play = Self {
            size: layout.size(),
            open: [0; 64],
            mines: [0; 64],
            safe: [0; 64],
            mines_left: layout.mines(),
            safe_left: layout.size().area() - layout.mines(),
            to_read: 0,
            to_compare: 0,
            changed: [0; 64],
        };
        let whole_row = ((1 << layout.width()) - 1) << MARGIN;
        for y in 0..layout.height() {
            let mines = layout.mine_bits(y) << MARGIN;
            (play.mines[y + MARGIN], play.safe[y + MARGIN]) = (mines, whole_row & !mines);
        }
        play.prove_safe(click);
        Some(play)
    }

    /// A cell's row, and its bit in that row.
    fn place(&self, cell: Cell) -> (usize, u64) {
        let (x, y) = self.size.xy(cell);
        (y + MARGIN, 1 << (x + MARGIN))
    }

    /// The unknown cells of a row that touch a number.
    fn frontier(&self, y: usize) -> u64 {
        (self.mines[y] | self.safe[y]) & spread(beside(&self.open, y))
    }

    /// What is open, and the mines that are proved.
    fn position(&self, layout: &Layout) -> Position {
        let (size, mut position) = (layout.size(), Position::hidden(layout.size(), layout.mines()));
        for y in 0..size.height() {
            let numbers = size.row(y).map(|cell| layout.number(cell));
            for (symbol, number) in position.row_mut(y).iter_mut().zip(numbers) {
                *symbol = if number <= 8 { b'0' + number } else { MINE };
            }
            let unproved = (self.mines[y + MARGIN] | self.safe[y + MARGIN]) >> MARGIN;
            ones(unproved).for_each(|x| position.row_mut(y)[x] = HIDDEN);
        }
        position
    }

    #[inline(always)]
    fn apply_rules(&mut self, logic: Logic) {
        loop {
            while self.to_read != 0 {
                self.read_row(self.to_read.trailing_zeros() as usize);
            }
            if logic == Logic::OneNumber || self.to_compare == 0 {
                break;
            }
            self.compare_row(self.to_compare.trailing_zeros() as usize);
        }
        (self.mines_left, self.safe_left) = (0, 0);
        for y in MARGIN..MARGIN + self.size.height() {
            self.mines_left += self.mines[y].count_ones() as usize;
            self.safe_left += self.safe[y].count_ones() as usize;
        }
    }

    /// Applies the one-number rule to all the numbers in a row at once.
    #[inline(always)]
    fn read_row(&mut self, y: usize) {
        let (mines, safe) = (beside(&self.mines, y), beside(&self.safe, y));
        let (near_mine, near_safe) = (spread(mines), spread(safe));
        let proved = spread(self.open[y] & !(near_mine & near_safe));
        self.to_read &= !(1 << y);
        self.to_compare |= u64::from(self.open[y] & near_mine & near_safe != 0) << y;
        if proved & (mines | safe) != 0 {
            (y - 1..=y + 1).for_each(|y| self.settle(y, proved));
            self.notice(y, 1, proved & (mines | safe));
        }
    }

    /// Two numbers prove the cells that only one of them has, if those of the first are all safe and
    /// those of the second all mines, or the other way round.
    #[inline(always)]
    fn compare_row(&mut self, y: usize) {
        self.to_compare &= !(1 << y);
        for x in ones(self.changed[y] & self.open[y] & spread(beside(&self.mines, y))) {
            let (mines, safe) = (block(&self.mines, x, y), block(&self.safe, x, y));
            let shared = (mines | safe) & WITHIN_ONE;
            let touching = spread(shared) | spread(shared) << 8 | spread(shared) >> 8;
            for square in ones(block(&self.open, x, y) & touching & WITHIN_TWO) {
                let around = WITHIN_ONE >> (CENTRE - 9) << (square - 9);
                let (ours, theirs) = (WITHIN_ONE & !around, around & !WITHIN_ONE);
                let only_theirs_are_mines = (ours & mines) | (theirs & safe) == 0;
                let only_ours_are_mines = (ours & safe) | (theirs & mines) == 0;
                let is_new = (ours | theirs) & (mines | safe) != 0;
                if (only_theirs_are_mines || only_ours_are_mines) && is_new {
                    let proved = (ours | theirs) & (mines | safe);
                    for (row, cells) in (y - MARGIN..).zip(proved.to_le_bytes()) {
                        if cells != 0 {
                            self.settle(row, u64::from(cells) << (x - MARGIN));
                            self.notice(row, 0, u64::from(cells) << (x - MARGIN));
                        }
                    }
                    // The rest of this row must wait until the one-number rule has had its turn.
                    self.to_compare |= 1 << y;
                    return;
                }
            }
            self.changed[y] &= !(1 << x);
        }
    }

    /// Queues the numbers around cells that have changed, in `columns` and within `reach` of row `y`.
    #[inline(always)]
    fn notice(&mut self, y: usize, reach: usize, columns: u64) {
        for row in y - reach - 1..y + reach + 2 {
            self.to_read |= 1 << row;
            self.changed[row] |= spread(columns);
        }
    }

    /// Marks some cells of a row as proved, and opens the safe ones among them.
    fn settle(&mut self, y: usize, cells: u64) {
        self.open[y] |= self.safe[y] & cells;
        self.safe[y] &= !cells;
        self.mines[y] &= !cells;
    }
}

/// The columns that have a bit in a row, or in the one above or below it.
fn beside(rows: &Rows, y: usize) -> u64 {
    rows[y - 1] | rows[y] | rows[y + 1]
}

/// Adds the columns to the left and right of each bit.
fn spread(row: u64) -> u64 {
    row << 1 | row | row >> 1
}

/// The 7x7 cells around `(x, y)`, as a block.
fn block(rows: &Rows, x: usize, y: usize) -> u64 {
    let rows = rows[y - MARGIN..=y + MARGIN].iter().rev();
    rows.fold(0, |block, row| block << 8 | row >> (x - MARGIN) & 0x7f)
}

#[test]
fn it_proves_what_the_solver_does() {
    use super::setup::Setup;
    use crate::solver::Fact;

    for seed in 0..400 {
        let (width, height) = (1 + seed * 7 % LONGEST_SIDE, 1 + seed * 11 % LONGEST_SIDE);
        let setup = Setup::new(width, height, width * height * (5 + seed % 20) / 100);
        let layout = setup.deal(&seed.to_string()).unwrap();
        let logic = [Logic::OneNumber, Logic::TwoNumbers][seed % 2];
        let (size, mut known) = (layout.size(), Knowledge::new(layout.size(), layout.mines()));
        known.prove(size.centre(), false);
        while let Some(cell) = known.take_safe(logic) {
            known.open(cell, layout.number(cell));
        }
        let mut play = BitPlay::new(&layout, size.centre()).unwrap();
        play.play(&layout, logic);
        let position = play.position(&layout);
        let fact = |cell| match position.symbol(cell) {
            HIDDEN => Fact::Unknown,
            MINE => Fact::Mine,
            _ => Fact::Open,
        };
        assert!(size.cells().all(|cell| known.fact(cell) == fact(cell)), "seed {seed}");
    }
}
