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

/// A number that shares unknown cells with a hidden cell, and has others of its own.
pub struct Pairing {
    pub number: Cell,
    /// The masks of the unknown cells around the cell alone, and around the number alone.
    pub only_ours: u8,
    pub only_theirs: u8,
}

impl Knowledge {
    pub fn overlap(&self, cell: Cell) -> Overlap {
        let (unknown, _) = self.surroundings(cell);
        let ours = SPREAD[usize::from(unknown)] << bit(2, 2);
        let (mut news, mut is_inside_number) = (ours, false);
        for (_, _, theirs) in self.numbers_near(cell, unknown) {
            if theirs & !news == 0 || theirs == ours {
                news &= !theirs;
            }
            is_inside_number |= ours & !theirs == 0 && ours != theirs;
        }
        Overlap { unknown, news: mask_of(news >> bit(2, 2)), is_inside_number }
    }

    pub fn pairings(&self, cell: Cell) -> impl Iterator<Item = Pairing> {
        let (unknown, _) = self.surroundings(cell);
        let ours = SPREAD[usize::from(unknown)] << bit(2, 2);
        let pairings =
            self.numbers_near(cell, unknown).map(move |(number, place, theirs)| Pairing {
                number,
                only_ours: mask_of((ours & !theirs) >> bit(2, 2)),
                only_theirs: mask_of((theirs & !ours) >> place),
            });
        pairings.filter(|pairing| pairing.only_theirs != 0)
    }

    /// The numbers that touch a cell's `unknown` neighbours. Each comes with its place in a window
    /// that has `cell` at (2, 2), and with its other unknown cells in one that has it at (3, 3).
    fn numbers_near(&self, cell: Cell, unknown: u8) -> impl Iterator<Item = (Cell, usize, u64)> {
        let numbers = ones(unknown).fold(0, |numbers, direction| {
            let (dx, dy) = DIRECTIONS[direction & 7];
            let links = self.nodes[self.neighbour(cell, direction)].links;
            numbers | SPREAD[usize::from(links)] << bit(dx + 1, dy + 1)
        });
        ones(numbers).map(move |place| {
            let number =
                cell.plus(self.size().offset((place as i32 % 8 - 2, place as i32 / 8 - 2)));
            let cells = SPREAD[usize::from(self.nodes[number].links)] << place;
            (number, place, cells & !(1 << bit(3, 3)))
        })
    }
}

#[test]
fn pairings_agree_with_comparing_sets() {
    use std::collections::BTreeSet;

    let rows = "2....2../......../..3....1/.2..M.../.....4../1.2....1";
    let known = Knowledge::of(&crate::board::Position::parse(rows, 12).unwrap());
    let set = |cell, mask| known.around(cell, mask).collect::<BTreeSet<_>>();
    for cell in known.unknown_cells() {
        let ours = set(cell, known.surroundings(cell).0);
        let slow = known.frontier().iter().filter_map(|number| {
            let theirs: BTreeSet<_> = known.links(number).filter(|&link| link != cell).collect();
            (!theirs.is_disjoint(&ours) && !theirs.is_subset(&ours))
                .then(|| (number, &ours - &theirs, &theirs - &ours))
        });
        let fast = known.pairings(cell).map(|Pairing { number, only_ours, only_theirs }| {
            (number, set(cell, only_ours), set(number, only_theirs))
        });
        assert_eq!(fast.collect::<Vec<_>>(), slow.collect::<Vec<_>>());
    }
}
