//! The evaluator's way through the tree.
//!
//! The commonest kinds of expression leave their value in [`Machine::result`], so that it is written
//! once however many of them hand it on.

use std::rc::Rc;

use super::exit::BAD_VALUES;
use super::key::Table;
use super::tree::{Binary, Expr, For, Slot};
use super::{Exit, Flow, Integer, Key, Machine, Value};

impl<N: Integer> Machine<'_, N> {
    /// The commonest expressions are done in place, which saves a call for each.
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow<Value<N>> {
        if let Some(number) = self.number_at_hand(expr) {
            return Ok(Value::int(number));
        }
        self.work_out(expr)?;
        Ok(self.result.take())
    }

    #[inline(always)]
    pub(super) fn give(&mut self, value: Value<N>) -> Flow<()> {
        self.result.set(value);
        Ok(())
    }

    /// Leaves the value in [`Self::result`].
    pub(super) fn work_out(&mut self, expr: &Expr) -> Flow<()> {
        match expr {
            Expr::Binary(binary) => self.binary(binary),
            Expr::Block(statements) => self.block(statements),
            Expr::If(parts) => self.branch(parts),
            Expr::Call(call) => self.call(call),
            Expr::Chain(chain) => self.chain(chain),
            Expr::Handover(handover) => self.attempt(handover),
            Expr::For(each) => self.give_loop(each),
            Expr::Int(number) => self.give_number(*number),
            Expr::Read(slot) => self.give_variable(*slot),
            Expr::Constant(value) => self.give_constant(value),
            _ => self.give_other(expr),
        }
    }

    #[inline(never)]
    fn give_number(&mut self, number: i64) -> Flow<()> {
        self.give(Value::int(number))
    }

    #[inline(never)]
    fn give_variable(&mut self, slot: Slot) -> Flow<()> {
        let value = self.read(slot)?;
        self.give(value)
    }

    #[inline(never)]
    fn give_constant(&mut self, value: &Value<i64>) -> Flow<()> {
        let value = N::lift(self, value)?;
        self.give(value)
    }

    #[inline(never)]
    fn give_loop(&mut self, each: &For) -> Flow<()> {
        match self.each(each) {
            Ok(value) => self.give(value),
            Err(exit) => Err(self.blame(exit, each.site, None)),
        }
    }

    #[inline(never)]
    fn give_other(&mut self, expr: &Expr) -> Flow<()> {
        let value = self.eval_other(expr)?;
        self.give(value)
    }

    /// Puts the value at this place of the stack.
    #[inline(always)]
    pub(super) fn put(&mut self, expr: &Expr, place: usize) -> Flow<()> {
        match self.number_at_hand(expr) {
            Some(number) => self.stack[place].set(Value::int(number)),
            None => self.put_other(expr, place)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn put_other(&mut self, expr: &Expr, place: usize) -> Flow<()> {
        if let Expr::Read(slot) = expr
            && let Value::Array(items) = self.held(*slot)
        {
            let items = Rc::clone(items);
            self.stack[place].set(Value::Array(items));
        } else {
            self.work_out(expr)?;
            self.stack[place].set(self.result.take());
        }
        Ok(())
    }

    /// Evaluates a statement whose value is not wanted.
    #[inline(always)]
    pub(super) fn execute(&mut self, statement: &Expr) -> Flow<()> {
        match statement {
            Expr::Block(statements) => self.execute_all(statements),
            _ => self.execute_all(std::slice::from_ref(statement)),
        }
    }

    fn execute_all(&mut self, statements: &[Expr]) -> Flow<()> {
        for statement in statements {
            self.execute_one(statement)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn execute_one(&mut self, mut statement: &Expr) -> Flow<()> {
        loop {
            return match bare(statement) {
                Expr::If(parts) => {
                    let [condition, then, otherwise] = &**parts;
                    if self.test(condition)? {
                        statement = then;
                    } else if is_empty(otherwise) {
                        return Ok(());
                    } else {
                        statement = otherwise;
                    }
                    continue;
                }
                Expr::Block(statements) => self.execute_all(statements),
                Expr::Let(slot, value) => match self.sum(bare(value)) {
                    Some(number) => {
                        self.declare(*slot, Value::int(number));
                        Ok(())
                    }
                    None => self.put_other(value, self.frame.base + slot),
                },
                Expr::Assign(assign) if self.assign_quickly(assign).is_some() => Ok(()),
                Expr::Chain(chain)
                    if chain.takes_simple_items && self.push_quickly(chain).is_some() =>
                {
                    Ok(())
                }
                Expr::Return(value) => self.leave(Exit::Return, value),
                Expr::Continue => Err(Exit::Continue),
                _ => self.work_out(statement).map(|()| self.result.clear()),
            };
        }
    }

    #[inline(never)]
    fn eval_other(&mut self, expr: &Expr) -> Flow<Value<N>> {
        match expr {
            Expr::Int(_)
            | Expr::Read(_)
            | Expr::Binary(_)
            | Expr::Block(_)
            | Expr::If(_)
            | Expr::Call(_)
            | Expr::Chain(_)
            | Expr::Constant(_)
            | Expr::For(_)
            | Expr::Handover(_) => self.eval(expr),
            Expr::Lend(slot) => self.lend(*slot),
            Expr::Leak(slot) => self.leak(*slot),
            Expr::Array(items) => self.array(items),
            Expr::Map(entries) => self.map(entries),
            Expr::Text(pieces, site) => {
                self.interpolate(pieces).map_err(|exit| self.blame(exit, *site, None))
            }
            Expr::And(_) | Expr::Or(_) => self.test(expr).map(Value::Bool),
            Expr::Coalesce(terms) => self.coalesce(terms),
            // A list of unknown length does not know how often it has an item.
            Expr::PushIfNew(list, parts) if self.is_gathering(*list) => self.eval(&parts[1]),
            Expr::PushIfNew(_, parts) => self.branch(parts).map(|()| self.result.take()),
            Expr::Switch(switch) => {
                self.switch(switch).map_err(|exit| self.blame(exit, switch.site, None))
            }
            Expr::While(repeat) => {
                N::repeat(self, repeat).map_err(|exit| self.blame(exit, repeat.site, None))
            }
            Expr::Let(slot, value) => {
                let value = self.eval(value)?;
                self.declare(*slot, value);
                Ok(Value::Unit)
            }
            Expr::Const(slot, value) => {
                let value = self.eval(value)?;
                self.declare(*slot, self.constant(value));
                Ok(Value::Unit)
            }
            Expr::Assign(assign) => match self.assign(assign) {
                Ok(()) => Ok(Value::Unit),
                Err(exit) => Err(self.blame(exit, assign.site, None)),
            },
            Expr::Closure(name, captures) => self.capture(name, captures),
            Expr::Break(value) => self.leave(Exit::Break, value),
            Expr::Continue => Err(Exit::Continue),
            Expr::Return(value) => self.leave(Exit::Return, value),
            Expr::Throw(value) => self.leave(BAD_VALUES, value),
            Expr::Refuse(reason, site, name) => {
                Err(self.blame(Exit::Refuses(*reason), *site, name.as_deref()))
            }
        }
    }

    #[inline(always)]
    pub(super) fn test(&mut self, condition: &Expr) -> Flow<bool> {
        match self.truth(bare(condition)) {
            Some(truth) => Ok(truth),
            None => self.test_other(condition),
        }
    }

    pub(super) fn test_other(&mut self, condition: &Expr) -> Flow<bool> {
        match condition {
            Expr::Handover(handover) => self.attempt_test(handover),
            Expr::And(terms) => Ok(!self.any_is(false, terms)?),
            Expr::Or(terms) => self.any_is(true, terms),
            _ => {
                self.work_out(condition)?;
                self.result.as_bool().inspect_err(|_| self.result.clear())
            }
        }
    }

    #[inline(never)]
    fn branch(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Flow<()> {
        if self.test(condition)? { self.work_out(then) } else { self.work_out(otherwise) }
    }

    #[inline(never)]
    fn binary(&mut self, binary: &Binary) -> Flow<()> {
        let Binary { operator, left, right, .. } = binary;
        let Some(a) = self.number_or_result(left)? else { return self.other_binary(binary, None) };
        if let Some(b) = self.number_or_result(right)? {
            if self.give_quickly(*operator, a, b).is_some() {
                return Ok(());
            }
            self.give_number(b)?;
        }
        self.other_binary(binary, Some(a))
    }

    /// [`Self::result`] holds the right side if the left is given, and otherwise the left.
    #[inline(never)]
    fn other_binary(&mut self, binary: &Binary, left: Option<i64>) -> Flow<()> {
        let (left, right) = match (left, self.result.take()) {
            (Some(left), right) => (Value::int(left), right),
            (None, left) => (left, self.eval(&binary.right)?),
        };
        let value = self.combined(binary.operator, left, right);
        let value = value.map_err(|exit| self.blame(exit, binary.site, None))?;
        self.give(value)
    }

    /// A real number, or else `None` and the value in [`Self::result`].
    #[inline(always)]
    pub(super) fn number_or_result(&mut self, expr: &Expr) -> Flow<Option<i64>> {
        if let Some(number) = self.number_at_hand(expr) {
            return Ok(Some(number));
        }
        match expr {
            Expr::Call(call) => self.call(call)?,
            _ => self.work_out(expr)?,
        }
        Ok(match self.result.as_of::<i64>() {
            Some(Value::Int(number)) => Some(*number),
            _ => None,
        })
    }

    #[inline(never)]
    pub(super) fn block(&mut self, statements: &[Expr]) -> Flow<()> {
        let Some((last, others)) = statements.split_last() else { return self.give(Value::Unit) };
        for statement in others {
            self.execute_one(statement)?;
        }
        self.work_out(last)
    }

    fn any_is(&mut self, wanted: bool, terms: &[Expr]) -> Flow<bool> {
        for term in terms {
            if self.test(term)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn coalesce(&mut self, terms: &[Expr]) -> Flow<Value<N>> {
        for term in terms {
            match self.eval(term)? {
                Value::Unit => {}
                value => return Ok(value),
            }
        }
        Ok(Value::Unit)
    }

    #[inline(never)]
    fn array(&mut self, items: &[Expr]) -> Flow<Value<N>> {
        let mut values = Vec::with_capacity(items.len());
        values.resize_with(items.len(), Value::default);
        self.evaluate_into(items, &mut values)?;
        self.spend(items.len() / 4)?;
        Ok(Value::array(values))
    }

    #[inline]
    pub(super) fn evaluate_into(&mut self, all: &[Expr], places: &mut [Value<N>]) -> Flow<()> {
        for (expr, place) in all.iter().zip(places) {
            place.set(self.eval(expr)?);
        }
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self, entries: &[(Key, Expr)]) -> Flow<Value<N>> {
        let mut values = Table::default();
        for (key, item) in entries {
            values.insert(key.clone(), self.eval(item)?);
        }
        self.spend(entries.len())?;
        Ok(Value::map(values))
    }

    #[inline(always)]
    fn leave<T>(&mut self, exit: Exit, value: &Expr) -> Flow<T> {
        match (self.number_at_hand(bare(value)), value) {
            (Some(number), _) => self.result.set(Value::int(number)),
            (None, Expr::Constant(Value::Bool(truth))) => self.result.set(Value::Bool(*truth)),
            (None, _) => self.work_out(value)?,
        }
        Err(exit)
    }
}

#[inline(always)]
fn is_empty(branch: &Expr) -> bool {
    matches!(branch, Expr::Block(statements) if statements.is_empty())
}

/// The code itself, for a quick way that needs no handover as it does all or nothing.
#[inline(always)]
pub(super) fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Handover(handover) => &handover.expr,
        _ => expr,
    }
}
