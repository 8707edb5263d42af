//! Arithmetic that no automaton can do, for a proof [in doubt](super::doubt).
//!
//! Each operation is exact where one of its numbers is small. Elsewhere its result is a new unknown,
//! with facts about its size and its remainder. A fact that is not always true would be a false proof.

use std::rc::Rc;

use super::doubt::Meaning;
use super::{Digits, Limit, Number, Prover, Result};
use crate::game::{Heap, is_prime};

/// A number below this is tried value by value.
const SMALL: u64 = 6;
/// The same where nothing sure can come of it. Every case that is tried makes the automata larger.
const ROUGHLY_SMALL: u64 = 3;

impl Prover {
    fn small(&self) -> u64 {
        if self.is_rough() { ROUGHLY_SMALL } else { SMALL }
    }
}

impl Number {
    /// Whether it is an unknown number of a proof in doubt.
    pub(crate) fn may_doubt(&self) -> bool {
        self.prover.as_ref().is_some_and(|prover| prover.may_doubt())
    }

    /// Tells the prover that the code asks for its remainder by this.
    pub(crate) fn note_divisor(&self, divisor: &Self) {
        if let (Some(prover), Some(divisor)) = (&self.prover, divisor.as_constant()) {
            prover.note_divisor(divisor);
        }
    }

    fn prover_with<'n>(&'n self, other: &'n Self) -> Result<&'n Rc<Prover>> {
        Ok(self.prover.as_ref().or(other.prover.as_ref()).ok_or(Limit::Inconsistent)?)
    }

    /// Its value if it is below `small`. A negative number is refused.
    fn if_below(&self, small: u64) -> Result<Option<i128>> {
        if self.is_negative()? {
            return Err(Limit::Values.into());
        }
        self.is_less(&Self::of(small))?.then(|| Ok(self.value()?.into())).transpose()
    }

    fn is_at_least(&self, other: &Self) -> Result<bool> {
        Ok(!self.is_less(other)?)
    }

    fn is_multiple_of(&self, divisor: i128) -> Result<bool> {
        self.remainder(divisor)?.is(0)
    }

    pub(crate) fn product(&self, other: &Self) -> Result<Self> {
        for (a, b) in [(self, other), (other, self)] {
            if a.is_negative()? {
                return a.times(-1)?.product(b)?.times(-1);
            }
        }
        let prover = self.prover_with(other)?;
        let small = prover.small();
        for (a, b) in [(self, other), (other, self)] {
            if let Some(factor) = a.if_below(small)? {
                return b.times(factor);
            }
        }
        let modulus = prover.modulus()?;
        // This says that (a - small) * (b - small) is not negative.
        let least = self.plus(other)?.minus(&Self::of(small))?.times(small.into())?;
        prover.unknown(Meaning::Product(self.term.clone(), other.term.clone()), |product| {
            let remainder = self.remainder(modulus)?.value()?;
            Ok(product.is_at_least(&least)?
                && product.minus(&other.times(remainder.into())?)?.is_multiple_of(modulus)?)
        })
    }

    /// `divisor` must not be zero.
    pub(crate) fn quotient_by(&self, divisor: &Self) -> Result<Self> {
        if self.is_negative()? {
            return Err(Limit::Values.into());
        }
        let prover = self.prover_with(divisor)?;
        let small = prover.small();
        if let Some(divisor) = divisor.if_below(small)? {
            return self.floor_quotient(divisor);
        }
        for quotient in [0, 1] {
            if self.is_less(&divisor.times(quotient + 1)?)? {
                return Ok(Self::constant(quotient));
            }
        }
        let meaning = Meaning::Quotient(self.term.clone(), divisor.term.clone());
        let modulus = prover.modulus()?;
        let remainder = prover.recall(&Meaning::Remainder(self.term.clone(), divisor.term.clone()));
        prover.unknown(meaning, |quotient| {
            let holds = quotient.is_at_least(&Self::of(2))?
                && self.is_at_least(&quotient.times(small.into())?)?;
            let Some(remainder) = remainder.as_ref().filter(|_| holds) else { return Ok(holds) };
            // The number is the quotient times the divisor, plus the remainder.
            let factor = divisor.remainder(modulus)?.value()?;
            self.minus(remainder)?.minus(&quotient.times(factor.into())?)?.is_multiple_of(modulus)
        })
    }

    /// `divisor` must not be zero.
    pub(crate) fn remainder_by(&self, divisor: &Self) -> Result<Self> {
        if self.is_negative()? {
            return Err(Limit::Values.into());
        }
        let prover = self.prover_with(divisor)?;
        if let Some(divisor) = divisor.if_below(prover.small())? {
            return self.remainder(divisor);
        }
        let meaning = Meaning::Remainder(self.term.clone(), divisor.term.clone());
        for multiple in self.multiples_at_hand(divisor)? {
            if let Some(remainder) = self.minus(&multiple)?.remainder_if_near(divisor)? {
                prover.note(meaning, &remainder.term)?;
                return Ok(remainder);
            }
        }
        let is_binary = prover.digits() == Digits::Binary && !prover.is_rough();
        let below = divisor.minus(&Self::of(1))?;
        if is_binary && divisor.bit_and(&below)?.is(0)? {
            return self.bit_and(&below);
        }
        // It is not near 0, so it holds the divisor twice at least.
        let modulus = prover.modulus()?;
        prover.unknown(meaning, |remainder| {
            let multiple = self.minus(remainder)?;
            let mut holds =
                remainder.is_less(divisor)? && multiple.is_at_least(&divisor.times(2)?)?;
            for factor in factors(modulus) {
                holds = holds
                    && (!divisor.is_multiple_of(factor)? || multiple.is_multiple_of(factor)?);
            }
            if holds && is_binary {
                // A multiple ends in at least as many zeros as the divisor does.
                let zeros = below.bit_and(&below.bit_xor(divisor)?)?;
                holds = multiple.bit_and(&zeros)?.is(0)?;
            }
            Ok(holds)
        })
    }

    /// Multiples of `divisor` that may be near this number: each earlier remainder has shown one.
    fn multiples_at_hand(&self, divisor: &Self) -> Result<Vec<Self>> {
        let prover = self.prover_with(divisor)?;
        let mut multiples = vec![Self::of(0)];
        if let Some(divisor) = divisor.as_constant() {
            multiples.push(Self::constant(self.term.constant() / divisor * divisor));
        }
        for (meaning, remainder) in prover.notes() {
            if let Meaning::Remainder(number, by) = meaning
                && by == divisor.term
            {
                multiples.insert(0, Self::new(number.minus(&remainder)?, prover));
            }
        }
        Ok(multiples)
    }

    /// Its remainder, if adding or taking away the divisor once is enough.
    fn remainder_if_near(&self, divisor: &Self) -> Result<Option<Self>> {
        for remainder in [self.clone(), self.plus(divisor)?, self.minus(divisor)?] {
            if !remainder.is_negative()? && remainder.is_less(divisor)? {
                return Ok(Some(remainder));
            }
        }
        Ok(None)
    }

    /// Whether it is small enough for Euclid's way. A negative number is refused.
    pub(crate) fn is_small(&self) -> Result<bool> {
        Ok(self.if_below(SMALL)?.is_some())
    }

    /// Both numbers must be positive.
    pub(crate) fn gcd(&self, other: &Self) -> Result<Self> {
        if self.is_equal(other)? {
            return Ok(self.clone());
        }
        let prover = self.prover_with(other)?;
        let modulus = prover.modulus()?;
        let distance = if self.is_less(other)? { other.minus(self)? } else { self.minus(other)? };
        prover.unknown(Meaning::Gcd(self.term.clone(), other.term.clone()), |gcd| {
            let mut holds = !gcd.is(0)?;
            for multiple in [self, other, &distance] {
                holds = holds && multiple.is_at_least(gcd)?;
            }
            for factor in factors(modulus) {
                let is_common = self.is_multiple_of(factor)? && other.is_multiple_of(factor)?;
                holds = holds && gcd.is_multiple_of(factor)? == is_common;
            }
            Ok(holds)
        })
    }

    /// `base` to the power of this number. A base below 2 is refused.
    pub(crate) fn power_of(&self, base: i64) -> Result<Self> {
        let base = i128::from(base);
        if base < 2 {
            return Err(Limit::Values.into());
        }
        let power = |exponent: i128| {
            let power = base.checked_pow(exponent as u32).ok_or(Limit::Overflow)?;
            Self::of(1).times(power)
        };
        if let Some(exponent) = self.if_below(SMALL)? {
            return power(exponent);
        }
        let prover = self.prover_with(self)?;
        let modulus = prover.modulus()?;
        let least = power(SMALL.into())?;
        // From the least power on, the remainders go round in this circle.
        let mut circle = vec![least.term.constant() % modulus];
        while circle[circle.len() - 1] * base % modulus != circle[0] {
            circle.push(circle[circle.len() - 1] * base % modulus);
            if circle.len() as i128 > modulus {
                return Err(Limit::Inconsistent.into());
            }
        }
        let has_one_bit = base.count_ones() == 1 && prover.digits() == Digits::Binary;
        prover.unknown(Meaning::Power(base, self.term.clone()), |power| {
            let place = self.minus(&Self::of(SMALL))?.remainder(circle.len() as i128)?.value()?;
            Ok(power.is_at_least(&least)?
                && self.is_less(power)?
                && power.remainder(modulus)?.is_equal(&Self::constant(circle[place as usize]))?
                && (!has_one_bit || power.bit_and(&power.minus(&Self::of(1))?)?.is(0)?))
        })
    }

    /// The sum of its decimal digits. It must be 10 or more.
    pub(crate) fn digit_sum(&self) -> Result<Self> {
        let prover = self.prover_with(self)?;
        let modulus = prover.modulus()?;
        // Every place is worth 1 more than a multiple of 9.
        let kept = [9, 3].into_iter().find(|kept| modulus % kept == 0).unwrap_or(1);
        prover.unknown(Meaning::DigitSum(self.term.clone()), |sum| {
            Ok(!sum.is(0)? && sum.is_less(self)? && self.minus(sum)?.is_multiple_of(kept)?)
        })
    }

    pub(crate) fn is_prime(&self) -> Result<bool> {
        let prover = self.prover_with(self)?;
        let modulus = prover.modulus()?;
        if self.is_negative()? {
            return Ok(false);
        }
        let divisors: Vec<i128> = [2, 3].into_iter().chain(factors(modulus)).collect();
        if self.is_less(&Self::constant(modulus.max(2 * i128::from(SMALL)) + 1))? {
            return Ok(is_prime(self.value()?));
        }
        for divisor in divisors {
            if self.is_multiple_of(divisor)? {
                return Ok(false);
            }
        }
        let meaning = Meaning::IsPrime(self.term.clone());
        if let Some(answer) = prover.recall(&meaning) {
            return answer.is(1);
        }
        let answer = prover.toss()?;
        prover.note(meaning, &Self::of(answer.into()).term)?;
        Ok(answer)
    }
}

/// The divisors of a modulus, but for 1.
fn factors(modulus: i128) -> impl Iterator<Item = i128> {
    (2..=modulus).filter(move |factor| modulus % factor == 0)
}
