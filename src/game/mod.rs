//! The rules: a game, how each move changes it, and taking moves back.

mod fair;
mod layout;
mod load;
mod solver_cache;
mod visible;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};
use std::ops::Range;

use self::layout::{Laid, Mover};
use self::solver_cache::{Revision, SolverCache};
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, Layout, MINE, Position, Size};
use crate::deal::{Config, First, Rules, Setup, deal};
use crate::error::{Result, error, refuse};
use crate::keyword::keywords;
use crate::notation::{Labels, Point};
use crate::solver::Proof;

pub use layout::MineMover;
pub use load::LoadOptions;
pub use solver_cache::RevisionId;
pub use visible::{Mark, Stats};

keywords! {
    /// How far a game has come.
    pub enum Status {
        /// No cell is open.
        Ready = "ready",
        /// The game goes on.
        Playing = "playing",
        /// Every safe cell is open.
        Won = "won",
        /// A mine was opened.
        Lost = "lost",
    }
}

/// A move that changed the board.
#[derive(Clone, Copy, Debug)]
struct Played {
    pub action: Action,
    pub cell: Cell,
    /// The length of the trail before it.
    pub trail: u32,
}

/// One game of Minesweeper. `x` is the column and `y` the row, from 0 at the top left.
///
/// An action returns whether it changed the board, and so counted as a move. It fails if the cell is
/// off the board or the game is over.
#[derive(Clone, Debug)]
pub struct Game {
    config: Config,
    /// `None` for a loaded layout.
    seed: Option<String>,
    laid: Option<Laid>,
    position: Position,
    flags: BTreeSet<Cell>,
    /// The open cells in order: the cascade's queue, the undo log and the diff in one.
    trail: Vec<Cell>,
    moves: Vec<Played>,
    /// By the index of the move. Most games have none.
    rulings: BTreeMap<usize, Ruling>,
    /// The mines that a given position showed. `position` has them, so that the solver knows them,
    /// but the board shows them as hidden cells, and moves treat them so.
    known_mines: Vec<Cell>,
    exploded: usize,
    revision: Revision,
    solver_cache: SolverCache,
    pub(crate) mover: Option<Mover>,
}

impl Game {
    /// Starts a game. The same setup, seed and first click give the same board in every release.
    pub fn new(setup: Setup, seed: &str) -> Result<Self> {
        Self::seeded(setup.check()?, seed)
    }

    pub(crate) fn seeded(config: Config, seed: &str) -> Result<Self> {
        Self::begin(config, Some(seed.to_owned()), None)
    }

    fn begin(config: Config, seed: Option<String>, laid: Option<Laid>) -> Result<Self> {
        let mut game = Self {
            config,
            seed,
            laid,
            position: Position::hidden(config.size, config.mines),
            flags: BTreeSet::new(),
            trail: Vec::with_capacity(config.size.area().min(512)),
            moves: Vec::new(),
            rulings: BTreeMap::new(),
            known_mines: Vec::new(),
            exploded: 0,
            revision: Revision::new(),
            solver_cache: SolverCache::default(),
            mover: None,
        };
        game.make_ready()?;
        Ok(game)
    }

    /// Starts again with another seed, in the same memory. The game must have no flags.
    pub(crate) fn restart(&mut self, seed: impl fmt::Display) -> Result<()> {
        self.trail.drain(..).for_each(|cell| self.position.set(cell, HIDDEN));
        self.moves.clear();
        self.rulings.clear();
        (self.laid, self.exploded) = (None, 0);
        self.rewind(0);
        let text = self.seed.get_or_insert_default();
        text.clear();
        write!(text, "{seed}").expect("a string takes any text");
        self.make_ready()
    }

    fn make_ready(&mut self) -> Result<()> {
        if self.config.rules.first == First::Any {
            self.lay_mines(self.size().centre())?;
        }
        if let Some(start) = self.config.start() {
            self.lay_mines(start)?;
            if self.is_fair() {
                self.make_fair(Action::Reveal, start);
                self.rulings.clear();
                self.laid.iter_mut().for_each(Laid::keep_changes);
            }
            self.open([start]);
        }
        Ok(())
    }

    /// The same game with a first click, on mines that are laid and with no cell open.
    pub(crate) fn starting_at(mut self, start: Cell) -> Self {
        self.config.rules.start = Some(self.size().xy(start));
        self.open([start]);
        self
    }

    /// Puts in another layout that fits the open cells. Nothing that a player can see changes.
    pub(crate) fn swap_layout(&mut self, layout: Layout) {
        self.laid = Some(Laid::new(layout, None));
    }

    /// The seed, if it gives the layout that the game has or will have.
    pub(crate) fn dealing_seed(&self) -> Option<&str> {
        self.seed().filter(|_| self.laid.as_ref().is_none_or(|laid| laid.method.is_some()))
    }

    /// Opens a hidden cell that has no flag. The first reveal of a no-guess game can fail.
    pub fn reveal(&mut self, x: usize, y: usize) -> Result<bool> {
        self.act(Action::Reveal, self.size().checked_cell(x, y)?)
    }

    /// Puts a flag on a hidden cell.
    pub fn flag(&mut self, x: usize, y: usize) -> Result<bool> {
        self.act(Action::Flag, self.size().checked_cell(x, y)?)
    }

    /// Takes a flag off.
    pub fn unflag(&mut self, x: usize, y: usize) -> Result<bool> {
        self.act(Action::Unflag, self.size().checked_cell(x, y)?)
    }

    /// Takes the flag off a cell that has one, and otherwise puts one on.
    pub fn toggle_flag(&mut self, x: usize, y: usize) -> Result<bool> {
        let cell = self.size().checked_cell(x, y)?;
        self.act(if self.flags.contains(&cell) { Action::Unflag } else { Action::Flag }, cell)
    }

    /// On an open cell with as many flags around it as its number, opens its other neighbours.
    pub fn chord(&mut self, x: usize, y: usize) -> Result<bool> {
        self.act(Action::Chord, self.size().checked_cell(x, y)?)
    }

    /// Makes any move.
    pub fn play(&mut self, chosen: Move) -> Result<bool> {
        self.act(chosen.action(), self.size().checked_cell(chosen.x(), chosen.y())?)
    }

    /// Takes back `moves` moves, also after the end.
    pub fn undo(&mut self, moves: usize) -> Result<()> {
        self.rewind(self.moves_without(moves)?);
        Ok(())
    }

    /// Whether the game is ready, in play, won or lost.
    pub fn status(&self) -> Status {
        match self.trail.len() {
            _ if self.exploded > 0 => Status::Lost,
            0 => Status::Ready,
            _ if self.safe_left() == 0 => Status::Won,
            _ => Status::Playing,
        }
    }

    /// Whether the game is won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.status(), Status::Won | Status::Lost)
    }

    /// The number of safe cells that are still hidden.
    pub fn safe_left(&self) -> usize {
        self.size().area() - self.config.mines + self.exploded - self.trail.len()
    }

    /// The number of flags on the board.
    pub fn flags(&self) -> usize {
        self.flags.len()
    }

    /// The number of moves made and not taken back.
    pub fn moves(&self) -> usize {
        self.moves.len()
    }

    /// Those moves, from the first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.moves.iter().map(|played| {
            let (x, y) = self.size().xy(played.cell);
            Move::new(played.action, x, y)
        })
    }

    /// The cells that move `number` opened, as `(x, y)`. Moves count from 1. The move's own cells
    /// come first, and then each ring of the cascade, which is the order in which to animate them.
    pub fn opened_by(&self, number: usize) -> Vec<Point> {
        let opened =
            if (1..=self.moves()).contains(&number) { self.trail_of(number - 1) } else { 0..0 };
        self.trail[opened].iter().map(|&cell| self.size().xy(cell)).collect()
    }

    /// Its size and rules.
    pub fn setup(&self) -> Setup {
        self.config.setup()
    }

    /// Its seed, unless its layout was given.
    pub fn seed(&self) -> Option<&str> {
        self.seed.as_deref()
    }

    /// What the player knows: the board, the mine count, and the mines of a given position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the mines are. Fails until they are laid, which is usually by the first reveal.
    pub fn layout(&self) -> Result<&Layout> {
        Ok(&self.laid()?.layout)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.config.rules
    }

    pub(crate) fn set_labels(&mut self, labels: Labels) {
        self.config.rules.labels = labels;
    }

    pub(crate) fn size(&self) -> Size {
        self.config.size
    }

    /// The open cells, in the order in which they were opened.
    pub(crate) fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// The position that the game was given to begin with, if any.
    pub(crate) fn given_position(&self) -> Option<Position> {
        let is_given = !self.given_cells().is_empty() || !self.known_mines.is_empty();
        is_given.then(|| self.position_with(self.given_cells()))
    }

    /// The cells that were open from the start because a position was given.
    fn given_cells(&self) -> &[Cell] {
        let before_moves =
            self.moves.first().map_or(self.trail.len(), |first| first.trail as usize);
        &self.trail[..if self.config.start().is_some() { 0 } else { before_moves }]
    }

    pub(crate) fn known_mines(&self) -> &[Cell] {
        &self.known_mines
    }

    /// The ruling of the move that has this index, from 0.
    pub(crate) fn ruling(&self, index: usize) -> Option<&Ruling> {
        self.rulings.get(&index)
    }

    /// The simplest proof that a cell is safe, if a few numbers make one. The game must be in play.
    pub(crate) fn short_proof(&self) -> Option<Proof> {
        self.solver_cache.short_proof(&self.position, &self.trail)
    }

    pub(crate) fn revision(&self) -> RevisionId {
        self.revision.id()
    }

    /// Each move, with the part of the trail that it opened.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Action, Cell, Range<usize>)> {
        let step =
            |(index, played): (usize, &Played)| (played.action, played.cell, self.trail_of(index));
        self.moves.iter().enumerate().map(step)
    }

    /// What could be seen before move `number`, without the flags. Moves count from 1.
    pub(crate) fn position_before(&self, number: usize) -> Position {
        self.position_with(&self.trail[..self.trail_of(number - 1).start])
    }

    fn position_with(&self, open: &[Cell]) -> Position {
        let mut position = self.position.with_only(open);
        self.known_mines.iter().for_each(|&cell| position.set(cell, MINE));
        position
    }

    fn trail_of(&self, index: usize) -> Range<usize> {
        let end = self.moves.get(index + 1).map_or(self.trail.len(), |next| next.trail as usize);
        self.moves[index].trail as usize..end
    }

    /// Whether the next reveal is safe wherever it falls, which the solver does not know.
    pub(crate) fn is_protected(&self) -> bool {
        self.status() == Status::Ready && self.config.rules.first != First::Any
    }

    pub(crate) fn check_in_play(&self) -> Result<()> {
        if self.is_over() {
            refuse!(GameOver, "the game is {}: undo, or start another with new", self.status());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn act(&mut self, action: Action, cell: Cell) -> Result<bool> {
        self.check_in_play()?;
        if self.mover.is_some() {
            self.ask_mover(action, cell);
        }
        self.act_without_mover(action, cell)
    }

    /// The game must be in play.
    #[inline]
    pub(crate) fn act_without_mover(&mut self, action: Action, cell: Cell) -> Result<bool> {
        if self.is_fair() {
            self.make_fair(action, cell);
        }
        self.apply(action, cell)
    }

    /// Makes a saved move again. Its ruling takes the place of the fair rule.
    pub(crate) fn act_by_ruling(
        &mut self,
        action: Action,
        cell: Cell,
        ruling: &Ruling,
    ) -> Result<()> {
        self.check_in_play()?;
        let opens = !self.cells_to_open(action, cell).is_empty();
        let index = self.moves();
        match ruling {
            Ruling::Protected if opens && self.trail.is_empty() => self.act(action, cell)?,
            Ruling::Changes(places) if opens && self.is_fair() => {
                let mut layout = self.layout()?.clone();
                let cells = places.iter().map(|&(x, y)| self.size().checked_cell(x, y));
                let cells: Vec<_> = cells.collect::<Result<_>>()?;
                cells.iter().for_each(|&cell| layout.toggle(cell));
                self.position.check_fit(&layout)?;
                if layout.mines() != self.config.mines {
                    refuse!(ImpossiblePosition, "the ruling would change the number of mines");
                }
                self.move_mines(cells);
                self.apply(action, cell)?
            }
            _ => refuse!("that ruling is not for this move: send it as save gave it"),
        };
        self.rulings.insert(index, ruling.clone());
        Ok(())
    }

    /// Lays or lifts a mine in each of `cells`, as a part of the next move.
    fn move_mines(&mut self, cells: Vec<Cell>) {
        if let Some(laid) = self.laid.as_mut().filter(|_| !cells.is_empty()) {
            laid.change(cells, self.moves.len());
        }
    }

    #[inline]
    fn apply(&mut self, action: Action, cell: Cell) -> Result<bool> {
        if !self.known_mines.is_empty() {
            // `open` opens only what the position has as hidden.
            for target in self.cells_to_open(action, cell) {
                self.position.set(target, HIDDEN);
            }
        }
        let trail = self.trail.len();
        match (action, self.shown(cell)) {
            (Action::Reveal, HIDDEN) => {
                self.lay_mines(cell)?;
                self.open([cell]);
            }
            (Action::Flag, HIDDEN) | (Action::Unflag, FLAG) => self.flip_flag(cell),
            (Action::Chord, _) if self.can_chord(cell) => self.open(self.size().neighbours(cell)),
            _ => return Ok(false),
        }
        self.moves.push(Played { action, cell, trail: trail as u32 });
        Ok(true)
    }

    /// The cells that a move would open by itself, before any cascade.
    fn cells_to_open(&self, action: Action, cell: Cell) -> Vec<Cell> {
        let mut cells = match action {
            Action::Reveal => vec![cell],
            Action::Chord if self.can_chord(cell) => self.size().neighbours(cell).into(),
            _ => Vec::new(),
        };
        cells.retain(|&cell| self.shown(cell) == HIDDEN);
        cells
    }

    /// What a cell shows while the game is in play.
    #[inline]
    fn shown(&self, cell: Cell) -> u8 {
        match self.position.symbol(cell) {
            MINE if self.flags.contains(&cell) => FLAG,
            MINE => HIDDEN,
            symbol => symbol,
        }
    }

    /// The move count after taking back `undone` moves.
    pub(crate) fn moves_without(&self, undone: usize) -> Result<usize> {
        let made = self.moves();
        let too_many = || error!(NothingToUndo, "cannot undo that many moves: the game has {made}");
        made.checked_sub(undone).ok_or_else(too_many)
    }

    /// Goes back to a move count that the game has had.
    pub(crate) fn rewind(&mut self, moves: usize) {
        self.revision.advance();
        self.solver_cache = SolverCache::default();
        while self.moves.len() > moves
            && let Some(Played { action, cell, trail }) = self.moves.pop()
        {
            if matches!(action, Action::Flag | Action::Unflag) {
                self.flip_flag(cell);
            }
            for opened in self.trail.drain(trail as usize..) {
                self.position.set(opened, HIDDEN);
            }
            if std::mem::take(&mut self.exploded) > 0 {
                self.known_mines.iter().for_each(|&cell| self.position.set(cell, MINE));
            }
            self.rulings.remove(&self.moves.len());
        }
        if self.trail.is_empty() && self.config.rules.first != First::Any {
            self.laid = None;
        }
        self.laid.iter_mut().for_each(|laid| laid.rewind(moves));
    }

    /// Where the mines were before the first move, once they are laid.
    pub(crate) fn first_layout(&self) -> Option<Layout> {
        let mut laid = self.laid.clone()?;
        laid.rewind(0);
        Some(laid.layout)
    }

    fn laid(&self) -> Result<&Laid> {
        match &self.laid {
            Some(laid) => Ok(laid),
            None => refuse!(NotPlaced, "there are no mines yet: they are laid by the first reveal"),
        }
    }

    fn lay_mines(&mut self, click: Cell) -> Result<()> {
        if let (None, Some(seed)) = (&self.laid, &self.seed) {
            let (layout, method) = deal(&self.config, seed, click)?;
            self.laid = Some(Laid::new(layout, Some(method)));
        }
        Ok(())
    }

    pub(crate) fn can_chord(&self, cell: Cell) -> bool {
        let around = self.size().neighbours(cell).map(|next| self.shown(next));
        let flags = around.iter().filter(|&&symbol| symbol == FLAG).count();
        self.position.number(cell) == Some(flags as u8) && around.contains(&HIDDEN)
    }

    fn flip_flag(&mut self, cell: Cell) {
        let had_flag = self.flags.remove(&cell);
        if !had_flag {
            self.flags.insert(cell);
        }
        if self.position.symbol(cell) != MINE {
            self.position.set(cell, if had_flag { HIDDEN } else { FLAG });
        }
    }

    /// Opens those of `cells` that are hidden, and cascades from any 0.
    fn open<const N: usize>(&mut self, cells: [Cell; N]) {
        let Self { laid: Some(Laid { layout, .. }), position, trail, exploded, config, .. } = self
        else {
            unreachable!("the mines are laid before a cell is opened");
        };
        let mut show = |cell: Cell, trail: &mut Vec<Cell>| {
            if position.symbol(cell) == HIDDEN {
                let mine = layout.has_mine(cell);
                position.set(cell, if mine { EXPLODED } else { b'0' + layout.number(cell) });
                *exploded += usize::from(mine);
                trail.push(cell);
            }
        };
        let mut next = trail.len();
        cells.into_iter().for_each(|cell| show(cell, trail));
        while config.rules.cascade && next < trail.len() {
            if layout.number(trail[next]) == 0 {
                config.size.neighbours(trail[next]).into_iter().for_each(|cell| show(cell, trail));
            }
            next += 1;
        }
    }
}

keywords! {
    /// What a move does to its cell. It prints as the protocol's command.
    pub enum Action {
        /// Opens it.
        Reveal = "reveal",
        /// Puts a flag on it.
        Flag = "flag",
        /// Takes its flag off.
        Unflag = "unflag",
        /// Opens its other neighbours, if it is a number with that many flags around it.
        Chord = "chord",
    }
}

/// One action on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    action: Action,
    x: usize,
    y: usize,
}

impl Move {
    /// An action on column `x` of row `y`.
    pub const fn new(action: Action, x: usize, y: usize) -> Self {
        Self { action, x, y }
    }

    /// What it does.
    pub const fn action(self) -> Action {
        self.action
    }

    /// The cell's column.
    pub const fn x(self) -> usize {
        self.x
    }

    /// The cell's row.
    pub const fn y(self) -> usize {
        self.y
    }
}

/// What a saved move says besides its cell, because playing it again would not show that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It was a protected first click, in the game that this one is a redealt copy of.
    Protected,
    /// In a fair game that was too hard to count, these cells gained or lost a mine before it.
    Changes(Vec<Point>),
}
