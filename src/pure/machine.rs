//! The evaluator's state, and its way through the tree.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::exit::{BAD_VALUES, CANNOT_FOLLOW};
use super::tree::{Binary, Expr, Operator, Site, Surroundings};
use super::{Exit, Flow, Integer, Key, Library, Obstacle, Value};

/// How many turns of loops, calls and copied items pass between two reports of the work.
const FUEL: isize = 1 << 10;
/// What each of those counts as, in the context's small steps.
const STEPS_PER_FUEL: u64 = 4;

/// The code that was refused, and the name of the function if it was a call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Culprit {
    pub(crate) site: Site,
    pub(crate) name: Option<Rc<str>>,
    /// If it was refused because a game could not be solved.
    pub(crate) obstacle: Option<Rc<Obstacle>>,
}

pub(crate) struct Machine<'a, N: Integer> {
    pub(super) library: &'a dyn Library,
    pub(super) state: N::State,
    /// The frames of the calls under way, end to end.
    pub(super) stack: Vec<Value<N>>,
    pub(super) frame: Frame,
    /// The value of the `break` or `return` that is on its way out.
    pub(super) carried: Value<N>,
    pub(super) culprit: Option<Culprit>,
    /// How many trials are under way. A trial runs code for every value of new unknowns at once, so
    /// it may change nothing that is older than itself.
    pub(super) epoch: usize,
    /// The part of the stack below this is older than the innermost trial.
    pub(super) floor: usize,
    /// The places below the floor that the innermost trial may change, as it puts them back afterwards.
    pub(super) thawed: Vec<usize>,
    /// Whether rhai may now hold a captured variable where we hold a copy.
    pub(super) has_leaked: bool,
    /// The variables from outside that a method is at work on.
    pub(super) busy: Vec<Rc<OnceCell<Value<i64>>>>,
    /// Whether `print` may be passed over.
    pub(super) is_quiet: bool,
    pub(super) deepest: usize,
    fuel: isize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub(super) base: usize,
    pub(super) depth: usize,
    pub(super) surroundings: Surroundings,
    pub(super) has_changed_this: bool,
}

impl<'a, N: Integer> Machine<'a, N> {
    pub(crate) fn new(library: &'a dyn Library, state: N::State, is_quiet: bool) -> Self {
        Self {
            library,
            state,
            stack: Vec::new(),
            frame: Frame::default(),
            carried: Value::Unit,
            culprit: None,
            epoch: 0,
            floor: 0,
            thawed: Vec::new(),
            has_leaked: false,
            busy: Vec::new(),
            is_quiet,
            deepest: 0,
            fuel: FUEL,
        }
    }

    /// Calls a function value from outside.
    pub(crate) fn run(
        &mut self,
        function: &Value<i64>,
        arguments: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        (self.culprit, self.has_leaked) = (None, false);
        match N::lift(self, function)? {
            Value::Function(closure) => self.call_value(&closure, arguments),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    /// How deep calls have gone in any run.
    pub(crate) fn deepest(&self) -> usize {
        self.deepest
    }

    /// Where the last run was refused, if that is known.
    pub(crate) fn culprit(&self) -> Culprit {
        self.culprit.clone().unwrap_or_default()
    }

    #[inline]
    pub(super) fn spend(&mut self, fuel: usize) -> Flow<()> {
        self.fuel -= fuel.cast_signed();
        if self.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn refuel(&mut self) -> Flow<()> {
        let spent = (FUEL - std::mem::replace(&mut self.fuel, FUEL)).unsigned_abs();
        Ok(self.library.context().work(STEPS_PER_FUEL * spent as u64)?)
    }

    /// Pays for `count` items that are about to be made.
    pub(super) fn make_room(&mut self, count: usize) -> Flow<()> {
        if count > FUEL.unsigned_abs() {
            self.library.context().reserve((count as u64).saturating_mul(16))?;
        }
        self.spend(count / 4)
    }

    /// Notes the innermost place on a refusal's way out.
    #[cold]
    pub(super) fn blame(&mut self, exit: Exit, site: Site, name: Option<&str>) -> Exit {
        if matches!(exit, Exit::Refuses(_)) {
            let culprit = self.culprit.get_or_insert_with(|| Culprit {
                site,
                name: name.map(Rc::from),
                obstacle: None,
            });
            if culprit.site == Site::default() {
                culprit.site = site;
            }
        }
        exit
    }

    /// The commonest expressions are done in place, which saves a call for each.
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow<Value<N>> {
        match expr {
            Expr::Int(value) => Ok(Value::int(*value)),
            Expr::Read(slot) => self.read(*slot),
            Expr::Binary(binary) => match self.arithmetic(binary) {
                Some(number) => Ok(Value::int(number)),
                None => self.binary(binary),
            },
            _ => self.eval_other(expr),
        }
    }

    /// Evaluates a statement whose value is not wanted.
    pub(super) fn execute(&mut self, statement: &Expr) -> Flow<()> {
        match statement {
            Expr::Block(statements) => statements.iter().try_for_each(|one| self.execute_one(one)),
            _ => self.execute_one(statement),
        }
    }

    #[inline(always)]
    fn execute_one(&mut self, statement: &Expr) -> Flow<()> {
        match statement {
            Expr::Block(_) => self.execute(statement),
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let branch = if self.test(condition)? { then } else { otherwise };
                self.execute(branch)
            }
            Expr::Assign(assign) if self.assign_sum(assign).is_some() => Ok(()),
            Expr::Chain(chain) if self.push_sum(chain).is_some() => Ok(()),
            _ => self.eval_other(statement).map(drop),
        }
    }

    fn eval_other(&mut self, expr: &Expr) -> Flow<Value<N>> {
        match expr {
            Expr::Int(_) | Expr::Read(_) | Expr::Binary(_) => self.eval(expr),
            Expr::Constant(value) => N::lift(self, value),
            Expr::Lend(slot) => self.lend(*slot),
            Expr::Leak(slot) => self.leak(*slot),
            Expr::Array(items) => self.array(items),
            Expr::Map(entries) => self.map(entries),
            Expr::Text(pieces, site) => {
                self.interpolate(pieces).map_err(|exit| self.blame(exit, *site, None))
            }
            Expr::And(terms) => Ok(Value::Bool(!self.any_is(false, terms)?)),
            Expr::Or(terms) => Ok(Value::Bool(self.any_is(true, terms)?)),
            Expr::Coalesce(terms) => self.coalesce(terms),
            Expr::Block(statements) => self.block(statements),
            // A list of unknown length does not know how often it has an item.
            Expr::PushIfNew(list, parts) if self.is_gathering(*list) => self.eval(&parts[1]),
            Expr::If(parts) | Expr::PushIfNew(_, parts) => {
                let [condition, then, otherwise] = &**parts;
                let branch = if self.test(condition)? { then } else { otherwise };
                self.eval(branch)
            }
            Expr::Switch(switch) => {
                self.switch(switch).map_err(|exit| self.blame(exit, switch.site, None))
            }
            Expr::While(repeat) => {
                N::repeat(self, repeat).map_err(|exit| self.blame(exit, repeat.site, None))
            }
            Expr::For(each) => self.each(each).map_err(|exit| self.blame(exit, each.site, None)),
            Expr::Let(slot, value) => {
                let value = self.eval(value)?;
                self.declare(*slot, value);
                Ok(Value::Unit)
            }
            Expr::Const(slot, value) => {
                let value = self.eval(value)?;
                self.declare(*slot, self.fixed(value));
                Ok(Value::Unit)
            }
            Expr::Assign(assign) if self.assign_sum(assign).is_some() => Ok(Value::Unit),
            Expr::Assign(assign) => match self.assign(assign) {
                Ok(()) => Ok(Value::Unit),
                Err(exit) => Err(self.blame(exit, assign.site, None)),
            },
            Expr::Closure(name, captures) => self.capture(name, captures),
            Expr::Call(call) => {
                self.call(call).map_err(|exit| self.blame(exit, call.site, Some(&call.name)))
            }
            Expr::Chain(chain) => self.chain(chain),
            Expr::Break(value) => self.leave(Exit::Break, value),
            Expr::Continue => Err(Exit::Continue),
            Expr::Return(value) => self.leave(Exit::Return, value),
            Expr::Throw(value) => self.leave(BAD_VALUES, value),
            Expr::Refuse(reason, site, name) => {
                Err(self.blame(Exit::Refuses(*reason), *site, name.as_deref()))
            }
        }
    }

    #[inline]
    pub(super) fn test(&mut self, condition: &Expr) -> Flow<bool> {
        match self.comparison(condition) {
            Some(truth) => Ok(truth),
            None => self.eval_other(condition)?.as_bool(),
        }
    }

    #[inline(never)]
    fn binary(&mut self, binary: &Binary) -> Flow<Value<N>> {
        let Binary { operator, left, right, site } = binary;
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        let result = match (left, right) {
            (Value::Int(a), Value::Int(b)) => match *operator {
                Operator::Arithmetic(operation) => a.calculate(operation, &b).map(Value::Int),
                Operator::Equal => a.equal(&b).map(Value::Bool),
                Operator::NotEqual => a.equal(&b).map(|equal| Value::Bool(!equal)),
                Operator::Less => a.less(&b).map(Value::Bool),
                Operator::LessOrEqual => b.less(&a).map(|less| Value::Bool(!less)),
                Operator::Greater => b.less(&a).map(Value::Bool),
                Operator::GreaterOrEqual => a.less(&b).map(|less| Value::Bool(!less)),
                Operator::Range => Ok(Value::range(a, Some(b), false)),
                Operator::InclusiveRange => Ok(Value::range(a, Some(b), true)),
            },
            (left, right) => self.operate(*operator, left, right),
        };
        result.map_err(|exit| self.blame(exit, *site, None))
    }

    fn block(&mut self, statements: &[Expr]) -> Flow<Value<N>> {
        let Some((last, others)) = statements.split_last() else { return Ok(Value::Unit) };
        for statement in others {
            self.execute(statement)?;
        }
        self.eval(last)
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
        for item in items {
            values.push(self.eval(item)?);
        }
        self.spend(items.len() / 4)?;
        Ok(Value::array(values))
    }

    #[inline(never)]
    fn map(&mut self, entries: &[(Key, Expr)]) -> Flow<Value<N>> {
        let mut values = BTreeMap::new();
        for (key, item) in entries {
            values.insert(key.clone(), self.eval(item)?);
        }
        self.spend(entries.len())?;
        Ok(Value::map(values))
    }

    #[inline(never)]
    fn interpolate(&mut self, pieces: &[Expr]) -> Flow<Value<N>> {
        let mut text = String::new();
        for piece in pieces {
            let value = self.eval(piece)?;
            let piece = self.text_of(&value)?;
            self.make_room((text.len() + piece.len()) / 16)?;
            text.push_str(&piece);
        }
        Ok(Value::text(text))
    }

    fn leave(&mut self, exit: Exit, value: &Expr) -> Flow<Value<N>> {
        self.carried = self.eval(value)?;
        Err(exit)
    }
}
