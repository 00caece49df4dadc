//! A review as one HTML page, which needs no other file and runs no script.

use std::ops::Range;

use anyhow::Result;
use html_escape::encode_text;

use crate::cli::account::{Account, keep_costliest};
use crate::formats::{Drawing, Ring, Scene};
use crate::game::Game;
use crate::review::{Judgement, Review, Verdict};

const MOST_BOARDS: usize = 20;
/// A larger board is shown only this far around the move.
const MOST_COLUMNS: usize = 40;
const MOST_ROWS: usize = 30;
const PLAYED: &str = "#dc2626";
const BEST: &str = "#047857";

pub fn draw(
    name: &str,
    headline: &str,
    game: &Game,
    review: &Review,
    account: &Account,
) -> Result<String> {
    let fatal = review.fatal_move(game.status());
    let mut shown: Vec<_> = review.mistakes().filter(|&judged| Some(judged) != fatal).collect();
    let left_out = shown.len().saturating_sub(MOST_BOARDS);
    keep_costliest(&mut shown, MOST_BOARDS);
    shown.extend(fatal);

    let name = encode_text(name);
    let mut page = format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>Review of {name}</title>\n<style>\n{}</style>\n\
         <main>\n<h1>Review of {name}</h1>\n<p class='headline'>{headline}</p>\n",
        include_str!("page.css")
    );
    for line in account.summary(review, game.status()) {
        page += &format!("<p>{}</p>\n", encode_text(&line));
    }
    if !shown.is_empty() {
        page += "<p class='legend'>Each board is as it stood before the move. A hidden cell shows its chance \
                 of being a mine, with a blue edge if it is safe. Cells are (column, row), from 0. <span class='played'></span> is the move \
                 made, and <span class='best'></span> a better one.</p>\n";
    }
    // The latest first, so that one copy of the game can be wound back through them all.
    let mut earlier = game.clone();
    let mut sections = Vec::new();
    for judged in shown.into_iter().rev() {
        earlier.rewind(judged.number() - 1);
        sections.push(section(&earlier, judged, account)?);
    }
    page.extend(sections.into_iter().rev());
    if left_out > 0 {
        page += &format!("<p>Mistakes that cost less, and are not shown: {left_out}.</p>\n");
    }
    let (symbol, last) = (|cell| game.symbol(cell), review.moves().last());
    let scene = Scene::whole(game.size(), &symbol, "the last position");
    let scene = around(last.map_or((0, 0), |last| (last.x(), last.y())), scene);
    Ok(page
        + &format!(
            "<section>\n<h2>How it ended</h2>\n<figure>{}</figure>\n</section>\n</main>\n",
            Drawing(&scene)
        ))
}

fn section(before: &Game, judged: &Judgement, account: &Account) -> Result<String> {
    let (size, played) = (before.size(), (judged.x(), judged.y()));
    let ring = |(x, y), colour, dashes| Ring { cell: size.cell(x, y), colour, dashes };
    let best = judged.best().filter(|_| judged.verdict().is_mistake());
    let rings: Vec<_> = [ring(played, PLAYED, "none")]
        .into_iter()
        .chain(best.map(|best| ring(best, BEST, "7 4")))
        .collect();
    let odds = judged.is_exact().then(|| before.position().analyze()).transpose()?;
    let symbol = |cell| before.symbol(cell);
    let scene = Scene {
        odds: odds.as_ref(),
        rings: &rings,
        ..Scene::whole(size, &symbol, "before the move")
    };
    let title = match judged.verdict() {
        Verdict::Blunder => "a blunder",
        Verdict::NeedlessGuess => "a needless guess",
        Verdict::PoorGuess => "a poor guess",
        _ if !judged.is_exact() => "too hard to judge",
        _ => "bad luck",
    };
    Ok(format!(
        "<section>\n<h2>Move {}: {title}</h2>\n<p>{}</p>\n<figure>{}</figure>\n</section>\n",
        judged.number(),
        encode_text(&account.sentence(judged)),
        Drawing(&around(played, scene)),
    ))
}

fn around((x, y): (usize, usize), scene: Scene) -> Scene {
    let span = |middle: usize, most: usize, side: usize| -> Range<usize> {
        let end = side.min(middle.saturating_sub(most / 2) + most);
        end.saturating_sub(most)..end
    };
    let (columns, rows) =
        (span(x, MOST_COLUMNS, scene.size.width()), span(y, MOST_ROWS, scene.size.height()));
    Scene { columns, rows, ..scene }
}
