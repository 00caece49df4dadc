//! Jobs: threads that each have a copy of every bot, and take boards for them until none is left.

use std::collections::VecDeque;
use std::fs::File;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::builtin::Builtin;
use super::contest::Match;
use super::entrant::Entrant;
use super::fault::Fault;
use super::referee::{Readiness, Referee};
use super::transcripts::Transcripts;
use crate::arena::results::{Findings, Record, ResultWriter, Tally};
use crate::arena::statistics::Sprt;
use crate::bot::Luck;
use crate::game::Status;
use crate::process::cpu_time;

/// How long a job may keep finished games to itself. A kill costs no more than playing those again.
const HANDOVER: Duration = Duration::from_millis(50);

/// Told of games as they finish: how many, and anything that a bot's author should hear.
pub trait Watcher: Sync {
    fn played(&self, games: usize, test: Option<&Sprt>);
    /// Warnings of one `kind` about one bot differ only in detail.
    fn warn(&self, bot: usize, kind: &str, warning: &str);
}

/// One job's copy of a bot.
pub enum Seat {
    Builtin(Builtin),
    External(Box<Referee>),
}

impl Match {
    /// Starts each bot once, so that one that cannot start is an error before any game.
    pub fn first_seats(&self) -> Result<Vec<Seat>> {
        let mut seats = self.seats(0)?;
        for seat in &mut seats {
            if let Seat::External(referee) = seat {
                referee.start()?;
            }
        }
        Ok(seats)
    }

    fn seats(&self, job: u64) -> Result<Vec<Seat>> {
        let seat = |(index, bot): (usize, &Entrant)| match bot.command.strip_prefix("builtin:") {
            Some(name) => Builtin::parse(name).map(Seat::Builtin),
            None => {
                let log =
                    self.log.as_ref().map(|folder| open_log(folder, &bot.file_stem(index), job));
                Ok(Seat::External(Box::new(Referee::new(&bot.command, self, log.transpose()?))))
            }
        };
        self.bots.iter().enumerate().map(seat).collect()
    }
}

/// Each job has its own, so that the lines of two games are never mixed. A run adds to what is there.
fn open_log(folder: &Path, bot: &str, job: u64) -> Result<File> {
    let path = folder.join(format!("{bot}-job{}.log", job + 1));
    let file = std::fs::create_dir_all(folder)
        .and_then(|()| File::options().append(true).create(true).open(&path));
    file.with_context(|| format!("cannot write {}", path.display()))
}

/// Plays the games that the results lack. Boards for which no job could start a bot stay unplayed.
pub fn run(
    contest: &Match,
    (first_seats, jobs): (Vec<Seat>, usize),
    writer: ResultWriter,
    transcripts: Option<&Transcripts>,
    watcher: &impl Watcher,
) -> Result<()> {
    let jobs = contest.seeds.len().min(jobs as u64);
    let more_seats = (1..jobs).map(|job| contest.seats(job));
    let seats: Vec<_> = [Ok(first_seats)].into_iter().chain(more_seats).collect::<Result<_>>()?;
    let run = Run {
        contest,
        earlier: writer.tally().clone(),
        taken: contest.bots.iter().map(|_| AtomicU64::new(0)).collect(),
        writer: Mutex::new(writer),
        transcripts,
        watcher,
    };
    // A sequential test may have been decided already.
    run.hand_over(&mut Vec::new())?;
    std::thread::scope(|scope| {
        let jobs: Vec<_> = seats.into_iter().map(|seats| scope.spawn(|| run.job(seats))).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
    })?;
    run.writer.into_inner().expect("no job panics").close()
}

/// What the jobs share.
struct Run<'a, W> {
    contest: &'a Match,
    /// The games that were played before this run.
    earlier: Tally,
    /// For each bot, how many of the seeds have been handed out.
    taken: Vec<AtomicU64>,
    writer: Mutex<ResultWriter<'a>>,
    transcripts: Option<&'a Transcripts<'a>>,
    watcher: &'a W,
}

impl<W: Watcher> Run<'_, W> {
    fn job(&self, seats: Vec<Seat>) -> Result<()> {
        let mut records = Vec::new();
        let played = self.play_all(seats, &mut records);
        played.and(self.hand_over(&mut records)).inspect_err(|_| self.stop())
    }

    /// The bots take turns, so that all have come equally far if the run is cut short.
    fn play_all(&self, seats: Vec<Seat>, records: &mut Vec<Record>) -> Result<()> {
        let mut seats: VecDeque<_> = seats.into_iter().enumerate().collect();
        let mut last_handover = Instant::now();
        while let Some((bot, mut seat)) = seats.pop_front() {
            if self.take_turn(bot, &mut seat, records)? {
                seats.push_back((bot, seat));
            } else if let Seat::External(referee) = seat {
                self.hand_over(records)?;
                referee.dismiss();
            }
            if last_handover.elapsed() > HANDOVER {
                self.hand_over(records)?;
                last_handover = Instant::now();
            }
        }
        Ok(())
    }

    /// Returns whether the bot may have more to do in this job.
    fn take_turn(&self, bot: usize, seat: &mut Seat, records: &mut Vec<Record>) -> Result<bool> {
        if self.taken[bot].load(Ordering::Relaxed) >= self.contest.seeds.len() {
            return Ok(false);
        }
        // A board is taken only for a bot that has asked for one, so that a job whose copy of the
        // bot does not work leaves them all to the others.
        if let Seat::External(referee) = seat {
            match referee.get_ready(|kind, warning| self.watcher.warn(bot, kind, warning)) {
                Readiness::Ready => {}
                Readiness::NotYet => return Ok(true),
                Readiness::Never => return Ok(false),
            }
        }
        let Some(seed) = self.take_seed(bot) else { return Ok(false) };
        let word = self.contest.seeds.word(seed);
        records.push(self.play(bot, seat, seed, &word).with_context(|| format!("seed {word}"))?);
        Ok(true)
    }

    fn take_seed(&self, bot: usize) -> Option<u64> {
        let next = || self.contest.seeds.nth(self.taken[bot].fetch_add(1, Ordering::Relaxed));
        std::iter::from_fn(next).find(|&seed| !self.earlier.bots[bot].has(seed))
    }

    fn play(&self, bot: usize, seat: &mut Seat, seed: u64, word: &str) -> Result<Record> {
        let Match { config, has_luck, review, .. } = *self.contest;
        let began = cpu_time::of_this_thread();
        let (mut game, mut luck) = Luck::deal(config, word, has_luck)?;
        let (mut forfeit, mut bot_time) = (None, Duration::ZERO);
        match seat {
            Seat::Builtin(builtin) => builtin.play(&mut game, &mut luck)?,
            Seat::External(referee) => {
                let warn = |kind: &str, warning: &str| self.watcher.warn(bot, kind, warning);
                (game, forfeit) = referee.play(game, luck.mover(), warn)?;
                bot_time = referee.take_cpu_time();
            }
        }
        let time = cpu_time::of_this_thread() - began + bot_time;
        let score = (!has_luck).then(|| luck.score(&game));
        let record = Record {
            seed,
            bot,
            won: game.status() == Status::Won,
            forfeit: forfeit.map(|fault: Fault| fault.name().into()),
            score: score.map(|score| score.chance as f32),
            windfall: score.map(|score| score.control_variate as f32),
            moves: game.moves() as u64,
            nanoseconds: time.as_nanos() as u64,
            review: review
                .then(|| Findings::of(&game, matches!(luck, Luck::Off(_))))
                .transpose()?,
        };
        if let Some(transcripts) = self.transcripts {
            transcripts.keep(&game, &record)?;
        }
        Ok(record)
    }

    fn hand_over(&self, records: &mut Vec<Record>) -> Result<()> {
        let (mut writer, games) = (self.writer.lock().expect("no job panics"), records.len());
        writer.add(std::mem::take(records))?;
        self.watcher.played(games, writer.test());
        if writer.is_decided() {
            self.stop();
        }
        Ok(())
    }

    /// Leaves no more boards to take.
    fn stop(&self) {
        let all = self.contest.seeds.len();
        self.taken.iter().for_each(|taken| taken.store(all, Ordering::Relaxed));
    }
}
