//! A reply as text for a person.

use super::command::{Command, Request};
use super::engine::Engine;
use super::reply::{Analysis, Judgement, Odds, Reply, Rows, State};
use crate::bot::{Hint, HintKind, Rating};
use crate::error::{Error, ErrorCode, Result, printable};
use crate::explain::{Language, Wording, say, verdict};
use crate::formats::{grid, percent};
use crate::game::{Game, Stats, Status};
use crate::notation::{Notation, Point};
use crate::review::Verdict;

impl Engine {
    /// The reply to a request that it has just run. The text has no line feed at its end, and no
    /// control character but line feeds and tabs.
    #[doc(hidden)]
    pub fn as_text(
        &self,
        request: Option<&Request>,
        reply: &Result<Reply>,
        language: Language,
        notation: Notation,
    ) -> String {
        let writer = Writer { language, notation };
        let game = request.and_then(|request| self.game(request.name()).ok());
        let text = match (reply, request.map(|request| &request.command), game) {
            (
                Ok(Reply::State(State { changed: 0, .. })),
                Some(Command::Act { action, cells, .. }),
                Some(game),
            ) => game.why_unchanged(*action, cells.points[0], writer.wording()),
            (Ok(reply), ..) => writer.reply(reply),
            (Err(error), ..) => {
                let may_undo =
                    self.permissions.as_ref().is_none_or(|granted| granted.0.contains("undo"));
                writer.error(error, request, game.is_some_and(Game::is_over), may_undo)
            }
        };
        printable(&text)
    }
}

struct Writer {
    language: Language,
    notation: Notation,
}

impl Writer {
    fn wording(&self) -> Wording {
        Wording::new(self.language, self.notation)
    }

    fn error(
        &self,
        error: &Error,
        request: Option<&Request>,
        is_over: bool,
        may_undo: bool,
    ) -> String {
        match error.code() {
            ErrorCode::NoGame if request.is_some_and(|request| request.game.is_none()) => {
                say!(
                    self,
                    "No game has started. Type new beginner.",
                    "还没有开始游戏。请输入 new beginner。"
                )
            }
            ErrorCode::GameOver if is_over && may_undo => say!(
                self,
                "The game is over. Type new, or undo.",
                "游戏已经结束。请输入 new 或 undo。"
            ),
            ErrorCode::GameOver if is_over => {
                say!(self, "The game is over. Type new.", "游戏已经结束。请输入 new。")
            }
            _ if error.to_string().ends_with('?') => say!(self, "Error: {error}", "错误：{error}"),
            _ => say!(self, "Error: {error}.", "错误：{error}。"),
        }
    }

    fn reply(&self, reply: &Reply) -> String {
        match reply {
            Reply::State(state) => self.state(state),
            Reply::Analysis(analysis) => self.analysis(analysis),
            Reply::Hint(hint) => self.hint(hint),
            Reply::Explanation(explanation) => explanation.text.clone(),
            Reply::Evaluation(evaluation) => {
                lines(evaluation.moves().iter().map(|rating| self.rating(rating)))
            }
            Reply::Samples(samples) => {
                samples.layouts.iter().map(|rows| self.grid(rows)).collect::<Vec<_>>().join("\n\n")
            }
            Reply::Review(review) => {
                let survival = percent(review.survival);
                let total = say!(
                    self,
                    "The chance of living through every move was {survival}.",
                    "每一步都平安的概率为 {survival}。"
                );
                lines(
                    review.moves.iter().filter_map(|judged| self.judgement(judged)).chain([total]),
                )
            }
            Reply::Stats(stats) => self.stats(stats),
            Reply::Layout(layout) => self.grid(&layout.layout),
            Reply::Script(script) => lines(script.script.lines().map(with_plain_seed)),
            Reply::Picture(picture) => picture.picture.clone(),
            Reply::Hello(hello) => {
                format!("{} {}, protocol {}.", hello.name, hello.version, hello.protocol)
            }
            Reply::Help(help) => help.text.clone(),
            Reply::Done(_) => say!(self, "Done.", "完成。"),
            Reply::Error(error) => error.message.clone(),
        }
    }

    fn state(&self, state: &State) -> String {
        let State { mines, flags, safe_left, .. } = state;
        let status = match state.status {
            Status::Ready => say!(self, "Ready", "未开始"),
            Status::Playing => say!(self, "Playing", "进行中"),
            Status::Won => say!(self, "You won", "你赢了"),
            Status::Lost => say!(self, "You lost", "你输了"),
        };
        let mut summary = say!(
            self,
            "{status}. Mines: {mines}. Flags: {flags}. Safe cells left: {safe_left}.",
            "{status}。雷：{mines}。旗：{flags}。剩余安全格：{safe_left}。"
        );
        summary.extend(state.seed.iter().map(|seed| say!(self, " Seed: {seed}", "种子：{seed}")));
        let changes = state.diff.iter().flatten().map(|&(x, y, symbol)| {
            let cell = self.notation.name((x.into(), y.into()));
            say!(self, "{cell} shows {symbol}", "{cell} 显示 {symbol}")
        });
        lines(state.board.iter().map(|rows| self.grid(rows)).chain(changes).chain([summary]))
    }

    fn analysis(&self, analysis: &Analysis) -> String {
        let odds = analysis.probability.iter().map(|Odds(odds)| {
            let show = |x, y| odds.probability(x, y).map_or("-".into(), percent);
            grid(self.notation, odds.size().spans(), "100%".len(), show)
        });
        let (safe, mined) = (self.cells(&analysis.safe), self.cells(&analysis.mined));
        let proved = say!(self, "Safe: {safe}.\nMines: {mined}.", "安全：{safe}。\n雷：{mined}。");
        let doubt = say!(
            self,
            "The position is too hard to count exactly.",
            "这个局面太复杂，无法精确计算。"
        );
        lines(odds.chain([proved]).chain((!analysis.exact).then_some(doubt)))
    }

    fn hint(&self, hint: &Hint) -> String {
        let (cell, risk) = (self.notation.name((hint.x, hint.y)), percent(hint.probability));
        let risk = if hint.is_exact { risk } else { say!(self, "about {risk}", "大约 {risk}") };
        let advice = match hint.kind {
            HintKind::Safe => say!(self, "{cell} is safe.", "{cell} 是安全的。"),
            HintKind::Opening => say!(
                self,
                "Start at {cell}. The risk is {risk}.",
                "从 {cell} 开始，风险是 {risk}。"
            ),
            HintKind::Guess if hint.probability == 0.0 => say!(
                self,
                "You must guess, and in a fair game that never loses. Try {cell}.",
                "只能猜，而在公平规则下这样不会输。试试 {cell}。"
            ),
            HintKind::Guess => say!(
                self,
                "You must guess. Try {cell}, with a risk of {risk}.",
                "只能猜。试试 {cell}，风险是 {risk}。"
            ),
        };
        let flag = say!(self, " Take its flag off first.", "请先拔掉这个格子上的旗。");
        advice + if hint.is_flagged { &flag } else { "" }
    }

    fn rating(&self, rating: &Rating) -> String {
        let (cell, risk) = (self.notation.name((rating.x, rating.y)), percent(rating.probability));
        let wins = rating
            .win_chance
            .map(percent)
            .map(|wins| say!(self, " Chance of winning: {wins}.", "胜率：{wins}。"));
        let (progress, wins) = (percent(rating.progress), wins.unwrap_or_default());
        say!(
            self,
            "{cell}: Risk: {risk}. Chance of a safe next move: {progress}.{wins}",
            "{cell}：风险：{risk}。下一步不用猜的概率：{progress}。{wins}"
        )
    }

    /// `None` for a move that needs no comment.
    fn judgement(&self, Judgement { judged, text, .. }: &Judgement) -> Option<String> {
        let took_a_risk = !matches!(judged.verdict, Verdict::Opening | Verdict::Safe);
        took_a_risk.then(|| text.clone().unwrap_or_else(|| verdict(judged, self.wording())))
    }

    fn grid(&self, rows: &Rows) -> String {
        let rows: Vec<_> = rows.iter().collect();
        grid(self.notation, [0..rows[0].len(), 0..rows.len()], 1, |x, y| rows[y][x..=x].into())
    }

    fn cells(&self, cells: &[Point]) -> String {
        let names = cells.iter().map(|&cell| self.notation.name(cell)).collect();
        if cells.is_empty() { say!(self, "none", "无") } else { self.wording().list(names) }
    }

    fn stats(&self, stats: &Stats) -> String {
        let Stats { bbbv, solved_bbbv, openings, islands, .. } = stats;
        let mut text = say!(
            self,
            "3BV: {bbbv}. Solved: {solved_bbbv}. Openings: {openings}. Islands: {islands}.",
            "3BV：{bbbv}。已完成：{solved_bbbv}。空：{openings}。岛：{islands}。"
        );
        text.extend(stats.grade.map(|grade| say!(self, " Grade: {grade}.", "难度：{grade}。")));
        text.extend(stats.zini.map(|zini| format!(" ZiNi: {zini}.")));
        text
    }
}

/// A line of a script that is [`printable`], and still means the same. Escaping a control character
/// in `seed=` would change the seed, but in `seed_json=` it does not.
pub fn with_plain_seed(line: &str) -> String {
    let word = |word: &str| match word.strip_prefix("seed=") {
        Some(seed) if seed.contains(char::is_control) => {
            format!("seed_json={}", serde_json::Value::from(seed))
        }
        _ => word.into(),
    };
    printable(&line.split(' ').map(word).collect::<Vec<_>>().join(" "))
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}
