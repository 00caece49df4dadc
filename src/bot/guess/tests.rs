//! The choice of a guess, in whole games.

use super::choice::Finalist;
use crate::board::Cell;
use crate::bot::network::{Networks, Survey};
use crate::bot::{Guesser, LookAhead, Reason, Strategy, play_through};
use crate::deal::Setup;
use crate::solver::{Budget, Count, Knowledge};

/// Calls `check` with each look-ahead of some expert games, and the cell that `strong` chose.
fn for_each_look_ahead(mut check: impl FnMut(&Count, &mut Knowledge, Cell)) {
    for seed in 0..100 {
        let layout = Setup::EXPERT.start(0, 0).deal(&seed.to_string()).unwrap();
        play_through(&layout, layout.size().cell(0, 0), |count, known| {
            let (cell, reason) = Guesser::new(&Strategy::STRONG, count, known).guess();
            if reason == Reason::LookAhead {
                check(count, known, cell);
            }
            cell
        });
    }
}

/// Two expert games in five pass through this position, so a slip here costs more than any other.
/// Playouts put a corner a sixth of a point ahead of the cell two along the edge.
#[test]
fn a_1_in_the_first_corner_is_followed_by_another_corner() {
    let mut known = Knowledge::new(Setup::EXPERT.check_size().unwrap(), 99);
    known.open(known.size().cell(0, 0), 1);
    let mut budget = Budget::ANALYSIS;
    let count = known.count(&mut budget).ok().unwrap();
    for strategy in [Strategy::FAST, Strategy::STRONG] {
        let (cell, _) = Guesser::new(&strategy, &count, &mut known).guess();
        assert!([(29, 0), (0, 15), (29, 15)].contains(&known.size().xy(cell)));
    }
}

#[test]
fn pruning_loses_little_beside_two_looks_at_every_cell() {
    let (networks, mut positions, mut lost) = (Networks::built_in(), 0.0, 0.0);
    for_each_look_ahead(|count, known, chosen| {
        let cells = Survey::new(count, known).promising(40);
        let mut score = |cell| {
            let (mut look, mut budget) = (LookAhead::new(cell, count, known), Budget::ANALYSIS);
            let mut finalist = Finalist::of(&mut look, networks, known, &mut budget).unwrap();
            while !finalist.unsure.is_empty() {
                finalist.look_again(networks, known, &mut budget);
            }
            look.score
        };
        let live = cells.iter().filter(|prospect| prospect.is_live());
        let best = live.map(|prospect| score(prospect.cell)).fold(0.0, f32::max);
        (positions, lost) = (positions + 1.0, lost + (1.0 - score(chosen) / best).max(0.0));
    });
    assert!(positions > 200.0 && lost / positions < 0.0004, "{lost} in {positions}");
}
