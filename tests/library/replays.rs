//! Replays, and the rules of the mouse.

use minewire::{BoardFile, Effort, Replay, Status, Verdict};

use crate::recorder::Mouse::*;
use crate::recorder::{Recorder, SECRET};

const BOARD: &str = ".M....../......../......../......../......../......../......../......M.";

/// A flag, a failed click off the board, a chord by both buttons, and one by the middle button.
fn won_game() -> Recorder {
    let events = vec![
        (0, LeftDown, (100, 100)),
        (0, LeftUp, (70, 70)),
        (500, Move, (20, 5)),
        (610, RightDown, (20, 5)),
        (700, Move, (20, 20)),
        (800, LeftDown, (20, 20)),
        (1250, RightUp, (20, 20)),
        (1300, LeftUp, (127, 127)),
        (2000, LeftDown, (127, 127)),
        (2100, LeftUp, (128, 127)),
        (3000, RightDown, (100, 120)),
        (3100, RightUp, (100, 120)),
        (4000, MiddleDown, (100, 100)),
        (4560, MiddleUp, (100, 100)),
    ];
    Recorder { layout: BOARD.parse().unwrap(), events, won: true, mode: 0 }
}

fn moves(replay: &Replay) -> String {
    let moves =
        replay.game().history().map(|made| format!("{} {} {}", made.action(), made.x(), made.y()));
    moves.collect::<Vec<_>>().join(", ")
}

fn clicks(replay: &Replay) -> [usize; 3] {
    [replay.clicks().left(), replay.clicks().right(), replay.clicks().double()]
}

#[test]
fn every_format_gives_the_same_game() {
    for (format, file) in won_game().all() {
        let replay = Replay::read(&file).unwrap_or_else(|error| panic!("{format}: {error}"));
        assert_eq!(
            moves(&replay),
            "reveal 4 4, flag 1 0, chord 1 1, flag 6 7, chord 6 6",
            "{format}"
        );
        assert_eq!(replay.move_times_ms(), [0, 610, 1250, 3000, 4560], "{format}");
        assert_eq!((replay.game().status(), clicks(&replay)), (Status::Won, [2, 2, 2]), "{format}");
        assert_eq!(replay.review(Effort::Fast).unwrap().survival(), 1.0);
        assert_eq!(BoardFile::read(&file).unwrap().layout().unwrap().to_string(), BOARD);
        assert_eq!(BoardFile::read_as(&file, format.parse().unwrap()), BoardFile::read(&file));
        assert!(!format!("{replay:?}").contains(str::from_utf8(SECRET).unwrap()));
    }
}

#[test]
fn a_lost_game_is_lost_in_every_format() {
    let mut lost = Recorder { won: false, ..won_game() };
    lost.events.splice(2.., [(900, LeftDown, (20, 5)), (990, LeftUp, (20, 5))]);
    for (format, file) in lost.all() {
        let replay = Replay::read(&file).unwrap();
        assert_eq!((replay.game().status(), replay.time_ms()), (Status::Lost, 990), "{format}");
    }
}

#[test]
fn a_cut_replay_is_an_error_that_says_where() {
    for (format, file) in won_game().all() {
        for length in 0..file.len() {
            let message = Replay::read(&file[..length]).unwrap_err().to_string();
            assert!(
                length < 40 || message.contains("offset") || message.contains("line "),
                "{format}: {message}"
            );
        }
    }
}

#[test]
fn damage_that_changes_the_game_is_found() {
    let error = |file: &[u8]| Replay::read(file).unwrap_err().to_string();
    let game = won_game();
    let unfinished = Recorder { events: game.events[..8].into(), ..won_game() };
    for (format, file) in unfinished.all() {
        // The oldest MVF adds a release of its own, but that wins nothing here.
        assert!(error(&file).contains("before the game does"), "{format}: {}", error(&file));
    }
    assert!(error(&Recorder { won: false, ..won_game() }.rmv(2)).contains("was not won"));

    let mut early_loss = won_game();
    early_loss.events.splice(2..2, [(10, LeftDown, (20, 5)), (20, LeftUp, (20, 5))].repeat(5));
    assert!(error(&early_loss.avf()).contains("lost at move 2, but the clicks go on"));

    let changed = |mut file: Vec<u8>, offset: usize, byte: u8| {
        file[offset] = byte;
        error(&file)
    };
    assert!(changed(game.avf(), 10, 0).contains("offset 10: a mine is repeated, or off the board"));
    assert!(
        changed(game.avf(), 11, 1).contains(&format!("it says 3BV {}, but", game.layout.bbbv()))
    );
    assert!(changed(game.evf(3), 6, 3).contains("it says 3 mines, but its board has 2"));
    assert!(changed(game.rmv(1), 5, 3).contains("its version is 3"));
    let last_event = game.evf(3).len() - 33 - 8;
    assert!(
        changed(game.evf(3), last_event, 77)
            .contains(&format!("offset {last_event}: 77 is not a known event"))
    );
    assert!(changed(game.evf(3), last_event, 255).contains("more bytes follow"));
}

#[test]
fn a_mode_can_spoil_the_odds_or_the_moves() {
    let in_mode = |mode| Recorder { mode, ..won_game() }.evf(4);
    assert_eq!(Replay::read(&in_mode(0)).unwrap().caveat(), None);
    assert!(Replay::read(&in_mode(1)).unwrap().caveat().unwrap().contains("knew this board"));
    assert!(Replay::read(&in_mode(10)).unwrap().caveat().unwrap().contains("mines move"));
    for file in [in_mode(12), format!("Level: Marathon\n{}", won_game().rawvf()).into()] {
        assert!(Replay::read(&file).unwrap_err().to_string().contains("other rules"));
        assert!(BoardFile::read(&file).is_ok());
    }
}

/// Plays events such as `lc1`, which is the left button going down on column 1 of `.M../..../...M`.
/// The game starts with a click on (1, 1), and ends on a mine.
fn play(header: &str, events: &str) -> (String, [usize; 3]) {
    let event = |word: &str| {
        let (x, y) = match &word[2..] {
            "" => (16, 16),
            "-" => (-1, 0),
            column => (16 * column.parse::<i32>().unwrap(), 0),
        };
        format!("1.0 {} ({x} {y})\n", &word[..2])
    };
    let events: String = format!("lc lr {events}").split(' ').map(event).collect();
    let file = format!("{header}Width: 4\n0*00\n0000\n000*\n{events}2 lc (48 32)\n2 lr (48 32)");
    let replay = Replay::read(file.as_bytes()).unwrap();
    let ([left, right, double], moves) = (clicks(&replay), moves(&replay));
    let between = moves.trim_start_matches("reveal 1 1").trim_end_matches("reveal 3 2");
    (between.trim_matches([',', ' ']).into(), [left - 2, right, double])
}

#[test]
fn the_mouse_follows_the_classic_rules() {
    let cases = [
        ("lc2 lr0", "reveal 0 0", [1, 0, 0]),
        ("lr0", "", [0, 0, 0]),
        ("lc0 lr-", "", [1, 0, 0]),
        ("rc1 rr2 rc1 rr1", "flag 1 0, unflag 1 0", [0, 2, 0]),
        ("rc rr", "", [0, 1, 0]),
        ("rc lc lr rr", "", [0, 0, 1]),
        ("lc1 rc1 rr0 lr0", "", [0, 0, 1]),
        ("rc1 lc lr lc lr rr", "flag 1 0, chord 1 1", [0, 1, 2]),
        ("rc1 rr1 sc lr", "flag 1 0, chord 1 1", [0, 1, 1]),
        ("rc1 rr1 mc mr", "flag 1 0, chord 1 1", [0, 1, 1]),
        ("rc0 rr0 lc0 lr0", "flag 0 0", [1, 1, 0]),
        ("mt rc0 rr0 rc0 rr0 rc0 rr0", "flag 0 0, unflag 0 0", [0, 3, 0]),
        ("mt rc0 rr0 rc0 rr0 lc0 lr0", "flag 0 0, unflag 0 0, reveal 0 0", [1, 2, 0]),
    ];
    for (events, moves, clicks) in cases {
        assert_eq!(play("", events), (moves.into(), clicks), "{events}");
    }
    let four_clicks = "rc0 rr0 rc0 rr0 rc0 rr0 rc0 rr0";
    assert_eq!(play("Marks: On\n", four_clicks).0, "flag 0 0, unflag 0 0, flag 0 0");
    assert_eq!(play("", four_clicks).0, "flag 0 0, unflag 0 0, flag 0 0, unflag 0 0");
}

/// A text replay on `0*0`, with a click on each of `cells`: `l` or `r`, and then its column.
fn text_replay(header: &str, cells: &str) -> Result<Replay, String> {
    let click = |word: &str| {
        let (button, x) = (&word[..1], 16 * word[1..].parse::<i32>().unwrap());
        format!("0 {button}c ({x} 0)\n0 {button}r ({x} 0)\n")
    };
    let events: String = cells.split(' ').map(click).collect();
    let text = format!("Width: 3\n{header}\nBoard:\n0*0\nEvents:\n{events}");
    Replay::read(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn with_superclick_a_left_click_on_a_number_chords() {
    let text = "SuperClick: On\nWidth: 2\n0*\n00\n0 lc (0 0)\n0 lr (0 0)\n1 rc (16 0)\n1 rr (16 0)\n2 lc (0 0)\n2 lr (0 0)";
    let replay = Replay::read(text.as_bytes()).unwrap();
    assert_eq!(moves(&replay), "reveal 0 0, flag 1 0, chord 0 0");
    assert_eq!(clicks(&replay), [1, 1, 1]);
}

#[test]
fn a_text_header_gives_a_caveat_or_a_refusal() {
    let caveats = [
        ("Mode: Classic NG", "no guess"),
        ("Mode: Cheat (hinted)", "cheat mode"),
        ("Mode: Eff Boards", "not a known one"),
    ];
    for (header, words) in caveats {
        assert!(text_replay(header, "l0 l2").unwrap().caveat().unwrap().contains(words));
    }
    let plain = "Mode: Classic\nLives: 1\nElmarTechnique: Off\nStatus: won\nBBBV: 2";
    assert_eq!(text_replay(plain, "l0 l2").unwrap().caveat(), None);
    let refusals = [
        ("Lives: 2", "other rules (Lives)"),
        ("ElmarTechnique: on", "other rules (ElmarTechnique)"),
        ("Status: lost", "says that the game was not won"),
        ("BBBV: 9", "says BBBV: 9, but the board has 2"),
    ];
    for (header, words) in refusals {
        let refusal = text_replay(header, "l0 l2").unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn clicks_before_the_start_count_only_if_they_leave_a_mark() {
    let cases = [("r0 r0 l9 l0 l2", [2, 0, 0], 2), ("r1 l1 r9 l0 l2", [2, 1, 0], 3)];
    for (cells, counts, moves) in cases {
        let replay = text_replay("", cells).unwrap();
        assert_eq!((clicks(&replay), replay.move_times_ms().len()), (counts, moves));
    }
    for (cells, right) in [("r1 r1 r1 l0 l2", 0), ("r1 r1 r1 r1 l0 l2", 4)] {
        assert_eq!(text_replay("Marks: on", cells).unwrap().clicks().right(), right);
    }
}

#[test]
fn a_mine_that_was_added_under_a_guess_is_no_blunder() {
    let events = [0, 16].map(|x| [(0, LeftDown, (x, 0)), (0, LeftUp, (x, 0))]).concat();
    let verdicts = [0, 6].map(|mode| {
        let layout = ".M......".parse().unwrap();
        let file = Recorder { layout, events: events.clone(), won: false, mode }.evf(4);
        Replay::read(&file).unwrap().review(Effort::Fast).unwrap().moves()[1].verdict()
    });
    assert_eq!(verdicts, [Verdict::Blunder, Verdict::NeedlessGuess]);
}
