//! The engine on real pipes.

use std::io::{BufRead, BufReader, Write};

use crate::{Sandbox, eventually, utf16};

#[test]
fn a_reply_arrives_while_half_of_the_next_line_is_waiting() {
    let mut child = Sandbox::new().start("");
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let replies = std::thread::spawn(move || {
        let mut output = BufReader::new(output).lines();
        [("load .M.\n# no reply\nreveal 0", "ready"), (" 0\n", "playing")].map(|(sent, status)| {
            input.write_all(sent.as_bytes()).unwrap();
            output.next().unwrap().unwrap().contains(status)
        })
    });
    eventually(|| replies.is_finished());
    assert_eq!(replies.join().unwrap(), [true, true]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_it_quietly() {
    for arguments in ["", "play", "generate --game expert --seeds 0..99999999"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.start(arguments);
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        while input.write_all(b"hello\n").is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn every_bad_line_gets_one_reply() {
    let input = b"\xef\xbb\xbfload .M.\r\nshow \xff id=7\nshow\0\nshow\rshow\n# \xff\0\n \t\n# a\rshow\n\xef\xbb\xbfshow # \xe9";
    let ran = Sandbox::new().feed("", input);
    assert_eq!(ran.kinds(), ["state", "bad_line", "bad_line", "bad_line", "bad_line", "state"]);
    assert_eq!((ran.status, &ran.lines()[1]["id"], &*ran.err), (0, &"7".into(), ""));
}

#[test]
fn a_line_may_have_32_mib_and_no_more() {
    let padded = |length: usize| format!("hello{}\r\n", " ".repeat(length - "hello".len()));
    let input =
        [0, 1, 2, 3, 1 << 20].map(|extra| padded((32 << 20) + extra)).concat() + "quit\nhello\n";
    let too_long = "line_too_long";
    assert_eq!(
        Sandbox::new().feed("", input).kinds(),
        ["hello", too_long, too_long, too_long, too_long, "done"]
    );
}

#[test]
fn utf16_gets_one_error_that_says_so() {
    for text in ["\u{feff}new 9 9 10\r\nshow\r\n", "new 9 9 10\nshow\n"] {
        let ran = Sandbox::new().feed("", utf16(text));
        assert!(
            ran.status == 2 && ran.kinds() == ["bad_line"] && ran.out.contains("UTF-16"),
            "{ran:?}"
        );
    }
}

#[test]
fn strict_stops_at_the_first_error_and_names_its_line() {
    let ran = Sandbox::new().feed("--strict", "load .M.\n\nrevael 0 0\nshow\n");
    ran.assert_fails(1, "line 3: unknown command 'revael': did you mean 'reveal'?");
    assert_eq!(ran.kinds(), ["state", "unknown_command"]);
}

#[test]
fn a_record_has_every_answered_command_after_a_kill() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.start("--record game.txt");
    let mut input = child.stdin.take().unwrap();
    input
        .write_all(b"# mine\nnew expert id=\x0c # no seed\nreveal 0 0\nshow \xff\nshow\r\r\npeek\n")
        .unwrap();
    let last = BufReader::new(child.stdout.take().unwrap()).lines().nth(4).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let record = sandbox.read("game.txt");
    assert!(
        record.starts_with("# mine\n> new expert id=\x0c seed=")
            && record.ends_with(&format!("> peek\n{last}\n"))
    );
    assert_eq!(sandbox.run("check game.txt").status, 0);
}

#[test]
fn it_has_a_version_and_completions() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("--version").out, format!("minewire {}\n", env!("CARGO_PKG_VERSION")));
    assert!(sandbox.run("completions bash").out.contains("--tutorial"));
}

#[test]
fn a_file_that_is_being_recorded_is_not_written_by_another_run() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.start("--record game.txt");
    first.stdin.as_mut().unwrap().write_all(b"load .M\n").unwrap();
    eventually(|| sandbox.has("game.txt") && sandbox.read("game.txt").ends_with("}\n"));
    let before = sandbox.read("game.txt");
    sandbox.feed("--record game.txt", "hello\n").assert_fails(2, "another run is writing");
    assert!(first.wait().unwrap().success());
    assert_eq!(sandbox.read("game.txt"), before);
}
