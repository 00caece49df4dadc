//! Matches without luck, sequential tests, and what else a bot's author uses.

use serde_json::{Value, json};

use crate::Sandbox;
use crate::arena::SWEEPER;

const PAIR: &str = "arena --game 8~8~13 --bot builtin:fast builtin:simple";

fn holds(bot: &Value, rate: f64) -> bool {
    bot["interval"][0].as_f64() <= Some(rate) && Some(rate) <= bot["interval"][1].as_f64()
}

fn width(row: &Value) -> f64 {
    row["interval"][1].as_f64().unwrap() - row["interval"][0].as_f64().unwrap()
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn an_outside_bots_rate_is_the_same_and_sharper_without_luck() {
    // In one command it opens both ends and the third cell. That loses only if the mine is in the
    // first cell: otherwise the game is won before the mine is reached.
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        "while echo new && read -r a; do echo reveal 0,0 3,0 2,0; read -r a; done",
    );
    let run = |luck| {
        sandbox.report(&format!(
            "arena --game 4~1~1~first=any --seeds 0..1000 --luck {luck} --bot sh~bot.sh"
        ))
    };
    let (plain, spared) = (&run("on")["bots"][0], &run("off")["bots"][0]);
    assert!(
        holds(plain, 0.75) && holds(spared, 0.75) && width(spared) < width(plain),
        "{plain} {spared}"
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn a_bot_cannot_tell_that_it_was_spared() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "while echo new && read -r a; do echo reveal 0,0 8,8; read -r a; echo show; read -r a; echo \"$a\" >>seen; done");
    sandbox.report(
        "arena --game 9~9~40 --seeds 0..50 --luck off --transcripts t --bot sh~bot.sh --jobs 1",
    );
    let seen = sandbox.read("seen");
    assert_eq!(seen.matches(r#""rules":{"first":"safe""#).count(), 50);
    assert!(!seen.contains("lost") && sandbox.run("check t").status == 0);
    // A transcript has the layout that its game ended on.
    assert!(
        (0..50).all(|seed| !sandbox.read(&format!("t/bot1-seed{seed}.txt")).contains("\"lost\""))
    );
}

#[test]
fn without_luck_files_resume_and_merge_but_never_with_other_options() {
    let sandbox = Sandbox::new();
    let command = format!("{PAIR} --luck off --review");
    let whole = sandbox.report(&format!("{command} --seeds 0..300 --jobs 3"));
    sandbox.report(&format!("{command} --seeds 0..90 --results a"));
    sandbox.report(&format!("{command} --seeds 0..130 --results a"));
    sandbox.report(&format!("{command} --seeds 130..300 --results b"));
    assert_eq!(sandbox.report("report b a"), whole);

    let before = sandbox.read("a");
    for options in ["", "--luck off --allow auto", "--luck off --sprt 0,1"] {
        sandbox
            .run(&format!("{PAIR} --review {options} --seeds 0..200 --results a"))
            .assert_fails(2, "its options are '--luck off'");
    }
    assert_eq!(sandbox.read("a"), before);
    sandbox.report(&format!("{PAIR} --seeds 300..310 --results c"));
    sandbox.run("report a c").assert_fails(2, "its options are '--luck on'");
}

#[test]
fn no_guess_boards_are_played_as_they_fall() {
    let sandbox = Sandbox::new();
    let run = |luck| {
        sandbox.report(&format!(
            "arena --game 9~9~14~noguess=on --seeds 0..90 --luck {luck} --bot builtin:simple"
        ))
    };
    assert_eq!(run("on")["bots"][0]["win_rate"], run("off")["bots"][0]["win_rate"]);
}

#[test]
fn a_sequential_run_is_the_same_at_any_jobs_and_after_a_resume() {
    let sandbox = Sandbox::new();
    for (options, verdict) in [
        ("--sprt 0,5", "high"),
        ("--sprt 60,65 --luck off", "low"),
        ("--sprt -3,0 --luck off", "high"),
    ] {
        let command = format!("{PAIR} {options} --seeds");
        let whole = sandbox.report(&format!("{command} 7..99999999 --jobs 1"));
        assert_eq!(
            [&whole["sprt"]["verdict"], &whole["sprt"]["games"]],
            [&json!(verdict), &whole["bots"][1]["games"]]
        );
        assert_eq!(sandbox.report(&format!("{command} 7..99999999 --jobs 5")), whole);

        sandbox.write("r", "");
        let early = sandbox.report(&format!("{command} 7..20 --results r"));
        assert_eq!(json!([early["sprt"]["verdict"], early["sprt"]["games"]]), json!([null, 13]));
        for _ in 0..2 {
            assert_eq!(sandbox.report(&format!("{command} 7..99999999 --results r")), whole);
        }
        assert_eq!(sandbox.report("report r"), whole);
    }
}

#[test]
fn an_inconclusive_run_says_how_many_more_games_it_needs() {
    let sandbox = Sandbox::new();
    let command =
        "arena --game 6~6~9 --seeds 0..300 --bot builtin:strong builtin:fast builtin:fast";
    let pairs = &sandbox.report(command)["pairs"];
    let field = |name: &str| pairs[0][name].as_f64().unwrap();
    // To be safe, the estimate assumes three more boards that only one bot wins, each way.
    let variance = (field("only_first") + field("only_second") + 6.0) / 306.0;
    let expected = variance * (2.8 / field("difference")).powi(2);
    let needed = 300.0 + field("more_games_needed");
    assert!((0.95..1.15).contains(&(needed / expected)) && pairs[2]["more_games_needed"].is_null());
    let two_bots = command.trim_end_matches(" builtin:fast").to_string() + " builtin:fast";
    assert!(sandbox.run(&two_bots).out.contains("more games, or far fewer with --luck off"));
}

#[test]
fn bad_options_are_refused_before_any_game() {
    let cases = [
        ("--sprt 0,1", "--sprt compares two bots, and there are 1"),
        ("--sprt 1,1 --bot builtin:fast", "less than"),
        ("--sprt 0,nan --bot builtin:fast", "two leads"),
        ("--allow auto,peek", "'peek' cannot be allowed here"),
        ("--allow undo", "use analyze, hint, explain, auto, evaluate or sample"),
        ("--luck maybe", "use on or off"),
        ("--bot A=builtin:fast", "two bots are called a"),
    ];
    for (options, message) in cases {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!(
                "arena --game expert --seeds 0..9 --results r --bot a=touch~ran {options}"
            ))
            .assert_fails(2, message);
        assert_eq!(sandbox.0.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn allowed_help_plays_as_the_builtin_does() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "while echo new && read -r a; do echo auto guess=on effort=fast; read -r a; echo \"$a\" >&2; done");
    let command = "arena --game 8~8~13 --seeds 0..60 --luck off --log logs --jobs 1 --bot mine=sh~bot.sh builtin:fast --allow";
    assert_eq!(sandbox.report(&format!("{command} auto"))["bots"][0]["wins"], 0);
    assert_eq!(
        sandbox
            .read("logs/mine-job1.log")
            .matches("guess=on, without hint, is not allowed")
            .count(),
        60
    );
    let pair = &sandbox.report(&format!("{command} auto,hint"))["pairs"][0];
    assert!(pair["first"] == "mine" && pair["difference"].as_f64().unwrap().abs() < 1e-6, "{pair}");
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn two_versions_from_different_days_are_compared() {
    let sandbox = Sandbox::new();
    for (day, script) in
        [("old", SWEEPER.into()), ("new", SWEEPER.replace("0,0 1,0", "2,2 0,0 1,0"))]
    {
        sandbox.write("bot.sh", script);
        let command = "arena --game 3~3~2 --seeds 0..50 --results";
        sandbox.report(&format!("{command} {day} --bot sh~bot.sh"));
        sandbox.report(&format!(
            "{command} {day}-named --transcripts {day}-lost --bot {day}=sh~bot.sh"
        ));
    }
    let [named, unnamed] = ["old-named new-named", "old new"]
        .map(|files| sandbox.report(&format!("report {files}"))["pairs"][0].take());
    assert_eq!(json!([named["first"], named["second"], named["games"]]), json!(["old", "new", 50]));
    assert!(
        unnamed["interval"] == named["interval"]
            && unnamed["first"].as_str().unwrap().starts_with("sh bot.sh (version ")
    );
    assert!((0..50).any(|seed| {
        sandbox.read(&format!("new-lost/new-seed{seed}.txt")).starts_with("# Lost by \"new\"")
    }));
    sandbox
        .run("arena --game 3~3~2 --seeds 0..60 --results new-named --bot new=sh~-e~bot.sh")
        .assert_fails(2, "new is \"sh bot.sh\"");
}

#[test]
fn a_review_accounts_for_every_loss_and_its_costliest_moves_are_explained() {
    let sandbox = Sandbox::new();
    for luck in ["on", "off"] {
        let report = sandbox.report(&format!("{PAIR} --seeds 0..150 --review --luck {luck}"));
        let sum = |sums: &Value| {
            sums.as_object().unwrap().values().map(|sum| sum.as_f64().unwrap()).sum::<f64>()
        };
        for bot in report["bots"].as_array().unwrap() {
            let losses = 150.0 * (1.0 - bot["win_rate"].as_f64().unwrap());
            assert!(
                ["losses_by_verdict", "losses_by_stage"].iter().all(|key| (sum(
                    &bot["review"][key]
                ) - losses)
                    .abs()
                    < 0.01)
            );
        }
        let [fast, simple] = [0, 1].map(|bot| &report["bots"][bot]["review"]);
        assert!(
            simple["losses_by_verdict"]["needless_guess"].as_f64() > Some(5.0)
                && fast["losses_by_stage"]["forced"].as_f64() > Some(5.0)
        );
        assert!(sum(&simple["given_away_by_stage"]) > 10.0 * sum(&fast["given_away_by_stage"]));

        let costly = &simple["costliest"][0];
        let cells = [&costly["x"], &costly["y"], &costly["best"][0], &costly["best"][1]]
            .map(Value::to_string);
        let position = format!("position={} mines=13", costly["position"].as_str().unwrap());
        let line = format!("evaluate {} {position}", cells.join(" "));
        let moves = &sandbox.feed("", line).lines()[0]["moves"];
        assert_eq!([&moves[0]["x"], &moves[1]["x"]], [&costly["best"][0], &costly["x"]]);
        let text = sandbox.run(&format!("{PAIR} --seeds 0..150 --review --luck {luck}")).out;
        let cell = if costly["verdict"] == "needless_guess" { &cells[2..] } else { &cells[..2] };
        let why = &sandbox.feed("", format!("explain {} {position}", cell.join(" "))).lines()[0];
        let reason = why["steps"].get(0).unwrap_or(why)["text"].as_str().unwrap();
        assert!(text.contains(reason) && !text.contains("position="), "{text}");
        for worst in simple["worst"].as_array().unwrap() {
            let script: Vec<String> = serde_json::from_value(worst["replay"].clone()).unwrap();
            assert_eq!(
                sandbox.feed("", script.join("\n")).lines().pop().unwrap()["status"],
                "lost"
            );
        }
    }
}

#[test]
fn a_fair_game_needs_no_luck_and_its_transcripts_rebuild_it() {
    let (sandbox, command) =
        (Sandbox::new(), PAIR.replace("13", "13~fair=strict") + " --seeds 0..50");
    let report = sandbox.report(&format!("{command} --review --transcripts kept --keep-wins"));
    let [fast, simple] = [0, 1].map(|bot| &report["bots"][bot]);
    assert!(
        fast["wins"] == 50
            && simple["review"]["losses_by_verdict"]["needless_guess"].as_f64() > Some(5.0)
    );
    assert_eq!(sandbox.run("check kept").out, "100 same, 0 different, 0 could not run\n");
    sandbox.run(&format!("{command} --luck off")).assert_fails(2, "cannot be used with fair=");
}
