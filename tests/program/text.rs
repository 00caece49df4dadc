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
Move 2, reveal c1, was a blunder, with a risk of 100%. A better move was b1.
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
    let out = Sandbox::new().feed("--text", "open 1 1\n").out;
    assert_eq!(out, "Error: unknown command 'open': did you mean 'reveal'?\n");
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
