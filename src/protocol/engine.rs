//! The games of a process, and what each command does to them.

use std::collections::BTreeMap;

use super::arguments::Point;
use super::command::{Change, Command, Source, View};
use super::limits::{LIMITS, Limits};
use super::reply::{Changes, Reply};
use super::request::{Request, without_ending};
use crate::board::{Position, Size};
use crate::bot::{Effort, Luck, Player};
use crate::entropy::fresh_seed;
use crate::error::{Error, Result, error, excerpt, refuse};
use crate::game::{Game, Mark, Move, Status};
use crate::rng::Stream;

pub(super) const DEFAULT_GAME: &str = "main";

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
    games: BTreeMap<String, Slot>,
    limits: Limits,
    /// The totals over all games.
    cells: usize,
    moves: usize,
    /// Where unseeded games get their seeds, if not from the system.
    seeds: Option<Stream>,
    has_quit: bool,
}

#[derive(Clone, Debug)]
struct Slot {
    game: Game,
    view: View,
    luck: Luck,
}

/// What a caller must know about a line that has been answered.
#[derive(Debug, PartialEq)]
pub enum Answered {
    Done,
    /// It was a `new` without a seed, and got this one.
    PickedSeed(String),
    Failed(Error),
    Quit,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with no games.
    pub fn new() -> Self {
        Self {
            games: BTreeMap::new(),
            limits: LIMITS,
            cells: 0,
            moves: 0,
            seeds: None,
            has_quit: false,
        }
    }

    /// An engine that draws the seeds of unseeded games from `entropy`, and never asks the system.
    /// WebAssembly has no system to ask, so there a plain engine refuses a `new` without a seed.
    pub fn with_entropy(entropy: &str) -> Self {
        Self { seeds: Some(Stream::new(&format!("entropy {entropy}"))), ..Self::new() }
    }

    /// Whether the last command that it answered was `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The reply to one line, without a line feed. `None` if the line holds no command. `quit` gets
    /// its reply, and it is for the caller to stop if it [`has_quit`](Self::has_quit).
    pub fn reply(&mut self, line: impl AsRef<[u8]>) -> Option<String> {
        // Room for an expert board, so that the usual reply is never moved.
        let mut reply = Vec::with_capacity(1000);
        self.answer(&Request::read(without_ending(line.as_ref()))?, &mut reply);
        reply.pop();
        Some(String::from_utf8(reply).expect("replies are made of text"))
    }

    /// Appends the reply and a line feed to `out`.
    pub(crate) fn answer(&mut self, request: &Request, out: &mut Vec<u8>) -> Answered {
        let name = request.tags.game.unwrap_or(DEFAULT_GAME);
        self.has_quit = false;
        if let Some(mut reply) = request.plain.and_then(|made| self.play_plainly(name, made)) {
            reply.encode(request.tags, out);
            return Answered::Done;
        }
        let answered = request.parse().and_then(|command| {
            let quits = matches!(command, Command::Quit);
            let unseeded = command.is_unseeded();
            let mut reply = self.apply(command, name)?;
            reply.encode(request.tags, out);
            Ok(match reply {
                Reply::State { game, .. } if unseeded => {
                    Answered::PickedSeed(game.seed().unwrap_or("").into())
                }
                _ if quits => Answered::Quit,
                _ => Answered::Done,
            })
        });
        answered.unwrap_or_else(|error| {
            Reply::Error(error.clone()).encode(request.tags, out);
            Answered::Failed(error)
        })
    }

    /// Makes `game` the default game, and gives the reply to its `new` with the seed left out.
    pub(crate) fn seat(&mut self, game: Game, luck: Luck, view: View) -> Reply<'_> {
        self.insert(DEFAULT_GAME, Slot { game, view, luck }, view, false)
    }

    pub(crate) fn seated(&self) -> Option<(&Game, &Luck)> {
        self.games.get(DEFAULT_GAME).map(|slot| (&slot.game, &slot.luck))
    }

    fn apply(&mut self, command: Command, name: &str) -> Result<Reply<'_>> {
        Ok(match command {
            Command::Begin(source, start, view) => {
                let game = self.begin(name, source, start)?;
                self.insert(name, Slot { game, view, luck: Luck::On }, view, true)
            }
            Command::Change(change, view) => self.change(name, change, view)?,
            Command::Show(view) => {
                let game = self.game(name)?;
                let changes = Changes::since(game.mark(game.moves()), game, view);
                Reply::State { game, changes, seed: false, rules: true }
            }
            Command::Render { position, picture, odds } => Reply::Picture(match position {
                Some(position) => position.draw(picture, odds)?,
                None => self.game(name)?.draw(picture, odds)?,
            }),
            Command::Analyze { position, probabilities } => Reply::Analysis {
                analysis: self.position(&position, name)?.analyze()?,
                probabilities,
            },
            Command::Deduce(position) => {
                Reply::Deduction(self.position(&position, name)?.deduce()?)
            }
            Command::Hint(Some(position), effort) => Reply::Hint(position.hint_with(effort)?),
            Command::Hint(None, effort) => Reply::Hint(self.game(name)?.hint_with(effort)?),
            Command::Evaluate { position, cells, effort } => {
                let size = self.position(&position, name)?.size();
                let cells: Vec<_> =
                    cells.points().map(|point| point?.xy_on(size)).collect::<Result<_>>()?;
                Reply::Evaluation(match position {
                    Some(position) => position.evaluate(&cells, effort)?,
                    None => self.game(name)?.evaluate(&cells, effort)?,
                })
            }
            Command::Sample { position, count, seed } => {
                let position = self.position(&position, name)?;
                if count.saturating_mul(position.size().area()) > self.limits.sample_cells {
                    let most = self.limits.sample_cells / position.size().area();
                    refuse!(
                        LimitExceeded,
                        "sample draws up to {most} layouts of {}",
                        position.size()
                    );
                }
                Reply::Samples(Box::new(position.samples(seed)?), count)
            }
            Command::Review(effort) => Reply::Review(self.game(name)?.review(effort)?),
            Command::Copy { name: copy, redeal, view } => self.copy(name, copy, redeal, view)?,
            Command::Peek => Reply::Layout(self.game(name)?.layout()?),
            Command::Stats { zini } => {
                let game = self.game(name)?;
                let zini = zini.then(|| game.layout()?.zini()).transpose()?;
                Reply::Stats(game.stats()?, zini)
            }
            Command::Save => self.slot(name).map(|slot| Reply::Script(&slot.game, slot.view))?,
            Command::Close => {
                self.remove(name).map(|_| Reply::Done).ok_or_else(|| no_game(name))?
            }
            Command::Hello => Reply::Hello,
            Command::Help(text) => Reply::Help(text),
            Command::Quit => {
                self.has_quit = true;
                Reply::Done
            }
        })
    }

    fn begin(&mut self, name: &str, source: Source, start: Option<Point>) -> Result<Game> {
        let size = match &source {
            Source::Seed { size, .. } => *size,
            Source::Layout(layout, _) => layout.size(),
        };
        self.check_room(name, size)?;
        let start = start.map(|point| point.xy_on(size)).transpose()?;
        match source {
            Source::Seed { setup, seed, .. } => {
                let setup = start.map_or(setup, |(x, y)| setup.start(x, y));
                match (seed, &mut self.seeds) {
                    (Some(seed), _) => Game::new(setup, &seed),
                    (None, Some(seeds)) => Game::new(setup, &seeds.bits().to_string()),
                    (None, None) => Game::new(setup, &fresh_seed()?),
                }
            }
            Source::Layout(layout, mut options) => {
                if let Some((x, y)) = start {
                    options = options.start(x, y);
                }
                Game::load_with(layout, options)
            }
        }
    }

    fn copy(
        &mut self,
        from: &str,
        to: &str,
        redeal: Option<&str>,
        view: Option<View>,
    ) -> Result<Reply<'_>> {
        let Slot { game, view: usual_view, .. } = self.slot(from)?;
        self.check_room(to, game.size())?;
        let freed = self.games.get(to).map_or(0, |slot| slot.game.moves());
        if self.moves - freed + game.moves() > self.limits.moves {
            return Err(too_many_moves(self.limits));
        }
        let game = redeal.map_or_else(|| Ok(game.clone()), |seed| game.redeal(seed))?;
        Ok(self.insert(
            to,
            Slot { game, view: *usual_view, luck: Luck::On },
            view.unwrap_or(*usual_view),
            false,
        ))
    }

    fn check_room(&self, name: &str, size: Size) -> Result<()> {
        let replaced = self.games.get(name).map(|slot| slot.game.size().area());
        let Limits { games, cells, .. } = self.limits;
        if replaced.is_none() && self.games.len() >= games {
            refuse!(LimitExceeded, "a process holds at most {games} games: close one");
        } else if self.cells - replaced.unwrap_or(0) + size.area() > cells {
            refuse!(LimitExceeded, "a process holds at most {cells} cells: close a game");
        }
        Ok(())
    }

    fn insert(&mut self, name: &str, slot: Slot, view: View, seed: bool) -> Reply<'_> {
        self.remove(name);
        self.cells += slot.game.size().area();
        self.moves += slot.game.moves();
        let game = &self.games.entry(name.into()).or_insert(slot).game;
        Reply::State { game, changes: Changes::since(Mark::BLANK, game, view), seed, rules: true }
    }

    fn remove(&mut self, name: &str) -> Option<Game> {
        let game = self.games.remove(name)?.game;
        self.cells -= game.size().area();
        self.moves -= game.moves();
        Some(game)
    }

    /// A short cut through [`change`](Self::change). Whatever could fail is left to that.
    fn play_plainly(&mut self, name: &str, made: Move) -> Option<Reply<'_>> {
        let Slot { game, view, luck } = self.games.get_mut(name)?;
        let cell = game.size().cell_at(made.x(), made.y())?;
        if !matches!(game.status(), Status::Playing) || self.moves >= self.limits.moves {
            return None;
        }
        let (before, mark) = (game.moves(), game.mark(game.moves()));
        luck.act(game, made.action(), cell).ok()?;
        self.moves += game.moves() - before;
        Some(Reply::State {
            game,
            changes: Changes::since(mark, game, *view),
            seed: false,
            rules: false,
        })
    }

    fn change(&mut self, name: &str, change: Change, view: Option<View>) -> Result<Reply<'_>> {
        let slot = self.games.get_mut(name).ok_or_else(|| no_game(name))?;
        let (game, luck, view) = (&mut slot.game, &mut slot.luck, view.unwrap_or(slot.view));
        let before = game.moves();
        let kept = match change {
            Change::UndoBy(moves) => game.moves_without(moves)?,
            Change::UndoTo(moves) => {
                game.moves_without(before.checked_sub(moves).unwrap_or(usize::MAX))?
            }
            Change::Act(..) | Change::Auto(_) => before,
        };
        let mark = game.mark(kept);
        match change {
            Change::Act(action, operands) => {
                let cells = operands.points().map(|point| point?.on(game.size()));
                let cells: Vec<_> = cells.collect::<Result<_>>()?;
                game.check_in_play()?;
                for cell in cells {
                    if !game.is_over() {
                        luck.act(game, action, cell)?;
                    }
                }
            }
            Change::Auto(guessing) => {
                let mut player = Player::new(guessing.unwrap_or(Effort::Strong));
                game.play_out(&mut player, guessing.is_some(), luck)?;
            }
            Change::UndoBy(_) | Change::UndoTo(_) => {}
        }
        if self.moves + game.moves() - before > self.limits.moves {
            game.rewind(before);
            return Err(too_many_moves(self.limits));
        }
        // An undo changes the same cells as the moves that it takes back.
        let changes = Changes::since(mark, game, view);
        if kept < before {
            game.rewind(kept);
        }
        self.moves = self.moves + game.moves() - before;
        Ok(Reply::State { game, changes, seed: false, rules: false })
    }

    fn slot(&self, name: &str) -> Result<&Slot> {
        self.games.get(name).ok_or_else(|| no_game(name))
    }

    /// The position that a command gave, or else its game's.
    fn position<'a>(&'a self, given: &'a Option<Position>, name: &str) -> Result<&'a Position> {
        given.as_ref().map_or_else(|| Ok(self.game(name)?.position()), Ok)
    }

    /// The game that has this name, which is `main` unless a line gave another with `game=`.
    pub fn game(&self, name: &str) -> Result<&Game> {
        Ok(&self.slot(name)?.game)
    }
}

fn too_many_moves(limits: Limits) -> Error {
    error!(LimitExceeded, "a process holds at most {} moves: undo, or close a game", limits.moves)
}

fn no_game(name: &str) -> Error {
    match name {
        DEFAULT_GAME => error!(
            NoGame,
            "there is no game '{name}', which a line without game= means: start one with new"
        ),
        _ => {
            error!(NoGame, "there is no game '{0}': start one with new ... game={0}", excerpt(name))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs lines under small limits, and says which of them exceeded one.
    fn refused(lines: &[&str]) -> Vec<usize> {
        let limits = Limits { games: 2, cells: 12, moves: 3, ..LIMITS };
        let mut engine = Engine { limits, ..Engine::new() };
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
        assert_eq!(plain.moves, full.moves);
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
