//! The commands that make moves and take them back.

use super::context::Context;
use crate::board::Cell;
use crate::bot::Player;
use crate::error::{Result, refuse};
use crate::game::{Action, Game, Mover, Ruling};
use crate::protocol::arguments::{Arguments, count};
use crate::protocol::reply::Reply;

/// `reveal`, `flag`, `unflag` or `chord`.
pub fn act(
    action: Action,
    arguments: &Arguments,
    Context { games, mover, .. }: Context,
) -> Result<Reply> {
    let labels = games.labels(arguments)?;
    let count = arguments.operands.count_points(labels)?;
    if count == 0 {
        return Err(arguments.missing("the cell"));
    }
    let ruling = arguments.option("ruling").map(ruling).transpose()?;
    if ruling.is_some() && count > 1 {
        refuse!(BadArgument, "ruling= is about one move: give one cell");
    }
    let view = arguments.keyword("view")?;
    games.play(arguments.game()?, view, |game| {
        let cells = arguments.operands.points(labels).map(|point| point?.on(game.size()));
        let cells: Vec<_> = cells.collect::<Result<_>>()?;
        match &ruling {
            Some(ruling) => game.act_by_ruling(action, cells[0], ruling),
            None => act_on_cells(game, mover, action, &cells),
        }
    })
}

fn ruling(value: &str) -> Result<Ruling> {
    if value.eq_ignore_ascii_case("protected") {
        return Ok(Ruling::Protected);
    }
    let words = value.split(',').filter(|_| !value.eq_ignore_ascii_case("none"));
    let numbers: Vec<_> = words.map(|word| count("ruling", word)).collect::<Result<_>>()?;
    match numbers.as_chunks() {
        (pairs, []) => Ok(Ruling::Changes(pairs.iter().map(|&[x, y]| (x, y)).collect())),
        _ => refuse!(BadArgument, "the last cell of ruling= has no Y"),
    }
}

/// Acts on each cell in turn, until the game ends.
#[inline]
pub fn act_on_cells(
    game: &mut Game,
    mut mover: Mover,
    action: Action,
    cells: &[Cell],
) -> Result<()> {
    for &cell in cells {
        game.act_with(mover.as_deref_mut(), action, cell)?;
        if game.is_over() {
            break;
        }
    }
    Ok(())
}

pub fn undo(arguments: &Arguments, Context { games, .. }: Context) -> Result<Reply> {
    let (moves, to) = match (arguments.at_most()?, arguments.option("to")) {
        ([Some(word)], Some(_)) => return Err(arguments.surplus(word)),
        ([moves], to) => {
            (count("N", moves.unwrap_or("1"))?, to.map(|to| count("to", to)).transpose()?)
        }
    };
    let (view, name) = (arguments.keyword("view")?, arguments.game()?);
    let Some(to) = to else { return games.undo(name, view, moves) };
    // Going to a move that has not been made is refused like taking back too many.
    games.undo(name, view, games.get(name)?.moves().checked_sub(to).unwrap_or(usize::MAX))
}

pub fn auto(arguments: &Arguments, Context { games, mover, .. }: Context) -> Result<Reply> {
    let may_guess = arguments.is_on("guess")?;
    if !may_guess && arguments.option("effort").is_some() {
        refuse!(BadArgument, "effort= is about guessing, and needs guess=on");
    }
    let mut player = Player::new(arguments.keyword("effort")?.unwrap_or_default());
    let (view, []) = (arguments.keyword("view")?, arguments.at_most()?);
    games.play(arguments.game()?, view, |game| game.play_with(&mut player, may_guess, mover))
}
