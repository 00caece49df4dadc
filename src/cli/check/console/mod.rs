//! `check --console`: plays a console game that knows nothing of the protocol, and reports its first bug.

mod driver;
mod rules;
pub mod screen;

use std::time::Duration;

use self::driver::Driver;
use self::rules::{Examiner, Rule};
use super::report::{Outcome, Verdict};
use crate::explain::{Language, Wording, say};
use crate::notation::Point;
use crate::process::terminal::Fault;

/// After this time, no more moves are typed.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// The report shows this many of the last moves, and this many lines of the answer.
const SHOWN_MOVES: usize = 8;
const SHOWN_LINES: usize = 60;

#[derive(clap::Args)]
pub struct Options {
    /// With --console: the lines that start a game, such as '1\n2'
    #[arg(long, value_name = "LINES", requires = "console", value_parser = with_line_breaks)]
    start: Option<String>,
    /// With --console: how to open a cell, such as 'open {column},{row}'. {row0} counts from 0, and {rowa} and {rowA} are letters
    #[arg(long = "move", value_name = "TEMPLATE", requires = "console", value_parser = template)]
    template: Option<String>,
    /// With --console: how many mines each board must have
    #[arg(long, value_name = "N", requires = "console")]
    mines: Option<usize>,
    /// With --console: the report's language, en for English or zh for Chinese
    #[arg(long, requires = "console")]
    lang: Option<Language>,
}

fn with_line_breaks(text: &str) -> anyhow::Result<String> {
    Ok(text.replace("\\n", "\n"))
}

fn template(text: &str) -> anyhow::Result<String> {
    anyhow::ensure!(
        text.contains("{row") && text.contains("{column"),
        "it needs {{row}} and {{column}}"
    );
    with_line_breaks(text)
}

/// Why the games ended before every rule was checked.
enum Stop {
    Bug(Bug),
    Fault(Fault),
    NoGrid,
    NoMove,
    NearlyAllMines(usize),
    Unreadable,
    OutOfTime,
    Error(anyhow::Error),
}

enum Bug {
    TakesCellOffBoard,
    RefusesCellOnBoard,
    WrongNumber { cell: Point, shown: u8, truth: u8 },
    ImpossibleNumbers,
    TotalVaries(usize, usize),
    GoesOn,
    NeverWins,
    EndsEarly(usize),
    WinLooksLikeLoss,
    RepeatWins { times: usize, safe_left: Option<usize> },
}

impl From<Bug> for Stop {
    fn from(bug: Bug) -> Self {
        Self::Bug(bug)
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub fn run(command_line: &str, timeout: Duration, options: &Options) -> anyhow::Result<Outcome> {
    let wording = Wording::from(options.lang.unwrap_or_default());
    let mut examiner = Examiner::new(Driver::new(command_line, timeout)?, options.mines);
    let learned = examiner.driver.learn(options.start.as_deref(), options.template.as_deref());
    let learned = learned.map_err(|stop| match (stop, options.mines) {
        (Stop::NearlyAllMines(found), Some(wanted)) if found != wanted => {
            Bug::TotalVaries(wanted, found).into()
        }
        (stop, _) => stop,
    });
    let is_played = matches!(learned, Ok(()) | Err(Stop::NearlyAllMines(_) | Stop::Bug(_)));
    let stop = learned.and_then(|()| examiner.run()).err();
    let verdict = match stop {
        None | Some(Stop::NearlyAllMines(_)) => Verdict::Passed,
        Some(Stop::OutOfTime) if examiner.checked.contains(&Rule::Win) => Verdict::Passed,
        Some(Stop::Bug(_) | Stop::Fault(_)) if is_played => Verdict::Failed,
        Some(_) => Verdict::CouldNotRun,
    };
    let Driver { typed, answer, prints_mines_first, .. } = &examiner.driver;
    let quote = |keys: &String| format!("{keys:?}");
    let last_move = typed.last().map(quote).unwrap_or_default();
    let mut lines = vec![match &stop {
        Some(stop) => stop.describe(wording, &last_move, timeout),
        None => say!(wording, "I found no bug.", "没有发现错误。"),
    }];
    if verdict != Verdict::Passed {
        let moves = Vec::from_iter(last(typed, SHOWN_MOVES).iter().map(quote)).join(" ");
        if is_played && !typed.is_empty() {
            lines.push(say!(wording, "My last moves: {moves}", "最后几步输入：{moves}"));
        }
        if !answer.is_empty() {
            lines.push(say!(wording, "Then it printed:", "然后它输出了："));
            lines.extend(last(answer, SHOWN_LINES).iter().map(|line| format!("  {line}")));
        }
    }
    for rule in Rule::ALL.into_iter().filter(|_| is_played) {
        let text = describe_rule(rule, wording);
        lines.push(match examiner.checked.contains(&rule) {
            _ if matches!(&stop, Some(Stop::Bug(bug)) if bug.rule() == rule) => continue,
            true => say!(wording, "Checked: {text}", "已检查：{text}"),
            false => say!(wording, "Not checked: {text}", "未检查：{text}"),
        });
    }
    if *prints_mines_first {
        lines.push(say!(
            wording,
            "Note: it prints its mines before the game.",
            "注意：它在游戏开始前就打印了雷的位置。"
        ));
    }
    Ok(Outcome::new(command_line.into(), verdict, lines.join("\n") + "\n"))
}

fn last<T>(items: &[T], most: usize) -> &[T] {
    &items[items.len().saturating_sub(most)..]
}

fn describe_rule(rule: Rule, w: Wording) -> String {
    match rule {
        Rule::Edges => say!(w, "a cell off the board is refused.", "棋盘外的格子会被拒绝。"),
        Rule::Numbers => say!(w, "the numbers are right.", "数字正确。"),
        Rule::Loss => say!(w, "a mine ends the game.", "踩到雷游戏就结束。"),
        Rule::Total => say!(w, "every board has as many mines.", "每局的雷数相同。"),
        Rule::Win => say!(w, "opening every safe cell wins.", "翻开所有安全格就获胜。"),
        Rule::Repeat => say!(w, "opening a cell again does not win.", "重复翻开同一格不会获胜。"),
    }
}

impl Stop {
    fn describe(&self, w: Wording, keys: &str, timeout: Duration) -> String {
        let (limit, timeout) = (TIME_LIMIT.as_secs(), timeout.as_secs_f64());
        match self {
            Self::Bug(bug) => bug.describe(w, keys),
            Self::Fault(Fault::Crashed) => say!(w, "The program crashed.", "程序崩溃了。"),
            Self::Fault(Fault::Flooded) => {
                say!(w, "The program prints without end.", "程序不停地输出。")
            }
            Self::Fault(Fault::Hung) => say!(
                w,
                "The program hangs: it did not answer in {timeout} seconds.",
                "程序卡住了：{timeout} 秒内没有回应。"
            ),
            Self::NoGrid => say!(
                w,
                "I saw no grid of hidden cells, of 5x5 or more. If this is Minesweeper, give the lines that start a game with --start.",
                "没有看到至少 5x5 的未翻开棋盘。如果这是扫雷，请用 --start 给出开始游戏的输入。"
            ),
            Self::NoMove => say!(
                w,
                "I found no way to open three cells. Give the form of a move with --move.",
                "没能连续翻开三个格子。请用 --move 给出输入格式。"
            ),
            Self::NearlyAllMines(mines) => say!(
                w,
                "The board has {mines} mines, so every game ended at once. Use fewer mines, and check again.",
                "棋盘上有 {mines} 颗雷，每一局都立刻结束。请减少雷数后再检查。"
            ),
            Self::Unreadable => say!(w, "I could not read this grid.", "无法读懂这个棋盘。"),
            Self::OutOfTime => say!(
                w,
                "I found no bug in {limit} seconds, and stopped.",
                "{limit} 秒内没有发现错误，已停止。"
            ),
            Self::Error(error) => format!("{error:#}"),
        }
    }
}

impl Bug {
    fn rule(&self) -> Rule {
        match self {
            Self::TakesCellOffBoard | Self::RefusesCellOnBoard => Rule::Edges,
            Self::WrongNumber { .. } | Self::ImpossibleNumbers => Rule::Numbers,
            Self::GoesOn => Rule::Loss,
            Self::TotalVaries(..) => Rule::Total,
            Self::NeverWins | Self::EndsEarly(_) | Self::WinLooksLikeLoss => Rule::Win,
            Self::RepeatWins { .. } => Rule::Repeat,
        }
    }

    /// The bug, and then its evidence.
    fn describe(&self, w: Wording, keys: &str) -> String {
        match *self {
            Self::TakesCellOffBoard => say!(
                w,
                "It accepts a cell that is off the board, or it does not print the whole board.\nI typed {keys}, which is outside the printed grid, and it was not refused.",
                "它接受了棋盘外的格子，或者没有打印整个棋盘。\n我输入了 {keys}，它在打印的棋盘之外，却没有被拒绝。"
            ),
            Self::RefusesCellOnBoard => say!(
                w,
                "It refuses a cell on the edge of the board.\nI typed {keys}, and got the same answer as for a cell off the board.",
                "它拒绝了棋盘边上的格子。\n我输入了 {keys}，得到的回答和棋盘外的格子一样。"
            ),
            Self::WrongNumber { cell: (x, y), shown, truth } => {
                let (row, column) = (y + 1, x + 1);
                say!(
                    w,
                    "A number is wrong.\nRow {row}, column {column} showed {shown}, but the mines that it printed make that {truth}. I count both from 1.",
                    "数字有误。\n第 {row} 行第 {column} 列显示 {shown}，但按它打印的雷应该是 {truth}。"
                )
            }
            Self::ImpossibleNumbers => say!(
                w,
                "A number is wrong.\nNo placing of mines gives the numbers in this grid.",
                "数字有误。\n无论雷怎样分布，都得不到这个棋盘上的数字。"
            ),
            Self::TotalVaries(before, now) => say!(
                w,
                "The number of mines varies.\nThis board has {now}, and I expected {before}.",
                "雷数不固定。\n这一局有 {now} 颗雷，应该是 {before} 颗。"
            ),
            Self::GoesOn => say!(
                w,
                "A mine does not end the game, or a safe cell does not open.\nI typed {keys} many times. No number appeared there, and the game went on.",
                "踩到雷游戏没有结束，或者安全格没有翻开。\n我多次输入 {keys}，那里没有出现数字，游戏仍在继续。"
            ),
            Self::NeverWins => say!(
                w,
                "Opening every safe cell does not win the game.\nOnly mines are still hidden, and it asks for another move.",
                "翻开所有安全格也不会获胜。\n只剩下雷没有翻开，它还在等下一步。"
            ),
            Self::EndsEarly(left) => say!(
                w,
                "The game ends too early.\nI opened no mine. Safe cells still hidden: {left}.",
                "游戏过早结束。\n我没有踩雷，还有 {left} 个安全格没有翻开。"
            ),
            Self::WinLooksLikeLoss => say!(
                w,
                "A loss also announces a win, or a win is not announced.\nI won, and it printed nothing that it does not print after a loss.",
                "输了也宣布获胜，或者获胜时没有提示。\n我赢了，但它输出的内容在输的时候也都会输出。"
            ),
            Self::RepeatWins { times, safe_left } => {
                let left = safe_left.map_or(String::new(), |left| say!(w, " {left}", " {left} 个"));
                say!(
                    w,
                    "Opening one cell again and again wins the game.\nI typed {keys} {times} more times, and the game ended with{left} safe cells still hidden.",
                    "反复翻开同一个格子就能获胜。\n我又输入了 {keys} {times} 次，游戏结束时还有{left}安全格没有翻开。"
                )
            }
        }
    }
}
