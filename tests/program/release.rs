//! What each release made, kept in `tests/release-*`, still opens whole and means the same.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Sandbox;

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/release-{name}"))
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(kept(name)).unwrap()
}

/// Whether `new` has all that `old` had. It may have more keys.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| keeps(old, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-12
        }
        _ => old == new,
    }
}

#[test]
fn saves_rebuild_their_games() {
    for line in ["1.0", "1.1", "1.2"]
        .map(|release| text_of(&format!("{release}/saves.jsonl")))
        .concat()
        .lines()
    {
        let save: Value = serde_json::from_str(line).unwrap();
        let script: Vec<String> = serde_json::from_value(save["script"].clone()).unwrap();
        let ask = |command| script.last().unwrap().replacen("show", command, 1);
        let input = [script.join("\n"), ask("peek"), ask("save")].join("\n");
        let [.., show, peek, again] = &Sandbox::new().feed("", input).lines()[..] else { panic!() };
        assert_eq!(
            [show, &peek["layout"], &again["script"]],
            ["show", "layout", "script"].map(|key| &save[key])
        );
    }
}

#[test]
fn the_results_files_of_1_0_report_and_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("r", text_of("1.0/match.jsonl"));
    let old: Value = serde_json::from_str(&text_of("1.0/match-report.json")).unwrap();
    let new = &sandbox.run("report --json r").lines()[0];
    assert!(keeps(&old, new), "{new}");

    let options =
        "--game 9~9~14~first=zero --salt kept --review --bot builtin:simple builtin:random";
    let resumed = sandbox.report(&format!("arena {options} --seeds 0..60 --results r"));
    let afresh = sandbox.report(&format!("arena {options} --seeds 0..60"));
    assert!(sandbox.read("r").starts_with(&text_of("1.0/match.jsonl")));
    assert_eq!(resumed["pairs"], afresh["pairs"]);

    sandbox.write("r", text_of("1.0/forfeits.jsonl"));
    let report = sandbox.report("report r");
    assert!(report["bots"][1]["forfeits_by_cause"]["exited"] == 3 && report["seeds"][0] == "0..3");
}

#[test]
fn the_results_files_of_1_1_report_and_resume() {
    let runs = [
        (
            "match",
            "--game 9~9~14~first=zero --review --luck off --allow hint --bot builtin:simple chance=builtin:random --seeds 0..40",
        ),
        ("sprt", "--game beginner --sprt 0,20 --bot builtin:simple builtin:random --seeds 0..1000"),
    ];
    for (name, options) in runs {
        let (sandbox, results) = (Sandbox::new(), text_of(&format!("1.1/{name}.jsonl")));
        sandbox.write("r", &results);
        let old: Value =
            serde_json::from_str(&text_of(&format!("1.1/{name}-report.json"))).unwrap();
        let new = &sandbox.run("report --json r").lines()[0];
        assert!(keeps(&old, new), "{new}");

        let resumed = sandbox.report(&format!("arena --salt kept {options} --results r"));
        let afresh = sandbox.report(&format!("arena --salt kept {options}"));
        assert!(sandbox.read("r").starts_with(&results));
        assert_eq!(resumed["pairs"], afresh["pairs"]);
    }
}

#[test]
fn a_game_that_the_console_saved_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("save.txt", text_of("1.1/console-save.txt"));
    let ran = sandbox.run("play --resume save.txt");
    assert!(ran.out.contains("1| F * *") && ran.out.contains("Flags: 1  Safe cells left: 19"));
}

#[test]
fn a_game_that_the_page_saved_is_reviewed() {
    let ran = Sandbox::new().feed("review -", text_of("1.2/page-save.txt"));
    assert!(ran.out.starts_with("Unfinished after 6 moves, on 8x8 with 30 mines"), "{ran:?}");
}

#[test]
fn sessions_go_on() {
    let runs: Vec<Value> = serde_json::from_str(&text_of("1.2/sessions.json")).unwrap();
    for run in runs {
        let (sandbox, text) = (Sandbox::new(), |key: &str| run[key].as_str().unwrap());
        sandbox.write("s", text_of(&format!("1.2/{}", text("file"))));
        let options: Vec<String> = serde_json::from_value(run["options"].clone()).unwrap();
        let options: Vec<_> = options.iter().map(|word| word.replace(' ', "~")).collect();
        let ran = sandbox.feed(&format!("--session s {}", options.join(" ")), text("input"));
        assert_eq!(ran.out, text("output"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_results_of_a_class_report_and_resume() {
    let (sandbox, results) = (Sandbox::new(), text_of("1.2/class.jsonl"));
    sandbox.write("r", &results);
    let old: Value = serde_json::from_str(&text_of("1.2/class-report.json")).unwrap();
    let new = &sandbox.run("report --json r").lines()[0];
    for part in ["/bots/0", "/bots/1", "/bots/2/failure", "/pairs/0", "/salt", "/seeds"] {
        assert!(keeps(old.pointer(part).unwrap(), new.pointer(part).unwrap()), "{part}: {new}");
    }
    // The third student handed in an empty folder, and so loses every board.
    assert_eq!([&new["bots"][2]["games"], &new["bots"][2]["wins"]], [12, 0]);

    sandbox.write("class/cy/notes", "");
    for bot in ["ann", "bob"] {
        let run = format!("class/{bot}/run");
        sandbox.write(&run, "");
        std::fs::copy(kept(&format!("1.2/{run}")), sandbox.0.path().join(run)).unwrap();
    }
    let options = "--game 4~2~1 --seeds 0..13 --salt kept --bots class --game-time 5 --review";
    let resumed = sandbox.report(&format!("arena {options} --results r"));
    assert!(sandbox.read("r").starts_with(&results));
    assert_eq!(resumed["bots"][0]["games"], 13);
    assert_eq!(
        sandbox.read("r").matches("\"won\"").count(),
        2 * 13,
        "only the new board is played"
    );
}
