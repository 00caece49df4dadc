//! `minewire review` and `minewire puzzles`.

use minewire::Position;
use serde_json::json;

use crate::{Sandbox, utf16};

const BLUNDER: &str = "load .M.M/.... cascade=off\nreveal 0 0 0 1 1 1\nflag 3 1\nreveal 1 0\n";

#[test]
fn a_script_its_save_and_its_transcript_get_the_same_review() {
    let sandbox = Sandbox::new();
    let expected = sandbox.feed("review - --json", BLUNDER).lines();
    assert_eq!(
        json!([expected[0]["won"], expected[0]["bbbv"], expected[0]["solved_bbbv"]]),
        json!([false, 6, 3])
    );
    assert_eq!(
        expected[0]["zini"],
        sandbox.feed("", format!("{BLUNDER}stats zini=on")).lines()[4]["zini"].as_u64().unwrap()
    );
    assert_eq!(
        json!([expected[0]["moves"][3]["move"], expected[0]["moves"][3]["verdict"]]),
        json!([5, "blunder"])
    );

    let replies = sandbox.feed("--record transcript", format!("dig\n{BLUNDER}hint\nsave\n")).out;
    sandbox.write("replies", replies);
    sandbox.write(
        "windows",
        utf16(&format!("\u{feff}# mine\n{BLUNDER}reveal 2 0\n").replace('\n', "\r\n")),
    );
    for file in ["transcript", "replies", "windows"] {
        assert_eq!(sandbox.run(&format!("review {file} --json")).lines(), expected, "{file}");
    }
}

#[test]
fn the_account_tells_a_mistake_from_bad_luck() {
    let account = |script: &str| Sandbox::new().feed("review -", script).out;
    assert!(
        account(BLUNDER)
            .contains("A mistake lost the game. Move 5, at (1, 0), was sure to open a mine.")
    );
    let coin = "load M./.. position=../11\n";
    assert!(
        account(&format!("{coin}reveal 0 0"))
            .contains("Bad luck lost the game. Move 1, at (0, 0), had a risk of 50%")
    );
    assert!(
        account(&format!("{coin}reveal 1 0")).starts_with("Won after 1 move, on 2x2 with 1 mine.")
    );
}

#[test]
fn a_mistake_is_never_called_bad_luck() {
    // No cell is safer than (0, 0) here, but another one would tell more.
    let account = Sandbox::new().feed("review -", "load M.M..\nreveal 3 0 0 0").out;
    assert!(
        account.contains("a guess that was not the best") && account.contains("The mistake cost"),
        "{account}"
    );
    assert!(!account.contains("Bad luck"), "{account}");
}

#[test]
fn a_file_that_is_not_one_sure_game_says_so() {
    let sandbox = Sandbox::new();
    let two = format!("{BLUNDER}load .M\nreveal 0 0\nload M.\n");
    let ran = sandbox.feed("review -", &two);
    assert!(ran.err.contains("has 3 games, and this is game 2") && ran.out.starts_with("Won"));
    assert!(sandbox.feed("review - --nth 1", &two).out.starts_with("Lost"));
    sandbox.feed("review - --nth 4", &two).assert_fails(2, "there is no game 4");
    let cases = [
        ("", "it has no game"),
        ("new expert\nreveal 0 0", "line 1: new has no seed"),
        ("load .M\nrevael 0 0", "line 2: unknown command"),
        ("load .M\nreveal 5 0", "line 2: (5, 0) is off the board"),
        ("> load .M\n> reveal 0 0\n{\"status\":\"lost\"}", "line 2: this engine's status differs"),
    ];
    for (text, message) in cases {
        sandbox.feed("review -", text).assert_fails(2, message);
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "its file has a name that only Unix allows")]
fn the_page_stands_alone_and_keeps_a_files_name_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("<b>&.txt", BLUNDER);
    assert_eq!(sandbox.run("review <b>&.txt --html page.html").status, 0);
    let page = sandbox.read("page.html");
    assert!(
        page.contains("Review of &#60;b&#62;&#38;.txt") && page.contains("sure to open a mine")
    );
    assert!(["src=", "href=", "url(", "import "].iter().all(|link| !page.contains(link)));
    sandbox.run("review <b>&.txt --html <b>&.txt").assert_fails(2, "also reads it");
}

#[test]
fn puzzles_take_exactly_their_grade() {
    let sandbox = Sandbox::new();
    for grade in ["easy", "medium", "hard", "guess"] {
        let command = format!("puzzles --game 9~9~18~first=zero --seeds 0..60 --grade {grade}");
        let puzzles = sandbox.run(&format!("{command} --jobs 1")).lines();
        assert!(
            puzzles.len() > 10 && puzzles == sandbox.run(&format!("{command} --jobs 3")).lines()
        );
        for puzzle in puzzles {
            let rows = puzzle["position"].as_str().unwrap();
            let analysis = &sandbox
                .feed("", format!("analyze position={rows} mines={}", puzzle["mines"]))
                .lines()[0];
            assert!(
                ["safe", "mined", "probability"].iter().all(|key| puzzle[key] == analysis[key])
            );
            let position = Position::parse(rows, 18).unwrap();
            let logics = [(1, "easy"), (2, "medium")];
            let weakest =
                logics.iter().find(|(numbers, _)| proves_a_cell_safe(&position, *numbers));
            let strongest = if analysis["safe"] == json!([]) { "guess" } else { "hard" };
            assert_eq!(weakest.map_or(strongest, |(_, name)| name), grade, "{rows}");
        }
    }
    sandbox.run("puzzles --game 101~100~9 --seeds 0..1 --grade easy").assert_fails(2, "too large");
}

/// Whether comparing up to this many numbers at a time, and noting the mines, finds a safe cell.
fn proves_a_cell_safe(position: &Position, numbers: usize) -> bool {
    let cells: Vec<_> = (0..81_usize).map(|cell| (cell % 9, cell / 9)).collect();
    let mut mines = Vec::new();
    loop {
        let sum_of = |&(x, y): &(usize, usize)| {
            let is_near = |&&(a, b): &&(usize, usize)| {
                a.abs_diff(x) <= 1 && b.abs_diff(y) <= 1 && position.number_at(a, b).is_none()
            };
            let (known, unknown): (Vec<_>, Vec<_>) =
                cells.iter().filter(is_near).partition(|cell| mines.contains(*cell));
            Some((unknown, usize::from(position.number_at(x, y)?) - known.len()))
        };
        let sums: Vec<(Vec<(usize, usize)>, usize)> = cells.iter().filter_map(sum_of).collect();
        let nothing = [(Vec::new(), 0)];
        let others = if numbers == 2 { &sums[..] } else { &[] };
        let before = mines.len();
        for (ours, theirs) in sums
            .iter()
            .flat_map(|ours| others.iter().chain(&nothing).map(move |theirs| (ours, theirs)))
        {
            for ((a, need_a), (b, need_b)) in [(ours, theirs), (theirs, ours)] {
                let only_a: Vec<_> = a.iter().filter(|cell| !b.contains(cell)).collect();
                if *need_a == need_b + only_a.len() {
                    if b.iter().any(|cell| !a.contains(cell)) {
                        return true;
                    }
                    mines.extend(only_a);
                }
            }
        }
        if mines.len() == before {
            return false;
        }
    }
}

#[test]
fn every_recorded_transcript_passes_check_and_reviews_as_it_was_played() {
    let odd_lines: [&[u8]; 12] = [
        b"reveal 0 0 \r x",
        b"# \rreveal 1 0",
        b"\r\r",
        b"\xef\xbb\xbfflag 3 0",
        b"\xc2\xa0reveal 1 0",
        b"reveal 1 0 \xff",
        b"> reveal 1 0",
        b"x\rWidth: 9",
        b"{\"ok\":true}",
        b"explain b1 position=1. mines=1",
        b"render position=1. mines=1 # a picture",
        b"explain position=1. mines=0 labels=xy",
    ];
    for options in ["", "--player --game 4~2~1~first=any~labels=a1 --seed 2 --allow explain"] {
        for line in odd_lines {
            let sandbox = Sandbox::new();
            let input = [b"new 4 2 1 2 first=any\n", line, b"\nflag 0 1\n"].concat();
            let last = sandbox.feed(&format!("{options} --record t"), input).lines().pop().unwrap();
            assert_eq!(sandbox.run("check t").status, 0, "{}", sandbox.read("t"));
            let converted = sandbox.run("convert --moves t");
            assert_eq!(converted.status, 0, "{converted:?} on {:?}", sandbox.read("t"));
            let again = sandbox.feed("", converted.out).lines().pop().unwrap();
            assert_eq!(again["board"], last["board"], "{}", sandbox.read("t"));
            assert_eq!(sandbox.run("review t").status, 0);
        }
    }
}

#[test]
fn a_redealt_copy_keeps_its_protected_first_click() {
    let (sandbox, play) =
        (Sandbox::new(), "new 3 2 2 s2\nflag 2 1\nreveal 0 0\ncopy main redeal=q\n");
    let review = sandbox.feed("", format!("{play}review")).lines().pop().unwrap();
    assert_eq!(review["survival"], 1.0);
    sandbox.feed("--session s", play);
    assert_eq!(sandbox.feed("--session s", "review").lines()[0], review);
    // The copy's mines are laid, so another first click has no protection.
    let other = sandbox.feed("--session s", "undo\nreveal 0 0\nreview").lines().pop().unwrap();
    assert_eq!(other["moves"][0]["probability"], 1.0 / 3.0);
}
