//! `minewire generate` and `minewire convert`.

use crate::Sandbox;

#[test]
fn generate_gives_the_engines_boards_in_order_at_any_jobs() {
    let sandbox = Sandbox::new();
    let command = "generate --game beginner~noguess=medium --seeds 5..700 --salt \"s";
    let ran = sandbox.run(&format!("{command} --jobs 1"));
    assert_eq!(
        (&ran.out, ran.lines().len()),
        (&sandbox.run(&format!("{command} --jobs 3")).out, 695)
    );

    let board = &ran.lines()[600];
    let replies =
        sandbox.feed("", "new beginner \"s:605 noguess=medium start=4,4\npeek\nstats\n").lines();
    assert_eq!((&board["seed"], &board["start"]), (&"\"s:605".into(), &[4, 4].into()));
    assert_eq!(board["layout"], replies[1]["layout"]);
    for key in ["bbbv", "solved_bbbv", "openings", "islands", "grade", "method"] {
        assert_eq!(board[key], replies[2][key]);
    }

    let mut wanted = ran.lines();
    wanted.retain(|board| (15..=17).contains(&board["bbbv"].as_u64().unwrap()));
    assert!(!wanted.is_empty());
    assert_eq!(sandbox.run(&format!("{command} --min-bbbv 15 --max-bbbv 17")).lines(), wanted);
}

#[test]
fn a_seed_that_fails_is_reported() {
    Sandbox::new()
        .run("generate --game 2~5~3~noguess=on~start=0,0 --seeds 7..8")
        .assert_fails(1, "seed 7: found no");
}

#[test]
fn bad_options_name_the_cause() {
    let cases = [
        ("--game expert~42 --seeds 0..1", "a seed does not belong"),
        ("--game expret --seeds 0..1", "'expret' is not a size"),
        ("--game 3~3~9 --seeds 0..1", "too many mines"),
        ("--game expert --seeds 5..5", "the range is empty"),
        ("--game expert --seeds 100", "such as 0..1000"),
        ("--game expert --seeds 0..1 --salt a~b", "one word"),
    ];
    for (options, message) in cases {
        Sandbox::new().run(&format!("generate {options}")).assert_fails(2, message);
    }
}

#[test]
fn a_converted_file_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("board.mbf", [4, 2, 0, 2, 1, 0, 3, 1]);
    let script = sandbox.run("convert board.mbf").out + "reveal 2 0\n";
    assert_eq!(sandbox.feed("", script).lines()[1]["board"][0], "..2.");
    assert_eq!(sandbox.feed("convert - --to link", ".*..\n...*\n").out, "b=42&m=84\n");
    sandbox
        .feed("convert -", "new 9 9 10 seed=1\nshow\n")
        .assert_fails(2, "starts a game from a seed");
    sandbox.run("convert board.mbf --to mine").assert_fails(2, "holds a position");
    sandbox.run("convert /dev/zero").assert_fails(2, "more than 80 MiB");
}

const REPLAY: &str = "Width: 4\nMode: UPK\n0*00\n0000\n0 lc (48 0)\n0 lr (48 0)\n1 rc (16 0)\n1 rr (16 0)\n\
                      1.5 mc (32 0)\n1.5 mr (32 0)\n2 mc (16 16)\n2.5 mr (16 16)\n";

#[test]
fn a_replay_is_converted_and_reviewed() {
    let sandbox = Sandbox::new();
    sandbox.write("game.rawvf", REPLAY);
    let script = sandbox.run("convert game.rawvf --moves").out;
    assert_eq!(script, "load .M../....\nreveal 3 0\nflag 1 0\nchord 2 0\nchord 1 1\n");
    assert_eq!(sandbox.feed("", script).lines()[4]["status"], "won");

    let text = sandbox.run("review game.rawvf").out;
    let figures = "Time: 2.500 s. 3BV/s: 1.60. Clicks: 4 (1 left, 1 right, 2 double). Efficiency: 100%. ZiNi: ";
    assert!(text.contains(figures) && text.contains("knew this board"), "{text}");
    let json = &sandbox.run("review game.rawvf --json").lines()[0];
    assert_eq!((&json["time_ms"], &json["clicks"]["double"]), (&2500.into(), &2.into()));

    sandbox.feed("review -", &REPLAY[..70]).assert_fails(2, "cut short");
    sandbox.feed("review -", b"\x89PNG").assert_fails(2, "a PNG picture");
    sandbox.feed("convert --moves", ".*").assert_fails(2, "not a replay in the format avf, evf");
}

#[test]
fn the_tutorials_board_is_read_back() {
    let sandbox = Sandbox::new();
    let played = sandbox.feed("play --tutorial --seed 3", "1\n1 1\n").out;
    let last_board = played.rsplit("from 1: \n").nth(1).unwrap();
    let line = sandbox.feed("convert --mines 10", last_board).out;
    assert!(
        line.starts_with("analyze position=0......../........./") && line.ends_with("mines=10\n"),
        "{line}"
    );
}

#[test]
fn a_link_that_others_refuse_gets_a_warning() {
    let link = |width| Sandbox::new().feed("convert --to link", ".".repeat(width));
    assert!(link(101).err.contains("over 100") && link(100).err.is_empty());
}

#[test]
fn convert_keeps_the_start_of_a_load_line() {
    for line in ["load .M./... start=2,1", "load .*./... labels=a1 start=c2 view=none"] {
        assert_eq!(Sandbox::new().feed("convert", line).out, "load .M./... start=2,1\n");
    }
    Sandbox::new().feed("convert", "load .M start=2,1").assert_fails(2, "off the board");
}
