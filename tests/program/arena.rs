//! Matches between bots that behave.

use minewire::{First, Setup};
use serde_json::json;

use crate::Sandbox;

/// Opens cells in reading order.
pub const SWEEPER: &str = r#"
while echo new 9 9 10 && read -r reply; do
  for cell in 0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2; do
    echo "reveal $cell"; read -r reply
    case $reply in *'"playing"'*) ;; *) break ;; esac
  done
done
"#;

#[test]
fn the_behaviour_signature_is_unchanged() {
    // Wins and moves over fixed seeds. A speed-up leaves them as they are; a change of play does not.
    let bots = "--bot builtin:random builtin:simple builtin:fast builtin:strong";
    let report = Sandbox::new().report(&format!("arena --game expert --seeds 0..200 {bots}"));
    let signature: Vec<_> = report["bots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bot| json!([bot["wins"], bot["moves"]]))
        .collect();
    assert_eq!(json!(signature), json!(SIGNATURE));
}

const SIGNATURE: [[u32; 2]; 4] = [[0, 1085], [2, 8310], [91, 28674], [91, 28772]];

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn results_are_the_same_at_any_jobs() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", SWEEPER);
    let run = |jobs| {
        sandbox.report(&format!(
            "arena --game 3~3~1 --seeds 0..300 --review --bot sh~bot.sh builtin:fast --jobs {jobs}"
        ))
    };
    let report = run(1);
    assert_eq!(report, run(5));
    let ([sweeper, fast], pair) =
        ([0, 1].map(|bot| report["bots"][bot]["wins"].as_i64().unwrap()), &report["pairs"][0]);
    assert_eq!(
        pair["only_second"].as_i64().unwrap() - pair["only_first"].as_i64().unwrap(),
        fast - sweeper
    );
    assert!(sweeper > 0 && pair["better"] == "builtin:fast" && report["bots"][0]["forfeits"] == 0);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_bot_that_plays_one_game_and_exits_does_as_well() {
    let sandbox = Sandbox::new();
    sandbox.write("many.sh", SWEEPER);
    sandbox
        .write("once.sh", SWEEPER.replace("  done\n", "  done; echo quit; read -r reply; exit\n"));
    let report = sandbox.report("arena --game 3~3~1 --seeds 0..30 --bot sh~many.sh sh~once.sh");
    assert_eq!(
        json!([
            report["pairs"][0]["only_first"],
            report["pairs"][0]["only_second"],
            report["bots"][1]["forfeits"]
        ]),
        json!([0, 0, 0])
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_bot_learns_nothing_hidden_and_its_input_ends() {
    let sandbox = Sandbox::new();
    let forbidden = "peek stats save hint analyze auto undo load 'help peek' close 'render odds=on' 'show game=main' 'new expert game=a'";
    let spy = format!(
        "env >seen; for line in 'new junk id=1 view=none' 'reveal 0 0' {forbidden} show render hello dig new; do
           echo \"$line\"; read -r reply || {{ echo ended >>seen; exit; }}; printf '%s\\n' \"$reply\" >>seen
         done"
    );
    sandbox.write("spy.sh", spy);
    let report = sandbox.report("arena --game expert --seeds 0..1 --salt pepper --bot sh~spy.sh");
    assert_eq!(json!([report["bots"][0]["wins"], report["bots"][0]["forfeits"]]), json!([0, 0]));
    let seen = sandbox.read("seen");
    assert!(
        !seen.contains("pepper") && !seen.contains("\"seed\"") && seen.ends_with("ended\n"),
        "{seen}"
    );
    assert_eq!(
        ["not_allowed", "\"ok\":true", "\"board\""].map(|text| seen.matches(text).count()),
        [13, 5, 1]
    );
    assert!(seen.contains(r#""id":"1","status":"ready","width":30"#));
}

#[test]
fn review_finds_needless_guesses_and_its_replays_work() {
    let sandbox = Sandbox::new();
    let command = "arena --game beginner --seeds 0..60 --review --transcripts lost --bot builtin:random builtin:fast";
    let report = sandbox.report(command);
    let [random, fast] = [0, 1].map(|bot| &report["bots"][bot]["review"]);
    assert!(
        random["needless_guesses"].as_u64() > Some(30)
            && fast["needless_guesses"] == 0
            && fast["guesses"] != 0
    );

    // The worst game's extra risk, worked out again from the engine's own odds.
    let worst = &random["worst"][0];
    let script: Vec<String> = serde_json::from_value(worst["replay"].clone()).unwrap();
    let replies = sandbox.feed("", script.join("\nanalyze\n")).lines();
    let extra = |step: usize| {
        let odds: Vec<Vec<Option<f64>>> =
            serde_json::from_value(replies[2 * step - 1]["probability"].clone()).unwrap();
        let cell: Vec<usize> =
            script[step].split(' ').filter_map(|word| word.parse().ok()).collect();
        odds[cell[1]][cell[0]].unwrap() - odds.concat().into_iter().flatten().fold(1.0, f64::min)
    };
    assert!(
        ((2..script.len() - 1).map(extra).sum::<f64>() - worst["extra_risk"].as_f64().unwrap())
            .abs()
            < 1e-4
    );

    let losses =
        120 - [0, 1].map(|bot| report["bots"][bot]["wins"].as_u64().unwrap()).iter().sum::<u64>();
    assert_eq!(
        sandbox.run("check lost").out,
        format!("{losses} same, 0 different, 0 could not run\n")
    );
    let table = sandbox.run(command).out;
    assert!(
        table.contains("builtin:fast is better") && table.contains("A better move was"),
        "{table}"
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn no_two_bots_share_a_name() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", SWEEPER);
    let bots = "--bot sh~bot.sh sh~bot.sh sh~bot.sh~#2";
    let report = sandbox.report(&format!("arena --game 3~3~1 --seeds 0..3 {bots}"));
    let names = [0, 1, 2].map(|bot| &report["bots"][bot]["name"]);
    assert_eq!(names, ["sh bot.sh", "sh bot.sh #2", "sh bot.sh #2 #2"]);
}

#[test]
fn a_run_deletes_only_the_transcripts_that_it_replaces() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.report(&format!("arena --transcripts t {options}"));
    let games = || {
        let entries = sandbox.0.path().join("t").read_dir().unwrap();
        let mut texts: Vec<_> =
            entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
        texts.sort();
        texts
    };
    sandbox.write("t/bot1-seed3.txt", "# My own notes\n> hello\n");
    // Each of these has another bot, level or range than those before it, or the same file names.
    for options in [
        "--game beginner --seeds 0..20 --bot builtin:random ann=builtin:simple",
        "--game beginner --seeds 0..20 --bot builtin:simple",
        "--game intermediate --seeds 0..20 --bot ann=builtin:simple",
        "--game intermediate --seeds 0..20 --bot ann=builtin:simple --salt other --luck off",
        "--game intermediate --seeds 20..30 --bot ann=builtin:simple --results r",
    ] {
        let before = games();
        let options = format!("{options} --keep-wins");
        run(&options);
        let after = games();
        assert!(after.len() > before.len() && before.iter().all(|game| after.contains(game)));
        run(&options);
        assert_eq!(games(), after, "{options}");
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn review_leaves_out_the_moves_that_it_cannot_count() {
    // The bot knows the board, opens a mesh of safe cells that is too hard to count, and guesses.
    let sandbox = Sandbox::new();
    let layout = Setup::new(36, 36, 440).first(First::Any).deal("0").unwrap();
    let mesh = (0..18 * 18).map(|cell| (cell % 18 * 2, cell / 18 * 2));
    let safe = mesh.filter(|&(x, y)| !layout.is_mine(x, y));
    let cells: String = safe.map(|(x, y)| format!(" {x},{y}")).collect();
    sandbox
        .write("bot.sh", format!("echo new; read -r a; echo reveal{cells}; read -r a; echo new"));
    let game = "36~36~440~first=any~cascade=off";
    let report =
        sandbox.report(&format!("arena --game {game} --seeds 0..1 --review --bot sh~bot.sh"));
    let review = &report["bots"][0]["review"];
    assert!(
        review["unjudged"].as_u64() > Some(0) && review["guesses"].as_u64() > Some(0),
        "{review}"
    );
}

#[test]
fn two_networks_or_strategies_meet_in_a_dev_build() {
    let sandbox = Sandbox::new();
    let weights = include_str!("../../src/bot/network/weights.txt");
    let output = weights.lines().find(|line| line.starts_with("policy.output ")).unwrap();
    sandbox.write("same.txt", weights);
    sandbox
        .write("flat.txt", weights.replace(output, &format!("policy.output{}", " 0".repeat(32))));
    let settings = ["weights=same.txt", "weights=flat.txt", "candidates=0"];
    let bots = settings.map(|setting| format!("builtin:fast~{setting}")).join(" ");
    let command = format!("arena --game expert --seeds 0..100 --bot builtin:fast {bots}");
    if cfg!(feature = "dev") {
        let report = sandbox.report(&command);
        let is_same =
            [1, 2, 3].map(|bot| report["bots"][bot]["moves"] == report["bots"][0]["moves"]);
        assert_eq!(is_same, [true, false, false]);
        sandbox.write("same.txt", weights.replace("\nfeatures ", "\nfeatures 0"));
        sandbox.run(&command).assert_fails(2, "these weights are for other features");
    } else {
        sandbox.run(&command).assert_fails(2, "--features dev");
    }
}
