//! A walk along the frontier, in an order that keeps few numbers half done at once.
//!
//! A number is *half done* from when the walk takes the first of its unknown cells until it takes
//! the last. For that time it holds a *slot*: the place in a state's key for the mines that it lacks.

use crate::board::{Cell, Grid};
use crate::solver::logic::{Bitboard, Knowledge, Square, mask_len};
use crate::vector::ones;

/// How many numbers can be half done: a state's key has four bits for each.
pub const SLOTS: u8 = 32;

/// What the graph needs to know about one of the numbers that a group touches.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// The number's slot, or `SLOTS` if none was free.
    pub slot: u8,
    /// The mines that the number lacks if this is its first group, else 0.
    pub fresh_need: u8,
    /// How many of the number's cells come in later groups.
    pub cells_left: u8,
}

/// How far the walk has come with one number.
#[derive(Clone, Copy, Default)]
struct Visit {
    seen: bool,
    slot: u8,
    /// The mask of the number's cells that are in no group yet.
    waiting: u8,
}

/// Splits the frontier into components, and each into groups of cells that touch the same numbers.
#[derive(Default)]
pub struct Walk {
    visits: Grid<Visit>,
    seen: Vec<Cell>,
    half_done: Vec<Cell>,
    /// A bit for each slot that is held.
    used_slots: u32,
    touches: [Touch; 8],
}

impl Walk {
    pub fn restart(&mut self, known: &Knowledge) {
        for number in self.seen.drain(..) {
            self.visits[number] = Visit::default();
        }
        self.visits.grow(known.size(), Visit::default());
    }

    pub fn has_seen(&self, number: Cell) -> bool {
        self.visits[number].seen
    }

    /// Marks the numbers of a component as seen, without walking along it.
    pub fn pass_over(&mut self, numbers: &[Cell]) {
        numbers.iter().for_each(|&number| self.visits[number].seen = true);
        self.seen.extend_from_slice(numbers);
    }

    /// The numbers seen so far, one component after another.
    pub fn seen(&self) -> &[Cell] {
        &self.seen
    }

    /// The half-done number with the fewest cells left. `None` once the component is complete.
    pub fn next_number(&self) -> Option<Cell> {
        // Looking further would only slow down a component that is too wide to count anyway.
        let recent = &self.half_done[self.half_done.len().saturating_sub(SLOTS.into())..];
        recent.iter().copied().min_by_key(|&number| mask_len(self.visits[number].waiting))
    }

    /// Appends the next group around `number` to `cells`, and describes the numbers that it touches.
    pub fn take_group(
        &mut self,
        known: &Knowledge,
        number: Cell,
        cells: &mut Vec<Cell>,
    ) -> &[Touch] {
        let visit = self.visits[number];
        let waiting = if visit.seen { visit.waiting } else { known.link_mask(number) };
        let first = waiting.trailing_zeros() as usize;
        let group = group_of(known, number, first, waiting, cells);

        // All the group's cells touch the same numbers, so the first cell's links list them.
        let first_cell = known.neighbour(number, first);
        let first_square = Square::CENTRE.step(first);
        let (mut touched, mut freed_slots) = (0, 0_u64);
        for direction in ones(known.link_mask(first_cell)) {
            let other = known.neighbour(first_cell, direction);
            let fresh_need = self.begin(known, other);
            let visit = &mut self.visits[other];
            visit.waiting &= !group.mask_around(first_square.step(direction));
            let (slot, cells_left) = (visit.slot, mask_len(visit.waiting));
            self.touches[touched % 8] = Touch { slot, fresh_need, cells_left };
            touched += 1;
            if cells_left == 0 {
                freed_slots |= 1 << slot;
                let at = self.half_done.iter().rposition(|&listed| listed == other);
                self.half_done.swap_remove(at.expect("`begin` listed it"));
            }
        }
        // Slots are freed only now, so that no two of this group's numbers share one.
        self.used_slots &= !(freed_slots as u32);
        &self.touches[..touched]
    }

    /// Gives a slot to a number met for the first time, and returns its need. Otherwise returns 0.
    fn begin(&mut self, known: &Knowledge, number: Cell) -> u8 {
        if self.visits[number].seen {
            return 0;
        }
        let slot = self.used_slots.trailing_ones() as u8;
        self.used_slots |= 1_u32.unbounded_shl(slot.into());
        self.visits[number] = Visit { seen: true, slot, waiting: known.link_mask(number) };
        self.seen.push(number);
        self.half_done.push(number);
        known.need(number) as u8
    }
}

/// Those of a number's `waiting` cells that touch the same numbers as the one in direction `first`.
/// They are appended to `cells`, and returned with `number` as the centre.
#[inline]
fn group_of(
    known: &Knowledge,
    number: Cell,
    first: usize,
    waiting: u8,
    cells: &mut Vec<Cell>,
) -> Bitboard {
    let numbers = known.numbers_around_neighbour(number, first);
    let mut group = 1 << first;
    cells.push(known.neighbour(number, first));
    for direction in ones(waiting & !group) {
        if known.numbers_around_neighbour(number, direction) == numbers {
            group |= 1 << direction;
            cells.push(known.neighbour(number, direction));
        }
    }
    Bitboard::around(Square::CENTRE, group)
}
