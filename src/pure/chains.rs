//! Indexes, properties, methods and assignments.

use std::mem;
use std::rc::Rc;

use super::calls::Arguments;
use super::exit::{BAD_INDEX, CANNOT_FOLLOW, NOT_ALLOWED};
use super::tree::{
    Arithmetic, Assign, Chain, EditOp, LanguageOp, Method, Native, Op, Operator, Root, Slot, Step,
    StepKind, THIS, Target,
};
use super::variables::{CHANGES_OUTSIDE, Effect};
use super::{Flow, Integer, Key, Machine, Value};

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn chain(&mut self, chain: &Chain) -> Flow<Value<N>> {
        if let Some(item) = self.item_held(chain) {
            return Ok(item);
        }
        let Chain { root, steps } = chain;
        let mut arguments = Arguments::new();
        for step in steps {
            self.evaluate_into(&step.arguments, &mut arguments)?;
        }
        if let (Root::Variable(slot), [step], [index]) = (root, &**steps, &*arguments)
            && matches!(step.kind, StepKind::Index)
            && let Some(item) = known_item(self.slot(*slot), index)
        {
            return Ok(item);
        }
        if let (Root::Variable(slot), [step, later @ ..]) = (root, &**steps)
            && let StepKind::Method(Method { name, target: Target::Native(native), .. }) =
                &step.kind
            && let Some(mut position) = self.position_for(*slot, *native)
        {
            let (own, rest) = arguments.split_at_mut(step.arguments.len());
            let mut result = self.apply(name, *native, &mut position, own)?;
            return match later {
                [] => Ok(result),
                _ => Ok(self.follow(&mut result, later, rest)?.result),
            };
        }
        let mut follow =
            |machine: &mut Self, value: &mut Value<N>| machine.follow(value, steps, &mut arguments);
        let result = match root {
            Root::Argument(slot)
                if matches!(self.slot(*slot), Value::Shared(_))
                    || (*slot == THIS && self.library.has_named_a_constant()) =>
            {
                Err(CANNOT_FOLLOW)
            }
            Root::Variable(slot) | Root::Argument(slot) => self.in_variable(*slot, follow),
            Root::Temporary(expr) => {
                let mut value = self.eval(expr)?;
                follow(self, &mut value).map(|effect| effect.result)
            }
            Root::Constant(value) => {
                let mut value = N::lift(self, value)?;
                follow(self, &mut value).and_then(refuse_change)
            }
        };
        result.map_err(|exit| self.blame(exit, steps[0].site, None))
    }

    /// The real position in a variable, if `method` only reads it, so that a copy will do.
    #[inline(always)]
    fn position_for(&mut self, slot: Slot, method: Native) -> Option<Value<N>> {
        let only_reads = matches!(method.op, Some(Op::Position(_) | Op::Game(_) | Op::List(_)));
        match self.slot(slot) {
            Value::Position(heaps) if only_reads && !N::IS_SYMBOLIC => {
                Some(Value::Position(Rc::clone(heaps)))
            }
            _ => None,
        }
    }

    /// The effect is on `value`.
    fn follow(
        &mut self,
        value: &mut Value<N>,
        steps: &[Step],
        arguments: &mut [Value<N>],
    ) -> Flow<Effect<N>> {
        let Some((step, later)) = steps.split_first() else {
            return Ok(Effect::unchanged(value.clone()));
        };
        if step.is_optional && matches!(value, Value::Unit) {
            return Ok(Effect::unchanged(Value::Unit));
        }
        let (own, rest) = arguments.split_at_mut(step.arguments.len());
        let part = match &step.kind {
            StepKind::Method(method) => {
                let effect = self.method(method, value, own);
                let Effect { mut result, has_changed } =
                    effect.map_err(|exit| self.blame(exit, step.site, Some(&method.name)))?;
                if !later.is_empty() {
                    result = self.follow(&mut result, later, rest)?.result;
                }
                return Ok(Effect { result, has_changed });
            }
            StepKind::Index => self.index(value, &own[0], step.takes_any_key),
            StepKind::Property(name, target) => self.property(value, name, *target),
        };
        let mut part = part.map_err(|exit| self.blame(exit, step.site, None))?;
        if later.is_empty() {
            return Ok(Effect::unchanged(part));
        }
        let is_stored = matches!(value, Value::Map(_)) || matches!(step.kind, StepKind::Index);
        if !N::IS_SYMBOLIC && is_stored && is_unshared(value) {
            // In place, as a list in a list would else be copied for each push. A proof copies, so
            // that its questions never depend on who else holds a value.
            drop(part);
            let part = self.place(value, step, own, false)?;
            let effect = self.follow(part, later, rest)?;
            return self.unless_leaked(effect);
        }
        let effect = self.follow(&mut part, later, rest)?;
        if effect.has_changed {
            *self.place(value, step, own, false)? = part;
        }
        self.unless_leaked(effect)
    }

    /// After a leak, an item may be a captured variable in rhai.
    fn unless_leaked(&self, effect: Effect<N>) -> Flow<Effect<N>> {
        if effect.has_changed && self.has_leaked { Err(CANNOT_FOLLOW) } else { Ok(effect) }
    }

    fn method(
        &mut self,
        Method { name, key, target }: &Method,
        value: &mut Value<N>,
        arguments: &mut [Value<N>],
    ) -> Flow<Effect<N>> {
        if target.does(Op::Language(LanguageOp::Call)) && !matches!(value, Value::Function(_)) {
            let [Value::Function(closure), others @ ..] = arguments else {
                return Err(CANNOT_FOLLOW);
            };
            return self.call_as_method(closure, value, others);
        }
        if let (Value::Map(entries), Some(key)) = (&*value, key)
            && let Some(Value::Function(closure)) =
                Key::text(key).and_then(|key| entries.0.get(&key))
        {
            return self.call_as_method(&Rc::clone(closure), value, arguments);
        }
        match *target {
            // A function with one more parameter has it as its first argument, and not as `this`.
            Target::Script(id) if self.library.function(id).parameters > arguments.len() => {
                let result = self.enter(id, None, std::slice::from_ref(value), arguments)?.result;
                Ok(Effect::unchanged(result))
            }
            Target::Script(id) => self.enter(id, Some(value), &[], arguments),
            Target::Native(native) => {
                let result = self.apply(name, native, value, arguments)?;
                Ok(Effect { result, has_changed: native.changes_first })
            }
            Target::Refused => Err(NOT_ALLOWED),
        }
    }

    fn index(&mut self, value: &Value<N>, index: &Value<N>, takes_any_key: bool) -> Flow<Value<N>> {
        match (value, index) {
            (Value::Array(items), Value::Int(index)) => {
                Ok(items[place_in(items.len(), index)?.ok_or(BAD_INDEX)?].clone())
            }
            (Value::Map(entries), _) => entries
                .0
                .get(&self.key_at_index(index, takes_any_key)?)
                .cloned()
                .ok_or(CANNOT_FOLLOW),
            (Value::Position(heaps), _) => {
                Ok(Value::Int(heaps.stones[heaps.index(index)?.ok_or(CANNOT_FOLLOW)?].clone()))
            }
            (Value::Described(list), Value::Int(index)) => N::item(self, list, index),
            (Value::Text(text), Value::Int(index)) => {
                self.spend(text.len() / 16)?;
                let place = place_in(text.chars().count(), index)?;
                place.and_then(|place| text.chars().nth(place)).map(Value::Char).ok_or(BAD_INDEX)
            }
            (Value::Int(number), Value::Int(digit)) if (0..63).contains(&digit.value()?) => {
                let bit = N::constant(1 << digit.value()?);
                Ok(Value::Bool(number.calculate(Arithmetic::And, &bit)?.equal(&bit)?))
            }
            _ => Err(CANNOT_FOLLOW),
        }
    }

    fn property(
        &mut self,
        value: &mut Value<N>,
        name: &Rc<String>,
        target: Target,
    ) -> Flow<Value<N>> {
        match (&*value, target) {
            (Value::Map(_), _) => self.index(value, &Value::Text(Rc::clone(name)), false),
            (_, Target::Native(Native { op: Some(op), changes_first: false })) => {
                self.apply(name, Native { op: Some(op), changes_first: false }, value, &mut [])
            }
            (_, Target::Native(_)) => self.ask_library(&format!("get${name}"), Some(value), &[]),
            (Value::Position(_), _) => self.index(value, &Value::Text(Rc::clone(name)), false),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    /// The item of an array or of a map that `step` picks, to be changed.
    fn place<'v>(
        &mut self,
        value: &'v mut Value<N>,
        step: &Step,
        arguments: &[Value<N>],
        may_add: bool,
    ) -> Flow<&'v mut Value<N>> {
        match (value, &step.kind, arguments) {
            (Value::Array(items), StepKind::Index, [Value::Int(index)]) => {
                let len = items.len();
                let place = place_in(len, index)?.ok_or(BAD_INDEX)?;
                Ok(&mut self.own(items, len)?[place])
            }
            (Value::Map(entries), kind, _) => {
                let key = match (kind, arguments) {
                    (StepKind::Index, [index]) => self.key_at_index(index, step.takes_any_key)?,
                    (StepKind::Property(name, _), []) => Key::text(name).ok_or(CANNOT_FOLLOW)?,
                    _ => return Err(CANNOT_FOLLOW),
                };
                let len = entries.0.len();
                let entries = &mut self.own(entries, 4 * len)?.0;
                if may_add {
                    return Ok(entries.entry(key).or_default());
                }
                entries.get_mut(&key).ok_or(CANNOT_FOLLOW)
            }
            _ => Err(CANNOT_FOLLOW),
        }
    }

    #[inline(never)]
    pub(super) fn assign(&mut self, assign: &Assign) -> Flow<()> {
        let value = self.eval(&assign.value)?;
        let Assign { slot, path, operator, .. } = assign;
        let replaces = N::IS_SYMBOLIC && path.is_empty() && operator.is_none();
        if replaces && matches!(self.slot(*slot), Value::Hidden(_)) && !self.is_frozen(*slot) {
            self.declare(*slot, value);
            return Ok(());
        }
        if self.has_leaked && !path.is_empty() {
            return Err(CANNOT_FOLLOW);
        }
        let mut arguments = Arguments::new();
        for step in path {
            self.evaluate_into(&step.arguments, &mut arguments)?;
        }
        self.in_variable(*slot, |machine, mut place| {
            let mut arguments = &mut arguments[..];
            for (index, step) in path.iter().enumerate() {
                let (own, rest) = arguments.split_at_mut(step.arguments.len());
                place = machine.place(place, step, own, index + 1 == path.len())?;
                arguments = rest;
            }
            machine.store(place, *operator, value)?;
            Ok(Effect::changed(Value::Unit))
        })?;
        Ok(())
    }

    fn store(
        &mut self,
        place: &mut Value<N>,
        operator: Option<Operator>,
        value: Value<N>,
    ) -> Flow<()> {
        const ADD: Operator = Operator::Arithmetic(Arithmetic::Add);
        match (&*place, operator, &value) {
            (Value::Array(_) | Value::Described(_), Some(ADD), _) => {
                let is_list = matches!(value, Value::Array(_) | Value::Described(_));
                let op = Op::Edit(if is_list { EditOp::Append } else { EditOp::Push });
                self.apply(
                    "+=",
                    Native { op: Some(op), changes_first: true },
                    place,
                    &mut [value],
                )?;
            }
            (Value::Described(list), ..) if N::is_gathering(list) => return Err(CHANGES_OUTSIDE),
            (_, None, _) => *place = value,
            // In rhai `letter += ""` stays a character, though `letter + ""` is text.
            (Value::Char(_), Some(_), _) => return Err(CANNOT_FOLLOW),
            (Value::Int(old), Some(Operator::Arithmetic(operation)), Value::Int(new)) => {
                *place = Value::Int(old.calculate(operation, new)?);
            }
            (_, Some(operator), _) => *place = self.operate(operator, mem::take(place), value)?,
        }
        Ok(())
    }
}

/// An item that can be picked with no question asked.
#[inline(always)]
pub(super) fn known_item<N: Integer>(list: &Value<N>, index: &Value<N>) -> Option<Value<N>> {
    let place = |index: &N| usize::try_from(index.as_constant()?).ok();
    match (list, index) {
        (Value::Array(items), Value::Int(index)) => items.get(place(index)?).cloned(),
        (Value::Position(heaps), Value::Int(index)) => {
            heaps.stones.get(place(index)?).cloned().map(Value::Int)
        }
        (Value::Map(entries), Value::Text(key)) => entries.0.get(&Key::text(key)?).cloned(),
        _ => None,
    }
}

/// Where an index points, if inside the list. A negative one counts from the end.
pub(super) fn place_in<N: Integer>(len: usize, index: &N) -> Flow<Option<usize>> {
    let len = len as i64;
    if !index.less(&N::constant(len))? || index.less(&N::constant(-len))? {
        return Ok(None);
    }
    let index = index.value()?;
    Ok(Some((if index < 0 { index + len } else { index }) as usize))
}

fn is_unshared<N: Integer>(list: &Value<N>) -> bool {
    match list {
        Value::Array(items) => Rc::strong_count(items) == 1,
        Value::Map(entries) => Rc::strong_count(entries) == 1,
        _ => false,
    }
}

fn refuse_change<N: Integer>(effect: Effect<N>) -> Flow<Value<N>> {
    if effect.has_changed { Err(CANNOT_FOLLOW) } else { Ok(effect.result) }
}
