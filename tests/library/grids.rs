//! Grids as people save them.

use minewire::{BoardFile, Engine, Format, Game, Picture, Setup};

fn script(file: Result<BoardFile, minewire::Error>) -> String {
    let written = file.and_then(|file| file.write(Format::Script));
    written.map_or_else(
        |error| format!("{error} {:?}", error.cause()),
        |line| String::from_utf8(line).unwrap().trim().into(),
    )
}

fn board(text: &str) -> String {
    script(BoardFile::read(text.as_bytes()))
}

fn position(text: &str, mines: usize) -> String {
    script(BoardFile::read_position(text.as_bytes(), mines))
}

#[test]
fn a_frame_makes_no_difference() {
    let texts = [
        "2 4\n.*..\n...*",
        "4x2\n.#..\n...#",
        "4,2,2\n0,1,0,0\n0,0,0,1",
        "2\n4\n2\n. * . .\n. . . *",
        "2 4\n.X..\n...X\n0 0 0\n1 2 0",
        "1 -1  2  1\n1  1  2 -1",
        "1921\n1129",
        "0 9 0 0\n0 0 0 9",
        "0,0;1,0;0,0;0,0\n0,0;0,0;0,0;1,0",
        "0,1,0,0;\n0,0,0,1;",
        "\"0,1,0,0\"\n\"0,0,0,1\"",
        "False,True,False,False\nFalse,False,False,True",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1",
        "0,1,2,3\n0,1,0,0\n0,0,0,1",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,9,2,1\n\"2\",1,1,2,9",
        "   A B C D\n  +-------+\n1 |. * . .|\n2 |. . . *|\n  +-------+",
        "| | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| 1 | . | * | . | . |\n| 2 | . | . | . | * |",
        "| | | | |\n|---|---|---|---|\n| . | * | . | . |\n| . | . | . | * |",
        "  0123\n0 .*..\n1 ...*",
        "------扫雷------\n0 1 2 3 4 \n1 0 1 0 0 \n2 0 0 0 1 \n------扫雷------",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]]",
        "[[0 1 0\n  0]\n [0 0 0\n  1]]",
        "array([[ 1, -1,  2,  1],\n       [ 1,  1,  2, -1]], dtype=int8)",
        "[['.', '*', '.', '.'], ['.', '.', '.', '*']]",
        "int mine[2][4] = {\n  {0, 1, 0, 0},\n  {0, 0, 0, 1},\n};",
        "[\n [\n  0,\n  1,\n  0,\n  0\n ],\n [\n  0,\n  0,\n  0,\n  1\n ]\n]",
        "[\".*..\", \"...*\"]",
        "{\"mines\": 2, \"grid\": [[false, true, false, false], [false, false, false, true]]}",
        "So:\n```text\n.*..\n...*\n```\n1 or 2?",
        ".M../...M",
        "0 0100\n1 0001",
        "```json\n{\"layout\": \".M../...M\"}\n```",
        "Row\n.*..\n...*",
        "   .*..  \n   ...*",
        "1F21\n112M",
    ];
    for text in texts {
        assert_eq!(board(text), "load .M../...M", "{text}");
    }
}

#[test]
fn what_could_be_cells_is_kept_or_refused() {
    assert_eq!(board("0 1\n1 0"), "load .M/M.");
    assert_eq!(board("1 1\n1 *"), "load ../.M");
    assert_eq!(position("0 1 .\n1 2 .\n. . .", 2), "analyze position=01./12./... mines=2");
    assert_eq!(board("0,1,2\n0,0,1\n1,0,0"), "load ..M/M..");
    assert_eq!(position("0 1 2 3\n1 * 1 0\n2 * 1 0", 1), "analyze position=.10/.10 mines=1");
    assert_eq!(position("UUU\n111\n000", 1), "analyze position=.../111/000 mines=1");
    assert_eq!(board("| 1 | 1 |\n|---|---|\n| 1 | * |\n| 1 | 1 |"), "load ../.M/..");
    assert!(position("2 1 0\n. 1 0\n1 1 0", 1).contains("line 1, cell 1 says 2"));
    let cases = [
        ("1 1 0\n2 * 1", "says 0, but touches 1"),
        ("UUU\n111\n000", "NeedsMineCount"),
        ("0 1 2 3\n1 0 * *\n2 * * *", "NeedsMineCount"),
        ("0.5 0.0\n0.0 0.0", "'0.5'"),
        ("* 1 2\n1 . .\n2 . *", "says 2"),
        ("[[0,0],[1,1],[2,0]]", "says 1"),
        ("{\"width\": 2, \"board\": [0, 1, 0, 0]}", "it says width: 2, but its board has 4"),
        ("{\"grid\": [[0, 0]], \"mines\": [[0, 1]]}", "it says mines: 1"),
        ("ccss\n.*..", "line 1 could be a title, or a row"),
        ("2 5\n.*..\n...*", "line 1 is neither a row nor the size of the 4x2 grid"),
        ("4 2 3\n.*..\n...*", "says 3 mines, but it has 2"),
        ("1,0;0,0;0,0", "decimal commas"),
        ("  11\n  1*", "zeros or a margin"),
        ("*1\n11\n  \n", "zeros or a margin"),
        ("2 3\n*..\n...\n2 3\n..*\n...", "line 4 begins another board"),
        ("3 3\n1 1\n0 0 1\n0 0 0\n0 0 0", "line 2 may be a first click"),
        (r#"{"board": "..*......"}"#, "one long string"),
        ("2 2\n* *\n2 2", "line 1 could be the size, or a row"),
        ("*   *\n  *  ", "how wide a cell is"),
        ("0,1,0\n,,\n0,0,0\n1,0,0", "line 2 is blank"),
        ("#*.\n...", "'#' beside '*'"),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", "'...'"),
        ("[[0 1]\n ...\n [0 0]]", "is not inside a row"),
        ("[[0, 1], [0, 0]", "cut short"),
        ("[[0, 1]]\n[[0, 0]]", "give one board"),
        ("[.][*][.]", "one pair of brackets"),
        ("```\n.*\n```\n```\n*.\n```", "one pair of code fences"),
        ("{\"layout\": [\".M\"]}\n{\"layout\": [\"M.\"]}", "more than one board"),
        ("{\"layout\": [\".M\"], \"start\": [2, 0]}", "the first click"),
    ];
    for (text, message) in cases {
        assert!(board(text).contains(message), "{text}: {}", board(text));
    }
    assert!(
        position("3.\n1X", 1)
            .contains("line 1, cell 1 says 3, but touches 1 known mines and 1 hidden")
    );
    assert!(position("|*|1|\n|1|*|", 3).contains("3 mines do not fit"));
    assert!(position("..1.\n...", 1).contains("line 2 has 3 cells, but line 1 has 4"));
    assert!(position("load .M", 1).contains("it holds a board"));
    assert!(position("2x1x1\n1H", 2).contains("it says 1 mines"));
}

#[test]
fn the_numbers_show_what_the_marks_mean() {
    for text in ["?,1,.\n?,1,.", "-1 1 .\n-1 1 .", "x10\nx10", "■1.\n■1.", "-1/\n-1/"] {
        assert_eq!(position(text, 1), "analyze position=.10/.10 mines=1", "{text}");
    }
    for text in ["*1 1*\n11 11", "// saved\n{\"width\": 5, \"board\": \"*...*.....\"}"] {
        assert_eq!(board(text), "load M...M/.....", "{text}");
    }
}

#[test]
fn any_hidden_mark_makes_a_position() {
    for mark in ".?_-*#HU".chars() {
        for text in [
            "..10/..21/M...",
            "0 1 2 3 4\n1 . . 1 0\n2 . . 2 1\n3 M . . .",
            ".,.,1,0\n.,.,2,1\nM,.,.,.",
        ] {
            let text = text.replace('.', &mark.to_string());
            assert_eq!(position(&text, 3), "analyze position=..10/..21/M... mines=3", "{text}");
        }
    }
}

#[test]
fn whatever_is_printed_as_a_board_is_read_back() {
    for seed in 0..60 {
        let (width, height, mines) = (2 + seed % 13, 2 + seed % 11, 1 + seed / 20);
        let mut game = Game::new(Setup::new(width, height, mines), &seed.to_string()).unwrap();
        game.reveal(0, 0).unwrap();
        let load = format!("load {}", game.layout().unwrap());
        let mut engine = Engine::new();
        let mut reply = |line: &str| engine.reply(line).unwrap();
        reply(&load);
        assert_eq!(board(&reply("peek")), load);
        let state = reply("reveal 0 0");
        if !game.is_over() {
            let analyze = format!("analyze position={} mines={mines}", game.position());
            assert_eq!(board(&state), analyze);
            for picture in
                [game.render(Picture::Text).unwrap(), reply("render"), reply("render odds=on")]
            {
                assert_eq!(position(&picture, mines), analyze, "{picture}");
            }
            assert!(board(&reply("sample 1")).starts_with("load "));
            let (x, y) = game.layout().unwrap().mined()[0];
            game.reveal(x, y).unwrap();
        }
        let ended = game.render(Picture::Text).unwrap();
        assert_eq!(board(&ended), load, "{ended}");
    }
}

#[test]
fn an_observation_is_read_as_numpy_prints_it() {
    let printed = "array([[-1,  1,  0],\n       [-1,  1,  0]], dtype=int8)";
    assert_eq!(position(printed, 1), "analyze position=.10/.10 mines=1");
    assert_eq!(position("[[ 9  1  0]\n [-1  1  0]]", 1), "analyze position=X10/.10 mines=1");
}

#[test]
fn a_refusal_names_the_real_cause() {
    let boards = [
        ("0,1,2\n1,0,0", "the first column could be labels too"),
        ("0\n1\n0\n0", "the label of the only column"),
        ("0\nFalse\nTrue", "the label of the only column"),
        (r#"{"cells": [[0, 1], [0, 0]], "at": [1]}"#, "an array under 'cells'"),
        (r#"{"rows": [".M", ".."]}"#, "an array under 'rows'"),
        ("1️⃣ 💣\n1️⃣ 1️⃣", "line 1 has emoji"),
        (":one: :bomb:\n:one: :one:", "the names of emoji"),
    ];
    for (text, message) in &boards {
        assert!(board(text).contains(message), "{text}: {}", board(text));
    }
    assert!(position("x1\n11", 1).contains("add --marks 'mine=X' or --marks 'hidden=X'"));
    assert_eq!(board("True\nFalse\nFalse"), "load M/./.");
    assert_eq!(board(",0,1,2\n0,1,0,0"), "load M..");
    assert_eq!(board(",0\n0,1\n1,0"), "load M/.");
}
