//! The console game.

use minewire::{First, Setup};

use crate::Sandbox;

/// The tutorial board's cells with or without mines, as they are typed.
fn cells(mines: bool) -> Vec<String> {
    let layout = Setup::BEGINNER.first(First::Any).deal("7").unwrap();
    let chosen = (0..81).filter(|cell| layout.is_mine(cell % 9, cell / 9) == mines);
    chosen.map(|cell| format!("{} {}\n", cell / 9 + 1, cell % 9 + 1)).collect()
}

fn play(arguments: &str, input: &str) -> String {
    let ran = Sandbox::new().feed(&format!("play --seed 7 {arguments}"), input);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    ran.out
}

#[track_caller]
fn assert_in_order(out: &str, said: &[&str]) {
    said.iter().fold(out, |rest, message| {
        rest.split_once(message).unwrap_or_else(|| panic!("no {message} in {out}")).1
    });
}

#[test]
fn the_tutorial_is_won_by_the_last_safe_cell_and_the_menu_returns() {
    let safe = cells(false);
    assert!(!play("--tutorial", &format!("1\n{}", safe[1..].concat())).contains("You win"));
    let out = play("--tutorial", &format!("1\n{}0\n", safe.concat()));
    let (_, after) = out.split_once("You win").unwrap();
    assert!(after.contains("Moves: 71") && after.contains("Seed: 7 ") && after.contains("1. play"));
    assert!(!out.contains('\x1b'));
}

#[test]
fn one_safe_cell_typed_71_times_does_not_win() {
    let out = play("--tutorial", &format!("1\n{}", cells(false)[0].repeat(71)));
    assert!(!out.contains("You win"));
    assert_eq!(out.matches("already open").count(), 70);
}

#[test]
fn a_mine_loses_and_shows_them_all() {
    let out = play("--tutorial", &format!("1\n{}", cells(true)[0]));
    let rows: Vec<_> = out.lines().filter_map(|line| Some(line.split_once('|')?.1)).collect();
    assert_eq!(rows[..9].concat().matches('*').count(), 81);
    assert_eq!(['X', 'M'].map(|mark| rows[9..].concat().matches(mark).count()), [1, 9]);
    assert!(out.contains("You lose"));
}

#[test]
fn wrong_input_gets_a_message_and_another_try() {
    let long = "1".repeat(5000);
    let out = play(
        "--tutorial",
        &format!(
            "2\nx\n\n1\n0 1\n10 9\n-1 1\n1 99999999999999999999\na\n1\n1 2 3\nf 1 1\n{long}\n"
        ),
    );
    let said = ["not on the menu", "off the board", "Type two numbers"];
    assert_eq!(said.map(|message| out.matches(message).count()), [3, 4, 5]);
}

#[test]
fn flags_chords_undo_and_hints_work() {
    let out = play(
        "--game intermediate~noguess=on",
        "1\nu\nh\nf 1 1\n1 1\nF 1,1\n8 8\nc 8 8\nh\nu\nq\n0\n",
    );
    let said = [
        "nothing to undo",
        "You can start at (3, 3)",
        "Flags: 1",
        "has a flag",
        "A chord needs",
        "safe.",
        "Cells are (row, column), from 1.",
        "Seed: 7",
        "Goodbye",
    ];
    assert_in_order(&out, &said);
}

#[test]
fn labels_line_up_on_a_wide_board() {
    let out = play("--game 101~10~5", "1\n");
    let grid: Vec<_> = out.lines().skip_while(|line| !line.ends_with("100 101")).take(11).collect();
    assert!(
        grid.iter().all(|line| line.len() == grid[0].len()) && grid[10].starts_with("10|   *   *")
    );
}

#[test]
fn chinese_takes_full_width_digits_and_commas() {
    let widen = |c: char| match c {
        '0'..='9' => char::from_u32(c as u32 - '0' as u32 + '０' as u32).unwrap(),
        ' ' => '，',
        _ => c,
    };
    let input: String = format!("1\n{}", cells(false).concat()).chars().map(widen).collect();
    assert!(play("--tutorial --lang zh", &input).contains("你赢了"));
}

/// The first mine of the intermediate board with seed 7 that a first click at the centre lets one prove.
fn provable_mine() -> String {
    let game =
        minewire::Game::new(Setup::INTERMEDIATE.first(First::Zero).start(8, 8), "7").unwrap();
    let (x, y) = game.position().analyze().unwrap().mined()[0];
    format!("{} {}", y + 1, x + 1)
}

#[test]
fn a_loss_is_explained_and_its_fatal_move_can_be_undone() {
    let input = format!("1\n9 9\n{}\nu\nq\nu\n0\n", provable_mine());
    let languages = [
        (
            "en",
            [
                "A mistake lost the game. Move 2, at (1, 11), was sure to open a mine.",
                "The 1 at (1, 10) touches no hidden cell but",
                "u. undo the fatal",
                "Safe cells left",
                "not on the menu",
            ],
        ),
        ("zh", ["输在失误。第 2 步翻开 (1, 11)", "必定踩雷", "u. 撤销", "剩余安全格", "选择错误"]),
    ];
    for (language, said) in languages {
        assert_in_order(
            &play(&format!("--game intermediate~first=zero --lang {language}"), &input),
            &said,
        );
    }
    let tutorial = play("--tutorial", &format!("1\no\ns\n{}u\n", cells(true)[0]));
    assert!(
        !tutorial.contains("luck") && !tutorial.contains("undo") && !tutorial.contains("Saved")
    );
}

#[test]
fn the_odds_show_on_request_but_not_before_a_protected_click() {
    let out = play("", "1\no\n5 5\no\n");
    let boards: Vec<_> = out.split("Mines: 10").map(|board| board.contains('%')).collect();
    assert_eq!(boards, [false, false, true, false, false]);
}

#[test]
fn a_game_is_saved_and_resumed_and_no_other_file_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    let out = sandbox.feed("play --seed 7", "1\n5 5\nf 1 1\ns notes\ns My Game\nf 1 2\nS\n").out;
    assert_in_order(&out, &["holds something else", "--resume 'My Game'", "--resume 'My Game'"]);
    assert_eq!(sandbox.read("notes"), "mine");
    assert_in_order(
        &sandbox.feed("play --resume My~Game", "u\nq\n").out,
        &["Flags: 2", "Flags: 1", "Seed: 7"],
    );
    sandbox.run("play --resume notes").assert_fails(2, "notes: line 1: unknown command 'mine'");
}

#[test]
fn a_guess_that_is_not_the_safest_cell_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "load M.M...M.../..M....... position=..M......./13M.......");
    let out = sandbox.feed("play --resume game", "h\n").out;
    assert_in_order(
        &out,
        &[
            "its chance of being a mine is 50%",
            "Either (1, 1) or (1, 2) is a mine",
            "has less risk, at 7%. But",
        ],
    );
}

#[test]
fn a_lost_game_is_saved_for_a_review() {
    let (sandbox, board) = (Sandbox::new(), "--game beginner~first=any --seed 7");
    let out =
        sandbox.feed(&format!("play {board}"), format!("1\n{}s lost.txt\n0\n", cells(true)[0])).out;
    assert_in_order(&out, &["You lose", "s. save", "minewire review lost.txt", "1. play"]);
    assert!(sandbox.run("review lost.txt").out.starts_with("Lost after 1 move"));
}

#[test]
fn a_poor_guess_that_was_as_safe_as_any_says_so() {
    let out = Sandbox::new().feed("review -", "new beginner tue\nreveal 4 4 7 4\n").out;
    assert_in_order(
        &out,
        &[
            "a guess that was not the best",
            "with a risk of 11%",
            "likely to tell you more",
            "from 0",
        ],
    );
}

#[test]
fn a_forced_guess_never_loses_a_fair_game() {
    let games = "1\n1 1\n1 2\n2 1\n".repeat(10);
    assert_eq!(play("--game 2~2~1~fair=on", &games).matches("You win").count(), 10);
}
