//! Where a number k is used only as `2**k`, the unknown can be that power itself.

use std::rc::Rc;

use super::automaton::BitOp;
use super::solver::Definition;
use super::{Linear, Number, Paths, Prover, Result, Var};

/// The most that may be added to such a k, as in `2**(k + 1)`.
const MAX_SHIFT: i128 = 60;

impl Paths {
    /// The ways for one input that is a power of two.
    pub(crate) fn of_a_power(prover: &Rc<Prover>) -> Result<Self> {
        let (solver, power) = (&prover.solver, Linear::from(Var(0)));
        let shared =
            solver.define(Definition::Bits(BitOp::And, power.clone(), power.shifted(-1)?))?;
        let has_one_bit = solver.equal(&shared.into(), &Linear::default())?;
        let is_positive = solver.less(&Linear::default(), &power)?;
        Ok(Self::new(prover, has_one_bit.and(&is_positive, &solver.budget)?, 1))
    }
}

impl Prover {
    /// The k for which `power` is 2^k.
    pub(crate) fn exponent_of(self: &Rc<Self>, power: &Number) -> Result<Number> {
        Ok(Number::new(self.solver.define(Definition::Exponent(power.term.clone()))?.into(), self))
    }
}

impl Number {
    /// 2 to the power of this number, if it is such a k with a little added.
    pub(crate) fn known_power_of_two(&self) -> Result<Option<Self>> {
        let (Some(prover), &[(var, 1)], shift @ 0..=MAX_SHIFT) =
            (&self.prover, self.term.terms(), self.term.constant())
        else {
            return Ok(None);
        };
        let Some(Definition::Exponent(power)) = prover.solver.definition(var) else {
            return Ok(None);
        };
        Self::new(power, prover).times(1 << shift).map(Some)
    }
}
