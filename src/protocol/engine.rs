//! What each command does.

use super::command::{COMMANDS, Command, Question, Request, Syntax};
use super::encode::encode;
use super::games::{DEFAULT_GAME, Games, LIMITS, Slot};
use super::guard::Permissions;
use super::line::{Line, without_ending};
use super::reply;
use super::reply::{Reply, Rows, State, View};
use super::script::script;
use crate::board::Position;
use crate::bot::Player;
use crate::error::{Result, refuse};
use crate::explain::{Wording, explain};
use crate::formats::draw;
use crate::game::{Game, Stats};
use crate::notation::{Labels, Notation};
use crate::rng::Stream;

/// The protocol without the process: a line goes in, and its JSON reply comes out.
///
/// ```
/// let mut engine = minewire::Engine::new();
/// engine.reply("load .M.");
/// assert!(engine.reply("reveal 1 0").unwrap().contains(r#""status":"lost""#));
/// assert_eq!(engine.reply("# a comment"), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Engine {
    pub(super) games: Games,
    /// What its player may ask, if that player is not trusted. Only `help` looks at it.
    pub(super) permissions: Option<Permissions>,
    has_quit: bool,
}

impl Engine {
    /// An engine with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine that draws the seeds of unseeded games from `entropy`, and never asks the system.
    /// WebAssembly has no system to ask, so there a plain engine refuses a `new` without a seed.
    pub fn with_entropy(entropy: &str) -> Self {
        let mut engine = Self::new();
        engine.games.seeds = Some(Stream::new(&format!("entropy {entropy}")));
        engine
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
        _ = self.answer(&Line::read(without_ending(line.as_ref()))?, &mut reply);
        reply.pop();
        Some(String::from_utf8(reply).expect("replies are made of text"))
    }

    /// Appends the reply and a line feed to `out`. If the reply is an error, that is returned too.
    pub(crate) fn answer(&mut self, line: &Line, out: &mut Vec<u8>) -> Result<()> {
        let reply = self.run_line(line);
        encode(&reply, line.tags, out);
        reply.map(drop)
    }

    // Inlining this saves a copy of the reply, which is large.
    #[inline(always)]
    pub(crate) fn run_line(&mut self, line: &Line) -> Result<Reply> {
        self.has_quit = false;
        self.run(&self.parse(line)?)
    }

    /// The request in a line. This and the next two methods are for this project's bindings.
    #[doc(hidden)]
    #[inline]
    pub fn parse<'a>(&self, line: &Line<'a>) -> Result<Request<'a>> {
        line.parse(|name| self.games.labels(name))
    }

    /// How the reply to a request names cells.
    #[doc(hidden)]
    pub fn notation(&self, request: &Request) -> Notation {
        request.notation.unwrap_or_else(|| {
            Notation::from(match &request.command {
                Command::New { setup, .. } => setup.rules().labels,
                Command::Load { options, .. } => options.rules.labels,
                Command::Ask { position: Some(_), .. } => self.games.labels(None),
                _ => self.games.labels(Some(request.name())),
            })
        })
    }

    /// Carries out a request. If it fails, nothing has changed.
    #[doc(hidden)]
    #[inline]
    pub fn run(&mut self, request: &Request) -> Result<Reply> {
        self.has_quit = matches!(request.command, Command::Quit);
        // A reply is large, and `map_err` would copy it.
        let mut reply = self.dispatch(request);
        if let Err(error) = &mut reply {
            *error = error.clone().in_notation(self.notation(request));
        }
        reply
    }

    #[inline]
    fn dispatch(&mut self, request: &Request) -> Result<Reply> {
        let (name, games) = (request.name(), &mut self.games);
        Ok(match request.command {
            Command::New { setup, ref start, ref seed, view } => {
                let size = setup.check_size()?;
                games.check_room(name, size, 0)?;
                start.on(size)?;
                let seed =
                    seed.as_deref().map_or_else(|| games.pick_seed(), |seed| Ok(seed.into()))?;
                let state = games.insert(name, Slot { game: Game::new(setup, &seed)?, view }, view);
                Reply::State(State { seed: Some(seed), ..state })
            }
            Command::Load { ref layout, ref options, ref start, view } => {
                games.check_room(name, layout.size(), 0)?;
                start.on(layout.size())?;
                let game = Game::load_with(layout.clone(), options.clone())?;
                Reply::State(games.insert(name, Slot { game, view }, view))
            }
            Command::Copy { name: copy, redeal, view } => {
                let &Slot { ref game, view: usual } = games.slot(name)?;
                games.check_room(copy, game.size(), game.moves())?;
                let game = redeal.map_or_else(|| Ok(game.clone()), |seed| game.redeal(seed))?;
                Reply::State(games.insert(copy, Slot { game, view: usual }, view.unwrap_or(usual)))
            }
            Command::Act { action, ref cells, ref ruling, view } => {
                games.play(name, view, |game| {
                    for &(x, y) in cells.on(game.size())? {
                        match ruling {
                            Some(ruling) => {
                                game.act_by_ruling(action, game.size().cell(x, y), ruling)?
                            }
                            None => _ = game.act(action, game.size().cell(x, y))?,
                        }
                        if game.is_over() {
                            break;
                        }
                    }
                    Ok(())
                })?
            }
            Command::Undo { moves, view } => games.undo(name, view, moves)?,
            Command::UndoTo { moves, view } => {
                // Going to a move that has not been made is refused like taking back too many.
                let undone = games.get(name)?.moves().checked_sub(moves).unwrap_or(usize::MAX);
                games.undo(name, view, undone)?
            }
            Command::Auto { effort, view } => games.play(name, view, |game| {
                game.play_with(&mut Player::new(effort.unwrap_or_default()), effort.is_some())
            })?,
            Command::Ask { ref question, ref position } => {
                let notation = self.notation(request);
                match position {
                    Some(position) => question.about(position, None, notation)?,
                    None => {
                        let game = self.game(name)?;
                        question.about(game.position(), Some(game), notation)?
                    }
                }
            }
            Command::Show { view } => {
                let (game, view) = (games.get(name)?, view.unwrap_or(View::Board));
                Reply::State(State::with_rules(game, game.mark(game.moves()), view))
            }
            Command::Review { effort, language } => {
                let (game, notation) = (self.game(name)?, self.notation(request));
                let wording = language.map(|language| Wording::new(language, notation));
                Reply::Review(reply::Review::new(game, &game.review(effort)?, wording))
            }
            Command::Peek => {
                Reply::Layout(reply::Layout { layout: Rows::of_layout(games.get(name)?.layout()?) })
            }
            Command::Stats { zini } => {
                let game = games.get(name)?;
                let zini = if zini { Some(game.layout()?.zini()?) } else { None };
                Reply::Stats(Stats { zini, ..game.stats()? })
            }
            Command::Save => {
                let Slot { game, view } = games.slot(name)?;
                let script = script(game, *view, request.game).map(|line| line + "\n").collect();
                Reply::Script(reply::Script { script })
            }
            Command::Close => games.remove(name).map(|()| Reply::Done(reply::Done {}))?,
            Command::Hello => Reply::Hello(reply::Hello {
                name: "minewire",
                version: env!("CARGO_PKG_VERSION"),
                protocol: 1,
                commands: COMMANDS.iter().map(Syntax::name).collect(),
                limits: LIMITS,
            }),
            Command::Help { topic } => Reply::Help(reply::Help { text: self.help(topic)? }),
            Command::Quit => Reply::Done(reply::Done {}),
        })
    }

    /// An untrusted player is told only of what it may use.
    fn help(&self, topic: Option<&str>) -> Result<String> {
        let guarded = self.permissions.as_ref();
        let is_allowed = |syntax: &&Syntax| guarded.is_none_or(|granted| granted.allow(syntax));
        let describe = |syntax: &Syntax| match guarded.is_some() && syntax.name() == "new" {
            true => {
                "new\n    Starts the next game. The host has chosen its size and its rules.".into()
            }
            false => format!("{}\n    {}", syntax.usage, syntax.summary),
        };
        let mut text = match topic.map(Syntax::named).transpose()? {
            None => COMMANDS.iter().filter(is_allowed).map(describe).collect::<Vec<_>>().join("\n"),
            Some(syntax) if !is_allowed(&syntax) => {
                refuse!(NotAllowed, "{} is not allowed here: 'help' lists what is", syntax.name())
            }
            Some(syntax) => {
                let mut text = describe(syntax) + "\n    Options:";
                for (key, values) in syntax.options {
                    if guarded.is_none() || Permissions::has_option(syntax, key) {
                        text += &format!(" {key}={values}");
                    }
                }
                text + " id=WORD"
            }
        };
        if self.games.labels(Some(DEFAULT_GAME)) == Labels::A1 {
            text += "\nIn place of X Y you can write a cell's letter and number, such as b4.";
        }
        Ok(text)
    }

    /// Chooses the seed of the next game that is not given one.
    pub(crate) fn set_next_seed(&mut self, seed: Option<String>) {
        self.games.next_seed = seed;
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.games.iter().map(|(name, _)| name)
    }

    /// The lines that rebuild all its games.
    pub(crate) fn save_all(&self) -> Vec<String> {
        let tag = |name| Some(name).filter(|&name| name != DEFAULT_GAME);
        let scripts =
            self.games.iter().map(|(name, slot)| script(&slot.game, slot.view, tag(name.as_str())));
        scripts.flatten().collect()
    }
}

impl Question<'_> {
    /// Answers it about a position. If that is a `game`'s, the game's rules count too.
    pub fn about(
        &self,
        position: &Position,
        game: Option<&Game>,
        notation: Notation,
    ) -> Result<Reply> {
        let size = position.size();
        Ok(match *self {
            Self::Render { picture, odds } => Reply::Picture(reply::Picture {
                picture: draw(position, game, picture, odds, notation)?,
            }),
            Self::Analyze { has_odds } => {
                Reply::Analysis(reply::Analysis::new(position.analyze()?, has_odds))
            }
            Self::Deduce => {
                let found = position.deduce()?;
                let (exact, safe, mined) =
                    (found.is_exact(), found.safe().into(), found.mined().into());
                Reply::Analysis(reply::Analysis { exact, safe, mined, probability: None })
            }
            Self::Hint { effort } => Reply::Hint(match game {
                Some(game) => game.hint_with(effort)?,
                None => position.hint_with(effort)?,
            }),
            Self::Explain { ref cell, language, premises } => {
                size.check_solver_limit("the solver")?;
                let (cell, wording) =
                    (cell.on(size)?.first().copied(), Wording::new(language, notation));
                Reply::Explanation(explain(position, game, cell, premises, wording)?)
            }
            Self::Evaluate { ref cells, effort } => Reply::Evaluation(match game {
                Some(game) => game.evaluate(cells.on(size)?, effort)?,
                None => position.evaluate(cells.on(size)?, effort)?,
            }),
            Self::Sample { count, seed } => {
                let most = LIMITS.sample_cells / size.area();
                if count > most {
                    refuse!(LimitExceeded, "sample draws up to {most} layouts of {size}");
                }
                let layouts =
                    position.samples(seed)?.take(count).map(|layout| Rows::of_layout(&layout));
                Reply::Samples(reply::Samples { layouts: layouts.collect() })
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::games::Limits;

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
