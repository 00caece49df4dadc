//! Jobs: threads that each have a copy of every bot, and take boards for them until none is left.

use std::collections::VecDeque;
use std::fs::File;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Match;
use super::builtin::Builtin;
use super::connection::Fault;
use super::referee::{Outcome, Readiness, Referee};
use super::transcripts::Transcripts;
use crate::arena::results::{Evidence, Findings, MILLION, Record, ResultWriter, Tally};
use crate::arena::statistics::Sprt;
use crate::bot::Luck;
use crate::game::{Game, Status};
use crate::process::{Failure, cpu_time};

/// How often a job passes its finished games to the writer. If the arena is killed, only the games
/// since then must be played again.
const SUBMIT_INTERVAL: Duration = Duration::from_millis(50);

/// Lost games are offered as examples only from this many seeds at the start of a run, since writing
/// a game down takes time, and only on boards that a web page can show.
const EXAMPLE_SEEDS: u64 = 200;
const EXAMPLE_CELLS: usize = 10_000;

/// Receives the progress of a run, and warnings for the bots' authors.
pub trait Watcher: Sync {
    fn played(&self, games: usize, test: Option<&Sprt>);
    /// Warnings of one `kind` about one bot differ only in detail.
    fn warn(&self, bot: usize, kind: &str, warning: &str);
}

/// One job's copy of a bot.
pub enum Instance<'a> {
    Builtin(Builtin),
    External(Box<Referee<'a>>),
}

impl Match {
    /// Starts each `--bot` once, so that one that cannot start is an error before any game. A bot in
    /// a folder is someone else's work, and its failure must not stop the others.
    pub fn first_instances(&self) -> Result<Vec<Instance<'_>>> {
        let mut instances = self.instances(0)?;
        for (instance, bot) in instances.iter_mut().zip(&self.bots) {
            if let (Instance::External(referee), None) = (instance, &bot.folder) {
                referee.start()?;
            }
        }
        Ok(instances)
    }

    fn instances(&self, job: u64) -> Result<Vec<Instance<'_>>> {
        let mut instances = Vec::new();
        for (index, bot) in self.bots.iter().enumerate() {
            if let Some(name) = bot.command.strip_prefix("builtin:") {
                instances.push(Instance::Builtin(Builtin::parse(name)?));
            } else {
                let open = |folder| open_log(folder, &bot.file_stem(index), job);
                let log = self.log.as_deref().map(open).transpose()?;
                instances.push(Instance::External(Box::new(Referee::new(bot, self, log))));
            }
        }
        Ok(instances)
    }
}

/// Opens a log for appending. Each job has its own, so that the lines of two games are never mixed.
fn open_log(folder: &Path, bot: &str, job: u64) -> Result<File> {
    let path = folder.join(format!("{bot}-job{}.log", job + 1));
    let file = std::fs::create_dir_all(folder)
        .and_then(|()| File::options().append(true).create(true).open(&path));
    file.with_context(|| format!("cannot write {}", path.display()))
}

/// Plays the games that the results lack. Boards for which no job could start a bot stay unplayed.
pub fn run(
    contest: &Match,
    first_instances: Vec<Instance>,
    jobs: usize,
    writer: ResultWriter,
    transcripts: Option<&Transcripts>,
    watcher: &dyn Watcher,
) -> Result<()> {
    let mut instances = vec![first_instances];
    for job in 1..contest.seeds.len().min(jobs as u64) {
        instances.push(contest.instances(job)?);
    }
    let run = Run {
        contest,
        earlier: writer.tally.clone(),
        taken: contest.bots.iter().map(|_| AtomicU64::new(0)).collect(),
        writer: Mutex::new(writer),
        transcripts,
        watcher,
    };
    // A sequential test may have been decided already.
    run.submit(&mut Vec::new())?;
    std::thread::scope(|scope| {
        let jobs: Vec<_> =
            instances.into_iter().map(|bots| scope.spawn(|| run.job(bots))).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
    })?;
    run.writer.into_inner().expect("no job panics").close(&contest.seeds.range)
}

/// What the jobs share.
struct Run<'a> {
    contest: &'a Match,
    /// The games that were played before this run.
    earlier: Tally,
    /// For each bot, how many of the seeds have been handed out.
    taken: Vec<AtomicU64>,
    writer: Mutex<ResultWriter<'a>>,
    transcripts: Option<&'a Transcripts<'a>>,
    watcher: &'a dyn Watcher,
}

impl Run<'_> {
    fn job(&self, instances: Vec<Instance>) -> Result<()> {
        let mut records = Vec::new();
        let played = self.play_all(instances, &mut records);
        // Finished games are saved even after an error. An error stops the other jobs too.
        let submitted = self.submit(&mut records);
        played.and(submitted).inspect_err(|_| self.stop())
    }

    /// The bots take turns, so that all have played about as many games if the run is cut short.
    fn play_all(&self, instances: Vec<Instance>, records: &mut Vec<Record>) -> Result<()> {
        let mut instances: VecDeque<_> = instances.into_iter().enumerate().collect();
        let mut last_submitted = Instant::now();
        while let Some((bot, mut instance)) = instances.pop_front() {
            if self.take_turn(bot, &mut instance, records)? {
                instances.push_back((bot, instance));
            } else if let Instance::External(referee) = instance {
                self.submit(records)?;
                referee.shut_down();
            }
            if last_submitted.elapsed() > SUBMIT_INTERVAL {
                self.submit(records)?;
                last_submitted = Instant::now();
            }
        }
        Ok(())
    }

    /// Returns whether the bot may have more to do in this job.
    fn take_turn(
        &self,
        bot: usize,
        instance: &mut Instance,
        records: &mut Vec<Record>,
    ) -> Result<bool> {
        if self.taken[bot].load(Ordering::Relaxed) >= self.contest.seeds.len() {
            return Ok(false);
        }
        // A board is taken only for a bot that has asked for one, so that a job whose copy of the
        // bot does not work leaves them all to the others.
        if let Instance::External(referee) = instance {
            match referee.get_ready(&|kind, warning| self.watcher.warn(bot, kind, warning)) {
                Readiness::Ready => {}
                Readiness::NotYet => return Ok(true),
                Readiness::Never(evidence) => {
                    self.writer.lock().expect("no job panics").note_failure(bot, evidence);
                    return Ok(false);
                }
            }
        }
        let Some(seed) = self.take_seed(bot) else { return Ok(false) };
        let word = self.contest.seeds.word(seed);
        let record = self.play(bot, instance, seed, &word);
        records.push(record.with_context(|| format!("seed {word}"))?);
        Ok(true)
    }

    /// Takes the next seed that the bot has not played in an earlier run.
    fn take_seed(&self, bot: usize) -> Option<u64> {
        let next = || self.contest.seeds.nth(self.taken[bot].fetch_add(1, Ordering::Relaxed));
        std::iter::from_fn(next).find(|&seed| !self.earlier.bots[bot].has(seed))
    }

    fn play(&self, bot: usize, instance: &mut Instance, seed: u64, word: &str) -> Result<Record> {
        let Match { config, has_luck, review, .. } = *self.contest;
        let began = cpu_time::of_this_thread();
        // A built-in bot cannot see the mines, so its luck is checked only if time is no object.
        let (game, luck) = match instance {
            Instance::Builtin(_) if has_luck && !review => (Game::seeded(config, word)?, None),
            _ => Luck::deal(config, word, has_luck)?,
        };
        let (outcome, bot_cpu_time) = match instance {
            Instance::Builtin(builtin) => (self.play_builtin(*builtin, game)?, Duration::ZERO),
            Instance::External(referee) => {
                let warn = |kind: &str, warning: &str| self.watcher.warn(bot, kind, warning);
                (referee.play(game, &warn)?, referee.take_cpu_time())
            }
        };
        let cpu_time = cpu_time::of_this_thread() - began + bot_cpu_time;
        let Outcome { game, forfeit, evidence, time } = outcome;
        let is_example = game.status() == Status::Lost
            && seed - self.contest.seeds.range.start < EXAMPLE_SEEDS
            && config.size.area() <= EXAMPLE_CELLS;
        let score = Luck::score(luck.as_ref(), &game);
        let was_resampled = !has_luck && luck.is_some();
        let record = Record {
            seed,
            bot,
            won: game.status() == Status::Won,
            forfeit: forfeit.map(|fault| fault.name().into()),
            gave_up: forfeit.is_none() && !game.is_over(),
            score: (!has_luck).then_some(score.chance as f32),
            control_variate: (!has_luck).then_some(score.control_variate as f32),
            risk_survived_ppm: (score.risk_survived * MILLION) as u64,
            mines_guessed: score.mines_guessed.into(),
            moves: game.moves() as u64,
            nanoseconds: cpu_time.as_nanos() as u64,
            bot_nanoseconds: Some(time.as_nanos() as u64),
            evidence,
            script: if is_example { game.save() } else { Vec::new() },
            review: if review { Some(Findings::of(&game, was_resampled)?) } else { None },
        };
        if let Some(transcripts) = self.transcripts {
            transcripts.keep(&game, &record)?;
        }
        Ok(record)
    }

    /// A built-in bot cannot be interrupted. If it took too long, its last move is taken back.
    fn play_builtin(&self, builtin: Builtin, mut game: Game) -> Result<Outcome> {
        let began = cpu_time::of_this_thread();
        builtin.play(&mut game)?;
        let time = cpu_time::of_this_thread() - began;
        if self.contest.game_time.is_none_or(|limit| time <= limit) || game.moves() == 0 {
            return Ok(Outcome { game, forfeit: None, evidence: None, time });
        }
        game.undo(1)?;
        let fault = Fault::Process(Failure::OutOfTime);
        let evidence = Evidence::new(fault.name(), fault.describe(self.contest, true), Vec::new());
        Ok(Outcome { game, forfeit: Some(fault), evidence: Some(evidence), time })
    }

    fn submit(&self, records: &mut Vec<Record>) -> Result<()> {
        let (mut writer, games) = (self.writer.lock().expect("no job panics"), records.len());
        writer.add(std::mem::take(records))?;
        self.watcher.played(games, writer.test.as_ref());
        if writer.is_decided() {
            self.stop();
        }
        Ok(())
    }

    /// Leaves no more boards to take.
    fn stop(&self) {
        for taken in &self.taken {
            taken.store(self.contest.seeds.len(), Ordering::Relaxed);
        }
    }
}
