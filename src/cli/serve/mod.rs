//! The engine on standard input and output.

pub mod inbox;
mod prompt;
mod record;
pub mod session;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::inbox::Reporter;
use self::prompt::Prompt;
use self::record::Record;
use self::session::{PlayerOptions, SessionFile};
use super::console::{self, COULD_NOT_RUN, warn};
use super::options;
use crate::deal::Setup;
use crate::error::{self, Error, error};
use crate::explain::Language;
use crate::protocol::{
    Access, Engine, Host, LIMITS, Line, Lines, Permissions, Reply, UTF16_ADVICE, encode, is_utf16,
};

/// Replies are held back while more input is at hand, up to about the size of a pipe.
const BATCH_BYTES: usize = 60_000;
const SESSION_BATCH_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// Stop at the first command that fails, and exit with status 1
    #[arg(long)]
    strict: bool,
    /// Talk with a person: take words such as 'open b4', and answer in text instead of JSON
    #[arg(long)]
    text: bool,
    /// With --text: the language, en for English or zh for Chinese
    #[arg(long, requires = "text")]
    lang: Option<Language>,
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
    if io::stdin().is_terminal() && !arguments.text {
        warn("this speaks JSON. For people, there are 'minewire --text' and 'minewire play'.");
    }
    let mut prompt = server.is_interactive.then(Prompt::new).transpose()?;
    let mut lines = Lines::new(io::stdin(), LIMITS.line_bytes);
    let mut status = ExitCode::SUCCESS;
    for number in 1_u64.. {
        let has_line = lines.fetch(|| server.session.is_some() && is_input_ready());
        if !has_line.context("cannot read standard input")? {
            server.flush()?;
            server.replies.shrink_to(4 * BATCH_BYTES);
        } else if server.replies.len() > server.batch_bytes() {
            server.flush()?;
        }
        let next = match &mut prompt {
            Some(prompt) => prompt.next(),
            None => lines.next(),
        };
        let Some(line) = next.context("cannot read standard input")? else { break };
        if number == 1 && is_utf16(line) {
            server.print(&Err(error!(BadLine, "{UTF16_ADVICE}")), None);
            status = ExitCode::from(COULD_NOT_RUN);
            break;
        }
        let refusal = match server.language {
            Some(language) => server.answer_person(line, language)?,
            None => server.answer(line)?,
        };
        if let Some(error) = refusal.filter(|_| arguments.strict) {
            server.flush()?;
            warn(format_args!("line {number}: {error}"));
            return Ok(ExitCode::FAILURE);
        } else if server.host.engine().has_quit() {
            break;
        }
    }
    server.flush().map(|()| status)
}

/// Whether reading standard input would not make us wait.
#[cfg(unix)]
fn is_input_ready() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

#[cfg(not(unix))]
fn is_input_ready() -> bool {
    let metadata = same_file::Handle::stdin().and_then(|input| input.as_file().metadata());
    metadata.is_ok_and(|metadata| metadata.is_file())
}

struct Server {
    host: Host,
    /// Under `--text`, its language, and whether a person is typing at a terminal.
    language: Option<Language>,
    is_interactive: bool,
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
        let create = |path| Record::create(path, arguments.session.as_deref(), &mut host);
        let record = arguments.record.as_deref().map(create).transpose()?;
        let language = arguments.text.then(|| arguments.lang.unwrap_or_default());
        let is_interactive = arguments.text && console::is_interactive();
        Ok(Self { host, language, is_interactive, replies: Vec::new(), session, record, reporter })
    }

    /// Runs a line, and prints its reply. Returns the error, if the line was refused.
    #[inline]
    fn answer(&mut self, line: &[u8]) -> Result<Option<Error>> {
        let Some(request) = Line::read(line) else {
            self.record.iter_mut().for_each(|record| record.add_comment(line));
            return Ok(None);
        };
        let reply = match &mut self.reporter {
            Some(reporter) => reporter.run(line, &request, &mut self.host)?,
            None => self.host.run(&request),
        };
        self.print(&reply, Some(&request));
        if let Some(record) = &mut self.record {
            record.add(line, &request, &reply, &mut self.host);
        }
        Ok(reply.err())
    }

    fn answer_person(&mut self, typed: &[u8], language: Language) -> Result<Option<Error>> {
        if Line::read(typed).is_none() {
            return self.answer(typed);
        }
        let line = match self.host.translate(typed, language) {
            Ok(line) => line,
            Err(error) => {
                self.print(&Err(error.clone()), None);
                return Ok(Some(error));
            }
        };
        let needs_no_game =
            ["new", "help", "hello", "quit"].iter().any(|name| line.starts_with(name.as_bytes()));
        if self.host.lacks_game() && !needs_no_game {
            let printed = self.replies.len();
            self.answer(b"new")?;
            self.replies.truncate(printed);
        }
        self.answer(&line)
    }

    #[inline]
    fn print(&mut self, reply: &error::Result<Reply>, line: Option<&Line>) {
        let Some(language) = self.language else {
            let tags = line.map(|line| line.tags).unwrap_or_default();
            return encode(reply, tags, &mut self.replies);
        };
        let text = self.host.answer(line, reply, language, !self.is_interactive);
        let text = if self.is_interactive { prompt::decorate(&text) } else { text };
        self.replies.extend((text + "\n").as_bytes());
    }

    /// Each flush rewrites the whole session file, so a larger file gets larger batches.
    fn batch_bytes(&self) -> usize {
        let Some(session) = &self.session else { return BATCH_BYTES };
        SESSION_BATCH_BYTES * (1 + session.lines() / 2000).min(32)
    }

    /// The files go first, so that a reply that anyone has seen is in them even if we are killed.
    fn flush(&mut self) -> Result<()> {
        if let Some(session) = self.session.take_if(|_| !self.replies.is_empty()) {
            self.session = Some(session.save(&mut self.host)?);
        }
        self.record.as_mut().map_or(Ok(()), Record::flush)?;
        self.reporter.as_mut().map_or(Ok(()), Reporter::flush)?;
        match self.is_interactive {
            // It drops the colours if NO_COLOR is set.
            true => anstream::stdout().write_all(&self.replies)?,
            false => io::stdout().write_all(&self.replies)?,
        }
        self.replies.clear();
        Ok(())
    }
}
