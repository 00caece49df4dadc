//! Jobs: threads that each have a copy of every bot, and take boards for them until none is left.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::builtin::Builtin;
use super::contest::Match;
use super::fault::Fault;
use super::record::Record;
use super::referee::{Readiness, Referee};
use super::results::ResultsFile;
use super::review::Review;
use super::tally::Tally;
use super::transcripts::Transcripts;
use crate::game::{Game, Status};
use crate::process::cpu_time;

/// How long a job may keep finished games to itself. A kill costs no more than playing those again.
const HANDOVER: Duration = Duration::from_millis(50);

/// Told of games as they finish: how many, and anything that a bot's author should hear.
pub trait Watcher: Sync {
    fn played(&self, games: usize);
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
        let mut seats = self.seats()?;
        for seat in &mut seats {
            if let Seat::External(referee) = seat {
                referee.start()?;
            }
        }
        Ok(seats)
    }

    fn seats(&self) -> Result<Vec<Seat>> {
        let seat = |bot: &String| match bot.strip_prefix("builtin:") {
            Some(name) => Builtin::parse(name).map(Seat::Builtin),
            None => Ok(Seat::External(Box::new(Referee::new(bot, self)))),
        };
        self.bots.iter().map(seat).collect()
    }
}

/// Where finished games go.
pub struct Books<'a> {
    pub tally: &'a mut Tally,
    pub file: Option<ResultsFile>,
}

/// Plays the games that the books lack. Boards for which no job could start a bot stay unplayed.
pub fn run(
    contest: &Match,
    (first_seats, jobs): (Vec<Seat>, usize),
    books: Books,
    transcripts: Option<&Transcripts>,
    watcher: &impl Watcher,
) -> Result<()> {
    let jobs = contest.seeds.len().min(jobs as u64);
    let more_seats = (1..jobs).map(|_| contest.seats());
    let seats: Vec<_> = [Ok(first_seats)].into_iter().chain(more_seats).collect::<Result<_>>()?;
    let run = Run {
        contest,
        earlier: books.tally.clone(),
        taken: contest.bots.iter().map(|_| AtomicU64::new(0)).collect(),
        books: Mutex::new(books),
        transcripts,
        watcher,
    };
    std::thread::scope(|scope| {
        let jobs: Vec<_> = seats.into_iter().map(|seats| scope.spawn(|| run.job(seats))).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
    })
}

/// What the jobs share.
struct Run<'a, W> {
    contest: &'a Match,
    /// The games that were played before this run.
    earlier: Tally,
    /// For each bot, how many of the seeds have been handed out.
    taken: Vec<AtomicU64>,
    books: Mutex<Books<'a>>,
    transcripts: Option<&'a Transcripts>,
    watcher: &'a W,
}

impl<W: Watcher> Run<'_, W> {
    fn job(&self, seats: Vec<Seat>) -> Result<()> {
        let mut records = Vec::new();
        let played = self.play_all(seats, &mut records);
        let result = played.and(self.hand_over(&mut records));
        if result.is_err() {
            let all = self.contest.seeds.len();
            self.taken.iter().for_each(|taken| taken.store(all, Ordering::Relaxed));
        }
        result
    }

    /// The bots take turns, so that all have come equally far if the run is cut short.
    fn play_all(&self, seats: Vec<Seat>, records: &mut Vec<Record>) -> Result<()> {
        let mut seats: std::collections::VecDeque<_> = seats.into_iter().enumerate().collect();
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
        std::iter::from_fn(next).find(|&seed| !self.earlier.has(bot, seed))
    }

    fn play(&self, bot: usize, seat: &mut Seat, seed: u64, word: &str) -> Result<Record> {
        let began = cpu_time::of_this_thread();
        let mut game = Game::seeded(self.contest.config, word)?;
        let (mut forfeit, mut bot_time) = (None, Duration::ZERO);
        match seat {
            Seat::Builtin(builtin) => builtin.play(&mut game)?,
            Seat::External(referee) => {
                let warn = |kind: &str, warning: &str| self.watcher.warn(bot, kind, warning);
                (game, forfeit) = referee.play(game, warn)?;
                bot_time = referee.take_cpu_time();
            }
        }
        let time = cpu_time::of_this_thread() - began + bot_time;
        let record = Record {
            seed,
            bot,
            won: forfeit.is_none() && game.status() == Status::Won,
            forfeit: forfeit.map(|fault: Fault| fault.name().into()),
            moves: game.moves() as u64,
            nanoseconds: time.as_nanos() as u64,
            review: self.contest.review.then(|| Review::of(&game)).transpose()?,
        };
        if let Some(transcripts) = self.transcripts.filter(|_| !record.won) {
            transcripts.keep(&game, &record)?;
        }
        Ok(record)
    }

    fn hand_over(&self, records: &mut Vec<Record>) -> Result<()> {
        let mut records = std::mem::take(records);
        let Books { tally, file } = &mut *self.books.lock().expect("no job panics");
        for record in &mut records {
            tally.add(record.bot, record)?;
        }
        file.as_mut().map_or(Ok(()), |file| file.append(&records))?;
        self.watcher.played(records.len());
        Ok(())
    }
}
