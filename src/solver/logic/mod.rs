//! Proving cells from one or two numbers, which is cheap and is enough for most moves.
//!
//! `knowledge` holds a [`Fact`] for each cell, and queues the numbers that change. The rules here draw
//! conclusions from those numbers, and compare their cells with the bit sets of `bitboard`.
//! `first_pass` gives a quick start on a position that arrives all at once.

mod bitboard;
mod first_pass;
mod knowledge;

use crate::board::Cell;

use crate::vector::ones;
pub use bitboard::{Bitboard, Square, mask_len};
pub use knowledge::Knowledge;

/// The values matter: `Knowledge::surroundings` tests eight facts at once by their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Fact {
    /// The only one with no bit set.
    Unknown = 0b000,
    /// The only one with bit 0 set and bit 1 clear.
    Mine = 0b001,
    /// Proved safe, with its number yet to be seen.
    Safe = 0b010,
    /// Showing its number.
    Open = 0b011,
    Wall = 0b100,
}

/// How many numbers a deduction may use at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    OneNumber,
    TwoNumbers,
}

/// What a number proves together with a partner. The bitboards are centred on the first number.
pub struct Pair {
    pub partner: Cell,
    pub mines: Bitboard,
    pub safe: Bitboard,
}

impl Knowledge {
    /// A cell that is proved safe and not yet open, deducing no more than it takes to find one.
    #[inline]
    pub fn next_safe(&mut self, logic: Logic) -> Option<Cell> {
        let cell = self.take_safe(logic)?;
        self.safe.push(cell);
        Some(cell)
    }

    /// The same, for a caller that will open it: it is not offered again.
    #[inline]
    pub fn take_safe(&mut self, logic: Logic) -> Option<Cell> {
        loop {
            while let Some(cell) = self.safe.pop() {
                if self.fact(cell) == Fact::Safe {
                    return Some(cell);
                }
            }
            if !self.step(logic) {
                return None;
            }
        }
    }

    /// Proves all that `logic` can, and stops early at a contradiction.
    pub fn deduce(&mut self, logic: Logic) {
        while self.step(logic) {}
    }

    /// A number that has changed, for a caller that draws its own conclusions.
    pub fn take_changed(&mut self) -> Option<Cell> {
        self.decisive.pop().or_else(|| self.pop_changed())
    }

    fn pop_changed(&mut self) -> Option<Cell> {
        let number = self.changed.pop()?;
        self.nodes[number].queued = false;
        Some(number)
    }

    /// Uses one queued number. Returns false if there is nothing more to do.
    #[inline]
    fn step(&mut self, logic: Logic) -> bool {
        if self.contradiction.is_some() {
            return false;
        }
        if let Some(number) = self.decisive.pop() {
            self.use_number(number);
        } else if logic == Logic::TwoNumbers
            && let Some(number) = self.pop_changed()
        {
            if self.nodes[number].links != 0 {
                self.stale.set(number, true);
                self.use_pairs(number);
            }
        } else {
            return false;
        }
        true
    }

    #[inline]
    fn use_number(&mut self, number: Cell) {
        let node = self.nodes[number];
        if node.need == 0 || node.need == mask_len(node.links) as i8 {
            for direction in ones(node.links) {
                self.prove(self.neighbour(number, direction), node.need != 0);
            }
        } else if node.need < 0 || node.need > mask_len(node.links) as i8 {
            self.contradiction = Some(number);
        }
    }

    fn use_pairs(&mut self, number: Cell) {
        let Some(Pair { mines, safe, .. }) = self.pairs(number).next() else { return };
        let size = self.size();
        mines.squares().for_each(|square| self.prove(square.cell(number, size), true));
        safe.squares().for_each(|square| self.prove(square.cell(number, size), false));
        // Its other partners have yet to be tried.
        if !self.nodes[number].queued {
            self.nodes[number].queued = true;
            self.changed.push(number);
        }
    }

    /// The rule for two numbers, A and B, that share cells. If A needs `n` more mines than B, and
    /// has just `n` cells that B does not touch, those are mines, and B's own cells are safe.
    #[inline]
    pub fn pairs(&self, number: Cell) -> impl Iterator<Item = Pair> {
        let ours = self.nodes[number];
        let our_cells = Bitboard::around(Square::CENTRE, ours.links);
        let partners = self.numbers_touching(number, ours.links) - Bitboard::CENTRE;
        partners.squares().filter_map(move |square| {
            let partner = square.cell(number, self.size());
            let theirs = self.nodes[partner];
            let their_cells = Bitboard::around(square, theirs.links);
            let (only_ours, only_theirs) = (our_cells - their_cells, their_cells - our_cells);
            let only_our_count = mask_len(only_ours.mask_around(Square::CENTRE)) as i8;
            let only_their_count =
                only_our_count + mask_len(theirs.links) as i8 - mask_len(ours.links) as i8;
            let (mines, safe) = match ours.need - theirs.need {
                surplus if surplus == only_our_count => (only_ours, only_theirs),
                surplus if -surplus == only_their_count => (only_theirs, only_ours),
                _ => return None,
            };
            (!(mines | safe).is_empty()).then_some(Pair { partner, mines, safe })
        })
    }
}

#[test]
fn supposing_keeps_the_work_that_was_pending() {
    let position = crate::board::Position::parse("...../12110", 2).unwrap();
    let facts = |mut known: Knowledge| {
        known.deduce(Logic::TwoNumbers);
        let facts: Vec<_> = position.size().cells().map(|cell| known.fact(cell)).collect();
        (facts, known.safe().to_vec(), known.check_numbers())
    };
    let mut known = Knowledge::of(&position);
    known.suppose(|known| while known.take_safe(Logic::TwoNumbers).is_some() {});
    assert_eq!(facts(known), facts(Knowledge::of(&position)));
}
