//! `--record`: the exchange as a transcript that a fresh engine can run again.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::cli::console::warn;
use crate::error;
use crate::error::excerpt;
use crate::files::{Kind, TRANSCRIPT};
use crate::notation::Labels;
use crate::protocol::transcript::REFUSED;
use crate::protocol::{Command, Engine, Guard, Host, Line, Reply, encode, transcript};

pub struct Record {
    path: PathBuf,
    kind: Kind<'static>,
    /// `None` while the path still has an older transcript, which stays until we have a new one.
    file: Option<File>,
    /// The text that is not written yet.
    waiting: Vec<u8>,
    written_bytes: usize,
}

impl Record {
    /// The transcript begins with the games that the host already has from its `session` file.
    pub fn create(path: &Path, session: Option<&Path>, host: &mut Host) -> Result<Self> {
        let kind = Kind { is_private: matches!(host, Host::Guarded { .. }), ..TRANSCRIPT };
        kind.check(path, session.as_slice())?;
        let file = (!path.is_file()).then(|| kind.write(path, b"")).transpose()?;
        let waiting = match host.engine().save_all() {
            games if games.is_empty() => Vec::new(),
            games => transcript::of_script("The games so far", games.into_iter()).into(),
        };
        Ok(Self { path: path.into(), kind, file, waiting, written_bytes: 0 })
    }

    /// A transcript that has only the lines that are added to it.
    pub fn in_new_file(path: PathBuf) -> Result<Self> {
        let file = Some(File::create_new(&path)?);
        Ok(Self { path, kind: TRANSCRIPT, file, waiting: Vec::new(), written_bytes: 0 })
    }

    /// Adds a line that got no reply.
    pub fn add_comment(&mut self, line: &[u8]) {
        transcript::record(line, None, None, &mut self.waiting);
    }

    /// Adds a line and its reply. A plain engine would answer an untrusted player differently, so
    /// that player's `new` is written as the game that it got, and its refused lines as comments.
    pub fn add(
        &mut self,
        line: &[u8],
        request: &Line,
        reply: &error::Result<Reply>,
        host: &mut Host,
    ) {
        let is_guarded = matches!(host, Host::Guarded { .. });
        let implied = match reply {
            Err(error) if is_guarded => {
                let line = excerpt(&String::from_utf8_lossy(line));
                return self.add_comment(format!("{REFUSED}{line}': {error}").as_bytes());
            }
            Ok(_) if is_guarded && Guard::asks_for_board(request).is_some() => {
                let begin = host.engine().save_all().into_iter().take(1);
                return self.waiting.extend(transcript::of_script("The next game", begin).bytes());
            }
            _ => implied_option(host.engine(), request, reply),
        };
        let mut json = Vec::new();
        encode(reply, request.tags, &mut json);
        transcript::record(line, implied.as_deref(), Some(&json), &mut self.waiting);
    }

    pub fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.waiting);
        match &mut self.file {
            // The cause is kept as text, since a broken pipe here must not pass for a reader that has left.
            Some(file) => file
                .write_all(&text)
                .map_err(|error| anyhow!("cannot write the transcript: {error}"))?,
            None if text.is_empty() => {}
            None => self.file = Some(self.kind.write(&self.path, &text)?),
        }
        let fitted = self.written_bytes <= transcript::MAX_BYTES;
        self.written_bytes = self.written_bytes.saturating_add(text.len());
        if fitted && self.written_bytes > transcript::MAX_BYTES {
            warn("the transcript is now too large for `minewire check` to read");
        }
        Ok(())
    }
}

/// An option that the line did not give, but that another engine needs to give the same reply.
fn implied_option(engine: &Engine, line: &Line, reply: &error::Result<Reply>) -> Option<String> {
    let request = engine.parse(line).ok()?;
    match (&request.command, reply) {
        (Command::New { seed: None, .. }, Ok(Reply::State(state))) => {
            Some(format!("seed={}", state.seed.as_ref()?))
        }
        // A position has no game to take its labels from, so it has taken those of the host.
        (Command::Ask { position: Some(_), .. }, _) if request.notation.is_none() => {
            (engine.notation(&request) == Labels::A1.into()).then(|| "labels=a1".into())
        }
        _ => None,
    }
}
