//! Guesses that nothing can ever spare us. Making one at once costs nothing, and its number may help.

use crate::board::Cell;
use crate::solver::{Count, Fact, Knowledge};

/// Longer chains are too rare to look for.
const LONGEST_CHAIN: usize = 16;

pub fn exists(count: &Count, known: &Knowledge) -> bool {
    // A chain of two cells is a pair of twins. A longer one has at least four, each an even chance.
    let is_even = |&(_, risk): &(&[Cell], f64)| (risk - 0.5).abs() < 1e-9;
    let even = || {
        count
            .groups()
            .filter(is_even)
            .filter(|(cells, _)| cells.len() == 1)
            .map(|(cells, _)| cells[0])
    };
    twins(count, known).next().is_some()
        || even().nth(3).is_some()
            && chain_through(known, even().flat_map(|cell| known.links(cell))).is_some()
}

/// The pairs of cells that hold at most one mine, and that no other cell could tell apart. Either
/// both are safe, or they are an even chance that will never get better.
pub fn twins(count: &Count, known: &Knowledge) -> impl Iterator<Item = (Cell, Cell)> {
    let holds_one = |cells: &&[Cell]| cells.len() > 1 && known.has_number_lacking_one(cells[0]);
    let in_doubt = count.groups().filter(|&(_, risk)| 0.0 < risk && risk < 1.0);
    let pairs = in_doubt.map(|(cells, _)| cells).filter(holds_one).flat_map(pairs_in);
    pairs.filter(|&(a, b)| is_unseen_without(known, a, b) && is_unseen_without(known, b, a))
}

/// Whether no cell that is next to `own`, and not to `other`, can ever show a number.
fn is_unseen_without(known: &Knowledge, own: Cell, other: Cell) -> bool {
    let size = known.size();
    size.neighbours(own)
        .iter()
        .all(|&next| is_blind(known, next) || size.are_within_one(next, other))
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

/// A cell on each side of a chain of numbers that each lack one mine in two cells, and whose two
/// solutions look alike. The sides are as safe as each other, but their numbers differ in use.
pub fn chain(known: &Knowledge) -> Option<[Cell; 2]> {
    chain_through(known, known.frontier().iter())
}

pub fn is_in_chain(known: &Knowledge, cell: Cell) -> bool {
    chain_through(known, known.links(cell)).is_some()
}

fn chain_through(known: &Knowledge, numbers: impl Iterator<Item = Cell>) -> Option<[Cell; 2]> {
    let is_link = |&number: &Cell| known.link_count(number) == 2;
    let mut chain = Vec::new();
    numbers.filter(is_link).find_map(|number| {
        // A chain's numbers come close together, and one try is enough.
        if known.links(number).all(|cell| chain.iter().any(|&(tried, _)| tried == cell)) {
            return None;
        }
        chain.clear();
        chain.extend(known.links(number).zip([1, -1]));
        for at in 0..LONGEST_CHAIN {
            let Some(&(cell, side)) = chain.get(at) else {
                return look_alike(known, &chain).then_some([chain[0].0, chain[1].0]);
            };
            for next in known.links(cell).filter(is_link).flat_map(|link| known.links(link)) {
                if chain.iter().all(|&(listed, _)| listed != next) {
                    chain.push((next, -side));
                }
            }
        }
        None
    })
}

/// Whether mines on side 1 of `cells` and mines on side -1 give the same total, and the same number
/// in every other cell that is open or ever could be.
fn look_alike(known: &Knowledge, cells: &[(Cell, i32)]) -> bool {
    let size = known.size();
    let can_show =
        |&cell: &Cell| !is_blind(known, cell) && cells.iter().all(|&(own, _)| own != cell);
    let balance = |onlooker: Cell| -> i32 {
        cells
            .iter()
            .filter(|&&(cell, _)| size.are_within_one(cell, onlooker))
            .map(|(_, side)| side)
            .sum()
    };
    let mut onlookers = cells.iter().flat_map(|&(cell, _)| size.neighbours(cell)).filter(can_show);
    cells.iter().map(|(_, side)| side).sum::<i32>() == 0 && onlookers.all(|cell| balance(cell) == 0)
}
