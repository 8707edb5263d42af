//! The commonest loops on real numbers, which need no list of what they go through.

use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use super::expressions::bare;
use super::quick::as_a_push;
use super::tree::{Call, Chain, Expr, For, GameOp, Op, Operator, PositionOp, Root, Slot, StepKind};
use super::{Flow, Heaps, Integer, Machine, Value};

/// Room for more items than this is made as they come, so that the limit on memory can stop them.
const MOST_RESERVED: usize = 1 << 10;

impl<N: Integer> Machine<'_, N> {
    /// A loop over `a..b`, `[1, 3, 4]`, `p.heaps` or `moves(p)`. `None` has done nothing, and leaves it to the general way.
    #[inline]
    pub(super) fn each_unlisted(&mut self, each: &For) -> Option<Flow<Value<N>>> {
        match bare(&each.source) {
            _ if N::IS_SYMBOLIC => None,
            Expr::Binary(ends)
                if matches!(ends.operator, Operator::Range | Operator::InclusiveRange) =>
            {
                let (start, end) = (self.sum(&ends.left)?, self.sum(&ends.right)?);
                let end = end.checked_add((ends.operator == Operator::InclusiveRange).into())?;
                Some(match only_pushes(each) {
                    Some((list, item)) => self.push_each(each, start..end, list, item),
                    None => self.visit_all(each, (start..end).map(Value::int)),
                })
            }
            Expr::Array(items) if items.iter().all(|item| matches!(item, Expr::Int(_))) => {
                let number = |item: &Expr| if let Expr::Int(number) = item { *number } else { 0 };
                Some(self.visit_all(each, items.iter().map(number).map(Value::int)))
            }
            Expr::Chain(chain) => {
                let position = self.position_in(asked_for_heaps(chain)?)?;
                Some(self.visit_all(each, position.stones.iter().cloned().map(Value::Int)))
            }
            Expr::Call(call) => {
                let position = self.position_in(asked_for_moves(call)?)?;
                Some(self.each_move(each, &position))
            }
            _ => None,
        }
    }

    /// `for k in a..b { list.push(…); }`, which is how most rules list their moves.
    #[inline(never)]
    fn push_each(
        &mut self,
        each: &For,
        numbers: Range<i64>,
        list: Slot,
        item: &Expr,
    ) -> Flow<Value<N>> {
        if let Value::Array(items) = self.slot(list)
            && let Some(items) = Rc::get_mut(items)
        {
            items.reserve(numbers.size_hint().0.min(MOST_RESERVED));
        }
        for number in numbers {
            self.declare(each.item, Value::int(number));
            self.spend(1)?;
            if self.push_to(list, &[], item).is_none()
                && let ControlFlow::Break(value) = self.turn(&each.body)?
            {
                return Ok(value);
            }
        }
        Ok(Value::Unit)
    }

    fn position_in(&mut self, slot: Slot) -> Option<Rc<Heaps<N>>> {
        let Value::Position(position) = self.slot(slot) else { return None };
        Some(Rc::clone(position))
    }

    /// All the moves are found first, as in rhai, but each becomes a value only when its turn comes.
    fn each_move(&mut self, each: &For, position: &Heaps<N>) -> Flow<Value<N>> {
        let moves = position.real()?.listed_moves(self.library.context())?;
        self.visit_all(each, moves.iter().map(|next| position.with_real(next)))
    }
}

/// The list and the item, if the loop's body is one `push` and it has no counter.
#[inline]
fn only_pushes(each: &For) -> Option<(Slot, &Expr)> {
    let (Expr::Chain(chain), None) = (bare(&each.body), each.counter) else { return None };
    let (list, path, item) = as_a_push(chain)?;
    (chain.takes_simple_items && path.is_empty() && !each.may_change_constant)
        .then_some((list, item))
}

/// The `p` of `p.heaps`.
fn asked_for_heaps(chain: &Chain) -> Option<Slot> {
    let (Root::Variable(slot), [step]) = (&chain.root, &*chain.steps) else { return None };
    let StepKind::Property(_, target) = step.kind else { return None };
    target.does(Op::Position(PositionOp::Heaps)).then_some(*slot)
}

/// The `p` of `moves(p)`.
fn asked_for_moves(call: &Call) -> Option<Slot> {
    let [Expr::Read(slot)] = *call.arguments else { return None };
    call.target.does(Op::Game(GameOp::Moves)).then_some(slot)
}
