//! Evaluations and samples, against lists of every layout.

use std::collections::{BTreeMap, BTreeSet};

use minewire::{
    Effort, Engine, ErrorCode, First, Game, Layout, LoadOptions, Position, Reason, Setup, Status,
};
use proptest::prelude::*;

use crate::slow_solver::{Oracle, for_each_fit, layouts, sums};
use crate::solver::{positions, scattered};
use crate::{ask, neighbours, rows_of, seeded};

/// A hidden cell's progress and whether it is dead, from every layout.
fn prospects(rows: &[String], layouts: &[Vec<usize>], cell: usize) -> (f64, bool) {
    let hidden = sums(rows).0;
    let mut by_number = BTreeMap::<usize, Vec<_>>::new();
    for mines in layouts.iter().filter(|mines| !mines.contains(&cell)) {
        let around = neighbours(rows[0].len(), rows.len(), cell);
        by_number
            .entry(around.filter(|next| mines.contains(next)).count())
            .or_default()
            .push(mines);
    }
    let leads_on = |same: &&Vec<&Vec<usize>>| {
        let is_safe =
            |other: &usize| *other != cell && same.iter().all(|mines| !mines.contains(other));
        same[0].len() + 1 == hidden.len() || hidden.iter().any(is_safe)
    };
    let progress: usize = by_number.values().filter(leads_on).map(Vec::len).sum();
    (progress as f64 / layouts.len() as f64, by_number.len() == 1)
}

/// Checks that each of `kinds` things came up about equally often.
fn assert_even<T: Ord>(draws: impl Iterator<Item = T>, kinds: usize) {
    let mut counts = BTreeMap::<T, f64>::new();
    draws.take(100 * kinds).for_each(|draw| *counts.entry(draw).or_default() += 1.0);
    let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    let freedom = kinds as f64 - 1.0;
    assert_eq!(counts.len(), kinds);
    assert!(
        chi_squared <= freedom + 5.0 * (2.0 * freedom).sqrt() + 10.0,
        "{chi_squared} on {freedom}"
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn ratings_match_brute_force((rows, mines) in positions(12)) {
        let position = Position::parse(&rows.join("/"), mines).unwrap();
        let (width, hidden, layouts) = (position.width(), sums(&rows).0, layouts(&rows, mines));
        let cells: Vec<_> = hidden.iter().map(|cell| (cell % width, cell / width)).collect();
        let Ok(hint) = position.hint() else {
            prop_assert_eq!(position.evaluate(&[], Effort::Strong).unwrap_err(), position.hint().unwrap_err());
            return Ok(());
        };
        let first = position.evaluate(&[], Effort::Strong).unwrap().moves()[0];
        prop_assert_eq!((first.x(), first.y()), (hint.x(), hint.y()));

        let evaluation = position.evaluate(&cells, Effort::Strong).unwrap();
        prop_assert!(evaluation.is_exact() && evaluation.moves().len() == cells.len());
        let mut oracle = Oracle::new(&rows, &layouts);
        let share = |count: usize| count as f64 / layouts.len() as f64;
        let mut best_so_far = 1.0;
        for rating in evaluation.moves() {
            let cell = rating.y() * width + rating.x();
            let (progress, dead) = prospects(&rows, &layouts, cell);
            let risk = share(layouts.iter().filter(|mines| mines.contains(&cell)).count());
            let found = [rating.probability(), rating.progress(), rating.win_chance().unwrap()];
            for (found, expected) in found.into_iter().zip([risk, progress, share(oracle.wins_after(cell))]) {
                prop_assert!((found - expected).abs() < 1e-9, "{rating:?}: {expected}");
            }
            prop_assert_eq!((rating.is_dead(), rating.error()), (dead, Some(0.0)));
            prop_assert!(found[2] <= best_so_far + 1e-9);
            best_so_far = found[2];
        }
    }

    #[test]
    fn the_numbers_alone_prove_what_every_fit_agrees_on((rows, mines) in positions(14)) {
        let position = Position::parse(&rows.join("/"), mines).unwrap();
        let (hidden, sums) = sums(&rows);
        let mut seen = BTreeSet::new();
        let mut is_possible = false;
        if let Some(sums) = sums.into_values().collect::<Option<Vec<_>>>() {
            for_each_fit(&hidden, &sums, &mut |mines| {
                is_possible = true;
                seen.extend(hidden.iter().map(|cell| (*cell, mines.contains(cell))));
            });
        }
        prop_assert_eq!(position.deduce().is_ok(), is_possible);
        if let Ok(deduction) = position.deduce() {
            let index = |&(x, y): &(usize, usize)| y * position.width() + x;
            let never = |mine| hidden.iter().copied().filter(|&cell| !seen.contains(&(cell, mine))).collect::<Vec<_>>();
            prop_assert_eq!(deduction.safe().iter().map(index).collect::<Vec<_>>(), never(true));
            let mined = deduction.mined().iter().map(index).filter(|cell| hidden.contains(cell));
            prop_assert_eq!((mined.collect::<Vec<_>>(), deduction.is_exact()), (never(false), true));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn samples_are_even((rows, mines) in positions(16)) {
        let position = Position::parse(&rows.join("/"), mines).unwrap();
        let (hidden, layouts) = (sums(&rows).0, layouts(&rows, mines));
        prop_assert_eq!(position.samples("1").is_ok(), !layouts.is_empty());
        if (1..300).contains(&layouts.len()) {
            let width = position.width();
            let hidden_mines = |layout: Layout| {
                let found: Vec<_> = hidden.iter().copied().filter(|cell| layout.is_mine(cell % width, cell / width)).collect();
                assert!(layouts.contains(&found) && layout.mines() == mines);
                found
            };
            assert_even(position.samples("1").unwrap().map(hidden_mines), layouts.len());
        }
    }
}

#[test]
fn samples_of_many_components_have_the_exact_odds() {
    let (position, _) = scattered(44, 30, 260, 9);
    let (analysis, draws) = (position.analyze().unwrap(), 4000);
    let mut mines = vec![0.0; analysis.probabilities().len()];
    for layout in position.samples("1").unwrap().take(draws) {
        layout.mined().into_iter().for_each(|(x, y)| mines[y * 44 + x] += 1.0 / draws as f64);
        Game::load_with(layout, LoadOptions::default().position(position.clone())).unwrap();
    }
    for (share, risk) in
        mines.iter().zip(analysis.probabilities()).filter(|(_, risk)| !risk.is_nan())
    {
        assert!((share - risk).abs() <= 1e-9 + 5.0 * (risk * (1.0 - risk) / draws as f64).sqrt());
    }
}

#[test]
fn redeals_are_even_and_keep_the_moves() {
    let mut game = Game::load("..M../...../M...M".parse().unwrap()).unwrap();
    game.reveal(1, 1).unwrap();
    game.flag(4, 0).unwrap();
    let redeal = |seed: u32| {
        let copy = game.redeal(&seed.to_string()).unwrap();
        let restored = Game::restore(copy.save().join("\n")).unwrap();
        assert_eq!((restored.board(), restored.moves()), (game.board(), 2));
        restored.layout().unwrap().to_string()
    };
    assert_even((0..).map(redeal), layouts(&game.board(), 3).len());

    // Before the mines are laid, the first click keeps its protection.
    let fresh = Game::new(Setup::new(3, 3, 8), "a").unwrap().redeal("b").unwrap();
    assert_eq!((fresh.seed(), fresh.setup().rules().first()), (Some("b"), First::Safe));
}

#[test]
fn what_is_hidden_changes_no_evaluation_sample_or_redealt_copy() {
    for seed in 0..20 {
        let mut game = Game::new(Setup::new(9, 9, 18).start(0, 0), &seed.to_string()).unwrap();
        game.auto().unwrap();
        let answers = |layout: Layout| {
            let mut engine = Engine::new();
            ask(&mut engine, &format!("load {layout} position={}", game.position()));
            let lines = [
                "evaluate",
                "evaluate 8 8",
                "sample 3 seed=a",
                "copy b redeal=a",
                "peek game=b",
                "review",
            ];
            lines.map(|line| engine.reply(line))
        };
        let other = game.position().samples("other").unwrap().next().unwrap();
        assert_eq!(answers(game.layout().unwrap().clone()), answers(other));
    }
}

#[test]
fn the_cell_of_a_hint_stays_first_when_the_cells_are_given() {
    let mut compared = 0;
    for seed in 0..200 {
        let mut game = Game::new(Setup::EXPERT.start(0, 0), &seed.to_string()).unwrap();
        game.auto().unwrap();
        let Ok(free) = game.evaluate(&[], Effort::Strong) else { continue };
        if free.reason() == Reason::LookAhead && free.moves().len() > 1 {
            let cells: Vec<_> =
                free.moves().iter().rev().map(|rating| (rating.x(), rating.y())).collect();
            let first = game.evaluate(&cells, Effort::Strong).unwrap().moves()[0];
            assert_eq!(Some(&(first.x(), first.y())), cells.last(), "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn deep_finds_the_best_first_click_of_small_boards() {
    let optima = [
        (3, 3, 2, 85.71),
        (10, 1, 5, 19.05),
        (5, 2, 3, 25.0),
        (4, 4, 4, 70.40),
        (4, 4, 5, 48.65),
        (4, 4, 6, 31.65),
        (5, 5, 3, 88.83),
    ];
    for (width, height, mines, percent) in optima {
        let setup = Setup::new(width, height, mines);
        let hint = Game::new(setup, "1").unwrap().hint_with(Effort::Deep).unwrap();
        assert!((100.0 * hint.win_chance().unwrap() - percent).abs() < 0.005, "{setup}");

        // It wins that share of all the layouts in which that click is safe.
        let click = hint.y() * width + hint.x();
        let all = layouts(&vec![".".repeat(width); height], mines);
        let wins = |mines: &Vec<usize>| {
            let layout =
                Layout::from_mines(width, height, mines.iter().map(|at| (at % width, at / width)));
            let mut game =
                Game::load_with(layout.unwrap(), LoadOptions::default().start(hint.x(), hint.y()))
                    .unwrap();
            _ = game.auto_guess_with(Effort::Deep);
            game.status() == Status::Won
        };
        if all.len() < 2000 {
            let results: Vec<_> =
                all.iter().filter(|mines| !mines.contains(&click)).map(wins).collect();
            let share = results.iter().filter(|&&won| won).count() as f64 / results.len() as f64;
            assert!((share - hint.win_chance().unwrap()).abs() < 1e-12, "{setup}");
        }
    }
}

#[test]
fn a_first_click_is_rated_under_its_protection() {
    let rate = |first| {
        let game = Game::new(Setup::new(4, 3, 2).first(first), "1").unwrap();
        let evaluation = game.evaluate(&[(3, 2)], Effort::Strong).unwrap();
        assert_eq!(evaluation.reason(), Reason::Opening);
        evaluation.moves()[0]
    };
    let [any, safe, zero] = [First::Any, First::Safe, First::Zero].map(rate);
    assert_eq!([any, safe, zero].map(|rating| rating.probability()), [2.0 / 12.0, 0.0, 0.0]);
    assert!((any.win_chance().unwrap() * 1.2 - safe.win_chance().unwrap()).abs() < 1e-12);
    assert!((any.progress() * 1.2 - safe.progress()).abs() < 1e-12);
    assert!(zero.is_dead() && (zero.progress() - 1.0).abs() < 1e-12);

    let rows = rows_of(&Position::parse("..../..../....", 2).unwrap());
    let mut clear = layouts(&rows, 2);
    clear.retain(|mines| [6, 7, 10, 11].iter().all(|cell| !mines.contains(cell)));
    let expected = Oracle::new(&rows, &clear).best_wins() as f64 / clear.len() as f64;
    assert!((zero.win_chance().unwrap() - expected).abs() < 1e-12);
}

#[test]
fn a_hard_position_is_evaluated_by_estimates_and_never_sampled() {
    let (position, _) = scattered(80, 80, 1500, 32);
    let (evaluation, hint) =
        (position.evaluate(&[], Effort::Deep).unwrap(), position.hint().unwrap());
    let first = evaluation.moves()[0];
    assert!(!evaluation.is_exact() && (first.x(), first.y()) == (hint.x(), hint.y()));
    assert_eq!(position.samples("1").unwrap_err().code(), ErrorCode::LimitExceeded);
}
