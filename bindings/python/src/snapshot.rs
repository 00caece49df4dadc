//! The boards of a batch at one moment, laid out as NumPy will see them.

use minewire::Episode;

use crate::episode::is_hidden;

/// It has zeros for each environment that was not recorded.
pub struct Snapshot {
    area: usize,
    pub codes: Vec<i8>,
    pub masks: Vec<i8>,
    pub safe_left: Vec<i64>,
}

/// The entries of some of the environments, for one thread to fill.
pub struct Part<'a> {
    codes: &'a mut [i8],
    masks: &'a mut [i8],
    safe_left: &'a mut [i64],
}

impl Snapshot {
    pub fn blank(episodes: &[Episode]) -> Self {
        let (count, area) = (episodes.len(), episodes[0].observation().len());
        let boards = || vec![0; count * area];
        Self { area, codes: boards(), masks: boards(), safe_left: vec![0; count] }
    }

    pub fn of(episodes: &[Episode], is_chosen: impl Fn(usize) -> bool) -> Self {
        let mut snapshot = Self::blank(episodes);
        let mut whole = snapshot.parts(episodes.len()).next().expect("a batch is not empty");
        for env in (0..episodes.len()).filter(|&env| is_chosen(env)) {
            whole.record(env, &episodes[env]);
        }
        whole.finish();
        snapshot
    }

    /// Cuts it into parts of `envs` environments each.
    pub fn parts(&mut self, envs: usize) -> impl Iterator<Item = Part<'_>> {
        let cells = envs * self.area;
        let boards = self.codes.chunks_mut(cells).zip(self.masks.chunks_mut(cells));
        let parts = boards.zip(self.safe_left.chunks_mut(envs));
        parts.map(|((codes, masks), safe_left)| Part { codes, masks, safe_left })
    }
}

impl Part<'_> {
    /// `env` counts from the start of the part.
    pub fn record(&mut self, env: usize, episode: &Episode) {
        let board = episode.observation();
        self.codes[env * board.len()..][..board.len()].copy_from_slice(board);
        self.safe_left[env] = episode.game().safe_left() as i64;
    }

    /// Makes the masks, once every board is recorded. One long loop is faster than many short ones.
    pub fn finish(self) {
        for (mask, code) in self.masks.iter_mut().zip(&*self.codes) {
            *mask = is_hidden(code);
        }
    }
}
