//! A walk along the frontier, in an order that keeps few numbers half done at once.

use super::Knowledge;
use super::window::{SPREAD, bit, len, mask_of, ones};
use crate::board::{Cell, DIRECTIONS, Grid};

/// How many numbers can be half done: a state has four bits for each.
pub const SLOTS: u8 = 32;

/// How a group of cells bears on one number.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// Where a state keeps the mines that the number lacks. `SLOTS` if there was no room.
    pub slot: u8,
    /// The number's need if this is its first group, else 0.
    pub fresh_need: u8,
    /// The number's cells that come in later groups.
    pub room: u8,
}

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
    used_slots: u32,
    touches: [Touch; 8],
}

impl Walk {
    pub fn restart(&mut self, knowledge: &Knowledge) {
        for number in self.seen.drain(..) {
            self.visits[number] = Visit::default();
        }
        self.visits.grow(knowledge.size(), Visit::default());
    }

    pub fn has_seen(&self, number: Cell) -> bool {
        self.visits[number].seen
    }

    /// The numbers met so far, one component after another.
    pub fn seen(&self) -> &[Cell] {
        &self.seen
    }

    /// The half-done number nearest to being done, until the component is complete.
    pub fn next_number(&self) -> Option<Cell> {
        // Looking further would only slow down a component that is too wide to count anyway.
        let recent = &self.half_done[self.half_done.len().saturating_sub(SLOTS.into())..];
        recent.iter().copied().min_by_key(|&number| len(self.visits[number].waiting))
    }

    /// Appends the next group around `number` to `cells`, and says how it bears on its numbers.
    pub fn take_group(
        &mut self,
        known: &Knowledge,
        number: Cell,
        cells: &mut Vec<Cell>,
    ) -> &[Touch] {
        let visit = self.visits[number];
        let waiting = if visit.seen { visit.waiting } else { known.nodes[number].links };
        let numbers_of = |direction: usize| {
            let (dx, dy) = DIRECTIONS[direction & 7];
            let links = known.nodes[known.neighbour(number, direction)].links;
            SPREAD[usize::from(links)] << bit(dx + 1, dy + 1)
        };
        let first = waiting.trailing_zeros() as usize;
        let (leader, numbers) = (known.neighbour(number, first), numbers_of(first));
        let mut group = 1 << first;
        cells.push(leader);
        for direction in ones(waiting & (waiting - 1)) {
            if numbers_of(direction) == numbers {
                group |= 1 << direction;
                cells.push(known.neighbour(number, direction));
            }
        }

        // The group as a window with `number` at (3, 3), to be seen from each of its numbers.
        let group = SPREAD[group] << bit(2, 2);
        let (leader_x, leader_y) = DIRECTIONS[first & 7];
        let (mut touched, mut freed) = (0, 0);
        for direction in ones(known.nodes[leader].links) {
            let other = known.neighbour(leader, direction);
            let (dx, dy) = DIRECTIONS[direction & 7];
            let fresh_need = self.begin(known, other);
            let visit = &mut self.visits[other];
            visit.waiting &= !mask_of(group >> bit(leader_x + dx + 2, leader_y + dy + 2));
            self.touches[touched & 7] =
                Touch { slot: visit.slot, fresh_need, room: len(visit.waiting) };
            touched += 1;
            if visit.waiting == 0 {
                freed |= 1_u64 << visit.slot;
                let at = self.half_done.iter().rposition(|&open| open == other);
                self.half_done.swap_remove(at.expect("`begin` listed it"));
            }
        }
        self.used_slots &= !(freed as u32);
        &self.touches[..touched]
    }

    /// Gives a slot to a number met for the first time, and returns its need. Otherwise returns 0.
    fn begin(&mut self, known: &Knowledge, number: Cell) -> u8 {
        if self.visits[number].seen {
            return 0;
        }
        let slot = self.used_slots.trailing_ones() as u8;
        self.used_slots |= (1_u64 << slot) as u32;
        self.visits[number] = Visit { seen: true, slot, waiting: known.nodes[number].links };
        self.seen.push(number);
        self.half_done.push(number);
        known.need(number) as u8
    }
}
