//! What the fuzzer runs: each parser on arbitrary bytes, with the promises that must hold.

use crate::arena::{Merger, Report};
use crate::board::Position;
use crate::bot::HintKind;
use crate::cli::check::console::screen::Frame;
use crate::cli::serve::session::Content;
use crate::explain::Language;
use crate::formats::{BoardFile, Format, Replay};
use crate::game::Game;
use crate::process::terminal;
use crate::protocol::promise::{fields, keeps};
use crate::protocol::transcript::Transcript;
use crate::protocol::{Engine, Host, Line};

/// A parser's name, and its check.
pub type Target = (&'static str, fn(&[u8]));

/// Each has a folder of inputs in `tests/fuzz/inputs`.
pub const TARGETS: [Target; 10] = [
    ("commands", commands),
    ("positions", positions),
    ("transcripts", transcripts),
    ("results", results),
    ("boards", boards),
    ("replays", replays),
    ("saves", saves),
    ("sessions", sessions),
    ("words", words),
    ("screens", screens),
];

fn commands(bytes: &[u8]) {
    let mut engine = Engine::new();
    let parse = |reply: String| serde_json::from_str::<serde_json::Value>(&reply).expect("JSON");
    for line in bytes.split(|&byte| byte == b'\n').filter(|line| !may_be_slow(line)) {
        let before = engine.reply("save");
        if engine.reply(line).map(parse).is_none_or(|reply| reply["ok"] == false) {
            assert_eq!(engine.reply("save"), before);
        }
    }
}

/// Whether a line asks for a large board, or searches for one that may not exist.
fn may_be_slow(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_ascii_lowercase();
    let is_large = |word: &str| word.parse().is_ok_and(|side: u32| (41..=4096).contains(&side));
    let may_search = text.contains("noguess") && !text.contains("new beginner ");
    text.contains("new") && (may_search || text.split([' ', '\t']).any(is_large))
}

/// The first byte is the mine count.
fn positions(bytes: &[u8]) {
    let Some((&mines, rows)) = bytes.split_first() else { return };
    let Ok(position) = Position::parse(&String::from_utf8_lossy(rows), mines.into()) else {
        return;
    };
    let Ok(analysis) = position.analyze() else { return assert!(position.hint().is_err()) };
    let total: f64 = analysis.probabilities().iter().filter(|risk| !risk.is_nan()).sum();
    assert!(!analysis.is_exact() || (total - f64::from(mines)).abs() < 1e-6);
    if let Ok(hint) = position.hint() {
        let risk = analysis.probability(hint.x, hint.y).expect("a hidden cell");
        assert!(risk < 1.0 && (hint.kind != HintKind::Safe || risk == 0.0));
        let explanation = position.explain(None, Language::English).expect("it has a hint");
        let proved = explanation.steps().last().map_or(&[][..], |step| step.safe());
        assert_eq!(proved.contains(&(hint.x, hint.y)), risk == 0.0);
    }
}

fn transcripts(bytes: &[u8]) {
    let Ok(transcript) = Transcript::parse(bytes) else { return };
    for (_, reply) in transcript.exchanges.iter().filter_map(|exchange| exchange.reply) {
        let Some(reply) = fields(reply) else { continue };
        assert!(reply.keys().all(|key| keeps(None, key, &reply, &reply)));
    }
    const REPLY: &[u8] = br#"{"error":"bad_line"}"#;
    let updated = transcript.with_replies(&vec![REPLY.into(); transcript.exchanges.len()]);
    let updated = Transcript::parse(&updated).expect("an update keeps a transcript whole");
    assert_eq!(updated.exchanges.len(), transcript.exchanges.len());
    for (old, new) in transcript.exchanges.iter().zip(&updated.exchanges) {
        assert_eq!(new.command, old.command);
        assert!(matches!(new.reply, Some((_, REPLY))));
    }
}

fn results(bytes: &[u8]) {
    let mut merger = Merger::default();
    if merger.add(bytes).is_ok() {
        for report in merger.levels.iter().map(Report::new) {
            assert!(report.to_string().starts_with("Game:") && report.into_json().is_ok());
        }
    }
}

fn boards(bytes: &[u8]) {
    let forced = Format::ALL.iter().map(|&format| BoardFile::read_as(bytes, format));
    for file in forced.chain([BoardFile::read(bytes), BoardFile::read_position(bytes, 2)]).flatten()
    {
        for &format in Format::ALL {
            let Ok(written) = file.write(format) else { continue };
            let again = BoardFile::read_as(&written, format).expect("what is written can be read");
            assert_eq!(again.layout(), file.layout());
            // The mine format has one mark for a known mine, exploded or not.
            let rows =
                |file: &BoardFile| file.position().map(|rows| rows.to_string().replace('X', "M"));
            assert_eq!(rows(&again), rows(&file));
        }
    }
}

fn replays(bytes: &[u8]) {
    let Ok(replay) = Replay::read(bytes) else { return };
    let (game, times) = (replay.game(), replay.move_times_ms());
    assert!(times.len() == game.moves() && times.is_sorted());
    assert!(game.moves() <= replay.clicks().total());
    let mut again = Game::load(game.layout().expect("a layout").clone()).expect("a safe cell");
    assert!(game.history().all(|made| again.play(made) == Ok(true)));
    assert_eq!(again.position(), game.position());
}

fn saves(bytes: &[u8]) {
    if bytes.split(|&byte| byte == b'\n').any(may_be_slow) {
        return;
    }
    if let Ok(game) = Game::restore(bytes) {
        let again = Game::restore(game.save().join("\n")).expect("a save can be restored");
        assert_eq!(again.position(), game.position());
    }
}

/// Random bytes never have the right checksum, so they are also tried as the script of a whole file.
fn sessions(bytes: &[u8]) {
    if bytes.split(|&byte| byte == b'\n').any(may_be_slow) {
        return;
    }
    let file_of = |script| serde_json::to_vec(&Content::new(None, 0, script)).expect("JSON");
    let games_in = |file: &[u8]| {
        let mut engine = Engine::new();
        Content::read(file, None)?.restore(&mut engine)?;
        anyhow::Ok(engine.save_all())
    };
    let script = String::from_utf8_lossy(bytes).lines().map(String::from).collect();
    for saved in [games_in(bytes), games_in(&file_of(script))].into_iter().flatten() {
        assert_eq!(games_in(&file_of(saved.clone())).expect("what is saved can be read"), saved);
    }
}

/// Whatever a chat's player types, the answer has no mention in it.
fn words(bytes: &[u8]) {
    let setup = "beginner labels=a1".parse().expect("a game");
    let mut host = Host::guarded(setup, Some("1".into()), Default::default(), 0).expect("a host");
    for typed in bytes.split(|&byte| byte == b'\n') {
        let Ok(line) = host.translate(typed, Language::English) else { continue };
        let Some(line) = Line::read(&line) else { continue };
        let reply = host.run(&line);
        assert!(!host.answer(Some(&line), &reply, Language::English, true).contains('@'));
    }
}

fn screens(bytes: &[u8]) {
    let lines = terminal::render(bytes);
    let Some(frame) = Frame::find(&lines) else { return };
    let mut seen = Position::hidden(frame.size, 0);
    for grid in frame.grids(&lines) {
        assert!(grid.layout(&seen, (0, 0)).is_none_or(|layout| layout.size() == frame.size));
        seen = grid.position_after(&seen).unwrap_or(seen);
    }
}

#[test]
fn the_kept_inputs_pass() {
    for (name, check) in TARGETS {
        let files: Vec<_> =
            std::fs::read_dir(format!("tests/fuzz/inputs/{name}")).unwrap().collect();
        assert!(!files.is_empty());
        for file in files {
            check(&std::fs::read(file.unwrap().path()).unwrap());
        }
    }
}
