//! `minewire check`.

use crate::{PROGRAM, Sandbox, utf16};

const SCRIPT: &str = "# A comment.\n> load .M./...\n\n> reveal 0 0\n# Between.\n> dig\n> analyze";

/// A sandbox with `game.txt`, filled in.
fn golden() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", SCRIPT);
    assert_eq!(sandbox.run("check game.txt").status, 1);
    assert_eq!(sandbox.run("check --update game.txt").status, 0);
    sandbox
}

#[test]
fn update_fills_in_replies_and_keeps_all_else() {
    let sandbox = golden();
    let text = sandbox.read("game.txt");
    assert_eq!(
        text.lines().filter(|line| !line.starts_with('{')).collect::<Vec<_>>().join("\n"),
        SCRIPT
    );
    assert_eq!(sandbox.run("check game.txt").status, 0);

    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    sandbox.write("game.txt", windows(&text.replace("playing", "won")));
    assert_eq!(sandbox.run("check --update .").status, 0);
    assert_eq!(sandbox.read("game.txt"), windows(&text));
}

#[test]
fn a_difference_names_its_file_line_and_row() {
    let sandbox = golden();
    sandbox.write("deep/er/other.txt", sandbox.read("game.txt").replace("\"1..\"", "\"2..\""));
    let ran = sandbox.run("check .");
    assert_eq!(ran.status, 1);
    assert!(
        ran.out.replace('\\', "/").contains(
            "./deep/er/other.txt:5: reveal 0 0\n  > load .M./...\n  > reveal 0 0\n  \
             expected  got       first at (0, 0)\n  2..       1..       ^--\n"
        ),
        "{ran:?}"
    );
    assert!(ran.out.ends_with("1 same, 1 different, 0 could not run\n"));
}

#[test]
fn only_messages_and_last_digits_may_differ() {
    let sandbox = golden();
    let text = sandbox.read("game.txt");
    let edits = [
        ("unknown command", "what?", 0),
        ("0.3333333333333333", "0.3333333334", 0),
        ("\"ok\":true,", "\"ok\" : true , ", 0),
        ("0.3333333333333333", "0.33333334", 1),
        ("0.0]", "1e-12]", 1),
        ("\"flags\":0,", "", 1),
        ("}\n", "\n", 1),
    ];
    for (from, to, status) in edits {
        assert!(text.contains(from));
        sandbox.write("edited.txt", text.replace(from, to));
        assert_eq!(sandbox.run("check edited.txt").status, status, "{from} to {to}");
    }
}

#[test]
fn what_cannot_be_checked_is_no_success_and_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("check .").assert_fails(2, "no .txt transcripts");
    sandbox.run("check missing.txt").assert_fails(2, "cannot read missing.txt");
    let cases: [(&[u8], &str); 10] = [
        (b"# only a comment\n", "no commands"),
        (b"new 9 9 10 1\n", "line 1: expected '> COMMAND'"),
        (b"> show\n{}\n{}\n", "line 3: this reply has no command before it"),
        (b"> quit\n> show\n", "line 2: a command after quit"),
        (b"> new expert\n", "line 1: new needs a seed"),
        (b"# old Mac\r> show\r", "carriage return"),
        (b"> load .M\r> reveal 0 0\r", "carriage return"),
        (b"> hello\r", "carriage return"),
        (b"> hello\r\r\n{\"ok\":true}\r\r\n", "carriage return"),
        (&utf16("\u{feff}> show\n"), "UTF-16"),
    ];
    for (text, message) in cases {
        sandbox.write("bad.txt", text);
        sandbox.run("check --update bad.txt").assert_fails(2, message);
        assert_eq!(sandbox.read("bad.txt"), String::from_utf8_lossy(text));
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn another_engine_may_agree_differ_hang_or_die() {
    let sandbox = golden();
    sandbox.write("same.sh", format!("exec '{PROGRAM}'"));
    assert_eq!(sandbox.run("check --engine sh~same.sh game.txt").status, 0);
    assert_eq!(sandbox.run("check --engine cat game.txt").status, 1);
    sandbox
        .run("check --update --engine cat game.txt")
        .assert_fails(2, "line 2: the engine printed a line that is not JSON");
    sandbox
        .run("check --engine sleep~600 --timeout 0.2 game.txt")
        .assert_fails(2, "line 2: the engine sent no line");
    sandbox
        .run("check --engine sh~-c~'echo~oops~>&2' game.txt")
        .assert_fails(2, "the engine exited\n    oops");
    sandbox.run("check --engine ./missing game.txt").assert_fails(2, "cannot start");
}

#[test]
fn a_new_needs_a_seed_on_any_engine_unless_it_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("same.sh", format!("exec '{PROGRAM}'"));
    for check in ["check --update", "check --update --engine sh~same.sh"] {
        sandbox.write("game.txt", "> new 2 2 9\n> new 2 2 1\n");
        sandbox.run(&format!("{check} game.txt")).assert_fails(2, "line 2: new needs a seed");
    }
}

#[test]
fn hello_and_help_are_held_only_to_what_is_promised() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "> hello\n> help undo\n");
    sandbox.run("check --update game.txt");
    let text = sandbox.read("game.txt");
    let edits = [
        (env!("CARGO_PKG_VERSION"), "0.9", 0),
        ("\"peek\",", "", 0),
        ("\"side\":4096", "\"side\":100", 0),
        ("Takes back", "Undoes", 0),
        ("\"peek\",", "\"poke\",", 1),
        ("\"side\":4096", "\"side\":5000", 1),
        ("\"protocol\":1", "\"protocol\":2", 1),
        ("\"type\":\"help\"", "\"type\":\"picture\"", 1),
    ];
    for (from, to, status) in edits {
        assert!(text.contains(from));
        sandbox.write("edited.txt", text.replace(from, to));
        assert_eq!(sandbox.run("check edited.txt").status, status, "{from} to {to}");
    }
}

#[test]
fn a_diff_says_when_the_reply_is_allowed_to_improve() {
    let sandbox = Sandbox::new();
    let cases = [
        ("hint", Some("A hint")),
        ("render", Some("A picture")),
        ("auto guess=on\n> show game=main", Some("A game after auto guess=on")),
        ("auto guess=on\n> load .M", None),
        ("load .M game=b\n> auto guess=on game=b\n> show", None),
    ];
    for (commands, excuse) in cases {
        sandbox.write("game.txt", format!("> load .M..\n> {commands}\n"));
        sandbox.run("check --update game.txt");
        let text = sandbox.read("game.txt");
        sandbox.write("game.txt", text.strip_suffix("}\n").unwrap().to_owned() + ",\"old\":1}\n");
        let ran = sandbox.run("check game.txt");
        let said = ran.out.lines().find_map(|line| line.trim().split_once(" may differ"));
        assert_eq!((ran.status, said.map(|(what, _)| what)), (1, excuse));
    }
}

#[test]
fn update_writes_no_file_that_is_too_large_to_check() {
    let sandbox = Sandbox::new();
    let text = format!("> new 4096 4096 1 1\n{}", "> show\n".repeat(32));
    sandbox.write("big.txt", &text);
    sandbox.run("check --update big.txt").assert_fails(2, "would pass 512 MiB");
    assert_eq!(sandbox.read("big.txt"), text);
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_named_and_the_other_files_run() {
    let sandbox = golden();
    std::os::unix::fs::symlink("nowhere", sandbox.0.path().join("link.txt")).unwrap();
    let ran = sandbox.run("check .");
    ran.assert_fails(2, "link.txt: it is a link to a file that does not exist");
    assert_eq!(ran.out, "1 same, 0 different, 1 could not run\n");
}

#[test]
fn only_must_name_a_key_that_some_reply_has() {
    let sandbox = golden();
    sandbox.run("check --only diff game.txt").assert_fails(2, "nothing would be compared");
    sandbox.run("check --only board,diff game.txt").assert_fails(0, "has the key diff");
    assert_eq!(sandbox.run("check --only board game.txt").err, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_is_an_error() {
    let sandbox = golden();
    let full = std::fs::File::create("/dev/full").unwrap();
    let mut check = std::process::Command::new(PROGRAM);
    let ran = check.args(["check", "."]).current_dir(&sandbox.0).stdout(full).output().unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write the report"));
}

#[test]
fn junit_is_opened_first_and_holds_only_what_xml_allows() {
    let sandbox = Sandbox::new();
    let text = "> load .M id=\u{fffe}\u{ffff}\u{1}\n{\"ok\":false}\n";
    sandbox.write("game.txt", text);
    sandbox.run("check --update game.txt --junit no/out.xml").assert_fails(2, "cannot write no");
    assert_eq!(sandbox.read("game.txt"), text);
    assert_eq!(sandbox.run("check game.txt --junit out.xml").status, 1);
    let xml = sandbox.read("out.xml");
    assert!(xml.contains("load .M") && !xml.contains(['\u{fffe}', '\u{ffff}', '\u{1}']), "{xml}");
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_crash_shows_the_standard_error_from_before_the_last_command_too() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "> close\n{\"ok\":true,\"type\":\"done\"}\n".repeat(2));
    let engine = r#"read -r line; echo 'an early warning' >&2; echo '{"ok":true,"type":"done"}'"#;
    sandbox.write("engine.sh", format!("{engine}; read -r line; exit 1"));
    let ran = sandbox.run("check --engine sh~engine.sh game.txt");
    assert!(format!("{}{}", ran.out, ran.err).contains("an early warning"), "{ran:?}");
}

#[test]
fn update_names_each_error_that_it_newly_records() {
    let sandbox = golden();
    sandbox.write("game.txt", sandbox.read("game.txt") + "> flg 0 0\n");
    let out = sandbox.run("check --update game.txt").out;
    assert!(
        out.contains("game.txt:12: 'flg 0 0' is now expected to fail with \"unknown_command\"")
    );
    assert!(!out.contains("dig"), "{out}");
}

#[test]
fn a_hint_that_became_an_error_is_not_blamed_on_a_release() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "> load .M.\n> hint\n");
    sandbox.run("check --update game.txt");
    let recorded = sandbox.read("game.txt");
    for (old, new, is_blamed) in [("\"y\":0", "\"y\":7", true), ("> hint", "> hint game=b", false)]
    {
        sandbox.write("game.txt", recorded.replace(old, new));
        let ran = sandbox.run("check game.txt");
        assert_eq!((ran.status, ran.out.contains("may differ")), (1, is_blamed), "{ran:?}");
    }
}
