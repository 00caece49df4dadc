//! `minewire --player`.

use minewire::{First, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::Sandbox;

#[test]
fn new_deals_the_next_board_whatever_it_says() {
    let sandbox = Sandbox::new();
    let played = sandbox
        .feed("--player --game beginner~start=0,0 --seed s", "show\nnew expert 1\nnew id=2\n")
        .lines();
    let dealt = sandbox.feed("", "new beginner s start=0,0\nnew beginner s:2 start=0,0\n").lines();
    assert_eq!(
        [&played[1]["board"], &played[2]["board"]],
        [&dealt[0]["board"], &dealt[1]["board"]]
    );
    assert!(
        played[0]["error"] == "no_game"
            && played[2]["id"] == "2"
            && played[2].get("seed").is_none()
    );
}

#[test]
fn only_what_is_allowed_is_answered() {
    let lines = "new\nreveal 0 0\nundo\nreview\nrender odds=on\nhint\npeek\nsave\ncopy a\nload .\nshow game=a\n";
    let kinds = |options: &str| {
        Sandbox::new().feed(&format!("--player --game expert {options}"), lines).kinds()[2..]
            .join(" ")
    };
    assert_eq!(kinds(""), ["not_allowed"; 9].join(" "));
    assert_eq!(
        kinds("--allow undo,review,analyze"),
        format!("state review picture {}", ["not_allowed"; 6].join(" "))
    );
    for (options, message) in [
        ("--player", "--game"),
        ("--game expert", "--player"),
        ("--player --game expert --allow stats", "'stats'"),
    ] {
        Sandbox::new().run(options).assert_fails(2, message);
    }
}

fn lines() -> impl Strategy<Value = Vec<String>> {
    let commands = "reveal flag unflag chord show render analyze hint evaluate sample auto undo review peek stats save \
                    copy load close hello help";
    let words = "0,0 1,0 3,1 2 svg odds=on guess=on view=diff redeal=1 game=main id=1 mines=any effort=fast seed=1";
    let [commands, words] =
        [commands, words].map(|list| select(list.split_whitespace().collect::<Vec<_>>()));
    vec(
        (commands, vec(words, 0..2))
            .prop_map(|(command, words)| format!("{command} {}", words.join(" "))),
        40,
    )
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn two_layouts_that_look_alike_get_the_same_replies(seed in 0..10_000_u32, lines in lines()) {
        let game = |seed: &u32| minewire::Game::new(Setup::new(4, 3, 3).first(First::Safe).start(0, 0), &seed.to_string()).unwrap();
        let looks_alike = |other: &u32| game(other).board() == game(&seed).board() && game(other).layout() != game(&seed).layout();
        let Some(other) = (seed..seed + 500).find(looks_alike) else { return Ok(()) };
        // A `show` after each line tells when the two games have come to look different.
        let input: String = lines.iter().map(|line| format!("{line}\nshow\n")).collect();
        let [one, two] = [seed, other].map(|seed| {
            let options = "--player --game 4~3~3~start=0,0 --allow analyze,evaluate,sample,hint,auto,undo,review";
            Sandbox::new().feed(&format!("{options} --seed {seed}"), format!("new\nshow\n{input}")).lines()
        });
        for (one, two) in one.chunks(2).zip(two.chunks(2)) {
            if one[1]["board"] != two[1]["board"] || one[1]["status"] != "playing" {
                break;
            }
            prop_assert_eq!(one, two);
        }
    }
}
