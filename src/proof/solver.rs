//! Turns statements about terms into sets of inputs.
//!
//! A term is a linear form. Its variables are inputs, or stand for a bit operation or a quotient of
//! other terms. Those are projected away at once, so a set only ever speaks of inputs.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::automaton::{BitOp, Comparison, Lister};
use super::budget::Budget;
use super::{Digits, Limit, Linear, Result, Set, Var};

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
    /// The one number that completes these terms to a tuple of the solver's relation of this number.
    Chosen(usize, Vec<Linear>),
    /// The k for which this is 2^k. No automaton can tie the two together, so nothing can be asked about it.
    Exponent(Linear),
}

pub(super) struct Solver {
    pub(super) budget: Budget,
    pub(super) digits: Digits,
    /// Each definition, with the set that ties its variable to the inputs once that is needed.
    definitions: RefCell<Vec<(Definition, Option<Set>)>>,
    variables: RefCell<FxHashMap<Definition, Var>>,
    comparisons: RefCell<FxHashMap<(Linear, Comparison), Set>>,
    /// Comparisons in Fibonacci digits, which are slow to build, with their variables numbered from 0.
    patterns: RefCell<FxHashMap<(Linear, Comparison), Set>>,
    relations: RefCell<Vec<Set>>,
    pub(super) golden_ratio: OnceCell<Set>,
    larger_of_two: OnceCell<Set>,
}

impl Solver {
    pub(super) fn new(budget: Budget, digits: Digits) -> Self {
        Self {
            budget,
            digits,
            patterns: RefCell::default(),
            definitions: RefCell::default(),
            variables: RefCell::default(),
            comparisons: RefCell::default(),
            relations: RefCell::default(),
            golden_ratio: OnceCell::new(),
            larger_of_two: OnceCell::new(),
        }
    }

    pub(super) fn input(index: usize) -> Result<Var> {
        if index < FIRST_DEFINED { Ok(Var(index)) } else { Err(Limit::Unknowns.into()) }
    }

    pub(super) fn define(&self, definition: Definition) -> Result<Var> {
        if matches!(definition, Definition::Bits(..)) && self.digits != Digits::Binary {
            return Err(Limit::MixedDigits.into());
        }
        let mut definitions = self.definitions.borrow_mut();
        if definitions.len() >= MAX_DEFINED {
            return Err(Limit::Size.into());
        }
        Ok(*self.variables.borrow_mut().entry(definition).or_insert_with_key(|definition| {
            definitions.push((definition.clone(), None));
            Var(FIRST_DEFINED + definitions.len() - 1)
        }))
    }

    /// The number that completes `terms` to a tuple of `relation`. Where it is used, there must be
    /// exactly one.
    pub(super) fn choose(&self, relation: &Set, terms: Vec<Linear>) -> Result<Var> {
        let mut relations = self.relations.borrow_mut();
        let number = relations.iter().position(|known| known.is(relation)).unwrap_or_else(|| {
            relations.push(relation.clone());
            relations.len() - 1
        });
        self.define(Definition::Chosen(number, terms))
    }

    /// `term` with `values` in place of the inputs from `first` on. They must be natural numbers.
    pub(super) fn substitute(
        &self,
        term: &Linear,
        first: usize,
        values: &[Linear],
    ) -> Result<Linear> {
        self.substitute_with(term, first, values, &mut FxHashMap::default())
    }

    fn substitute_with(
        &self,
        term: &Linear,
        first: usize,
        values: &[Linear],
        done: &mut FxHashMap<Var, Var>,
    ) -> Result<Linear> {
        let mut result = Linear::of(term.constant());
        for &(var, factor) in term.terms() {
            let value = match (self.definition(var), done.get(&var)) {
                (None, _) if var.0 < first => var.into(),
                (None, _) => values.get(var.0 - first).ok_or(Limit::Inconsistent)?.clone(),
                (Some(_), Some(&new)) => new.into(),
                (Some(definition), None) => {
                    self.budget.spend(8)?;
                    let mut with = |term: &Linear| self.substitute_with(term, first, values, done);
                    let new = self.define(match &definition {
                        Definition::Value(term) => Definition::Value(with(term)?),
                        Definition::Exponent(power) => Definition::Exponent(with(power)?),
                        Definition::Bits(op, a, b) => Definition::Bits(*op, with(a)?, with(b)?),
                        Definition::Quotient(term, by) => Definition::Quotient(with(term)?, *by),
                        Definition::Chosen(number, terms) => Definition::Chosen(
                            *number,
                            terms.iter().map(with).collect::<Result<_>>()?,
                        ),
                    })?;
                    done.insert(var, new);
                    new.into()
                }
            };
            result = result.plus_times(factor, &value)?;
        }
        Ok(result)
    }

    pub(super) fn compare(&self, form: &Linear, comparison: Comparison) -> Result<Set> {
        let key = (form.clone(), comparison);
        if let Some(set) = self.comparisons.borrow().get(&key) {
            return Ok(set.clone());
        }
        let set = self.eliminate(self.comparing(form, comparison)?, None)?;
        self.comparisons.borrow_mut().insert(key, set.clone());
        Ok(set)
    }

    /// A set that still speaks of the defined variables in `form`.
    fn comparing(&self, form: &Linear, comparison: Comparison) -> Result<Set> {
        if self.digits == Digits::Binary {
            return Set::comparing(form, comparison, self.digits, &self.budget);
        }
        let mut pattern = Linear::of(form.constant());
        for (index, &(_, factor)) in form.terms().iter().enumerate() {
            pattern = pattern.plus_times(factor, &Var(index).into())?;
        }
        let (key, mut patterns) = ((pattern, comparison), self.patterns.borrow_mut());
        if !patterns.contains_key(&key) {
            let set = Set::comparing(&key.0, comparison, self.digits, &self.budget)?;
            patterns.insert(key.clone(), set);
        }
        patterns[&key].renamed(|var| form.terms()[var.0].0, &self.budget)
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

    /// The inputs for which the first `count` are below `side`.
    pub(super) fn below(&self, side: u64, count: usize) -> Result<Set> {
        self.within(Bounds { low: 0, high: Some(side - 1) }, count)
    }

    /// All the tuples of a set over the first `count` inputs, if they are below `side` and no more than `most`.
    pub(super) fn members(
        &self,
        set: &Set,
        count: usize,
        side: u64,
        most: usize,
    ) -> Result<Option<Vec<Vec<u64>>>> {
        let bits = 64 / count.max(2) as u32;
        if !set.without(&self.below(side.min(1 << (bits - 1)), count)?, &self.budget)?.is_empty() {
            return Ok(None);
        }
        let mut members = Vec::new();
        let lister = Lister::new(set, bits, |var| Some(1 << (bits * var.0 as u32)));
        let are_too_many = lister.each(&[], &self.budget, |all| {
            members.push(
                (0..count as u32).map(|index| (all >> (bits * index)) % (1 << bits)).collect(),
            );
            members.len() > most
        })?;
        members.sort_unstable();
        Ok((!are_too_many).then_some(members))
    }

    /// The tuples of `set` in which `var` is as large as the other variables let it be. It must be the
    /// last of them.
    pub(super) fn greatest(&self, set: &Set, var: Var) -> Result<Set> {
        let (budget, rival) = (&self.budget, Self::input(var.0 + 1)?);
        let rivals = set.renamed(|other| if other == var { rival } else { other }, budget)?;
        let is_beaten = rivals.and(&self.less(&var.into(), &rival.into())?, budget)?;
        set.without(&is_beaten.exists(rival, budget)?, budget)
    }

    /// The larger of two terms that are not negative.
    pub(super) fn larger(&self, a: Linear, b: Linear) -> Result<Linear> {
        let relation = match self.larger_of_two.get() {
            Some(relation) => relation,
            None => {
                let ([a, b, result], budget) =
                    ([0, 1, 2].map(|index| Linear::from(Var(index))), &self.budget);
                let is_less = self.less(&a, &b)?;
                let is_first = self.equal(&result, &a)?.without(&is_less, budget)?;
                let relation =
                    self.equal(&result, &b)?.and(&is_less, budget)?.or(&is_first, budget)?;
                self.larger_of_two.get_or_init(|| relation)
            }
        };
        Ok(self.choose(relation, vec![a, b])?.into())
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
        set.forgetting(0..inputs, &self.budget)?.renamed(|var| Var(var.0 - inputs), &self.budget)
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
            (Definition::Exponent(_), _) => return Err(Limit::Values.into()),
            (Definition::Value(term), _) => {
                self.comparing(&term.minus(&var.into())?, Comparison::IsZero)?
            }
            (Definition::Bits(op, a, b), _) => {
                let vars = [self.variable_for(&a)?, self.variable_for(&b)?, var];
                Set::bit_operation(op, vars, budget)?
            }
            (Definition::Quotient(term, divisor), _) => {
                let remainder = term.plus_times(-divisor, &var.into())?;
                let below = |bound: i128| {
                    self.comparing(&remainder.shifted(-bound)?, Comparison::IsNegative)
                };
                below(divisor)?.without(&below(0)?, budget)?
            }
            (Definition::Chosen(number, terms), _) => {
                let relation = self.relations.borrow()[number].clone();
                let vars = terms.iter().map(|term| self.variable_for(term));
                let vars = vars.chain([Ok(var)]).collect::<Result<Vec<_>>>()?;
                relation.renamed(|var| vars[var.0], budget)?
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

    /// Whether its form alone shows that `term` has a value for all inputs.
    pub(super) fn is_defined_everywhere(&self, term: &Linear) -> bool {
        let is_plain = |operand: &Linear| {
            operand.is_natural() && operand.terms().iter().all(|(var, _)| var.0 < FIRST_DEFINED)
        };
        term.terms().iter().all(|&(var, _)| match &self.definition(var) {
            None => true,
            Some(Definition::Value(term) | Definition::Quotient(term, _)) => is_plain(term),
            Some(Definition::Bits(_, a, b)) => is_plain(a) && is_plain(b),
            Some(Definition::Chosen(..) | Definition::Exponent(_)) => false,
        })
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
                Definition::Exponent(power) => value_of(power)?.trailing_zeros().into(),
                Definition::Bits(op, a, b) => op.apply(value_of(a)?, value_of(b)?),
                Definition::Quotient(term, divisor) => value_of(term)?.div_euclid(*divisor),
                Definition::Chosen(number, terms) => {
                    let values = terms.iter().map(|term| Ok(value_of(term)?.cast_unsigned()));
                    let values = values.collect::<Result<Vec<_>>>()?;
                    let relation = self.relations.borrow()[*number].clone();
                    relation.complete(&values, &self.budget)?.cast_signed()
                }
            };
            known.insert(var, value);
            Ok(value)
        })
    }
}
