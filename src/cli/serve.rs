//! The engine on standard input and output.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::console::{COULD_NOT_RUN, warn};
use super::options;
use crate::deal::Setup;
use crate::error::error;
use crate::files;
use crate::protocol::{
    Access, Answered, Engine, GuardedEngine, LIMITS, Lines, Permissions, Request, UTF16_ADVICE,
    is_utf16, transcript,
};

/// Replies are held back while more input is at hand, up to about the size of a pipe.
const BATCH_BYTES: usize = 60_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Stop at the first error, with status 1
    #[arg(long)]
    strict: bool,
    /// Write the exchange over FILE, as a transcript for `minewire check`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Serve a player who is not trusted: deal the boards of --game, and disclose no mine
    #[arg(long, requires = "game", conflicts_with = "record")]
    player: bool,
    /// With --player: the words of `new`, less the seed, such as 'expert noguess=on'
    #[arg(long, requires = "player")]
    game: Option<Setup>,
    /// With --player: the first game's seed. Later games get SEED:2, SEED:3 and so on
    #[arg(long, requires = "player", value_parser = options::seed)]
    seed: Option<String>,
    /// With --player: also allow any of analyze, evaluate, sample, hint, auto, undo, review and deep (for effort=deep), with commas between
    #[arg(long, requires = "player", value_name = "WORDS", value_parser = |words: &str| Permissions::parse(words, Access::Casual))]
    allow: Option<Permissions>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let record = arguments.record.as_deref().map(create_record).transpose()?;
    let mut output =
        Output { replies: Vec::new(), transcript: Vec::new(), record, recorded_bytes: 0 };
    if io::stdin().is_terminal() {
        warn(
            "type 'new 9 9 10', then 'reveal 4 4' or 'help'. For the console game, run 'minewire play'.",
        );
    }
    let mut lines = Lines::new(io::stdin().lock(), LIMITS.line_bytes);
    let mut open = Engine::new();
    let mut guarded = arguments.game.map(|setup| {
        GuardedEngine::new(
            setup,
            arguments.seed.clone(),
            arguments.allow.clone().unwrap_or_default(),
        )
    });
    let mut engine = |request: &Request, out: &mut Vec<u8>| match &mut guarded {
        Some(guarded) => guarded.answer(request, out),
        None => open.answer(request, out),
    };
    let mut status = ExitCode::SUCCESS;
    for number in 1_u64.. {
        if !lines.has_line() || output.replies.len() > BATCH_BYTES {
            output.flush()?;
        }
        let Some(line) = lines.next().context("cannot read standard input")? else { break };
        if number == 1 && is_utf16(line) {
            engine(&Request::unreadable(error!(BadLine, "{UTF16_ADVICE}")), &mut output.replies);
            status = ExitCode::from(COULD_NOT_RUN);
            break;
        }
        match output.answer(&mut engine, line) {
            Some(Answered::Quit) => break,
            Some(Answered::Failed(error)) if arguments.strict => {
                output.flush()?;
                warn(format_args!("line {number}: {error}"));
                return Ok(ExitCode::FAILURE);
            }
            _ => {}
        }
    }
    output.flush().map(|()| status)
}

struct Output {
    replies: Vec<u8>,
    transcript: Vec<u8>,
    record: Option<File>,
    recorded_bytes: usize,
}

impl Output {
    fn answer(
        &mut self,
        engine: &mut impl FnMut(&Request, &mut Vec<u8>) -> Answered,
        line: &[u8],
    ) -> Option<Answered> {
        let start = self.replies.len();
        let outcome = Request::read(line).map(|request| engine(&request, &mut self.replies));
        if self.record.is_some() {
            let answer = outcome.as_ref().map(|outcome| (outcome, &self.replies[start..]));
            transcript::record(line, answer, &mut self.transcript);
        }
        outcome
    }

    /// The record goes first, so that a reply that anyone has seen is in it even if we are killed.
    fn flush(&mut self) -> Result<()> {
        if let Some(record) = &mut self.record {
            record
                .write_all(&self.transcript)
                .map_err(|error| anyhow::anyhow!("cannot write the record: {error}"))?;
            let fitted = self.recorded_bytes <= transcript::MAX_BYTES;
            self.recorded_bytes = self.recorded_bytes.saturating_add(self.transcript.len());
            if fitted && self.recorded_bytes > transcript::MAX_BYTES {
                warn("the record is now larger than `minewire check` reads");
            }
        }
        io::stdout().write_all(&self.replies)?;
        for buffer in [&mut self.replies, &mut self.transcript] {
            buffer.clear();
            buffer.shrink_to(4 * BATCH_BYTES);
        }
        Ok(())
    }
}

/// Empties the file only once it is known to be ours alone.
fn create_record(path: &Path) -> Result<File> {
    let create = || {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        if file.metadata()?.is_file() {
            let ours = Handle::from_file(file.try_clone()?)?;
            let mut streams = [Handle::stdin(), Handle::stdout()].into_iter().flatten();
            ensure!(
                streams.all(|stream| stream != ours),
                "it is also the input or the output: record to another file"
            );
            files::lock(&file)?;
            file.set_len(0)?;
        }
        Ok(file)
    };
    create().with_context(|| format!("cannot record to {}", path.display()))
}
