//! What would follow if a cell were opened.

use super::window::{SPREAD, bit, mask_of, ones};
use super::{Budget, Counter, Failure, Knowledge, Logic};
use crate::board::{Cell, DIRECTIONS};

impl Counter {
    /// Supposes that a hidden cell shows `number`, counts, proves what that allows, and lets `judge`
    /// look. The count's share of the present layouts is the chance of that number.
    pub fn look_ahead<T>(
        &mut self,
        known: &mut Knowledge,
        cell: Cell,
        number: u8,
        budget: &mut Budget,
        judge: impl FnOnce(&Self, &Knowledge) -> T,
    ) -> Result<T, Failure> {
        known.suppose(|known| {
            known.open(cell, number);
            known.deduce(Logic::OneNumber);
            self.count(known, budget)?;
            self.prove_counted(known);
            Ok(judge(self, known))
        })
    }
}

/// How a hidden cell's number would sit among the numbers near it. No counting is needed for this.
pub struct Overlap {
    /// The mask of its unknown neighbours.
    pub unknown: u8,
    /// The mask of those left when whole numbers' cells, whose mines are known, are taken away.
    /// If there are none the cell is *dead*: it can show only one number.
    pub news: u8,
    /// Whether some number has all those neighbours and more.
    pub is_inside_number: bool,
}

impl Knowledge {
    pub fn overlap(&self, cell: Cell) -> Overlap {
        let (unknown, _) = self.surroundings(cell);
        // The numbers have `cell` at (2, 2) in their window, and their cells have it at (3, 3).
        let numbers = ones(unknown).fold(0, |numbers, direction| {
            let (dx, dy) = DIRECTIONS[direction & 7];
            let links = self.nodes[self.neighbour(cell, direction)].links;
            numbers | SPREAD[usize::from(links)] << bit(dx + 1, dy + 1)
        });
        let ours = SPREAD[usize::from(unknown)] << bit(2, 2);
        let (mut news, mut is_inside_number) = (ours, false);
        for place in ones(numbers) {
            let number =
                cell.plus(self.size().offset((place as i32 % 8 - 2, place as i32 / 8 - 2)));
            let theirs = SPREAD[usize::from(self.nodes[number].links)] << place & !(1 << bit(3, 3));
            if theirs & !news == 0 || theirs == ours {
                news &= !theirs;
            }
            is_inside_number |= ours & !theirs == 0 && ours != theirs;
        }
        Overlap { unknown, news: mask_of(news >> bit(2, 2)), is_inside_number }
    }
}
