//! The intervals and the sequential test, on made-up bots whose true lead is known.

use super::moments::{Moments, Points};
use super::sprt::{Hypotheses, Side, Sprt};
use crate::rng::Stream;

/// Two bots that part ways on a share of the boards. The second's true rate is 0.4.
#[derive(Clone, Copy)]
struct Rivals {
    has_luck: bool,
    parting: f64,
    lead: f64,
}

const KINDS: [(bool, f64); 4] = [(true, 0.5), (true, 0.1), (false, 1.0), (false, 0.1)];

impl Rivals {
    fn play(self, stream: &mut Stream) -> [Points; 2] {
        let mut game = |rate: f64| {
            let (fortune, windfall) = (stream.fraction(), 0.2 * (stream.fraction() - 0.5));
            match self.has_luck {
                true => [f32::from(fortune < rate), 0.0],
                // Skewed as real scores are. The mean of the square is a third.
                false => [
                    (rate + 0.6 * (fortune * fortune - 1.0 / 3.0) + windfall) as f32,
                    windfall as f32,
                ],
            }
        };
        let (own, second) = (game(0.4 + self.lead / self.parting), game(0.4));
        [if stream.fraction() < self.parting { own } else { second }, second]
    }
}

#[test]
fn intervals_cover_95_percent() {
    let mut stream = Stream::new("intervals");
    for ((has_luck, parting), games) in
        KINDS.into_iter().flat_map(|kind| [10, 100, 1000].map(|games| (kind, games)))
    {
        let rivals = Rivals { has_luck, parting, lead: 0.02 };
        let mut covered = [0; 2];
        for _ in 0..2000 {
            let mut moments = Moments::default();
            for _ in 0..games {
                let [first, second] = rivals.play(&mut stream);
                moments.add(first, second);
            }
            let intervals =
                [(moments.first().rate_interval(), 0.42), (moments.lead().lead_interval(), 0.02)];
            for (count, ([low, high], truth)) in covered.iter_mut().zip(intervals) {
                *count += u32::from((low..=high).contains(&truth));
            }
        }
        // Three standard errors of 2,000 trials are 30. Many games must not be covered too generously.
        let allowed = 1870..=if games == 1000 { 1975 } else { 2000 };
        assert!(
            covered.iter().all(|count| allowed.contains(count)),
            "{covered:?} with {has_luck}, {parting}, {games}"
        );
    }
}

#[test]
fn the_sequential_test_errs_at_most_5_percent_at_both_ends() {
    let mut stream = Stream::new("sprt");
    for (has_luck, parting) in KINDS {
        for (lead, wrong) in [(0.0, Side::High), (0.03, Side::Low)] {
            let rivals = Rivals { has_luck, parting, lead };
            let run = |_: &u32| {
                let mut test = Sprt::new(Hypotheses { low: 0.0, high: 3.0 });
                while test.verdict.is_none() {
                    let [first, second] = rivals.play(&mut stream);
                    test.add(first, second);
                }
                test.verdict == Some(wrong)
            };
            let errors = (0..2000).filter(run).count();
            assert!(errors <= 100, "{errors} of 2000 with {has_luck}, {parting}, {lead}");
        }
    }
}
