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

/// Checks that a bot plays no game, and that the run says so. Returns the warning.
#[track_caller]
fn never_plays(script: &str, timeout: f64) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", script);
    let options = format!("--seeds 0..2000 --timeout {timeout} --jobs 2 --json");
    let ran = sandbox.run(&format!("arena --game expert {options} --bot sh~bot.sh builtin:simple"));
    ran.assert_fails(1, "no job could start sh bot.sh for 2000 boards");
    let bots = &ran.lines()[0]["bots"];
    assert_eq!([&bots[0]["games"], &bots[0]["unplayed"], &bots[1]["games"]], [0, 2000, 2000]);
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
    assert!(!sandbox.has("r"));
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn its_command_line_is_not_run_by_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "printf '%s|' \"$@\" >words");
    sandbox.run("arena --game expert --seeds 0..1 --bot sh~bot.sh~$HOME~'a~b'~;~*");
    assert_eq!(sandbox.read("words"), "$HOME|a b|;|*|");
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_crashes_is_restarted_and_quoted() {
    assert!(
        forfeits("echo new; read -r reply; echo Traceback >&2; exit 1", "exited", 20)
            .contains("Traceback")
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_never_flushes_cannot_stall_the_run() {
    assert!(never_plays("sleep 600", 0.5).contains("flush"));
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_never_asks_for_a_board_cannot_stall_the_run() {
    let warning = never_plays("while echo hello; do read -r reply; done", 60.0);
    assert!(warning.contains("too_many_commands"));
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_falls_silent_in_a_game() {
    let warning = forfeits("echo new; sleep 600", "silent", 1);
    assert!(
        warning.contains("forfeits seed 0 (silent)") && !warning.contains("flush"),
        "{warning}"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Linux's setsid")]
fn one_whose_child_leaves_its_group_and_holds_its_pipes() {
    // The child ends by itself, once the sandbox is gone.
    let child = "exec 3<&0; setsid sh -c 'while [ -e bot.sh ]; do sleep 0.1; done' <&3 &";
    forfeits(&format!("echo new; {child} wait"), "silent", 2);
    forfeits(&format!("echo new; {child} yes show"), "not_reading", 2);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_quits_in_a_game_gets_no_further() {
    forfeits(
        r"printf 'new\nquit\n'; seq -f 'reveal %g 0' 0 29; seq -f 'reveal %g 1' 0 29",
        "exited",
        2,
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_crashes_between_games_keeps_its_results_and_is_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        "echo new; read -r reply; echo reveal 0 0; read -r reply; echo oops >&2; exit 3",
    );
    let ran = sandbox.run("arena --game 1~1~0 --seeds 0..9 --jobs 1 --json --bot sh~bot.sh");
    ran.assert_fails(0, "is restarted after seed 0 (exited)");
    assert!(ran.err.contains("oops") && ran.lines()[0]["bots"][0]["wins"] == 9);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_mistyped_script_spoils_no_results_file() {
    let sandbox = Sandbox::new();
    let command = "arena --game 3~3~1 --seeds 0..20 --bot sh~later.sh --results r";
    sandbox.run(command).assert_fails(1, "later.sh");
    sandbox.write("later.sh", crate::arena::SWEEPER);
    assert_eq!(sandbox.report(command)["bots"][0]["games"], 20);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_never_reads() {
    forfeits("echo new; yes show", "not_reading", 2);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_loops_on_no_ops() {
    forfeits("echo new; while read -r reply; do echo unflag 0 0; done", "too_many_commands", 3);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_floods_either_output() {
    forfeits("echo new; yes '# thinking'", "flooded_stdout", 2);
    forfeits("echo new; yes >&2", "flooded_stderr", 2);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_that_sends_an_endless_line() {
    forfeits("echo new; cat /dev/zero", "line_too_long", 2);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn no_process_outlives_the_arena_even_if_it_is_killed() {
    let mut cases = vec![("", 2, false), ("", 600, true)];
    // `timeout` moves the bot to a process group of its own. Not every Unix has it.
    if cfg!(target_os = "linux") {
        cases.push(("timeout~600~", 600, true));
    }
    for (wrapper, timeout, killed) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", "trap '' TERM HUP; sleep 600 & echo $$,$! >pids; wait");
        let mut arena = sandbox.start(&format!(
            "arena --game expert --seeds 0..1 --timeout {timeout} --bot {wrapper}sh~bot.sh"
        ));
        eventually(|| sandbox.has("pids") && sandbox.read("pids").ends_with('\n'));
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

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn one_whose_lines_are_refused_is_warned_of_once() {
    let sandbox = Sandbox::new();
    for (line, advice) in [("auto", "see --allow"), ("thinking", "read as commands")] {
        sandbox.write(
            "bot.sh",
            format!("while echo new && read -r reply; do echo {line}; read -r reply; done"),
        );
        let ran = sandbox.run("arena --game beginner --seeds 0..5 --bot sh~bot.sh");
        assert!(ran.err.matches(advice).count() == 1 && ran.err.contains(line), "{ran:?}");
    }
}
