//! `=`, `+=` and their like. One that fails leaves its variable as it was.

use smallvec::SmallVec;

use super::calls::Arguments;
use super::exit::CANNOT_FOLLOW;
use super::texts::joins_a_text;
use super::tree::{Arithmetic, Assign, EditOp, Expr, Native, Op, Operator, Root, Slot};
use super::variables::{CHANGES_OUTSIDE, Effect};
use super::{Flow, Integer, Machine, Value};

const ADD: Operator = Operator::Arithmetic(Arithmetic::Add);

type Additions<N> = SmallVec<[Value<N>; 4]>;

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn assign(&mut self, assign: &Assign) -> Flow<()> {
        let Assign { slot, path, operator, .. } = assign;
        let replaces = path.is_empty() && operator.is_none();
        let mut additions = Additions::new();
        let may_grow = operator.is_none() && !N::IS_SYMBOLIC && !self.held(*slot).is_light();
        let mut value = match may_grow && adds_to(*slot, &assign.value) {
            true => self.sum_so_far(&assign.value, &mut additions)?,
            false => self.eval(&assign.value)?,
        };
        if additions.is_empty() && self.store_quickly(assign, &mut value).is_some() {
            return Ok(());
        }
        if N::IS_SYMBOLIC
            && replaces
            && matches!(self.slot(*slot), Value::Hidden(_))
            && !self.is_frozen(*slot)
        {
            self.declare(*slot, value);
            return Ok(());
        }
        if self.has_leaked && !path.is_empty() {
            return Err(CANNOT_FOLLOW);
        }
        let mut arguments = Arguments::new();
        let mut arguments = self.arguments_of(path, &mut arguments)?;
        self.in_variable(*slot, |machine, mut place| {
            for (index, step) in path.iter().enumerate() {
                let (own, rest) = arguments.split_at_mut(step.arguments.len());
                let may_add = index + 1 == path.len() && operator.is_none();
                if let (Value::Text(text), [Value::Int(at)], Value::Char(letter), true) =
                    (&mut *place, &*own, &value, may_add)
                {
                    machine.set_letter(text, at, *letter)?;
                    return Ok(Effect::changed(Value::Unit));
                }
                place = machine.place(place, step, own, may_add)?;
                arguments = rest;
            }
            match additions.is_empty() {
                true => machine.store(place, *operator, value)?,
                false => machine.store_a_sum(place, value, &mut additions)?,
            }
            Ok(Effect::changed(Value::Unit))
        })?;
        Ok(())
    }

    /// `list = list + [x]` or `game.log = game.log + a + b`, which need not copy what is there already.
    fn store_a_sum(
        &mut self,
        place: &mut Value<N>,
        mut first: Value<N>,
        additions: &mut Additions<N>,
    ) -> Flow<()> {
        if first.is_same_as(place) {
            drop(first);
            return self.add_all(place, additions);
        }
        self.add_all(&mut first, additions)?;
        *place = first;
        Ok(())
    }

    /// The value of `sum`, less the additions at its end that can be made in place.
    fn sum_so_far(&mut self, sum: &Expr, additions: &mut Additions<N>) -> Flow<Value<N>> {
        let Expr::Binary(binary) = sum else { return self.eval(sum) };
        let mut first = self.sum_so_far(&binary.left, additions)?;
        let more = self.eval(&binary.right)?;
        match (&first, &more) {
            (Value::Array(_), Value::Array(_)) => additions.push(more),
            (Value::Text(_), _) if joins_a_text(&more) => additions.push(more),
            _ => {
                self.add_all(&mut first, additions)?;
                return self.combined(ADD, first, more);
            }
        }
        Ok(first)
    }

    fn add_all(&mut self, place: &mut Value<N>, additions: &mut Additions<N>) -> Flow<()> {
        additions.drain(..).try_for_each(|more| self.store(place, Some(ADD), more))
    }

    fn store(
        &mut self,
        place: &mut Value<N>,
        operator: Option<Operator>,
        value: Value<N>,
    ) -> Flow<()> {
        match (&mut *place, operator, &value) {
            (Value::Array(_) | Value::Described(_), Some(ADD), _) => {
                let is_list = matches!(value, Value::Array(_) | Value::Described(_));
                let op = Some(Op::Edit(if is_list { EditOp::Append } else { EditOp::Push }));
                self.apply("+=", Native { op, changes_first: true }, place, &mut [value])?;
            }
            (Value::Described(list), ..) if N::is_gathering(list) => return Err(CHANGES_OUTSIDE),
            (_, None, _) => place.set(value),
            (Value::Text(text), Some(ADD), _) if joins_a_text(&value) => {
                self.add_to_text(text, &value)?;
            }
            // In rhai `letter += ""` stays a character, though `letter + ""` is text.
            (Value::Char(_), Some(_), _) => return Err(CANNOT_FOLLOW),
            (Value::Int(old), Some(Operator::Arithmetic(operation)), Value::Int(new)) => {
                *old = old.calculate(operation, new)?;
            }
            (Value::Map(entries), Some(ADD), Value::Map(more)) => self.merge(entries, more)?,
            (_, Some(operator), _) => *place = self.operate(operator, place.clone(), value)?,
        }
        Ok(())
    }
}

/// Whether `sum` is the variable, or a part of it, with something added.
fn adds_to(slot: Slot, sum: &Expr) -> bool {
    let Expr::Binary(binary) = sum else { return false };
    binary.operator == ADD
        && match &binary.left {
            Expr::Read(first) => *first == slot,
            Expr::Chain(chain) => matches!(chain.root, Root::Variable(first) if first == slot),
            left => adds_to(slot, left),
        }
}
