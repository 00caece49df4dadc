//! The console game in lines of text, as the C tutorials have it.

use std::fmt::Display;
use std::io::{self, StdinLock, Write};

use anyhow::Result;

use super::Table;
use crate::board::HIDDEN;
use crate::bot::Effort;
use crate::cli::console::colour;
use crate::error::{ErrorCode, printable};
use crate::explain::{account, say};
use crate::formats::{percent, styled_grid};
use crate::game::{Action, Game, Status};
use crate::notation::Notation;
use crate::protocol::{
    Command, Line, Lines, Question, Reader, UTF16_ADVICE, is_utf16, to_half_width,
};

const LINE_BYTES: usize = 1024;
const NOTATION: Notation = Notation::RowFirst(1);

pub fn run(table: Table, resumed: Option<Game>, is_tutorial: bool) -> Result<()> {
    let input = Lines::new(io::stdin().lock(), LINE_BYTES);
    let mut console = Console { table, input, is_tutorial };
    let mut next = if resumed.is_some() { resumed } else { console.menu(None)? };
    while let Some(mut game) = next
        && console.play(&mut game)?
    {
        next = console.menu(Some(game))?;
    }
    print(say!(console.table.wording, "Goodbye.", "再见。"))
}

/// It drops the colours unless the output is a terminal and NO_COLOR is unset.
fn print(line: impl Display) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{line}")?)
}

struct Console {
    table: Table,
    input: Lines<StdinLock<'static>>,
    is_tutorial: bool,
}

/// The first word in small letters, and the rest as it was typed, since that may name a file.
fn split(line: &str) -> (String, Option<&str>) {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let first = first.chars().map(|c| to_half_width(c).to_ascii_lowercase()).collect();
    (first, Some(rest.trim()).filter(|rest| !rest.is_empty()))
}

impl Console {
    /// The game that the player wants next: a new one, or the last without its fatal move.
    fn menu(&mut self, last: Option<Game>) -> Result<Option<Game>> {
        let w = self.table.wording;
        let mut last = last.filter(|game| game.moves() > 0 && !self.is_tutorial);
        let is_lost = last.as_ref().is_some_and(|game| game.status() == Status::Lost);
        loop {
            print(say!(w, "\n=== Minesweeper ===", "\n=== 扫雷 ==="))?;
            print(say!(w, "  1. play\n  0. exit", "  1. 开始游戏\n  0. 退出"))?;
            if is_lost {
                print(say!(
                    w,
                    "  u. undo the fatal move, and play on",
                    "  u. 撤销踩雷的那一步，继续玩"
                ))?;
            }
            if last.is_some() {
                print(say!(w, "  s. save the last game", "  s. 保存上一局"))?;
            }
            let prompt = say!(w, "Choose 1 or 0: ", "请选择 1 或 0：");
            let Some(line) = self.ask(&prompt)? else { return Ok(None) };
            let (first, rest) = split(&line);
            let remark = match (first.as_str(), rest, &mut last) {
                ("1", None, _) => return self.table.deal().map(Some),
                ("0" | "q" | "quit" | "exit", None, _) => return Ok(None),
                ("u" | "undo", None, Some(game)) if is_lost => {
                    return Ok(game.undo(1).map(|()| last)?);
                }
                ("s" | "save", name, Some(game)) => {
                    self.table.save(game, name).unwrap_or_else(|fault| fault)
                }
                _ => say!(w, "That is not on the menu. Try again.", "选择错误，请重新选择。"),
            };
            print(remark)?;
        }
    }

    /// Plays one game, and returns whether there is any more input.
    fn play(&mut self, game: &mut Game) -> Result<bool> {
        let (w, width, height) = (self.table.wording, game.size().width(), game.size().height());
        let size = Some((width, height));
        let reader = Reader { language: w.language, notation: NOTATION, size, is_player: true };
        let prompt = say!(w, "Row then column, from 1: ", "请输入行和列（先行后列，从 1 开始）：");
        if !self.is_tutorial {
            print(self.keys())?;
        }
        self.draw(game)?;
        while !game.is_over() {
            let Some(line) = self.ask(&prompt)? else { return Ok(false) };
            let translated = reader.translate(&line);
            let request =
                translated.as_ref().ok().and_then(|line| Line::request_in(line.as_bytes()));
            let remark = match (request.map(|request| request.command), &translated) {
                (Some(Command::Quit), _) => break,
                (_, Err(error)) if error.code() == ErrorCode::OutOfBounds => Some(say!(
                    w,
                    "That is off the board: rows are 1 to {height}, columns 1 to {width}. Try again.",
                    "坐标超出范围：行是 1 到 {height}，列是 1 到 {width}。请重新输入。"
                )),
                (command, _) => self.obey(command, &line, game),
            };
            match remark {
                None => self.draw(game)?,
                Some(remark) => print(remark)?,
            }
        }
        self.sum_up(game).map(|()| true)
    }

    /// Does what the player typed. Returns what to say about it, or `None` if the board has changed.
    fn obey(&mut self, command: Option<Command>, line: &str, game: &mut Game) -> Option<String> {
        let (table, (first, rest)) = (&mut self.table, split(line));
        let advice = say!(
            table.wording,
            "Type two numbers, such as 3 5. Try again.",
            "请输入两个数字，例如 3 5。"
        );
        match (command, first.as_str()) {
            (Some(Command::Act { action, cells, .. }), _)
                if !self.is_tutorial || action == Action::Reveal && cells.points.len() == 1 =>
            {
                let act = |&cell| (!game.is_over()).then(|| table.act(game, action, cell));
                cells.points.iter().map_while(act).reduce(Option::and).flatten()
            }
            _ if self.is_tutorial => Some(advice),
            (Some(Command::Undo { moves, .. }), _) => table.undo(game, moves),
            (Some(Command::Ask { question: Question::Hint { .. }, .. }), _) => {
                Some(self.explain(game, None))
            }
            (Some(Command::Ask { question: Question::Explain { cell, .. }, .. }), _) => {
                Some(self.explain(game, cell.points.first().copied()))
            }
            (Some(Command::Show { .. }), _) => None,
            (_, "o" | "odds") if rest.is_none() => {
                table.shows_odds = !table.shows_odds;
                None
            }
            (_, "s" | "save") => Some(table.save(game, rest).unwrap_or_else(|fault| fault)),
            _ => Some(format!("{advice}\n{}", self.keys())),
        }
    }

    fn keys(&self) -> String {
        say!(
            self.table.wording,
            "Also: f ROW COLUMN flags or unflags, c ROW COLUMN chords, u undoes, h hints,\no shows or hides the odds, s [FILE] saves, q gives up.",
            "其他操作：f 行 列 插旗或拔旗，c 行 列 翻开周围，u 撤销，h 提示，\no 显示或隐藏概率，s [文件] 保存，q 放弃。"
        )
    }

    /// The conclusion, a line for each step of the proof, and then what the pairs of numbers mean.
    fn explain(&self, game: &Game, cell: Option<(usize, usize)>) -> String {
        let explanation = match self.table.explain(game, cell) {
            Ok(explanation) => explanation,
            Err(error) => return error.to_string(),
        };
        let steps =
            String::from_iter(explanation.steps().iter().flat_map(|step| ["\n", &step.text]));
        format!("{}{steps}\n{}", explanation.lead(), self.table.wording.key())
    }

    fn sum_up(&self, game: &Game) -> Result<()> {
        let wording = self.table.wording;
        if game.is_over() {
            print(self.table.outcome(game))?;
        }
        if game.is_over() && !self.is_tutorial {
            print(account(game, &game.review(Effort::default())?, wording).join("\n"))?;
        }
        self.table.score(game).map_or(Ok(()), print)?;
        let Some(seed) = game.seed().map(printable) else { return Ok(()) };
        print(say!(
            wording,
            "Seed: {seed} (give it to --seed, and open the same first cell, to replay this board)",
            "种子：{seed} （传给 --seed 并从同一格开始，即可重玩这一局）"
        ))
    }

    fn draw(&self, game: &Game) -> Result<()> {
        let (odds, size) = (self.table.odds(game), game.size());
        let least_width = if odds.is_some() { "100%".len() } else { 1 };
        let grid = styled_grid(NOTATION, size.spans(), least_width, |x, y, width| {
            let symbol = game.symbol(size.cell(x, y));
            let shown = match (symbol, odds.as_ref().and_then(|odds| odds.probability(x, y))) {
                (HIDDEN, Some(risk)) => percent(risk),
                (HIDDEN, None) => "*".into(),
                _ => char::from(symbol).into(),
            };
            format!("\x1b[{}m{shown:>width$}\x1b[0m", colour(symbol))
        });
        print(format_args!("\n{grid}\n{}", self.table.counts(game)))
    }

    /// `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        match self.input.next()? {
            Some(line) if is_utf16(line) => anyhow::bail!(UTF16_ADVICE),
            Some(line) if line.len() > LINE_BYTES => Ok(Some(String::new())),
            Some(line) => {
                Ok(Some(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().into()))
            }
            None => print("").map(|()| None),
        }
    }
}
