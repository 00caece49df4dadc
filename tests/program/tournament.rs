//! A class of bots in folders, graded by the script in the docs.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::{PROGRAM, Sandbox};

/// Opens the cells of the top rows in turn. `MOVE` is where a test changes it.
const BOT: &str = r#"#!/bin/sh
while echo new && read -r reply; do
  for y in 0 1 2 3 4 5 6 7 8; do for x in 0 1 2 3 4 5 6 7 8; do
    MOVE; read -r reply
    case $reply in *'"won"'* | *'"lost"'*) break 2 ;; esac
  done; done
done
"#;
pub const REVEAL: &str = r#"echo "reveal $x $y""#;

pub fn enter(sandbox: &Sandbox, name: &str, run: &str) {
    let path = format!("class/{name}/run");
    sandbox.write(&path, run);
    fs::set_permissions(sandbox.0.path().join(path), Permissions::from_mode(0o755)).unwrap();
}

pub fn bot_that(does: &str) -> String {
    BOT.replace("MOVE", does)
}

pub fn bot<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == name).unwrap()
}

#[test]
fn the_script_in_the_docs_grades_a_class_on_three_levels() {
    let sandbox = Sandbox::new();
    let tricky = "=1+1 <b>&\"";
    for name in ["ann", tricky] {
        enter(&sandbox, name, &bot_that(REVEAL));
    }
    enter(&sandbox, "crashes", &bot_that("echo '<script>oops' >&2; exit 3"));
    enter(&sandbox, "slow", &bot_that("sleep 0.3; echo show"));
    enter(&sandbox, "chatty", &bot_that(&format!("echo thinking; read -r reply; {REVEAL}")));
    enter(&sandbox, "quitter", &bot_that("continue"));
    enter(&sandbox, "broken", "#!/bin/sh\necho 'SyntaxError: no' >&2; exit 1");
    sandbox.write("class/empty/notes.txt", "");
    sandbox.write("class/.git/config", "");

    let guide = include_str!("../../docs/arena.md");
    let script = guide.split("```").find(|block| block.contains("--bots class")).unwrap();
    assert!(script.trim_end().lines().skip(1).count() < 10);
    let folder = Path::new(PROGRAM).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script["sh".len()..].replace("0..200", "0..2")]).current_dir(&sandbox.0);
    shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let report = sandbox.report("report expert.jsonl");
    let figure = |name, key: &str| bot(&report, name)[key].clone();
    assert_eq!(figure("crashes", "forfeits_by_cause"), json!({"exited": 2}));
    assert_eq!(figure("slow", "forfeits_by_cause"), json!({"out_of_time": 2}));
    assert_eq!([figure("quitter", "gave_up"), figure("ann", "gave_up")], [2, 0]);
    assert_eq!([figure("empty", "unplayed"), figure("empty", "games")], [2, 2]);
    let text = sandbox.run("report expert.jsonl").out;
    assert!(text.contains("empty: It played no game: its folder has no file named run."), "{text}");
    assert!(text.contains("(SyntaxError: no)") && text.contains("It took too long in 2 games"));
    assert_eq!(text.matches("points").count(), 7, "only neighbours are compared: {text}");

    let grades = sandbox.read("grades.csv");
    assert!(grades.starts_with("\u{feff}\"bot\",\"rank\",\"win_rate\",\"beginner\""), "{grades}");
    assert!(grades.lines().count() == 1 + 8 && grades.contains(r#""'=1+1 <b>&""""#), "{grades}");
    let index = sandbox.read("site/index.html");
    assert!(index.contains("=1+1 &#60;b&#62;&#38;&#34;") && !index.contains("<b>"));
    assert!(index.contains("bots/%3D1%2B1%20%253Cb%253E%26%2522.html"), "{index}");
    assert!(sandbox.has("site/bots/=1+1 %3Cb%3E&%22.html"));
    for (name, shown) in [
        ("crashes", "seed 1: it crashed, with exit status: 3."),
        ("crashes", "&#60;script&#62;oops"),
        ("chatty", "&#62; thinking"),
        ("quitter", "gave up seed "),
        ("quitter", "It shares ranks "),
        ("slow", "more than the 1 s that a game may take"),
        ("broken", "SyntaxError: no"),
        ("ann", "Lost on seed "),
    ] {
        let page = sandbox.read(&format!("site/bots/{name}.html"));
        assert!(page.contains(shown), "{name}: {page}");
        assert!(!page.contains("<script") && !page.contains("=1+1"), "{name}");
    }
    sandbox.write("site/bots/gone.html", "");
    sandbox.run("report --html site expert.jsonl").assert_fails(0, "gone.html is not part");
    sandbox.run("report beginner.jsonl expert.jsonl").assert_fails(2, "use --csv or --html");
}

#[test]
fn a_run_file_that_cannot_start_is_explained_and_can_be_mended() {
    let sandbox = Sandbox::new();
    let healthy = bot_that(REVEAL);
    sandbox.write("class/plain/run", &healthy);
    enter(&sandbox, "windows", &healthy.replace('\n', "\r\n"));
    enter(&sandbox, "notepad", &format!("\u{feff}{healthy}"));
    enter(&sandbox, "exotic", "#!/no/such/python\n");
    let command = "arena --game beginner --seeds 0..5 --bots class --results r";
    let report = sandbox.report(command);
    for (name, cause) in [
        ("plain", "chmod +x"),
        ("windows", "line endings"),
        ("exotic", "/no/such/python"),
        ("notepad", "byte-order mark"),
    ] {
        let reason = bot(&report, name)["failure"]["reason"].as_str().unwrap();
        assert!(reason.contains(cause), "{reason}");
    }
    assert_eq!(sandbox.report("report r"), report);

    enter(&sandbox, "plain", &healthy);
    let report = sandbox.report(command);
    assert!(bot(&report, "plain")["games"] == 5 && bot(&report, "plain")["failure"].is_null());
    assert_eq!(bot(&report, "exotic")["unplayed"], 5);
    assert_eq!(sandbox.report("report r"), report);
}

#[test]
fn bots_are_ranked_and_equal_bots_share_a_rank() {
    let bots = "--bot builtin:random a=builtin:fast builtin:simple b=builtin:fast";
    let command = format!("arena --game intermediate --seeds 0..100 {bots}");
    let sandbox = Sandbox::new();
    let report = sandbox.report(&command);
    assert_eq!([0, 1, 2, 3].map(|index| &report["bots"][index]["rank"]), [4, 1, 3, 1]);
    let text = sandbox.run(&command).out;
    let rows = text.lines().skip(4).take(4);
    let names: Vec<_> = rows.map(|row| row.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(names, ["a", "b", "builtin:simple", "builtin:random"]);
    assert!(text.contains(" 1-2  a ") && text.contains("   3  builtin:simple"), "{text}");
    assert!(
        text.contains("a and b are too close") && text.contains("b is better than builtin:simple")
    );
}

#[test]
fn a_bot_that_swaps_x_and_y_can_see_that_in_its_review() {
    let sandbox = Sandbox::new();
    let swapped = r#"#!/bin/sh
        echo new; read -r reply; echo 'an earlier game' >&2
        echo new; read -r reply; echo 'this game' >&2
        for line in 'reveal 3 20' show show show show show show show; do echo $line; read -r reply; done
        kill -s SEGV $$"#;
    enter(&sandbox, "swap", swapped);
    sandbox.report(
        "arena --game expert --seeds 8..10 --salt exam --jobs 1 --bots class --transcripts t",
    );
    let review = sandbox.run("review t/swap-seed9.txt --html page.html").out;
    assert!(review.starts_with("The bot forfeited seed exam:9: it crashed"), "{review}");
    for text in [&review, &sandbox.read("page.html")] {
        for shown in ["SIGSEGV", "reveal 3 20", "out_of_bounds", "(1 left out)", "this game"] {
            assert!(text.contains(shown), "{shown}: {text}");
        }
        assert!(!text.contains("an earlier game") && !text.contains("no mistakes"), "{text}");
    }
    assert!(sandbox.run("review t/swap-seed8.txt").out.starts_with("The bot gave up seed exam:8"));
    assert_eq!(sandbox.run("check t").out, "2 same, 0 different, 0 could not run\n");

    sandbox.write("old.txt", "# Lost by \"a: b\", version 12ab: silent\nnew beginner 1\n");
    assert!(sandbox.run("review old.txt").out.starts_with("The bot forfeited this game (silent)."));
}

#[test]
fn a_review_counts_games_and_names_whole_seeds() {
    let command = "arena --game expert --seeds 0..300 --salt exam --review --bot builtin:random";
    let sandbox = Sandbox::new();
    let saved = &sandbox.report(command)["bots"][0]["review"]["given_away_by_stage"];
    let saved: f64 = saved.as_object().unwrap().values().filter_map(Value::as_f64).sum();
    assert!(0.0 < saved && saved < 300.001, "{saved}");
    let text = sandbox.run(command).out;
    assert!(text.contains("Games lost: 300.") && text.contains("Seed exam:"), "{text}");
    assert!(!text.to_lowercase().contains("points"), "{text}");
}

#[test]
fn a_built_in_bot_can_run_out_of_time() {
    let command =
        "arena --game 200~200~6000~first=zero --seeds 0..1 --game-time 0.001 --bot builtin:strong";
    let report = Sandbox::new().report(command);
    assert_eq!(report["bots"][0]["forfeits_by_cause"], json!({"out_of_time": 1}));
    assert_eq!(report["bots"][0]["wins"], 0);
}
