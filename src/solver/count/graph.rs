//! Each component as a layered graph, in which a path is a way to satisfy its numbers.
//!
//! A layer of edges decides how many mines one group holds. A state is what the half-done numbers
//! still lack, so all the ways of reaching it have the same future and are counted as one.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Deref, DerefMut, Range};

use super::walk::{SLOTS, Touch, Walk};
use super::weight::is_proof;
use crate::board::Cell;
use crate::solver::logic::Knowledge;
use crate::solver::{Budget, Impossible};

/// A map for integer keys. With the standard hasher, hashing would be most of its cost.
pub type FastMap<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

/// The steps that an edge costs.
const EDGE_STEPS: usize = 40;
/// The edges that a group may have whatever the budget, so that easy components are always solved.
const FREE_EDGES: usize = 16;
/// In a layer with at most this many states, a linear search is faster than a hash map.
const NARROW: usize = 24;

/// Cells that touch the same numbers, and so are equally likely to be mines.
pub struct Group {
    cells: Range<u32>,
    edges: Range<u32>,
    /// How many numbers it touches.
    numbers: u8,
    /// The chance of a mine in each cell, once the graph is weighed. 0 and 1 are proofs.
    pub probability: f64,
}

impl Group {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cells(&self) -> Range<usize> {
        self.cells.start as usize..self.cells.end as usize
    }

    pub fn edges(&self) -> Range<usize> {
        self.edges.start as usize..self.edges.end as usize
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

/// The range of mines on the paths that reach a state.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub fewest: u32,
    pub most: u32,
}

impl State {
    pub fn span(self) -> usize {
        (self.most - self.fewest) as usize + 1
    }
}

/// Groups joined by numbers.
pub struct Component {
    pub groups: Range<usize>,
    /// Its place in the walk's list of numbers.
    numbers: Range<usize>,
    /// Every path runs from the first to the last. Empty if the component was too hard.
    pub states: Range<usize>,
}

impl Component {
    pub fn is_solved(&self) -> bool {
        !self.states.is_empty()
    }
}

#[derive(Default)]
pub struct Graph {
    walk: Walk,
    pub components: Vec<Component>,
    pub groups: Vec<Group>,
    pub cells: Vec<Cell>,
    pub edges: Vec<Edge>,
    pub states: Vec<State>,
    layers: Layers,
}

/// The keys of the states in the last layer, and in the one being built. A key has four bits for
/// each slot, which hold the mines that the slot's number still lacks.
#[derive(Default)]
struct Layers {
    last: Vec<u128>,
    next: Vec<u128>,
    index: FastMap<u128, usize>,
}

impl Graph {
    /// Builds the components that hold any of `numbers`, once all one-number deductions are made.
    /// `parent` is the solved graph of a position that led to this one, if there is one.
    /// Components that have not changed since then are copied from it.
    pub fn build(
        &mut self,
        known: &Knowledge,
        numbers: impl Iterator<Item = Cell>,
        parent: Option<&Self>,
        budget: &mut Budget,
    ) -> Result<(), Impossible> {
        known.check_numbers()?;
        self.walk.restart(known);
        self.components.clear();
        self.groups.clear();
        self.cells.clear();
        self.edges.clear();
        self.states.clear();
        // Both graphs list their components in the order of their first numbers, so one pass over
        // the parent's finds every match.
        let mut old_components = parent.map_or([].iter(), |old| old.components.iter()).peekable();
        for number in numbers {
            if self.walk.has_seen(number) {
                continue;
            }
            if let Some(parent) = parent {
                while old_components.next_if(|old| parent.numbers_of(old)[0] < number).is_some() {}
                let old = old_components.peek().filter(|old| parent.numbers_of(old)[0] == number);
                if let Some(old) = old.filter(|old| parent.still_has(old, known)) {
                    self.copy_component(parent, old, budget);
                    continue;
                }
            }
            self.add_component(known, number, budget)?;
        }
        Ok(())
    }

    /// Whether all of a component's cells are still unknown, and none has gained a number.
    fn still_has(&self, component: &Component, known: &Knowledge) -> bool {
        self.groups[component.groups.clone()].iter().all(|group| {
            let is_same =
                |&cell: &Cell| known.is_unknown(cell) && known.link_count(cell) == group.numbers;
            self.cells[group.cells()].iter().all(is_same)
        })
    }

    fn copy_component(&mut self, parent: &Self, component: &Component, budget: &mut Budget) {
        let groups = &parent.groups[component.groups.clone()];
        let edges = &parent.edges[groups[0].edges().start..groups[groups.len() - 1].edges().end];
        // Every index moves by the distance from its array's old place to its new one. That distance
        // may be negative, so the arithmetic wraps.
        let shift = |to: usize, from: usize| (to as u32).wrapping_sub(from as u32);
        let moved =
            |range: &Range<u32>, by: u32| range.start.wrapping_add(by)..range.end.wrapping_add(by);
        let by_cells = shift(self.cells.len(), groups[0].cells().start);
        let by_edges = shift(self.edges.len(), groups[0].edges().start);
        let by_states = shift(self.states.len(), component.states.start);
        let next = |start: usize, like: &Range<usize>| start..start + like.len();
        self.components.push(Component {
            groups: next(self.groups.len(), &component.groups),
            numbers: next(self.walk.seen().len(), &component.numbers),
            states: next(self.states.len(), &component.states),
        });
        self.walk.pass_over(parent.numbers_of(component));
        self.cells.extend_from_slice(parent.cells_of(component));
        self.states.extend_from_slice(&parent.states[component.states.clone()]);
        self.groups.extend(groups.iter().map(|group| Group {
            cells: moved(&group.cells, by_cells),
            edges: moved(&group.edges, by_edges),
            ..*group
        }));
        self.edges.extend(edges.iter().map(|edge| Edge {
            from: edge.from.wrapping_add(by_states),
            to: edge.to.wrapping_add(by_states),
            ..*edge
        }));
        budget.spend((edges.len() + groups.len()) * EDGE_STEPS);
    }

    fn add_component(
        &mut self,
        known: &Knowledge,
        first: Cell,
        budget: &mut Budget,
    ) -> Result<(), Impossible> {
        let (groups, numbers) = (self.groups.len(), self.walk.seen().len());
        let (edges, states) = (self.edges.len(), self.states.len());
        // A component may use only half of the budget, so that a hopeless one leaves some for others.
        let mut allowance = edges + (budget.left() / 2) as usize / EDGE_STEPS + 64 * FREE_EDGES;
        let (mut solved, mut dead_end) = (true, None);
        self.states.push(State::default());
        self.layers.last.clear();
        self.layers.last.push(0);

        let mut next = Some(first);
        while let Some(number) = next {
            let (first_cell, first_edge) = (self.cells.len() as u32, self.edges.len() as u32);
            let touches = self.walk.take_group(known, number, &mut self.cells);
            let cells = first_cell..self.cells.len() as u32;
            allowance += FREE_EDGES;
            solved &= self.edges.len() + self.layers.last.len() <= allowance
                && touches.iter().all(|touch| touch.slot < SLOTS);
            if solved && dead_end.is_none() {
                self.layers.advance(cells.len() as u8, touches, &mut self.states, &mut self.edges);
                dead_end = self.layers.last.is_empty().then_some(number);
            }
            let (edges, numbers) = (first_edge..self.edges.len() as u32, touches.len() as u8);
            self.groups.push(Group { cells, edges, numbers, probability: 0.5 });
            next = self.walk.next_number();
        }

        budget.spend((self.edges.len() - edges + self.groups.len() - groups) * EDGE_STEPS);
        if !solved {
            self.edges.truncate(edges);
            self.states.truncate(states);
        }
        self.components.push(Component {
            groups: groups..self.groups.len(),
            numbers: numbers..self.walk.seen().len(),
            states: states..self.states.len(),
        });
        dead_end.map_or(Ok(()), |number| Err(Impossible::Number(number)))
    }

    /// Finds the groups that are empty or full on every path, and gives them probability 0 or 1.
    /// This is all that follows without the mine count.
    pub fn find_certain_groups(&mut self) {
        let mut reaches_end = vec![false; self.states.len()];
        for component in self.components.iter().filter(|component| component.is_solved()) {
            reaches_end[component.states.end - 1] = true;
            for group in self.groups[component.groups.clone()].iter_mut().rev() {
                let (mut can_be_mine, mut can_be_safe) = (false, false);
                for edge in &self.edges[group.edges()] {
                    if reaches_end[edge.to as usize] {
                        reaches_end[edge.from as usize] = true;
                        can_be_mine |= edge.mines > 0;
                        can_be_safe |= usize::from(edge.mines) < group.len();
                    }
                }
                if can_be_mine != can_be_safe {
                    group.probability = can_be_mine.into();
                }
            }
        }
    }

    /// Tells `known` what the solved components prove alone. Returns whether that was anything.
    pub fn prove_without_mine_count(&mut self, known: &mut Knowledge) -> bool {
        self.find_certain_groups();
        self.prove(known)
    }

    /// Tells `known` about the groups whose probability is 0 or 1. Returns whether there were any.
    pub fn prove(&self, known: &mut Knowledge) -> bool {
        let unknown_before = known.unknown();
        for (cells, probability) in self.probabilities() {
            if is_proof(probability) {
                cells.iter().for_each(|&cell| known.prove(cell, probability == 1.0));
            }
        }
        known.unknown() < unknown_before
    }

    pub fn is_solved(&self) -> bool {
        self.components.iter().all(Component::is_solved)
    }

    /// Each group's cells, and their chance of a mine.
    pub fn probabilities(&self) -> impl Iterator<Item = (&[Cell], f64)> {
        self.groups.iter().map(|group| (&self.cells[group.cells()], group.probability))
    }

    pub fn cells_of(&self, component: &Component) -> &[Cell] {
        let first = self.groups[component.groups.start].cells().start;
        &self.cells[first..self.groups[component.groups.end - 1].cells().end]
    }

    pub fn numbers_of(&self, component: &Component) -> &[Cell] {
        &self.walk.seen()[component.numbers.clone()]
    }

    /// The fewest and the most mines in a component that is solved.
    pub fn solved_range(&self, component: &Component) -> (usize, usize) {
        let end = self.states[component.states.end - 1];
        (end.fewest as usize, end.most as usize)
    }
}

impl Layers {
    /// Adds the edges and states for a group of `size` cells.
    fn advance(
        &mut self,
        size: u8,
        touches: &[Touch],
        states: &mut Vec<State>,
        edges: &mut Vec<Edge>,
    ) {
        // A mine in the group takes 1 from each of its numbers, so it takes `one_mine` from a key.
        let (mut one_mine, mut fresh_needs) = (0_u128, 0_u128);
        for touch in touches {
            let unit = 1 << (4 * (touch.slot % SLOTS));
            one_mine += unit;
            fresh_needs += unit * u128::from(touch.fresh_need);
        }
        let narrow = self.last.len() <= NARROW;
        if !narrow {
            self.index.clear();
            self.index.shrink_to(4 * self.last.len());
        }
        self.next.clear();
        let (first_from, first_to) = (states.len() - self.last.len(), states.len());
        for (from, &key) in (first_from..).zip(&self.last) {
            let key = key + fresh_needs;
            // No number may get too many mines, or be left needing more than its later cells hold.
            let (mut fewest, mut most, needs) = (0, size, key.to_le_bytes());
            for touch in touches {
                // Reading the key as bytes is quicker than shifting all of its 128 bits.
                let slot = touch.slot % SLOTS;
                let need = needs[usize::from(slot / 2)] >> (slot % 2 * 4) & 15;
                fewest = fewest.max(need.saturating_sub(touch.cells_left));
                most = most.min(need);
            }
            let before = states[from];
            for mines in fewest..most + 1 {
                let key = key - one_mine * u128::from(mines);
                let fresh = self.next.len();
                let at = if narrow {
                    self.next.iter().position(|&other| other == key).unwrap_or(fresh)
                } else {
                    *self.index.entry(key).or_insert(fresh)
                };
                let (fewest, most) =
                    (before.fewest + u32::from(mines), before.most + u32::from(mines));
                if at == fresh {
                    self.next.push(key);
                    states.push(State { fewest, most });
                } else {
                    let state = &mut states[first_to + at];
                    *state = State { fewest: fewest.min(state.fewest), most: most.max(state.most) };
                }
                edges.push(Edge { from: from as u32, to: (first_to + at) as u32, mines });
            }
        }
        std::mem::swap(&mut self.last, &mut self.next);
    }
}

/// A longer array is freed after use, so that one hard position does not hold memory for good.
pub const MOST_ITEMS_KEPT: usize = 1 << 18;

thread_local! {
    #[expect(clippy::vec_box, reason = "a graph is large, and is moved in and out often")]
    static POOL: RefCell<Vec<Box<Graph>>> = const { RefCell::new(Vec::new()) };
}

/// A [`Graph`] that goes back to the thread's pool when it is dropped.
pub struct PooledGraph(Option<Box<Graph>>);

impl PooledGraph {
    /// An old graph if there is one. It must be built again before it is used.
    pub(super) fn take() -> Self {
        Self(Some(POOL.with_borrow_mut(Vec::pop).unwrap_or_default()))
    }

    /// The graph of the whole frontier. All one-number deductions must have been made.
    pub fn of(known: &Knowledge, budget: &mut Budget) -> Result<Self, Impossible> {
        let mut graph = Self::take();
        graph.build(known, known.frontier().iter(), None, budget)?;
        Ok(graph)
    }
}

impl Deref for PooledGraph {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.0.as_ref().expect("only `drop` takes it")
    }
}

impl DerefMut for PooledGraph {
    fn deref_mut(&mut self) -> &mut Graph {
        self.0.as_mut().expect("only `drop` takes it")
    }
}

impl Drop for PooledGraph {
    fn drop(&mut self) {
        if self.edges.capacity().max(self.cells.capacity()) <= MOST_ITEMS_KEPT {
            // The pool is gone if the thread is ending.
            let _ = POOL.try_with(|pool| pool.borrow_mut().extend(self.0.take()));
        }
    }
}
