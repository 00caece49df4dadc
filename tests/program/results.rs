//! Results files: resuming and merging.

use crate::{Sandbox, eventually};

const MATCH: &str = "arena --game beginner --salt s --review --bot builtin:simple builtin:fast";

#[test]
fn split_runs_merge_to_the_whole() {
    let sandbox = Sandbox::new();
    let whole = sandbox.report(&format!("{MATCH} --seeds 0..300"));
    sandbox.report(&format!("{MATCH} --seeds 0..130 --results a"));
    sandbox.report(&format!("{MATCH} --seeds 130..300 --results b"));
    assert_eq!(sandbox.report("report b a"), whole);
    sandbox.write(
        "joined",
        format!("\u{feff}{}\n{}", sandbox.read("a"), sandbox.read("b").trim_end())
            .replace('\n', "\r\n"),
    );
    assert_eq!(sandbox.report("report joined"), whole);
    sandbox.run("report a b a").assert_fails(2, "is counted twice");
}

#[test]
fn a_run_resumes_from_wherever_its_file_was_cut() {
    let sandbox = Sandbox::new();
    let command = format!("{MATCH} --seeds 0..40 --results r");
    let whole = sandbox.report(&command);
    let text = sandbox.read("r");
    let line_end = text[..text.len() / 2].rfind('\n').unwrap();
    let cuts = [0, 1, 15, 60, text.find('\n').unwrap(), text.len()];
    let cuts = cuts.into_iter().chain(line_end - 12..line_end + 12);
    for (cut, nuls) in cuts.flat_map(|cut| [(cut, 0), (cut, 4000)]) {
        sandbox.write("r", text[..cut].to_owned() + &"\0".repeat(nuls));
        assert_eq!(sandbox.report(&command), whole);
        assert_eq!(
            (sandbox.report("report r"), sandbox.read("r").lines().count()),
            (whole.clone(), 81)
        );
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_killed_run_resumes_and_no_two_runs_share_a_file() {
    let sandbox = Sandbox::new();
    // The bot stalls, until the file `go` exists, once it has played 20 slow games.
    let slow = "  done; [ -e go ] || { sleep 0.02; games=$((games + 1)); [ $games -lt 20 ] || sleep 600; }\n";
    sandbox.write("bot.sh", crate::arena::SWEEPER.replace("  done\n", slow));
    let command = "arena --game 3~3~1 --seeds 0..100 --timeout 600 --bot sh~bot.sh --jobs 2";
    let mut arena = sandbox.start(&format!("{command} --results r"));
    eventually(|| sandbox.has("r") && sandbox.read("r").lines().count() > 3);
    sandbox.run(&format!("{command} --results r")).assert_fails(2, "another run");
    arena.kill().unwrap();
    arena.wait().unwrap();
    sandbox.write("go", "");
    assert_eq!(sandbox.report(&format!("{command} --results r")), sandbox.report(command));
    assert_eq!(sandbox.read("r").lines().count(), 101);
}

#[test]
fn a_file_from_another_run_is_refused_untouched() {
    let sandbox = Sandbox::new();
    sandbox.report(&format!("{MATCH} --seeds 0..5 --results r"));
    let text = sandbox.read("r");
    let others = [
        (text.replace("first=safe", "first=zero"), "its rules are"),
        (text.replace("\"salt\":\"s\"", "\"salt\":null"), "its salt is"),
        (text.replace("builtin:fast", "other"), "its bots are"),
        (text.replace("\"version\":1", "\"version\":2"), "upgrade minewire"),
        (text.replacen("\"won\":", "\"", 1), "line 2"),
        (text.replacen("\"bot\":0", "\"bot\":9", 1), "no bot 9"),
        (text.replacen("\"won\":", "\0\0", 1), "line 2 has NUL bytes"),
        ("My notes".into(), "line 1"),
        ("{\"notes\":".into(), "line 1"),
    ];
    for (other, message) in others {
        sandbox.write("other", &other);
        sandbox.run(&format!("{MATCH} --seeds 0..9 --results other")).assert_fails(2, message);
        assert_eq!(sandbox.read("other"), other);
    }
    sandbox
        .report("arena --game expert --salt s --seeds 5..9 --bot builtin:simple --results expert");
    sandbox.run("report r expert").assert_fails(2, "its rules are");
}

#[test]
fn games_from_two_releases_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.report(&format!("{MATCH} --seeds 0..2 --results r"));
    sandbox.write("r", sandbox.read("r").replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    sandbox.run(&format!("{MATCH} --seeds 0..4 --results r")).assert_fails(0, "0.0.1");
    sandbox.run("report r").assert_fails(0, "built-in bots may differ");
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn an_edited_bot_is_not_resumed_unless_that_is_asked_for() {
    let sandbox = Sandbox::new();
    for bot in ["sh~bot.sh", "sh~-c~'exec~sh~bot.sh'", "env~WEIGHTS=bot.sh~sh~./bot.sh"] {
        sandbox.write("bot.sh", crate::arena::SWEEPER);
        sandbox.write("r", "");
        let command = format!("arena --game 3~3~1 --results r --bot {bot} --seeds");
        sandbox.report(&format!("{command} 0..5"));
        sandbox.write("bot.sh", crate::arena::SWEEPER.replace("0,0 1,0", "1,0 0,0"));
        let before = sandbox.read("r");
        sandbox.run(&format!("{command} 0..9")).assert_fails(2, "bot.sh has changed");
        assert_eq!(sandbox.read("r"), before);
        sandbox.run(&format!("{command} 0..9 --mix-versions")).assert_fails(0, "several versions");
        assert_eq!(sandbox.report(&format!("{command} 0..12"))["bots"][0]["games"], 12);
        sandbox.run("report r").assert_fails(0, "several versions");
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn results_can_go_down_a_pipe() {
    let sandbox = Sandbox::new();
    let piped = sandbox.run(&format!("{MATCH} --seeds 0..400 --json --results /dev/stdout")).out;
    let (results, _report) = piped.trim_end().rsplit_once('\n').unwrap();
    sandbox.write("r", results);
    assert_eq!(sandbox.report("report r"), sandbox.report(&format!("{MATCH} --seeds 0..400")));

    let mut arena = sandbox.start(&format!("{MATCH} --seeds 0..99999999 --results /dev/stdout"));
    drop(arena.stdout.take());
    assert_eq!(arena.wait_with_output().unwrap().status.code(), Some(2));
}
