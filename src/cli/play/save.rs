//! Saving the console's game. A save replaces only an earlier save of the same game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::explain::{Wording, say};
use crate::files::Kind;
use crate::game::Game;

const DEFAULT_NAME: &str = "minewire-save";
const TITLE: &str = "# A game saved by minewire play";

/// Where one game is saved.
#[derive(Default)]
pub struct SaveFile {
    path: Option<PathBuf>,
    /// The game's script when it was last saved or resumed. Its moves may have been undone since.
    script: Vec<String>,
}

impl SaveFile {
    pub fn resumed(path: &Path, game: &Game) -> Self {
        Self { path: Some(path.into()), script: game.save() }
    }

    /// Saves under `name`, or else where the game was last saved, or else under a free default name.
    pub fn save(&mut self, game: &Game, name: Option<PathBuf>, wording: Wording) -> Result<&Path> {
        let script = game.save();
        let is_same_game = |content: &[u8]| {
            let Ok(old) = Game::restore(content).map(|old| old.save()) else { return false };
            // Every script ends with `show`.
            let is_earlier = script.starts_with(&old[..old.len() - 1]);
            content.starts_with(TITLE.as_bytes()) && (is_earlier || old == self.script)
        };
        let is_free = |path: &PathBuf| {
            let is_ours = |content: Vec<u8>| content.is_empty() || is_same_game(&content);
            !path.exists() || path.is_file() && std::fs::read(path).is_ok_and(is_ours)
        };
        let numbered = (2..).map(|number| format!("{DEFAULT_NAME}-{number}.txt"));
        let defaults = [format!("{DEFAULT_NAME}.txt")].into_iter().chain(numbered);
        let path = match name {
            Some(path) => Some(path).filter(is_free),
            None => self.path.clone().into_iter().chain(defaults.map(PathBuf::from)).find(is_free),
        };
        let path = path.context(say!(
            wording,
            "that file holds something else, or another game. Give another name.",
            "这个文件里是别的内容或另一局游戏，请换一个文件名。"
        ))?;
        let text = format!("{TITLE}\n{}\n", script.join("\n"));
        Kind::new("a save of this game", &is_same_game).write(&path, text.as_bytes())?;
        self.script = script;
        Ok(self.path.insert(path))
    }
}
