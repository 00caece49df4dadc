//! What has been proved so far, kept up to date a cell at a time.

use super::Fact;
use super::bitboard::{Bitboard, Square, mask_len, opposite};
use super::first_pass::FirstPass;
use crate::board::{Cell, CellSet, DIRECTIONS, EXPLODED, Grid, MINE, Position, Size};
use crate::solver::Impossible;
use crate::vector::{LANES, LOW_BITS, gather_low_bits};
use crate::vector::{for_each_match, ones};

#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Node {
    pub fact: Fact,
    /// A mask of neighbours: the numbers around an unknown cell, or a number's unknown cells.
    pub links: u8,
    /// The mines that a number still lacks.
    pub need: i8,
    /// Whether a number is waiting in `changed`.
    pub queued: bool,
}

impl Node {
    const fn new(fact: Fact) -> Self {
        Self { fact, links: 0, need: 0, queued: false }
    }

    fn is_interior(self) -> bool {
        // `Unknown` is 0, so one comparison tests both fields, with no branch.
        (self.fact as u8 | self.links) == 0
    }
}

/// The facts about each cell, and the graph that links the numbers to their unknown neighbours.
#[derive(Clone)]
pub struct Knowledge {
    size: Size,
    offsets: [i32; 8],
    pub(super) nodes: Grid<Node>,
    unknown: usize,
    /// Negative in a position that no layout fits.
    mines_left: isize,
    /// The numbers that have an unknown neighbour.
    frontier: CellSet,
    /// Cells proved safe that nobody has taken yet.
    pub(super) safe: Vec<Cell>,
    /// Numbers that decide all their unknown neighbours.
    pub(super) decisive: Vec<Cell>,
    /// Numbers that have changed since they were compared with those nearby.
    pub(super) changed: Vec<Cell>,
    /// Numbers that have changed since their component was last counted.
    pub(in crate::solver) stale: CellSet,
    /// A number that cannot be satisfied.
    pub(super) contradiction: Option<Cell>,
    /// The undo log of `suppose`: each cell that has changed, with the node that it had before.
    trail: Vec<(Cell, Node)>,
    supposing: bool,
}

impl Knowledge {
    /// The knowledge of a board with no cell open.
    pub fn new(size: Size, mines: usize) -> Self {
        let nodes = Grid::walled(size, Node::new(Fact::Unknown), Node::new(Fact::Wall));
        Self::with_nodes(size, mines, nodes)
    }

    fn with_nodes(size: Size, mines: usize, nodes: Grid<Node>) -> Self {
        Self {
            size,
            offsets: DIRECTIONS.map(|direction| size.offset(direction)),
            nodes,
            unknown: size.area(),
            mines_left: mines.min(size.area() + 1) as isize,
            frontier: CellSet::new(size),
            safe: Vec::with_capacity(64),
            decisive: Vec::with_capacity(128),
            changed: Vec::with_capacity(128),
            stale: CellSet::new(size),
            contradiction: None,
            trail: Vec::new(),
            supposing: false,
        }
    }

    /// Knows the numbers, and the *obvious* mines: those around a number whose hidden neighbours
    /// must all be mines. After that, most numbers have no unknown neighbour and can be ignored.
    pub fn of(position: &Position) -> Self {
        let first_pass = FirstPass::of(position);
        let nodes = first_pass.facts.iter().map(|&fact| Node::new(fact)).collect();
        let mut knowledge =
            Self::with_nodes(position.size(), position.mines(), Grid::from_values(nodes));
        knowledge.unknown = first_pass.unknown;
        knowledge.mines_left -= first_pass.mines as isize;
        for_each_match(&first_pass.facts, Fact::Safe, |index| {
            let cell = Cell::from_index(index);
            knowledge.open(cell, position.symbol(cell) - b'0');
        });
        knowledge
    }

    /// Knows the numbers, and has deduced nothing from them.
    pub fn of_bare_numbers(position: &Position) -> Self {
        let mut knowledge = Self::without_numbers(position);
        position.size().cells().for_each(|cell| knowledge.observe(position, &[cell]));
        knowledge
    }

    /// Knows which cells are open, but has yet to read their numbers.
    pub fn without_numbers(position: &Position) -> Self {
        let size = position.size();
        let mut knowledge = Self::new(size, position.mines());
        for y in 0..size.height() {
            let nodes = knowledge.nodes.row_mut(size, y);
            for (node, &symbol) in nodes.iter_mut().zip(position.row(y)) {
                let (open, mine) = (symbol.is_ascii_digit(), symbol == MINE || symbol == EXPLODED);
                node.fact = match (open, mine) {
                    (true, _) => Fact::Safe,
                    (_, true) => Fact::Mine,
                    _ => Fact::Unknown,
                };
                knowledge.unknown -= usize::from(open | mine);
                knowledge.mines_left -= isize::from(mine);
            }
        }
        knowledge
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn fact(&self, cell: Cell) -> Fact {
        self.nodes[cell].fact
    }

    /// The number of cells that are not proved either way.
    pub fn unknown(&self) -> usize {
        self.unknown
    }

    pub fn unknown_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.fact(cell) == Fact::Unknown)
    }

    /// The number of mines among the unknown cells.
    pub fn mines_left(&self) -> isize {
        self.mines_left
    }

    /// The numbers that have an unknown neighbour.
    pub fn frontier(&self) -> &CellSet {
        &self.frontier
    }

    /// The cells proved safe that nobody has taken yet. Some may have been opened since.
    pub fn safe(&self) -> &[Cell] {
        &self.safe
    }

    /// The cells in [`safe`](Self::safe) that are still hidden.
    pub fn hidden_safe(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.safe.iter().copied().filter(|&cell| self.fact(cell) == Fact::Safe)
    }

    /// Removes open cells from [`safe`](Self::safe), for a caller that opens without taking.
    pub fn forget_opened(&mut self) {
        self.safe.retain(|&cell| self.nodes[cell].fact == Fact::Safe);
    }

    /// The mines that a number still lacks.
    pub fn need(&self, number: Cell) -> i8 {
        self.nodes[number].need
    }

    /// A number's unknown neighbours, or the numbers around an unknown cell.
    pub fn links(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.around(cell, self.nodes[cell].links)
    }

    /// Whether some number around an unknown cell lacks exactly one mine.
    pub fn has_number_lacking_one(&self, cell: Cell) -> bool {
        self.links(cell).any(|number| self.need(number) == 1)
    }

    pub fn link_count(&self, cell: Cell) -> u8 {
        mask_len(self.nodes[cell].links)
    }

    pub fn link_mask(&self, cell: Cell) -> u8 {
        self.nodes[cell].links
    }

    pub fn is_unknown(&self, cell: Cell) -> bool {
        self.fact(cell) == Fact::Unknown
    }

    /// Whether a cell is unknown, and touches no number.
    pub fn is_interior(&self, cell: Cell) -> bool {
        self.nodes[cell].is_interior()
    }

    /// How many of the `len` cells from `first` on are interior.
    pub fn interior_in_run(&self, first: Cell, len: usize) -> u32 {
        self.nodes.run(first, len).iter().map(|node| u32::from(node.is_interior())).sum()
    }

    /// A value for each cell and for the wall, looked up by its fact in the order of [`Fact`].
    /// The vector has room for the padding that vectorised code appends.
    pub fn map_facts<T: Copy>(&self, by_fact: [T; 5]) -> Vec<T> {
        let nodes = self.nodes.as_slice();
        let mut values = Vec::with_capacity(nodes.len() + LANES);
        values.extend(nodes.iter().map(|node| by_fact[node.fact as usize]));
        values
    }

    /// Fails if deduction has met a number that cannot be satisfied.
    pub fn check_numbers(&self) -> Result<(), Impossible> {
        self.contradiction.map_or(Ok(()), |number| Err(Impossible::Number(number)))
    }

    /// The numbers around an unknown neighbour of `centre`.
    #[inline(always)]
    pub fn numbers_around_neighbour(&self, centre: Cell, direction: usize) -> Bitboard {
        let numbers = self.link_mask(self.neighbour(centre, direction));
        Bitboard::around(Square::CENTRE.step(direction), numbers)
    }

    /// The numbers that touch any of the unknown neighbours of `centre` that are in `mask`.
    #[inline]
    pub fn numbers_touching(&self, centre: Cell, mask: u8) -> Bitboard {
        let numbers = ones(mask).map(|direction| self.numbers_around_neighbour(centre, direction));
        numbers.fold(Bitboard::default(), |all, some| all | some)
    }

    /// The `& 7` changes no direction, but spares the check of the index.
    pub fn neighbour(&self, cell: Cell, direction: usize) -> Cell {
        cell.plus(self.offsets[direction & 7])
    }

    pub fn around(&self, cell: Cell, mask: u8) -> impl Iterator<Item = Cell> + Clone + use<> {
        let offsets = self.offsets;
        ones(mask).map(move |direction| cell.plus(offsets[direction & 7]))
    }

    /// The mask of a cell's unknown neighbours, and the number of mines proved around it.
    #[inline(always)]
    pub fn surroundings(&self, cell: Cell) -> (u8, u8) {
        // Each neighbour's fact is one byte of a word. See `Fact` for the bits that are tested.
        let facts = u64::from_le_bytes(self.nodes_around(cell).map(|node| node.fact as u8));
        let unknown = !(facts | facts >> 1 | facts >> 2);
        let mines = facts & !(facts >> 1) & LOW_BITS;
        // Multiplying by `LOW_BITS` adds up all eight bytes in the top one.
        (gather_low_bits(unknown), (mines.wrapping_mul(LOW_BITS) >> 56) as u8)
    }

    /// How many of a cell's neighbours are unknown, and how many of those touch no number.
    #[inline]
    pub fn unknown_around(&self, cell: Cell) -> (u8, u8) {
        self.nodes_around(cell).iter().fold((0, 0), |(unknown, interior), node| {
            let is_unknown = node.fact == Fact::Unknown;
            (unknown + u8::from(is_unknown), interior + u8::from(node.is_interior()))
        })
    }

    #[inline(always)]
    fn nodes_around(&self, cell: Cell) -> [Node; 8] {
        let row = |direction| self.nodes.run(self.neighbour(cell, direction), 3);
        let (above, level, below) = (row(0), row(3), row(5));
        [above[0], above[1], above[2], level[0], level[2], below[0], below[1], below[2]]
    }

    /// Reads the numbers in cells that have just been opened.
    pub fn observe(&mut self, position: &Position, opened: &[Cell]) {
        for &cell in opened {
            if let Some(number) = position.number(cell) {
                self.open(cell, number);
            }
        }
    }

    /// Learns the number that a cell shows.
    #[inline]
    pub fn open(&mut self, cell: Cell, number: u8) {
        if self.fact(cell) == Fact::Unknown {
            self.settle(cell, Fact::Safe);
        }
        debug_assert_eq!(self.fact(cell), Fact::Safe);
        let (links, mines) = self.surroundings(cell);
        let need = number as i8 - mines as i8;
        self.replace(cell, Node { fact: Fact::Open, links, need, queued: false });
        if links != 0 || need != 0 {
            for direction in ones(links) {
                let unknown = self.neighbour(cell, direction);
                self.nodes[unknown].links |= opposite(direction);
            }
            self.notice(cell);
        }
    }

    /// Learns whether an unknown cell is a mine.
    #[inline]
    pub fn prove(&mut self, cell: Cell, mine: bool) {
        self.settle(cell, if mine { Fact::Mine } else { Fact::Safe });
        if !mine {
            self.safe.push(cell);
        }
    }

    /// Learns that the unknown cells that touch no number are all mines, or all safe.
    pub fn prove_interior(&mut self, mine: bool) {
        for cell in self.size.cells() {
            if self.is_interior(cell) {
                self.prove(cell, mine);
            }
        }
    }

    /// Corrects the numbers around an unknown cell that has gained a mine (1) or lost one (-1).
    pub fn adjust(&mut self, cell: Cell, change: i8) {
        for number in self.links(cell) {
            self.nodes[number].need += change;
            self.notice(number);
        }
    }

    /// Runs `job`, and then puts everything back as it was, the work that was pending included.
    pub fn suppose<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        // These lists are nearly always empty, and cloning an empty list allocates nothing.
        let (safe, decisive) = (self.safe.clone(), self.decisive.clone());
        let changed = self.changed.clone();
        let (mark, contradiction) = (self.trail.len(), self.contradiction);
        let was_supposing = std::mem::replace(&mut self.supposing, true);
        let result = job(self);
        self.supposing = was_supposing;

        for &number in &self.changed {
            self.nodes[number].queued = false;
        }
        while self.trail.len() > mark
            && let Some((cell, before)) = self.trail.pop()
        {
            self.restore(cell, before);
        }
        self.safe.clone_from(&safe);
        self.decisive.clone_from(&decisive);
        self.changed.clone_from(&changed);
        for &number in &self.changed {
            self.nodes[number].queued = true;
        }
        self.contradiction = contradiction;
        result
    }

    #[inline]
    fn settle(&mut self, cell: Cell, fact: Fact) {
        debug_assert_eq!(self.fact(cell), Fact::Unknown);
        let mine = fact == Fact::Mine;
        let links = self.nodes[cell].links;
        self.replace(cell, Node::new(fact));
        self.unknown -= 1;
        self.mines_left -= isize::from(mine);
        for direction in ones(links) {
            let number = self.neighbour(cell, direction);
            self.nodes[number].links &= !opposite(direction);
            self.nodes[number].need -= i8::from(mine);
            self.notice(number);
        }
    }

    #[inline]
    fn replace(&mut self, cell: Cell, node: Node) {
        if self.supposing {
            self.trail.push((cell, self.nodes[cell]));
        }
        self.nodes[cell] = node;
    }

    /// Queues a number that has changed for the cheapest deduction that could use it.
    #[inline(always)]
    fn notice(&mut self, number: Cell) {
        let node = &mut self.nodes[number];
        self.frontier.set(number, node.links != 0);
        if node.need <= 0 || node.need >= mask_len(node.links) as i8 {
            if node.links != 0 || node.need != 0 {
                self.decisive.push(number);
            }
        } else if !node.queued {
            node.queued = true;
            self.changed.push(number);
        }
    }

    /// Takes back the last `open` or `settle`.
    fn restore(&mut self, cell: Cell, before: Node) {
        let node = std::mem::replace(&mut self.nodes[cell], before);
        if node.fact == Fact::Open {
            self.frontier.set(cell, false);
            for direction in ones(node.links) {
                let unknown = self.neighbour(cell, direction);
                self.nodes[unknown].links &= !opposite(direction);
            }
            return;
        }
        let mine = node.fact == Fact::Mine;
        self.unknown += 1;
        self.mines_left += isize::from(mine);
        for direction in ones(before.links) {
            let number = self.neighbour(cell, direction);
            self.nodes[number].links |= opposite(direction);
            self.nodes[number].need += i8::from(mine);
            self.frontier.set(number, true);
        }
    }
}
