//! Guessing.

use minewire::{Effort, First, Game, Hint, HintKind, Position, Setup, Status};
use proptest::prelude::*;

use crate::seeded;
use crate::slow_solver::{Oracle, layouts};
use crate::solver::positions;

/// Checks that a guess wins as many layouts as any, and says how many. Returns whether it was one.
fn guesses_perfectly(position: &Position) -> bool {
    let Some(hint) = position.hint().ok().filter(|hint| hint.kind() == HintKind::Guess) else {
        return false;
    };
    let rows = crate::rows_of(position);
    let layouts = layouts(&rows, position.mines());
    if layouts.len() > 160 {
        return false;
    }
    let mut oracle = Oracle::new(&rows, &layouts);
    let best = oracle.best_wins();
    assert_eq!(oracle.wins_after(hint.y() * position.width() + hint.x()), best, "{position}");
    let chance = best as f64 / layouts.len() as f64;
    assert!((hint.win_chance().unwrap() - chance).abs() < 1e-12, "{position}");
    true
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn the_endgame_matches_exhaustive_play((rows, mines) in positions(15)) {
        guesses_perfectly(&Position::parse(&rows.join("/"), mines).unwrap());
    }
}

#[test]
fn the_endgame_matches_exhaustive_play_on_more_than_16_cells() {
    for (width, height) in [(5, 4), (6, 4), (7, 3), (11, 2), (7, 5), (12, 3)] {
        for at in [0, 1, width + 1] {
            let symbols = (0..width * height).map(|cell| if cell == at { '1' } else { '.' });
            let position = Position::parse(&crate::rows(width, symbols).join("/"), 2).unwrap();
            let is_checked = guesses_perfectly(&position);
            assert!(is_checked || at > width, "{position}");
        }
    }
}

#[test]
fn an_unavoidable_chain_is_taken_on_its_better_side() {
    let chains = [
        "...../..2../1113./0002.",
        "...../..3../11111/00000",
        "0001./1223./...../....2",
        "..111/122../02.5./02...",
        "...../..4../112.2/00111",
    ];
    for rows in chains {
        assert!(guesses_perfectly(&Position::parse(rows, 6).unwrap()));
    }
}

/// Plays by hints, and returns each guess with whether it hit a mine.
fn guesses(game: &mut Game) -> Vec<(Hint, bool)> {
    let mut guesses = Vec::new();
    while game.auto().is_ok()
        && let Ok(hint) = game.hint()
    {
        game.reveal(hint.x(), hint.y()).unwrap();
        guesses.push((hint, game.status() == Status::Lost));
    }
    guesses
}

/// Checks that in each third of the scale, things happened about as often as they were said to.
fn assert_calibrated(forecasts: &[(f64, bool)], top: f64) {
    for third in 0..3 {
        let band: Vec<_> =
            forecasts.iter().filter(|(p, _)| ((p / top * 3.0) as usize).min(2) == third).collect();
        let miss: f64 = band.iter().map(|&&(p, happened)| p - f64::from(happened)).sum();
        let spread = band.iter().map(|(p, _)| p * (1.0 - p)).sum::<f64>().sqrt();
        assert!(
            band.len() > 30 && miss.abs() < 3.5 * spread,
            "band {third} of {} is off by {miss}",
            band.len()
        );
    }
}

#[test]
fn probability_and_win_chance_are_calibrated() {
    let (mut risks, mut chances) = (Vec::new(), Vec::new());
    for seed in 0..2500 {
        let mut game =
            Game::new(Setup::new(8, 8, 13).first(First::Zero), &seed.to_string()).unwrap();
        let guesses = guesses(&mut game);
        risks.extend(guesses.iter().map(|(hint, hit)| (hint.probability(), *hit)));
        let first_solved = guesses.iter().find_map(|(hint, _)| hint.win_chance());
        chances.extend(first_solved.map(|chance| (chance, game.status() == Status::Won)));
    }
    assert_calibrated(&risks, 0.5);
    assert_calibrated(&chances, 1.0);
}

#[test]
fn auto_guesses_as_hint_does() {
    for seed in 0..30 {
        let [mut by_hints, mut by_auto] =
            [(); 2].map(|()| Game::new(Setup::EXPERT, &seed.to_string()).unwrap());
        guesses(&mut by_hints);
        by_auto.auto_guess().unwrap();
        assert_eq!(by_hints.board(), by_auto.board());
    }
}

#[test]
fn it_plays_any_size_and_rules_to_the_end() {
    let sizes = [
        (1, 1, 0),
        (1, 9, 3),
        (9, 1, 3),
        (2, 2, 3),
        (2, 30, 14),
        (8, 8, 50),
        (33, 33, 200),
        (120, 90, 1900),
        (300, 2, 60),
    ];
    for (width, height, mines) in sizes {
        for (first, cascade) in [(First::Any, true), (First::Safe, false)] {
            for seed in 0..6 {
                let mut game = Game::new(
                    Setup::new(width, height, mines).first(first).cascade(cascade),
                    &seed.to_string(),
                )
                .unwrap();
                game.auto_guess().unwrap();
                assert!(game.is_over());
            }
        }
    }
}

#[test]
fn it_plays_to_the_end_where_it_cannot_count() {
    // Every second cell of every second row is open, which joins the whole board into one mesh.
    let mut game =
        Game::new(Setup::new(90, 90, 3200).first(First::Any).cascade(false), "mesh").unwrap();
    let layout = game.layout().unwrap().clone();
    let mesh = (0..45 * 45).map(|cell| (cell % 45 * 2, cell / 45 * 2));
    mesh.filter(|&(x, y)| !layout.is_mine(x, y)).for_each(|(x, y)| _ = game.reveal(x, y));
    game.auto().unwrap();
    assert!(game.status() == Status::Playing && !game.hint().unwrap().is_exact());
    game.auto_guess().unwrap();
    assert!(game.is_over());
}

#[test]
fn a_games_hints_depend_on_its_position_alone() {
    for seed in 0..40 {
        let mut game =
            Game::new(Setup::new(20, 12, 20 + seed).start(5, 5), &seed.to_string()).unwrap();
        let layout = game.layout().unwrap().clone();
        for turn in 0.. {
            let Ok(hint) = game.hint_with(Effort::Fast) else { break };
            assert_eq!(hint, game.clone().hint_with(Effort::Fast).unwrap());
            if !hint.clues().is_empty() && hint.clues().len() < 3 {
                assert_eq!(hint, game.position().hint().unwrap());
            }
            // Cells are opened out of turn too, and moves are taken back.
            let (x, y) = (turn * 7 % 20, turn * 5 % 12);
            match turn % 9 {
                3 if !layout.is_mine(x, y) => drop(game.reveal(x, y)),
                8 => game.undo(1).unwrap(),
                _ => drop(game.reveal(hint.x(), hint.y())),
            }
        }
    }
}
