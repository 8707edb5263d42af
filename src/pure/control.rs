//! Loops and `switch`.

use std::mem;
use std::ops::ControlFlow;

use super::exit::CANNOT_FOLLOW;
use super::tree::{Arithmetic, Case, Expr, For, Slot, Switch, While};
use super::{Exit, Flow, Integer, Machine, Range, Reason, Value};

impl<N: Integer> Machine<'_, N> {
    /// One turn of a loop's body. `Break` holds the loop's value.
    #[inline(always)]
    pub(super) fn turn(&mut self, body: &Expr) -> Flow<ControlFlow<Value<N>>> {
        self.spend(1)?;
        match self.execute(body) {
            Ok(()) | Err(Exit::Continue) => Ok(ControlFlow::Continue(())),
            Err(Exit::Break) => Ok(ControlFlow::Break(mem::take(&mut self.result))),
            Err(exit) => Err(exit),
        }
    }

    #[inline(never)]
    pub(super) fn repeat(&mut self, repeat: &While) -> Flow<Value<N>> {
        let mut skips_test = repeat.tests_last;
        while skips_test || self.test(&repeat.condition)? != repeat.ends_when {
            self.spend(1)?;
            skips_test = match self.execute(&repeat.body) {
                Ok(()) => false,
                Err(Exit::Continue) => repeat.tests_last,
                Err(Exit::Break) => return Ok(mem::take(&mut self.result)),
                Err(exit) => return Err(exit),
            };
        }
        Ok(Value::Unit)
    }

    #[inline(never)]
    pub(super) fn each(&mut self, each: &For) -> Flow<Value<N>> {
        match self.each_unlisted(each) {
            Some(result) => result,
            None => self.each_listed(each),
        }
    }

    #[inline(never)]
    fn each_listed(&mut self, each: &For) -> Flow<Value<N>> {
        let source = self.eval(&each.source)?;
        if let Some(value) = N::describe_loop(self, each, &source)? {
            return Ok(value);
        }
        match &source {
            Value::Range(range) => self.count(each, range),
            Value::Array(items) => self.visit_all(each, items.iter().map(Value::copy)),
            Value::Text(text) => self.visit_all(each, text.chars().map(Value::Char)),
            Value::Described(_) => Err(Exit::Refuses(Reason::EndlessList)),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    pub(super) fn visit_all(
        &mut self,
        each: &For,
        items: impl Iterator<Item = Value<N>>,
    ) -> Flow<Value<N>> {
        for (index, item) in items.enumerate() {
            if let ControlFlow::Break(value) = self.visit(each, index, item)? {
                return Ok(value);
            }
        }
        Ok(Value::Unit)
    }

    #[inline(always)]
    fn visit(&mut self, each: &For, index: usize, item: Value<N>) -> Flow<ControlFlow<Value<N>>> {
        self.declare_item(each, item);
        if let Some(counter) = each.counter {
            self.declare(counter, Value::count(index));
        }
        self.turn(&each.body)
    }

    /// An item that rhai may hold as read-only is fixed, so that a change to it is refused.
    #[inline(always)]
    pub(super) fn declare_item(&mut self, each: &For, item: Value<N>) {
        self.declare(each.item, item);
        if each.may_change_constant {
            self.fix_if_read_only(each.item);
        }
    }

    #[inline(never)]
    fn fix_if_read_only(&mut self, slot: Slot) {
        if self.library.has_named_a_constant() {
            let item = mem::take(self.slot(slot));
            self.declare(slot, self.fixed(item));
        }
    }

    pub(super) fn count(&mut self, each: &For, range: &Range<N>) -> Flow<Value<N>> {
        let (mut number, step) = (range.start.clone(), N::constant(range.step.unwrap_or(1)));
        let mut index = 0;
        while range.reaches(&number)? {
            if let ControlFlow::Break(value) =
                self.visit(each, index, Value::Int(number.clone()))?
            {
                return Ok(value);
            }
            number = number.calculate(Arithmetic::Add, &step)?;
            index += 1;
        }
        Ok(Value::Unit)
    }

    #[inline(never)]
    pub(super) fn switch(&mut self, switch: &Switch) -> Flow<Value<N>> {
        let subject = self.eval(&switch.subject)?;
        for (case, arm) in &switch.cases {
            let (guard, result) = &switch.arms[*arm];
            let fits = match (case, &subject) {
                (Case::Number(case), Value::Int(number)) => number.equal(&N::constant(*case))?,
                (Case::Hash(case), _) => {
                    let real = self.real(&subject)?;
                    self.library.hash(&real)? == *case
                }
                (Case::Within(low, high), Value::Int(number)) => {
                    !number.less(&N::constant(*low))? && !N::constant(*high).less(number)?
                }
                (Case::From(low), Value::Int(number)) => {
                    let start = N::constant(*low);
                    let range = Range { start, end: None, is_inclusive: false, step: None };
                    !number.less(&range.start)? && range.reaches(number)?
                }
                (
                    Case::Within(..) | Case::From(_),
                    Value::Decimal(_) | Value::Foreign(_) | Value::Range(_),
                ) => {
                    return Err(CANNOT_FOLLOW);
                }
                (Case::Number(_) | Case::Within(..) | Case::From(_), _) => false,
            };
            if fits && self.test(guard)? {
                return self.eval(result);
            }
        }
        match switch.otherwise {
            Some(arm) => self.eval(&switch.arms[arm].1),
            None => Ok(Value::Unit),
        }
    }
}

impl<N: Integer> Range<N> {
    /// Whether a number that is not before the start is before the end.
    #[inline(always)]
    pub(super) fn reaches(&self, number: &N) -> Flow<bool> {
        match &self.end {
            // A real number ends where rhai's range does, and then the next step overflows.
            None if N::IS_SYMBOLIC || self.is_inclusive => Ok(true),
            None => number.less(&N::constant(i64::MAX)),
            Some(end) if self.step.is_some_and(|step| step < 0) => end.less(number),
            Some(end) if self.is_inclusive => Ok(!end.less(number)?),
            Some(end) => number.less(end),
        }
    }
}
