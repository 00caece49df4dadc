//! From a line to its reply.

use super::arguments::DEFAULT_GAME;
use super::commands::{Context, play};
use super::games::Games;
use super::permissions::Permissions;
use super::reply::{Reply, as_text, encode};
use super::request::{Request, without_ending};
use super::script::script;
use crate::board::Labels;
use crate::error::Result;
use crate::game::{Game, Move, Mover};
use crate::rng::Stream;

/// The protocol without the process: a line goes in, and its JSON reply comes out.
///
/// ```
/// let mut engine = minewire::Engine::new();
/// engine.reply("load .M.");
/// assert!(engine.reply("reveal 1 0").unwrap().contains(r#""status":"lost""#));
/// assert_eq!(engine.reply("# a comment"), None);
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    pub(super) games: Games,
    has_quit: bool,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with no games.
    pub fn new() -> Self {
        Self { games: Games::new(None), has_quit: false }
    }

    /// An engine that draws the seeds of unseeded games from `entropy`, and never asks the system.
    /// WebAssembly has no system to ask, so there a plain engine refuses a `new` without a seed.
    pub fn with_entropy(entropy: &str) -> Self {
        let seeds = Stream::new(&format!("entropy {entropy}"));
        Self { games: Games::new(Some(seeds)), has_quit: false }
    }

    /// Whether the last command that it answered was `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The game that has this name, which is `main` unless a line gave another with `game=`.
    pub fn game(&self, name: &str) -> Result<&Game> {
        self.games.get(name)
    }

    /// The reply to one line, without a line feed. `None` if the line holds no command. `quit` gets
    /// its reply, and it is for the caller to stop if it [`has_quit`](Self::has_quit).
    pub fn reply(&mut self, line: impl AsRef<[u8]>) -> Option<String> {
        // Room for an expert board, so that the usual reply is never moved.
        let mut reply = Vec::with_capacity(1000);
        _ = self.answer(&Request::read(without_ending(line.as_ref()))?, &mut reply);
        reply.pop();
        Some(String::from_utf8(reply).expect("replies are made of text"))
    }

    /// Like [`reply`](Self::reply), but before it is made JSON. It is for this project's bindings.
    #[doc(hidden)]
    pub fn typed_reply(&mut self, line: &str) -> Option<Result<Reply>> {
        Some(self.run(&Request::read(line.as_bytes())?, None, None))
    }

    /// Like [`typed_reply`](Self::typed_reply), but as the text that `minewire --text` prints.
    #[doc(hidden)]
    pub fn text_reply(&mut self, line: &str) -> Option<Result<String>> {
        let request = Request::read(line.as_bytes())?;
        Some(self.run(&request, None, None).map(|reply| as_text(&Ok(reply), self.labels(&request))))
    }

    /// The reply to a move in the game `name`, for bindings that have no line to parse.
    #[doc(hidden)]
    #[inline]
    pub fn typed_move(&mut self, name: &str, made: Move) -> Result<Reply> {
        self.play_plain(name, made, None)
    }

    /// The reply to `hint` in the game `name`, if a few numbers prove a cell safe. That takes no search.
    #[doc(hidden)]
    pub fn quick_hint(&self, name: &str) -> Option<Reply> {
        Some(Reply::Hint(self.games.find(name)?.quick_hint()?.into()))
    }

    /// Appends the reply and a line feed to `out`. If the reply is an error, that is returned too.
    pub(crate) fn answer(&mut self, request: &Request, out: &mut Vec<u8>) -> Result<()> {
        let reply = self.run(request, None, None);
        encode(&reply, request.tags, out);
        reply.map(drop)
    }

    #[inline]
    pub(crate) fn run(
        &mut self,
        request: &Request,
        mover: Mover,
        permissions: Option<&Permissions>,
    ) -> Result<Reply> {
        let reply = self.dispatch(request, mover, permissions);
        reply.map_err(|error| error.with_cell_named(|cell| self.labels(request).name(cell)))
    }

    /// How the reply to a line names cells.
    pub(crate) fn labels(&self, request: &Request) -> Labels {
        let labels = request.split().and_then(|(_, arguments)| self.games.labels(&arguments));
        labels.unwrap_or(self.games.usual_labels)
    }

    /// The lines that rebuild all its games.
    pub(crate) fn save_all(&self) -> Vec<String> {
        let tag = |name| Some(name).filter(|&name| name != DEFAULT_GAME);
        let scripts =
            self.games.iter().map(|(name, slot)| script(&slot.game, slot.view, tag(name.as_str())));
        scripts.flatten().collect()
    }

    #[inline]
    fn dispatch(
        &mut self,
        request: &Request,
        mover: Mover,
        permissions: Option<&Permissions>,
    ) -> Result<Reply> {
        self.has_quit = false;
        if let Some(made) = request.plain {
            return self.play_plain(request.tags.game.unwrap_or(DEFAULT_GAME), made, mover);
        }
        let (command, arguments) = request.split()?;
        arguments.check_options()?;
        let reply =
            (command.run)(&arguments, Context { games: &mut self.games, mover, permissions })?;
        self.has_quit = command.syntax.name == "quit";
        Ok(reply)
    }

    #[inline]
    fn play_plain(&mut self, name: &str, made: Move, mover: Mover) -> Result<Reply> {
        self.games.play(name, None, |game| {
            let cell = game.size().checked_cell(made.x(), made.y())?;
            play::act_on_cells(game, mover, made.action(), &[cell])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::limits::{LIMITS, Limits};

    /// Runs lines under small limits, and says which of them exceeded one.
    fn refused(lines: &[&str]) -> Vec<usize> {
        let mut engine = Engine::new();
        engine.games.limits = Limits { games: 2, cells: 12, moves: 3, ..LIMITS };
        let replies = lines.iter().map(|line| engine.reply(line).unwrap());
        let (refused, others): (Vec<_>, Vec<_>) =
            replies.enumerate().partition(|(_, reply)| reply.contains("limit_exceeded"));
        assert!(others.iter().all(|(_, reply)| reply.starts_with(r#"{"ok":true"#)), "{others:?}");
        refused.into_iter().map(|(index, _)| index).collect()
    }

    #[test]
    fn a_plain_move_gets_the_reply_that_the_full_parser_gives() {
        let (mut plain, mut full, mut stream) =
            (Engine::new(), Engine::new(), Stream::new("lines"));
        let mut pick = |words: &[&str]| words[stream.below(words.len())].to_owned();
        for turn in 0..20_000 {
            let place = ["0", "1", "2", "3", "04", "5", "6", "00003", "1x", ""];
            let game = pick(&["", "", " game=a", " game=#", " game=", " game=é", " game=a id=1"]);
            let line = match turn % 20 {
                0 => format!("new 6 6 4 {turn} view={}{game}", pick(&["board", "diff", "none"])),
                _ => format!(
                    "{} {} {}{game}",
                    pick(&["reveal", "flag", "unflag", "chord"]),
                    pick(&place),
                    pick(&place)
                ),
            };
            assert_eq!(plain.reply(&line), full.reply(format!(" {line}")), "{line}");
        }
    }

    #[test]
    fn closing_or_replacing_a_game_frees_its_place() {
        let lines =
            ["load .", "load . game=a", "load . game=b", "load . game=a", "close", "load . game=b"];
        assert_eq!(refused(&lines), [2]);
    }

    #[test]
    fn a_copy_counts_towards_every_limit() {
        assert_eq!(refused(&["load .", "copy a", "copy b", "copy a"]), [2]);
        assert_eq!(refused(&["new 7 1 1", "copy a", "copy main"]), [1]);
        assert_eq!(
            refused(&[
                "load ..M",
                "flag 0 0 1 0",
                "copy a",
                "undo",
                "copy a",
                "close game=a",
                "flag 1 0 2 0"
            ]),
            [2]
        );
    }

    #[test]
    fn cells_are_counted_over_all_games() {
        let lines = ["new 3 3 1", "new 2 2 1 game=a", "new 3 1 1 game=a", "new 3 3 1", "new 5 2 1"];
        assert_eq!(refused(&lines), [1, 4]);
    }

    #[test]
    fn a_command_that_would_pass_the_move_limit_makes_no_move() {
        let lines = [
            "load ....M",
            "flag 0 0 1 0",
            "flag 2 0 3 0",
            "flag 2 0",
            "flag 3 0",
            "undo",
            "flag 3 0",
        ];
        assert_eq!(refused(&lines), [2, 4]);
    }
}
