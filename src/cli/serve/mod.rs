//! The engine on standard input and output.

pub mod inbox;
mod record;
pub mod session;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::inbox::Reporter;
use self::record::Record;
use self::session::{PlayerOptions, SessionFile};
use super::console::{COULD_NOT_RUN, warn};
use super::options;
use crate::deal::Setup;
use crate::error;
use crate::error::error;
use crate::protocol::{
    Access, Engine, Host, LIMITS, Line, Lines, Permissions, Reply, Tags, UTF16_ADVICE, as_text,
    encode, is_utf16,
};

/// Replies are held back while more input is at hand, up to about the size of a pipe.
const BATCH_BYTES: usize = 60_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Stop at the first command that fails, and exit with status 1
    #[arg(long)]
    strict: bool,
    /// Print each reply as text for people, instead of as JSON
    #[arg(long)]
    text: bool,
    /// Keep the games in FILE from one run to the next
    #[arg(long, value_name = "FILE")]
    session: Option<PathBuf>,
    /// Write the commands and replies to FILE, as a transcript for `minewire check`. It replaces only an earlier transcript
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let a player whom you do not trust play the game in --game, without showing them the mines
    #[arg(long, requires = "game")]
    player: bool,
    /// With --player: the board and its rules, written as for `new` but without a seed, such as 'expert noguess=on'
    #[arg(long, requires = "player")]
    game: Option<Setup>,
    /// With --player: the first game's seed. Later games get SEED:2, SEED:3 and so on
    #[arg(long, requires = "player", value_parser = options::seed)]
    seed: Option<String>,
    #[arg(long, requires = "player", value_name = "WORDS", help = options::allow_help(Access::Casual), value_parser = |words: &str| Permissions::parse(words, Access::Casual))]
    allow: Option<Permissions>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut server = Server::start(arguments)?;
    if io::stdin().is_terminal() {
        warn(
            "type 'new 9 9 10', then 'reveal 4 4' or 'help'. For the console game, run 'minewire play'.",
        );
    }
    let mut lines = Lines::new(io::stdin().lock(), LIMITS.line_bytes);
    let mut status = ExitCode::SUCCESS;
    for number in 1_u64.. {
        if !lines.has_line() || server.is_batch_full() {
            server.flush()?;
        }
        let Some(line) = lines.next().context("cannot read standard input")? else { break };
        if number == 1 && is_utf16(line) {
            server.print(&Err(error!(BadLine, "{UTF16_ADVICE}")), None);
            status = ExitCode::from(COULD_NOT_RUN);
            break;
        }
        let Some(request) = Line::read(line) else {
            server.record.iter_mut().for_each(|record| record.add_comment(line));
            continue;
        };
        let reply = match &mut server.reporter {
            Some(reporter) => reporter.run(line, &request, &mut server.host)?,
            None => server.host.run(&request),
        };
        server.print(&reply, Some(&request));
        if let Some(record) = &mut server.record {
            record.add(line, &request, &reply, &mut server.host);
        }
        match reply {
            Err(error) if arguments.strict => {
                server.flush()?;
                warn(format_args!("line {number}: {error}"));
                return Ok(ExitCode::FAILURE);
            }
            Ok(Reply::Done(_)) if server.host.engine().has_quit() => break,
            _ => {}
        }
    }
    server.flush().map(|()| status)
}

struct Server {
    host: Host,
    is_text: bool,
    /// The replies that are not written yet.
    replies: Vec<u8>,
    session: Option<SessionFile>,
    record: Option<Record>,
    reporter: Option<Reporter>,
}

impl Server {
    fn start(arguments: &Arguments) -> Result<Self> {
        let reporter = Reporter::connect()?;
        let (seed, allow) = (arguments.seed.clone(), arguments.allow.clone().unwrap_or_default());
        let player = arguments.game.map(|setup| PlayerOptions::new(setup, &seed, &allow));
        let session =
            arguments.session.as_deref().map(|path| SessionFile::open(path, player)).transpose()?;
        let mut host = match arguments.game {
            Some(setup) => {
                Host::guarded(setup, seed, allow, session.as_ref().map_or(0, SessionFile::dealt))?
            }
            None => Host::Trusted(Engine::new()),
        };
        if let Some(session) = &session {
            session.restore(host.engine())?;
        }
        let record = arguments
            .record
            .as_deref()
            .map(|path| Record::create(path, arguments.session.as_deref(), &mut host))
            .transpose()?;
        Ok(Self { host, is_text: arguments.text, replies: Vec::new(), session, record, reporter })
    }

    #[inline]
    fn print(&mut self, reply: &error::Result<Reply>, request: Option<&Line>) {
        if self.is_text {
            let notation = request.map(|request| self.host.notation(request)).unwrap_or_default();
            self.replies.extend((as_text(reply, notation) + "\n").as_bytes());
        } else {
            encode(
                reply,
                request.map_or(Tags::default(), |request| request.tags),
                &mut self.replies,
            );
        }
    }

    /// Each flush rewrites the whole session file, so a larger file gets larger batches.
    fn is_batch_full(&self) -> bool {
        self.replies.len()
            > BATCH_BYTES + self.session.as_ref().map_or(0, |session| 200 * session.lines())
    }

    /// The files go first, so that a reply that anyone has seen is in them even if we are killed.
    fn flush(&mut self) -> Result<()> {
        if let Some(session) = self.session.take() {
            self.session = Some(if self.replies.is_empty() {
                session
            } else {
                session.save(&mut self.host)?
            });
        }
        self.record.as_mut().map_or(Ok(()), Record::flush)?;
        self.reporter.as_mut().map_or(Ok(()), Reporter::flush)?;
        io::stdout().write_all(&self.replies)?;
        self.replies.clear();
        self.replies.shrink_to(4 * BATCH_BYTES);
        Ok(())
    }
}
