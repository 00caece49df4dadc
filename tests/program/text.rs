//! `minewire --text`.

use crate::Sandbox;

#[test]
fn every_kind_of_reply_is_text_with_the_games_labels() {
    let lines = "load M.M/... position=.../121 labels=a1\nflag b1 view=diff\nhint\nanalyze\nevaluate b1\nsample 1\n\
                 reveal c1\nreview\npeek\nstats\nreveal z99\nclose\nanalyze position=.2 mines=1 labels=a1";
    let expected = "   a b c
1| . . .
2| 1 2 1
Playing. Mines: 2. Flags: 0. Safe cells left: 1.
b1 shows F
Playing. Mines: 2. Flags: 1. Safe cells left: 1.
b1 is safe. Take its flag off first.
      a    b    c
1| 100%   0% 100%
2|    -    -    -
Safe: b1.
Mines: a1 and c1.
b1: Risk: 0%. Chance of a safe next move: 100%. Chance of winning: 100%.
   a b c
1| M . M
2| . . .
   a b c
1| M W X
2| 1 2 1
You lost. Mines: 2. Flags: 1. Safe cells left: 1.
Move 2, at c1, was sure to open a mine. A better move was b1.
The chance of living through every move was 0%.
   a b c
1| M . M
2| . . .
3BV: 4. Solved: 3. Openings: 0. Islands: 1.
Error: z99 is off the board: the columns are a to c, and the rows 1 to 2.
Done.
Error: no layout fits the 2 at b1 and the numbers near it.
";
    assert_eq!(Sandbox::new().feed("--text", lines).out, expected);
}

#[test]
fn an_error_that_is_a_question_gets_no_full_stop() {
    let out = Sandbox::new().feed("--text", "revael 1 1\n").out;
    assert_eq!(out, "Error: unknown command 'revael': did you mean 'reveal'?\n");
}

#[test]
fn no_control_code_is_echoed_and_a_script_still_gives_the_same_game() {
    let (sandbox, seed) = (Sandbox::new(), "\u{1b}[2J\u{9b}\u{7f}");
    let game = format!("new beginner {seed} start=0,0\n");
    let lines = format!("{game}{seed}\nreveal {seed}\nshow game={seed}\nhelp {seed}\nsave\n");
    let out = sandbox.feed("--text", lines).out;
    assert!(!out.replace('\n', "").contains(char::is_control), "{out:?}");
    let script = &out[out.find("new 9 9").unwrap()..];
    assert_eq!(sandbox.feed("", script).lines()[0], sandbox.feed("", game).lines()[0]);
}

const CHAT: &str =
    "--player --text --game beginner~labels=a1~cascade=off --seed s --allow hint,explain";

/// The moves that these words make in a chat, after a first move at a1.
fn moves_after(sandbox: &Sandbox, words: &str) -> (Vec<String>, String) {
    sandbox.write("s.json", "");
    let ran = sandbox.feed(&format!("{CHAT} --session s.json"), format!("a1\n{words}\n"));
    let session: serde_json::Value = serde_json::from_str(&sandbox.read("s.json")).unwrap();
    let lines = session["script"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let moves = lines.filter_map(|line| line.strip_suffix(" view=none")).map(String::from);
    (moves.collect(), ran.out.lines().skip(11).collect::<Vec<_>>().join("\n"))
}

#[test]
fn what_people_type_has_one_meaning() {
    let sandbox = Sandbox::new();
    for (all_words, moves) in [
        (
            "b4|B4.|4b|ｂ４|reveal b 4|Reveal B4!|open b4|click b4|dig b4|r b4|挖b4|开 b4",
            &["reveal 1 3"][..],
        ),
        ("/reveal b4|!reveal b4|/reveal@SomeBot b4|**b4**|b 4|b4 # a comment", &["reveal 1 3"]),
        ("f b4|mark b4|标记 b4|插旗b4|F 4B", &["flag 1 3"]),
        ("f b4 c4|f b4，c4|f b4 and c4", &["flag 1 3", "flag 2 3"]),
        ("c 4|h|why|why b4?|b4?|f 4|R(2,0)|3 5|reveal 1 1|z99|u|flag|go 2|b4-c4|b4 please", &[]),
        ("New to this game, how do I play?|new here|new game please|new?", &[]),
    ] {
        for words in all_words.split('|') {
            assert_eq!(moves_after(&sandbox, words).0[1..], *moves, "{words}");
        }
    }
    for words in ["new", "/new", "New game!", "new expert", "new 9 9 10 seed view=board"] {
        assert!(moves_after(&sandbox, words).0.is_empty(), "{words}");
    }
}

#[test]
fn no_ordinary_sentence_changes_a_game() {
    let words: Vec<_> =
        "new open flag mark click dig undo chord reveal quit I a to the this game how do play \
        it is cell one 2 10 you here why what expert c u r f and , ? !"
            .split(' ')
            .collect();
    let (mut state, mut lines) = (1_usize, String::new());
    let mut pick = |count: usize| {
        state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        (state >> 8) % count
    };
    for _ in 0..5000 {
        let mut sentence = Vec::from_iter((0..2 + pick(5)).map(|_| words[pick(words.len())]));
        // Every sentence has a word that is no part of any command.
        sentence.insert(1 + pick(sentence.len()), ["please", "this", "my", "not"][pick(4)]);
        lines += &(sentence.join(" ") + "\n");
    }
    // After a level, one word is a seed.
    let lines = Vec::from_iter(lines.lines().filter(|line| !line.contains("expert"))).join("\n");
    let (moves, answers) = moves_after(&Sandbox::new(), &lines);
    assert_eq!(
        (moves, answers.lines().count()),
        (vec!["reveal 0 0".into()], lines.lines().count())
    );
}

#[test]
fn a_line_that_is_too_long_is_refused_before_its_words_are_read() {
    let padded = |bytes| format!("open b1{}and c1", " ".repeat(bytes));
    let (moves, answer) = moves_after(&Sandbox::new(), &padded(5000));
    assert!(moves.len() == 1 && answer.contains("a line may have at most"), "{answer}");
    let lines = format!("load ..M labels=a1\n{}\n", padded(1 << 25));
    let answers = Sandbox::new().feed("--text", &lines).out;
    assert!(answers.ends_with("the line is longer than 33554432 bytes.\n"), "{answers}");
}

#[test]
fn a_chat_is_told_only_what_its_player_can_use() {
    let sandbox = Sandbox::new();
    let answer = |words: &str| moves_after(&sandbox, words).1;
    for words in
        ["@everyone", "help @everyone", "hint effort=@everyone", "open <@123>", "hint @everyone=1"]
    {
        assert!(
            answer(words).starts_with("Error") && !answer(words).contains(['@', '<']),
            "{words}"
        );
    }
    assert!(answer("f b4\nb4").ends_with("b4 has a flag. Take it off first."));
    assert_eq!(answer("a1"), "a1 is already open.");
    assert_eq!(answer("render svg"), "That is too large to show in a chat.");
    assert!(answer("help").contains("flag b4") && !answer("help").contains(['X', '=']));
    let all_cells =
        String::from_iter((1..=9).flat_map(|row| ('a'..='i').map(move |x| format!("{x}{row} "))));
    assert!(answer(&format!("{all_cells}\nb4")).ends_with("The game is over. Type new."));
    let with_undo = format!("{CHAT},undo --session s.json --lang zh");
    assert_eq!(sandbox.feed(&with_undo, "b4\n").out, "游戏已经结束。请输入 new 或 undo。\n");
}

#[test]
fn an_explanation_uses_the_flags_that_are_right() {
    let line = "explain position=...../1112./0002F/0002F mines=4 labels=a1";
    let out = Sandbox::new().feed("--text", line).out;
    assert_eq!(
        out,
        "e2 is safe. The 2 at d3 already has its mines, at e3 and e4. So e2 is safe.\n"
    );
}
