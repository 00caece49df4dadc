//! `--session`: a file that keeps the games from one run to the next. Runs take turns to use it.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::session_content::{Content, PlayerOptions};
use crate::cli::console::warn;
use crate::files;
use crate::protocol::{Engine, Host};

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
