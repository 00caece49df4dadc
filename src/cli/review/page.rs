//! A review as one HTML page that needs no other file. `viewer.js` steps through the game in it.

use std::collections::BTreeSet;

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use crate::board::Position;
use crate::explain::{ProofStep, Wording, keep_costliest, summary};
use crate::game::{Action, Game};
use crate::notation::{Notation, Point};
use crate::review::{Review, Verdict};

/// The page holds odds for at most this many cells in all. In a longer game only guesses get them.
const MOST_ODDS: usize = 4 << 20;

#[derive(Template)]
#[template(path = "viewer.html", config = "src/cli/askama.toml")]
struct Viewer<'a> {
    name: &'a str,
    headline: &'a str,
    evidence: &'a str,
    summary: String,
    /// The game as JSON.
    data: String,
}

/// All that the viewer needs. Its `Game` type describes the same data.
#[derive(Serialize)]
struct GameData {
    board: Vec<String>,
    columns: Vec<String>,
    rows: Vec<String>,
    /// Says how cells are named.
    key: String,
    moves: Vec<MoveData>,
    /// The move to open on, from 0. The number of moves means the end of the game.
    opens_at: usize,
}

#[derive(Serialize)]
struct MoveData {
    action: Action,
    cell: Point,
    name: String,
    changes: Vec<(usize, usize, char)>,
    #[serde(flatten)]
    judged: Option<Judged>,
}

#[derive(Serialize)]
struct Judged {
    verdict: Verdict,
    mistake: bool,
    best: Option<Point>,
    text: Option<String>,
    steps: Vec<ProofStep>,
    odds: Option<Vec<u8>>,
}

/// `evidence` says what went wrong with the bot that played, and is most often empty.
pub fn draw(
    name: &str,
    headline: &str,
    evidence: &str,
    game: &Game,
    review: &Review,
    wording: Wording,
) -> Result<String> {
    // No text can end the script early once it has no `<`.
    let data = serde_json::to_string(&game_data(game, review, wording)?)?.replace('<', r"\u003c");
    let summary = summary(game, review, wording);
    Ok(Viewer { name, headline, evidence, summary, data }.render()?)
}

fn game_data(game: &Game, review: &Review, wording: Wording) -> Result<GameData> {
    let notation = Notation::from(game.rules().labels);
    // Going backwards shows the very mines of this game, even if they moved as it was played.
    let (mut earlier, mut moves) = (game.clone(), Vec::new());
    for (index, made) in game.history().enumerate().rev() {
        let change = |(x, y)| (x, y, char::from(earlier.symbol(game.size().cell(x, y))));
        let changes = earlier.changes_since(index).into_iter().map(change).collect();
        moves.push(MoveData {
            action: made.action(),
            cell: (made.x(), made.y()),
            name: notation.name((made.x(), made.y())),
            changes,
            judged: None,
        });
        earlier.undo(1)?;
    }
    moves.reverse();

    let with_odds = moves_with_odds(game, review);
    let mut can_count = true;
    for (judged, explanation) in review.moves().iter().zip(game.explain_moves(review, wording)) {
        let mut odds = None;
        // A position that is too hard to count takes seconds, so there is no second try.
        if can_count && with_odds.contains(&judged.number()) {
            odds = percentages(&game.position_before(judged.number()))?;
            can_count = odds.is_some();
        }
        let (text, steps) = explanation.map(|why| (why.verdict, why.steps)).unzip();
        moves[judged.number() - 1].judged = Some(Judged {
            verdict: judged.verdict(),
            mistake: judged.verdict().is_mistake(),
            best: judged.best().filter(|_| judged.verdict().is_mistake()),
            text,
            steps: steps.unwrap_or_default(),
            odds,
        });
    }

    let mut costliest: Vec<_> = review.mistakes().collect();
    keep_costliest(&mut costliest, 1);
    let decisive = review.fatal_move(game.status()).or(costliest.pop());
    let opens_at = decisive.map_or(game.moves(), |judged| judged.number() - 1);
    let columns = (0..game.size().width()).map(|x| notation.column(x)).collect();
    let rows = (0..game.size().height()).map(|y| notation.row(y)).collect();
    let key = wording.for_game(game).key();
    Ok(GameData { board: earlier.board(), columns, rows, key, moves, opens_at })
}

fn moves_with_odds(game: &Game, review: &Review) -> BTreeSet<usize> {
    let room = MOST_ODDS / game.size().area();
    // The solver does not know that a first click may be protected.
    let mut moves: Vec<_> = review
        .moves()
        .iter()
        .filter(|judged| judged.verdict() != Verdict::Opening && judged.is_exact())
        .collect();
    if moves.len() > room {
        moves.retain(|judged| judged.verdict() != Verdict::Safe);
        keep_costliest(&mut moves, room);
    }
    let fatal =
        review.fatal_move(game.status()).filter(|fatal| fatal.verdict() != Verdict::Opening);
    moves.into_iter().chain(fatal).map(|judged| judged.number()).collect()
}

/// Each cell's chance of a mine as a whole percentage, row by row. Only a proof gives 0 or 100.
/// `None` if the position is too hard to count.
fn percentages(position: &Position) -> Result<Option<Vec<u8>>> {
    let analysis = position.analyze()?;
    let whole = |&risk: &f64| match risk {
        0.0 | 1.0 => 100 * risk as u8,
        _ => (100.0 * risk).round().clamp(1.0, 99.0) as u8,
    };
    Ok(analysis.is_exact().then(|| analysis.probabilities().iter().map(whole).collect()))
}
