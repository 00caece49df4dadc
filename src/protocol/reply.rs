//! Replies, and their exact bytes. Users' golden files depend on the order of every key.

use serde::Serialize;

use super::command::View;
use super::limits::LIMITS;
use super::request::Tags;
use super::script::script;
use super::table::COMMANDS;
use crate::board::{Cell, Layout};
use crate::bot::{Hint, HintKind};
use crate::error::Error;
use crate::game::{Game, Mark, Stats};
use crate::keyword::Keyword;
use crate::solver::Analysis;

pub enum Reply<'a> {
    State { game: &'a Game, changes: Changes, seed: bool, rules: bool },
    Picture(String),
    Analysis { analysis: Analysis, probabilities: bool },
    Hint(Hint),
    Layout(&'a Layout),
    Stats(Stats),
    Script(&'a Game, View),
    Hello,
    Help(String),
    Done,
    Error(Error),
}

/// What a command changed, kept in as much detail as its view will show.
pub struct Changes {
    view: View,
    count: usize,
    cells: Vec<Cell>,
}

impl Changes {
    pub fn since(mark: Mark, game: &Game, view: View) -> Self {
        if view != View::Diff {
            return Self { view, count: game.changed_since(mark).count(), cells: Vec::new() };
        }
        let mut cells: Vec<_> = game.changed_since(mark).collect();
        cells.sort_unstable();
        Self { view, count: cells.len(), cells }
    }
}

impl Reply<'_> {
    /// Appends the reply and a line feed to `out`.
    pub fn encode(&self, tags: Tags, out: &mut Vec<u8>) {
        let mut json = Json(out);
        json.raw(if matches!(self, Self::Error(_)) { r#"{"ok":false"# } else { r#"{"ok":true"# });
        json.word("type", self.kind());
        json.optional("id", tags.id);
        json.optional("game", tags.game);
        match self {
            Self::State { game, changes, seed, rules } => json.state(game, changes, *seed, *rules),
            Self::Picture(picture) => json.field("picture", picture),
            Self::Analysis { analysis, probabilities } => json.analysis(analysis, *probabilities),
            Self::Hint(hint) => json.hint(hint),
            Self::Layout(layout) => json.list("layout", layout.rows(), Json::value),
            Self::Stats(stats) => json.stats(stats),
            Self::Script(game, view) => {
                json.list("script", script(game, *view, tags.game), Json::value)
            }
            Self::Hello => {
                json.word("name", "minewire");
                json.word("version", env!("CARGO_PKG_VERSION"));
                json.field("protocol", 1);
                json.list("commands", COMMANDS.iter().map(|spec| spec.syntax.name), Json::value);
                json.field("limits", LIMITS);
            }
            Self::Help(text) => json.field("text", text),
            Self::Done => {}
            Self::Error(error) => {
                json.word("error", error.code().word());
                json.field("message", error.to_string());
            }
        }
        json.raw("}\n");
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::State { .. } => "state",
            Self::Picture(_) => "picture",
            Self::Analysis { .. } => "analysis",
            Self::Hint(_) => "hint",
            Self::Layout(_) => "layout",
            Self::Stats(_) => "stats",
            Self::Script(..) => "script",
            Self::Hello => "hello",
            Self::Help(_) => "help",
            Self::Done => "done",
            Self::Error(_) => "error",
        }
    }
}

/// Writes the fields of an object that already has one. Boards go straight from the game's bytes to
/// the output, and whatever could need escaping goes through `serde_json`.
struct Json<'a>(&'a mut Vec<u8>);

impl Json<'_> {
    fn state(&mut self, game: &Game, changes: &Changes, seed: bool, rules: bool) {
        let (size, config) = (game.size(), game.config());
        self.word("status", game.status().word());
        self.field("width", size.width());
        self.field("height", size.height());
        self.field("mines", config.mines);
        self.field("flags", game.flags());
        self.field("safe_left", game.safe_left());
        self.field("moves", game.moves());
        self.field("changed", changes.count);
        self.optional("seed", game.seed().filter(|_| seed));
        if rules {
            self.key("rules");
            self.raw(r#"{"first":"#);
            self.value(config.first.word());
            self.word("cascade", config.cascade.word());
            self.word("noguess", config.noguess.word());
            self.raw("}");
        }
        match changes.view {
            View::Board => {
                self.0.reserve(size.area_with_wall() + size.height() + 16);
                self.list("board", 0..size.height(), |json, y| {
                    json.raw("\"");
                    game.write_row(y, json.0);
                    json.raw("\"");
                });
            }
            View::Diff => self.list("diff", changes.cells.iter(), |json, &cell| {
                let (x, y) = size.xy(cell);
                json.value((x, y, char::from(game.symbol(cell))));
            }),
            View::None => {}
        }
    }

    fn analysis(&mut self, analysis: &Analysis, probabilities: bool) {
        self.field("exact", analysis.is_exact());
        self.field("safe", analysis.safe());
        self.field("mined", analysis.mined());
        if probabilities {
            // JSON has no NaN, so open cells come out as null.
            let rows = analysis.probabilities().chunks(analysis.size().width());
            self.list("probability", rows, Json::value);
        }
    }

    fn hint(&mut self, hint: &Hint) {
        self.field("x", hint.x);
        self.field("y", hint.y);
        self.field("probability", hint.probability);
        self.field("exact", hint.exact);
        self.field("flagged", hint.flagged);
        self.word("kind", hint.kind.word());
        if hint.kind == HintKind::Safe {
            self.field("clues", &hint.clues);
            self.field("needs_count", hint.needs_count);
        }
        self.optional("win_chance", hint.win_chance);
    }

    fn stats(&mut self, stats: &Stats) {
        self.field("bbbv", stats.bbbv);
        self.field("solved_bbbv", stats.solved_bbbv);
        self.field("openings", stats.openings);
        self.field("islands", stats.islands);
        self.field("grade", stats.grade.map(Keyword::word));
        self.field("method", stats.method.map(Keyword::word));
    }

    #[inline(always)]
    fn raw(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn key(&mut self, key: &str) {
        self.raw(",\"");
        self.raw(key);
        self.raw("\":");
    }

    fn value(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut *self.0, &value).expect("plain values always fit in a Vec");
    }

    #[inline(always)]
    fn field(&mut self, key: &str, value: impl Serialize) {
        self.key(key);
        self.value(value);
    }

    fn optional(&mut self, key: &str, value: Option<impl Serialize>) {
        value.into_iter().for_each(|value| self.field(key, value));
    }

    /// A field whose value is one of our own words, and needs no escaping.
    #[inline(always)]
    fn word(&mut self, key: &str, word: &'static str) {
        self.key(key);
        ["\"", word, "\""].into_iter().for_each(|text| self.raw(text));
    }

    fn list<T>(&mut self, key: &str, items: impl Iterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.key(key);
        self.array(items, write);
    }

    fn array<T>(&mut self, items: impl Iterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.raw("[");
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.raw(",");
            }
            write(self, item);
        }
        self.raw("]");
    }
}

/// A line of `minewire generate`: a seeded game's `seed`, `start`, `layout` and statistics.
pub fn encode_board(game: &Game, layout: &Layout, stats: &Stats, out: &mut Vec<u8>) {
    let mut json = Json(out);
    json.raw(r#"{"seed":"#);
    json.value(game.seed());
    json.field("start", game.config().start.map(|cell| game.size().xy(cell)));
    json.list("layout", layout.rows(), Json::value);
    json.stats(stats);
    json.raw("}\n");
}
