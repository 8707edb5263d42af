//! Multiplication, division and bit operations on symbolic numbers, with the meaning that they have in
//! a script: division rounds down, and a negative number's bits are its two's complement.

use super::automaton::BitOp;
use super::solver::Definition;
use super::{Digits, Limit, Linear, Number, Result};
use crate::game::Heap;

impl Number {
    fn with_term(&self, term: Linear) -> Self {
        self.joined(self, term)
    }

    pub(crate) fn times(&self, factor: i128) -> Result<Self> {
        Ok(self.with_term(self.term.times(factor)?))
    }

    /// Rounds down. `divisor` must be positive.
    pub(crate) fn floor_quotient(&self, divisor: i128) -> Result<Self> {
        // Whole multiples of the divisor come out by themselves, and what is left is never negative.
        let whole = self.term.map(|n| n.div_euclid(divisor));
        let rest = self.term.map(|n| n.rem_euclid(divisor));
        let Some(prover) = self.prover.as_ref().filter(|_| rest.as_constant().is_none()) else {
            return Ok(self.with_term(whole));
        };
        let quotient = prover.solver.define(Definition::Quotient(rest, divisor))?;
        Ok(self.with_term(whole.plus(&quotient.into())?))
    }

    /// Rounds down. `divisor` must not be zero.
    pub(crate) fn quotient(&self, divisor: i128) -> Result<Self> {
        self.times(divisor.signum())?.floor_quotient(divisor.abs())
    }

    /// It has the sign of `divisor`, which must not be zero.
    pub(crate) fn remainder(&self, divisor: i128) -> Result<Self> {
        let sign = divisor.signum();
        let divisor = divisor.abs();
        let rest = self.with_term(self.term.times(sign)?.map(|n| n.rem_euclid(divisor)));
        // A mask needs a state for each digit, where a quotient needs one for each remainder.
        let is_binary = self.prover.as_ref().is_none_or(|prover| prover.digits() == Digits::Binary);
        let remainder = if divisor.count_ones() == 1 && is_binary {
            rest.natural_bits(BitOp::And, &Self::constant(divisor - 1))?
        } else {
            rest.minus(&rest.floor_quotient(divisor)?.times(divisor)?)?
        };
        remainder.times(sign)
    }

    /// `-self - 1`, which flips every bit.
    fn inverted(&self) -> Result<Self> {
        Self::constant(-1).minus(self)
    }

    /// Its bits without the endless ones of a negative number, and whether it was flipped for that.
    fn unsigned(&self) -> Result<(Self, bool)> {
        Ok(if self.is_negative()? { (self.inverted()?, true) } else { (self.clone(), false) })
    }

    fn natural_bits(&self, op: BitOp, other: &Self) -> Result<Self> {
        let (a, b) = (&self.term, &other.term);
        let term = match (a.as_constant(), b.as_constant()) {
            (Some(a), Some(b)) => Linear::of(op.apply(a, b)),
            (Some(0), _) if op != BitOp::And => b.clone(),
            _ => {
                let prover =
                    self.prover.as_ref().or(other.prover.as_ref()).ok_or(Limit::Inconsistent)?;
                prover.solver.define(Definition::Bits(op, a.clone(), b.clone()))?.into()
            }
        };
        Ok(self.joined(other, term))
    }

    pub(crate) fn bit_xor(&self, other: &Self) -> Result<Self> {
        let ((a, a_flipped), (b, b_flipped)) = (self.unsigned()?, other.unsigned()?);
        let bits = a.natural_bits(BitOp::Xor, &b)?;
        if a_flipped == b_flipped { Ok(bits) } else { bits.inverted() }
    }

    pub(crate) fn bit_and(&self, other: &Self) -> Result<Self> {
        match (self.unsigned()?, other.unsigned()?) {
            ((a, false), (b, false)) => a.natural_bits(BitOp::And, &b),
            ((a, true), (b, true)) => a.natural_bits(BitOp::Or, &b)?.inverted(),
            ((flipped, true), (plain, false)) | ((plain, false), (flipped, true)) => {
                plain.minus(&plain.natural_bits(BitOp::And, &flipped)?)
            }
        }
    }

    pub(crate) fn bit_or(&self, other: &Self) -> Result<Self> {
        self.inverted()?.bit_and(&other.inverted()?)?.inverted()
    }
}
