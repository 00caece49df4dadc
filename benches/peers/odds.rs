//! Exact probabilities, and `auto`.

use minewire::{First, Game, Position, Setup};

use crate::timed;

/// How ms_toollib writes a hidden cell and a known mine.
const HIDDEN: i32 = 10;
const MINE: i32 = 11;

type Marked = Vec<Vec<i32>>;

pub fn run() {
    println!(
        "\n| probabilities, µs | mean | median | 99th percentile | maximum |\n|---|---|---|---|---|"
    );
    let expert = stuck_positions(Setup::EXPERT, 1000);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for (position, marked) in &expert {
        let (analysis, seconds) = best_of_three(|| position.analyze().unwrap());
        ours.push(seconds);
        let (answer, seconds) = best_of_three(|| ms_toollib::cal_probability_enum(marked, 99.0));
        theirs.push(seconds);
        let cells = answer.map_or(Vec::new(), |answer| answer.0);
        assert!(analysis.is_exact());
        assert!(
            cells.iter().all(|&((y, x), p)| (analysis.probability(x, y).unwrap() - p).abs() < 1e-6)
        );
    }
    let ratio = theirs.iter().sum::<f64>() / ours.iter().sum::<f64>();
    print_times("expert: minewire, from the bare numbers", ours);
    print_times("expert: ms_toollib, given the obvious mines", theirs);
    let large = stuck_positions(Setup::new(50, 50, 600), 1000);
    let times = large
        .iter()
        .map(|(position, _)| best_of_three(|| assert!(position.analyze().unwrap().is_exact())).1);
    print_times("50x50/600: minewire", times.collect());
    println!("\nOn expert, minewire's mean is {ratio:.1} times faster.");

    let auto = |side: usize, games: usize| {
        let setup = Setup::new(side, side, side * side * 15 / 100)
            .first(First::Zero)
            .start(side / 2, side / 2);
        let play = |seed: usize| {
            let mut game = Game::new(setup, &seed.to_string()).unwrap();
            let seconds = timed(|| game.auto()).1;
            // A game that sticks at once would flatter the small board.
            (game.safe_left() < side * side / 100).then_some(seconds)
        };
        (0..).filter_map(play).take(games).sum::<f64>() / games as f64 * 1e3
    };
    let (small, large) = (auto(100, 300), auto(1000, 5));
    println!(
        "`auto` takes {small:.2} ms on 100x100/1500, and {large:.0} ms on 1000x1000/150000: {:.0} times as long.",
        large / small
    );
}

/// The machine is shared, so one timing may include someone else's work.
fn best_of_three<T>(job: impl Fn() -> T) -> (T, f64) {
    (0..3).map(|_| timed(&job)).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

fn print_times(name: &str, mut seconds: Vec<f64>) {
    seconds.sort_by(f64::total_cmp);
    let (count, mean) = (seconds.len(), seconds.iter().sum::<f64>() / seconds.len() as f64);
    let figures = [mean, seconds[count / 2], seconds[count * 99 / 100], seconds[count - 1]];
    println!("| {name} | {} |", figures.map(|seconds| format!("{:.1}", seconds * 1e6)).join(" | "));
}

/// Positions with a fifth to four fifths of the safe cells open, in which no one number proves a
/// cell safe. Each comes with a copy in which the mines that single numbers prove are marked.
fn stuck_positions(setup: Setup, count: usize) -> Vec<(Position, Marked)> {
    let mut positions = Vec::new();
    for seed in 0.. {
        let mut game = Game::new(setup, &seed.to_string()).unwrap();
        let all = game.safe_left();
        while let Ok(hint) = game.hint() {
            game.reveal(hint.x(), hint.y()).unwrap();
            let marked = play_single_numbers(&mut game);
            if !game.is_over() && (all / 5..all * 4 / 5).contains(&game.safe_left()) {
                positions.push((game.position().clone(), marked));
            }
            if positions.len() == count {
                return positions;
            }
        }
    }
    unreachable!()
}

fn play_single_numbers(game: &mut Game) -> Marked {
    let (width, height) = (game.position().width(), game.position().height());
    let mut marked = vec![vec![HIDDEN; width]; height];
    loop {
        let before = (marked.clone(), game.moves());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let Some(number) = game.position().number_at(x, y) else { continue };
            marked[y][x] = number.into();
            let span = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
            let block = span(y, height).flat_map(|y| span(x, width).map(move |x| (x, y)));
            let closed: Vec<_> =
                block.filter(|&(x, y)| game.position().number_at(x, y).is_none()).collect();
            if closed.len() == usize::from(number) {
                closed.iter().for_each(|&(x, y)| marked[y][x] = MINE);
            } else if closed.iter().filter(|&&(x, y)| marked[y][x] == MINE).count()
                == usize::from(number)
            {
                closed
                    .iter()
                    .filter(|&&(x, y)| marked[y][x] != MINE)
                    .for_each(|&(x, y)| _ = game.reveal(x, y));
            }
        }
        if before == (marked.clone(), game.moves()) {
            return marked;
        }
    }
}

/// Prints analyses a second, on the positions that `benches/package.py` gives to Python.
pub fn stuck() {
    let play = |seed: usize| {
        let setup = Setup::EXPERT.first(First::Zero).start(3, 3);
        let mut game = Game::new(setup, &seed.to_string()).unwrap();
        game.auto().unwrap();
        (!game.is_over()).then(|| game.position().clone())
    };
    let positions: Vec<_> = (0..300).filter_map(play).collect();
    let many = positions.iter().cycle().take(500 * positions.len());
    let (done, seconds) =
        timed(|| many.filter(|position| position.analyze().unwrap().is_exact()).count());
    println!("{}", done as f64 / seconds);
}
