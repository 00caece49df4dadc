//! The board as emoji. In a chat only emoji have the same width, so each row's label comes at its end.

use super::scene::Scene;
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG};

pub(super) fn draw(scene: &Scene) -> String {
    let Scene { size, notation, .. } = *scene;
    let columns: Vec<_> = (0..size.width()).map(|x| notation.column(x)).collect();
    // A label with several characters is written downwards.
    let depth = columns[size.width() - 1].len();
    let heading = |line| {
        let character = |label: &String| format!("{label:>depth$}").as_bytes()[line];
        columns.iter().map(character).map(emoji_of).collect::<String>()
    };
    let row =
        |y| size.row(y).map(|cell| tile(scene, cell)).collect::<String>() + " " + &notation.row(y);
    (0..depth).map(heading).chain((0..size.height()).map(row)).collect::<Vec<_>>().join("\n")
}

fn tile(scene: &Scene, cell: Cell) -> String {
    let picture = match ((scene.symbol)(cell), scene.risk(cell)) {
        (HIDDEN, None) => "🟦",
        (HIDDEN, Some(0.0)) => "🟩",
        (HIDDEN, Some(..0.25)) => "🟨",
        (HIDDEN, Some(..1.0)) => "🟧",
        (HIDDEN, Some(_)) => "🟥",
        (FLAG, _) => "🚩",
        (WRONG_FLAG, _) => "❌",
        (MINE, _) => "💣",
        (EXPLODED, _) => "💥",
        (b'0', _) => "⬜",
        (digit, _) => return emoji_of(digit),
    };
    picture.into()
}

/// The emoji of a digit, a small letter or a space.
fn emoji_of(character: u8) -> String {
    match character {
        b'0'..=b'9' => format!("{}\u{fe0f}\u{20e3}", char::from(character)),
        // Two such letters side by side would become a country's flag, so a zero-width space follows each.
        b'a'..=b'z' => {
            ('🇦'..).skip((character - b'a').into()).take(1).chain(['\u{200b}']).collect()
        }
        _ => "⬛".into(),
    }
}
