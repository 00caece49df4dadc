//! A reply as a line of JSON.

use serde::Serialize;

use super::line::Tags;
use super::reply;
use super::reply::{Reply, State};
use crate::error::Result;
use crate::keyword::Keyword;

#[derive(Serialize)]
struct Envelope<'a> {
    ok: bool,
    r#type: &'static str,
    #[serde(flatten)]
    tags: Tags<'a>,
    #[serde(flatten)]
    reply: &'a Reply,
}

/// Appends a reply or an error to `out`, with a line feed.
#[inline]
pub fn encode(reply: &Result<Reply>, tags: Tags, out: &mut Vec<u8>) {
    match reply {
        Ok(Reply::State(state)) => encode_state(state, tags, out),
        Ok(reply) => write(out, Envelope { ok: true, r#type: reply.kind(), tags, reply }),
        Err(error) => {
            let reply =
                &Reply::Error(reply::Error { error: error.code(), message: error.to_string() });
            write(out, Envelope { ok: false, r#type: reply.kind(), tags, reply });
        }
    }
    out.push(b'\n');
}

/// Writes the same bytes as serde would, which a test checks. Nearly every reply is a state, and
/// serde spends most of a move's time on searching the board for characters to escape.
fn encode_state(state: &State, tags: Tags, out: &mut Vec<u8>) {
    let State {
        status,
        width,
        height,
        mines,
        flags,
        safe_left,
        moves,
        changed,
        seed,
        rules,
        board,
        diff,
    } = state;
    out.extend(br#"{"ok":true,"type":"state""#);
    optional(out, br#","id":"#, &tags.id);
    optional(out, br#","game":"#, &tags.game);
    out.extend(br#","status":""#);
    out.extend(status.word().as_bytes());
    count(out, br#"","width":"#, *width);
    count(out, br#","height":"#, *height);
    count(out, br#","mines":"#, *mines);
    count(out, br#","flags":"#, *flags);
    count(out, br#","safe_left":"#, *safe_left);
    count(out, br#","moves":"#, *moves);
    count(out, br#","changed":"#, *changed);
    optional(out, br#","seed":"#, seed);
    optional(out, br#","rules":"#, rules);
    if let Some(board) = board {
        out.extend(br#","board":[""#);
        out.extend(&board.joined);
        out.extend(br#""]"#);
    }
    optional(out, br#","diff":"#, diff);
    out.push(b'}');
}

/// Most counts are small, and quicker to write out than to hand to a formatter.
#[inline(always)]
fn count(out: &mut Vec<u8>, key: &[u8], count: usize) {
    out.extend(key);
    let digit = |unit: usize| b'0' + (count / unit % 10) as u8;
    match count {
        0..10 => out.push(digit(1)),
        10..100 => out.extend([digit(10), digit(1)]),
        100..1000 => out.extend([digit(100), digit(10), digit(1)]),
        _ => write(out, count),
    }
}

#[inline(always)]
fn optional(out: &mut Vec<u8>, key: &[u8], value: &Option<impl Serialize>) {
    if let Some(value) = value {
        out.extend(key);
        write(out, value);
    }
}

fn write(out: &mut Vec<u8>, value: impl Serialize) {
    serde_json::to_writer(out, &value).expect("plain values always fit in a Vec");
}

#[test]
fn a_state_is_written_as_serde_would_write_it() {
    use super::reply::View;
    use crate::deal::Setup;
    use crate::game::{Game, Mark};

    for (setup, &view) in [Setup::new(1, 1, 0), Setup::EXPERT, Setup::new(70, 20, 3)]
        .into_iter()
        .flat_map(|setup| View::ALL.iter().map(move |view| (setup, view)))
    {
        let game = Game::new(setup.start(0, 0), "seed").unwrap();
        let state =
            State { seed: Some("a\"".into()), ..State::with_rules(&game, Mark::BLANK, view) };
        let (tags, mut by_hand, mut by_serde) =
            (Tags { id: Some("\\"), game: Some("g") }, Vec::new(), Vec::new());
        encode_state(&state, tags, &mut by_hand);
        write(
            &mut by_serde,
            Envelope { ok: true, r#type: "state", tags, reply: &Reply::State(state) },
        );
        assert_eq!(by_hand, by_serde);
    }
}
