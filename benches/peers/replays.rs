//! Reading a replay and playing it.

use minewire::{Effort, Game, Player, Replay, Setup, Status};
use ms_toollib::EvfVideo;
use ms_toollib::videos::NewSomeVideo2;

use crate::timed;

/// Mouse moves between clicks, which gives the 6,000 or so events of a real expert game.
const MOVES_PER_CLICK: usize = 24;

pub fn run() {
    let won = (0..).map(play).find(|game| game.status() == Status::Won).unwrap();
    let (file, bbbv) = (record(&won), won.layout().unwrap().bbbv());
    let ours = || {
        let replay = Replay::read(&file).unwrap();
        assert_eq!(replay.game().stats().unwrap().solved_bbbv(), bbbv);
    };
    let theirs = || {
        let mut video = EvfVideo::new(file.clone(), "game.evf");
        video.parse().unwrap();
        video.data.analyse();
        assert!(video.data.is_completed);
    };
    let best = |job: &dyn Fn()| (0..50).map(|_| timed(job).1).fold(f64::INFINITY, f64::min);
    let (ours, theirs) = (best(&ours), best(&theirs));
    println!(
        "\nAn expert replay of {} KB is read and played in {:.0} µs, and by ms_toollib in {:.0}: {:.1} times.",
        file.len() / 1000,
        1e6 * ours,
        1e6 * theirs,
        theirs / ours
    );
}

fn play(seed: usize) -> Game {
    let mut game = Game::new(Setup::EXPERT, &seed.to_string()).unwrap();
    let mut player = Player::new(Effort::Fast);
    while !game.is_over() {
        let (x, y) = player.choose(&game).unwrap();
        game.reveal(x, y).unwrap();
    }
    game
}

/// The game as version 3 of EVF.
fn record(game: &Game) -> Vec<u8> {
    let layout = game.layout().unwrap();
    let mut file = vec![3, 0xe0, 0, 16, 30, 0, 99, 16, 0, 0];
    file.extend((layout.bbbv() as u16).to_be_bytes());
    file.extend(b"\0\x9c\x40program\0player\0\0\x001700000000000000\x001700000040000000\0XX\0\0");
    let mut bitmap = [0; 60];
    for at in layout.mined().into_iter().map(|(x, y)| 30 * y + x) {
        bitmap[at / 8] |= 0x80 >> (at % 8);
    }
    file.extend(bitmap);
    let mut ms = 0_u32;
    for made in game.history() {
        let (down, up, moved) = (2, 3, 1);
        for code in [down, up].into_iter().chain([moved; MOVES_PER_CLICK]) {
            file.push(code);
            file.extend(&ms.to_be_bytes()[1..]);
            file.extend(
                [made.x(), made.y()].into_iter().flat_map(|at| (16 * at as u16 + 8).to_be_bytes()),
            );
            ms += 7;
        }
    }
    file.push(255);
    file
}
