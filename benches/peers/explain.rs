//! How long the proofs of certain cells are on expert, and how long they take to find.

use minewire::{Game, Language, Position, ProofRule, ProofStep, Setup};

use crate::timed;

const CELLS: usize = 10_000;

struct Question {
    position: Position,
    cell: (usize, usize),
    is_mid_game: bool,
}

pub fn run() {
    println!(
        "\n| cells | steps: median, 99% | clues in a step: median, 99% | at most 5 clues | mid-game mean | slowest |"
    );
    report("any certain cell", &questions(false));
    report("the cell of `hint`, when its proof needs more than single numbers", &questions(true));
}

fn report(name: &str, questions: &[Question]) {
    let (mut lengths, mut clues, mut easy) = (Vec::new(), Vec::new(), 0);
    let (mut mid_game, mut slowest) = (Vec::new(), 0.0_f64);
    for Question { position, cell, is_mid_game } in questions {
        let (explanation, seconds) =
            timed(|| position.explain(Some(*cell), Language::English).unwrap());
        let steps = explanation.steps();
        let is_easy =
            |step: &ProofStep| step.clues().len() <= 5 || step.rule() == ProofRule::MineCount;
        easy += usize::from(steps.iter().all(is_easy));
        lengths.push(steps.len());
        clues.extend(steps.iter().map(|step| step.clues().len()));
        mid_game.extend(is_mid_game.then_some(seconds));
        slowest = slowest.max(seconds);
    }
    println!(
        "| {name} | {} | {} | {:.2}% | {:.0} µs | {:.0} ms |",
        percentiles(lengths),
        percentiles(clues),
        100.0 * easy as f64 / questions.len() as f64,
        1e6 * mid_game.iter().sum::<f64>() / mid_game.len() as f64,
        1e3 * slowest
    );
}

fn percentiles(mut counts: Vec<usize>) -> String {
    counts.sort_unstable();
    format!("{}, {}", counts[counts.len() / 2], counts[counts.len() * 99 / 100])
}

/// Plays expert games by following hints. Usually it asks about every fifth position, and takes a
/// safe cell and a mine in turn. With `when_stuck`, it asks only where a player would need help.
fn questions(when_stuck: bool) -> Vec<Question> {
    let mut questions = Vec::new();
    for seed in 0.. {
        let mut game = Game::new(Setup::EXPERT, &seed.to_string()).unwrap();
        let all = game.safe_left();
        while let Ok(hint) = game.hint() {
            let (position, asked) = (game.position(), questions.len());
            let cell = if when_stuck {
                let steps = game.explain(None, Language::English).unwrap().steps().to_vec();
                let is_hard = steps.iter().any(|step| step.rule() != ProofRule::OneNumber);
                is_hard.then_some((hint.x(), hint.y()))
            } else if game.moves().is_multiple_of(5) {
                let analysis = position.analyze().unwrap();
                let certain = if asked % 2 == 0 { analysis.safe() } else { analysis.mined() };
                // A large prime spreads the choice over the list.
                (!certain.is_empty()).then(|| certain[asked * 7919 % certain.len()])
            } else {
                None
            };
            let is_mid_game = (all / 5..all * 4 / 5).contains(&game.safe_left());
            questions.extend(cell.map(|cell| Question {
                position: position.clone(),
                cell,
                is_mid_game,
            }));
            if questions.len() == CELLS {
                return questions;
            }
            game.reveal(hint.x(), hint.y()).unwrap();
        }
    }
    unreachable!("there are seeds without end")
}
