//! Deduction from one number or two.

use super::window::{REACH, SPREAD, bit, len, ones};
use super::{Fact, Knowledge};
use crate::board::Cell;

/// How many numbers a deduction may use at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    OneNumber,
    TwoNumbers,
}

impl Knowledge {
    /// Takes a cell that is proved safe and not yet open, deducing no more than it takes to find one.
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

    #[inline]
    fn step(&mut self, logic: Logic) -> bool {
        if self.contradiction.is_some() {
            return false;
        }
        if let Some(number) = self.decisive.pop() {
            self.use_number(number);
        } else if logic == Logic::TwoNumbers
            && let Some(number) = self.changed.pop()
        {
            self.nodes[number].queued = false;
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
        if node.need == 0 || node.need == len(node.links) as i8 {
            for direction in ones(node.links) {
                self.prove(self.neighbour(number, direction), node.need != 0);
            }
        } else if node.need < 0 || node.need > len(node.links) as i8 {
            self.contradiction = Some(number);
        }
    }

    /// If one number needs so many more mines than another that it must fill every cell that the
    /// other lacks, then the other's own cells are safe. Two numbers imply nothing else.
    fn use_pairs(&mut self, number: Cell) {
        let size = self.size();
        let ours = self.nodes[number];
        let our_cells = SPREAD[usize::from(ours.links)] << bit(2, 2);
        let at = |bit: usize, centre: i32| {
            number.plus(size.offset((bit as i32 % 8 - centre, bit as i32 / 8 - centre)))
        };
        for place in ones(REACH[usize::from(ours.links)] & !(1 << bit(2, 2))) {
            let theirs = self.nodes[at(place, 2)];
            if theirs.fact != Fact::Open {
                continue;
            }
            let their_cells = SPREAD[usize::from(theirs.links)] << place;
            let (only_ours, only_theirs) = (our_cells & !their_cells, their_cells & !our_cells);
            let surplus = i32::from(ours.need - theirs.need);
            let (mines, safe) = if surplus == only_ours.count_ones() as i32 {
                (only_ours, only_theirs)
            } else if -surplus == only_theirs.count_ones() as i32 {
                (only_theirs, only_ours)
            } else {
                continue;
            };
            if mines | safe != 0 {
                ones(mines).for_each(|bit| self.prove(at(bit, 3), true));
                ones(safe).for_each(|bit| self.prove(at(bit, 3), false));
                // Its other partners have yet to be tried.
                if !std::mem::replace(&mut self.nodes[number].queued, true) {
                    self.changed.push(number);
                }
                return;
            }
        }
    }
}
