//! Quick estimates about single cells, made from the probabilities as if they were independent.
//! A cell's *risk* is its chance of being a mine, and its *safety* is 1 minus that.

use super::Network;
use super::features::{CandidateInputs, Stage};
use crate::board::{Cell, Grid};
use crate::solver::{Count, Fact, Knowledge, Overlap, Pairing};

/// A candidate's safety is at least this share of the safest cell's.
const NEAR_BEST: f32 = 0.8;

/// A counted position.
pub struct Survey<'a> {
    pub count: &'a Count,
    pub known: &'a Knowledge,
    /// The chance that each cell will never show a number, so the wall counts as a mine. The grid is
    /// padded with zeros for vector loads.
    pub risk: Grid<f32>,
}

/// What opening a cell might bring.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub cell: Cell,
    pub risk: f32,
    /// The mask of its unknown neighbours.
    pub unknown: u8,
    /// The mask of those that it *watches*: its number would tell something new about them.
    pub informative: u8,
    /// The chance that those are all safe, and that they are all mines.
    pub clear: f32,
    pub full: f32,
    /// The chance that all its unknown neighbours are safe.
    pub zero: f32,
    /// How much its number can vary.
    pub variance: f32,
    pub is_inside_number: bool,
}

impl Prospect {
    /// A rough measure of how good a guess this is, which picks the cells for the policy to rank.
    pub fn promise(&self) -> f32 {
        let bonus = 0.2 * self.clear + 0.03 * f32::from(self.is_inside_number);
        (1.0 - self.risk) * if self.is_live() { 1.0 + bonus } else { 0.5 }
    }

    /// Whether it can show more than one number.
    pub fn is_live(&self) -> bool {
        self.variance > 0.0
    }
}

impl<'a> Survey<'a> {
    pub fn new(count: &'a Count, known: &'a Knowledge) -> Self {
        Self { count, known, risk: count.blindness(known) }
    }

    pub fn prospect(&self, cell: Cell) -> Prospect {
        let Overlap { unknown, informative, is_inside_number } = self.known.overlap(cell);
        let is_live = f32::from(informative != 0);
        let (mut clear, mut full, mut variance) = (is_live, is_live, 0.0);
        for risk in self.risks(cell, informative) {
            clear *= 1.0 - risk;
            full *= risk;
            variance += risk * (1.0 - risk);
        }
        let zero = if informative == unknown { clear } else { 0.0 };
        Prospect {
            cell,
            risk: self.risk[cell],
            unknown,
            informative,
            clear,
            full,
            zero,
            variance,
            is_inside_number,
        }
    }

    /// The chance that a cell's number and one other number together prove some cell safe. That
    /// happens if the cells that touch only one of them are all mines, and those of the other all safe.
    pub fn pair_chance(&self, cell: Cell) -> f32 {
        let mut failure = 1.0;
        for Pairing { number, only_ours, only_theirs } in self.known.pairings(cell) {
            let (ours, theirs) = (self.risks(cell, only_ours), self.risks(number, only_theirs));
            let need = self.known.need(number) as u32;
            let theirs_clear = match need {
                1 => 1.0 - theirs.clone().sum::<f32>(),
                _ => theirs.clone().map(|risk| 1.0 - risk).product(),
            };
            let mut chance = ours.clone().product::<f32>() * theirs_clear;
            if only_ours != 0 && only_theirs.count_ones() <= need {
                chance += ours.map(|risk| 1.0 - risk).product::<f32>() * theirs.product::<f32>();
            }
            failure *= 1.0 - chance.clamp(0.0, 1.0);
        }
        1.0 - failure
    }

    /// The chance that two cells that share a side are *twins*: that none of the six cells beyond their
    /// ends, which alone could tell them apart, will ever show a number.
    pub fn twin_chance(&self, a: Cell, b: Cell) -> f32 {
        let along = b.index() as i32 - a.index() as i32;
        let across = if along.abs() == 1 { self.known.size().stride() as i32 } else { 1 };
        let is_blind = |middle: Cell| {
            self.risk[middle.plus(-across)] * self.risk[middle] * self.risk[middle.plus(across)]
        };
        is_blind(a.plus(-along)) * is_blind(b.plus(along))
    }

    /// The risks of some of a cell's neighbours.
    pub fn risks(&self, cell: Cell, mask: u8) -> impl Iterator<Item = f32> + Clone {
        self.known.around(cell, mask).map(|next| self.risk[next])
    }

    /// The frontier's groups that are not proved either way.
    pub fn unproved_groups(&self) -> impl Iterator<Item = (&'a [Cell], f32)> + use<'a> {
        let groups = self.count.groups().filter(|&(_, risk)| 0.0 < risk && risk < 1.0);
        groups.map(|(cells, risk)| (cells, risk as f32))
    }

    /// Whether a cell is next to one that is proved safe and still hidden.
    pub fn touches_safe(&self, cell: Cell) -> bool {
        let is_safe = |&next: &Cell| self.known.fact(next) == Fact::Safe;
        !self.known.safe().is_empty() && self.known.size().neighbours(cell).iter().any(is_safe)
    }

    pub fn is_on_edge(&self, cell: Cell) -> bool {
        let [_, above, _, left, right, _, below, _] = self.known.size().neighbours(cell);
        [above, left, right, below].iter().any(|&next| self.known.fact(next) == Fact::Wall)
    }

    /// How many cells in it is from the nearest edge, and from the nearest corner.
    pub fn distances(&self, cell: Cell) -> (usize, usize) {
        let size = self.known.size();
        let (x, y) = size.xy(cell);
        let (x, y) = (x.min(size.width() - 1 - x), y.min(size.height() - 1 - y));
        (x.min(y), x.max(y))
    }

    /// The corners that are in the interior.
    pub fn free_corners(&self) -> impl Iterator<Item = Cell> {
        let size = self.known.size();
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let corners =
            [(0, 0), (0, bottom), (right, 0), (right, bottom)].map(|(x, y)| size.cell(x, y));
        corners.into_iter().filter(|&cell| self.known.is_interior(cell))
    }

    /// The `most` unproved cells with the greatest promise, best first.
    pub fn promising(&self, most: usize) -> Vec<Prospect> {
        let risk = self.count.interior_probability() as f32;
        let interior = (self.count.interior() > 0 && 0.0 < risk && risk < 1.0).then_some(risk);
        let least =
            self.unproved_groups().map(|(_, risk)| risk).chain(interior).fold(1.0, f32::min);
        let is_near_best = |risk: f32| 1.0 - risk >= NEAR_BEST * (1.0 - least);
        let frontier = self.unproved_groups().filter(|&(_, risk)| is_near_best(risk));
        let mut cells: Vec<_> = frontier.flat_map(|(cells, _)| cells).copied().collect();
        if interior.is_some_and(is_near_best) {
            self.add_distinct_interior(&mut cells);
        }
        let mut ranked: Vec<_> = cells.into_iter().map(|cell| self.prospect(cell)).collect();
        ranked
            .sort_unstable_by(|a, b| b.promise().total_cmp(&a.promise()).then(a.cell.cmp(&b.cell)));
        ranked.truncate(most);
        ranked
    }

    /// The hidden cells that are proved safe.
    pub fn safe_prospects(&self) -> impl Iterator<Item = Prospect> {
        self.known.hidden_safe().map(|cell| self.prospect(cell))
    }

    /// Deep in the interior one cell is like another, and no better than one on the edge. That
    /// leaves the corners, one cell of the edge, and the cells that border on something.
    fn add_distinct_interior(&self, cells: &mut Vec<Cell>) {
        let (size, mut has_edge_cell) = (self.known.size(), false);
        for cell in size.cells().filter(|&cell| self.known.is_interior(cell)) {
            let (_, interior) = self.known.unknown_around(cell);
            let is_wall = |next: &&Cell| self.known.fact(**next) == Fact::Wall;
            let walls = size.neighbours(cell).iter().filter(is_wall).count() as u8;
            let (is_corner, borders_something) = (walls >= 5, interior + walls < 8);
            if is_corner || borders_something {
                cells.push(cell);
            } else if walls > 0 && !has_edge_cell {
                cells.push(cell);
                has_edge_cell = true;
            }
        }
    }
}

/// A cell with less than this share of the greatest promise is hardly ever the best.
const LEAST_PROMISE: f32 = 0.86;

/// A guess and its predicted look-ahead score, up to a factor that is the same for all guesses.
#[derive(Clone, Copy)]
pub struct Favourite {
    pub cell: Cell,
    pub score: f32,
}

impl Survey<'_> {
    /// The live cells among the `most` with the greatest promise, each with its features.
    pub fn shortlist(&self, most: usize) -> impl Iterator<Item = (Cell, CandidateInputs)> {
        let (prospects, stage) = (self.promising(most), Stage::of(self));
        let least = prospects.first().map_or(0.0, |first| LEAST_PROMISE * first.promise());
        let serious =
            prospects.into_iter().filter(move |cell| cell.is_live() && cell.promise() >= least);
        serious.map(move |prospect| (prospect.cell, self.candidate_features(stage, prospect)))
    }

    /// The same cells, best first.
    pub fn favourites(&self, policy: &Network, most: usize) -> Vec<Favourite> {
        let scored = self.shortlist(most).map(|(cell, features)| Favourite {
            cell,
            score: (1.0 - self.risk[cell]) * policy.apply(&features),
        });
        let mut favourites: Vec<_> = scored.collect();
        favourites.sort_by(|a, b| b.score.total_cmp(&a.score));
        favourites
    }
}
