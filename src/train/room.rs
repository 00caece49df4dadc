//! How much `strong` gives away: `deep` chooses again at each of its guesses, and fresh playouts score
//! the two cells. Reusing the playouts that made the choice would bias the result towards `deep`.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::statistics::points;
use crate::board::Cell;
use crate::bot::{Guesser, Playouts, Strategy, best_guess, opening, play_through};
use crate::deal::{First, Setup};
use crate::rng::Stream;
use crate::solver::{Budget, Count, Knowledge, Samples};

/// The opening lasts until this many cells are proved, and the endgame begins at 2^this layouts.
const OPENING_CELLS: usize = 24;
const ENDGAME_BITS: f64 = 30.0;
/// How many layouts the two cells are played out on.
const ROUNDS: usize = 1000;

/// A guess of `strong`'s that is not provably as good as any.
struct Guess {
    game: usize,
    stage: &'static str,
    known: Knowledge,
    cell: Cell,
}

/// The table in `docs/solver.md`, from classic expert games.
pub fn room(games: usize, progress: impl Fn(&str)) -> String {
    let guesses: Vec<_> = (0..games).into_par_iter().flat_map_iter(guesses_of).collect();
    // The first positions recur, and `deep` need think about each only once.
    let mut by_position = BTreeMap::<_, Vec<_>>::new();
    for guess in &guesses {
        let facts = |cell| (guess.known.fact(cell) as u8, guess.known.need(cell));
        let position: Vec<_> = guess.known.size().cells().map(facts).collect();
        by_position.entry(position).or_default().push(guess);
    }
    progress(&format!("{} guesses in {} positions", guesses.len(), by_position.len()));
    let judge = |(_, same): (_, Vec<_>)| losses(&same).into_iter().zip(same);
    let judged: Vec<_> = by_position.into_par_iter().flat_map_iter(judge).collect();

    let mut table = String::from(
        "| stage | guesses | changed by `deep` | points gained, with the 95% interval |\n",
    );
    table += "|---|---|---|---|\n";
    for stage in ["opening", "middle", "endgame", "all"] {
        let (mut by_game, mut count, mut changed) = (vec![0.0; games], 0, 0);
        for (loss, guess) in
            judged.iter().filter(|(_, guess)| [guess.stage, "all"].contains(&stage))
        {
            by_game[guess.game] += loss.unwrap_or(0.0);
            count += 1;
            changed += usize::from(loss.is_some());
        }
        table += &format!("| {stage} | {count} | {changed} | {} |\n", points(by_game.into_iter()));
    }
    table
}

fn guesses_of(game: usize) -> Vec<Guess> {
    let layout = Setup::EXPERT.start(0, 0).deal(&format!("room:{game}")).expect("the mines fit");
    let (size, mut guesses) = (layout.size(), Vec::new());
    play_through(&layout, opening(size, First::Safe), |count, known| {
        let mut guesser = Guesser::new(&Strategy::STRONG, count, known);
        let (cell, _) = guesser.guess();
        if guesser.perfect_guess().is_none() {
            let is_endgame = count.layouts().rough_log2() <= ENDGAME_BITS;
            let is_opening = size.area() - known.unknown() <= OPENING_CELLS;
            let earlier_stage = if is_opening { "opening" } else { "middle" };
            let stage = if is_endgame { "endgame" } else { earlier_stage };
            guesses.push(Guess { game, stage, known: known.clone(), cell });
        }
        cell
    });
    guesses
}

/// The chance of winning that each guess in one position gave away. `None` if `deep` agrees with it.
fn losses(same: &[&Guess]) -> Vec<Option<f64>> {
    let (mut known, cell) = (same[0].known.clone(), same[0].cell);
    let mut budget = Budget::ANALYSIS;
    let count = known.count(&mut budget).ok().expect("it was counted before");
    let mut deep = Guesser::new(&Strategy::DEEP, &count, &mut known);
    let better = best_guess(&mut deep);
    if better == cell {
        return vec![None; same.len()];
    }
    let exact =
        deep.win_chance().and_then(|chance| Some(chance * (1.0 - deep.share_kept(&[cell])?)));
    let loss = |guess: &&Guess| {
        let seed = format!("room:{}:{}", guess.game, known.unknown());
        exact.or_else(|| Some(lead(better, cell, &count, &mut known, &seed)))
    };
    same.iter().map(loss).collect()
}

/// How much likelier one cell is to win than another, by playouts on the same layouts.
fn lead(cell: Cell, other: Cell, count: &Count, known: &mut Knowledge, seed: &str) -> f64 {
    let mut samples = Samples::new(count, known, Stream::new(seed));
    let (mut salts, mut total) = (Stream::new(&format!("salts {seed}")), 0.0);
    for _ in 0..ROUNDS {
        let (layout, mut playouts) = (samples.draw(), Playouts::new(&Strategy::FAST, salts.bits()));
        let results = [cell, other].map(|cell| playouts.after(cell, &layout, known));
        if let [Some(ours), Some(theirs)] = results {
            total +=
                (1.0 - count.probability(cell)) * ours - (1.0 - count.probability(other)) * theirs;
        }
    }
    total / ROUNDS as f64
}

#[test]
fn playouts_find_the_lead_that_an_exact_search_does() {
    let mut known = Knowledge::of(&crate::board::Position::parse("2..../...../.....", 4).unwrap());
    let mut budget = Budget::ANALYSIS;
    let count = known.count(&mut budget).ok().unwrap();
    let (corner, beside) = (known.size().cell(4, 2), known.size().cell(1, 1));
    let mut deep = Guesser::new(&Strategy::DEEP, &count, &mut known);
    let [ours, theirs] = [corner, beside].map(|cell| deep.share_kept(&[cell]).unwrap());
    let exact = deep.win_chance().unwrap() * (ours - theirs);
    let found = lead(corner, beside, &count, &mut known, "seed");
    assert!(exact > 0.1 && (found - exact).abs() < 0.03, "{found}, and not {exact}");
}
