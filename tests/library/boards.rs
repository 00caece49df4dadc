//! No-guess boards, grades and 3BV.

use std::collections::{BTreeMap, BTreeSet};

use minewire::{ErrorCode, First, Game, Grade, Layout, Method, NoGuess, Setup};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{layout_text, mines_of, neighbours, seeded, slow_solver};

const KINDS: [(NoGuess, Option<Grade>); 4] = [
    (NoGuess::On, None),
    (NoGuess::Easy, Some(Grade::Easy)),
    (NoGuess::Medium, Some(Grade::Medium)),
    (NoGuess::Hard, Some(Grade::Hard)),
];

/// Has the slow solver confirm every kind of no-guess board, and returns the methods that made them.
fn confirm(setup: Setup, seeds: usize) -> Vec<Method> {
    let mut methods = Vec::new();
    for (noguess, wanted) in KINDS {
        for seed in 0..seeds {
            let game = Game::new(setup.noguess(noguess).start(3, 3), &seed.to_string()).unwrap();
            let (layout, stats) = (game.layout().unwrap(), game.stats().unwrap());
            let grade =
                slow_solver::grade(layout.width(), &mines_of(layout), 3 * layout.width() + 3);
            assert!(
                grade != Grade::Guess && wanted.is_none_or(|wanted| wanted == grade),
                "{setup:?} {seed}: {grade}"
            );
            assert_eq!(stats.grade(), Some(grade));
            assert_eq!(layout.to_string().matches('M').count(), game.position().mines());
            assert_eq!(game.position().number_at(3, 3), Some(0));
            methods.extend(stats.method());
        }
    }
    methods
}

#[test]
fn every_grade_works_at_every_preset() {
    for preset in [Setup::BEGINNER, Setup::INTERMEDIATE, Setup::EXPERT] {
        assert!(confirm(preset, 4).contains(&Method::Uniform));
    }
}

#[test]
fn repaired_boards_keep_their_promise() {
    for dense in [Setup::new(12, 12, 50), Setup::new(30, 16, 170)] {
        assert!(confirm(dense, 5).iter().all(|&method| method == Method::Repaired));
    }
}

#[test]
fn every_no_guess_layout_of_a_tiny_board_is_equally_likely() {
    let winnable: BTreeSet<_> = (0..1_u32 << 12)
        .filter(|bits| bits.count_ones() == 3 && bits & 0b11_0011 == 0)
        .map(|bits| (0..12).map(|cell| bits >> cell & 1 == 1).collect::<Vec<_>>())
        .filter(|mines| slow_solver::grade(4, mines, 0) != Grade::Guess)
        .collect();
    let mut counts = BTreeMap::<_, f64>::new();
    for seed in 0..300 * winnable.len() {
        let layout =
            Setup::new(4, 3, 3).noguess(NoGuess::On).start(0, 0).deal(&seed.to_string()).unwrap();
        *counts.entry(mines_of(&layout)).or_default() += 1.0;
    }
    assert!(winnable.len() > 5 && counts.keys().eq(&winnable));
    let chi_squared: f64 = counts.values().map(|count| (count - 300.0).powi(2) / 300.0).sum();
    let freedom = winnable.len() as f64 - 1.0;
    assert!(
        chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
        "{chi_squared} on {freedom} degrees"
    );
}

#[test]
fn a_sixth_of_expert_boards_need_no_guess() {
    let setup = Setup::EXPERT.first(First::Zero).start(3, 3);
    let grade =
        |seed: u32| Game::new(setup, &seed.to_string()).unwrap().stats().unwrap().grade().unwrap();
    let winnable = (0..10_000).filter(|&seed| grade(seed) != Grade::Guess).count();
    assert!((1520..1800).contains(&winnable), "{winnable}");
}

#[test]
fn a_request_that_no_board_meets_fails_and_changes_nothing() {
    let mut game = Game::new(Setup::new(2, 5, 3).noguess(NoGuess::On), "1").unwrap();
    game.flag(0, 1).unwrap();
    assert_eq!(game.reveal(0, 0).unwrap_err().code(), ErrorCode::GenerationFailed);
    assert_eq!((game.moves(), game.board().concat()), (1, "..F.......".into()));
    assert_eq!(game.layout().unwrap_err().code(), ErrorCode::NotPlaced);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn grades_agree_with_the_slow_solver(width in 2..9_usize, height in 5..9_usize, percent in 5..35_usize, seed: u32) {
        let setup = Setup::new(width, height, width * height * percent / 100).first(First::Zero).start(0, 0);
        let game = Game::new(setup, &seed.to_string()).unwrap();
        let expected = slow_solver::grade(width, &mines_of(game.layout().unwrap()), 0);
        prop_assert_eq!(game.stats().unwrap().grade(), Some(expected));
    }

    #[test]
    fn bbbv_is_the_clicks_that_a_perfect_player_makes(width in 1..40_usize, cells in vec(prop::bool::weighted(0.15), 40..200)) {
        let height = cells.len() / width;
        let mines = &cells[..width * height];
        let layout: Layout = layout_text(width, mines).parse().unwrap();
        let mut game = Game::load(layout.clone()).unwrap();
        let is_zero = |cell: &usize| neighbours(width, height, *cell).all(|next| !mines[next]);
        let safe = || (0..mines.len()).filter(|&cell| !mines[cell]);
        for cell in safe().filter(is_zero) {
            _ = game.reveal(cell % width, cell / width);
        }
        prop_assert_eq!((layout.openings(), game.stats().unwrap().solved_bbbv()), (game.moves(), game.moves()));

        let mut lone: BTreeSet<_> = safe().filter(|cell| game.position().number_at(cell % width, cell / width).is_none()).collect();
        prop_assert_eq!(layout.bbbv(), game.moves() + lone.len());
        let mut islands = 0;
        while let Some(first) = lone.pop_first() {
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                pending.extend(neighbours(width, height, cell).filter(|next| lone.remove(next)));
            }
            islands += 1;
        }
        prop_assert_eq!(layout.islands(), islands);
    }
}
