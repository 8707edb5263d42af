//! The only ways to a [`Theorem`]. Nothing else shows as proved, or serves as a lemma.

use std::ops::Deref;
use std::rc::Rc;

use super::induction::Family;
use super::{Bounds, Error, Limit, Number, Paths, Prover};
use crate::game::order::SmallestFirst;

#[derive(Clone)]
pub(crate) struct Theorem {
    lemmas: Vec<Lemma>,
}

/// A family of positions that have all been proved to be winning forms.
#[derive(Clone)]
pub(crate) struct Lemma(Rc<Family>);

pub(crate) enum Decision<E> {
    Proved(Theorem),
    /// The smallest input for which the claim is false.
    Fails(Vec<u128>),
    /// The claim holds for every smaller input, and could not be followed for this one.
    Stuck(Vec<u128>, E),
}

impl Theorem {
    pub(super) fn new(families: &[Rc<Family>]) -> Self {
        Self { lemmas: families.iter().cloned().map(Lemma).collect() }
    }

    /// What it has proved by induction.
    pub(crate) fn lemmas(&self) -> &[Lemma] {
        &self.lemmas
    }
}

impl Deref for Lemma {
    type Target = Rc<Family>;

    fn deref(&self) -> &Rc<Family> {
        &self.0
    }
}

/// Follows `claim` for all inputs at once. `review` sees the smallest input of each way on which it
/// holds, and can only object. In a proof in doubt, a way on which it fails may be no real one.
pub(crate) fn for_all<E: From<Error>>(
    prover: &Rc<Prover>,
    bounds: Bounds,
    inputs: usize,
    mut claim: impl FnMut(&[Number]) -> Result<bool, E>,
    mut review: impl FnMut(&[u128]) -> Result<(), E>,
) -> Result<Decision<E>, E> {
    let mut paths = Paths::within(prover, bounds, inputs)?;
    while let Some(mut path) = paths.next(&mut claim)? {
        path.witness.truncate(inputs);
        match path.result {
            Ok(true) => review(&path.witness)?,
            Ok(false) => return Ok(Decision::Fails(path.witness)),
            Err(error) => return Ok(Decision::Stuck(path.witness, error)),
        }
    }
    Ok(Decision::Proved(Theorem::new(&[])))
}

/// Tries `claim` on each input, smallest first. Without an upper bound, that can only refute it.
pub(crate) fn by_cases<E: From<Error>>(
    Bounds { low, high }: Bounds,
    inputs: usize,
    mut claim: impl FnMut(&[i64]) -> Result<bool, E>,
) -> Result<Decision<E>, E> {
    let width = high.unwrap_or(i64::MAX.cast_unsigned()) - low;
    let (mut cases, mut values) = (SmallestFirst::new(inputs, width), Vec::new());
    while let Some(steps) = cases.advance() {
        values.clear();
        values.extend(steps.iter().map(|step| (low + step).cast_signed()));
        let witness = || values.iter().map(|&value| value.unsigned_abs().into()).collect();
        match claim(&values) {
            Ok(true) => {}
            Ok(false) => return Ok(Decision::Fails(witness())),
            Err(error) => return Ok(Decision::Stuck(witness(), error)),
        }
    }
    match high {
        Some(_) => Ok(Decision::Proved(Theorem::new(&[]))),
        None => Err(Error::from(Limit::Overflow).into()),
    }
}
