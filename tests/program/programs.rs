//! `minewire check --run` and `--bot`, with shell scripts as the programs under test.

use crate::{PROGRAM, Ran, Sandbox};

/// Runs `check` on a script, in which `$E` is the engine. `mode` ends with `--run` or `--bot`.
fn check(sandbox: &Sandbox, mode: &str, script: &str) -> Ran {
    sandbox.write("script.sh", format!("set -e\nE='{PROGRAM}'\n{script}\n"));
    sandbox.run(&format!("check {mode} sh~script.sh game.txt"))
}

/// Records a script, and makes sure that the record passes both as a run and as a plain transcript.
fn record(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for ran in [
        check(&sandbox, "--update --run", script),
        check(&sandbox, "--run", script),
        sandbox.run("check game.txt"),
    ] {
        assert_eq!(ran.status, 0, "{ran:?}");
    }
    sandbox
}

#[track_caller]
fn assert_reports(ran: &Ran, status: i32, text: &str) {
    assert!(ran.status == status && ran.out.contains(text), "{ran:?}");
}

#[test]
fn a_process_for_each_move_is_recorded_as_one_engine() {
    let sandbox = record(
        "rm -f a.json
        for line in 'new expert' 'reveal 4 4' 'flag 0 0' undo quit show; do
          echo $line | $E --session a.json
        done",
    );
    let text = sandbox.read("game.txt");
    assert_eq!(text.matches("\n> ").count(), 4, "{text}");
}

#[test]
fn several_sessions_and_players_keep_their_own_games() {
    record(
        "rm -f a.json b.json c.json
        player() { echo $2 | $E --player --game 'expert fair=on labels=a1' --text --session $1; }
        player a.json new; player b.json new
        echo new beginner game=x | $E --session c.json
        player a.json 'reveal c3'; player b.json 'reveal d4'; player a.json peek
        echo show | $E
        echo reveal 1 1 game=x | $E --session c.json
        player a.json new; player a.json 'reveal c3'; player b.json show",
    );
}

#[test]
fn a_new_takes_the_files_next_seed_unless_it_has_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "> new beginner a\n> new beginner b\n> new beginner c\n");
    let script = "printf 'new expert\nnew 0 0 0\nnew expert own\nnew expert\nnew expert\n' | $E";
    assert_eq!(check(&sandbox, "--update --run", script).status, 0);
    let text = sandbox.read("game.txt");
    let commands = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("> new ")));
    assert_eq!(commands[..4], ["expert seed=a", "0 0 0", "expert own", "expert seed=c"]);
    assert!(commands[4].starts_with("expert seed="));
    assert_eq!(check(&sandbox, "--run", script).status, 0);
}

#[test]
fn engines_that_take_turns_get_their_own_seeds_again() {
    let sandbox = record(
        "rm -f out; { echo new expert
          until [ -s out ]; do sleep 0.01; done
          echo new expert | $E >/dev/null
          echo new expert
        } | $E >out",
    );
    assert_eq!(sandbox.read("game.txt").matches("# board").count(), 2);
}

#[test]
fn engines_that_run_at_once_give_a_whole_record_and_a_warning() {
    let sandbox = Sandbox::new();
    // No engine can end before all have answered.
    let script = "for n in 1 2 3 4; do
          { echo new expert; yes 'flag 0 0\nunflag 0 0' | head -200
            until [ -s 1 -a -s 2 -a -s 3 -a -s 4 ]; do sleep 0.01; done
          } | $E >$n &
        done; wait";
    assert_reports(&check(&sandbox, "--update --run", script), 0, "ran at the same time");
    assert_eq!(sandbox.read("game.txt").matches("flag 0 0").count(), 800);
    assert_eq!(sandbox.run("check game.txt").status, 0);
}

#[test]
fn a_session_file_from_an_earlier_run_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    let script = "echo new beginner | $E --session a.json";
    assert!(!check(&sandbox, "--update --run", script).out.contains("session file"));
    assert_reports(&check(&sandbox, "--run", script), 1, "already in its session file");
}

#[test]
fn a_program_that_fails_or_plays_otherwise_fails_and_loses_nothing() {
    let script = "printf 'load .M\nshow\n' | $E";
    let sandbox = record(script);
    let recorded = sandbox.read("game.txt");
    for (script, message) in [
        (&*format!("{script}; exit 3"), "failed (exit status: 3)"),
        ("true", "started no engine"),
        ("sleep 60", "within --timeout"),
    ] {
        let timeout = if script == "sleep 60" { 0.1 } else { 60.0 };
        assert_reports(&check(&sandbox, &format!("--timeout={timeout} --run"), script), 1, message);
        check(&sandbox, &format!("--timeout={timeout} --update --run"), script)
            .assert_fails(2, message);
        assert_eq!(sandbox.read("game.txt"), recorded);
    }
    for (lines, message) in [
        ("load .M", "game.txt:3: the program ended before 'show'"),
        ("load .M\nshow\npeek", "sent 'peek' after the end"),
        ("load .M\npeek", "sent 'peek', not 'show'"),
    ] {
        assert_reports(&check(&sandbox, "--run", &format!("echo '{lines}' | $E")), 1, message);
    }
    sandbox.write("game.txt", recorded.replace("\"mines\":1", "\"mines\":2"));
    assert_reports(&check(&sandbox, "--run", script), 1, "-mines: 2");
}

#[test]
fn a_changed_move_is_drawn_and_judged() {
    let play = |last| format!("echo 'load .M..M./...... cascade=off\nreveal 0 0\n{last}' | $E");
    let sandbox = record(&play("reveal 5 1"));
    let ran = check(&sandbox, "--run", &play("reveal 1 1"));
    assert_reports(&ran, 1, "  0| 1 . . . . .\n  1| . B . . . A\n  A is the file's move.\n");
    assert_reports(&ran, 1, "That cell is a guess, with a risk of 33%.");
    let ran = check(&sandbox, "--run", &play("chord 0 0"));
    assert_reports(&ran, 1, "The riskiest cell that it opens is a guess, with a risk of 33%.");

    let play = |last| format!("echo 'load .M..\nreveal 0 0\n{last}' | $E");
    let sandbox = record(&play("reveal 3 0"));
    assert_reports(&check(&sandbox, "--run", &play("reveal 2 0")), 1, "is provably safe");
    assert_reports(&check(&sandbox, "--run", &play("reveal 1 0")), 1, "is provably a mine");

    let play = |first| format!("echo 'new beginner\n{first}' | $E");
    let sandbox = record(&play("reveal 3 0"));
    assert_reports(&check(&sandbox, "--run", &play("reveal 2 0")), 1, "is provably safe");
}

#[test]
fn a_bot_that_crashes_after_its_last_move_fails() {
    for last in ["reveal 0 0", "quit"] {
        let sandbox = Sandbox::new();
        let bot = format!("echo load .M; read reply; echo {last}; read reply");
        assert_eq!(check(&sandbox, "--update --bot", &bot).status, 0);
        assert_eq!(check(&sandbox, "--bot", &bot).status, 0);
        let crashing = format!("{bot}; exec >&-; sleep 0.1; echo oops >&2; exit 1");
        let ran = check(&sandbox, "--bot", &crashing);
        assert_reports(&ran, 1, "crashed after its last command\n    oops");
        check(&sandbox, "--update --bot", &crashing).assert_fails(2, "oops");
    }
}
