//! The numbers that a formula works out from the heaps. None is ever negative.

use crate::game::golden;
use crate::proof::automaton::BitOp;
use crate::proof::solver::{Definition, Solver};
use crate::proof::{Digits, Limit, Linear, Result, Set, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Heap(usize),
    Sum(Vec<Self>),
    Xor(Vec<Self>),
    Plus(Box<Self>, i64),
    Times(Box<Self>, i64),
    Quotient(Box<Self>, i64),
    Remainder(Box<Self>, i64),
    /// Of the first so many heaps.
    Smallest(usize),
    Largest(usize),
    /// Between the first two heaps.
    Distance,
    Golden(Box<Self>),
    /// `n & (n + 1)`, which is 0 just before a power of two.
    WithNext(Box<Self>),
    /// `n & (n - 1)` for this heap, which is 0 at a power of two.
    WithPrevious(usize),
    /// The largest power of two that divides the term, or 0 if that is 0.
    LowestBit(Box<Self>),
    /// The remainder of the first by the second. Most terms from here on have no automaton.
    Modulo(Box<Self>, Box<Self>),
    /// How many times this heap can be divided by the number.
    Zeros(usize, i64),
    /// The largest power of the number that is no more than the term.
    PowerUpTo(Box<Self>, i64),
    /// What is left of this heap when the largest Fibonacci number is taken off until it is one itself.
    FibonacciPart(usize),
    /// What is left of the term when it has been halved as often as it can be.
    OddPart(Box<Self>),
    /// How many primes this heap is the product of.
    PrimeFactors(usize),
    /// The sum of this heap's decimal digits.
    DigitSum(usize),
    /// The greatest common divisor of the first two heaps.
    Gcd,
}

/// The name of a heap, among so many.
pub(crate) fn heap_variable(index: usize, heaps: usize) -> String {
    if heaps == 1 { "n".to_owned() } else { char::from(b'a' + index as u8).to_string() }
}

fn prime_factors(mut rest: i64) -> i64 {
    let (mut count, mut factor) = (0, 2);
    while factor * factor <= rest {
        if rest % factor == 0 {
            rest /= factor;
            count += 1;
        } else {
            factor += 1;
        }
    }
    count + i64::from(rest > 1)
}

fn digit_sum(number: i64) -> i64 {
    if number == 0 { 0 } else { number % 10 + digit_sum(number / 10) }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Term {
    /// For small heaps. It has none where [`Self::must_be_positive`] is 0.
    pub(crate) fn value(&self, heaps: &[u64]) -> Option<i64> {
        let heap = |index: usize| heaps[index].cast_signed();
        let of = |term: &Self| term.value(heaps);
        Some(match self {
            Self::Heap(index) => heap(*index),
            Self::Sum(terms) => terms.iter().map(of).sum::<Option<i64>>()?,
            Self::Xor(terms) => terms.iter().try_fold(0, |all, term| Some(all ^ of(term)?))?,
            Self::Plus(term, more) => of(term)? + more,
            Self::Times(term, factor) => of(term)? * factor,
            Self::Quotient(term, divisor) => of(term)? / divisor,
            Self::Remainder(term, divisor) => of(term)? % divisor,
            Self::Smallest(count) => (0..*count).map(heap).min()?,
            Self::Largest(count) => (0..*count).map(heap).max()?,
            Self::Distance => (heap(0) - heap(1)).abs(),
            Self::Golden(term) => golden::times_phi(of(term)?)?,
            Self::WithNext(term) => of(term)? & (of(term)? + 1),
            Self::WithPrevious(index) => heap(*index) & (heap(*index) - 1),
            Self::LowestBit(term) => of(term)? & -of(term)?,
            Self::Modulo(term, divisor) => of(term)?.checked_rem(of(divisor)?)?,
            Self::Zeros(index, base) => {
                let places = 1..=heap(*index).checked_ilog(*base)?;
                places.filter(|&place| heap(*index) % base.pow(place) == 0).count() as i64
            }
            Self::PowerUpTo(term, base) => base.pow(of(term)?.checked_ilog(*base)?),
            Self::OddPart(term) => of(term)?.checked_div(of(term)? & -of(term)?)?,
            Self::PrimeFactors(index) => prime_factors(heap(*index)),
            Self::DigitSum(index) => digit_sum(heap(*index)),
            Self::Gcd => gcd(heap(0), heap(1)),
            Self::FibonacciPart(index) => match Digits::Fibonacci.spell(heaps[*index].into())? {
                0 => 0,
                digits => Digits::Fibonacci.place(digits.trailing_zeros() as usize) as i64,
            },
        })
    }

    /// The part of it that must not be 0 for it to have a value.
    pub(super) fn must_be_positive(&self) -> Option<Self> {
        match self {
            Self::Modulo(_, term) | Self::PowerUpTo(term, _) | Self::OddPart(term) => match &**term
            {
                Self::Times(term, _) => Some(Self::clone(term)),
                term => Some(term.clone()),
            },
            Self::Zeros(index, _) => Some(Self::Heap(*index)),
            Self::Plus(term, _)
            | Self::Times(term, _)
            | Self::Quotient(term, _)
            | Self::Remainder(term, _) => term.must_be_positive(),
            _ => None,
        }
    }

    /// For all heaps at once.
    pub(in crate::proof) fn linear(&self, solver: &Solver) -> Result<Linear> {
        let heap = |index: usize| Linear::from(Var(index));
        let define = |definition| solver.define(definition).map(Linear::from);
        let combined = |terms: &[Self], with: &dyn Fn(Linear, Linear) -> Result<Linear>| {
            let (first, others) = terms.split_first().ok_or(Limit::Inconsistent)?;
            others
                .iter()
                .try_fold(first.linear(solver)?, |all, term| with(all, term.linear(solver)?))
        };
        let larger = |a: Linear, b: Linear| solver.larger(a, b);
        let smaller =
            |a: Linear, b: Linear| a.plus(&b)?.minus(&solver.larger(a.clone(), b.clone())?);
        // At 0 the other operand makes no difference.
        let without_lowest_bit = |term: Linear| {
            let previous = larger(term.clone(), Linear::of(1))?.shifted(-1)?;
            define(Definition::Bits(BitOp::And, term, previous))
        };
        let heaps = |count: usize| (0..count).map(Self::Heap).collect::<Vec<_>>();
        match self {
            Self::Heap(index) => Ok(heap(*index)),
            Self::Sum(terms) => combined(terms, &|a, b| a.plus(&b)),
            Self::Xor(terms) => combined(terms, &|a, b| define(Definition::Bits(BitOp::Xor, a, b))),
            Self::Plus(term, more) => term.linear(solver)?.shifted((*more).into()),
            Self::Times(term, factor) => term.linear(solver)?.times((*factor).into()),
            Self::Quotient(term, divisor) => {
                define(Definition::Quotient(term.linear(solver)?, (*divisor).into()))
            }
            Self::Remainder(term, divisor) => {
                let (term, divisor) = (term.linear(solver)?, i128::from(*divisor));
                let remainder = term
                    .plus_times(-divisor, &define(Definition::Quotient(term.clone(), divisor))?)?;
                define(Definition::Value(remainder))
            }
            Self::Smallest(count) => {
                combined(&heaps(*count), &|a, b| define(Definition::Value(smaller(a, b)?)))
            }
            Self::Largest(count) => combined(&heaps(*count), &larger),
            Self::Distance => define(Definition::Value(
                larger(heap(0), heap(1))?.minus(&smaller(heap(0), heap(1))?)?,
            )),
            Self::Golden(_) if solver.digits != Digits::Fibonacci => Err(Limit::MixedDigits.into()),
            Self::Golden(term) => solver.golden(term.linear(solver)?),
            Self::WithNext(term) => {
                let term = term.linear(solver)?;
                define(Definition::Bits(BitOp::And, term.shifted(1)?, term))
            }
            Self::WithPrevious(index) => without_lowest_bit(heap(*index)),
            Self::LowestBit(term) => {
                let term = term.linear(solver)?;
                define(Definition::Value(term.minus(&without_lowest_bit(term.clone())?)?))
            }
            Self::FibonacciPart(index) if solver.digits == Digits::Fibonacci => {
                let lowest = Set::lowest_fibonacci_digit(&solver.budget)?;
                Ok(solver.choose(&lowest, vec![heap(*index)])?.into())
            }
            Self::PowerUpTo(term, 2) if solver.digits == Digits::Binary => {
                let highest = Set::highest_binary_digit(&solver.budget)?;
                Ok(solver.choose(&highest, vec![term.linear(solver)?])?.into())
            }
            Self::Modulo(..)
            | Self::Zeros(..)
            | Self::PowerUpTo(..)
            | Self::FibonacciPart(_)
            | Self::OddPart(_)
            | Self::PrimeFactors(_)
            | Self::DigitSum(_)
            | Self::Gcd => Err(Limit::Unknowns.into()),
        }
    }

    /// As rhai code that can stand beside `+` or a comparison.
    pub(crate) fn code(&self, heaps: usize) -> String {
        let name = |index: usize| heap_variable(index, heaps);
        let operand = |term: &Self| match term {
            Self::Sum(_)
            | Self::Plus(..)
            | Self::Times(..)
            | Self::Quotient(..)
            | Self::Remainder(..)
            | Self::Modulo(..)
            | Self::OddPart(_) => {
                format!("({})", term.code(heaps))
            }
            _ => term.code(heaps),
        };
        let among = |function: &str, count: usize| match count {
            2 => format!("{function}(a, b)"),
            _ => format!("{function}([{}])", (0..count).map(name).collect::<Vec<_>>().join(", ")),
        };
        match self {
            Self::Heap(index) => name(*index),
            Self::Sum(terms) => {
                terms.iter().map(|term| term.code(heaps)).collect::<Vec<_>>().join(" + ")
            }
            Self::Xor(terms) => {
                format!("({})", terms.iter().map(operand).collect::<Vec<_>>().join(" ^ "))
            }
            Self::Plus(term, more) => format!("{} + {more}", term.code(heaps)),
            Self::Times(term, factor) => format!("{factor} * {}", operand(term)),
            Self::Quotient(term, divisor) => format!("{} / {divisor}", operand(term)),
            Self::Remainder(term, divisor) => format!("{} % {divisor}", operand(term)),
            Self::Smallest(count) => among("min", *count),
            Self::Largest(count) => among("max", *count),
            Self::Distance => "abs(a - b)".to_owned(),
            Self::Golden(term) => format!("golden({})", term.code(heaps)),
            Self::WithNext(term) => {
                let next = match &**term {
                    Self::Plus(inner, more) => Self::Plus(inner.clone(), more + 1),
                    _ => Self::Plus(term.clone(), 1),
                };
                format!("({} & {})", operand(term), operand(&next))
            }
            Self::WithPrevious(index) => format!("({0} & ({0} - 1))", name(*index)),
            Self::LowestBit(term) => format!("({0} & -{0})", operand(term)),
            Self::Modulo(term, divisor) => format!("{} % {}", operand(term), operand(divisor)),
            Self::Zeros(index, base) => {
                let most = i64::MAX.ilog(*base);
                format!("(1..={most}).filter(|k| {} % {base}**k == 0).len()", name(*index))
            }
            Self::PowerUpTo(term, base) => {
                let most = i64::MAX.ilog(*base);
                format!("{base}**(1..={most}).filter(|k| {base}**k <= {}).len()", term.code(heaps))
            }
            Self::OddPart(term) => format!("{0} / ({0} & -{0})", operand(term)),
            Self::PrimeFactors(index) => format!(
                "({{ let m = {}; let k = 0; let x = 2; while m > 1 {{ if m % x == 0 {{ m /= x; k += 1; }} else {{ x += 1; }} }} k }})",
                name(*index)
            ),
            Self::DigitSum(index) => format!("digits({}).sum()", name(*index)),
            Self::Gcd => "gcd(a, b)".to_owned(),
            Self::FibonacciPart(index) => format!(
                "({{ let m = {}; while !is_fibonacci(m) {{ let x = 1; let y = 2; while y <= m {{ y += x; x = y - x; }} m -= x; }} m }})",
                name(*index)
            ),
        }
    }
}
