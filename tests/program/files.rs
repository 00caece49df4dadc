//! No output option destroys a file, and no file gives away a seed.

use std::collections::BTreeMap;
use std::fs::File;
use std::process::Command;

use crate::{PROGRAM, Sandbox};

const GAME: &str = "load .M..\nreveal 0 0\n";
const ARENA: &str = "arena --game beginner --seeds 0..2 --bot builtin:simple";

/// A folder with a file of each kind. A file's kind is its name up to the first `-`.
fn every_kind() -> (Sandbox, BTreeMap<&'static str, String>) {
    let sandbox = Sandbox::new();
    sandbox.write("script", GAME);
    sandbox.feed("--record transcript", GAME);
    sandbox.feed("--player --game beginner --record transcript-of-refusals", "peek\n");
    sandbox.feed("--session session", GAME);
    sandbox.run(&format!("{ARENA} --results results"));
    sandbox.run("review script --html page");
    sandbox.run("report results --html site");
    sandbox.run("check transcript --junit junit");
    sandbox.feed("play --seed other", "1\n1 1\ns save\n");
    let made = ["script", "transcript", "transcript-of-refusals", "session", "results", "page"];
    let made = made.into_iter().chain(["junit", "save"]).map(|name| (name, sandbox.read(name)));
    let others = [
        ("page-of-a-site", sandbox.read("site/index.html")),
        ("page-kept", include_str!("../release-1.2/review.html").into()),
        ("page-kept-of-a-site", include_str!("../release-1.2/leaderboard.html").into()),
        ("html", "<!doctype html>\n<html lang=\"en\">\n<title>About minewire</title>\n".into()),
        ("xml", "<?xml version=\"1.0\"?>\n<!-- mine -->\n<project><testsuites/></project>".into()),
        ("markdown", "# Notes\n\n> A quotation.\n".into()),
        ("notes", "my notes".into()),
    ];
    let files = made.chain(others).collect();
    (sandbox, files)
}

#[test]
fn every_output_option_refuses_every_other_kind_of_file() {
    let (sandbox, files) = every_kind();
    let options = [
        ("transcript", "--record out", "out"),
        ("session", "--session out", "out"),
        ("results", &format!("{ARENA} --results out"), "out"),
        ("page", "review script --html out", "out"),
        ("page", "report results --html web", "web/index.html"),
        ("page", "report results --html pages", "pages/bots/builtin%3Asimple.html"),
        ("junit", "check transcript --junit out", "out"),
        ("case", "check --suite lines --export cases", "cases/lines/crlf-ends-a-line.txt"),
    ];
    for (kind, command, path) in options {
        for (name, content) in files.iter().chain([(&kind, &String::new())]) {
            sandbox.write(path, content);
            let ran = sandbox.feed(command, "hello\n");
            if name.split('-').next() == Some(kind) {
                assert_eq!(ran.status, 0, "{command} on {name}: {ran:?}");
            } else {
                ran.assert_fails(2, path.rsplit('/').next().unwrap());
                assert_eq!((&*ran.out, &sandbox.read(path)), ("", content), "{command} on {name}");
            }
        }
    }
    for (name, content) in files {
        sandbox.write("out", &content);
        let ran = sandbox.feed("play --seed 1", "1\n1 1\ns out\n");
        assert!(ran.out.contains("not saved") && sandbox.read("out") == content, "{name}");
    }
}

#[test]
fn a_refused_site_is_not_begun() {
    let (sandbox, _) = every_kind();
    sandbox.write("web/index.html", "<h1>Our course</h1>");
    sandbox.run("report results --html web").assert_fails(2, "not a page that minewire made");
    assert!(!sandbox.has("web/bots"));
}

#[test]
fn no_command_replaces_its_own_input() {
    let (sandbox, files) = every_kind();
    for (arguments, input) in [("review - --html", "page"), ("--record", "transcript")] {
        let path = sandbox.0.path().join(input);
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split(' ')).arg(&path).stdin(File::open(&path).unwrap());
        let output = command.output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("also reads it"), "{output:?}");
        assert_eq!(sandbox.read(input), files[input]);
    }
    sandbox.run("--session new --record new").assert_fails(2, "also reads it");
    sandbox.run("check junit --junit junit").assert_fails(2, "also reads it");
}

#[test]
fn a_save_replaces_only_an_earlier_save_of_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.feed("play --seed 7", "1\n5 5\ns\nf 1 1\ns\nq\n1\n5 5\ns\n");
    let first = sandbox.read("minewire-save.txt");
    assert!(first.contains("seed=7 ") && first.contains("flag 0 0"));
    assert!(sandbox.read("minewire-save-2.txt").contains("seed=7:2 "));

    // The same seed with another first click is another game.
    let out = sandbox.feed("play --seed 7", "1\n1 1\ns\n").out;
    assert!(out.contains("minewire-save-3.txt") && sandbox.read("minewire-save.txt") == first);

    sandbox.feed("play --resume minewire-save.txt", "u\ns\nq\n1\ns\n");
    assert_eq!(sandbox.read("minewire-save.txt"), first.replace("flag 0 0 view=none\n", ""));
    assert!(sandbox.has("minewire-save-4.txt"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let (sandbox, files) = every_kind();
    let commands = [
        ("page", "review script --html page"),
        ("junit", "check transcript --junit junit"),
        ("transcript", "--record transcript <script"),
        ("", "review script --html fresh"),
    ];
    for (name, arguments) in commands {
        // With the signal ignored, a write past the limit fails as it would on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", &script, PROGRAM]).current_dir(&sandbox.0).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(files.get(name).is_none_or(|content| *content == sandbox.read(name)));
    }
    assert!(!sandbox.has("fresh"));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_file_with_a_secret_seed() {
    use std::os::unix::fs::PermissionsExt;

    let (sandbox, _) = every_kind();
    for name in ["transcript", "new"] {
        sandbox.feed(&format!("--player --game beginner --record {name}"), "new\n");
    }
    sandbox.run(&format!("{ARENA} --salt s --results salted --transcripts kept --keep-wins"));
    for name in ["transcript", "new", "session", "salted", "kept/bot1-seed0.txt"] {
        let mode = sandbox.0.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn without_locks_a_session_is_refused_and_the_arena_still_runs() {
    let sandbox = Sandbox::new();
    let no_locks =
        "#include <errno.h>\nint flock(int file, int how) { errno = ENOLCK; return -1; }";
    sandbox.write("no_locks.c", no_locks);
    let run = |program: &str, arguments: &str, preload: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("LD_PRELOAD", preload);
        command.current_dir(&sandbox.0).output().unwrap()
    };
    // Rust links with this compiler, so it is there.
    assert!(run("cc", "-shared -fPIC -o no_locks.so no_locks.c", "").status.success());
    let refused = run(PROGRAM, "--session game", "./no_locks.so");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("refuses locks"));
    assert!(run(PROGRAM, &format!("{ARENA} --results r"), "./no_locks.so").status.success());
}

#[cfg(unix)]
#[test]
fn escape_codes_never_reach_the_terminal() {
    let (sandbox, code) = (Sandbox::new(), "\x1b]0;x\x07\u{9b}");
    let script = format!("new beginner seed={code}\nreveal 0 0\n");
    sandbox.write(&format!("tests/{code}.txt"), "> hello\n{}\n");
    sandbox.write(&format!("tests/{code}-broken.txt"), "?");
    sandbox.write(code, &script);
    let commands = [
        format!("{ARENA} --salt {code} --results salted --review"),
        format!("{ARENA} --results salted"),
        format!("{ARENA} --jobs {code}"),
        "report salted".into(),
        "check tests".into(),
        format!("convert --moves {code}"),
        format!("convert {code}"),
        format!("play --resume {code}"),
    ];
    for command in commands {
        let ran = sandbox.feed(&command, "q\n");
        let printed = ran.out + &ran.err;
        let is_plain = !printed.contains(|c: char| c.is_control() && c != '\n');
        assert!(is_plain && printed.contains(['\\', ']']), "{command}: {printed:?}");
    }
    let converted = sandbox.run(&format!("convert --moves {code}")).out;
    let layout = |script: &str| sandbox.feed("", format!("{script}peek")).lines().pop();
    assert_eq!(layout(&converted), layout(&script));
}
