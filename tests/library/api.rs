//! The typed API says what the protocol does.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use minewire::{
    Action, Effort, Engine, Error, ErrorCode, First, Game, Grade, Layout, LoadOptions, Move,
    NoGuess, Player, Position, Setup, Tile,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::{ask, seeded, strings};

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let action = select(&[Action::Reveal, Action::Flag, Action::Unflag, Action::Chord][..]);
    vec((action, 0..6_usize, 0..5_usize).prop_map(|(action, x, y)| Move::new(action, x, y)), 0..30)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn tiles_changes_and_history_are_those_of_the_replies(seed: u32, moves in moves()) {
        let (mut engine, mut game) = (Engine::new(), Game::new(Setup::new(6, 5, 4), &seed.to_string()).unwrap());
        ask(&mut engine, &format!("new {} {} view=diff", game.setup(), game.seed().unwrap()));
        let mut made = Vec::new();
        for next in moves {
            let reply = ask(&mut engine, &format!("{} {} {}", next.action(), next.x(), next.y()));
            let before = game.moves();
            let Ok(has_changed) = game.play(next) else { break };
            made.extend(has_changed.then_some(next));
            let changes = game.changes_since(before).into_iter();
            let diff: Vec<_> = changes.map(|(x, y)| (x, y, game.tile(x, y).unwrap().to_string())).collect();
            prop_assert_eq!(&json!(diff), &reply["diff"]);
        }
        let tiles: String = game.tiles().map(|tile| tile.to_string()).collect();
        prop_assert_eq!(tiles, strings(&ask(&mut engine, "show")["board"]).concat());
        prop_assert_eq!(game.history().collect::<Vec<_>>(), made);

        let position = game.position();
        prop_assert_eq!(&Position::from_tiles(6, 5, 4, position.tiles()).unwrap(), position);
        let analysis = position.analyze().unwrap();
        let rows: Vec<_> = analysis.probabilities().chunks(6).collect();
        prop_assert_eq!(&json!(rows), &ask(&mut engine, "analyze")["probability"]);
        if let Ok(layout) = game.layout() {
            prop_assert_eq!(&Layout::from_mines(6, 5, layout.mined()).unwrap(), layout);
        }
    }

    #[test]
    fn a_player_follows_any_moves_undos_and_copies(seed: u32, steps in vec(0..5_u8, 1..40)) {
        let mut game = Game::new(Setup::new(8, 8, 12), &seed.to_string()).unwrap();
        let (mut player, mut other) = (Player::new(Effort::Strong), game.clone());
        for step in steps {
            let Ok(hint) = game.hint() else { break };
            let (x, y) = player.choose(&game).unwrap();
            prop_assert_eq!(player.choose(&game).unwrap(), (x, y));
            prop_assert_eq!(player.safe_cell(&game).unwrap().is_some(), hint.probability() == 0.0);
            match game.position().analyze().unwrap().probability(x, y).unwrap() {
                0.0 => {}
                _ => prop_assert_eq!((x, y), (hint.x(), hint.y())),
            }
            match step {
                0 => _ = game.undo(2),
                1 => std::mem::swap(&mut game, &mut other),
                2 => _ = game.reveal(hint.x(), hint.y()),
                _ => _ = game.reveal(x, y),
            }
        }
    }
}

#[test]
fn data_that_is_no_board_is_refused() {
    let refused =
        |tiles: &[Tile]| Position::from_tiles(2, 1, 1, tiles.to_vec()).unwrap_err().to_string();
    assert!(refused(&[Tile::Hidden]).contains("end at (1, 0)"));
    assert!(refused(&[Tile::Hidden; 3]).contains("more tiles"));
    assert!(refused(&[Tile::Hidden, Tile::Open(9)]).contains("(1, 0) is more than 8"));
    assert_eq!(Layout::from_mines(2, 1, [(2, 0)]).unwrap_err().code(), ErrorCode::OutOfBounds);
    assert_eq!(Layout::from_mines(2, 1, [(1, 0); 2]).unwrap_err().code(), ErrorCode::BadArgument);
}

#[test]
fn a_setup_is_read_and_printed_as_the_words_of_new() {
    let setup: Setup = "expert noguess=hard start=3,4".parse().unwrap();
    let rules = setup.rules();
    assert_eq!((setup.width(), setup.height(), setup.mines()), (30, 16, 99));
    assert_eq!(
        (rules.first(), rules.noguess(), rules.start()),
        (First::Zero, NoGuess::Hard, Some((3, 4)))
    );
    assert_eq!(setup.to_string(), "30 16 99 first=zero cascade=on noguess=hard start=3,4");

    let options = LoadOptions::default().cascade(false).start(0, 0);
    let game = Game::load_with("...M".parse().unwrap(), options).unwrap();
    assert_eq!((game.board(), game.seed()), (vec!["0...".into()], None));
    assert_eq!(game.setup().to_string(), "4 1 1 first=any cascade=off noguess=off start=0,0");
}

#[test]
fn a_host_can_supply_the_seeds_and_learn_of_quit() {
    let seeds =
        |mut engine: Engine| [(); 2].map(|()| ask(&mut engine, "new beginner")["seed"].clone());
    let [first, second] = seeds(Engine::with_entropy("host"));
    assert_ne!(first, second);
    assert_eq!(seeds(Engine::with_entropy("host")), [first, second]);
    assert_ne!(seeds(Engine::new()), seeds(Engine::new()));

    let mut engine = Engine::new();
    for (line, has_quit) in [("quit now", false), ("QUIT id=1", true), ("hello", false)] {
        engine.reply(line);
        assert_eq!(engine.has_quit(), has_quit);
    }
}

#[test]
fn a_saved_game_keeps_any_seed() {
    let long = "s".repeat(300);
    for seed in ["game #1", "", " ", "a\tb\r\n\0", "今日\u{3000}#1", r#""\u0020"#, "\u{1a}", &long]
    {
        let mut game = Game::new(Setup::EXPERT, seed).unwrap();
        let mut restored = Game::restore(game.save().join("\n")).unwrap();
        assert_eq!(restored.seed(), Some(seed));
        assert_eq!((game.reveal(0, 0), restored.reveal(0, 0)), (Ok(true), Ok(true)));
        assert_eq!(restored.layout(), game.layout());
    }
}

#[test]
fn restoring_stops_at_quit() {
    let game = Game::restore("load .M.\nreveal 0 0\nquit\nreveal 1 0\nnonsense").unwrap();
    assert_eq!(game.moves(), 1);
}

#[test]
fn every_public_enum_lists_its_values_and_reads_them_back() {
    fn check<T: Copy + Debug + Display + FromStr<Err = Error> + PartialEq>(
        all: &[T],
        count: usize,
    ) {
        assert_eq!(all.len(), count, "{all:?}");
        assert!(all.iter().all(|&value| value.to_string().parse() == Ok(value)));
        assert_eq!("nonsense".parse::<T>().unwrap_err().code(), ErrorCode::BadArgument);
    }
    check(Action::ALL, 4);
    check(First::ALL, 3);
    check(minewire::Status::ALL, 4);
    check(minewire::Verdict::ALL, 6);
    check(Tile::ALL, 14);
    assert!(Grade::ALL.is_sorted() && Grade::Easy < Grade::Guess);
}

#[test]
fn setups_and_positions_are_checked_graded_and_hashed() {
    assert_eq!(Setup::new(3, 3, 9).validate().unwrap_err().code(), ErrorCode::TooManyMines);
    assert_eq!(Setup::new(3, 3, 8).validate(), Ok(()));
    let cases = [
        ("0.1.", 1, Grade::Easy),
        (".../121", 2, Grade::Medium),
        (".1...", 1, Grade::Hard),
        ("../11", 1, Grade::Guess),
    ];
    let mut seen = HashSet::new();
    for (rows, mines, grade) in cases.repeat(2) {
        let position = Position::parse(rows, mines).unwrap();
        assert_eq!(position.grade(), Ok(grade), "{rows}");
        seen.insert((Setup::EXPERT, position));
    }
    assert_eq!(seen.len(), 4);
    assert!(Position::parse(".2", 1).unwrap().grade().is_err());
}

#[test]
fn a_frontend_can_toggle_flags_animate_a_cascade_and_store_the_game() {
    let mut game = Game::load(".....M.".parse().unwrap()).unwrap();
    let flags = [(); 3].map(|()| game.toggle_flag(5, 0).map(|_| game.flags()));
    assert_eq!(flags, [Ok(1), Ok(0), Ok(1)]);
    game.reveal(1, 0).unwrap();
    assert_eq!(game.opened_by(4), [1, 0, 2, 3, 4].map(|x| (x, 0)));
    assert!([0, 3, 5].iter().all(|&number| game.opened_by(number).is_empty()));

    let stored: Game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert!(stored.board() == game.board() && stored.history().eq(game.history()));
    assert!(serde_json::from_str::<Game>(r#"["show"]"#).is_err());
}
