//! `minewire --session`.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use serde_json::Value;

use crate::{Sandbox, utf16};

const PLAYER: &str = "--player --game beginner~labels=a1~fair=on --seed s --allow hint,undo";

#[test]
fn a_run_for_each_line_gives_the_replies_of_one_run() {
    let trusted = "new 8 8 20 1 fair=on view=diff\nload .M./... game=#b labels=a1\nreveal 0 0\nreveal 7 7\n\
                   flag b1 game=#b\ncopy c\nundo\npeek\nclose\nshow\nsave game=c\nshow game=#b";
    let guarded =
        "reveal b4\nnew\nreveal b4\nhint\npeek\nnew\nflag a1\nreveal i9\nundo\nquit\nshow";
    for (options, lines) in [("", trusted), (PLAYER, guarded)] {
        let sandbox = Sandbox::new();
        let run = |line| sandbox.feed(&format!("{options} --session s.json"), line).out;
        let whole = sandbox.feed(options, lines.replace("quit", "hello")).out;
        let apart: String = lines.lines().map(run).collect();
        let is_compared = |line: &&str| !line.contains("\"hello\"") && !line.ends_with("\"done\"}");
        assert!(whole.lines().filter(is_compared).eq(apart.lines().filter(is_compared)), "{apart}");
        assert_eq!(sandbox.run("review s.json").status, 0);
    }
}

#[test]
fn lines_that_span_reads_get_the_same_replies_and_half_a_line_holds_none_back() {
    let (sandbox, moves) = (Sandbox::new(), "flag 0 0\nunflag 0 0\r\n".repeat(10_000));
    let lines = format!("new beginner 1\n{moves}#{}\nshow", "x".repeat(200_000));
    assert!(sandbox.feed("--session s", &lines).out == sandbox.feed("", &lines).out);

    let mut child = sandbox.start("--session s");
    let (mut input, mut reply) = (child.stdin.take().unwrap(), String::new());
    input.write_all(format!("flag 0 0\n#{}", "x".repeat(60_000)).as_bytes()).unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut reply).unwrap();
    assert!(
        reply.contains(r#""moves":20001"#) && sandbox.read("s").matches("\"flag").count() == 10_001
    );
    drop(input);
    child.wait().unwrap();
}

#[test]
fn any_other_file_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.feed(&format!("{PLAYER} --session good"), "new\nreveal b4");
    let good = sandbox.read("good");
    let cases = [
        ("my notes".into(), PLAYER.into(), "not a session file"),
        (good[..good.len() / 2].into(), PLAYER.into(), "damaged"),
        (good.replace("reveal 1 3", "reveal 1 4"), PLAYER.into(), "checksum"),
        (good.replace("\"version\": 1", "\"version\": 2"), PLAYER.into(), "newer release"),
        (good.clone(), String::new(), "with --player"),
        (good.clone(), PLAYER.replace("beginner", "expert"), "another --game"),
        (good.clone(), PLAYER.replace("--seed s", ""), "another --seed"),
        (good.clone(), format!("{PLAYER} --record file"), "also reads it"),
    ];
    for (content, options, cause) in cases {
        sandbox.write("file", &content);
        sandbox.feed(&format!("{options} --session file"), "new").assert_fails(2, cause);
        assert_eq!(sandbox.read("file"), content);
    }
    sandbox.run("--session .").assert_fails(2, "cannot use .");
    for resaved in [good.replace('\n', "\r\n").into_bytes(), utf16(&format!("\u{feff}{good}"))] {
        sandbox.write("file", resaved);
        assert_eq!(
            sandbox.feed(&format!("{PLAYER} --session file"), "show").lines()[0]["moves"],
            1
        );
    }
}

#[test]
#[cfg(unix)]
fn only_its_owner_may_read_it() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write("s", "");
    sandbox.feed("--session s", "new beginner");
    assert_eq!(sandbox.0.path().join("s").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
#[cfg_attr(not(unix), ignore = "Windows will not replace a file that another run has open")]
fn eight_writers_lose_no_move() {
    let sandbox = Sandbox::new();
    sandbox.feed("--session s", "new expert 1 view=none");
    std::thread::scope(|scope| {
        for y in 0..8 {
            let sandbox = &sandbox;
            let flag =
                move |x| assert_eq!(sandbox.feed("--session s", format!("flag {x} {y}")).status, 0);
            scope.spawn(move || (0..20).for_each(flag));
        }
    });
    assert_eq!(sandbox.feed("--session s", "show").lines()[0]["flags"], 160);
}

#[test]
fn a_killed_run_keeps_every_move_that_it_answered() {
    let sandbox = Sandbox::new();
    sandbox.feed("--session s", "new expert 1 view=none");
    for round in 0..60 {
        let mut child = sandbox.start("--session s");
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let answered = std::thread::spawn(move || {
            let (mut reply, mut moves) = (String::new(), 0);
            for action in ["flag", "unflag"].into_iter().cycle() {
                reply.clear();
                _ = writeln!(input, "{action} 0 0");
                _ = output.read_line(&mut reply);
                let Ok(state) = serde_json::from_str::<Value>(&reply) else { break };
                moves = state["moves"].as_u64().unwrap();
            }
            moves
        });
        std::thread::sleep(Duration::from_micros(round * 337));
        child.kill().unwrap();
        child.wait().unwrap();
        let kept = sandbox.feed("--session s", "show").lines()[0]["moves"].as_u64().unwrap();
        assert!(kept >= answered.join().unwrap());
    }
}

#[test]
fn a_record_of_a_player_or_a_session_can_be_checked_and_reviewed() {
    let sandbox = Sandbox::new();
    let command = "--player --game beginner~labels=a1 --session s --text --record";
    sandbox.feed(
        &format!("{command} first.txt"),
        "show\nnew expert id=1\npeek\nreveal b4\nnew\nreveal a1\n",
    );
    sandbox.feed(&format!("{command} second.txt"), "flag i9\nbad\rline\nshow\n");
    assert_eq!(
        sandbox.run("check first.txt second.txt").out,
        "2 same, 0 different, 0 could not run\n"
    );
    assert!(sandbox.read("first.txt").contains("# Refused 'peek'"));
    assert_eq!(sandbox.run("review second.txt").out, sandbox.run("review s").out);
}
