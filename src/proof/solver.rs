//! Turns statements about terms into sets of inputs.
//!
//! A term is a linear form. Its variables are inputs, or stand for a bit operation or a quotient of
//! other terms. Those are projected away at once, so a set only ever speaks of inputs.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::automaton::{BitOp, Comparison};
use super::budget::Budget;
use super::{Limit, Linear, Result, Set, Var};

/// Variables below this are inputs.
const FIRST_DEFINED: usize = 64;
const MAX_DEFINED: usize = 20_000;

/// The numbers that each parameter ranges over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) low: u64,
    pub(crate) high: Option<u64>,
}

/// What a variable stands for. Its operands must not be negative where it is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Definition {
    Value(Linear),
    Bits(BitOp, Linear, Linear),
    /// Rounded down. The divisor is positive.
    Quotient(Linear, i128),
}

pub(super) struct Solver {
    pub(super) budget: Budget,
    /// Each definition, with the set that ties its variable to the inputs once that is needed.
    definitions: RefCell<Vec<(Definition, Option<Set>)>>,
    variables: RefCell<FxHashMap<Definition, Var>>,
    comparisons: RefCell<FxHashMap<(Linear, Comparison), Set>>,
}

impl Solver {
    pub(super) fn new(budget: Budget) -> Self {
        Self {
            budget,
            definitions: RefCell::default(),
            variables: RefCell::default(),
            comparisons: RefCell::default(),
        }
    }

    pub(super) fn input(index: usize) -> Result<Var> {
        if index < FIRST_DEFINED { Ok(Var(index)) } else { Err(Limit::Unknowns.into()) }
    }

    pub(super) fn define(&self, definition: Definition) -> Result<Var> {
        let mut definitions = self.definitions.borrow_mut();
        if definitions.len() >= MAX_DEFINED {
            return Err(Limit::Size.into());
        }
        Ok(*self.variables.borrow_mut().entry(definition).or_insert_with_key(|definition| {
            definitions.push((definition.clone(), None));
            Var(FIRST_DEFINED + definitions.len() - 1)
        }))
    }

    pub(super) fn compare(&self, form: &Linear, comparison: Comparison) -> Result<Set> {
        let key = (form.clone(), comparison);
        if let Some(set) = self.comparisons.borrow().get(&key) {
            return Ok(set.clone());
        }
        let set = self.eliminate(Set::comparing(form, comparison, &self.budget)?, None)?;
        self.comparisons.borrow_mut().insert(key, set.clone());
        Ok(set)
    }

    pub(super) fn equal(&self, a: &Linear, b: &Linear) -> Result<Set> {
        self.compare(&a.minus(b)?, Comparison::IsZero)
    }

    pub(super) fn less(&self, a: &Linear, b: &Linear) -> Result<Set> {
        self.compare(&a.minus(b)?, Comparison::IsNegative)
    }

    /// The inputs for which the first `count` are within `bounds`.
    pub(super) fn within(&self, bounds: Bounds, count: usize) -> Result<Set> {
        let mut set = Set::constant(true);
        for index in 0..count {
            let input = Self::input(index)?.into();
            set = set.without(&self.less(&input, &Linear::of(bounds.low))?, &self.budget)?;
            if let Some(high) = bounds.high {
                set = set.without(&self.less(&Linear::of(high), &input)?, &self.budget)?;
            }
        }
        Ok(set)
    }

    /// The inputs for which `terms` are natural numbers that make a tuple of `relation`, where
    /// `Var(i)` stands for `terms[i]`.
    pub(super) fn apply(&self, relation: &Set, terms: &[Linear]) -> Result<Set> {
        let vars = terms.iter().map(|term| self.variable_for(term)).collect::<Result<Vec<_>>>()?;
        let mut set = self.eliminate(relation.renamed(|var| vars[var.0], &self.budget)?, None)?;
        // The relation may not look at some term, and then nothing has checked its sign.
        for (index, term) in terms.iter().enumerate() {
            if !term.is_natural() && !relation.vars().contains(&Var(index)) {
                set = set.without(&self.compare(term, Comparison::IsNegative)?, &self.budget)?;
            }
        }
        Ok(set)
    }

    /// The tuples that `terms` make as the first `inputs` inputs range over `region`.
    pub(super) fn image(&self, region: &Set, inputs: usize, terms: &[Linear]) -> Result<Set> {
        let mut set = region.clone();
        for (index, term) in terms.iter().enumerate() {
            set =
                set.and(&self.equal(&Self::input(inputs + index)?.into(), term)?, &self.budget)?;
        }
        for index in (0..inputs).rev() {
            set = set.exists(Var(index), &self.budget)?;
        }
        set.renamed(|var| Var(var.0 - inputs), &self.budget)
    }

    fn variable_for(&self, term: &Linear) -> Result<Var> {
        term.as_var().map_or_else(|| self.define(Definition::Value(term.clone())), Ok)
    }

    /// Replaces each defined variable but `kept` by what it stands for.
    fn eliminate(&self, mut set: Set, kept: Option<Var>) -> Result<Set> {
        let is_defined = |var: &&Var| var.0 >= FIRST_DEFINED && Some(**var) != kept;
        while let Some(&var) = set.vars().iter().rfind(is_defined) {
            set = set.and(&self.meaning(var)?, &self.budget)?.exists(var, &self.budget)?;
        }
        Ok(set)
    }

    /// The set of the inputs together with the value that they give `var`.
    fn meaning(&self, var: Var) -> Result<Set> {
        let budget = &self.budget;
        budget.spend(1)?;
        let (definition, known) = self.definitions.borrow()[var.0 - FIRST_DEFINED].clone();
        let relation = match (definition, known) {
            (_, Some(known)) => return Ok(known),
            (Definition::Value(term), _) => {
                Set::comparing(&term.minus(&var.into())?, Comparison::IsZero, budget)?
            }
            (Definition::Bits(op, a, b), _) => {
                let vars = [self.variable_for(&a)?, self.variable_for(&b)?, var];
                let digit = |column: usize, index: usize| (column >> index & 1) as i128;
                Set::by_columns(
                    &vars,
                    |column| op.apply(digit(column, 0), digit(column, 1)) == digit(column, 2),
                    budget,
                )?
            }
            (Definition::Quotient(term, divisor), _) => {
                let remainder = term.plus_times(-divisor, &var.into())?;
                let below = |bound: i128| {
                    Set::comparing(&remainder.shifted(-bound)?, Comparison::IsNegative, budget)
                };
                below(divisor)?.without(&below(0)?, budget)?
            }
        };
        let meaning = self.eliminate(relation, Some(var))?;
        self.definitions.borrow_mut()[var.0 - FIRST_DEFINED].1 = Some(meaning.clone());
        Ok(meaning)
    }

    /// The value of `term` when `Var(i)` is `inputs[i]`.
    pub(super) fn evaluate(&self, term: &Linear, inputs: &[u128]) -> Result<i128> {
        self.evaluate_with(term, inputs, &mut FxHashMap::default())
    }

    /// The values of terms that are never negative.
    pub(super) fn stones(&self, heaps: &[Linear], inputs: &[u128]) -> Result<Vec<u128>> {
        heaps.iter().map(|heap| self.evaluate(heap, inputs).map(i128::cast_unsigned)).collect()
    }

    /// What `var` stands for, unless it is an input.
    pub(super) fn definition(&self, var: Var) -> Option<Definition> {
        Some(self.definitions.borrow()[var.0.checked_sub(FIRST_DEFINED)?].0.clone())
    }

    fn evaluate_with(
        &self,
        term: &Linear,
        inputs: &[u128],
        known: &mut FxHashMap<Var, i128>,
    ) -> Result<i128> {
        term.evaluate(|var| {
            let Some(definition) = self.definition(var) else {
                return Ok(inputs.get(var.0).ok_or(Limit::Inconsistent)?.cast_signed());
            };
            if let Some(&value) = known.get(&var) {
                return Ok(value);
            }
            self.budget.spend(1)?;
            let mut value_of = |term| self.evaluate_with(term, inputs, known);
            let value = match &definition {
                Definition::Value(term) => value_of(term)?,
                Definition::Bits(op, a, b) => op.apply(value_of(a)?, value_of(b)?),
                Definition::Quotient(term, divisor) => value_of(term)?.div_euclid(*divisor),
            };
            known.insert(var, value);
            Ok(value)
        })
    }
}
