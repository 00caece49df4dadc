//! Tests the confidence intervals and the sequential test on made-up bots whose true lead is known.

use super::moments::{GameResult, Moments};
use super::sprt::{Hypotheses, Side, Sprt};
use crate::rng::Stream;

/// Two made-up bots. The second wins 40% of its games, and the first wins `0.4 + lead` of them.
#[derive(Clone, Copy)]
struct BotPair {
    /// With luck, a score is 1 or 0. Without it, a score is an estimate of the chance of winning.
    has_luck: bool,
    /// The share of the boards on which they play differently. The whole lead comes from these.
    differing: f64,
    lead: f64,
}

/// Values of `has_luck` and `differing`.
const KINDS: [(bool, f64); 4] = [(true, 0.5), (true, 0.1), (false, 1.0), (false, 0.1)];

impl BotPair {
    fn play(self, stream: &mut Stream) -> [GameResult; 2] {
        let mut game = |rate: f64| {
            let (draw, variate) = (stream.fraction(), 0.2 * (stream.fraction() - 0.5));
            if self.has_luck {
                return GameResult { score: f32::from(draw < rate), control_variate: 0.0 };
            }
            // Squaring skews the noise, as in real scores. Subtracting 1/3 makes its mean 0.
            let score = rate + 0.6 * (draw * draw - 1.0 / 3.0) + variate;
            GameResult { score: score as f32, control_variate: variate as f32 }
        };
        let (first, second) = (game(0.4 + self.lead / self.differing), game(0.4));
        [if stream.fraction() < self.differing { first } else { second }, second]
    }
}

#[test]
fn intervals_cover_95_percent() {
    let mut stream = Stream::new("intervals");
    for ((has_luck, differing), games) in
        KINDS.into_iter().flat_map(|kind| [10, 100, 1000].map(|games| (kind, games)))
    {
        let bots = BotPair { has_luck, differing, lead: 0.02 };
        let mut covered = [0; 2];
        for _ in 0..2000 {
            let mut moments = Moments::default();
            for _ in 0..games {
                let [first, second] = bots.play(&mut stream);
                moments.add(first, second);
            }
            let intervals =
                [(moments.first().rate_interval(), 0.42), (moments.lead().lead_interval(), 0.02)];
            for (count, ([low, high], truth)) in covered.iter_mut().zip(intervals) {
                *count += u32::from((low..=high).contains(&truth));
            }
        }
        // 95% of 2,000 trials is 1,900, and three standard errors are 30. The upper limit catches
        // intervals that are too wide, which is allowed only when there are few games.
        let allowed = 1870..=if games == 1000 { 1975 } else { 2000 };
        assert!(
            covered.iter().all(|count| allowed.contains(count)),
            "{covered:?} with {has_luck}, {differing}, {games}"
        );
    }
}

#[test]
fn the_sequential_test_errs_at_most_5_percent_at_both_ends() {
    let mut stream = Stream::new("sprt");
    for (has_luck, differing) in KINDS {
        for (lead, wrong) in [(0.0, Side::High), (0.03, Side::Low)] {
            let bots = BotPair { has_luck, differing, lead };
            let mut errors = 0;
            for _ in 0..2000 {
                let mut test = Sprt::new(Hypotheses { low: 0.0, high: 3.0 });
                while test.verdict.is_none() {
                    let [first, second] = bots.play(&mut stream);
                    test.add(first, second);
                }
                errors += u32::from(test.verdict == Some(wrong));
            }
            assert!(errors <= 100, "{errors} of 2000 with {has_luck}, {differing}, {lead}");
        }
    }
}
