//! Samples, evaluations and reviews, on expert.

use std::hint::black_box;

use minewire::{Effort, Game, Position, Setup};

use crate::timed;

pub fn run() {
    let positions = guesses(300);
    let total = |job: &dyn Fn(&Position)| {
        timed(|| positions.iter().for_each(job)).1 / positions.len() as f64
    };
    let thousand = total(&|position| {
        position.samples("1").unwrap().take(1000).for_each(|layout| _ = black_box(layout))
    });
    println!("\nSamples a second, a thousand from each position: {:.0}", 1000.0 / thousand);

    let hint = total(&|position| _ = black_box(position.hint()));
    let evaluate = total(&|position| _ = black_box(position.evaluate(&[], Effort::Strong)));
    println!(
        "A guessing hint takes {:.2} ms, and evaluate {:.2} ms: {:.1} times.",
        1e3 * hint,
        1e3 * evaluate,
        evaluate / hint
    );

    let deep =
        positions[..20].iter().map(|position| timed(|| position.evaluate(&[], Effort::Deep)).1);
    print_spread("evaluate effort=deep", deep.collect());
    let reviews = (0..300).map(|seed| {
        let mut game = Game::new(Setup::EXPERT, &seed.to_string()).unwrap();
        game.auto_guess_with(Effort::Fast).unwrap();
        timed(|| game.review(Effort::Strong).unwrap()).1
    });
    print_spread("The review of a game by `fast`", reviews.collect());
}

fn print_spread(name: &str, seconds: Vec<f64>) {
    let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
    println!(
        "{name} takes {:.1} ms, and at most {:.0} ms.",
        1e3 * mean,
        1e3 * seconds.into_iter().fold(0.0, f64::max)
    );
}

/// Positions that need a guess, with a fifth to four fifths of the safe cells open.
fn guesses(count: usize) -> Vec<Position> {
    let mut positions = Vec::new();
    for seed in 0.. {
        let mut game = Game::new(Setup::EXPERT, &seed.to_string()).unwrap();
        let all = game.safe_left();
        while game.auto().is_ok()
            && let Ok(hint) = game.hint()
        {
            if (all / 5..all * 4 / 5).contains(&game.safe_left()) {
                positions.push(game.position().clone());
            }
            game.reveal(hint.x(), hint.y()).unwrap();
        }
        if positions.len() >= count {
            break;
        }
    }
    positions
}
