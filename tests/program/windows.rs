//! What only Windows needs.

use crate::Sandbox;

#[test]
fn a_bot_behind_cmd_keeps_its_backslash_and_ends_at_the_timeout() {
    let sandbox = Sandbox::new();
    // The program itself stands in for a bot that hangs: it waits for a line, and says nothing.
    sandbox.write("bots/hang.bat", format!("@\"{}\"\r\n", crate::PROGRAM));
    let ran =
        sandbox.run(r"arena --game beginner --seeds 0..1 --timeout 1 --bot cmd~/c~bots\hang.bat");
    assert!(format!("{}{}", ran.out, ran.err).contains("timeout"), "{ran:?}");
}

#[test]
fn wildcards_are_expanded() {
    let sandbox = Sandbox::new();
    for seeds in ["0..3", "3..5"] {
        sandbox.run(&format!(
            "arena --game beginner --seeds {seeds} --bot builtin:fast --out {seeds}.jsonl"
        ));
    }
    assert_eq!(sandbox.report("report *.jsonl")["bots"][0]["games"], 5);
}
