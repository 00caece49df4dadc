//! One-number and two-number logic on rows of bits, for a layout that is known.
//!
//! Knowing the mines makes counting needless. A number proves its unknown neighbours safe just when
//! none of them is a mine, and proves them mines just when none of them is safe.

use crate::board::{Cell, HIDDEN, Layout, MINE, Position};
use crate::solver::{Logic, ones};

/// Empty rows and columns on every side, so that a block around any cell stays within the bits.
const MARGIN: usize = 3;
const LONGEST_SIDE: usize = 64 - 2 * (MARGIN + 1);

// A block is 8x8 bits, a byte to a row, with the cell that it is seen from at (3, 3).
const CENTRE: usize = 27;
const WITHIN_ONE: u64 = 0x07_07_07 << (CENTRE - 9);
const WITHIN_TWO: u64 = 0x1f_1f_1f_1f_1f << (CENTRE - 18);

type Rows = [u64; 64];

pub struct BitPlay {
    open: Rows,
    /// The mines and the safe cells that are not yet proved.
    mines: Rows,
    safe: Rows,
    /// A bit for each row whose numbers may prove something new: one at a time, and in pairs.
    to_read: u64,
    to_compare: u64,
}

impl BitPlay {
    /// `None` if the board is too large. The click must be safe.
    pub fn new(layout: &Layout, click: Cell) -> Option<Self> {
        if layout.width().max(layout.height()) > LONGEST_SIDE {
            return None;
        }
        let mut play =
            Self { open: [0; 64], mines: [0; 64], safe: [0; 64], to_read: 0, to_compare: 0 };
        let whole_row = ((1 << layout.width()) - 1) << MARGIN;
        for y in 0..layout.height() {
            let mines = layout.mine_bits(y) << MARGIN;
            (play.mines[y + MARGIN], play.safe[y + MARGIN]) = (mines, whole_row & !mines);
        }
        let (x, y) = layout.size().xy(click);
        play.settle(y + MARGIN, 1 << (x + MARGIN));
        play.to_read = 1 << (y + MARGIN);
        Some(play)
    }

    pub fn safe_left(&self) -> usize {
        self.safe.iter().filter(|&&row| row != 0).map(|row| row.count_ones() as usize).sum()
    }

    /// Plays as far as `logic` goes.
    pub fn play(&mut self, logic: Logic) {
        loop {
            while self.to_read != 0 {
                self.read_row(self.to_read.trailing_zeros() as usize);
            }
            if logic == Logic::OneNumber || self.to_compare == 0 {
                return;
            }
            self.compare_row(self.to_compare.trailing_zeros() as usize);
        }
    }

    /// What is open, and the mines that are proved.
    pub fn position(&self, layout: &Layout) -> Position {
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

    /// Applies the one-number rule to all the numbers in a row at once.
    fn read_row(&mut self, y: usize) {
        let (mines, safe) = (beside(&self.mines, y), beside(&self.safe, y));
        let (near_mine, near_safe) = (spread(mines), spread(safe));
        let proved = spread(self.open[y] & !(near_mine & near_safe));
        self.to_read &= !(1 << y);
        self.to_compare |= u64::from(self.open[y] & near_mine & near_safe != 0) << y;
        if proved & (mines | safe) != 0 {
            (y - 1..=y + 1).for_each(|y| self.settle(y, proved));
            // The numbers up to two rows away touch the rows that have changed.
            self.to_read |= 0b11111 << (y - 2);
        }
    }

    /// Two numbers prove the cells that only one of them has, if those of the first are all safe and
    /// those of the second all mines, or the other way round.
    fn compare_row(&mut self, y: usize) {
        self.to_compare &= !(1 << y);
        for x in ones(self.open[y] & spread(beside(&self.mines, y))) {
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
                    for (row, cells) in (y - MARGIN..).zip((ours | theirs).to_le_bytes()) {
                        self.settle(row, u64::from(cells) << (x - MARGIN));
                    }
                    // Read the rows up to four away again, this one included, but not the margin.
                    self.to_read |= (0b1_1111_1111 << y >> 4) & !0b111;
                    return;
                }
            }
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
    use crate::solver::{Fact, Knowledge};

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
        play.play(logic);
        let position = play.position(&layout);
        let fact = |cell| match position.symbol(cell) {
            HIDDEN => Fact::Unknown,
            MINE => Fact::Mine,
            _ => Fact::Open,
        };
        assert!(size.cells().all(|cell| known.fact(cell) == fact(cell)), "seed {seed}");
    }
}
