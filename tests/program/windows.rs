//! What only Windows needs.

use crate::Sandbox;

#[test]
fn a_bot_behind_cmd_keeps_its_backslash_and_ends_at_the_timeout() {
    let sandbox = Sandbox::new();
    // The program itself stands in for a bot that hangs: it waits for a line, and says nothing.
    sandbox.write("bots/hang.bat", format!("@\"{}\"\r\n", crate::PROGRAM));
    let command = r"arena --game beginner --seeds 0..1 --timeout 1 --bot cmd~/c~bots\hang.bat";
    let ran = sandbox.run(command);
    assert!(format!("{}{}", ran.out, ran.err).contains("sent nothing"), "{ran:?}");
}

#[test]
fn a_results_file_is_rewritten_to_replay_forfeits() {
    let sandbox = Sandbox::new();
    sandbox.write("quits.bat", "@echo new\r\n@set /p reply=\r\n");
    let command = "arena --game beginner --seeds 0..1 --bot cmd~/c~quits.bat --results r";
    for options in ["", "--replay-forfeits"] {
        assert_eq!(sandbox.report(&format!("{command} {options}"))["bots"][0]["forfeits"], 1);
    }
}

#[test]
fn wildcards_are_expanded() {
    let sandbox = Sandbox::new();
    for seeds in ["0..3", "3..5"] {
        sandbox.run(&format!(
            "arena --game beginner --seeds {seeds} --bot builtin:fast --results {seeds}.jsonl"
        ));
    }
    assert_eq!(sandbox.report("report *.jsonl")["bots"][0]["games"], 5);
}

#[test]
fn a_report_can_read_a_file_that_a_run_is_writing_but_a_second_run_cannot_have_it() {
    let sandbox = Sandbox::new();
    let command = "arena --game expert --seeds 0..99999999 --bot builtin:simple --results r";
    let mut arena = sandbox.start(command);
    crate::eventually(|| sandbox.has("r") && sandbox.read("r").lines().count() > 2);
    let (report, second) = (sandbox.run("report r"), sandbox.run(command));
    arena.kill().unwrap();
    arena.wait().unwrap();
    assert_eq!(report.status, 0, "{report:?}");
    second.assert_fails(2, "another run is writing");
}

#[test]
fn a_cmd_script_is_found_without_its_ending() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann/run.cmd", "@echo new\r\n@set /p reply=\r\n");
    let report = sandbox
        .report(r"arena --game beginner --seeds 0..1 --bot class\ann\run --bots class --trust");
    assert_eq!([&report["bots"][0]["games"], &report["bots"][1]["games"]], [1, 1]);
}

#[test]
fn a_batch_file_that_starts_an_engine_is_recorded() {
    let sandbox = Sandbox::new();
    sandbox.write("game.bat", format!("@echo new beginner| \"{}\"\r\n", crate::PROGRAM));
    for options in ["--update", ""] {
        let ran = sandbox.run(&format!("check {options} --run cmd~/c~game.bat game.txt"));
        assert!(ran.status == 0 && sandbox.read("game.txt").contains("> new"), "{ran:?}");
    }
}

#[test]
fn the_tutorial_game_passes_on_a_pseudo_console() {
    let ran = Sandbox::new().run(&format!("check --console '{}'~play~--tutorial", crate::PROGRAM));
    assert!(ran.status == 0 && ran.out.contains("Checked: a mine ends"), "{ran:?}");
}
