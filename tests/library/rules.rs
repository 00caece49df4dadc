//! The rules and the protocol, over arbitrary commands.

use minewire::Engine;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::model::Model;
use crate::{ask, layout_text, seeded, strings};

#[derive(Clone, Debug)]
enum Step {
    Act(&'static str, Vec<(usize, usize)>),
    Undo(usize),
}

impl Step {
    fn line(&self) -> String {
        match self {
            Self::Act(action, cells) => {
                cells.iter().fold(action.to_string(), |line, (x, y)| format!("{line} {x} {y}"))
            }
            Self::Undo(moves) => format!("undo {moves}"),
        }
    }
}

/// Steps that are mostly on the board.
fn steps(width: usize, height: usize) -> impl Strategy<Value = Vec<Step>> {
    let cell = prop_oneof![30 => (0..width, 0..height), 1 => (0..=width, 0..=height)];
    let action = select(&["reveal", "reveal", "flag", "flag", "unflag", "chord", "chord"][..]);
    let act = (action, vec(cell, 1..4)).prop_map(|(action, cells)| Step::Act(action, cells));
    vec(prop_oneof![3 => act, 1 => (0..5_usize).prop_map(Step::Undo)], 0..40)
}

fn loaded_games() -> impl Strategy<Value = (usize, Vec<bool>, Vec<Step>)> {
    (1..7_usize, 1..6_usize).prop_flat_map(|(width, height)| {
        let mines = vec(prop::bool::weighted(0.15), width * height);
        (
            Just(width),
            mines.prop_filter("a safe cell", |mines| mines.contains(&false)),
            steps(width, height),
        )
    })
}

fn seeded_games() -> impl Strategy<Value = (String, Vec<Step>)> {
    let rules = ["", "first=any", "first=zero cascade=off", "start=2,2", "noguess=on", "view=diff"];
    let new = (select(rules.to_vec()), "[#=\"\\\\a-z扫]{1,4}")
        .prop_map(|(rules, seed)| format!("new 6 5 5 seed={seed} {rules}"));
    (new, steps(6, 5))
}

/// All that can be learned about a game.
fn everything(engine: &mut Engine) -> [Value; 4] {
    ["show", "peek", "save", "stats"].map(|line| ask(engine, line))
}

fn diff(before: &[String], after: &[String]) -> Vec<Value> {
    let cells = after
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| (x, y, c)));
    cells.filter(|&(x, y, c)| before[y].as_bytes()[x] != c as u8).map(|cell| json!(cell)).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_commands_agree_with_the_model((width, mines, steps) in loaded_games(), cascade: bool) {
        let mut model = Model::new(width, &mines, cascade);
        let mut engine = Engine::new();
        let cascade = if cascade { "on" } else { "off" };
        ask(&mut engine, &format!("load {} cascade={cascade} view=diff", layout_text(width, &mines)));
        for step in steps {
            let before = model.board();
            let expected = match &step {
                Step::Act(action, cells) => model.act(action, cells),
                Step::Undo(moves) => model.undo(*moves),
            };
            let reply = ask(&mut engine, &step.line());
            prop_assert_eq!(strings(&ask(&mut engine, "show")["board"]), model.board());
            if let Err(code) = expected {
                prop_assert_eq!(&reply["error"], code);
                continue;
            }
            let diff = diff(&before, &model.board());
            let keys = ["status", "flags", "safe_left", "moves", "changed", "diff"];
            prop_assert_eq!(
                json!(keys.map(|key| &reply[key])),
                json!([model.status(), model.flags(), model.safe_left(), model.moves(), diff.len(), diff])
            );
        }
    }

    #[test]
    fn a_failure_changes_nothing_and_undo_restores_exactly((new, steps) in seeded_games()) {
        let mut engine = Engine::new();
        let mut states = vec![(ask(&mut engine, &new)["moves"].clone(), everything(&mut engine))];
        for step in steps.iter().filter(|step| matches!(step, Step::Act(..))) {
            for bad in ["reveal 0 0 9 9", "new 6 5 30", "load .Q", "undo 999", "new 2 2 1 start=2,2"] {
                prop_assert_eq!(&ask(&mut engine, bad)["ok"], false);
            }
            prop_assert_eq!(&everything(&mut engine), &states.last().unwrap().1);
            ask(&mut engine, &step.line());
            states.push((ask(&mut engine, "show")["moves"].clone(), everything(&mut engine)));
        }
        for (moves, state) in states.iter().rev() {
            ask(&mut engine, &format!("undo to={moves}"));
            prop_assert_eq!(&everything(&mut engine), state);
        }
    }

    #[test]
    fn save_rebuilds_the_game_and_its_history((new, steps) in seeded_games(), load: bool) {
        let (mut engine, mut copy) = (Engine::new(), Engine::new());
        ask(&mut engine, if load { "load ....../.M..../....M./....../M..... start=3,0" } else { &new });
        steps.iter().for_each(|step| _ = ask(&mut engine, &step.line()));
        for line in strings(&ask(&mut engine, "save")["script"]) {
            prop_assert_eq!(&ask(&mut copy, &line)["ok"], true);
        }
        loop {
            prop_assert_eq!(everything(&mut engine), everything(&mut copy));
            let undone = ask(&mut engine, "undo");
            prop_assert_eq!(&undone, &ask(&mut copy, "undo"));
            if undone["ok"] == false {
                break;
            }
        }
    }

    #[test]
    fn replies_disclose_no_hidden_mine((width, mines, steps) in loaded_games(), turn in 1..30_usize) {
        let mut twin = mines.clone();
        twin[mines.len() / 2..].rotate_left(turn % mines.len().div_ceil(2));
        let [mut one, mut other] = [&mines, &twin].map(|mines| {
            let mut engine = Engine::new();
            ask(&mut engine, &format!("load {}", layout_text(width, mines)));
            engine
        });
        for step in steps {
            let replies = [&mut one, &mut other].map(|engine| ask(engine, &step.line()));
            if replies[0]["board"] != replies[1]["board"] || ["won", "lost"].contains(&replies[0]["status"].as_str().unwrap_or("")) {
                break;
            }
            prop_assert_eq!(&replies[0], &replies[1]);
            for line in ["show", "analyze", "hint", "render svg odds=on", "render text odds=on"] {
                prop_assert_eq!(one.reply(line), other.reply(line));
            }
        }
    }

    #[test]
    fn arbitrary_bytes_get_one_line_of_json_or_nothing(lines in vec(vec(fragments(), 0..8), 1..20)) {
        let mut engine = Engine::new();
        for line in lines.iter().map(|fragments| fragments.concat()) {
            if let Some(reply) = engine.reply(&line) {
                prop_assert!(!reply.contains('\n'));
                prop_assert!(serde_json::from_str::<Value>(&reply).unwrap()["ok"].is_boolean());
            }
        }
    }
}

fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let words = "new |load |reveal |chord |flag |undo |hint |analyze |auto |render |stats|help |save|3 |0 |-1 |9,|\
                 99999999999999999999 |.M/..|.1./... |position=|mines=|id=|game=|start=|to=|view=diff |#|\t|\u{feff}";
    let words: Vec<_> = words.split('|').map(Vec::from).collect();
    prop_oneof![8 => select(words), 1 => vec(any::<u8>(), 1..4)]
}

#[test]
fn a_picture_shows_no_odds_before_a_protected_first_click() {
    for (rules, has_odds) in
        [("", false), ("first=zero", false), ("first=any", true), ("start=0,0", true)]
    {
        let mut engine = Engine::new();
        ask(&mut engine, &format!("new beginner 42 {rules}"));
        for picture in ["text", "svg"] {
            let reply = engine.reply(format!("render {picture} odds=on")).unwrap();
            assert_eq!(reply.contains('%'), has_odds, "{rules}");
        }
    }
}
