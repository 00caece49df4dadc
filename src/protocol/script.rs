//! A game as the commands that rebuild it.

use std::fmt;

use super::limits::LIMITS;
use super::reply::View;
use crate::board::Labels;
use crate::deal::{Fair, Rules, Setup};
use crate::game::{Game, Ruling};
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
            let layout = game.first_layout().expect("a game without a seed was loaded");
            let rules = game.setup().rules();
            let (cascade, options) = (rules.cascade().word(), optional_rules(rules));
            let position =
                game.given_position().map_or(String::new(), |given| format!(" position={given}"));
            format!("load {layout} cascade={cascade}{options}{position} view={view}")
        }
    };
    let moves = game.history().enumerate().map(|(index, made)| {
        let ruling = game.ruling(index).map_or(String::new(), |ruling| format!(" ruling={ruling}"));
        format!("{} {} {}{ruling} view=none", made.action(), made.x(), made.y())
    });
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

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Protected => f.write_str("protected"),
            Self::Changes(cells) if cells.is_empty() => f.write_str("none"),
            Self::Changes(cells) => {
                let pairs: Vec<_> = cells.iter().map(|(x, y)| format!("{x},{y}")).collect();
                f.write_str(&pairs.join(","))
            }
        }
    }
}

/// What `new` takes, apart from the seed. It can be parsed again.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.rules();
        write!(f, "{} {} {} first={} ", self.width(), self.height(), self.mines(), rules.first())?;
        write!(f, "cascade={} noguess={}", rules.cascade().word(), rules.noguess())?;
        f.write_str(&optional_rules(rules))
    }
}

/// The options that are written only when they are not the default, each after a space.
fn optional_rules(rules: Rules) -> String {
    let options = [
        (rules.fair() != Fair::Off).then(|| format!(" fair={}", rules.fair())),
        rules.start().map(|(x, y)| format!(" start={x},{y}")),
        (rules.labels() != Labels::Xy).then(|| format!(" labels={}", rules.labels())),
    ];
    options.into_iter().flatten().collect()
}
