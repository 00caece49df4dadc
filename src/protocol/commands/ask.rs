//! The commands that ask about a game or a position, and change nothing.

use super::context::Context;
use crate::board::{Labels, Position};
use crate::bot::Effort;
use crate::error::{Result, parse_keyword, refuse};
use crate::explain::{Language, Wording};
use crate::formats::Picture;
use crate::game::Game;
use crate::protocol::arguments::{Arguments, check_length, count};
use crate::protocol::games::Games;
use crate::protocol::limits::LIMITS;
use crate::protocol::reply::{self, Reply, Rows, State, View};
use crate::protocol::script::script;

/// What a question is about: the position that it gives, or else its game.
enum Subject<'a> {
    Position(Position),
    Game(&'a Game),
}

impl<'a> Subject<'a> {
    fn new(given: Option<Position>, arguments: &Arguments, games: &'a Games) -> Result<Self> {
        let name = arguments.game()?;
        given.map_or_else(|| games.get(name).map(Self::Game), |given| Ok(Self::Position(given)))
    }

    fn position(&self) -> &Position {
        match self {
            Self::Position(position) => position,
            Self::Game(game) => game.position(),
        }
    }
}

pub fn show(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let (view, []) = (arguments.keyword("view")?.unwrap_or(View::Board), arguments.at_most()?);
    let game = games.get(arguments.game()?)?;
    Ok(Reply::State(State::with_rules(game, game.mark(game.moves()), view)))
}

pub fn render(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [kind] = arguments.at_most()?;
    let kind = kind.map_or(Ok(Picture::Text), |kind| parse_keyword("render", kind))?;
    let (odds, labels) = (arguments.is_on("odds")?, games.labels(arguments)?);
    let picture = match Subject::new(position(arguments)?, arguments, games)? {
        Subject::Position(position) => position.draw(kind, odds, labels)?,
        Subject::Game(game) => game.draw(kind, odds, labels)?,
    };
    Ok(Reply::Picture(reply::Picture { picture }))
}

pub fn analyze(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let (view, []) = (arguments.keyword::<View>("view")?, arguments.at_most()?);
    if arguments.option("mines").is_some_and(|mines| mines.eq_ignore_ascii_case("any")) {
        let given = position_rows(arguments)?.map(|rows| Position::parse(rows, 0)).transpose()?;
        let found = Subject::new(given, arguments, games)?.position().deduce()?;
        let (exact, safe, mined) = (found.is_exact(), found.safe().into(), found.mined().into());
        return Ok(Reply::Analysis(reply::Analysis { exact, safe, mined, probability: None }));
    }
    let analysis = Subject::new(position(arguments)?, arguments, games)?.position().analyze()?;
    Ok(Reply::Analysis(reply::Analysis::new(&analysis, view != Some(View::None))))
}

pub fn hint(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let ([], effort) = (arguments.at_most()?, effort(arguments)?);
    let hint = match Subject::new(position(arguments)?, arguments, games)? {
        Subject::Position(position) => position.hint_with(effort)?,
        Subject::Game(game) => game.hint_with(effort)?,
    };
    Ok(Reply::Hint(hint.into()))
}

pub fn explain(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let labels = games.labels(arguments)?;
    if arguments.operands.count_points(labels)? > 1 {
        refuse!(BadArgument, "explain takes one cell, or none to explain the hint");
    }
    let language: Language = arguments.keyword("lang")?.unwrap_or_default();
    let wording = Wording::from(language).labels(labels);
    let subject = Subject::new(position(arguments)?, arguments, games)?;
    let size = subject.position().size();
    size.check_solver_limit("the solver")?;
    let cell =
        arguments.operands.points(labels).next().map(|point| point?.xy_on(size)).transpose()?;
    let explanation = match subject {
        Subject::Position(position) => position.explain(cell, wording)?,
        Subject::Game(game) => game.explain(cell, wording)?,
    };
    Ok(Reply::Explanation(explanation.into()))
}

pub fn evaluate(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let labels = games.labels(arguments)?;
    let (effort, count) = (effort(arguments)?, arguments.operands.count_points(labels)?);
    let given = position(arguments)?;
    if count > LIMITS.evaluate_cells {
        refuse!(LimitExceeded, "evaluate takes up to {} cells", LIMITS.evaluate_cells);
    }
    let subject = Subject::new(given, arguments, games)?;
    let cells =
        arguments.operands.points(labels).map(|point| point?.xy_on(subject.position().size()));
    let cells: Vec<_> = cells.collect::<Result<_>>()?;
    let evaluation = match subject {
        Subject::Position(position) => position.evaluate(&cells, effort)?,
        Subject::Game(game) => game.evaluate(&cells, effort)?,
    };
    Ok(Reply::Evaluation(evaluation.into()))
}

pub fn sample(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [word] = arguments.at_most()?;
    let count = count("N", word.ok_or_else(|| arguments.missing("N"))?)?;
    let (given, seed) = (position(arguments)?, arguments.option("seed").unwrap_or("0"));
    check_length("seed", seed)?;
    if count > LIMITS.samples {
        refuse!(LimitExceeded, "sample draws up to {} layouts", LIMITS.samples);
    }
    let subject = Subject::new(given, arguments, games)?;
    let size = subject.position().size();
    let most = LIMITS.sample_cells / size.area();
    if count > most {
        refuse!(LimitExceeded, "sample draws up to {most} layouts of {size}");
    }
    let layouts = subject.position().samples(seed)?.take(count);
    Ok(Reply::Samples(reply::Samples {
        layouts: layouts.map(|layout| Rows::of_layout(&layout)).collect(),
    }))
}

pub fn review(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let (effort, []) = (effort(arguments)?, arguments.at_most()?);
    let (explains, language) =
        (arguments.is_on("explain")?, arguments.keyword::<Language>("lang")?);
    if !explains && language.is_some() {
        refuse!(BadArgument, "lang= is about explanations, and needs explain=on");
    }
    let game = games.get(arguments.game()?)?;
    let review = game.review(effort)?;
    let explanations = if explains {
        game.explain_moves(&review, language.unwrap_or_default())
    } else {
        Vec::new()
    };
    Ok(Reply::Review(reply::Review::new(&review, explanations)))
}

pub fn peek(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [] = arguments.at_most()?;
    let layout = Rows::of_layout(games.get(arguments.game()?)?.layout()?);
    Ok(Reply::Layout(reply::Layout { layout }))
}

pub fn stats(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let (wants_zini, []) = (arguments.is_on("zini")?, arguments.at_most()?);
    let game = games.get(arguments.game()?)?;
    let zini = if wants_zini { Some(game.layout()?.zini()?) } else { None };
    Ok(Reply::Stats(reply::Stats { zini, ..game.stats()?.into() }))
}

pub fn save(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let [] = arguments.at_most()?;
    let slot = games.slot(arguments.game()?)?;
    let lines = script(&slot.game, slot.view, arguments.option("game"));
    Ok(Reply::Script(reply::Script {
        script: lines.fold(String::new(), |all, line| all + &line + "\n"),
    }))
}

fn effort(arguments: &Arguments) -> Result<Effort> {
    Ok(arguments.keyword("effort")?.unwrap_or_default())
}

/// The position that a command gives in place of a game.
fn position(arguments: &Arguments) -> Result<Option<Position>> {
    match (position_rows(arguments)?, arguments.option("mines")) {
        (None, None) => Ok(None),
        (Some(_), None) => Err(arguments.missing("mines=N")),
        (None, Some(_)) => Err(arguments.missing("position=")),
        (Some(rows), Some(mines)) => Position::parse(rows, count("mines", mines)?).map(Some),
    }
}

fn position_rows<'a>(arguments: &Arguments<'a>) -> Result<Option<&'a str>> {
    // Some commands use the labels only for their errors, and a wrong value must still be refused.
    arguments.keyword::<Labels>("labels")?;
    let rows = arguments.option("position");
    if rows.is_some() && arguments.option("game").is_some() {
        refuse!(BadArgument, "give position= or game=, not both");
    }
    Ok(rows)
}
