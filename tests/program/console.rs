//! `minewire check --console`, on `console_game.c` in many styles and with each bug.

use crate::{PROGRAM, Ran, Sandbox, eventually};

const RIGHT_STYLES: [&str; 9] = [
    "",
    "gbk shows-mines",
    "cascade frame marks wide",
    "cascade comma x-first from-0 wide",
    "actions clear colour",
    "no-menu no-labels cascade",
    "silent hides-mines",
    "gbk no-labels redraws",
    "silent from-0 marks no-menu",
];

fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.c", include_str!("console_game.c"));
    let mut cc = std::process::Command::new("cc");
    assert!(
        cc.args(["-w", "game.c", "-o", "game"]).current_dir(&sandbox.0).status().unwrap().success()
    );
    sandbox
}

fn check(sandbox: &Sandbox, seed: u32, words: &str, options: &str) -> Ran {
    sandbox.run(&format!("check --console ./game~{seed}~{} {options}", words.replace(' ', "~")))
}

fn right_programs_pass(seeds: std::ops::Range<u32>) {
    let sandbox = with_game();
    for seed in seeds {
        for style in RIGHT_STYLES {
            let ran = check(&sandbox, seed, style, "");
            assert!(
                ran.status == 0 && ran.out.starts_with("I found no bug"),
                "{seed} {style}: {ran:?}"
            );
            assert_eq!(ran.out.contains("prints its mines"), style.contains("shows-mines"));
        }
    }
}

#[test]
fn right_programs_pass_in_every_style() {
    right_programs_pass(0..1);
}

#[test]
#[ignore = "it takes about half an hour"]
fn right_programs_pass_a_hundred_times() {
    right_programs_pass(0..100);
}

#[test]
fn each_bug_is_named() {
    let sandbox = with_game();
    for (bug, report) in [
        ("repeat-wins", "again and again wins the game.\nI typed"),
        ("repeat-wins gbk cascade", "again and again wins"),
        ("takes-row-0", "accepts a cell that is off the board"),
        ("row-not-printed", "does not print the whole board"),
        ("refuses-last-row", "refuses a cell on the edge"),
        ("never-wins", "does not win"),
        ("ends-early", "ends too early.\nI opened no mine. Safe cells still hidden: 5."),
        ("wrong-numbers", "A number is wrong"),
        ("wrong-numbers hides-mines", "A number is wrong"),
        ("mine-goes-on", "A mine does not end the game"),
        ("total-varies", "number of mines varies"),
        ("win-after-loss", "A loss also announces a win"),
        ("crashes", "crashed"),
        ("floods", "prints without end"),
        ("hangs", "hangs"),
    ] {
        let ran = check(&sandbox, 1, bug, if bug == "hangs" { "--timeout 1" } else { "" });
        assert!(ran.status == 1 && ran.out.contains(report), "{bug}: {ran:?}");
    }
}

#[test]
fn options_tell_what_cannot_be_found_out() {
    let sandbox = with_game();
    let options = r"--start 7\n1 --move dig~{row}~{column}";
    let ran = check(&sandbox, 1, "word hides-mines", options);
    assert!(ran.status == 0 && ran.out.contains("Not checked: every board has"), "{ran:?}");
    let ran = check(&sandbox, 1, "", "--mines 12 --lang zh --json --junit report.xml");
    assert!(ran.lines()[0]["cases"][0]["details"].as_str().unwrap().contains("应该是 12 颗"));
    assert!(ran.status == 1 && sandbox.read("report.xml").contains("<failure"), "{ran:?}");
    check(&sandbox, 1, "", "--move {column0}~{row0}").assert_fails(2, "no way to open");
}

#[test]
fn our_own_tutorial_game_passes() {
    let ran = Sandbox::new().run(&format!("check --console '{PROGRAM}'~play~--tutorial~--seed~a"));
    assert!(ran.status == 0 && !ran.out.contains("Not checked"), "{ran:?}");
}

#[test]
fn a_program_that_is_no_game_is_stopped_with_all_that_it_started() {
    let sandbox = Sandbox::new();
    sandbox.run("check --console ./absent").assert_fails(2, "cannot start");
    sandbox.run("check --console yes").assert_fails(2, "prints without end");
    sandbox.write(
        "chat.sh",
        "trap '' HUP; mkfifo idle; cat idle & echo $! >>ids; echo Hello; exec cat",
    );
    sandbox.run("check --console sh~chat.sh").assert_fails(2, "no grid");
    for id in sandbox.read("ids").lines() {
        eventually(|| {
            let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", id]).output();
            matches!(state.unwrap().stdout.trim_ascii().first(), None | Some(b'Z'))
        });
    }
}
