//! A loop as a whole: its body runs once, on new unknowns that stand for every turn.
//!
//! That is right only if no turn can affect another. So the body runs as a trial, in which it can
//! change nothing outside but for adding to lists and setting variables that it cannot read. The loop
//! then ends at the first turn that leaves it or fails, with what the turns up to there have done.

use std::mem;
use std::rc::Rc;

use super::Loops;
use super::lists::{ENDLESS, Item, List};
use crate::game::Heap;
use crate::proof::{Limit, Number, Piece};
use crate::pure::tree::{For, Slot, THIS, Touches};
use crate::pure::value::Hidden;
use crate::pure::variables::CHANGES_OUTSIDE;
use crate::pure::{Culprit, Exit, Failure, Flow, Machine, Range, Value};

/// A loop with a fixed number of turns is run turn by turn if they are this few.
pub(super) const MANY_TURNS: i128 = 100;

/// How a turn ends, or a whole loop.
#[derive(Clone)]
pub(super) enum Ending {
    Next,
    Break(Item),
    Return(Item),
    Fails(Failure),
}

/// What has been added to each list.
pub(super) type Gathered = Vec<Vec<Piece<Item>>>;

/// Why a loop could not be run as a whole, and where.
pub(super) type Refused = (Exit, Option<Culprit>);

pub(super) type Body<'b, 'a> =
    dyn FnMut(&mut Machine<'a, Number>, Item) -> Flow<(Ending, Gathered)> + 'b;

/// Every turn that a loop would take if none ended it.
pub(super) struct Turns {
    /// Those that end it.
    pub(super) last: Vec<Piece<Ending>>,
    pub(super) gathered: Gathered,
    pub(super) has_leaked: bool,
}

impl Ending {
    /// Whether the two are the same whatever the unknowns are.
    pub(super) fn is_always(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fails(a), Self::Fails(b)) => a == b,
            (Self::Break(a), Self::Break(b)) | (Self::Return(a), Self::Return(b)) => {
                are_always_equal(a, b)
            }
            _ => false,
        }
    }
}

fn are_always_equal(a: &Item, b: &Item) -> bool {
    match (a, b) {
        (Value::Unit, Value::Unit) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        _ => false,
    }
}

fn has_few_turns(range: &Range<Number>) -> Flow<bool> {
    let Some(end) = &range.end else { return Ok(false) };
    Ok(end.minus(&range.start)?.has_few_values()?)
}

impl<'a> Machine<'a, Number> {
    pub(super) fn describe_loop(&mut self, each: &For, source: &Item) -> Flow<Option<Item>> {
        let touches = &each.touches;
        let (list, has_no_end) = match source {
            _ if each.counter.is_some() => return Ok(None),
            Value::Described(list) => (Rc::clone(list), false),
            Value::Array(_) if self.state.loops == Loops::Most && !touches.lists.is_empty() => {
                (self.described(source)?, false)
            }
            Value::Range(range) => match self.numbers(range, !touches.lists.is_empty())? {
                Some(list) => (Rc::new(list), range.end.is_none()),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        // A trial cannot do this, and sharing a variable too soon can only lead to a refusal.
        self.share_early(&touches.captured)?;
        let lists = self.lists_to_gather(touches);
        let mut variables = self.variables_to_change(touches);
        variables.retain(|slot| !lists.contains(slot));

        let can_unroll = match source {
            Value::Described(_) => false,
            Value::Range(range) if self.state.loops == Loops::Most => has_few_turns(range)?,
            _ => true,
        };
        // A later attempt unrolls even this.
        self.state.has_described_a_range |= !can_unroll && matches!(source, Value::Range(_));
        let body = &mut |machine: &mut Self, item| machine.try_for(each, &lists, &variables, item);
        let turns = self.all_turns(&list, touches, body)?;
        let turns = match (&*turns, source) {
            (Ok(turns), _) => turns,
            (Err(_), Value::Range(range))
                if !has_few_turns(range)? && self.state.prover.may_doubt() =>
            {
                return self.count_symbolically(each, range).map(Some);
            }
            (Err(_), _) if can_unroll => return Ok(None),
            (Err((exit, culprit)), _) => {
                self.culprit = culprit.clone();
                return Err(if *exit == CHANGES_OUTSIDE { Limit::Loop.into() } else { *exit });
            }
        };
        self.state.has_described_a_range |= !matches!(source, Value::Described(_));

        let (ending, mut gathered) = self.conclude(turns, has_no_end)?;
        if has_no_end && matches!(ending, Ending::Next) {
            return Err(Limit::Loop.into());
        }
        let settings = gathered.split_off(lists.len().min(gathered.len()));
        self.add_gathered(touches, &lists, gathered)?;
        let may_repeat = matches!(source, Value::Described(_)) && list.moves_of.is_none();
        for (&slot, values) in variables.iter().zip(settings) {
            if let Some(value) = self.last_of(values, may_repeat)? {
                self.declare(slot, value);
            }
        }
        self.leave_loop(ending).map(Some)
    }

    /// The lists outside a loop that its turns can add to.
    pub(super) fn lists_to_gather(&mut self, touches: &Touches) -> Vec<Slot> {
        let can_gather = |&slot: &Slot| match self.slot(slot) {
            Value::Described(list) if list.gathers_in.is_some() => true,
            Value::Array(_) | Value::Described(_) => !self.is_frozen(slot),
            _ => false,
        };
        touches.lists.iter().copied().filter(can_gather).collect()
    }

    /// The variables outside a loop that its turns can give a new value. Nothing else can see those.
    pub(super) fn variables_to_change(&mut self, touches: &Touches) -> Vec<Slot> {
        let can_change = |&slot: &Slot| {
            let is_shared = matches!(self.slot(slot), Value::Shared(_) | Value::Outer(_));
            slot != THIS && !is_shared && !self.is_frozen(slot) && !self.is_gathering(slot)
        };
        touches.assigned.iter().copied().filter(can_change).collect()
    }

    /// Every turn of a loop. If the body is refused, nothing has changed.
    pub(super) fn all_turns(
        &mut self,
        list: &List,
        touches: &Touches,
        body: &mut Body<'_, 'a>,
    ) -> Flow<Rc<Result<Turns, Refused>>> {
        let floor = self.frame.base + touches.inside;
        let (has_leaked, has_changed_this) = (self.has_leaked, self.has_changed_this);
        let turns = self.prover().remembered(|| {
            let before = self.stack[..floor].to_vec();
            match self.turns(list, floor, body) {
                Err(exit @ Exit::Refuses(_)) => {
                    // A step that is refused half way may have taken a value out of its variable.
                    self.stack[..floor].clone_from_slice(&before);
                    Ok(Err((exit, self.culprit.take())))
                }
                turns => turns.map(Ok),
            }
        });
        (self.has_leaked, self.has_changed_this) = (has_leaked, has_changed_this);
        turns
    }

    pub(super) fn add_gathered(
        &mut self,
        touches: &Touches,
        lists: &[Slot],
        gathered: Gathered,
    ) -> Flow<()> {
        for (&slot, pieces) in lists.iter().zip(gathered) {
            self.has_changed_this |= slot == THIS;
            let mut list = mem::take(self.slot(slot));
            self.append(&mut list, pieces)?;
            let has_kept_a_stranger = touches.without_repeats.contains(&slot)
                && matches!(&list, Value::Described(list) if !list.is_of_one_kind());
            *self.slot(slot) = list;
            if has_kept_a_stranger {
                return Err(ENDLESS);
            }
        }
        Ok(())
    }

    /// The last of the values that the turns gave a variable. A list of unknown length may show a turn
    /// again that the real one has only once, and then any of the values may be the last.
    fn last_of(&mut self, mut values: Vec<Piece<Item>>, may_repeat: bool) -> Flow<Option<Item>> {
        let are_alike = values.iter().all(|value| are_always_equal(&value.item, &values[0].item));
        if may_repeat && !are_alike {
            return if self.state.prover.may_doubt() {
                self.any_item(&values, false)
            } else {
                Err(ENDLESS)
            };
        }
        for key in values.iter_mut().flat_map(|value| &mut value.order) {
            *key = key.times(-1)?;
        }
        self.find(&List::of(values), |_, value| Ok(Some(value.clone())))
    }

    pub(super) fn leave_loop(&mut self, ending: Ending) -> Flow<Item> {
        match ending {
            Ending::Next => Ok(Value::Unit),
            Ending::Break(value) => Ok(value),
            Ending::Fails(failure) => Err(Exit::Fails(failure)),
            Ending::Return(value) => {
                self.result = value;
                Err(Exit::Return)
            }
        }
    }

    /// The numbers of a range, unless they are better taken one by one.
    pub(super) fn numbers(&mut self, range: &Range<Number>, gathers: bool) -> Flow<Option<List>> {
        let past = Number::of(range.is_inclusive.into());
        let end = range.end.as_ref().map(|end| end.plus(&past)).transpose()?;
        let span = end.as_ref().map(|end| end.minus(&range.start)).transpose()?;
        let step = range.step.unwrap_or(1);
        let fixed_span =
            span.as_ref().and_then(Number::as_constant).filter(|span| span.abs() <= MANY_TURNS);
        match (self.state.loops, fixed_span, &span) {
            (Loops::Most, Some(span), _) if gathers => {
                let is_within =
                    |distance: &i128| if step > 0 { *distance < span } else { *distance > span };
                let mut items = Vec::new();
                for distance in (0..).map(|turn| turn * i128::from(step)).take_while(is_within) {
                    items.push(Value::Int(range.start.plus(&Number::constant(distance))?));
                }
                return Ok(Some(Rc::unwrap_or_clone(self.described(&Value::array(items))?)));
            }
            (Loops::None, ..) | (Loops::Most | Loops::Long, Some(_), _) => return Ok(None),
            (Loops::Long, None, Some(span))
                if span.as_constant().is_none() && span.has_few_values()? =>
            {
                return Ok(None);
            }
            (Loops::Most | Loops::Long, None, _) => {}
        }
        let Piece { choices, order, item } =
            self.state.prover.counting(&range.start, end.as_ref(), step)?;
        Ok(Some(List::of([Piece { choices, order, item: Value::Int(item) }])))
    }

    /// One turn of a `for`. It cannot read what an earlier turn has put in `variables`. What it puts
    /// there is gathered, after the lists.
    fn try_for(
        &mut self,
        each: &For,
        lists: &[Slot],
        variables: &[Slot],
        item: Item,
    ) -> Flow<(Ending, Gathered)> {
        let mut values = vec![Value::Hidden(Hidden::Earlier); variables.len()];
        let (ending, mut gathered) = self.try_turn(lists, variables, &mut values, |machine| {
            machine.declare_item(each, item);
            machine.execute(&each.body)
        })?;
        for value in values {
            gathered.push(match value {
                Value::Hidden(Hidden::Earlier) => Vec::new(),
                value => vec![self.single(value, Vec::new())?],
            });
        }
        Ok((ending, gathered))
    }

    /// Runs one turn with an empty list in place of each of `lists`, and `values` in `variables`. It
    /// leaves in `values` what those have become, and puts all the originals back.
    pub(super) fn try_turn(
        &mut self,
        lists: &[Slot],
        variables: &[Slot],
        values: &mut [Item],
        turn: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<(Ending, Gathered)> {
        let empty = List { gathers_in: Some(self.epoch), ..List::default() };
        let mut lent = vec![empty.into_value(); lists.len()];
        let mut exchange = |machine: &mut Self| {
            let all = lists.iter().zip(&mut lent).chain(variables.iter().zip(&mut *values));
            all.for_each(|(&slot, value)| mem::swap(machine.slot(slot), value));
        };
        self.thawed = variables.iter().map(|slot| self.frame.base + slot).collect();
        exchange(self);
        let result = turn(self);
        exchange(self);
        let pieces = |list: Item| match list {
            Value::Described(list) if list.gathers_in == Some(self.epoch) => {
                Ok(Rc::unwrap_or_clone(list).pieces)
            }
            _ => Err(CHANGES_OUTSIDE),
        };
        let gathered: Flow<Gathered> = lent.into_iter().map(pieces).collect();
        let ending = match result {
            Err(Exit::Fails(_)) if gathered.is_err() => return Err(CHANGES_OUTSIDE),
            Ok(()) | Err(Exit::Continue) => Ending::Next,
            Err(Exit::Break) => Ending::Break(mem::take(&mut self.result)),
            Err(Exit::Return) => Ending::Return(mem::take(&mut self.result)),
            Err(exit) => return Err(exit),
        };
        Ok((ending, gathered?))
    }

    /// Goes through a list with a body that has no variables but those of its own calls.
    pub(super) fn walk(
        &mut self,
        list: &List,
        body: &mut Body<'_, 'a>,
    ) -> Flow<(Ending, Gathered)> {
        let turns = self.prover().remembered(|| self.turns(list, self.top, body));
        self.conclude(
            &*turns.map_err(|exit| if exit == CHANGES_OUTSIDE { ENDLESS } else { exit })?,
            true,
        )
    }

    fn turns(&mut self, list: &List, floor: usize, body: &mut Body<'_, 'a>) -> Flow<Turns> {
        let (prover, had_leaked) = (self.prover(), self.has_leaked);
        let mut turns = Turns { last: Vec::new(), gathered: Vec::new(), has_leaked: had_leaked };
        for piece in &list.pieces {
            let ways = prover.explore(&piece.choices, |unknowns| -> Flow<_> {
                let (item, order) = self.instance(piece, unknowns)?;
                let turn = self.trial(floor, |machine| body(machine, item));
                turns.has_leaked |= mem::replace(&mut self.has_leaked, had_leaked);
                let (ending, mut gathered) = match turn {
                    Err(Exit::Fails(failure)) => (Ending::Fails(failure), Vec::new()),
                    turn => turn?,
                };
                for piece in gathered.iter_mut().flatten() {
                    *piece = self.afresh(piece)?;
                }
                Ok((order, ending, gathered))
            })?;
            for (choices, (order, ending, gathered)) in ways {
                turns.gathered.resize_with(turns.gathered.len().max(gathered.len()), Vec::new);
                for (all, pieces) in turns.gathered.iter_mut().zip(gathered) {
                    for inner in pieces {
                        let choices = prover.nested(&choices, &inner.choices)?;
                        let order = [&order[..], &inner.order].concat();
                        if !choices.is_empty() {
                            all.push(Piece { choices, order, item: inner.item });
                        }
                    }
                }
                if !matches!(ending, Ending::Next) {
                    turns.last.push(Piece { choices, order, item: ending });
                }
            }
        }
        Ok(turns)
    }

    /// How the loop ends in this run, and what it has gathered by then. Unless it `minds_a_break`, one
    /// with no value may be given as `Next`.
    pub(super) fn conclude(
        &mut self,
        turns: &Turns,
        minds_a_break: bool,
    ) -> Flow<(Ending, Gathered)> {
        let prover = self.prover();
        self.has_leaked |= turns.has_leaked;
        self.state.has_described = true;
        let whole = || Ok((Ending::Next, turns.gathered.clone()));
        let Some(one) = turns.last.first() else { return whole() };

        let is_alike = turns.last.iter().all(|other| other.item.is_always(&one.item));
        let needs_lists = turns.gathered.iter().any(|pieces| !pieces.is_empty())
            && !matches!(one.item, Ending::Fails(_));
        if is_alike && !needs_lists {
            let ends = prover.has_any(turns.last.iter().map(|turn| &turn.choices))?;
            return if ends { Ok((one.item.clone(), Vec::new())) } else { whole() };
        }
        if turns.last.iter().any(|turn| !turn.choices.is_sure()) {
            let only_breaks = is_alike && matches!(one.item, Ending::Break(Value::Unit));
            // This comes first, as the ending may give the run more unknowns.
            let gathered = self.gathered_in_doubt(turns)?;
            if only_breaks && !minds_a_break {
                return Ok((Ending::Next, gathered));
            }
            return Ok((self.ending_in_doubt(&turns.last)?, gathered));
        }

        let Some((index, values)) = prover.first(&turns.last.iter().collect::<Vec<_>>())? else {
            return whole();
        };
        let turn = &turns.last[index];
        let ending = self.chosen_ending(turn, &values)?;
        if matches!(ending, Ending::Fails(_)) {
            return Ok((ending, Vec::new()));
        }
        let last = self.chosen_order(&turn.order, &turn.choices, &values)?;
        let gathered = prover.remembered(|| -> Flow<Gathered> {
            let mut gathered = turns.gathered.clone();
            for piece in gathered.iter_mut().flatten() {
                piece.choices = prover.up_to(piece, &last)?;
            }
            Ok(gathered)
        })?;
        Ok((ending, gathered.to_vec()))
    }

    pub(super) fn chosen_ending(
        &mut self,
        turn: &Piece<Ending>,
        values: &[Number],
    ) -> Flow<Ending> {
        Ok(match &turn.item {
            Ending::Break(value) => Ending::Break(self.chosen(value, &turn.choices, values)?),
            Ending::Return(value) => Ending::Return(self.chosen(value, &turn.choices, values)?),
            ending @ (Ending::Next | Ending::Fails(_)) => ending.clone(),
        })
    }

    /// The loop ends at the first turn that surely ends it, or at any before that one that may.
    fn ending_in_doubt(&mut self, last: &[Piece<Ending>]) -> Flow<Ending> {
        let prover = self.prover();
        let sure: Vec<_> = last.iter().filter(|turn| turn.choices.is_sure()).collect();
        let possible = prover.remembered(|| -> Flow<Vec<_>> {
            let early = |turn: &Piece<Ending>| {
                Ok(Piece { choices: prover.leading(turn, &sure)?, ..turn.clone() })
            };
            last.iter().map(early).collect()
        })?;
        let unsure = possible.iter().map(|turn| &turn.choices).filter(|choices| !choices.is_sure());
        let found = if prover.may_have_any(unsure)? {
            prover.any_item(&possible, false)?.map(|(index, values)| (&possible[index], values))
        } else {
            prover.first(&sure)?.map(|(index, values)| (sure[index], values))
        };
        found.map_or(Ok(Ending::Next), |(turn, values)| self.chosen_ending(turn, &values))
    }

    /// An item is sure only if no turn before it may end the loop.
    fn gathered_in_doubt(&mut self, turns: &Turns) -> Flow<Gathered> {
        let prover = self.prover();
        let before_the_end = |pieces: &Vec<Piece<Item>>| {
            let mut kept = Vec::new();
            for piece in pieces {
                let parts = prover.before_the_end(piece, &turns.last)?;
                let parts = parts.into_iter().filter(|choices| !choices.is_empty());
                kept.extend(parts.map(|choices| Piece { choices, ..piece.clone() }));
            }
            Ok(kept)
        };
        let gathered = prover
            .remembered(|| turns.gathered.iter().map(before_the_end).collect::<Flow<Gathered>>())?;
        Ok(gathered.to_vec())
    }
}
