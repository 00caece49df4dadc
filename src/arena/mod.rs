//! Plays bots on the same boards, and says which is better.

mod builtin;
mod process;
mod referee;
mod report;
mod results;
mod review;
mod seeds;
mod statistics;
#[cfg_attr(not(unix), path = "system_elsewhere.rs")]
mod system;
mod tally;

pub use process::{Process, Silence};
pub use report::Report;
pub use results::{Header, ResultsFile, merge};
pub use seeds::Seeds;
pub use tally::Tally;

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::builtin::Builtin;
use self::referee::{Forfeit, Referee};
use self::results::Record;
use self::review::Review;
use crate::deal::Config;
use crate::game::{Game, Status};
use crate::protocol::{Rules, View, script, transcript};

/// How long a job may keep finished games to itself. A kill costs no more than playing those again.
const HANDOVER: Duration = Duration::from_millis(50);

pub struct Match {
    pub config: Config,
    pub seeds: Seeds,
    pub bots: Vec<String>,
    pub timeout: Duration,
    pub review: bool,
    /// Where to keep lost games.
    pub transcripts: Option<PathBuf>,
}

/// One job's copy of a bot.
pub enum Seat {
    Builtin(Builtin),
    External(Box<Referee>),
}

/// Told of games as they finish: how many, and anything that a bot's author should hear.
pub trait Watcher: Sync {
    fn played(&self, games: usize);
    fn warn(&self, bot: usize, cause: &'static str, advice: &str);
}

impl Match {
    pub fn header(&self) -> Header {
        // The same bot may play twice, to show how much of a difference is chance.
        let name = |(index, bot): (usize, &String)| match self.bots[..index]
            .iter()
            .filter(|other| *other == bot)
            .count()
        {
            0 => bot.clone(),
            earlier => format!("{bot} #{}", earlier + 1),
        };
        let bots = self.bots.iter().enumerate().map(name).collect();
        Header::new(Rules(&self.config).to_string(), self.seeds.salt.clone(), bots, self.review)
    }

    /// Starts every bot for every job, so that one that cannot start is an error before any game.
    pub fn seat(&self, jobs: usize) -> Result<Vec<Vec<Seat>>> {
        let seat = |bot: &String| match bot.strip_prefix("builtin:") {
            Some(name) => Builtin::named(name).map(Seat::Builtin),
            None => Referee::start(bot, self.timeout).map(Box::new).map(Seat::External),
        };
        (0..self.seeds.len().min(jobs as u64))
            .map(|_| self.bots.iter().map(seat).collect())
            .collect()
    }

    /// Plays the games that `tally` lacks, and adds them to it and to `file`.
    pub fn run(
        &self,
        jobs: Vec<Vec<Seat>>,
        tally: &mut Tally,
        file: Option<ResultsFile>,
        watcher: &impl Watcher,
    ) -> Result<()> {
        let (earlier, taken) = (tally.clone(), AtomicU64::new(0));
        let books = Mutex::new((tally, file));
        let hand_over = |records: &mut Vec<Record>| -> Result<()> {
            let (tally, file) = &mut *books.lock().expect("no job panics");
            watcher.played(records.len());
            for record in records.iter_mut() {
                tally.add(record.bot, record)?;
            }
            file.as_mut().map_or(Ok(()), |file| file.append(records))?;
            records.clear();
            Ok(())
        };
        let job = |mut seats: Vec<Seat>| -> Result<()> {
            let (mut records, mut since) = (Vec::new(), Instant::now());
            while let Some(seed) = self.seeds.nth(taken.fetch_add(1, Ordering::Relaxed)) {
                for (bot, seat) in
                    seats.iter_mut().enumerate().filter(|(bot, _)| !earlier.has(*bot, seed))
                {
                    match self.play(bot, seat, seed, watcher) {
                        Ok(record) => records.push(record),
                        Err(error) => return hand_over(&mut records).and(Err(error)),
                    }
                    if since.elapsed() > HANDOVER {
                        hand_over(&mut records)?;
                        since = Instant::now();
                    }
                }
            }
            hand_over(&mut records)?;
            for seat in seats {
                if let Seat::External(referee) = seat {
                    referee.dismiss();
                }
            }
            Ok(())
        };
        let stop_all = |_: &_| taken.store(self.seeds.len(), Ordering::Relaxed);
        std::thread::scope(|scope| {
            let jobs: Vec<_> = jobs
                .into_iter()
                .map(|seats| scope.spawn(|| job(seats).inspect_err(stop_all)))
                .collect();
            jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
        })
    }

    fn play(
        &self,
        bot: usize,
        seat: &mut Seat,
        seed: u64,
        watcher: &impl Watcher,
    ) -> Result<Record> {
        let (word, began) = (self.seeds.word(seed), Instant::now());
        let played =
            Game::seeded(self.config, &word).map_err(Into::into).and_then(|mut game| match seat {
                Seat::Builtin(builtin) => {
                    builtin.play(&mut game).map(|()| (game, None)).map_err(Into::into)
                }
                Seat::External(referee) => {
                    referee.play(game, |cause, advice| watcher.warn(bot, cause.name(), advice))
                }
            });
        let (game, forfeit): (_, Option<Forfeit>) =
            played.with_context(|| format!("seed {word}"))?;
        let nanoseconds = began.elapsed().as_nanos() as u64;
        let cause = forfeit.map(|forfeit| String::from(forfeit.cause.name()));
        let was_dealt = forfeit.is_none_or(|forfeit| forfeit.was_dealt);
        let won = cause.is_none() && game.status() == Status::Won;
        if let Some(folder) = self.transcripts.as_ref().filter(|_| !won) {
            let path = folder.join(format!("bot{}-seed{seed}.txt", bot + 1));
            let title = format!(
                "Lost by {:?}{}",
                self.bots[bot],
                cause.as_ref().map_or(String::new(), |cause| format!(": {cause}"))
            );
            let text = transcript::of_script(&title, script(&game, View::Board, None));
            std::fs::write(&path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let review = self.review.then(|| Review::of(&game)).transpose()?;
        Ok(Record {
            seed,
            bot,
            won,
            forfeit: cause,
            moves: game.moves() as u64,
            nanoseconds,
            was_dealt,
            review,
        })
    }
}
