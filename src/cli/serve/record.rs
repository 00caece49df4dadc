//! `--record`: the exchange as a transcript that a fresh engine can run again.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use same_file::Handle;

use crate::cli::console::warn;
use crate::error::{self, excerpt};
use crate::files;
use crate::protocol::reply::encode;
use crate::protocol::{Engine, Host, Reply, Request, Session, transcript};

pub struct Record {
    file: File,
    /// The text that is not written yet.
    waiting: Vec<u8>,
    written_bytes: usize,
}

impl Record {
    /// The transcript begins with the games that `engine` already has from a session file.
    pub fn create(path: &Path, engine: &Engine) -> Result<Self> {
        let file = create(path).with_context(|| format!("cannot record to {}", path.display()))?;
        let waiting = match engine.save_all() {
            games if games.is_empty() => Vec::new(),
            games => transcript::of_script("The games so far", games.into_iter()).into(),
        };
        Ok(Self { file, waiting, written_bytes: 0 })
    }

    /// Adds a line that got no reply.
    pub fn add_comment(&mut self, line: &[u8]) {
        transcript::record(line, None, &mut self.waiting);
    }

    /// Adds a line and its reply. A plain engine would answer an untrusted player differently, so
    /// that player's `new` is written as the game that it got, and its refused lines as comments.
    pub fn add(
        &mut self,
        line: &[u8],
        request: &Request,
        reply: &error::Result<Reply>,
        host: &mut Host,
    ) {
        let is_guarded = matches!(host, Host::Guarded { .. });
        match reply {
            Err(error) if is_guarded => {
                let line = excerpt(&String::from_utf8_lossy(line));
                self.add_comment(format!("# Refused '{line}': {error}").as_bytes());
            }
            Ok(_) if is_guarded && Session::asks_for_board(request).is_some() => {
                let begin = host.engine().save_all().into_iter().take(1);
                self.waiting.extend(transcript::of_script("The next game", begin).as_bytes());
            }
            _ => {
                let mut json = Vec::new();
                encode(reply, request.tags, &mut json);
                transcript::record(line, Some(&json), &mut self.waiting);
            }
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.waiting);
        // The cause is kept as text, since a broken pipe here must not pass for a reader that has left.
        self.file
            .write_all(&text)
            .map_err(|error| anyhow!("cannot write the transcript: {error}"))?;
        let fitted = self.written_bytes <= transcript::MAX_BYTES;
        self.written_bytes = self.written_bytes.saturating_add(text.len());
        if fitted && self.written_bytes > transcript::MAX_BYTES {
            warn("the transcript is now too large for `minewire check` to read");
        }
        Ok(())
    }
}

/// Empties the file only once it is known to be ours alone.
fn create(path: &Path) -> Result<File> {
    let file = files::open_locked(path, File::options().write(true).create(true).truncate(false))?;
    if file.metadata()?.is_file() {
        let ours = Handle::from_file(file.try_clone()?)?;
        let mut streams = [Handle::stdin(), Handle::stdout()].into_iter().flatten();
        ensure!(
            streams.all(|stream| stream != ours),
            "it is also the input or the output: record to another file"
        );
        file.set_len(0)?;
    }
    Ok(file)
}
