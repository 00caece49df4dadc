//! `--session`: a file that keeps the games from one run to the next. Runs take turns to use it.
//! `protocol.md` describes the format.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use serde::{Deserialize, Serialize};

use crate::cli::console::warn;
use crate::deal::Setup;
use crate::files;
use crate::formats::decode;
use crate::protocol::{Engine, Host, Line, Permissions};
use crate::rng::fnv1a;

const RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// It holds the file's lock for as long as it lives, so runs that overlap take turns.
pub struct SessionFile {
    path: PathBuf,
    file: File,
    content: Content,
}

impl SessionFile {
    pub fn open(path: &Path, player: Option<PlayerOptions>) -> Result<Self> {
        let open = || {
            let file = wait_for_turn(path)?;
            anyhow::Ok(Self { path: path.into(), content: Content::read(&file, player)?, file })
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn dealt(&self) -> u64 {
        self.content.dealt
    }

    pub fn lines(&self) -> usize {
        self.content.script.len()
    }

    pub fn restore(&self, engine: &mut Engine) -> Result<()> {
        self.content.restore(engine).with_context(|| format!("cannot use {}", self.path.display()))
    }

    /// Replaces the file if any game has changed.
    pub fn save(self, host: &mut Host) -> Result<Self> {
        let Self { path, file, content: old } = self;
        let content = Content::new(old.player, host.dealt(), host.engine().save_all());
        if (content.dealt, &content.script) == (old.dealt, &old.script) {
            return Ok(Self { path, file, content });
        }
        let text = serde_json::to_string_pretty(&content)? + "\n";
        let file =
            files::replace(&path, file, true, |_, mut new| Ok(new.write_all(text.as_bytes())?))
                .with_context(|| {
                    format!("cannot save {}, so the last commands are not kept", path.display())
                })?;
        Ok(Self { path, file, content })
    }
}

/// Opens the file, or creates it empty, and waits for its lock.
fn wait_for_turn(path: &Path) -> Result<File> {
    let mut must_warn = io::stderr().is_terminal();
    loop {
        let file = match files::open_locked(path, &mut files::read_or_create()) {
            Err(error) if files::is_busy(&error) => {
                if must_warn {
                    warn(format_args!("waiting for another run that is using {}", path.display()));
                    must_warn = false;
                }
                std::thread::sleep(RETRY_INTERVAL);
                continue;
            }
            opened => opened?,
        };
        ensure!(file.metadata()?.is_file(), "it is not a plain file");
        files::require_lock(&file)?;
        // The run before this one may have put a new file in its place.
        if Handle::from_path(path)? == Handle::from_file(file.try_clone()?)? {
            return Ok(file);
        }
    }
}

const FORMAT: &str = "minewire-session";
const VERSION: u32 = 1;
/// A file that does not name the format within this many bytes is refused without reading on.
const HEAD_BYTES: u64 = 1024;

/// The options of `--player`. Every run on one file must have the same game and seed.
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
        match (&content.player, &player) {
            (Some(_), None) => bail!("it was made with --player"),
            (None, Some(_)) => bail!("it was made without --player"),
            (Some(old), Some(new)) => {
                ensure!(old.game == new.game, "it was made with another --game: {:?}", old.game);
                // The old seed is not shown, since a chat's player may see this message.
                ensure!(old.seed == new.seed, "it was made with another --seed");
            }
            (None, None) => {}
        }
        Ok(Self { player, ..content })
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
    let mut text = script.join("\n");
    text.insert_str(0, &format!("{dealt}\n"));
    format!("{:016x}", fnv1a(text.as_bytes()))
}
