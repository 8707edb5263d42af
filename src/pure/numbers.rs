//! Miyama's functions of whole numbers. Each is written once, and rhai, the evaluator and proofs all run it.
//!
//! Code that keeps to `calculate`, `less` and `equal` is followed for every number at once. Code that
//! asks for a number's `value` is followed where that number has few values. For the rest, the prover
//! may know more of a function, in `symbolic::numbers`.

use std::slice;

use super::compare::items;
use super::exit::OVERFLOW;
use super::tree::{Arithmetic, NumberOp, Op};
use super::{Flow, Integer, Machine, Value};
use crate::game::{golden, is_prime};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberFunction {
    Mex,
    Gcd,
    IsPrime,
    Digits,
    Golden,
    IsFibonacci,
}

/// What a function of whole numbers gives.
pub(crate) enum Calculated<N> {
    Number(N),
    Truth(bool),
    List(Vec<N>),
}

impl NumberFunction {
    /// There are as many numbers as the built-in's declaration asks for.
    #[inline]
    pub(crate) fn of<N: Integer>(self, numbers: &[N]) -> Flow<Calculated<N>> {
        use Calculated::{List, Number, Truth};
        Ok(match self {
            Self::Mex => Number(mex(numbers)?),
            Self::Gcd => Number(gcd(&numbers[0], &numbers[1])?),
            Self::IsPrime => Truth(is_prime(numbers[0].value()?)),
            Self::Digits => List(digits(numbers[0].value()?)),
            Self::Golden => {
                Number(N::constant(golden::times_phi(numbers[0].value()?).ok_or(OVERFLOW)?))
            }
            Self::IsFibonacci => Truth(golden::is_fibonacci(numbers[0].value()?)),
        })
    }

    /// Whether a single argument is a list or a position that holds the numbers.
    pub(crate) fn takes_a_list(self) -> bool {
        self == Self::Mex
    }

    pub(crate) const fn op(self) -> Op {
        Op::Number(NumberOp::Function(self))
    }
}

/// The least natural number that is not among these.
fn mex<N: Integer>(numbers: &[N]) -> Flow<N> {
    let mut is_there = vec![false; numbers.len()];
    let mut unknown = Vec::new();
    for number in numbers {
        match number.as_constant().map(usize::try_from) {
            Some(Ok(place)) if place < is_there.len() => is_there[place] = true,
            Some(_) => {}
            None => unknown.push(number),
        }
    }
    'candidates: for (candidate, _) in (0..).zip(is_there).filter(|(_, is_there)| !is_there) {
        let candidate = N::constant(candidate);
        for number in &unknown {
            if number.equal(&candidate)? {
                continue 'candidates;
            }
        }
        return Ok(candidate);
    }
    Ok(N::of(numbers.len() as u64))
}

/// Euclid's way. It divides by the fixed number first, which leaves few values for the rest.
pub(super) fn gcd<N: Integer>(a: &N, b: &N) -> Flow<N> {
    let (a, b) = if b.as_constant().is_some() { (a, b) } else { (b, a) };
    let (mut a, mut b, zero) = (a.clone(), b.clone(), N::constant(0));
    while !b.equal(&zero)? {
        let divisor = N::constant(b.value()?);
        (b, a) = (a.calculate(Arithmetic::Remainder, &divisor)?, divisor);
    }
    if a.is_negative()? { zero.calculate(Arithmetic::Subtract, &a) } else { Ok(a) }
}

/// The decimal digits of a number, highest first, whatever its sign.
fn digits<N: Integer>(number: i64) -> Vec<N> {
    number.unsigned_abs().to_string().bytes().map(|digit| N::of((digit - b'0').into())).collect()
}

impl<N: Integer> Machine<'_, N> {
    /// `None` leaves arguments of the wrong kind to the library, which has the words for them.
    pub(super) fn on_numbers(
        &mut self,
        function: NumberFunction,
        first: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let is_a_list = function.takes_a_list() && others.is_empty();
        let listed = match (first, others) {
            (Value::Described(_), _) if is_a_list => {
                return N::on_described(self, function.op(), &mut first.clone(), &mut []).map(Some);
            }
            _ if is_a_list => items(first).and_then(|items| whole_numbers(items.iter())),
            (Value::Int(a), []) => return self.calculated(function, slice::from_ref(a)).map(Some),
            (Value::Int(a), [Value::Int(b)]) => {
                return self.calculated(function, &[a.clone(), b.clone()]).map(Some);
            }
            _ => whole_numbers([first].into_iter().chain(others)),
        };
        let Some(numbers) = listed else { return Ok(None) };
        self.spend(numbers.len())?;
        self.calculated(function, &numbers).map(Some)
    }

    fn calculated(&mut self, function: NumberFunction, numbers: &[N]) -> Flow<Value<N>> {
        if let Some(value) = N::for_many_values(self, function, numbers)? {
            return Ok(value);
        }
        Ok(match function.of(numbers)? {
            Calculated::Number(number) => Value::Int(number),
            Calculated::Truth(truth) => Value::Bool(truth),
            Calculated::List(list) => Value::array(list.into_iter().map(Value::Int).collect()),
        })
    }
}

fn whole_numbers<'v, N: Integer>(values: impl Iterator<Item = &'v Value<N>>) -> Option<Vec<N>> {
    let number = |value: &Value<N>| match value {
        Value::Int(number) => Some(number.clone()),
        _ => None,
    };
    values.map(number).collect()
}
