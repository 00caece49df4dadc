//! Fair games: whether hints always win them, what a move costs, and how evenly the mines move.

use std::collections::HashMap;

use minewire::{Fair, Game, Layout, LoadOptions, Position, Setup, Status};

use crate::timed;

pub fn run() {
    println!("\n| game | rule | won by hints | mean reveal | slowest reveal |");
    for (setup, games) in [(Setup::EXPERT, 10_000), (Setup::new(100, 100, 2000), 20)] {
        for fair in [Fair::On, Fair::Strict] {
            follow_hints(setup.fair(fair), games);
        }
    }
    evenness();
}

/// Under `strict` it also times a needless guess at every 50th move, and takes it back.
fn follow_hints(setup: Setup, games: usize) {
    let (mut wins, mut times, mut slowest) = (0, Vec::new(), 0.0_f64);
    for seed in 0..games {
        let mut game = Game::new(setup, &seed.to_string()).unwrap();
        while let Ok(hint) = game.hint() {
            if game.moves() % 50 == 49 && setup.rules().fair() == Fair::Strict {
                let (mut copy, cell) = (game.clone(), (seed + game.moves()) * 7919);
                let (x, y) = (cell % setup.width(), cell / setup.width() % setup.height());
                slowest = slowest.max(timed(|| copy.reveal(x, y).unwrap()).1);
            }
            times.push(timed(|| game.reveal(hint.x(), hint.y()).unwrap()).1);
        }
        wins += usize::from(game.status() == Status::Won);
    }
    println!(
        "| {}x{}/{} | {} | {wins} of {games} | {:.1} µs | {:.1} ms |",
        setup.width(),
        setup.height(),
        setup.mines(),
        setup.rules().fair(),
        1e6 * times.iter().sum::<f64>() / times.len() as f64,
        1e3 * times.into_iter().fold(slowest, f64::max)
    );
}

/// Makes each forced guess of some small games on every layout that fits, and compares the layouts
/// after it with an even spread over those in which the cell is safe.
fn evenness() {
    let (mut distances, mut gaps) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for seed in 0..300 {
        let mut game = Game::new(Setup::new(5, 4, 5).fair(Fair::On), &seed.to_string()).unwrap();
        while game.auto().is_ok()
            && let Ok(hint) = game.hint()
        {
            let (position, x, y) = (game.position(), hint.x(), hint.y());
            let layouts = all_layouts(position);
            let spared: Vec<_> =
                layouts.iter().filter(|layout| !layout.is_mine(x, y)).cloned().collect();
            let by_rule = |layout: &Layout| {
                let options = LoadOptions::default().fair(Fair::On).position(position.clone());
                let mut game = Game::load_with(layout.clone(), options).unwrap();
                game.reveal(x, y).unwrap();
                game.layout().unwrap().clone()
            };
            // Any rule turns each old layout into one new one, so even a perfect draw is uneven.
            let by_draw = |layout: &Layout| {
                let mut draws = position.samples(&layout.to_string()).unwrap();
                [layout.clone()]
                    .into_iter()
                    .chain(&mut draws)
                    .find(|new| !new.is_mine(x, y))
                    .unwrap()
            };
            let results: [Vec<_>; 2] =
                [layouts.iter().map(by_rule).collect(), layouts.iter().map(by_draw).collect()];
            for (method, after) in results.iter().enumerate() {
                distances[method].push(total_variation(after, &spared));
                gaps[method].push(largest_gap(after, &spared));
            }
            game.reveal(x, y).unwrap();
        }
    }
    println!(
        "\n| {} forced guesses on 5x4/5 | distance: mean, most | a cell's gap: mean, most |",
        gaps[0].len()
    );
    for (method, name) in ["the rule", "an even draw"].into_iter().enumerate() {
        println!(
            "| {name} | {} | {} |",
            mean_and_most(&distances[method]),
            mean_and_most(&gaps[method])
        );
    }
}

fn all_layouts(position: &Position) -> Vec<Layout> {
    let (width, cells) = (position.width(), position.width() * position.height());
    let choices = (0..1_u32 << cells).filter(|bits| bits.count_ones() as usize == position.mines());
    let layouts = choices.map(|bits| {
        let mines = (0..cells)
            .filter(|cell| bits >> cell & 1 == 1)
            .map(|cell| (cell % width, cell / width));
        Layout::from_mines(width, position.height(), mines).unwrap()
    });
    let options = LoadOptions::default().position(position.clone());
    layouts.filter(|layout| Game::load_with(layout.clone(), options.clone()).is_ok()).collect()
}

/// The share of the chance that would have to move, to spread it evenly over `even`.
fn total_variation(after: &[Layout], even: &[Layout]) -> f64 {
    let mut shares = HashMap::new();
    after
        .iter()
        .for_each(|layout| *shares.entry(layout).or_insert(0.0) += 1.0 / after.len() as f64);
    shares.values().map(|share| (share - 1.0 / even.len() as f64).max(0.0)).sum()
}

/// The largest difference in any cell's chance of a mine.
fn largest_gap(after: &[Layout], even: &[Layout]) -> f64 {
    let chance = |layouts: &[Layout], x, y| {
        layouts.iter().filter(|layout| layout.is_mine(x, y)).count() as f64 / layouts.len() as f64
    };
    let cells = (0..even[0].height()).flat_map(|y| (0..even[0].width()).map(move |x| (x, y)));
    cells.map(|(x, y)| (chance(after, x, y) - chance(even, x, y)).abs()).fold(0.0, f64::max)
}

fn mean_and_most(values: &[f64]) -> String {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    format!("{:.1}%, {:.1}%", 100.0 * mean, 100.0 * values.iter().copied().fold(0.0, f64::max))
}
