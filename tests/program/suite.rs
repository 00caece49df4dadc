//! The conformance suite, `--only` and `--bot`.

use super::{PROGRAM, Sandbox};

/// Opens a row's cells in turn, on as many boards as it is given.
const BOT: &str = r#"while echo "new 4 1 1" && read -r reply; do
  for x in 0 1 2 3; do echo "  reveal $x 0 # next"; echo; read -r reply; case $reply in *playing*) ;; *) break;; esac; done
done"#;

#[test]
fn our_engine_passes_every_level_and_every_exported_case() {
    let sandbox = Sandbox::new();
    let report = &sandbox.run(&format!("check --suite all --json --engine {PROGRAM}")).lines()[0];
    let cases = report["cases"].as_array().unwrap();
    assert_eq!(report["levels"].as_array().unwrap().len(), 9);
    assert!(cases.iter().all(|case| case["result"] == "passed" && case["rule"].is_string()));
    assert_eq!(sandbox.run("check --suite all --export out").status, 0);
    let score = format!("{} same, 0 different, 0 could not run\n", cases.len());
    assert_eq!(sandbox.run("check out").out, score);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_failure_has_its_rule_its_commands_and_both_boards() {
    let sandbox = Sandbox::new();
    sandbox
        .write("e.sh", format!("{PROGRAM} | while read -r line; do echo \"$line\" | tr X M; done"));
    let ran = sandbox.run("check --suite core --engine sh~e.sh");
    let failure =
        "core/opening-a-mine-loses: Opening a mine loses. It shows as X, and the other mines as M.
  > load .M./..M
  > reveal 0 0
  > reveal 1 0
  expected  got       first at (1, 0)
  1X.       1M.       -^-
  ..M       ..M       ---
";
    assert!(ran.status == 1 && ran.out.contains(failure), "{ran:?}");
    assert!(ran.out.contains("  failed: core/opening-a-mine-loses\n"));
    assert_eq!(sandbox.run("check --suite core --engine sh~e.sh --quiet").out.lines().count(), 2);
    assert_eq!(sandbox.run("check --suite core --engine sh~e.sh --only status,error").status, 0);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_crash_or_a_hang_fails_its_own_case_and_a_stray_print_is_one_line() {
    let sandbox = Sandbox::new();
    for (trouble, message) in [("exit", "exited"), ("sleep 600", "sent no line")] {
        let filter = format!(
            "while read -r line; do case $line in *unknown_command*) echo oops >&2; {trouble};; esac; echo \"$line\"; done"
        );
        sandbox
            .write("e.sh", format!("mkfifo $$; exec 3<&0; {PROGRAM} <&3 >$$ & exec <$$; {filter}"));
        let ran = sandbox.run("check --suite core --engine sh~e.sh --timeout 3");
        assert!(ran.status == 1 && ran.out.contains(" 1 different"), "{ran:?}");
        assert!(ran.out.contains(message) && ran.out.contains("\n    oops\n"), "{ran:?}");
    }
    sandbox.write("e.sh", format!("echo Welcome; exec {PROGRAM}"));
    sandbox.write("t.txt", "> show\n{}\n".repeat(44));
    for cases in ["--suite core", "t.txt"] {
        let ran = sandbox.run(&format!("check {cases} --engine sh~e.sh"));
        assert!(ran.status == 1 && ran.out.matches("Welcome").count() == 1, "{ran:?}");
    }
}

#[test]
fn options_that_would_mislead_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("check --suite core --update").assert_fails(2, "cannot be used with");
    sandbox.run("check --suite easy").assert_fails(2, "core, rules");
    sandbox.run("check --suite core --only stauts").assert_fails(2, "no reply has such a key");
    sandbox.run("check --suite core --engine ./missing").assert_fails(2, "cannot start");
}

#[test]
fn neither_junit_nor_export_overwrites_a_transcript() {
    let (sandbox, path) = (Sandbox::new(), "out/core/x-is-the-column.txt");
    for _ in 0..2 {
        assert_eq!(sandbox.run("check --suite core --export out").status, 0);
        assert_eq!(sandbox.run("check out --junit out.xml").status, 0);
    }
    sandbox.write(path, "> show\n");
    sandbox.run("check --suite core --export out").assert_fails(2, "not this case");
    sandbox.run(&format!("check --junit {path} out")).assert_fails(2, "cannot write");
    assert_eq!(sandbox.read(path), "> show\n");
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn pinning_a_bot_keeps_a_windows_file_as_one() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", BOT);
    sandbox.write("unix.txt", "> new 4 1 1 a\n");
    sandbox.write("windows.txt", "\u{feff}> new 4 1 1 a\r\n");
    assert_eq!(sandbox.run("check --bot sh~bot.sh --update .").status, 0);
    let expected = format!("\u{feff}{}", sandbox.read("unix.txt").replace('\n', "\r\n"));
    assert_eq!(sandbox.read("windows.txt"), expected);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_bot_is_pinned_on_the_files_seeds() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", BOT);
    sandbox.write("t.txt", "# Two boards.\n> new 4 1 1 a\n> new 4 1 1 b");
    assert_eq!(sandbox.run("check --bot sh~bot.sh --update t.txt fresh.txt").status, 0);
    let pinned = sandbox.read("t.txt");
    assert!(pinned.starts_with("# Two boards.\n> new 4 1 1 seed=a\n") && pinned.contains("seed=b"));
    for options in ["", "--bot sh~bot.sh", "--bot sh~bot.sh --update"] {
        assert!(sandbox.run(&format!("check {options} t.txt fresh.txt")).out.starts_with("2 same"));
    }
    let changes = [
        (BOT.replace("0 1 2 3", "3 2 1 0"), "t.txt:4: the bot sent"),
        (
            format!("{BOT}; echo show")
                .replace("echo \"new 4 1 1\" &&", "[ $((n += 1)) -le 2 ] && echo new 4 1 1 &&"),
            "after the end",
        ),
        ("echo oops >&2; exit 1".into(), "the bot exited\n    oops"),
    ];
    for (bot, message) in changes {
        sandbox.write("bot.sh", bot);
        let ran = sandbox.run("check --bot sh~bot.sh t.txt");
        assert!(ran.status == 1 && ran.out.contains(message), "{ran:?}");
    }
    let spoilers = [
        ("echo new 4 1 1; exit 1", "the bot exited"),
        ("echo new 4 1 1; echo quit", "stopped before seed b"),
        ("echo hello", "stopped before seed a"),
        ("echo new 4 1 1 a; read reply", "stopped before seed b"),
        ("echo load .M; read reply", "chose the board .M, and the file begins with seed a"),
        ("echo thinking", "'thinking', which is not a command"),
        ("echo new 4 1 1 b; read reply", "chose seed b, and the file begins with seed a"),
    ];
    for (bot, message) in spoilers {
        sandbox.write("bot.sh", bot);
        sandbox.run("check --bot sh~bot.sh --update t.txt").assert_fails(2, message);
        assert_eq!(sandbox.read("t.txt"), pinned);
    }
    sandbox.write("bot.sh", BOT);
    sandbox.write("loaded.txt", "> load .M..\n");
    sandbox.run("check --bot sh~bot.sh --update loaded.txt").assert_fails(2, "loads its board");
    sandbox
        .run("check --bot echo~hello --update loaded.txt")
        .assert_fails(2, "before the board .M..");
    assert_eq!(sandbox.run("check --bot echo~load~.*.. --update loaded.txt").status, 0);
}

#[test]
fn the_arena_can_keep_won_games_too() {
    let sandbox = Sandbox::new();
    let arena = "arena --game beginner --seeds 0..20 --bot builtin:simple --transcripts out";
    let wins = sandbox.report(&format!("{arena} --keep-wins"))["bots"][0]["wins"].as_u64().unwrap();
    assert!(wins > 0 && sandbox.run("check out").out.starts_with("20 same"));
    sandbox.report(arena);
    assert!(sandbox.run("check out").out.starts_with(&format!("{} same", 20 - wins)));
}
