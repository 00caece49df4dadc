//! `check --bot`: we send a transcript's replies, and the bot must send its commands.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::engine::{Fault, ask_ours, too_large};
use super::{compare, moves};
use crate::board::Layout;
use crate::error::{ErrorCode, excerpt};
use crate::process::{Failure, Process};
use crate::protocol::promise::fields;
use crate::protocol::transcript::{Exchange, MAX_BYTES};
use crate::protocol::{Command, Engine, LIMITS, Line};

/// Python's `Engine.new` ends its command with this comment. It asks for the file's next board,
/// whatever size and seed the command gives, just as a `new` in the arena does.
const ANY_BOARD: &[u8] = b" # any board";

/// Whether a command would get a board picked at random. A `new` that is refused gets none.
pub fn picks_seed(command: &[u8]) -> bool {
    Line::request_in(command).is_some_and(|request| {
        matches!(request.command, Command::New { seed: None, .. })
            && Engine::new().run(&request).is_ok()
    })
}

/// Describes the first line at which the bot differs from the transcript, if there is one.
pub fn check(
    exchanges: &[Exchange],
    command_line: &str,
    timeout: Duration,
) -> Result<Option<String>> {
    let mut bot = Process::start(command_line, Some("check"), LIMITS.line_bytes)?;
    let mismatch = |index: usize, what: String| {
        let lead_up = compare::lead_up(&exchanges[..=index]);
        Ok(Some(format!("{}: the bot {what}\n{lead_up}", exchanges[index].line)))
    };
    for (index, &Exchange { line, command, reply }) in exchanges.iter().enumerate() {
        let (_, reply) =
            reply.with_context(|| format!("line {line} has no reply: --update fills it in"))?;
        match next_command(&mut bot, timeout) {
            Ok(sent) if is_same_command(command, &sent) || accepts_board(command, &sent) => {}
            Ok(sent) => {
                let what = moves::describe(&exchanges[..=index], &sent);
                return Ok(Some(format!("{line}: the bot {what}")));
            }
            Err(failure) => return mismatch(index, Fault::of(failure, bot).to_string()),
        }
        if let Err(failure) = bot.send(&[reply, b"\n"].concat(), bot.deadline(timeout)) {
            return mismatch(index, Fault::of(failure, bot).to_string());
        }
    }
    bot.end_input();
    let last = exchanges.len() - 1;
    match next_command(&mut bot, timeout) {
        // As in the arena, a bot learns that no board is left by asking for one.
        Ok(sent) if picks_seed(&sent) || sent.ends_with(ANY_BOARD) => Ok(None),
        Ok(sent) => mismatch(last, format!("sent '{}' after the end", compare::command(&sent))),
        Err(Failure::Exited) if has_crashed(&bot, timeout) => {
            mismatch(last, Fault::stop(bot, "crashed after its last command").to_string())
        }
        Err(_) => Ok(None),
    }
}

fn has_crashed(bot: &Process, timeout: Duration) -> bool {
    bot.wait_for_exit(bot.deadline(timeout));
    bot.crash().is_some()
}

/// Whether `sent` asks for any board, and `expected` begins one and gives the reply that it wants.
fn accepts_board(expected: &[u8], sent: &[u8]) -> bool {
    let begins_game = Line::request_in(expected).is_some_and(|request| {
        matches!(request.command, Command::New { .. } | Command::Load { .. })
    });
    let [old, new] = [expected, sent].map(|command| words(command).filter(shapes_reply));
    sent.ends_with(ANY_BOARD) && begins_game && old.eq(new)
}

/// Whether a word of a `new` says how to reply, and not which board to play.
fn shapes_reply(word: &&[u8]) -> bool {
    ["game=", "id=", "view="].iter().any(|key| word.starts_with(key.as_bytes()))
}

/// What a `new` or a `load` plays on.
#[derive(PartialEq)]
enum Board {
    Seed(String),
    Layout(Layout),
}

impl Board {
    /// The board that a command began, if it began one.
    fn begun_by(command: &[u8], reply: &[u8]) -> Option<Self> {
        let reply = fields(reply).filter(|reply| reply["ok"] == true)?;
        if let Some(seed) = reply.get("seed") {
            return Some(Self::Seed(seed.as_str()?.into()));
        }
        match Line::request_in(command)?.command {
            Command::Load { layout, .. } => Some(Self::Layout(layout)),
            _ => None,
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "seed {}", excerpt(seed)),
            Self::Layout(layout) => write!(f, "the board {}", excerpt(&layout.to_string())),
        }
    }
}

/// Lets the bot play against the engine, and returns its commands with their replies.
///
/// It fails unless the bot plays every board of the old transcript, in order, because an update
/// must never lose a board. Each `new` without a seed gets the next of those boards' seeds, and
/// the bot's input ends when none is left.
pub fn play(old: &[Exchange], command_line: &str, timeout: Duration) -> Result<Vec<[Vec<u8>; 2]>> {
    let mut unplayed = VecDeque::new();
    for (exchange, reply) in old.iter().zip(ask_ours(old)?) {
        let board = Board::begun_by(exchange.command, &reply);
        unplayed.extend(board.map(|board| (board, exchange.command)));
    }
    let has_boards = !unplayed.is_empty();
    let mut bot = Process::start(command_line, Some("check"), LIMITS.line_bytes)?;
    let (mut engine, mut played, mut bytes) = (Engine::new(), Vec::new(), 0);
    let mut has_begun = false;
    while !engine.has_quit() {
        let mut command = match next_command(&mut bot, timeout) {
            Ok(command) => command,
            Err(Failure::Exited) if !played.is_empty() && !has_crashed(&bot, timeout) => break,
            Err(failure) => bail!("the bot {}", Fault::of(failure, bot)),
        };
        ensure!(command.len() <= LIMITS.line_bytes, "the bot sent a line that is too long");
        if let Some(own) = command.strip_suffix(ANY_BOARD) {
            command = match unplayed.front() {
                Some((_, begin)) => {
                    let board = words(begin).filter(|word| !shapes_reply(word));
                    Vec::from_iter(board.chain(words(own).filter(shapes_reply))).join(&b' ')
                }
                None if has_boards => break,
                None => own.into(),
            };
        }
        if picks_seed(&command) {
            let seed = match unplayed.front().map(|(board, _)| board) {
                Some(Board::Seed(seed)) => format!("seed={seed}"),
                Some(Board::Layout(_)) => bail!(
                    "the file loads its board, and the bot asks for a new one: only a game with a seed can be played again"
                ),
                None if has_begun => break,
                None => "seed=0".into(),
            };
            command = words(&command).chain([seed.as_bytes()]).collect::<Vec<_>>().join(&b' ');
        }
        let mut reply = Vec::new();
        let answered = Line::read(&command).map(|request| engine.answer(&request, &mut reply));
        if let Err(failure) = bot.send(&reply, bot.deadline(timeout)) {
            bail!("the bot {}", Fault::of(failure, bot));
        }
        if let Some(board) = Board::begun_by(&command, &reply) {
            match unplayed.front().map(|(board, _)| board) {
                Some(next) if *next == board => _ = unplayed.pop_front(),
                Some(first) if !has_begun => bail!(
                    "the bot chose {board}, and the file begins with {first}: leave the seed out of its new, or give it an empty file"
                ),
                _ => {}
            }
            has_begun = true;
        }
        if matches!(&answered, Some(Err(error)) if error.code() == ErrorCode::UnknownCommand) {
            let sent = compare::command(&command);
            bail!(
                "the bot sent '{sent}', which is not a command: print other text to standard error"
            );
        }
        bytes += command.len() + reply.len();
        ensure!(bytes <= MAX_BYTES, too_large());
        reply.pop();
        played.push([command, reply]);
    }
    if engine.has_quit() {
        bot.end_input();
        ensure!(!has_crashed(&bot, timeout), "the bot {}", Fault::stop(bot, "crashed after quit"));
    }
    if let Some((board, _)) = unplayed.front() {
        bail!(
            "the bot stopped before {board}: if it plays only one game each time it runs, put each game in its own file"
        );
    }
    Ok(played)
}

fn next_command(bot: &mut Process, timeout: Duration) -> Result<Vec<u8>, Failure> {
    let deadline = bot.deadline(timeout);
    bot.reset_stderr_count();
    loop {
        let line = bot.receive(deadline)?;
        if Line::read(line).is_some() {
            return Ok(line.to_vec());
        }
        if bot.is_past(deadline) {
            return Err(Failure::TimedOut);
        }
    }
}

/// Spacing and comments do not count, nor does the seed that a recording adds to a `new`.
pub fn is_same_command(expected: &[u8], sent: &[u8]) -> bool {
    let was_added = |word: &&[u8]| word.starts_with(b"seed=") && picks_seed(sent);
    words(expected).filter(|word| !was_added(word)).eq(words(sent))
}

fn words(command: &[u8]) -> impl Iterator<Item = &[u8]> {
    Line::without_comment(command).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
