//! What would follow if a cell were opened.

use super::Budget;
use super::count::{Count, Failure, clamp_unproved};
use super::logic::{Bitboard, Fact, Knowledge, Logic, Square};
use crate::board::Cell;

/// How a hidden cell's unknown neighbours overlap with those of the numbers near it.
pub struct Overlap {
    /// The mask of its unknown neighbours.
    pub unknown: u8,
    /// The same, without each set of cells whose mines some number already counts.
    /// If none is left the cell is *dead*: it can show only one number.
    pub informative: u8,
    /// Whether some number touches all its unknown neighbours, and other unknown cells too.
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
    /// Supposes that a hidden cell shows `number`, and calls `judge` on the position that follows.
    /// `parent` counts the present position, so the ratio of the two counts is that number's chance.
    pub fn look_ahead<T>(
        &mut self,
        parent: &Count,
        cell: Cell,
        number: u8,
        budget: &mut Budget,
        judge: impl FnOnce(&Count, &mut Knowledge, &mut Budget) -> T,
    ) -> Result<T, Failure> {
        self.suppose(|known| {
            known.open(cell, number);
            known.deduce(Logic::OneNumber);
            let count = known.count_after(Some(parent), budget)?;
            count.prove(known);
            Ok(judge(&count, known, budget))
        })
    }

    /// The chance that any of some hidden cells is a mine, unless that is too hard to count. `count`
    /// must be that of this knowledge.
    pub fn risk_of_any(&mut self, cells: &[Cell], count: &Count) -> Option<f64> {
        if cells.iter().any(|&cell| self.fact(cell) == Fact::Mine) {
            return Some(1.0);
        }
        let unknown: Vec<_> = cells.iter().copied().filter(|&cell| self.is_unknown(cell)).collect();
        match unknown[..] {
            [] => Some(0.0),
            [cell] => Some(count.probability(cell)),
            _ => self.suppose(|known| {
                unknown.iter().for_each(|&cell| known.prove(cell, false));
                known.deduce(Logic::OneNumber);
                let mut budget = Budget::ANALYSIS;
                match known.count(&mut budget) {
                    Ok(safe) => Some(clamp_unproved(1.0 - safe.layouts().over(count.layouts()))),
                    Err(Failure::Impossible(_)) => Some(1.0),
                    Err(Failure::TooHard(_)) => None,
                }
            }),
        }
    }

    pub fn overlap(&self, cell: Cell) -> Overlap {
        let (unknown, _) = self.surroundings(cell);
        let ours = Bitboard::around(Square::CENTRE, unknown);
        let (mut informative, mut is_inside_number) = (ours, false);
        for (_, theirs) in self.numbers_near(cell, unknown) {
            if theirs.is_subset(informative) || theirs == ours {
                informative = informative - theirs;
            }
            is_inside_number |= ours.is_subset(theirs) && ours != theirs;
        }
        Overlap { unknown, informative: informative.mask_around(Square::CENTRE), is_inside_number }
    }

    pub fn pairings(&self, cell: Cell) -> impl Iterator<Item = Pairing> {
        let (unknown, _) = self.surroundings(cell);
        let ours = Bitboard::around(Square::CENTRE, unknown);
        let pairings = self.numbers_near(cell, unknown).map(move |(square, theirs)| Pairing {
            number: square.cell(cell, self.size()),
            only_ours: (ours - theirs).mask_around(Square::CENTRE),
            only_theirs: (theirs - ours).mask_around(square),
        });
        pairings.filter(|pairing| pairing.only_theirs != 0)
    }

    /// The numbers that touch a cell's `unknown` neighbours, each with its other unknown cells.
    fn numbers_near(&self, cell: Cell, unknown: u8) -> impl Iterator<Item = (Square, Bitboard)> {
        self.numbers_touching(cell, unknown).squares().map(move |square| {
            let links = self.link_mask(square.cell(cell, self.size()));
            (square, Bitboard::around(square, links) - Bitboard::CENTRE)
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

#[test]
fn a_count_that_reuses_its_parent_is_the_same_as_a_fresh_one() {
    let rows = "2.....2.../........../..3.....1./........../1....4..../..2......1";
    let mut known = Knowledge::of(&crate::board::Position::parse(rows, 15).unwrap());
    let mut budget = Budget::new(u64::MAX);
    let Ok(parent) = known.count(&mut budget) else { panic!("it is possible") };
    let summary = |count: Result<Count, Failure>| {
        let count = count.ok()?;
        Some(format!("{:?}", (count.layouts(), count.groups().collect::<Vec<_>>())))
    };
    let mut compared = 0;
    for cell in known.unknown_cells().collect::<Vec<_>>() {
        for number in 0..5 {
            known.suppose(|known| {
                known.open(cell, number);
                known.deduce(Logic::OneNumber);
                let fresh = summary(known.count(&mut budget));
                assert_eq!(summary(known.count_after(Some(&parent), &mut budget)), fresh);
                compared += usize::from(fresh.is_some());
            });
        }
    }
    assert!(compared > 100);
}
