//! Replies, and their exact bytes. Users' golden files depend on the order of every key.

use super::command::View;
use super::json::Json;
use super::limits::LIMITS;
use super::request::Tags;
use super::script::script;
use super::table::COMMANDS;
use crate::board::{Cell, Layout};
use crate::bot::{Evaluation, Hint, HintKind};
use crate::error::Error;
use crate::game::{Game, Mark, Stats};
use crate::keyword::Keyword;
use crate::review::Review;
use crate::solver::{Analysis, Deduction, Samples};

pub enum Reply<'a> {
    State {
        game: &'a Game,
        changes: Changes,
        seed: bool,
        rules: bool,
    },
    Picture(String),
    Analysis {
        analysis: Analysis,
        probabilities: bool,
    },
    Deduction(Deduction),
    Hint(Hint),
    Evaluation(Evaluation),
    /// With how many to draw, which is done as they are written.
    Samples(Box<Samples>, usize),
    Review(Review),
    Layout(&'a Layout),
    /// With the ZiNi, if that was asked for.
    Stats(Stats, Option<usize>),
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
            return Self { view, count: game.count_changes(mark), cells: Vec::new() };
        }
        let mut cells: Vec<_> = game.changed_since(mark).collect();
        cells.sort_unstable();
        Self { view, count: cells.len(), cells }
    }
}

impl Reply<'_> {
    /// Appends the reply and a line feed to `out`.
    pub fn encode(&mut self, tags: Tags, out: &mut Vec<u8>) {
        let mut json = Json(out);
        json.raw(if matches!(self, Self::Error(_)) { r#"{"ok":false"# } else { r#"{"ok":true"# });
        json.word("type", self.kind());
        json.optional("id", tags.id);
        json.optional("game", tags.game);
        match self {
            Self::State { game, changes, seed, rules } => json.state(game, changes, *seed, *rules),
            Self::Picture(picture) => json.field("picture", picture),
            Self::Analysis { analysis, probabilities } => {
                json.field("exact", analysis.is_exact());
                json.proofs_and_odds(analysis, *probabilities);
            }
            Self::Deduction(deduction) => {
                json.field("exact", deduction.is_exact());
                json.field("safe", deduction.safe());
                json.field("mined", deduction.mined());
            }
            Self::Hint(hint) => json.hint(hint),
            Self::Evaluation(evaluation) => json.evaluation(evaluation),
            Self::Samples(samples, count) => {
                json.list("layouts", samples.take(*count), |json, layout| {
                    json.array(layout.rows(), Json::value);
                })
            }
            Self::Review(review) => json.review(review),
            Self::Layout(layout) => json.list("layout", layout.rows(), Json::value),
            Self::Stats(stats, zini) => {
                json.stats(stats);
                if let Some(zini) = *zini {
                    json.field("zini", zini);
                }
            }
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
            Self::Analysis { .. } | Self::Deduction(_) => "analysis",
            Self::Evaluation(_) => "evaluation",
            Self::Samples(..) => "samples",
            Self::Review(_) => "review",
            Self::Hint(_) => "hint",
            Self::Layout(_) => "layout",
            Self::Stats(..) => "stats",
            Self::Script(..) => "script",
            Self::Hello => "hello",
            Self::Help(_) => "help",
            Self::Done => "done",
            Self::Error(_) => "error",
        }
    }
}

impl Json<'_> {
    fn state(&mut self, game: &Game, changes: &Changes, seed: bool, rules: bool) {
        let (size, config) = (game.size(), game.config());
        self.word("status", game.status().word());
        self.count("width", size.width());
        self.count("height", size.height());
        self.count("mines", config.mines);
        self.count("flags", game.flags());
        self.count("safe_left", game.safe_left());
        self.count("moves", game.moves());
        self.count("changed", changes.count);
        self.optional("seed", game.seed().filter(|_| seed));
        if rules {
            self.key("rules");
            self.begin("first", config.first.word());
            self.word("cascade", config.cascade.word());
            self.word("noguess", config.noguess.word());
            self.raw("}");
        }
        match changes.view {
            View::Board => {
                self.key("board");
                // The punctuation is laid down first, and each row is then copied into its place.
                let (start, pitch) = (self.0.len(), size.width() + r#""","#.len());
                self.0.resize(start + pitch * size.height() + 1, b'"');
                for (y, row) in self.0[start..].chunks_exact_mut(pitch).enumerate() {
                    row[0] = if y == 0 { b'[' } else { b',' };
                    game.write_row(y, &mut row[2..pitch - 1]);
                }
                self.0[start + pitch * size.height()] = b']';
            }
            View::Diff => self.list("diff", changes.cells.iter(), |json, &cell| {
                let (x, y) = size.xy(cell);
                json.value((x, y, char::from(game.symbol(cell))));
            }),
            View::None => {}
        }
    }

    pub fn proofs_and_odds(&mut self, analysis: &Analysis, probabilities: bool) {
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

    fn evaluation(&mut self, evaluation: &Evaluation) {
        self.field("exact", evaluation.is_exact());
        self.word("reason", evaluation.reason().word());
        self.list("moves", evaluation.moves().iter(), |json, rating| {
            json.begin("x", rating.x());
            json.field("y", rating.y());
            json.field("probability", rating.probability());
            json.field("progress", rating.progress());
            json.field("dead", rating.is_dead());
            json.optional("win_chance", rating.win_chance());
            json.optional("error", rating.error());
            json.raw("}");
        });
    }

    pub fn review(&mut self, review: &Review) {
        self.list("moves", review.moves().iter(), |json, judged| {
            json.begin("move", judged.number());
            json.word("action", judged.action().word());
            json.field("x", judged.x());
            json.field("y", judged.y());
            json.field("probability", judged.probability());
            json.field("exact", judged.is_exact());
            json.word("verdict", judged.verdict().word());
            json.optional("best", judged.best());
            json.optional("loss", judged.loss());
            json.raw("}");
        });
        self.field("survival", review.survival());
    }

    fn stats(&mut self, stats: &Stats) {
        self.field("bbbv", stats.bbbv);
        self.field("solved_bbbv", stats.solved_bbbv);
        self.field("openings", stats.openings);
        self.field("islands", stats.islands);
        self.field("grade", stats.grade.map(Keyword::word));
        self.field("method", stats.method.map(Keyword::word));
    }
}

/// A line of `minewire generate`: a seeded game's `seed`, `start`, `layout` and statistics.
pub fn encode_board(game: &Game, layout: &Layout, stats: &Stats, out: &mut Vec<u8>) {
    let mut json = Json(out);
    json.begin("seed", game.seed());
    json.field("start", game.config().start.map(|cell| game.size().xy(cell)));
    json.list("layout", layout.rows(), Json::value);
    json.stats(stats);
    json.raw("}\n");
}
