//! Moves the mine away from a guessed cell, so that a playout (a simulated game) can go on.

use crate::board::{Cell, Layout};
use crate::rng::splitmix64;
use crate::solver::{Budget, Fact, Knowledge, Logic};

/// A layout that fits the position, has no mine in `guess`, and is as close to `layout` as possible.
/// If `layout` is a fair draw from those that fit, this is a fair draw from those with `guess` safe.
///
/// It finds random numbers that would have dealt the frontier as it is. Then it deals the frontier
/// again with the same numbers, but with `guess` safe. Last, it adds or removes mines in the interior
/// to restore the total. `salt` seeds the random numbers. `None` if a position is too hard to count.
pub fn resample(layout: &Layout, known: &mut Knowledge, guess: Cell, salt: u64) -> Option<Layout> {
    let mut resampled = layout.clone();
    if !layout.has_mine(guess) {
        return Some(resampled);
    }
    let size = known.size();
    let (mut frontier, interior): (Vec<_>, Vec<_>) = known
        .unknown_cells()
        .filter(|&cell| cell != guess)
        .partition(|&cell| known.link_count(cell) > 0);
    frontier.sort_by_cached_key(|&cell| size.squared_distance(cell, guess));

    let mut state = mix(salt ^ known.unknown() as u64, guess);
    let mut draws = Vec::new();
    deal(known, (guess, true), &frontier, |cell, risk| {
        let draw = (splitmix64(&mut state) >> 16) as f64 / (1_u64 << 48) as f64;
        let mine = layout.has_mine(cell);
        // A draw below `risk` means a mine, so scale this one into the range that matches `layout`.
        draws.push(if mine { draw * risk } else { risk + draw * (1.0 - risk) });
        mine
    })?;
    let mut draws = draws.into_iter();
    resampled.toggle(guess);
    deal(known, (guess, false), &frontier, |cell, risk| {
        let mine = draws.next().expect("each cell has a draw") < risk || risk == 1.0;
        if mine != resampled.has_mine(cell) {
            resampled.toggle(cell);
        }
        mine
    })?;
    while resampled.mines() != layout.mines() {
        let has_surplus = resampled.mines() > layout.mines();
        // The order depends on the salt alone, so playouts of different guesses change the same cell.
        let choices = interior.iter().filter(|&&cell| resampled.has_mine(cell) == has_surplus);
        let cell = choices.min_by_key(|&&cell| mix(salt, cell));
        resampled.toggle(*cell.expect("the count left room in the interior"));
    }
    Some(resampled)
}

/// Supposes that `given` is a mine or is safe. Then `is_mine` decides each of `cells` in turn, from
/// its chance of being a mine after the earlier decisions. `known` is restored at the end.
fn deal(
    known: &mut Knowledge,
    (given, mine): (Cell, bool),
    cells: &[Cell],
    mut is_mine: impl FnMut(Cell, f64) -> bool,
) -> Option<()> {
    known.suppose(|known| {
        known.prove(given, mine);
        for &cell in cells {
            known.deduce(Logic::OneNumber);
            if known.fact(cell) == Fact::Unknown {
                let mut budget = Budget::ANALYSIS;
                let count = known.count(&mut budget).ok()?;
                known.prove(cell, is_mine(cell, count.probability(cell)));
            } else {
                // A proved cell is passed too, so that both deals use the same draw for each cell.
                is_mine(cell, f64::from(known.fact(cell) == Fact::Mine));
            }
        }
        Some(())
    })
}

/// A hash of `key` and `cell` together.
pub fn mix(key: u64, cell: Cell) -> u64 {
    let mut state = key ^ ((cell.index() as u64) << 32);
    splitmix64(&mut state)
}

#[test]
fn every_layout_with_the_guess_safe_is_as_likely() {
    use crate::board::Position;
    use crate::deal::{First, Setup};

    // One mine is among the five cells around the 1, and two are among the other six.
    let position = Position::parse(".1../..../....", 3).unwrap();
    let (size, mut known) = (position.size(), Knowledge::of(&position));
    let (number, setup) = (size.cell(1, 0), Setup::new(4, 3, 3).first(First::Any));
    for (guess, layouts) in [(size.cell(0, 0), 4 * 15), (size.cell(3, 2), 5 * 10)] {
        let mut tally = std::collections::BTreeMap::new();
        let dealt = (0..).map(|seed: u64| (seed, setup.deal(&seed.to_string()).unwrap()));
        let fitting = dealt.filter(|(_, layout)| layout.number(number) == 1);
        for (mut seed, layout) in fitting.take(400 * layouts) {
            let resampled = resample(&layout, &mut known, guess, splitmix64(&mut seed)).unwrap();
            assert!(!resampled.has_mine(guess));
            assert_eq!((resampled.number(number), resampled.mines()), (1, 3));
            *tally.entry(resampled.to_string()).or_insert(0) += 1;
        }
        assert_eq!(tally.len(), layouts);
        assert!(tally.values().all(|count| (330..470).contains(count)), "{tally:?}");
    }
}
