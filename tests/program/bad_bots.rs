//! Bots that misbehave, as real processes.

use std::process::Command;

use serde_json::json;

use crate::{Sandbox, eventually};

/// Checks that a bot forfeits all its games for `cause`, while another plays on. Returns the warning.
#[track_caller]
fn forfeits(script: &str, cause: &str, games: usize) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", script);
    let timeout = if ["silent", "not_reading"].contains(&cause) { 0.5 } else { 60.0 };
    let options = format!("--seeds 0..{games} --timeout {timeout} --jobs 2 --json");
    let ran = sandbox.run(&format!("arena --game expert {options} --bot sh~bot.sh builtin:simple"));
    let bots = &ran.lines()[0]["bots"];
    assert_eq!(
        json!([bots[0]["forfeits_by_cause"], bots[1]["games"]]),
        json!([{ cause: games }, games])
    );
    ran.err
}

#[test]
fn one_that_cannot_start_is_an_error_at_once() {
    let sandbox = Sandbox::new();
    for (bot, message) in [
        ("./missing", "cannot start"),
        ("sh~'x", "unclosed quote"),
        ("builtin:best", "no builtin:best"),
    ] {
        sandbox
            .run(&format!("arena --game expert --seeds 0..9 --results r --bot {bot}"))
            .assert_fails(2, message);
    }
    assert_eq!(sandbox.read("r"), "");
}

#[test]
fn its_command_line_is_not_run_by_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "printf '%s|' \"$@\" >words");
    sandbox.report("arena --game expert --seeds 0..1 --bot sh~bot.sh~$HOME~'a~b'~;~*");
    assert_eq!(sandbox.read("words"), "$HOME|a b|;|*|");
}

#[test]
fn one_that_crashes_is_restarted_and_quoted() {
    assert!(
        forfeits("echo new; read -r reply; echo Traceback >&2; exit 1", "exited", 20)
            .contains("Traceback")
    );
}

#[test]
fn one_that_never_flushes_cannot_stall_the_run() {
    assert!(forfeits("sleep 600", "silent", 2000).contains("flush"));
}

#[test]
fn one_that_never_asks_for_a_board_cannot_stall_the_run() {
    forfeits("while echo hello; do read -r reply; done", "too_many_commands", 2000);
}

#[test]
fn one_that_falls_silent_in_a_game() {
    forfeits("echo new; sleep 600", "silent", 2);
}

#[test]
fn one_that_never_reads() {
    forfeits("echo new; yes show", "not_reading", 2);
}

#[test]
fn one_that_loops_on_no_ops() {
    forfeits("echo new; while read -r reply; do echo unflag 0 0; done", "too_many_commands", 3);
}

#[test]
fn one_that_floods_either_output() {
    forfeits("echo new; yes '# thinking'", "flooded_stdout", 2);
    forfeits("echo new; yes >&2", "flooded_stderr", 2);
}

#[test]
fn one_that_sends_an_endless_line() {
    forfeits("echo new; cat /dev/zero", "line_too_long", 2);
}

#[test]
fn no_process_outlives_the_arena_even_if_it_is_killed() {
    for (timeout, killed) in [(0.5, false), (600.0, true)] {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", "trap '' TERM HUP; sleep 600 & echo $$,$! >pids; wait");
        let mut arena = sandbox.start(&format!(
            "arena --game expert --seeds 0..1 --timeout {timeout} --bot sh~bot.sh"
        ));
        eventually(|| sandbox.read("pids").ends_with('\n'));
        if killed {
            arena.kill().unwrap();
        }
        arena.wait().unwrap();
        eventually(|| {
            let states = Command::new("ps")
                .args(["-o", "stat=", "-p", sandbox.read("pids").trim()])
                .output()
                .unwrap();
            String::from_utf8(states.stdout).unwrap().lines().all(|state| state.starts_with('Z'))
        });
    }
}
