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
fn the_kept_files_are_never_regenerated() {
    for (release, hash) in [("1.0", 0xc4a7_02cf_3220_e949), ("1.1", 0x0c2a_231c_b336_5971)] {
        let folders = [kept(release), kept(release).join("transcripts")];
        let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
        let mut files: Vec<_> =
            entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
        files.sort();
        let bytes = files.iter().flat_map(|path| std::fs::read(path).unwrap());
        let fnv1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        assert_eq!(bytes.fold(0xcbf2_9ce4_8422_2325, fnv1a), hash, "{release}");
    }
}

#[test]
fn saves_rebuild_their_games() {
    for line in (text_of("1.0/saves.jsonl") + &text_of("1.1/saves.jsonl")).lines() {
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
