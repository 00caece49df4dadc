//! A game as the commands that rebuild it.

use super::limits::LIMITS;
use super::reply::View;
use crate::game::Game;
use crate::keyword::Keyword;

impl Game {
    /// The protocol's commands that rebuild this game, undo history included.
    pub fn save(&self) -> Vec<String> {
        script(self, View::Board, None).collect()
    }
}

/// The lines of `save`. Each carries `name`, if there is one.
pub fn script<'a>(
    game: &'a Game,
    view: View,
    name: Option<&str>,
) -> impl Iterator<Item = String> + use<'a> {
    let begin = match game.dealing_seed() {
        Some(seed) => format!("new {} {} view={view}", game.setup(), seed_option(seed)),
        None => {
            let layout = game.layout().expect("a game without a seed was loaded");
            let rules = game.setup().rules();
            let start = match (rules.start(), game.given_cells()) {
                (Some((x, y)), _) => format!(" start={x},{y}"),
                (None, []) => String::new(),
                (None, open) => format!(" position={}", game.position().with_only(open)),
            };
            format!("load {layout} cascade={}{start} view={view}", rules.cascade().word())
        }
    };
    let moves =
        game.history().map(|made| format!("{} {} {} view=none", made.action(), made.x(), made.y()));
    let name = name.map_or(String::new(), |name| format!(" game={name}"));
    [begin].into_iter().chain(moves).chain(["show".into()]).map(move |line| line + &name)
}

/// The Rust API takes any text as a seed, but `seed=` can hold only one word of limited length.
fn seed_option(seed: &str) -> String {
    let is_word = (1..=LIMITS.word_bytes).contains(&seed.len())
        && !seed.contains([' ', '\t', '\r', '\n', '\0']);
    if is_word {
        return format!("seed={seed}");
    }
    format!("seed_json={}", serde_json::Value::from(seed).to_string().replace(' ', r"\u0020"))
}
