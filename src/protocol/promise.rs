//! What `protocol.md` promises of a reply from one release to the next.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::command::Command;
use super::line::Line;

/// How far a probability may be from the one in a transcript.
const TOLERANCE: f64 = 1e-9;

pub type Fields = Map<String, Value>;

/// A type of reply that may improve in a later release.
pub struct Improvable {
    pub kind: &'static str,
    /// What a report calls it.
    name: &'static str,
    /// The keys that the conformance suite leaves to each engine, in the reply and in its lists.
    pub free_keys: &'static [&'static str],
}

pub const IMPROVABLE: &[Improvable] = &[
    Improvable { kind: "hint", name: "A hint", free_keys: &["win_chance"] },
    Improvable {
        kind: "evaluation",
        name: "An evaluation",
        free_keys: &["reason", "win_chance", "error"],
    },
    Improvable { kind: "review", name: "A review", free_keys: &["best", "loss", "text", "steps"] },
    Improvable { kind: "explanation", name: "An explanation", free_keys: &["text", "steps"] },
    Improvable { kind: "samples", name: "A sample", free_keys: &[] },
    Improvable { kind: "picture", name: "A picture", free_keys: &["picture"] },
];

/// Whether `actual` keeps what was promised of one key of `expected`, a reply of the type `kind`.
pub fn keeps(kind: Option<&str>, key: &str, expected: &Fields, actual: &Fields) -> bool {
    let (old, new) = match (expected.get(key), actual.get(key)) {
        (Some(old), Some(new)) => (old, new),
        (old, _) => return old.is_none() && kind == Some("hello"),
    };
    match (kind, key, old, new) {
        (Some("hello"), "name" | "version", _, new) | (Some("help"), "text", _, new) => {
            new.is_string()
        }
        (Some("hello"), "commands", Value::Array(old), Value::Array(new)) => {
            old.iter().all(|command| new.contains(command))
        }
        (Some("hello"), "limits", Value::Object(old), new) => {
            old.iter().all(|(limit, old)| new[limit].as_u64() >= old.as_u64())
        }
        (_, "probability" | "win_chance" | "moves" | "survival", old, new) => {
            same_probabilities(old, new)
        }
        (_, _, old, new) => old == new,
    }
}

/// A reply's fields, less the message.
pub fn fields(reply: &[u8]) -> Option<Fields> {
    let mut fields: Fields = serde_json::from_slice(reply).ok()?;
    fields.remove("message");
    Some(fields)
}

fn same_probabilities(a: &Value, b: &Value) -> bool {
    if let (Value::Array(a), Value::Array(b)) = (a, b) {
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_probabilities(a, b));
    }
    if let (Value::Object(a), Value::Object(b)) = (a, b) {
        let same_field = |(key, a)| b.get(key).is_some_and(|b| same_probabilities(a, b));
        return a.len() == b.len() && a.iter().all(same_field);
    }
    // 0 and 1 are proofs, so nothing else is close enough to them.
    let unproved = |p: f64| p != 0.0 && p != 1.0;
    match a.as_f64().zip(b.as_f64()) {
        Some((a, b)) => a == b || unproved(a) && unproved(b) && (a - b).abs() <= TOLERANCE,
        None => a == b,
    }
}

/// Follows a transcript, to tell which of its replies a later release is free to improve.
#[derive(Default)]
pub struct FreeChoices {
    /// The games in which the engine made a choice that it may yet make otherwise, with what that was.
    by_game: BTreeMap<String, &'static str>,
}

impl FreeChoices {
    pub fn follow(&mut self, command: &[u8], reply: &[u8]) {
        let Some(request) = Line::request_in(command) else { return };
        let so_far = self.by_game.get(request.name()).copied();
        let choice = match request.command {
            _ if reply.starts_with(br#"{"ok":false"#) => return,
            Command::New { .. } | Command::Load { .. } => None,
            Command::Copy { redeal: Some(_), .. } => Some("A redealt game"),
            Command::Auto { effort: Some(_), .. } => Some("A game after auto guess=on"),
            Command::Auto { .. } => so_far.or(Some("The number and order of auto's moves")),
            _ => so_far,
        };
        let game = request.begins().unwrap_or(request.name());
        match choice {
            Some(choice) => self.by_game.insert(game.into(), choice),
            None => self.by_game.remove(game),
        };
    }

    /// What it is about the last command's reply that may differ, if anything.
    pub fn may_differ(
        &self,
        command: &[u8],
        expected: &[u8],
        actual: &[u8],
    ) -> Option<&'static str> {
        let (expected, actual) = (Value::Object(fields(expected)?), Value::Object(fields(actual)?));
        let error = expected["error"].as_str();
        let kind = expected["type"].as_str()?;
        if actual["ok"] == false && expected["ok"] == true {
            // A better answer is never an error, though a game that went another way can cause one.
            return self.choice_in_game_of(command);
        }
        if let Some(improvable) = IMPROVABLE.iter().find(|improvable| improvable.kind == kind) {
            return Some(improvable.name);
        }
        match kind {
            _ if expected["exact"] == false
                || matches!(error, Some("limit_exceeded" | "generation_failed")) =>
            {
                Some("An answer that a budget or a limit cut short")
            }
            "hello" | "help" => None,
            _ => self.choice_in_game_of(command),
        }
    }

    /// The choice that the engine has made for itself in the game that a command is about, if any.
    pub fn choice_in_game_of(&self, command: &[u8]) -> Option<&'static str> {
        self.by_game.get(Line::request_in(command)?.name()).copied()
    }
}
