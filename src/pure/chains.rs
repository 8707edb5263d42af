//! Indexes, properties and methods.

use std::rc::Rc;

use super::calls::Arguments;
use super::exit::{BAD_INDEX, CANNOT_FOLLOW, NOT_ALLOWED};
use super::key::Probe;
use super::quick::as_a_push;
use super::tree::{
    Arithmetic, Chain, Expr, LanguageOp, Method, Native, Op, Root, Slot, Step, StepKind, THIS,
    Target,
};
use super::variables::Effect;
use super::{Flow, Integer, Key, Machine, Value};

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn chain(&mut self, chain: &Chain) -> Flow<()> {
        if let Some(item) = self.quick_item(chain) {
            return self.give(item);
        }
        match as_a_push(chain) {
            Some((list, [], item)) if !N::IS_SYMBOLIC => self.push_onto(list, item, chain),
            _ => self.other_chain(chain).and_then(|value| self.give(value)),
        }
    }

    /// `list.push(item)`, where the item takes some working out.
    #[inline(never)]
    fn push_onto(&mut self, list: Slot, item: &Expr, chain: &Chain) -> Flow<()> {
        let item = self.eval(item)?;
        let Some(place) = self.new_place(list, &[]) else {
            return self.follow_chain(chain, &mut [item]).and_then(|value| self.give(value));
        };
        place.set(item);
        self.has_changed = true;
        self.give(Value::Unit)
    }

    /// Works out the arguments of all the steps, end to end.
    #[inline(always)]
    pub(super) fn arguments_of<'a>(
        &mut self,
        steps: &[Step],
        arguments: &'a mut Arguments<N>,
    ) -> Flow<&'a mut [Value<N>]> {
        let places = arguments.places(steps.iter().map(|step| step.arguments.len()).sum());
        let mut done = 0;
        for step in steps {
            self.evaluate_into(&step.arguments, &mut places[done..])?;
            done += step.arguments.len();
        }
        Ok(places)
    }

    #[inline(never)]
    fn other_chain(&mut self, chain: &Chain) -> Flow<Value<N>> {
        let Chain { root, steps, .. } = chain;
        let mut arguments = Arguments::new();
        let arguments = self.arguments_of(steps, &mut arguments)?;
        if let (Root::Variable(slot), [step], [index]) = (root, &**steps, &*arguments)
            && matches!(step.kind, StepKind::Index)
            && let Some(item) = known_item(self.held(*slot), index, step.takes_any_key)
        {
            return Ok(item);
        }
        if let (Root::Variable(slot), [step]) = (root, &**steps)
            && let StepKind::Method(Method { name, target: Target::Native(native), .. }) =
                &step.kind
            && let Some(mut copy) = self.copy_for(*slot, *native)
        {
            let result = self.apply(name, *native, &mut copy, arguments);
            return result.map_err(|exit| self.blame(exit, step.site, Some(name)));
        }
        self.follow_chain(chain, arguments)
    }

    fn follow_chain(&mut self, chain: &Chain, arguments: &mut [Value<N>]) -> Flow<Value<N>> {
        let Chain { root, steps, .. } = chain;
        let mut follow =
            |machine: &mut Self, value: &mut Value<N>| machine.follow(value, steps, arguments);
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

    /// The real position or list in a variable, if `method` only reads it, so that a copy will do.
    #[inline(always)]
    fn copy_for(&self, slot: Slot, method: Native) -> Option<Value<N>> {
        let only_reads = matches!(method.op, Some(Op::Position(_) | Op::Game(_) | Op::List(_)));
        match self.held(slot) {
            _ if N::IS_SYMBOLIC || !only_reads => None,
            Value::Position(heaps) => Some(Value::Position(Rc::clone(heaps))),
            Value::Array(items) => Some(Value::Array(Rc::clone(items))),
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
                    if has_changed {
                        self.note_an_effect();
                    }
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
                self.enter(id, std::slice::from_ref(value), arguments).map(Effect::unchanged)
            }
            Target::Script(id) => self.enter_method(id, value, &[], arguments),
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
                if let Some(letter) = index.as_constant().and_then(|at| ascii_letter(text, at)) {
                    return Ok(Value::Char(letter));
                }
                let place = place_in(text.chars().count(), index)?;
                place.and_then(|place| text.chars().nth(place)).map(Value::Char).ok_or(BAD_INDEX)
            }
            (Value::Text(text), Value::Range(range)) if takes_any_key || !range.is_inclusive => {
                self.slice(text, range)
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
            (_, Target::Native(_)) => {
                self.ask_library(&format!("get${name}"), std::slice::from_ref(value))
            }
            (Value::Position(_), _) => self.index(value, &Value::Text(Rc::clone(name)), false),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    /// The item of an array or of a map that `step` picks, to be changed.
    pub(super) fn place<'v>(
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
}

/// An item that can be picked with no question asked.
#[inline(always)]
fn known_item<N: Integer>(
    list: &Value<N>,
    index: &Value<N>,
    takes_any_key: bool,
) -> Option<Value<N>> {
    let place = |index: &N| usize::try_from(index.as_constant()?).ok();
    match (list, index) {
        (Value::Array(items), Value::Int(index)) => items.get(place(index)?).map(Value::copy),
        (Value::Position(heaps), Value::Int(index)) => {
            heaps.stones.get(place(index)?).cloned().map(Value::Int)
        }
        (Value::Map(entries), _) if takes_any_key => {
            entries.0.get(&Probe::of(index.as_of()?)?).map(Value::copy)
        }
        _ => None,
    }
}

/// The letter at this place, if it and those before it are each one byte long.
fn ascii_letter(text: &str, place: i64) -> Option<char> {
    let start = text.as_bytes().get(..=usize::try_from(place).ok()?)?;
    start.last().filter(|_| start.is_ascii()).map(|&letter| letter.into())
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
