//! Random choices that a seed fixes on every platform, and that can also be tried one by one.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone)]
pub(crate) struct Random {
    generator: ChaCha8Rng,
    /// While set, choices follow it instead of the generator.
    pub(crate) trail: Option<Trail>,
    /// Whether anything has been drawn.
    pub(crate) used: bool,
    /// How often it has been asked for a choice or given a seed.
    pub(crate) calls: u64,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { generator: generator(seed), trail: None, used: false, calls: 0 }
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.calls += 1;
        self.generator = generator(seed);
    }

    /// A number from `low` to `high`, which must not be less.
    pub(crate) fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.below(u128::from(high.abs_diff(low)) + 1) as u64)
    }

    /// A number from 0 to `count - 1`, each equally likely. `count` must not be 0.
    ///
    /// The sampling is ours, because a library's may change between its releases.
    pub(crate) fn below(&mut self, count: u128) -> u128 {
        self.calls += 1;
        if let Some(trail) = &mut self.trail {
            trail.is_too_long |= trail.made >= 32;
            if !trail.is_too_long {
                return trail.choose(count);
            }
        }
        self.used = true;
        loop {
            let high = u128::from(self.generator.next_u64());
            let draw = high << 64 | u128::from(self.generator.next_u64());
            // The first test spares nearly every draw a long division.
            if draw < u128::MAX - count || draw < u128::MAX - u128::MAX % count {
                return draw % count;
            }
        }
    }
}

fn generator(seed: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

/// One way that a run's choices can fall. Stepping it goes through every way.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// Each choice, and how many options it had.
    choices: Vec<(u128, u128)>,
    made: usize,
    /// A strategy that draws until it likes the result has no end of ways.
    is_too_long: bool,
}

/// The most ways that one move's random choices are followed through.
pub(crate) const MAX_OUTCOMES: u64 = 100_000;

impl Trail {
    /// Each result that `run` can have, with its chance, unless there are too many. It is given a
    /// trail to follow, and gives it back.
    pub(crate) fn every_way<T, E>(
        mut run: impl FnMut(Self) -> (Self, Result<T, E>),
    ) -> Result<Option<Vec<(T, f64)>>, E> {
        let mut results = Vec::new();
        let mut next = Some(Self::default());
        while let Some(trail) = next {
            let (trail, result) = run(trail);
            if trail.is_too_long || results.len() as u64 >= MAX_OUTCOMES {
                return Ok(None);
            }
            results.push((result?, trail.chance()));
            next = trail.next();
        }
        Ok(Some(results))
    }

    fn choose(&mut self, count: u128) -> u128 {
        if self.choices.get(self.made).is_none_or(|&(_, options)| options != count) {
            self.choices.truncate(self.made);
            self.choices.push((0, count));
        }
        self.made += 1;
        self.choices[self.made - 1].0
    }

    /// How likely the choices of the latest run are.
    fn chance(&self) -> f64 {
        self.choices[..self.made].iter().map(|&(_, options)| 1.0 / options as f64).product()
    }

    fn next(mut self) -> Option<Self> {
        self.choices.truncate(std::mem::take(&mut self.made));
        while let Some((choice, options)) = self.choices.pop() {
            if choice + 1 < options {
                self.choices.push((choice + 1, options));
                return Some(self);
            }
        }
        None
    }
}
