//! A host that talks with a person, for `--text`.

use super::command::COMMANDS;
use super::games::{DEFAULT_GAME, LIMITS};
use super::guard::{Host, check_length};
use super::line::Line;
use super::people::Reader;
use super::reply::Reply;
use crate::error::{ErrorCode, Result};
use crate::explain::{Language, say};

/// Discord takes this many characters in a message, and draws about this many emoji.
const CHAT_CHARACTERS: usize = 2000;
const CHAT_EMOJI: usize = 200;

impl Host {
    fn reader(&mut self, language: Language) -> Reader {
        let (is_player, games) = (matches!(self, Self::Guarded { .. }), &self.engine().games);
        let notation = games.labels(Some(DEFAULT_GAME)).into();
        let setup = games.find(DEFAULT_GAME).map(|game| game.setup());
        let size = setup.map(|setup| (setup.width(), setup.height()));
        Reader { language, notation, size, is_player }
    }

    /// Whether it serves a player who has no game yet.
    pub fn lacks_game(&mut self) -> bool {
        matches!(self, Self::Guarded { .. }) && self.engine().games.find(DEFAULT_GAME).is_none()
    }

    /// The line of the protocol that a person's words stand for.
    pub fn translate(&mut self, typed: &[u8], language: Language) -> Result<Vec<u8>> {
        let mut reader = self.reader(language);
        if let Self::Guarded { setup, .. } = self {
            check_length(typed.len(), setup.check_size()?)?;
            reader.size = Some((setup.width(), setup.height()));
        }
        // Such a line has been cut short, so it is left for the engine to refuse.
        if typed.len() > LIMITS.line_bytes {
            return Ok(typed.into());
        }
        let is_valid = Line::read(typed).is_some_and(|line| self.engine().parse(&line).is_ok());
        let translated = match str::from_utf8(typed) {
            Ok(text) if reader.is_player || !is_valid => reader.translate(text).map(Vec::from),
            _ => Ok(typed.into()),
        };
        // To someone who may use the whole protocol, the engine has better advice.
        let is_command = Line::read(typed).is_some_and(|line| line.words().is_ok());
        let line = translated.or_else(|error| match error.code() {
            code if !reader.is_player && (is_command || code == ErrorCode::UnknownCommand) => {
                Ok(typed.into())
            }
            _ => Err(error),
        })?;
        let mut defaults = String::new();
        if let Some(Ok(words)) = Line::read(&line).map(|line| line.words()) {
            let is_explain = words.syntax.name() == "explain";
            if is_explain && words.option("flags").is_none() {
                defaults += " flags=on";
            }
            if (is_explain || words.is_on("explain") == Ok(true)) && words.option("lang").is_none()
            {
                defaults += &format!(" lang={language}");
            }
        }
        Ok(if defaults.is_empty() {
            line
        } else {
            [Line::without_comment(&line), defaults.as_bytes()].concat()
        })
    }

    /// The answer to a line, or to words that gave no line. In a chat, it must fit one message.
    pub fn answer(
        &mut self,
        line: Option<&Line>,
        reply: &Result<Reply>,
        language: Language,
        is_chat: bool,
    ) -> String {
        let (reader, engine) = (self.reader(language), self.engine());
        let request = line.and_then(|line| engine.parse(line).ok());
        let request = request.filter(|request| !reader.is_player || request.begins().is_none());
        let notation = request.as_ref().map_or(reader.notation, |request| engine.notation(request));
        let as_text = |reply| engine.as_text(request.as_ref(), reply, language, notation);
        let Some(permissions) = &engine.permissions else { return as_text(reply) };
        let text = match reply {
            Ok(Reply::Help(_)) => {
                let allowed = COMMANDS.iter().filter(|syntax| permissions.allow(syntax));
                Vec::from_iter(allowed.filter_map(|syntax| describe(syntax.name(), reader)))
                    .join("\n")
            }
            // A chat would take a repeated word such as `@everyone` for the bot's own.
            Err(error) if error.to_string().contains(['\'', '"']) => {
                as_text(&Err(reader.not_understood()))
            }
            _ => as_text(reply),
        };
        let emoji =
            text.chars().filter(|&c| matches!(c, '\u{20e3}'..='\u{2bff}' | '\u{1f000}'..)).count();
        if !is_chat || text.encode_utf16().count() <= CHAT_CHARACTERS && emoji <= CHAT_EMOJI {
            return text;
        }
        let too_long =
            say!(reader, "That is too large to show in a chat.", "内容太多，聊天里显示不下。");
        match (reply, text.lines().last()) {
            (Ok(Reply::State(_)), Some(status)) => format!("{too_long}\n{status}"),
            _ => too_long,
        }
    }
}

/// A command as a player would type it, and what it does. `None` if only a program has a use for it.
fn describe(name: &str, reader: Reader) -> Option<String> {
    let cell = reader.example();
    Some(match name {
        "new" => say!(reader, "new: Starts the next game.", "new：开始下一局。"),
        "reveal" => say!(
            reader,
            "{cell}: Opens that cell. A dot is hidden, and a digit counts the mines around it.",
            "{cell}：翻开这个格子。点表示没翻开，数字是周围的雷数。"
        ),
        "flag" => say!(reader, "flag {cell}: Marks it as a mine.", "flag {cell}：插旗。"),
        "unflag" => say!(reader, "unflag {cell}: Takes the flag off.", "unflag {cell}：拔旗。"),
        "chord" => say!(
            reader,
            "chord {cell}: Opens the other neighbours of a number that has all its flags.",
            "chord {cell}：数字周围的旗插齐后，翻开它周围其余的格子。"
        ),
        "undo" => say!(reader, "undo: Takes back a move.", "undo：撤销一步。"),
        "show" => say!(reader, "show: Gives the board.", "show：显示棋盘。"),
        "render" => say!(
            reader,
            "render emoji: Draws the board in colour.",
            "render emoji：用表情符号画出棋盘。"
        ),
        "analyze" => say!(
            reader,
            "analyze: Gives each cell's chance of being a mine.",
            "analyze：给出每个格子是雷的概率。"
        ),
        "hint" => say!(reader, "hint: Names the best cell to open.", "hint：提示下一步。"),
        "explain" => say!(
            reader,
            "why, why {cell}: Explains the hint, or a cell.",
            "why，why {cell}：解释提示或某个格子。"
        ),
        "auto" => say!(
            reader,
            "auto: Opens every cell that is certain to be safe.",
            "auto：翻开所有确定安全的格子。"
        ),
        "evaluate" => {
            say!(reader, "evaluate: Rates the best moves.", "evaluate：评估最好的几种走法。")
        }
        "sample" => say!(
            reader,
            "sample 1: Shows one way in which the mines could lie.",
            "sample 1：给出一种可能的布雷方法。"
        ),
        "review" => say!(reader, "review: Judges your moves.", "review：评判已走的每一步。"),
        _ => return None,
    })
}
