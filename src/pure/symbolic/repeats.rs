//! Loops that carry numbers from turn to turn, as `while k <= n { …; k *= 2; }` does.
//!
//! The first turns are run one by one. If each number then goes up or down by a fixed step, the rest are
//! run as a whole, like a `for`. If not, a proof in doubt runs them as a whole on every value that the
//! numbers might reach.

use std::mem;

use super::Loops;
use super::lists::{Item, List};
use super::loops::{Ending, Gathered, MANY_TURNS, Turns};
use super::rules::are_equal;
use crate::game::Heap;
use crate::proof::{Limit, Number, Piece};
use crate::pure::exit::CANNOT_FOLLOW;
use crate::pure::tree::{Expr, For, Slot, Touches, While};
use crate::pure::value::Hidden;
use crate::pure::{Exit, Flow, Machine, Range, Reason, Value};

const TOO_LONG: Exit = Exit::Refuses(Reason::Limit(Limit::Loop));

/// How many turns a proof in doubt runs one by one: the most while the loop carries small fixed numbers.
/// Each further division of an unknown number multiplies the size of its automaton, so a rough reading
/// runs fewer.
const MOST_EXACT_TURNS: i128 = 5;
const ROUGH_EXACT_TURNS: i128 = 3;
const FEWER_EXACT_TURNS: i128 = 2;
const SMALL: i128 = 30;
/// The same for a loop that asks nothing about an unknown number.
const REAL_TURNS: i128 = 100_000;

/// Runs one turn. It gives `Exit::Break` when the loop is over.
type Turn<'t, 'a> = dyn Fn(&mut Machine<'a, Number>) -> Flow<()> + 't;

struct Cycle<'t, 'a> {
    touches: &'t Touches,
    turn: &'t Turn<'t, 'a>,
    /// The part of a turn that comes before the body.
    test: &'t Turn<'t, 'a>,
    lists: Vec<Slot>,
    /// The variables that it carries. Each holds a number, or else true or false.
    variables: Vec<Slot>,
}

/// The turns that may end a loop which is run by its steps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Endings {
    Sure,
    /// Doubtful ones too, so long as a sure one follows.
    Any,
}

/// True counts as 1 and false as 0.
fn as_numbers(values: &[Item]) -> Flow<Vec<Number>> {
    let as_number = |value: &Item| match value {
        Value::Int(number) => Ok(number.clone()),
        Value::Bool(truth) => Ok(Number::of((*truth).into())),
        _ => Err(TOO_LONG),
    };
    values.iter().map(as_number).collect()
}

fn items_in(value: &Item) -> Flow<&[Item]> {
    match value {
        Value::Array(items) => Ok(items),
        _ => Err(CANNOT_FOLLOW),
    }
}

fn as_array(numbers: Vec<Number>) -> Item {
    Value::array(numbers.into_iter().map(Value::Int).collect())
}

/// The step by which each number has changed in so many turns, if each has a fixed one.
fn steps_between(first: &[Number], now: &[Number], turns: i128) -> Option<Vec<i128>> {
    let step = |(first, now): (&Number, &Number)| {
        let change = now.minus(first).ok()?.as_constant()?;
        (change % turns == 0).then_some(change / turns)
    };
    first.iter().zip(now).map(step).collect()
}

impl<'a> Machine<'a, Number> {
    pub(super) fn repeat_symbolically(&mut self, repeat: &While) -> Flow<Item> {
        let unrolls = match self.state.loops {
            Loops::Most => false,
            Loops::Long => self.state.is_in_rules,
            Loops::None => true,
        };
        if unrolls {
            return self.repeat(repeat);
        }
        let test = |machine: &mut Self| {
            if repeat.tests_last {
                return Ok(());
            }
            machine.go_on_unless(&repeat.condition, repeat.ends_when)
        };
        let turn = |machine: &mut Self| {
            test(machine)?;
            machine.execute(&repeat.body)?;
            if repeat.tests_last {
                machine.go_on_unless(&repeat.condition, repeat.ends_when)?;
            }
            Ok(())
        };
        self.run_cycle(&repeat.touches, None, &test, &turn)
    }

    /// A `for` whose turns depend on each other. Its own number is one more that it carries.
    pub(super) fn count_symbolically(&mut self, each: &For, range: &Range<Number>) -> Flow<Item> {
        let step = Number::constant(range.step.unwrap_or(1));
        self.declare(each.item, Value::Int(range.start.clone()));
        let next = |machine: &mut Self| {
            let Value::Int(number) = machine.read(each.item)? else { return Err(CANNOT_FOLLOW) };
            if !range.reaches(&number)? {
                machine.result = Value::Unit;
                return Err(Exit::Break);
            }
            Ok(number)
        };
        let test = |machine: &mut Self| next(machine).map(drop);
        let turn = |machine: &mut Self| {
            let number = next(machine)?;
            machine.declare_item(each, Value::Int(number.clone()));
            let result = machine.execute(&each.body);
            machine.declare(each.item, Value::Int(number.plus(&step)?));
            result
        };
        self.run_cycle(&each.touches, Some(each.item), &test, &turn)
    }

    fn go_on_unless(&mut self, condition: &Expr, ends_when: bool) -> Flow<()> {
        match self.test(condition) {
            Ok(truth) if truth != ends_when => Ok(()),
            Ok(_) => {
                self.result = Value::Unit;
                Err(Exit::Break)
            }
            // These belong to a loop further out.
            Err(Exit::Break | Exit::Continue) => Err(CANNOT_FOLLOW),
            Err(exit) => Err(exit),
        }
    }

    fn run_cycle(
        &mut self,
        touches: &Touches,
        item: Option<Slot>,
        test: &Turn<'_, 'a>,
        turn: &Turn<'_, 'a>,
    ) -> Flow<Item> {
        let prover = self.prover();
        let mut variables = self.variables_to_change(touches);
        variables.retain(|slot| {
            !touches.captured.contains(slot)
                && matches!(self.slot(*slot), Value::Int(_) | Value::Bool(_))
        });
        variables.extend(item);
        let mut cycle = Cycle { touches, turn, test, lists: Vec::new(), variables };
        let first = self.numbers_in(&cycle)?;
        let mut has_tried_steps = false;
        let mut questions = prover.questions()?;
        let mut turns = 0;
        loop {
            self.spend(1)?;
            match turn(self) {
                Ok(()) | Err(Exit::Continue) => turns += 1,
                Err(Exit::Break) => return Ok(mem::take(&mut self.result)),
                Err(exit) => return Err(exit),
            }
            let has_asked = prover.questions()? > questions;
            if !has_asked && turns != MANY_TURNS && turns != REAL_TURNS {
                continue;
            }
            let Ok(now) = self.numbers_in(&cycle) else { continue };
            cycle.lists = self.lists_to_gather(touches);
            let steps = steps_between(&first, &now, turns);
            if !mem::replace(&mut has_tried_steps, true)
                && let Some(steps) = &steps
                && let Some(value) = self.by_steps(&cycle, &now, steps, Endings::Sure)?
            {
                return Ok(value);
            }
            questions = prover.questions()?;

            let is_small =
                |number: &Number| number.as_constant().is_some_and(|value| value <= SMALL);
            let has_divided = !now.iter().all(Number::is_linear);
            let exact_turns = match (has_asked, now.iter().all(is_small)) {
                (false, _) => REAL_TURNS,
                _ if has_divided && !cycle.lists.is_empty() => 1,
                _ if has_divided && prover.is_rough() => 1,
                (true, true) if prover.is_rough() => ROUGH_EXACT_TURNS,
                (true, true) => MOST_EXACT_TURNS,
                (true, false) => FEWER_EXACT_TURNS,
            };
            if turns >= exact_turns && prover.may_doubt() {
                if self.is_about_to_end(&cycle)? {
                    continue;
                }
                if let Some(value) = self.by_what_it_may_reach(&cycle, &now)? {
                    return Ok(value);
                }
                // A search for a divisor ends only because it cannot step over the number itself.
                let steps = steps.ok_or(TOO_LONG)?;
                return self.by_steps(&cycle, &now, &steps, Endings::Any)?.ok_or(TOO_LONG);
            }
            // Rules get another reading, which goes on turn by turn for a short while.
            if self.state.is_in_rules && turns >= exact_turns && has_divided {
                return Err(TOO_LONG);
            }
        }
    }

    /// Whether the loop's test would end it now. This changes nothing, so the answer only picks the way in
    /// which the rest is run. A test that is in doubt would leave the run so too, and is not asked.
    fn is_about_to_end(&mut self, cycle: &Cycle<'_, 'a>) -> Flow<bool> {
        let once = List::of([self.single(Value::Unit, Vec::new())?]);
        let turns = self.all_turns(&once, cycle.touches, &mut |machine, _| {
            let mut values = machine.values_in(cycle);
            let (ending, _) =
                machine.try_turn(&cycle.lists, &cycle.variables, &mut values, cycle.test)?;
            Ok((ending, Vec::new()))
        })?;
        let endings = turns.iter().flat_map(|turns| &turns.last).map(|turn| &turn.choices);
        Ok(self.prover().may_have_any(endings.filter(|choices| choices.is_sure()))?)
    }

    fn values_in(&mut self, cycle: &Cycle<'_, 'a>) -> Vec<Item> {
        cycle.variables.iter().map(|&slot| self.slot(slot).clone()).collect()
    }

    fn numbers_in(&mut self, cycle: &Cycle<'_, 'a>) -> Flow<Vec<Number>> {
        as_numbers(&self.values_in(cycle))
    }

    /// One turn that starts with these numbers, and the numbers after it. A `Break` holds what the
    /// variables have become, and then its own value.
    fn try_cycle(
        &mut self,
        cycle: &Cycle<'_, 'a>,
        numbers: &[Number],
    ) -> Flow<(Ending, Gathered, Vec<Number>)> {
        let kinds = self.values_in(cycle);
        let mut values = Vec::new();
        for (kind, number) in kinds.iter().zip(numbers) {
            values.push(match kind {
                Value::Bool(_) => Value::Bool(!number.is(0)?),
                _ => Value::Int(number.clone()),
            });
        }
        let (ending, gathered) =
            self.try_turn(&cycle.lists, &cycle.variables, &mut values, cycle.turn)?;
        if kinds.iter().map(mem::discriminant).ne(values.iter().map(mem::discriminant)) {
            return Err(TOO_LONG);
        }
        let after = as_numbers(&values)?;
        let ending = match ending {
            Ending::Break(value) => Ending::Break(Value::array([values, vec![value]].concat())),
            ending => ending,
        };
        Ok((ending, gathered, after))
    }

    fn leave_cycle(&mut self, cycle: &Cycle<'_, 'a>, ending: Ending) -> Flow<Item> {
        match ending {
            Ending::Next => Err(TOO_LONG),
            Ending::Break(all) => {
                let (value, values) = items_in(&all)?.split_last().ok_or(CANNOT_FOLLOW)?;
                for (&slot, value) in cycle.variables.iter().zip(values) {
                    self.declare(slot, value.clone());
                }
                Ok(value.clone())
            }
            ending => self.leave_loop(ending),
        }
    }

    /// The rest of the loop. `None` if some turn does not make these steps, or cannot be followed.
    fn by_steps(
        &mut self,
        cycle: &Cycle<'_, 'a>,
        start: &[Number],
        steps: &[i128],
        endings: Endings,
    ) -> Flow<Option<Item>> {
        let Piece { choices, order, item: count } =
            self.prover().counting(&Number::of(0), None, 1)?;
        let stepped = |numbers: &[Number], times: &Number| -> Flow<Vec<Number>> {
            numbers
                .iter()
                .zip(steps)
                .map(|(number, &step)| Ok(number.plus(&times.times(step)?)?))
                .collect()
        };
        let list = List::of([Piece { choices, order, item: as_array(stepped(start, &count)?) }]);
        let turns = self.all_turns(&list, cycle.touches, &mut |machine, numbers| {
            let numbers = as_numbers(items_in(&numbers)?)?;
            let (ending, gathered, after) = machine.try_cycle(cycle, &numbers)?;
            let expected = stepped(&numbers, &Number::of(1))?;
            if matches!(ending, Ending::Next) && !are_equal(&after, &expected)? {
                return Err(TOO_LONG);
            }
            Ok((ending, gathered))
        })?;
        let turns = match &*turns {
            Ok(turns) if endings == Endings::Any => turns,
            Ok(turns) if turns.last.iter().all(|turn| turn.choices.is_sure()) => turns,
            _ => return Ok(None),
        };
        self.state.has_described_a_range = true;
        let (ending, gathered) = self.conclude(turns, true)?;
        self.add_gathered(cycle.touches, &cycle.lists, gathered)?;
        self.leave_cycle(cycle, ending).map(Some)
    }

    /// The rest of the loop, in doubt. It may add whatever some turn may add, and end as any may end it.
    /// `None` if it could not be proved to end, and then nothing has changed.
    fn by_what_it_may_reach(
        &mut self,
        cycle: &Cycle<'_, 'a>,
        start: &[Number],
    ) -> Flow<Option<Item>> {
        let prover = self.prover();
        let (choices, unknowns) = prover.choices(start.len())?;
        let any = Piece { choices: choices.unsure(), order: Vec::new(), item: as_array(unknowns) };
        let turns = self.all_turns(&List::of([any]), cycle.touches, &mut |machine, numbers| {
            let numbers = as_numbers(items_in(&numbers)?)?;
            let (ending, mut gathered, after) =
                prover.roughly(|| machine.try_cycle(cycle, &numbers))?;
            // What the numbers become is gathered as one more list.
            gathered.push(match ending {
                Ending::Next => vec![machine.single(as_array(after), Vec::new())?],
                _ => Vec::new(),
            });
            Ok((ending, gathered))
        })?;
        let turns = turns.as_ref().as_ref().map_err(|(exit, _)| *exit)?;
        let turns = prover.remembered(|| self.within_reach(turns, cycle.lists.len(), start))?;
        let Some(turns) = &*turns else { return Ok(None) };
        self.has_leaked |= turns.has_leaked;
        self.state.has_described = true;
        self.add_gathered(cycle.touches, &cycle.lists, turns.gathered.clone())?;

        // To choose among the endings would put the whole run in doubt, and with it the items of the
        // first turns. So a loop that makes a list forgets its numbers instead.
        let only_stops = |turn: &Piece<Ending>| matches!(&turn.item, Ending::Break(Value::Array(all)) if matches!(all.last(), Some(Value::Unit)));
        if !cycle.lists.is_empty() && turns.last.iter().all(only_stops) {
            cycle
                .variables
                .iter()
                .for_each(|&slot| self.declare(slot, Value::Hidden(Hidden::Forgotten)));
            return Ok(Some(Value::Unit));
        }
        let (index, values) = prover.any_item(&turns.last, true)?.ok_or(TOO_LONG)?;
        let ending = self.chosen_ending(&turns.last[index], &values)?;
        self.leave_cycle(cycle, ending).map(Some)
    }

    /// The turns whose numbers the loop may reach from `start`, if it surely ends.
    fn within_reach(&self, turns: &Turns, lists: usize, start: &[Number]) -> Flow<Option<Turns>> {
        let prover = self.prover();
        let mut steps = Vec::new();
        for Piece { choices, order, item } in turns.gathered.get(lists).into_iter().flatten() {
            let item = as_numbers(items_in(item)?)?;
            steps.push(Piece { choices: choices.clone(), order: order.clone(), item });
        }
        // A loop that makes a list mostly forgets the numbers that it ends with.
        let Some(reached) = prover.reachable(start, &steps, lists == 0)? else { return Ok(None) };
        let gathered =
            turns.gathered.iter().take(lists).map(|pieces| prover.restricted(pieces, &reached));
        let gathered = gathered.collect::<Result<_, _>>()?;

        // Endings that are the same whatever the numbers are need only one way between them.
        let mut last: Vec<Piece<Ending>> = Vec::new();
        for turn in prover.restricted(&turns.last, &reached)? {
            match last.iter_mut().find(|alike| alike.item.is_always(&turn.item)) {
                Some(alike) => alike.choices = prover.merged(&[&alike.choices, &turn.choices])?,
                None => last.push(turn),
            }
        }
        Ok(Some(Turns { last, gathered, has_leaked: turns.has_leaked }))
    }
}
