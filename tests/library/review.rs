//! Reviews, against lists of every layout.

use minewire::{Action, Effort, First, Game, Layout, LoadOptions, Move, Setup, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::slow_solver::{Oracle, layouts, sums};
use crate::{neighbours, rows_of, seeded};

/// Makes a reveal or a chord, and says from every layout what its risk, verdict and loss were.
fn play_and_judge(game: &mut Game, played: Move) -> Option<(f64, Verdict, f64)> {
    let (rows, width) = (rows_of(game.position()), game.setup().width());
    let (cell, symbols) = (played.y() * width + played.x(), rows.concat().into_bytes());
    let opened: Vec<_> = match played.action() {
        Action::Chord => {
            neighbours(width, rows.len(), cell).filter(|&next| symbols[next] == b'.').collect()
        }
        _ => vec![cell],
    };
    game.play(played).ok().filter(|&has_changed| has_changed)?;
    let all = layouts(&rows, game.setup().mines());
    let mut survivors = all.clone();
    survivors.retain(|mines| opened.iter().all(|cell| !mines.contains(cell)));
    let wins = |layouts: &[_]| {
        if layouts.is_empty() { 0 } else { Oracle::new(&rows, layouts).best_wins() }
    };
    let (best, ours) = (wins(&all) as f64, wins(&survivors) as f64);
    let has_safe_cell =
        sums(&rows).0.iter().any(|cell| all.iter().all(|mines| !mines.contains(cell)));
    let verdict = match survivors.len() {
        0 => Verdict::Blunder,
        count if count == all.len() => Verdict::Safe,
        _ if ours == best => Verdict::GoodGuess,
        _ if has_safe_cell => Verdict::NeedlessGuess,
        _ if ours >= 0.97 * best => Verdict::GoodGuess,
        _ => Verdict::PoorGuess,
    };
    Some((
        1.0 - survivors.len() as f64 / all.len() as f64,
        verdict,
        (best - ours) / all.len() as f64,
    ))
}

#[test]
fn verdicts_risks_and_losses_match_brute_force() {
    let action =
        prop_oneof![2 => Just(Action::Reveal), 1 => Just(Action::Flag), 3 => Just(Action::Chord)];
    let moves = vec((action, 0..4_usize, 0..3_usize), 1..40);
    let seen = std::cell::RefCell::new(std::collections::HashSet::new());
    proptest!(seeded(1200), |(seed: u32, mines in 2..5_usize, moves in moves)| {
        let mut game = Game::new(Setup::new(4, 3, mines).start(1, 0), &seed.to_string()).unwrap();
        let mut expected = Vec::new();
        for (action, x, y) in moves {
            match action {
                Action::Flag => _ = game.flag(x, y),
                _ => expected.extend(play_and_judge(&mut game, Move::new(action, x, y)).map(|judged| (game.moves(), judged))),
            }
        }
        let review = game.review(Effort::Strong).unwrap();
        prop_assert_eq!(review.moves().len(), expected.len());
        for (found, &(number, (risk, verdict, loss))) in review.moves().iter().zip(&expected) {
            prop_assert_eq!((found.number(), found.verdict(), found.is_exact()), (number, verdict, true));
            prop_assert!((found.probability() - risk).abs() < 1e-9);
            prop_assert_eq!(found.best().is_some(), verdict != Verdict::Safe);
            prop_assert!(found.loss().map_or(verdict == Verdict::Safe, |found| (found - loss).abs() < 1e-9));
            seen.borrow_mut().insert((found.action(), verdict));
        }
        let survival: f64 = expected.iter().map(|(_, (risk, ..))| 1.0 - risk).product();
        prop_assert!((review.survival() - survival).abs() < 1e-9);
    });
    assert_eq!(seen.borrow().len(), 10, "each verdict, for reveals and for chords: {seen:?}");
}

#[test]
fn the_engine_finds_no_fault_with_its_own_games() {
    let setups = [
        Setup::EXPERT,
        Setup::new(9, 9, 22),
        Setup::INTERMEDIATE.first(First::Any).cascade(false),
        Setup::new(80, 60, 1000),
    ];
    for (setup, games) in setups.into_iter().zip([60, 200, 40, 3]) {
        for seed in 0..games {
            let mut game = Game::new(setup, &seed.to_string()).unwrap();
            game.auto_guess().unwrap();
            let review = game.review(Effort::Strong).unwrap();
            assert_eq!(review.moves()[0].verdict(), Verdict::Opening);
            assert!(
                review.moves().iter().all(|judged| !judged.verdict().is_mistake()),
                "{setup} {seed}"
            );
        }
    }
}

#[test]
fn an_unavoidable_50_50_is_a_good_guess_while_safe_cells_remain() {
    // The two cells at the top left can never be told apart, and the board is far too large to solve.
    let mut rows = vec![".".repeat(30); 16];
    rows[0].replace_range(..3, "M.M");
    rows[1].replace_range(..3, "..M");
    rows[12] = "M.".repeat(15);
    let options = minewire::LoadOptions::default().cascade(false);
    let mut game = Game::load_with(rows.join("/").parse().unwrap(), options).unwrap();
    for (x, y) in [(0, 2), (0, 1), (1, 1), (1, 2), (3, 0), (3, 1), (4, 0), (4, 1), (1, 0), (29, 15)]
    {
        game.reveal(x, y).unwrap();
    }
    let review = game.review(Effort::Strong).unwrap();
    let [.., coin, corner] = review.moves() else { panic!() };
    assert_eq!(
        (coin.probability(), coin.verdict(), coin.loss()),
        (0.5, Verdict::GoodGuess, Some(0.0))
    );
    assert_eq!((corner.verdict(), corner.loss()), (Verdict::NeedlessGuess, None));
}

#[test]
fn a_clearly_riskier_guess_in_the_middle_is_a_poor_one() {
    let mut rows = vec![".".repeat(30); 16];
    rows[0].replace_range(..2, ".M");
    rows[1].replace_range(..2, "M.");
    (5..8).for_each(|y| rows[y] = "M".repeat(30));
    let mut game = Game::load(rows.join("/").parse().unwrap()).unwrap();
    game.reveal(0, 0).unwrap();
    game.reveal(1, 1).unwrap();
    let judged = game.review(Effort::Strong).unwrap().moves()[1];
    assert!(judged.verdict() == Verdict::PoorGuess && judged.best() != Some((1, 1)));
}

#[test]
fn a_redealt_copy_keeps_its_protected_first_click_until_that_is_undone() {
    let mut game = Game::new(Setup::EXPERT, "seed").unwrap();
    game.reveal(0, 0).unwrap();
    let mut copy = game.redeal("other").unwrap();
    assert_eq!(copy.review(Effort::Fast).unwrap().survival(), 1.0);
    copy.undo(1).unwrap();
    copy.reveal(0, 0).unwrap();
    assert_eq!(copy.review(Effort::Fast).unwrap().moves()[0].probability(), 99.0 / 480.0);
}

#[test]
fn the_best_cell_is_no_mine_in_a_position_too_hard_to_count() {
    // A mesh of numbers is too hard to count, and the 8 in it proves that its neighbours are mines.
    let dealt = Setup::new(61, 61, 1860).first(First::Any).deal("mesh").unwrap();
    let is_mine = |x: usize, y: usize| match (x, y) {
        _ if x % 2 == 1 && y % 2 == 1 => false,
        (0..=2, 0..=2) => true,
        _ => dealt.is_mine(x, y),
    };
    let cells = || (0..61).flat_map(|y| (0..61).map(move |x| (x, y)));
    let layout = Layout::from_mines(61, 61, cells().filter(|&(x, y)| is_mine(x, y))).unwrap();
    let mut game = Game::load_with(layout.clone(), LoadOptions::default().cascade(false)).unwrap();
    game.reveal(1, 1).unwrap();
    // Numbers from 3 to 5, away from the 8, prove no cell safe.
    for (x, y) in cells().filter(|(x, y)| x % 2 == 1 && y % 2 == 1 && x + y > 6) {
        game.reveal(x, y).unwrap();
        if !(3..=5).contains(&game.position().number_at(x, y).unwrap()) {
            game.undo(1).unwrap();
        }
    }
    let position = game.position().clone();
    let analysis = position.analyze().unwrap();
    let mut game = Game::load_with(layout, LoadOptions::default().position(position)).unwrap();
    game.reveal(0, 0).unwrap();
    let judged = game.review(Effort::Fast).unwrap().moves()[0];
    let (x, y) = judged.best().unwrap();
    assert!(!analysis.is_exact() && analysis.safe().is_empty());
    assert_eq!(judged.verdict(), Verdict::Blunder);
    assert!(analysis.probability(x, y).unwrap() < 1.0);
}
