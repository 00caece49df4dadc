//! The rule `fair=`. The Python tests check where the mines go, with a dealer of their own.

use minewire::{Effort, Fair, First, Game, LoadOptions, Setup, Status, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::slow_solver::layouts;
use crate::solver::scattered;
use crate::{layout_text, mines_of, rows_of, seeded};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_reveal_loses_just_when_the_rule_says_so(
        seed in 0..100_000_u32,
        fair in select(&[Fair::On, Fair::Strict]),
        first in select(First::ALL),
        cascade: bool,
        is_loaded: bool,
        clicks in vec(0..20_usize, 12),
    ) {
        let setup = Setup::new(5, 4, 5).first(first).cascade(cascade).fair(fair);
        let mut game = match is_loaded {
            true => Game::load_with(setup.deal("1").unwrap(), LoadOptions::default().fair(fair)),
            false => Game::new(setup, &seed.to_string()),
        }.unwrap();
        let mut history = Vec::new();
        for cell in clicks {
            let (before, fits) = (game.layout().ok().cloned(), layouts(&rows_of(game.position()), 5));
            let is_safe = |cell| fits.iter().all(|mines| !mines.contains(&cell));
            let is_hidden = |cell: usize| game.position().number_at(cell % 5, cell / 5).is_none();
            let is_forced = !(0..20).any(|cell| is_hidden(cell) && is_safe(cell));
            if game.reveal(cell % 5, cell / 5) != Ok(true) {
                continue;
            }
            let was_mine = before.as_ref().is_some_and(|layout| mines_of(layout)[cell]);
            let loses = match fair {
                _ if fits.iter().all(|mines| mines.contains(&cell)) => true,
                _ if is_forced || is_safe(cell) => false,
                Fair::Strict => true,
                _ => was_mine,
            };
            prop_assert_eq!(game.status() == Status::Lost, loses);
            let (after, judged) = (game.layout().unwrap(), game.review(Effort::Fast).unwrap());
            prop_assert!(fits.contains(&after.mined().iter().map(|(x, y)| y * 5 + x).collect()));
            prop_assert!(before.iter().all(|before| (before == after) == (was_mine == loses)));
            let judged = judged.moves().last().unwrap();
            prop_assert!(judged.verdict().is_mistake() == (judged.probability() > 0.0));
            prop_assert!(!loses || judged.verdict().is_mistake());
            prop_assert!(is_forced == (judged.verdict() != Verdict::NeedlessGuess) || is_safe(cell) || loses);
            history.push(before);
        }
        let mut restored = Game::restore(game.save().join("\n")).unwrap();
        let redealt = game.redeal("other").unwrap();
        prop_assert_eq!(Game::restore(redealt.save().join("\n")).unwrap().board(), redealt.board());
        prop_assert_eq!(restored.board(), game.board());
        for before in history.into_iter().rev() {
            for game in [&mut game, &mut restored] {
                game.undo(1).unwrap();
                prop_assert_eq!(game.layout().ok(), before.as_ref());
            }
        }
    }
}

#[test]
fn hints_and_auto_always_win() {
    for (seed, fair) in (0..40).zip([Fair::On, Fair::Strict].into_iter().cycle()) {
        let mut game = Game::new(Setup::EXPERT.fair(fair), &seed.to_string()).unwrap();
        while let Ok(hint) = game.hint() {
            assert_eq!(hint.probability(), 0.0);
            game.reveal(hint.x(), hint.y()).unwrap();
        }
        assert_eq!(
            (game.status(), game.review(Effort::Fast).unwrap().survival()),
            (Status::Won, 1.0)
        );
    }
    // On a board of this size, the player usually takes several guesses from one count.
    let mut game = Game::new(Setup::new(70, 70, 1000).fair(Fair::Strict), "large").unwrap();
    game.auto_guess_with(Effort::Fast).unwrap();
    assert_eq!(game.status(), Status::Won);
}

/// Plays by forced guesses at random, and returns the game's script.
fn win_by_random_guesses(setup: Setup, seed: usize) -> String {
    let mut game = Game::new(setup, &seed.to_string()).unwrap();
    let mut draws = Pcg64::seed_from_u64(seed as u64);
    while !game.is_over() {
        let analysis = game.position().analyze().unwrap();
        let mut cells = analysis.safe();
        if cells.is_empty() {
            assert_eq!(game.hint_with(Effort::Fast).unwrap().is_exact(), analysis.is_exact());
            let risks = analysis.probabilities().iter().enumerate();
            let guesses: Vec<_> = risks.filter(|(_, risk)| **risk < 1.0).collect();
            let (cell, _) = guesses[draws.random_range(0..guesses.len())];
            cells.push((cell % setup.width(), cell / setup.width()));
        }
        for (x, y) in cells {
            assert!(game.is_over() || game.reveal(x, y).is_ok());
        }
    }
    assert_eq!(game.status(), Status::Won, "seed {seed}");
    let script = game.save().join("\n");
    assert_eq!(Game::restore(&script).unwrap().layout(), game.layout());
    script
}

#[test]
fn random_forced_guesses_win_dense_games() {
    for fair in [Fair::On, Fair::Strict] {
        let setup = Setup::new(30, 16, 200).fair(fair);
        // Few games become too hard to count, and that of seed 243 is one.
        let scripts: String = (235..245).map(|seed| win_by_random_guesses(setup, seed)).collect();
        assert!(scripts.contains("ruling="));
    }
}

#[test]
fn a_move_that_is_too_hard_to_count_is_judged_and_saved_with_its_ruling() {
    let (position, mines) = scattered(60, 60, 1200, 40);
    let analysis = position.analyze().unwrap();
    let is_uncertain =
        |&x: &usize| analysis.probability(x, 30).is_some_and(|risk| (0.2..0.8).contains(&risk));
    let x = (0..60).filter(is_uncertain).find(|x| !mines[30 * 60 + x]).unwrap();
    let options = LoadOptions::default().fair(Fair::Strict).position(position);
    let mut game = Game::load_with(layout_text(60, &mines).parse().unwrap(), options).unwrap();
    assert!(!analysis.is_exact() && game.reveal(x, 30).unwrap());
    assert_eq!(game.status(), Status::Lost);

    let script = game.save();
    assert!(script[1].contains(&format!("{x},30")), "{}", script[1]);
    assert_eq!(Game::restore(script.join("\n")).unwrap().layout(), game.layout());
    game.undo(1).unwrap();
    assert_eq!((game.save().len(), mines_of(game.layout().unwrap())), (2, mines));
}
