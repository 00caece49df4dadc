//! What the fuzzer runs: each parser on arbitrary bytes, with the promises that must hold.

use crate::arena::{Merger, Report};
use crate::formats::file::{BoardFile, Format};
use crate::keyword::Keyword;
use crate::protocol::promise::{fields, same_fields};
use crate::protocol::transcript::Transcript;
use crate::{Engine, HintKind, Position};

/// A parser's name, and its check.
pub type Target = (&'static str, fn(&[u8]));

/// Each has a folder of inputs in `tests/fuzz/inputs`.
pub const TARGETS: [Target; 5] = [
    ("commands", commands),
    ("positions", positions),
    ("transcripts", transcripts),
    ("results", results),
    ("boards", boards),
];

fn commands(bytes: &[u8]) {
    let mut engine = Engine::new();
    let parse = |reply: String| serde_json::from_str::<serde_json::Value>(&reply).expect("JSON");
    for line in bytes.split(|&byte| byte == b'\n') {
        // A large board, or a search for one that does not exist, is slow by right.
        let text = String::from_utf8_lossy(line).to_ascii_lowercase();
        let is_large = |word: &str| word.parse().is_ok_and(|side: u32| (41..=4096).contains(&side));
        let may_search = text.contains("noguess") && !text.contains("new beginner ");
        if text.contains("new") && (may_search || text.split([' ', '\t']).any(is_large)) {
            continue;
        }
        let before = engine.reply("save");
        if engine.reply(line).map(parse).is_none_or(|reply| reply["ok"] == false) {
            assert_eq!(engine.reply("save"), before);
        }
    }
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
    }
}

fn transcripts(bytes: &[u8]) {
    let Ok(transcript) = Transcript::parse(bytes) else { return };
    for (_, reply) in transcript.exchanges.iter().filter_map(|exchange| exchange.reply) {
        assert!(fields(reply).is_none_or(|reply| same_fields(None, &reply, &reply)));
    }
    const REPLY: &[u8] = br#"{"error":"bad_line"}"#;
    let updated = transcript.with_replies(&vec![REPLY.into(); transcript.exchanges.len()]);
    let updated = Transcript::parse(&updated).expect("an update keeps a transcript whole");
    let commands =
        [&transcript, &updated].map(|text| text.exchanges.iter().map(|exchange| exchange.command));
    assert!(commands[0].clone().eq(commands[1].clone()));
    assert!(updated.exchanges.iter().all(|exchange| matches!(exchange.reply, Some((_, REPLY)))));
}

fn results(bytes: &[u8]) {
    let mut merger = Merger::default();
    if let (Ok(_), Some(tally)) = (merger.add(bytes), &merger.tally) {
        let report = Report::new(tally);
        assert!(report.to_string().starts_with("Game:") && serde_json::to_string(&report).is_ok());
    }
}

fn boards(bytes: &[u8]) {
    let forced = Format::ALL.iter().map(|&format| BoardFile::read_as(bytes, format));
    for file in forced.chain([BoardFile::read(bytes)]).flatten() {
        for &format in Format::ALL {
            if let Ok(written) = file.write(format) {
                assert_eq!(BoardFile::read_as(&written, format).as_ref(), Ok(&file));
            }
        }
    }
}

#[test]
fn the_kept_inputs_pass() {
    for (name, check) in TARGETS {
        let files = std::fs::read_dir(format!("tests/fuzz/inputs/{name}")).unwrap();
        assert!(files.map(|file| check(&std::fs::read(file.unwrap().path()).unwrap())).count() > 0);
    }
}
