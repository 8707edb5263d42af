//! A loop as a whole: its body runs once, on new unknowns that stand for every turn.
//!
//! That is right only if no turn can affect another. So the body runs as a trial, in which it can
//! change nothing outside but for adding to lists that it cannot read. The loop then ends at the
//! first turn that leaves it or fails, with what the turns up to there have added.

use std::mem;
use std::rc::Rc;

use super::Loops;
use super::lists::{ENDLESS, Item, List};
use crate::game::Heap;
use crate::proof::{Limit, Number, Piece};
use crate::pure::tree::{For, Slot};
use crate::pure::variables::CHANGES_OUTSIDE;
use crate::pure::{Exit, Failure, Flow, Machine, Range, Value};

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

type Body<'b, 'a> = dyn FnMut(&mut Machine<'a, Number>, Item) -> Flow<(Ending, Gathered)> + 'b;

/// Every turn that a loop would take if none ended it.
struct Turns {
    /// Those that end it.
    last: Vec<Piece<Ending>>,
    gathered: Gathered,
    has_leaked: bool,
}

impl Ending {
    /// Whether the two are the same whatever the unknowns are.
    fn is_always(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fails(a), Self::Fails(b)) => a == b,
            (Self::Break(a), Self::Break(b)) | (Self::Return(a), Self::Return(b)) => match (a, b) {
                (Value::Unit, Value::Unit) => true,
                (Value::Bool(a), Value::Bool(b)) => a == b,
                _ => false,
            },
            _ => false,
        }
    }
}

fn has_few_turns(range: &Range<Number>) -> Flow<bool> {
    let Some(end) = &range.end else { return Ok(false) };
    Ok(end.minus(&range.start)?.has_few_values()?)
}

impl<'a> Machine<'a, Number> {
    pub(super) fn describe_loop(&mut self, each: &For, source: &Item) -> Flow<Option<Item>> {
        let (list, has_no_end) = match source {
            _ if each.counter.is_some() => return Ok(None),
            Value::Described(list) => (Rc::clone(list), false),
            Value::Array(_) if self.state.loops == Loops::Most && !each.lists.is_empty() => {
                (self.described(source)?, false)
            }
            Value::Range(range) => match self.numbers(range, !each.lists.is_empty())? {
                Some(list) => (Rc::new(list), range.end.is_none()),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        // A trial cannot do this, and sharing a variable too soon can only lead to a refusal.
        self.share_early(&each.captured)?;
        let can_gather = |machine: &mut Self, slot: Slot| match machine.slot(slot) {
            Value::Described(list) if list.gathers_in.is_some() => true,
            Value::Array(_) | Value::Described(_) => !machine.is_frozen(slot),
            _ => false,
        };
        let lists: Vec<Slot> =
            each.lists.iter().copied().filter(|&slot| can_gather(self, slot)).collect();

        let (prover, floor) = (self.prover(), self.frame.base + each.item);
        let (has_leaked, has_changed_this) = (self.has_leaked, self.frame.has_changed_this);
        let can_unroll = match source {
            Value::Described(_) => false,
            Value::Range(range) if self.state.loops == Loops::Most => has_few_turns(range)?,
            _ => true,
        };
        // A later attempt unrolls even this.
        self.state.has_described_a_range |= !can_unroll && matches!(source, Value::Range(_));
        let turns = prover.remembered(|| {
            let before = self.stack[..floor].to_vec();
            let body = &mut |machine: &mut Self, item| machine.try_turn(each, &lists, item);
            match self.turns(&list, floor, body) {
                Err(Exit::Refuses(_)) if can_unroll => {
                    // A step that is refused half way may have taken a value out of its variable.
                    self.stack[..floor].clone_from_slice(&before);
                    Ok(None)
                }
                turns => turns.map(Some),
            }
        });
        (self.has_leaked, self.frame.has_changed_this) = (has_leaked, has_changed_this);
        let turns = turns
            .map_err(|exit| if exit == CHANGES_OUTSIDE { Limit::Loop.into() } else { exit })?;
        let Some(turns) = &*turns else {
            self.culprit = None;
            return Ok(None);
        };
        self.state.has_described_a_range |= !matches!(source, Value::Described(_));

        let (ending, gathered) = self.conclude(turns)?;
        if has_no_end && matches!(ending, Ending::Next) {
            return Err(Limit::Loop.into());
        }
        for (&slot, pieces) in lists.iter().zip(gathered) {
            self.frame.has_changed_this |= slot == crate::pure::tree::THIS;
            let mut list = mem::take(self.slot(slot));
            self.append(&mut list, pieces)?;
            *self.slot(slot) = list;
        }
        match ending {
            Ending::Next => Ok(Some(Value::Unit)),
            Ending::Break(value) => Ok(Some(value)),
            Ending::Fails(failure) => Err(Exit::Fails(failure)),
            Ending::Return(value) => {
                self.carried = value;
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

    /// One run of a loop's body, with an empty list in place of each that it may add to.
    fn try_turn(&mut self, each: &For, lists: &[Slot], item: Item) -> Flow<(Ending, Gathered)> {
        let empty = List { gathers_in: Some(self.epoch), ..List::default() };
        let mut swap = |slot: &Slot| mem::replace(self.slot(*slot), empty.clone().into_value());
        let originals: Vec<Item> = lists.iter().map(&mut swap).collect();
        self.declare_item(each, item);
        let result = self.eval(&each.body);
        let mut gathered = Vec::new();
        for (&slot, original) in lists.iter().zip(originals) {
            gathered.push(match mem::replace(self.slot(slot), original) {
                Value::Described(list) if list.gathers_in == Some(self.epoch) => {
                    Ok(Rc::unwrap_or_clone(list).pieces)
                }
                _ => Err(CHANGES_OUTSIDE),
            });
        }
        let ending = match result {
            Err(Exit::Fails(_)) if gathered.iter().any(Result::is_err) => {
                return Err(CHANGES_OUTSIDE);
            }
            Ok(_) | Err(Exit::Continue) => Ending::Next,
            Err(Exit::Break) => Ending::Break(mem::take(&mut self.carried)),
            Err(Exit::Return) => Ending::Return(mem::take(&mut self.carried)),
            Err(exit) => return Err(exit),
        };
        Ok((ending, gathered.into_iter().collect::<Flow<_>>()?))
    }

    /// Goes through a list with a body that has no variables but those of its own calls.
    pub(super) fn walk(
        &mut self,
        list: &List,
        body: &mut Body<'_, 'a>,
    ) -> Flow<(Ending, Gathered)> {
        let turns = self.prover().remembered(|| self.turns(list, self.stack.len(), body));
        self.conclude(&*turns.map_err(|exit| if exit == CHANGES_OUTSIDE { ENDLESS } else { exit })?)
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

    /// How the loop ends in this run, and what it has gathered by then.
    fn conclude(&mut self, turns: &Turns) -> Flow<(Ending, Gathered)> {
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

        let Some((index, values)) = prover.first(&turns.last.iter().collect::<Vec<_>>())? else {
            return whole();
        };
        let Piece { choices, order, item } = &turns.last[index];
        let ending = match item {
            Ending::Break(value) => Ending::Break(self.chosen(value, choices, &values)?),
            Ending::Return(value) => Ending::Return(self.chosen(value, choices, &values)?),
            Ending::Next | Ending::Fails(_) => return Ok((item.clone(), Vec::new())),
        };
        let last = self.chosen_order(order, choices, &values)?;
        let gathered = prover.remembered(|| -> Flow<Gathered> {
            let mut gathered = turns.gathered.clone();
            for piece in gathered.iter_mut().flatten() {
                piece.choices = prover.up_to(piece, &last)?;
            }
            Ok(gathered)
        })?;
        Ok((ending, gathered.to_vec()))
    }
}
