//! 50/50s that no number can ever resolve. Taking one at once costs nothing, and its number may help.

use crate::board::Cell;
use crate::solver::{Count, Fact, Knowledge};

/// Longer chains are too rare to look for.
const LONGEST_CHAIN: usize = 16;

pub fn exists(count: &Count, known: &Knowledge) -> bool {
    if twins(count, known).next().is_some() {
        return true;
    }
    // A chain of two cells is a pair of twins. Any other has at least four cells of risk 1/2.
    let is_even = |risk: f64| (risk - 0.5).abs() < 1e-9;
    let even = count.groups().filter(|&(cells, risk)| is_even(risk) && cells.len() == 1);
    let even: Vec<_> = even.map(|(cells, _)| cells[0]).collect();
    let numbers = even.iter().flat_map(|&cell| known.links(cell));
    even.len() >= 4 && chain_through(known, numbers).is_some()
}

/// *Twins* are two cells that hold at most one mine, and that no number could tell apart. Either
/// both are safe, or they are a 50/50 that will never be resolved.
pub fn twins(count: &Count, known: &Knowledge) -> impl Iterator<Item = (Cell, Cell)> {
    let holds_one = |cells: &&[Cell]| cells.len() > 1 && known.has_number_lacking_one(cells[0]);
    let in_doubt = count.groups().filter(|&(_, risk)| 0.0 < risk && risk < 1.0);
    let pairs = in_doubt.map(|(cells, _)| cells).filter(holds_one).flat_map(pairs_in);
    pairs.filter(|&(a, b)| is_unseen_without(known, a, b) && is_unseen_without(known, b, a))
}

/// Whether no cell that is next to `own`, and not to `other`, can ever show a number.
fn is_unseen_without(known: &Knowledge, own: Cell, other: Cell) -> bool {
    let size = known.size();
    let is_no_help = |next| is_blind(known, next) || size.are_within_one(next, other);
    size.neighbours(own).into_iter().all(is_no_help)
}

pub fn is_twin(count: &Count, known: &Knowledge, cell: Cell) -> bool {
    twins(count, known).any(|(a, b)| a == cell || b == cell)
}

/// Whether a cell is known never to show a number.
fn is_blind(known: &Knowledge, cell: Cell) -> bool {
    matches!(known.fact(cell), Fact::Mine | Fact::Wall)
}

pub fn pairs_in(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    (0..cells.len())
        .flat_map(move |first| cells[first + 1..].iter().map(move |&second| (cells[first], second)))
}

/// A *chain* is a series of numbers that each lack one mine in two cells. Its cells form two *sides*,
/// of which one is all mines. This finds a chain whose sides no number can tell apart, and returns a
/// cell of each side. The two are equally safe, but one may show a more useful number.
pub fn chain(known: &Knowledge) -> Option<[Cell; 2]> {
    chain_through(known, known.frontier().iter())
}

pub fn is_in_chain(known: &Knowledge, cell: Cell) -> bool {
    chain_through(known, known.links(cell)).is_some()
}

fn chain_through(known: &Knowledge, numbers: impl Iterator<Item = Cell>) -> Option<[Cell; 2]> {
    let is_link = |&number: &Cell| known.link_count(number) == 2;
    let mut chain = Vec::new();
    for number in numbers.filter(is_link) {
        // The numbers of one chain usually follow each other. Do not try the same chain again.
        if known.links(number).all(|cell| chain.iter().any(|&(tried, _)| tried == cell)) {
            continue;
        }
        chain.clear();
        chain.extend(known.links(number).zip([1, -1]));
        let mut followed = 0;
        while followed < chain.len().min(LONGEST_CHAIN) {
            let (cell, side) = chain[followed];
            for next in known.links(cell).filter(is_link).flat_map(|link| known.links(link)) {
                if chain.iter().all(|&(listed, _)| listed != next) {
                    chain.push((next, -side));
                }
            }
            followed += 1;
        }
        if followed < LONGEST_CHAIN && look_alike(known, &chain) {
            return Some([chain[0].0, chain[1].0]);
        }
    }
    None
}

/// Whether mines on side 1 of `cells` and mines on side -1 give the same total, and the same number
/// in every other cell that is open or ever could be.
fn look_alike(known: &Knowledge, cells: &[(Cell, i32)]) -> bool {
    let size = known.size();
    let can_show =
        |&cell: &Cell| !is_blind(known, cell) && cells.iter().all(|&(own, _)| own != cell);
    let balance = |onlooker: Cell| -> i32 {
        let touching = cells.iter().filter(|&&(cell, _)| size.are_within_one(cell, onlooker));
        touching.map(|(_, side)| side).sum()
    };
    let mut onlookers = cells.iter().flat_map(|&(cell, _)| size.neighbours(cell)).filter(can_show);
    cells.iter().map(|(_, side)| side).sum::<i32>() == 0 && onlookers.all(|cell| balance(cell) == 0)
}
