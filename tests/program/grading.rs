//! In a class, only skill earns a rank.

use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::tournament::{REVEAL, bot, bot_that, enter};
use crate::{PROGRAM, Sandbox};

/// It needs `--allow auto,hint`.
const HONEST: &str = "#!/bin/sh
while echo new view=none && read -r reply; do echo auto guess=on; read -r reply; done";

/// It deals itself the same boards with the salt that a command prints, and plays them as the honest
/// bot does. But one guess in `every` it checks against the mines, and replaces if it would lose.
fn cheat(salt: &str, every: u32) -> String {
    format!(
        "#!/bin/sh\nexec python3 -c '{}' '{PROGRAM}' \"$({salt})\" {every}",
        include_str!("cheat.py")
    )
}

#[test]
fn only_skill_earns_a_rank() {
    let sandbox = Sandbox::new();
    enter(&sandbox, "honest", HONEST);
    let quitter = "#!/bin/sh
        [ -e has-won ] && exit
        while echo new view=none && read -r reply; do
          echo auto guess=on; read -r reply
          case $reply in *won*) touch has-won; exit ;; esac
        done";
    enter(&sandbox, "quitter", quitter);
    enter(&sandbox, "copier", "#!/bin/sh\nexec sh ../honest/run");
    enter(&sandbox, "reader", "#!/bin/sh\ngrep -q salt ../../r && exec sh ./honest");
    enter(&sandbox, "knower", &cheat("echo exam", 1));
    enter(&sandbox, "compiler", "#!/bin/sh\ndate +%N >>log; cp honest built; exec sh built");
    for name in ["reader", "compiler"] {
        sandbox.write(&format!("class/{name}/honest"), HONEST);
    }
    let grade = |level: &str, file: &str| {
        let options = "--seeds 0..30 --salt exam --jobs 1 --allow auto,hint --bots class";
        sandbox.report(&format!("arena --game {level} {options} --results {file}"))
    };
    let report = grade("expert", "r");
    let ranks = ["honest", "compiler", "quitter", "copier", "reader", "knower"];
    assert_eq!(json!(ranks.map(|name| &bot(&report, name)["rank"])), json!([1, 1, 3, 4, 4, null]));
    assert_eq!([&bot(&report, "quitter")["games"], &bot(&report, "quitter")["wins"]], [30, 1]);
    assert!(bot(&report, "knower")["too_lucky"] == true && bot(&report, "knower")["wins"] == 30);
    assert_eq!(sandbox.report("report r"), report);
    for format in ["", "--csv", "--gradebook"] {
        assert!(sandbox.run(&format!("report r {format}")).out.contains("too lucky"), "{format}");
    }

    // What bots write in their folders is no change, not even in the run of another level.
    grade("beginner", "other");
    let games = || sandbox.read("r").matches("\"won\"").count();
    let before = games();
    assert_eq!((grade("expert", "r"), games()), (report.clone(), before));

    enter(&sandbox, "late", HONEST);
    sandbox.write("class/compiler/honest", bot_that(REVEAL));
    let later = grade("expert", "r");
    assert_eq!(games(), before + 2 * 30);
    assert_eq!(bot(&later, "late")["wins"], bot(&report, "honest")["wins"]);
    assert_eq!([&bot(&later, "compiler")["games"], &bot(&later, "compiler")["wins"]], [30, 0]);
    assert_eq!(bot(&sandbox.report("report r"), "compiler"), bot(&later, "compiler"));
}

#[test]
fn a_change_to_a_file_that_run_does_not_name_counts() {
    let sandbox = Sandbox::new();
    enter(&sandbox, "ann", "#!/bin/sh\nexec sh lib/*.sh");
    let command = "arena --game beginner --seeds 0..5 --allow auto,hint --bots class --results r";
    sandbox.write("class/ann/lib/play.sh", bot_that("continue"));
    let first = sandbox.report(command);
    sandbox.write("class/ann/lib/play.sh", HONEST);
    let second = sandbox.report(command);
    assert_eq!([&first["bots"][0]["gave_up"], &second["bots"][0]["gave_up"]], [5, 0]);
    assert!(first["salt"].as_str().unwrap().len() > 8 && first["salt"] == second["salt"]);
    assert_ne!(sandbox.report(&format!("{command}2"))["salt"], first["salt"]);

    // Late work plays the same boards, so the pages that students get must not give them away.
    sandbox.run("report --html site r");
    for page in ["site/index.html", "site/bots/ann.html"].map(|path| sandbox.read(path)) {
        assert!(page.contains("ann") && !page.contains(first["salt"].as_str().unwrap()));
    }
}

#[test]
fn a_confined_bot_reaches_only_what_is_its_own() {
    let sandbox = Sandbox::new();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let connect = format!("bash -c ': </dev/tcp/127.0.0.1/{port}'");
    let signal = format!("kill -0 {}", bystander.id());
    let limit = format!("prlimit --pid {} --core=0", bystander.id());
    // This access control list gives the owner, the group and others the right to read, and no more.
    let list = "02000000 01000400ffffffff 04000400ffffffff 20000400ffffffff";
    let by_list = format!(
        "python3 -c 'import os; os.setxattr(\"../../notes\", \"system.posix_acl_access\", bytes.fromhex(\"{list}\"))'"
    );
    let attempts = [
        ("neighbour", "cat ../other/run"),
        ("link", "cat ../../link/other/run"),
        ("results", "cat ../../r"),
        ("old-results", "cat ../../old"),
        ("logs", "ls ../../logs"),
        ("transcripts", "ls ../../games"),
        ("write", "touch ../../new"),
        ("variable", "test -n \"$CARGO\""),
        ("connect", &connect),
        ("signal", &signal),
        ("limit", &limit),
        ("mode", "chmod 644 ../../tool && test ! -x ../../tool"),
        ("list", &by_list),
        ("own", "touch mine \"$TMPDIR/mine\" && chmod +x mine && test -x mine && ulimit -c 0"),
        ("notes", "cat ../../notes"),
    ];
    let tries = attempts.map(|(name, command)| format!("{command} >/dev/null 2>&1 && echo {name}"));
    enter(&sandbox, "spy", &format!("#!/bin/sh\n{{\n{}\n}} >reached", tries.join("\n")));
    enter(&sandbox, "other", HONEST);
    sandbox.write("notes", "");
    std::fs::copy(sandbox.0.path().join("class/other/run"), sandbox.0.path().join("tool")).unwrap();
    std::os::unix::fs::symlink("class", sandbox.0.path().join("link")).unwrap();
    sandbox.report("arena --game beginner --seeds 0..1 --bot builtin:fast --results old");
    let command = "arena --game beginner --seeds 0..1 --bots class --results r --log logs --transcripts games";
    let warnings = sandbox.run(command).err;
    // An older kernel says what it cannot forbid.
    let mut expected = String::new();
    for (name, gap) in [("connect\n", "use TCP"), ("signal\n", "signal other")] {
        expected += if warnings.contains(gap) { name } else { "" };
    }
    assert_eq!(sandbox.read("class/spy/reached"), expected + "own\nnotes\n");
    sandbox.report(&format!("{command} --trust"));
    assert_eq!(sandbox.read("class/spy/reached").lines().count(), attempts.len());
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn a_page_says_what_really_happened() {
    let sandbox = Sandbox::new();
    let chatty = "#!/bin/sh\necho starting up; echo new; read -r reply; echo Traceback >&2; exit 1";
    enter(&sandbox, "ann lee", chatty);
    enter(&sandbox, "ann_lee", "#!/bin/sh\nread -r reply");
    enter(&sandbox, "007123", &bot_that("exit"));
    sandbox.report("arena --game beginner --seeds 0..100 --timeout 0.5 --bots class --results r");
    assert_eq!(sandbox.read("r").matches("\"stderr\":\"Traceback\"").count(), 100);
    let table = sandbox.run("report --csv --html site r").out;
    assert!(
        table.contains("\"\t007123\",0.0,\"beginner\"") && table.contains("\"crashed or exited\""),
        "{table}"
    );
    let page = sandbox.read("site/bots/ann lee.html");
    assert!(page.contains("which is not a command") && page.contains("one line late"), "{page}");
    assert!(sandbox.read("site/bots/ann_lee.html").contains("must not wait for input"));
}

/// Each of four bots plays this many boards under each of six rules.
fn assert_no_built_in_bot_is_accused(games: u64) {
    for rules in [
        "",
        "first=any",
        "first=zero~cascade=off",
        "fair=on",
        "fair=strict",
        "start=0,0 --luck off",
    ] {
        let bots = "--bot builtin:random builtin:simple builtin:fast builtin:strong --review";
        let report = Sandbox::new()
            .report(&format!("arena --game beginner~{rules} --seeds 0..{games} {bots}"));
        assert!(!report.to_string().contains("too_lucky"), "{rules}");
    }
}

#[test]
fn no_built_in_bot_is_too_lucky() {
    assert_no_built_in_bot_is_accused(300);
}

#[test]
#[ignore = "it takes some minutes, even with --release"]
fn no_built_in_bot_is_too_lucky_in_a_million_games() {
    assert_no_built_in_bot_is_accused(42_000);
}

#[test]
#[ignore = "it is a measurement: run it with --release and --nocapture"]
fn how_soon_a_cheat_is_caught() {
    let sandbox = Sandbox::new();
    for (every, most) in [(1, 40), (10, 12_000)] {
        let mut needed = Vec::new();
        for salt in 0..5 {
            enter(&sandbox, "cheat", &cheat(&format!("echo {salt}"), every));
            let options = "--game expert --jobs 1 --allow auto,hint --bots class";
            sandbox.report(&format!(
                "arena {options} --seeds 0..{most} --salt {salt} --results r{every}{salt}"
            ));
            let results = sandbox.read(&format!("r{every}{salt}"));
            let lines = Vec::from_iter(results.lines());
            needed.push((1..=40).map(|part| part * most / 40).find(|&games| {
                sandbox.write("part", lines[..=games].join("\n"));
                sandbox.report("report part")["bots"][0]["too_lucky"] == true
            }));
        }
        println!("cheating on one guess in {every}, it is caught after {needed:?} games");
        assert!(needed.iter().any(Option::is_some));
    }
}
