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
use crate::entropy::nth_seed;
use crate::error::{Error, error};
use crate::files;
use crate::game::Game;
use crate::protocol::reply::encode;
use crate::protocol::{
    Access, Engine, LIMITS, Lines, Permissions, Reply, Request, Session, UTF16_ADVICE, grant,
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
    #[arg(long, requires = "player", value_name = "WORDS", help = options::allow_help(Access::Casual), value_parser = |words: &str| grant(words, Access::Casual))]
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
    let mut host = Host::new(arguments)?;
    let mut status = ExitCode::SUCCESS;
    for number in 1_u64.. {
        if !lines.has_line() || output.replies.len() > BATCH_BYTES {
            output.flush()?;
        }
        let Some(line) = lines.next().context("cannot read standard input")? else { break };
        if number == 1 && is_utf16(line) {
            encode(
                &Err(error!(BadLine, "{UTF16_ADVICE}")),
                Default::default(),
                &mut output.replies,
            );
            status = ExitCode::from(COULD_NOT_RUN);
            break;
        }
        let Some(request) = Request::read(line) else {
            output.record(line, None);
            continue;
        };
        let (start, reply) = (output.replies.len(), host.run(&request));
        encode(&reply, request.tags, &mut output.replies);
        output.record(line, Some(start));
        match reply {
            Err(error) if arguments.strict => {
                output.flush()?;
                warn(format_args!("line {number}: {error}"));
                return Ok(ExitCode::FAILURE);
            }
            Ok(Reply::Done(_)) if host.has_quit() => break,
            _ => {}
        }
    }
    output.flush().map(|()| status)
}

/// Who answers the lines.
enum Host {
    Trusted(Engine),
    /// Under `--player`. Each `new` deals the next game of the series that `seed` begins.
    Guarded {
        session: Session,
        setup: Setup,
        seed: Option<String>,
        games: u64,
    },
}

impl Host {
    fn new(arguments: &Arguments) -> Result<Self> {
        let Some(setup) = arguments.game else { return Ok(Self::Trusted(Engine::new())) };
        let permissions = arguments.allow.clone().unwrap_or_default();
        let session = Session::new(permissions, Some(setup.check()?.size));
        Ok(Self::Guarded { session, setup, seed: arguments.seed.clone(), games: 0 })
    }

    fn run(&mut self, request: &Request) -> Result<Reply, Error> {
        match self {
            Self::Trusted(engine) => engine.run(request, None, None),
            Self::Guarded { session, setup, seed, games } => {
                let Some(view) = Session::asks_for_board(request) else {
                    return session.run(request, None);
                };
                *games += 1;
                Ok(session.deal(Game::new(*setup, &nth_seed(seed.as_deref(), *games)?)?, view))
            }
        }
    }

    fn has_quit(&self) -> bool {
        match self {
            Self::Trusted(engine) => engine.has_quit(),
            Self::Guarded { session, .. } => session.engine.has_quit(),
        }
    }
}

struct Output {
    replies: Vec<u8>,
    transcript: Vec<u8>,
    record: Option<File>,
    recorded_bytes: usize,
}

impl Output {
    /// Adds a line to the transcript, with the reply that begins at `reply_start`, if it got one.
    fn record(&mut self, line: &[u8], reply_start: Option<usize>) {
        if self.record.is_some() {
            let reply = reply_start.map(|start| &self.replies[start..]);
            transcript::record(line, reply, &mut self.transcript);
        }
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
