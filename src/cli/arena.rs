//! `minewire arena`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

use super::console::{Pace, progress_bar, warn};
use super::options::Boards;
use super::{options, report};
use crate::arena;
use crate::arena::{
    Entrant, Hypotheses, Match, ResultWriter, ResultsFile, Resume, SavedGames, Sprt, Tally,
    Transcripts, Watcher,
};
use crate::files;
use crate::keyword::one_of;
use crate::process::Jail;
use crate::protocol::{Access, Permissions};
use crate::rng::fresh_seed;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// The command line that starts a bot, or builtin:random, builtin:simple, builtin:fast, builtin:strong or builtin:deep. Write NAME=BOT to give it a name
    #[arg(long = "bot", value_name = "BOT", required_unless_present = "folder", num_args = 1..)]
    bots: Vec<Entrant>,
    /// Each folder in DIR is a bot of that name, and is started by its file named run. These bots are confined, and play secret boards
    #[arg(long = "bots", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// With --bots: do not confine the bots. They can then do all that your account can
    #[arg(long, requires = "folder")]
    trust: bool,
    /// With off, no guess loses, and each game scores the chance that all its guesses were safe. That needs far fewer games
    #[arg(long, value_name = "on|off", default_value = "on", value_parser = options::on_or_off, action = clap::ArgAction::Set)]
    luck: bool,
    /// Compare two bots, and stop as soon as it is clear whether the first one's win rate is higher by LOW or by HIGH percentage points
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    #[arg(long, value_name = "WORDS", help = options::allow_help(Access::Help), value_parser = |words: &str| Permissions::parse(words, Access::Help))]
    allow: Option<Permissions>,
    /// Keep each bot's standard error in DIR
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    /// How long a bot may take to send its next command. If it takes longer, it forfeits (loses) the game
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,
    /// How much time a bot may use for one whole game before it forfeits
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    game_time: Option<Duration>,
    /// Add each result to FILE, and do not play the games that FILE already has
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// With --results: play the forfeited games again
    #[arg(long, requires = "results")]
    replay_forfeits: bool,
    /// With --results: continue even though a bot's files have changed
    #[arg(long, requires = "results")]
    mix_versions: bool,
    /// Judge every move, and say why each bot loses
    #[arg(long)]
    review: bool,
    /// Keep lost games in DIR, as transcripts
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    /// With --transcripts: keep won games too
    #[arg(long, requires = "transcripts")]
    keep_wins: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(mut arguments: Arguments) -> Result<ExitCode> {
    let (mut bots, mut seeds) = (std::mem::take(&mut arguments.bots), arguments.boards.seeds());
    // Each job holds several pipes to each bot. If this fails, a bot's start will say so.
    let _ = rlimit::increase_nofile_limit(1 << 16);
    let mut homes = None;
    if let Some(folder) = &arguments.folder {
        let found = Entrant::all_in(folder);
        bots.extend(found.with_context(|| format!("cannot use {}", folder.display()))?);
        if seeds.salt.is_none() {
            let kept = arguments.results.as_deref().and_then(ResultsFile::salt_in);
            seeds.salt = kept.unwrap_or(Some(fresh_seed()?));
        }
        if !arguments.trust {
            homes = Some(confine(&mut bots, &arguments)?);
        }
    }
    let Arguments { boards, timeout, game_time, sprt, review, log, keep_wins, .. } = arguments;
    let config = boards.game.check()?;
    let (has_luck, permissions) = (arguments.luck, arguments.allow.unwrap_or_default());
    let contest =
        Match { config, seeds, bots, timeout, game_time, permissions, has_luck, sprt, review, log };
    contest.check()?;
    // The header hashes the bots' files, so it is made before a bot starts and could change them.
    let header = contest.header();
    let instances = contest.first_instances()?;

    let mut tally = Tally::new(&header);
    let mut file = None;
    if let Some(path) = &arguments.results {
        let Arguments { replay_forfeits, mix_versions, .. } = arguments;
        let resume = Resume { seeds: contest.seeds.range.clone(), replay_forfeits, mix_versions };
        let opened = ResultsFile::open(path, &resume, &mut tally);
        file = Some(opened.with_context(|| format!("cannot use {}", path.display()))?);
    }
    let kept = tally.games();
    if kept > 0 {
        warn(format_args!("the results file has {kept} of the games, which are not played again"));
    }
    let in_folder = |folder| Transcripts { folder, keep_wins, contest: &contest, header: &header };
    let transcripts = arguments.transcripts.as_deref().map(in_folder);
    if let Some(transcripts) = &transcripts
        && let removed @ 1.. = transcripts.prepare(&tally)?
    {
        warn(format_args!("removed {removed} transcripts of games that are played again"));
    }

    let games = contest.seeds.len().saturating_mul(header.bots.len() as u64);
    let saved = file.as_ref().and_then(|file| file.saved.clone());
    let tidy_up = || {
        for (bot, handed_in) in contest.bots.iter().zip(&header.files) {
            if let Err(error) = bot.note_own_changes(handed_in) {
                warn(format_args!("cannot note which files {} made: {error}", bot.label()));
            }
        }
        // An interrupted run drops nothing, so this cannot be left to the folder itself.
        homes.iter().for_each(|homes| _ = std::fs::remove_dir_all(homes));
    };
    let progress = Progress::new(&header.bots, kept..games, saved);
    let (jobs, writer) = (boards.jobs(), ResultWriter::new(&mut tally, file));
    let play = || arena::run(&contest, instances, jobs, writer, transcripts.as_ref(), &progress);
    let played = progress.watch(play, &tidy_up);
    tidy_up();
    played?;

    let mut status = ExitCode::SUCCESS;
    let all = tally.bots.iter().zip(&header.files).zip(&contest.bots);
    // A bot in a folder that cannot start is a result of the tournament, and no failure of it.
    for ((totals, before), bot) in all.filter(|(_, bot)| bot.folder.is_none()) {
        let name = &totals.name;
        if let Some(file) = before.changed_in(&bot.version()) {
            warn(format_args!("{file} changed while {name} was playing"));
        }
        if let unplayed @ 1.. = totals.unplayed() {
            warn(format_args!("no job could start {name} for {unplayed} boards"));
            status = ExitCode::FAILURE;
        }
    }
    tally.count_missed_boards();
    report::warn_of_mixtures(&tally);
    report::print(&tally, arguments.json)?;
    Ok(status)
}

/// Hides the other bots and the arena's files from each bot in a folder. Returns the folder that has
/// their temporary ones.
fn confine(bots: &mut [Entrant], arguments: &Arguments) -> Result<TempDir> {
    let gaps = Jail::gaps().context(
        "this system cannot confine the bots of --bots: that needs 64-bit Linux with Landlock. \
         If you trust their code, or are in a virtual machine, add --trust",
    )?;
    if !gaps.is_empty() {
        warn(format_args!("this kernel is too old to keep a bot from trying to {}", one_of(gaps)));
    }
    let homes = TempDir::new().context("cannot make a temporary folder")?;
    let Arguments { results, log, transcripts, .. } = arguments;
    let mut hidden = Vec::from_iter([results, log, transcripts].into_iter().flatten().cloned());
    // The results of other levels show salts too, and their pages show boards.
    let beside = results.as_deref().map(|path| path.with_file_name(".")).unwrap_or(".".into());
    let neighbours = beside.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    hidden.extend(neighbours.filter(|path| files::shows_results(path)));
    hidden.extend(bots.iter().filter_map(|bot| bot.folder.clone()).chain([homes.path().into()]));
    for (index, bot) in bots.iter_mut().enumerate() {
        if let Some(folder) = &bot.folder {
            let home = homes.path().join(index.to_string());
            std::fs::create_dir(&home)?;
            bot.jail = Some(Arc::new(Jail::new(folder, home, &hidden)?));
        }
    }
    Ok(homes)
}

const TICK: Duration = Duration::from_millis(20);
/// Without a terminal, progress is printed as lines. The wait between them doubles within this range.
const LINE_INTERVALS: Range<Duration> = Duration::from_secs(5)..Duration::from_secs(300);

pub struct Progress<'a> {
    bar: ProgressBar,
    bots: &'a [String],
    games: Range<u64>,
    /// `None` unless the run can be resumed from a file.
    saved: Option<SavedGames>,
    warned: Mutex<BTreeSet<(usize, String)>>,
}

impl<'a> Progress<'a> {
    /// `games` starts at the number of games that are already played, and ends at the total.
    pub fn new(bots: &'a [String], games: Range<u64>, saved: Option<SavedGames>) -> Self {
        let bar = progress_bar(games.end).with_position(games.start);
        Self { bar, bots, games, saved, warned: Mutex::default() }
    }

    /// Runs `job`, while another thread reports progress. At Ctrl-C, that thread calls `tidy_up`.
    pub fn watch<T>(&self, job: impl FnOnce() -> T, tidy_up: &(dyn Fn() + Sync)) -> T {
        let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the run, only with no advice.
            let _ = signal_hook::flag::register_conditional_default(signal, is_over.clone());
            let _ = signal_hook::flag::register_usize(signal, caught.clone(), signal as usize);
        }
        // Nothing is sent on this channel. Dropping `running` tells the other thread to end.
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut interval, mut next_line) = (LINE_INTERVALS.start, LINE_INTERVALS.start);
                let mut pace = Pace::new(Duration::from_secs(1));
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if let signal @ 1.. = caught.load(Ordering::Relaxed) {
                        self.stop(signal as i32, tidy_up);
                    }
                    let Range { start, end } = self.games;
                    let played = self.bar.position();
                    let time_left = pace.tick(Instant::now(), played - start, end - played);
                    // A sequential test may end at any moment, so it shows its own state instead.
                    if self.bar.message().is_empty() {
                        self.bar.set_prefix(time_left);
                    }
                    if self.bar.is_hidden() && pace.running > next_line {
                        self.print_line();
                        interval = LINE_INTERVALS.end.min(2 * interval);
                        next_line = pace.running + interval;
                    }
                }
            });
            let result = job();
            is_over.store(true, Ordering::Relaxed);
            drop(running);
            self.bar.finish_and_clear();
            result
        })
    }

    fn print_line(&self) {
        let count = format!("{} of {} games", self.bar.position(), self.games.end);
        match self.bar.message().as_str() {
            "" => warn(count + &self.bar.prefix()),
            test => warn(format_args!("{count}: {test}")),
        }
    }

    /// Says how far the run came, and then dies of the signal, so that a shell's loop around the
    /// arena stops too.
    fn stop(&self, signal: i32, tidy_up: &dyn Fn()) {
        // The lock is held until we die, so the file ends with exactly this many games.
        let saved = self.saved.as_ref().and_then(|saved| saved.lock().ok());
        let games = saved.as_deref().copied().unwrap_or(self.bar.position());
        let advice = match saved {
            Some(_) => "The same command resumes from there",
            None => "With --results FILE, the same command would resume from there",
        };
        self.bar.finish_and_clear();
        warn(format_args!("stopped after {games} of {} games. {advice}.", self.games.end));
        tidy_up();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

impl Watcher for Progress<'_> {
    fn played(&self, games: usize, test: Option<&Sprt>) {
        if let Some(test) = test {
            self.bar.set_message(test.to_string());
        }
        self.bar.inc(games as u64);
    }

    /// Prints only the first warning of each kind about each bot.
    fn warn(&self, bot: usize, kind: &str, warning: &str) {
        let is_first = self.warned.lock().expect("no job panics").insert((bot, kind.into()));
        if is_first {
            self.bar.suspend(|| warn(format_args!("{} {warning}", self.bots[bot])));
        }
    }
}
