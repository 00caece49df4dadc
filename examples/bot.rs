//! A bot in Rust, beside the engine's own player: `cargo run --release --example bot`.

use minewire::{Effort, Error, Game, Player, Setup, Status};

/// The hidden cell that is least likely to be a mine.
fn safest_cell(game: &Game) -> Result<(usize, usize), Error> {
    let analysis = game.position().analyze()?;
    let hidden = analysis.probabilities().iter().enumerate().filter(|(_, risk)| !risk.is_nan());
    let (index, _) = hidden.min_by(|a, b| a.1.total_cmp(b.1)).expect("the game is not over");
    Ok((index % game.setup().width(), index / game.setup().width()))
}

fn wins(mut choose: impl FnMut(&Game) -> Result<(usize, usize), Error>) -> Result<usize, Error> {
    let mut wins = 0;
    for seed in 0..1000 {
        let mut game = Game::new(Setup::new(9, 9, 16), &seed.to_string())?;
        while !game.is_over() {
            let (x, y) = choose(&game)?;
            game.reveal(x, y)?;
        }
        wins += usize::from(game.status() == Status::Won);
    }
    Ok(wins)
}

fn main() -> Result<(), Error> {
    let mut player = Player::new(Effort::Fast);
    println!("The safest cell wins {} of 1000.", wins(safest_cell)?);
    println!("The engine wins {}.", wins(|game| player.choose(game))?);
    Ok(())
}

#[test]
fn it_wins_about_half_of_its_games() {
    assert!((400..700).contains(&wins(safest_cell).unwrap()));
}
