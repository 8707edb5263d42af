//! The moves of any rules from symbolic heaps, a student's own rules included.

use std::rc::Rc;

use super::lists::{Item, List};
use super::loops::Ending;
use super::{Loops, Obstacle, Proving};
use crate::game::{Heap, Pattern, Rules, nim};
use crate::proof::{Limit, Listed, Number, Piece};
use crate::pure::exit::{BAD_VALUES, CANNOT_FOLLOW};
use crate::pure::{Exit, Flow, Heaps, Library, Machine, Value};

pub(crate) type Position = Heaps<Number>;
/// The heaps after each move.
pub(super) type Options = Vec<Piece<Vec<Number>>>;

/// A student's rules, lowered.
pub(crate) struct RulesCode {
    pub(crate) library: Rc<dyn Library>,
    pub(crate) moves: Flow<Value<i64>>,
    pub(crate) valid: Option<Flow<Value<i64>>>,
}

fn code_of(rules: &Rules) -> Flow<&RulesCode> {
    rules.kind().own().and_then(|own| own.code().downcast_ref()).ok_or(CANNOT_FOLLOW)
}

fn plain(heaps: &[Number]) -> Item {
    Value::position(&Rules::default(), heaps.to_vec())
}

/// The moves from a heap of 0, or from no heaps. Only the real rules know whether the student's
/// function makes sense there.
fn moves_when_empty(rules: &Rules, heaps: &[u64]) -> Flow<Item> {
    let moves = rules.kind().own().ok_or(CANNOT_FOLLOW)?.moves(heaps)?;
    let option = |next: &[u64]| plain(&next.iter().copied().map(Number::of).collect::<Vec<_>>());
    Ok(Value::array(moves.iter().map(option).collect()))
}

/// The heaps that an item of a student's list of moves stands for.
fn heaps_in(option: &Item) -> Flow<Vec<Number>> {
    match option {
        Value::Array(parts) if parts.is_empty() => Ok(Vec::new()),
        _ => Ok(Heaps::within(option)?.ok_or(CANNOT_FOLLOW)?.stones.to_vec()),
    }
}

fn as_options(positions: Vec<Piece<Item>>) -> Flow<Options> {
    let option = |Piece { choices, order, item }| match item {
        Value::Position(next) => Ok(Piece { choices, order, item: next.stones.to_vec() }),
        _ => Err(CANNOT_FOLLOW),
    };
    positions.into_iter().map(option).collect()
}

impl Machine<'_, Number> {
    /// Whether the position exists.
    pub(crate) fn allows(&mut self, rules: &Rules, heaps: &[Number]) -> Flow<bool> {
        if !rules.has_valid() {
            return Ok(true);
        }
        if heaps.is_empty() {
            return Ok(rules.allows(&[], self.library.context())?);
        }
        let code = code_of(rules)?;
        let Some(valid) = &code.valid else { return Ok(true) };
        let answer = self.ask_rules(code, valid, plain(heaps)).and_then(|answer| answer.as_bool());
        answer.map_err(|exit| self.in_rules(exit))
    }

    pub(super) fn require_existing(&mut self, p: &Position) -> Flow<()> {
        if self.allows(&p.rules, &p.stones)? { Ok(()) } else { Err(BAD_VALUES) }
    }

    /// The moves of a position that exists, in the order that real ones are listed in.
    pub(super) fn options(&mut self, p: &Position) -> Flow<Options> {
        self.state.has_described = true;
        if let Some(moves) = self.prover().moves(&p.rules, &p.stones)? {
            return Ok(moves);
        }
        if let Some(Pattern::Parts(parts)) = p.rules.pattern() {
            return self.options_side_by_side(parts, p);
        }
        if p.rules.minds_order() {
            return self.own_options(&p.rules, &p.stones);
        }
        let mut moves = Vec::new();
        for (heap, stones) in p.stones.iter().enumerate() {
            for Piece { choices, order, item } in self.options_of_heap(&p.rules, stones)? {
                let order = [vec![Number::of(heap as u64)], order].concat();
                let item = [&p.stones[..heap], &item, &p.stones[heap + 1..]].concat();
                moves.push(Piece { choices, order, item });
            }
        }
        Ok(moves)
    }

    pub(super) fn all_moves(&mut self, p: &Position) -> Flow<List> {
        self.require_existing(p)?;
        let piece = |Piece { choices, order, item }| Piece { choices, order, item: p.with(item) };
        Ok(List::of(self.options(p)?.into_iter().map(piece)))
    }

    fn options_of_heap(&mut self, rules: &Rules, stones: &Number) -> Flow<Options> {
        let takes: Vec<(u64, u8)> = match rules.pattern() {
            Some(Pattern::OneOf(takes)) => takes.iter().map(|&take| (take, 3)).collect(),
            Some(Pattern::Octal(digits)) => (0..).zip(digits.iter().copied()).collect(),
            None => {
                let mut options = self.own_options(rules, std::slice::from_ref(stones))?;
                for option in &mut options {
                    option.order.insert(0, nim::total(&option.item)?.times(-1)?);
                }
                return Ok(options);
            }
            Some(
                Pattern::AnyFrom(_) | Pattern::UpTo(_) | Pattern::AnyOrAlike | Pattern::Parts(_),
            ) => {
                return Err(CANNOT_FOLLOW);
            }
        };
        Ok(self.prover().options(&takes, stones)?)
    }

    /// The moves of a position in no particular order, or `None` if it does not exist. In doubt, the
    /// cases of a student's function split the run, so that a move which all of them make is seen to be sure.
    pub(super) fn listed(&mut self, rules: &Rules, heaps: &[Number]) -> Flow<Listed> {
        if !self.allows(rules, heaps)? {
            return Ok(None);
        }
        let is_one_call = rules.kind().own().is_some() && (rules.minds_order() || heaps.len() == 1);
        if !is_one_call || !self.state.prover.may_doubt() {
            return self.options(&Heaps::new(rules, heaps)).map(Some);
        }
        let moves = self.own_moves(code_of(rules)?, rules, heaps);
        as_options(moves.map_err(|exit| self.in_rules(exit))?.pieces).map(Some)
    }

    /// The student's function runs as the one turn of a loop, so that its cases become pieces of one list
    /// and do not split the run.
    fn own_options(&mut self, rules: &Rules, heaps: &[Number]) -> Flow<Options> {
        let code = code_of(rules)?;
        let once = List::of([self.single(Value::Unit, Vec::new())?]);
        let walked = self.walk(&once, &mut |machine, _| {
            Ok((Ending::Next, vec![machine.own_moves(code, rules, heaps)?.pieces]))
        });
        match walked {
            Ok((Ending::Next, gathered)) => as_options(gathered.concat()),
            Ok((Ending::Fails(failure), _)) => Err(self.in_rules(Exit::Fails(failure))),
            Ok((Ending::Break(_) | Ending::Return(_), _)) => Err(CANNOT_FOLLOW),
            Err(exit) => Err(self.in_rules(exit)),
        }
    }

    /// What the student's function gives, as the positions among it that exist.
    fn own_moves(&mut self, code: &RulesCode, rules: &Rules, heaps: &[Number]) -> Flow<List> {
        let is_for_one_heap = !rules.minds_order();
        let answer = match heaps {
            [] => moves_when_empty(rules, &[])?,
            [stones] if is_for_one_heap && stones.is(0)? => moves_when_empty(rules, &[0])?,
            [stones] if is_for_one_heap => {
                self.ask_rules(code, &code.moves, Value::Int(stones.clone()))?
            }
            _ => self.ask_rules(code, &code.moves, plain(heaps))?,
        };
        let answer = self.described(&answer).map_err(|_| CANNOT_FOLLOW)?;
        self.gather(&answer, |machine, option| {
            let heaps = heaps_in(option)?;
            Ok(machine.allows(rules, &heaps)?.then(|| plain(&heaps)))
        })
    }

    fn ask_rules(
        &mut self,
        code: &RulesCode,
        function: &Flow<Value<i64>>,
        argument: Item,
    ) -> Flow<Item> {
        let loops = match self.state.loops {
            Loops::Most | Loops::Long => Loops::Most,
            Loops::None => Loops::Long,
        };
        let state = Proving { is_in_rules: true, ..Proving::new(&self.state.prover, loops) };
        let mut machine = Machine::new(&*code.library, state, true);
        let answer = machine.run(function.as_ref().map_err(|exit| *exit)?, &mut [argument]);
        self.state.has_described_a_range |= machine.state.has_described_a_range;
        self.culprit = machine.culprit.take();
        machine.refuel()?;
        answer
    }

    /// Notes that the rules could not be followed. A mistake in them says nothing about a claim.
    fn in_rules(&mut self, exit: Exit) -> Exit {
        let (obstacle, exit) = match exit {
            Exit::Stopped => return exit,
            Exit::Fails(_) => (Obstacle::RulesFail(None), Limit::Rules.into()),
            Exit::Refuses(_) => (Obstacle::Reading, exit),
            Exit::Break | Exit::Continue | Exit::Return => (Obstacle::Reading, CANNOT_FOLLOW),
        };
        self.culprit.get_or_insert_default().obstacle.get_or_insert_with(|| Rc::new(obstacle));
        exit
    }

    /// What `Position::is_move` says of real heaps.
    pub(crate) fn is_move(&mut self, rules: &Rules, from: &[Number], to: &[Number]) -> Flow<bool> {
        if rules.only_subtracts() {
            return Ok(nim::is_move(rules, from, to)?);
        }
        if rules.minds_order() {
            let moves = self.all_moves(&Heaps::new(rules, from))?;
            return self.has(&moves, |next| are_equal(next, to));
        }
        let Some(count) = (to.len() + 1).checked_sub(from.len()) else { return Ok(false) };
        for (heap, stones) in from.iter().enumerate() {
            let (parts, after) = to[heap..].split_at(count);
            if are_equal(after, &from[heap + 1..])? {
                let options = self.all_moves(&Heaps::new(rules, vec![stones.clone()]))?;
                let fits = |option: &[Number]| match parts {
                    [] => Ok(option.is_empty()),
                    _ => Ok(rules.same_parts(option, parts)?),
                };
                if self.has(&options, fits)? {
                    return Ok(true);
                }
            }
            if heap == to.len() || !to[heap].is_equal(stones)? {
                break;
            }
        }
        Ok(false)
    }

    pub(crate) fn is_over(&mut self, rules: &Rules, heaps: &[Number]) -> Flow<bool> {
        let prover = self.prover();
        if rules.only_subtracts() {
            return Ok(prover.is_over(rules, heaps)?);
        }
        let moves = self.all_moves(&Heaps::new(rules, heaps))?;
        Ok(!prover.has_any(moves.pieces.iter().map(|piece| &piece.choices))?)
    }

    /// Whether a move from a position that exists may leave more heaps, or fewer.
    pub(crate) fn may_change_the_number_of_heaps(
        &mut self,
        rules: &Rules,
        heaps: &[Number],
    ) -> Flow<bool> {
        if rules.only_subtracts() {
            return Ok(false);
        }
        let options = self.options(&Heaps::new(rules, heaps))?;
        Ok(options.iter().any(|next| next.item.len() != heaps.len() && !next.choices.is_empty()))
    }

    fn has(&mut self, moves: &List, fits: impl Fn(&[Number]) -> Flow<bool>) -> Flow<bool> {
        let found =
            self.find(moves, |_, next| Ok(fits(&heaps_in(next)?)?.then_some(Value::Bool(true))))?;
        Ok(found.is_some())
    }
}

pub(super) fn are_equal(one: &[Number], other: &[Number]) -> Flow<bool> {
    if one.len() != other.len() {
        return Ok(false);
    }
    for (a, b) in one.iter().zip(other) {
        if !a.is_equal(b)? {
            return Ok(false);
        }
    }
    Ok(true)
}
