//! `minewire --player`.

use std::cell::Cell;

use minewire::{Game, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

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

#[test]
fn help_describes_only_what_is_allowed() {
    let lines = "frobnicate\nhelp\nhelp hint\nhelp peek\n";
    let ran = Sandbox::new().feed("--player --game beginner --allow hint", lines);
    assert_eq!(ran.kinds(), ["unknown_command", "help", "help", "not_allowed"]);
    let text = ran.lines()[1]["text"].as_str().unwrap().to_owned();
    let usages = text.lines().filter(|line| !line.starts_with(' '));
    let mut names: Vec<_> = usages.map(|usage| usage.split(' ').next().unwrap()).collect();
    names.sort_unstable();
    assert_eq!(names.join(" "), "chord flag hello help hint new quit render reveal show unflag");
    assert!(!ran.out.contains("game=NAME") && !ran.out.contains("SEED"));
}

#[test]
fn no_line_costs_much_more_than_the_game_does() {
    let kind = |options: &str, line: &str| {
        let options =
            format!("--player --game beginner~start=0,0 --seed 1 --allow sample,review{options}");
        Sandbox::new().feed(&options, format!("new\n{line}\n")).kinds().remove(1)
    };
    let picture = |cells| format!("render svg position={} mines=1", ".".repeat(cells));
    let flags = |cells| format!("flag{}", " 8,8".repeat(cells));
    let cases = [
        (picture(81), "picture"),
        (picture(82), "limit_exceeded"),
        ("sample 1000".into(), "samples"),
        ("sample 1001".into(), "limit_exceeded"),
        (flags(498), "state"),
        (flags(499), "limit_exceeded"),
        ("review effort=strong".into(), "review"),
        ("review effort=deep".into(), "not_allowed"),
    ];
    for (line, expected) in cases {
        assert_eq!(kind("", &line), expected, "{line}");
    }
    assert_eq!(kind(",deep", "review effort=deep"), "review");
}

fn lines() -> impl Strategy<Value = Vec<String>> {
    // `new` and `quit` would end the games that are being compared.
    let hello = Sandbox::new().feed("", "hello").lines().remove(0);
    let mut commands: Vec<String> = serde_json::from_value(hello["commands"].clone()).unwrap();
    commands.retain(|command| command != "new" && command != "quit");
    let words = "0,0 1,0 3,1 2 svg odds=on guess=on view=diff redeal=1 game=main id=1 mines=any effort=fast \
                 seed=1 explain=on";
    let (commands, words) =
        (select(commands), select(words.split_whitespace().collect::<Vec<_>>()));
    vec(
        (commands, vec(words, 0..2))
            .prop_map(|(command, words)| format!("{command} {}", words.join(" "))),
        40,
    )
}

#[test]
fn two_layouts_that_look_alike_get_the_same_replies() {
    let config = Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let game = |seed: u32| Game::new(Setup::new(4, 3, 3).start(0, 0), &seed.to_string()).unwrap();
    let compared_lines = Cell::new(0);
    // The refusal lists every word that can be allowed, so a new command is tested at once.
    let refusal = Sandbox::new().run("--player --game beginner --allow peek").err;
    let listed = refusal.lines().next().unwrap().split_once(": use ").unwrap().1;
    let allowed = listed.replace(" or ", ",").replace(' ', "");
    let property = |(seed, lines): (u32, Vec<String>)| {
        let ours = game(seed);
        let looks_alike = |&other: &u32| {
            game(other).board() == ours.board() && game(other).layout() != ours.layout()
        };
        let Some(other) = (seed..seed + 500).find(looks_alike) else {
            return Err(TestCaseError::reject("no other layout looks the same"));
        };
        // A `show` after each line tells when the two games have come to look different.
        let input: String = lines.iter().map(|line| format!("{line}\nshow\n")).collect();
        let [one, two] = [seed, other].map(|seed| {
            let options =
                format!("--player --game 4~3~3~start=0,0 --allow {allowed} --seed {seed}");
            Sandbox::new().feed(&options, format!("new\nshow\n{input}")).lines()
        });
        for (one, two) in one.chunks(2).zip(two.chunks(2)) {
            if one[1]["board"] != two[1]["board"] || one[1]["status"] != "playing" {
                break;
            }
            prop_assert_eq!(one, two);
            compared_lines.set(compared_lines.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(config).run(&(0..10_000_u32, lines()), property).unwrap();
    assert!(compared_lines.get() > 2000, "only {compared_lines:?} replies were compared");
}

#[test]
fn a_player_cannot_overrule_the_fair_rule() {
    let input = "new\nreveal 0 0\nreveal 8 8 ruling=none\nhelp reveal\n";
    let ran = Sandbox::new().feed("--player --game beginner~fair=strict --seed 1", input);
    assert_eq!(ran.kinds(), ["state", "state", "not_allowed", "help"]);
    assert!(!ran.lines()[3].to_string().contains("ruling"));
}
