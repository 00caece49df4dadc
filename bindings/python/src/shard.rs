//! One thread's share of a batch's step. Environments are independent, so the sharing changes nothing.

use minewire::{Episode, Status};

use crate::seeds::Seeds;
use crate::snapshot::Part;

/// What came of one environment's step. `seed` and `is_won` are set only if its episode ended.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub reward: f64,
    pub is_terminated: bool,
    pub is_truncated: bool,
    pub seed: u64,
    pub is_won: bool,
}

impl Outcome {
    pub fn has_ended(&self) -> bool {
        self.is_terminated | self.is_truncated
    }
}

pub struct Shard<'a> {
    pub episodes: &'a mut [Episode],
    pub seeds: &'a mut [Seeds],
    pub actions: &'a [i64],
    pub outcomes: &'a mut [Outcome],
    pub boards: Part<'a>,
    /// If this is given, an episode that ends leaves its last board here, and is reset at once.
    pub final_boards: Option<Part<'a>>,
}

impl Shard<'_> {
    pub fn step(mut self) -> Result<(), minewire::Error> {
        for (env, episode) in self.episodes.iter_mut().enumerate() {
            let (seeds, outcome) = (&mut self.seeds[env], &mut self.outcomes[env]);
            if episode.is_running() {
                let step = episode.step(self.actions[env] as usize)?;
                outcome.reward = step.reward();
                outcome.is_terminated = step.is_terminated();
                outcome.is_truncated = step.is_truncated();
            } else {
                episode.reset(|| seeds.next())?;
            }
            if outcome.has_ended() {
                outcome.seed = episode.seed();
                outcome.is_won = episode.game().status() == Status::Won;
                if let Some(final_boards) = &mut self.final_boards {
                    final_boards.record(env, episode);
                    episode.reset(|| seeds.next())?;
                }
            }
            self.boards.record(env, episode);
        }
        self.boards.finish();
        if let Some(final_boards) = self.final_boards {
            final_boards.finish();
        }
        Ok(())
    }
}
