//! Going on where the code cannot be followed exactly.
//!
//! A proof in doubt has a way for everything that the real code might do, and perhaps for more. So a
//! claim that holds on every way is true, while one that fails on some way may be true as well. Only
//! `Prover::toss` and `Prover::any_values` make such ways, and both mark their run as not exact.

use std::cell::Cell;
use std::rc::Rc;

use super::{Choices, Limit, Linear, Number, Piece, Prover, Result};
use crate::game::Heap;

/// A proof in doubt keeps track of odd and even at least.
pub(crate) const FIRST_MODULUS: i128 = 2;
pub(super) const MAX_MODULUS: i128 = 30;

#[derive(Default)]
pub(super) struct Doubt {
    /// Of a number that cannot be worked out, the remainder by this is still known. Without one, the
    /// proof is exact.
    modulus: Cell<Option<i128>>,
    is_wanted: Cell<bool>,
    is_rough: Cell<bool>,
    /// A common multiple of the small numbers that the code has divided by.
    divisors: Cell<Option<i128>>,
}

/// A result that is not worked out, by what it is the result of.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Meaning {
    Product(Linear, Linear),
    Quotient(Linear, Linear),
    Remainder(Linear, Linear),
    Gcd(Linear, Linear),
    Power(i128, Linear),
    DigitSum(Linear),
    IsPrime(Linear),
}

impl Prover {
    /// Makes this a proof in doubt.
    pub(crate) fn allow_doubt(&self, modulus: i128) {
        self.doubt.modulus.set(Some(modulus));
    }

    /// Whether this is a proof in doubt. Asking says that one would get further.
    pub(crate) fn may_doubt(&self) -> bool {
        self.modulus().is_ok()
    }

    /// Does `work` with fewer cases and weaker facts, which suits work whose results are all unsure.
    pub(crate) fn roughly<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_rough = self.doubt.is_rough.replace(true);
        let result = work();
        self.doubt.is_rough.set(was_rough);
        result
    }

    pub(crate) fn is_rough(&self) -> bool {
        self.doubt.is_rough.get()
    }

    pub(super) fn modulus(&self) -> Result<i128> {
        self.doubt.is_wanted.set(true);
        Ok(self.doubt.modulus.get().ok_or(Limit::Values)?)
    }

    /// The modulus that suits the code so far, if a proof in doubt would get further than an exact one.
    pub(crate) fn wanted_modulus(&self) -> Option<i128> {
        self.doubt.is_wanted.get().then(|| self.doubt.divisors.get().unwrap_or(FIRST_MODULUS))
    }

    /// A claim about a remainder is best proved by keeping track of that remainder.
    pub(super) fn note_divisor(&self, divisor: i128) {
        let so_far = self.doubt.divisors.get().unwrap_or(FIRST_MODULUS);
        let mut multiples = (1..=MAX_MODULUS / so_far).map(|factor| factor * so_far);
        if let Some(common) = multiples.find(|multiple| multiple.checked_rem(divisor) == Some(0)) {
            self.doubt.divisors.set(Some(common));
        }
    }

    pub(super) fn recall(self: &Rc<Self>, meaning: &Meaning) -> Option<Number> {
        let (_, value) = self.notes().into_iter().find(|(noted, _)| noted == meaning)?;
        Some(Number::new(value, self))
    }

    /// A natural number of which only `facts` are known. They must be true of the real result.
    pub(super) fn unknown(
        self: &Rc<Self>,
        meaning: Meaning,
        facts: impl Fn(&Number) -> Result<bool>,
    ) -> Result<Number> {
        if let Some(known) = self.recall(&meaning) {
            return Ok(known);
        }
        let choices = self.remembered(|| -> Result<Choices> {
            let budget = &self.solver.budget;
            let (mut choices, _) = self.choices(1)?;
            for (way, holds) in self.explore(&choices.clone(), |result| facts(&result[0]))? {
                if !way.is_sure {
                    return Err(Limit::Inconsistent.into());
                }
                if !holds {
                    choices.set = choices.set.without(&way.set, budget)?;
                }
            }
            // Earlier unknowns may have values that no real run has, and that leave no result.
            let without_a_result = self.leaving_a_choice([&choices])?.complement();
            choices.set = choices.set.or(&without_a_result, budget)?;
            Ok(choices)
        })?;
        let result = self.any_values(&choices)?.remove(0);
        self.note(meaning, &result.term)?;
        Ok(result)
    }

    /// A number of which nothing else is known.
    pub(crate) fn any_number_from(self: &Rc<Self>, least: u64) -> Result<Number> {
        let (any, _) = self.choices(1)?;
        self.any_values(&any)?[0].plus(&Number::of(least))
    }

    /// Which piece has some item that the list may have, and the values of its unknowns there. Unless
    /// `must_exist`, `None` is a way too.
    pub(crate) fn any_item<T>(
        self: &Rc<Self>,
        pieces: &[Piece<T>],
        must_exist: bool,
    ) -> Result<Option<(usize, Vec<Number>)>> {
        let all = || pieces.iter().map(|piece| &piece.choices);
        let must_exist = must_exist || self.may_have_any(all().filter(|one| one.is_sure))?;
        for (index, choices) in all().enumerate() {
            if !self.may_have_any([choices])? {
                continue;
            }
            let is_the_last_chance = must_exist && !self.may_have_any(all().skip(index + 1))?;
            if is_the_last_chance || self.toss()? {
                return Ok(Some((index, self.any_values(choices)?)));
            }
        }
        Ok(None)
    }

    /// Whether the pieces may stand for more than one item in this run. They must be of its own making.
    /// Only the order of sure items tells them apart, so an unsure one may stand for any number.
    pub(crate) fn may_have_several<T>(&self, pieces: &[Piece<T>]) -> Result<bool> {
        let all: Vec<&Piece<T>> = pieces.iter().collect();
        let later = |piece: &Piece<T>| {
            let mut later = piece.choices.clone();
            if later.is_sure {
                later.set =
                    later.set.without(&self.leading(piece, &all)?.set, &self.solver.budget)?;
            }
            Ok(later)
        };
        self.may_have_any(
            &*self.remembered(|| pieces.iter().map(later).collect::<Result<Vec<_>>>())?,
        )
    }

    /// The choices of `piece` that may come before a loop's end, as those that surely do and the rest.
    pub(crate) fn before_the_end<T, U>(
        &self,
        piece: &Piece<T>,
        endings: &[Piece<U>],
    ) -> Result<[Choices; 2]> {
        let all: Vec<&Piece<U>> = endings.iter().collect();
        let sure: Vec<&Piece<U>> = endings.iter().filter(|end| end.choices.is_sure).collect();
        let surely = self.leading(piece, &all)?;
        let mut rest = self.leading(piece, &sure)?.unsure();
        rest.set = rest.set.without(&surely.set, &self.solver.budget)?;
        Ok([surely, rest])
    }

    /// One item that may be there wherever one of these may. They must be of this run's own making.
    pub(crate) fn merged(self: &Rc<Self>, all: &[&Choices]) -> Result<Choices> {
        let (none, _) = self.choices(0)?;
        Ok(Choices { set: self.leaving_a_choice(all.iter().copied())?, ..none.unsure() })
    }
}
