//! What a session file holds, and how it is checked. `protocol.md` describes the format.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::deal::Setup;
use crate::formats::decode;
use crate::protocol::{Engine, Line, Permissions};
use crate::rng::fnv1a;

const FORMAT: &str = "minewire-session";
const VERSION: u32 = 1;
/// A file that does not name the format within this many bytes is refused without reading on.
const HEAD_BYTES: u64 = 1024;

/// The options of `--player`. Every run on one file must have the same.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayerOptions {
    game: String,
    seed: Option<String>,
    allow: Vec<String>,
}

impl PlayerOptions {
    pub fn new(setup: Setup, seed: &Option<String>, allow: &Permissions) -> Self {
        let allow = allow.0.iter().map(|&word| word.into()).collect();
        Self { game: setup.to_string(), seed: seed.clone(), allow }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Content {
    format: String,
    version: u32,
    pub player: Option<PlayerOptions>,
    /// How many games the player has been dealt.
    pub dealt: u64,
    /// The lines that rebuild every game. Under this name, `minewire review` can read them too.
    pub script: Vec<String>,
    checksum: String,
}

impl Content {
    pub fn new(player: Option<PlayerOptions>, dealt: u64, script: Vec<String>) -> Self {
        let checksum = checksum(dealt, &script);
        Self { format: FORMAT.into(), version: VERSION, player, dealt, script, checksum }
    }

    pub fn read(mut file: impl Read, player: Option<PlayerOptions>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let mut bytes = Vec::new();
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Ok(Self::new(player, 0, Vec::new()));
        }
        ensure!(decode(&bytes).contains(&format!("\"{FORMAT}\"")), "it is not a session file");
        file.read_to_end(&mut bytes)?;
        let text = decode(&bytes);
        let Versioned { version } = serde_json::from_str(&text).context("it is damaged")?;
        ensure!(version <= VERSION, "a newer release of minewire made it");
        let content: Self = serde_json::from_str(&text).context("it is damaged")?;
        let is_whole = content.checksum == checksum(content.dealt, &content.script);
        ensure!(is_whole, "it is damaged: its games do not match its checksum");
        match (&content.player, player) {
            (Some(_), None) => bail!("it was made with --player"),
            (None, Some(_)) => bail!("it was made without --player"),
            (Some(old), Some(new)) => {
                ensure!(old.game == new.game, "it was made with another --game: {:?}", old.game);
                ensure!(
                    old.allow == new.allow,
                    "it was made with another --allow: {:?}",
                    old.allow.join(",")
                );
                // The old seed is not shown, since a chat's player may see this message.
                ensure!(old.seed == new.seed, "it was made with another --seed");
            }
            (None, None) => {}
        }
        Ok(content)
    }

    /// Rebuilds the games in an engine.
    pub fn restore(&self, engine: &mut Engine) -> Result<()> {
        for line in self.script.iter().filter_map(|line| Line::read(line.as_bytes())) {
            engine.run_line(&line).context("a game is damaged")?;
        }
        Ok(())
    }
}

fn checksum(dealt: u64, script: &[String]) -> String {
    format!("{:016x}", fnv1a(format!("{dealt}\n{}", script.join("\n")).as_bytes()))
}
