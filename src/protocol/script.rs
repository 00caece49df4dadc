//! A game as the commands that rebuild it.

use std::fmt;

use super::command::View;
use crate::deal::Config;
use crate::game::Game;
use crate::keyword::Keyword;

/// Prints as the words of `new`, less the seed, with every rule spelled out.
pub struct Rules<'a>(pub &'a Config);

impl fmt::Display for Rules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Config { size, mines, first, cascade, noguess, .. } = self.0;
        write!(f, "{} {} {mines} first={first} ", size.width(), size.height())?;
        write!(f, "cascade={} noguess={noguess}{}", cascade.word(), start(self.0))
    }
}

/// The lines of `save`. Each carries `name`, if there is one.
pub fn script<'a>(
    game: &'a Game,
    view: View,
    name: Option<&str>,
) -> impl Iterator<Item = String> + use<'a> {
    let config = game.config();
    let begin = match (game.seed(), game.layout()) {
        (Some(seed), _) => format!("new {} seed={seed} view={view}", Rules(config)),
        (None, layout) => {
            let layout = layout.expect("a game without a seed was loaded");
            format!("load {layout} cascade={}{} view={view}", config.cascade.word(), start(config))
        }
    };
    let moves = game.history().map(|(action, cell)| {
        let (x, y) = config.size.xy(cell);
        format!("{action} {x} {y} view=none")
    });
    let name = name.map_or(String::new(), |name| format!(" game={name}"));
    [begin].into_iter().chain(moves).chain(["show".into()]).map(move |line| line + &name)
}

fn start(config: &Config) -> String {
    config
        .start
        .map(|cell| config.size.xy(cell))
        .map_or(String::new(), |(x, y)| format!(" start={x},{y}"))
}
