//! Making boards.

use std::process::{Command, Stdio};

use minewire::{NoGuess, Setup};

use crate::timed;

/// How long each generator runs on each size.
const SECONDS: f64 = 2.0;

pub fn run() {
    println!(
        "\n| no-guess boards a second (mean 3BV) | minewire | sgt-mines | ms_toollib, adjusting |\n|---|---|---|---|"
    );
    for (width, height, mines, sgt_boards) in
        [(30, 16, 99, 300), (30, 16, 130, 200), (30, 16, 170, 40), (100, 100, 2000, 10)]
    {
        let setup = Setup::new(width, height, mines).noguess(NoGuess::On);
        let ours = rate(|seed| Some(setup.deal(&seed.to_string()).unwrap().bbbv()));
        let adjust = |_| {
            let (board, solvable) =
                ms_toollib::laymine_solvable_adjust(height, width, mines, height / 2, width / 2);
            solvable.then(|| ms_toollib::cal_bbbv(&board))
        };
        let theirs = if width == 30 { describe(rate(adjust)) } else { "not run".into() };
        let sgt = sgt_mines(&format!("{width}x{height}n{mines}"), sgt_boards);
        println!(
            "| {width}x{height}/{mines} | {}: {:.0} times sgt-mines | {sgt:.1} | {theirs} |",
            describe(ours),
            ours.0 / sgt
        );
    }
    let (ours, _) = rate(|seed| Some(Setup::EXPERT.deal(&seed.to_string()).unwrap().bbbv()));
    let (theirs, _) = rate(|_| Some(ms_toollib::cal_bbbv(&ms_toollib::laymine(16, 30, 99, 8, 15))));
    println!(
        "\nPlain expert boards with 3BV: {ours:.0} a second, and ms_toollib {theirs:.0}: {:.1} times.",
        ours / theirs
    );
    let huge = Setup::new(1000, 1000, 150_000).noguess(NoGuess::On);
    let slowest =
        (0..5).map(|seed| timed(|| huge.deal(&seed.to_string()).unwrap()).1).fold(0.0, f64::max);
    println!("The slowest of five 1000x1000/150000 no-guess boards takes {slowest:.2} s.");
    let impossible = Setup::new(10, 2, 5).noguess(NoGuess::On).start(0, 0);
    let refusal = (0..5).map(|seed| timed(|| impossible.deal(&seed.to_string()).unwrap_err()).1);
    println!("Refusing 10x2/5 from a corner takes {:.1} ms.", 1e3 * refusal.fold(0.0, f64::max));
    let [small, large] = [100, 1000].map(|side| {
        let layout = Setup::new(side, side, side * side / 5).deal("zini").unwrap();
        (0..5).map(|_| timed(|| layout.zini()).1).fold(f64::INFINITY, f64::min)
    });
    println!(
        "ZiNi takes {:.0} ms on 1000x1000, {:.0} times what 100x100 does.",
        1e3 * large,
        large / small
    );
}

/// Boards a second and their mean 3BV, for a generator that gives a board's 3BV or fails.
fn rate(make: impl Fn(usize) -> Option<usize>) -> (f64, f64) {
    let (mut boards, mut bbbv, mut seconds, mut seed) = (0.0, 0.0, 0.0, 0);
    while seconds < SECONDS {
        let (made, took) = timed(|| (seed..seed + 10).filter_map(&make).collect::<Vec<_>>());
        boards += made.len() as f64;
        bbbv += made.iter().sum::<usize>() as f64;
        seconds += took;
        seed += 10;
    }
    (boards / seconds, bbbv / boards)
}

fn describe((rate, bbbv): (f64, f64)) -> String {
    format!("{rate:.0} ({bbbv:.0})")
}

fn sgt_mines(game: &str, boards: usize) -> f64 {
    let mut command = Command::new("sgt-mines");
    command.args(["--generate", &boards.to_string(), game]).stdout(Stdio::null());
    let (status, seconds) =
        timed(|| command.status().expect("sgt-mines, from sgt-puzzles, is on the PATH"));
    assert!(status.success());
    boards as f64 / seconds
}
