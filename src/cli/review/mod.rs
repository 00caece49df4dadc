//! `minewire review`: why a game went as it did.

pub mod page;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::console::{fit_terminal, warn};
use super::options::Source;
use crate::arena::evidence_in;
use crate::board::Layout;
use crate::bot::Effort;
use crate::error::{Error, printable, refuse};
use crate::explain::{Language, Wording, account, plural, say};
use crate::files::PAGE;
use crate::formats::{Clicks, FileKind, Replay, decode};
use crate::game::{Game, Status};
use crate::protocol::{Found, find_game, reply};

#[derive(clap::Args)]
pub struct Arguments {
    /// A saved game, a session file, a transcript or a replay, or - for standard input
    file: Source,
    /// Which of the file's games to review, counting from 1 [default: the last that has a move]
    #[arg(long, value_name = "N")]
    nth: Option<usize>,
    /// How hard to think about each guess: fast, strong or deep
    #[arg(long, default_value = "strong")]
    effort: Effort,
    /// The language of the explanations: en for English, or zh for Chinese
    #[arg(long, default_value_t)]
    lang: Language,
    /// Print every move's verdict, as JSON
    #[arg(long)]
    json: bool,
    /// Also write a web page that steps through the whole game
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(path) = &arguments.html {
        PAGE.check(path, &[arguments.file.path()])?;
    }
    let Arguments { file: source, nth, effort, .. } = arguments;
    let (game, replay, evidence) = source.read(|bytes| read(bytes, source, *nth))?;
    let (game, replay, effort) = (&game, replay.as_ref(), *effort);
    let review = replay.map_or_else(|| game.review(effort), |replay| replay.review(effort))?;
    let wording = Wording::from(arguments.lang);
    let mut heading = vec![headline(game, wording)];
    if let Some(replay) = replay {
        heading.push(figures(replay));
        heading.extend(replay.caveat().map(String::from));
    }
    if let Some(path) = &arguments.html {
        let evidence = evidence.as_deref().unwrap_or_default();
        let page =
            page::draw(&source.name(), &heading.join(" "), evidence, game, &review, wording)?;
        PAGE.write(path, page.as_bytes())?;
        warn(format_args!("the page is {}", path.display()));
    }
    let text = if arguments.json {
        let (bbbv, solved_bbbv) = bbbv(game).unzip();
        serde_json::to_string(&Summary {
            evidence,
            won: game.status() == Status::Won,
            bbbv,
            solved_bbbv,
            zini: game.layout().and_then(Layout::zini).ok(),
            time_ms: replay.map(Replay::time_ms),
            move_times_ms: replay.map(Replay::move_times_ms),
            clicks: replay.map(Replay::clicks),
            caveat: replay.and_then(Replay::caveat),
            review: reply::Review::new(game, &review, Some(wording)),
        })?
    } else {
        let evidence = Vec::from_iter(evidence.map(|text| text + "\n"));
        let lines = [evidence, heading, account(game, &review, wording)].concat();
        fit_terminal(printable(&lines.join("\n")))
    };
    Ok(io::stdout().write_all((text + "\n").as_bytes())?)
}

/// Returns the game, the replay if the file is one, and the arena's evidence if a bot had trouble in it.
fn read(
    bytes: &[u8],
    file: &Source,
    nth: Option<usize>,
) -> Result<(Game, Option<Replay>, Option<String>), Error> {
    if let FileKind::Replay(_) = FileKind::of(bytes)? {
        if let Some(number @ (0 | 2..)) = nth {
            refuse!(NoGame, "there is no game {number}: a replay holds only one game");
        }
        return Replay::read(bytes).map(|replay| (replay.game().clone(), Some(replay), None));
    }
    let text = decode(bytes);
    let Found { slot, number, games } = find_game(&text, nth)?;
    if games > 1 && nth.is_none() {
        warn(format!("{file} has {games} games, and this is game {number}: --nth picks another"));
    }
    Ok((slot.game, None, evidence_in(&text).filter(|_| games == 1)))
}

/// The figures that players compare. For a lost game they are of the part that was solved.
fn figures(replay: &Replay) -> String {
    let (game, clicks, seconds) =
        (replay.game(), replay.clicks(), replay.time_ms() as f64 / 1000.0);
    let solved = bbbv(game).map_or(0.0, |(_, solved)| solved as f64);
    let mut figures = vec![format!("Time: {seconds:.3} s.")];
    figures.extend((seconds > 0.0).then(|| format!("3BV/s: {:.2}.", solved / seconds)));
    let (total, left, right, double) =
        (clicks.total(), clicks.left(), clicks.right(), clicks.double());
    figures.push(format!("Clicks: {total} ({left} left, {right} right, {double} double)."));
    figures
        .extend((total > 0).then(|| format!("Efficiency: {:.0}%.", 100.0 * solved / total as f64)));
    figures.extend(game.layout().and_then(Layout::zini).map(|zini| format!("ZiNi: {zini}.")));
    figures.join(" ")
}

/// The 3BV and the part of it that is open, once the mines are laid.
fn bbbv(game: &Game) -> Option<(usize, usize)> {
    game.layout().ok().map(|layout| (layout.bbbv(), layout.solved_bbbv(game.position())))
}

pub fn headline(game: &Game, wording: Wording) -> String {
    let outcome = match game.status() {
        Status::Won => say!(wording, "Won", "获胜"),
        Status::Lost => say!(wording, "Lost", "失败"),
        Status::Ready | Status::Playing => say!(wording, "Unfinished", "未结束"),
    };
    let (moves, mines, size) = (game.moves(), game.position().mines(), game.size());
    let (moves_s, mines_s) = (plural(moves, "", "s"), plural(mines, "", "s"));
    let solved = bbbv(game).map_or(String::new(), |(all, solved)| {
        say!(wording, " 3BV solved: {solved} of {all}.", "已完成 3BV：{solved}/{all}。")
    });
    say!(
        wording,
        "{outcome} after {moves} move{moves_s}, on {size} with {mines} mine{mines_s}.{solved}",
        "{outcome}，共 {moves} 步。棋盘 {size}，{mines} 颗雷。{solved}"
    )
}

/// What `--json` prints.
#[derive(Serialize)]
struct Summary<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
    won: bool,
    bbbv: Option<usize>,
    solved_bbbv: Option<usize>,
    zini: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_times_ms: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clicks: Option<Clicks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caveat: Option<&'static str>,
    #[serde(flatten)]
    review: reply::Review,
}
