//! Who wins, for heaps of every size, certified from the moves.
//!
//! A game that always ends has exactly one set of losing positions: the set that no move stays
//! inside, and that every other position can move into. We guess that set and check both halves, so
//! a wrong guess could only give "unknown". For Nim, the check is Bouton's theorem.

use std::cell::RefCell;

use super::choices::terms;
use super::solver::Solver;
use super::{
    Digits, Limit, Linear, MAX_TRACKS, Number, Prover, Result, Set, Var, require_provable,
};
use crate::game::period::{Period, Repetition};
use crate::game::{Heap, Rules};

/// The most heaps of a subtraction game that it may take to reach the end of its first period.
const MAX_PERIOD: u64 = 100;

/// The losing sets that have been certified, by rules and number of heaps. Heap `i` is `Var(i)`.
#[derive(Default)]
pub(crate) struct Certificates(RefCell<Vec<(Rules, usize, Set)>>);

impl Prover {
    /// Whether the binary rule, on the heaps or on their Grundy numbers, says who wins. Only then do the
    /// other methods here apply.
    pub(crate) fn has_binary_rule(&self, rules: &Rules) -> Result<bool> {
        if self.digits() != Digits::Binary || require_provable(rules).is_err() {
            return Ok(false);
        }
        if super::takes(rules).is_none() {
            return Ok(true);
        }
        let repetition = rules.normal().repetition(self.solver.budget.context())?;
        Ok(
            matches!(repetition, Repetition::Proved(period) if period.start + period.length <= MAX_PERIOD),
        )
    }

    /// Whether the player to move loses from these heaps in this run.
    pub(crate) fn is_losing(&self, rules: &Rules, heaps: &[Number]) -> Result<bool> {
        self.decide(|| self.solver.apply(&self.losing_set(rules, heaps.len())?, &terms(heaps)))
    }

    pub(crate) fn is_over(&self, rules: &Rules, heaps: &[Number]) -> Result<bool> {
        self.decide(|| self.solver.finished(rules, &terms(heaps)))
    }

    /// The Grundy number of one heap in this run, by the period that its moves have proved.
    pub(crate) fn grundy(&self, rules: &Rules, heap: &Number) -> Result<Number> {
        if rules.has_nim_moves() {
            return Ok(heap.clone());
        }
        let (period, values) = first_period(&self.solver, rules)?;
        let start = Number::of(period.start);
        let place = match heap.is_less(&start)? {
            true => heap.clone(),
            false => heap.minus(&start)?.remainder(period.length.into())?.plus(&start)?,
        };
        Ok(Number::of(values[place.value()? as usize]))
    }

    pub(super) fn losing_set(&self, rules: &Rules, heaps: usize) -> Result<Set> {
        let mut certified = self.certificates.0.borrow_mut();
        if let Some((.., set)) = certified.iter().find(|set| set.1 == heaps && set.0 == *rules) {
            return Ok(set.clone());
        }
        require_provable(rules)?;
        if heaps >= MAX_TRACKS {
            return Err(Limit::Unknowns.into());
        }
        let guess = guess(&self.solver, rules, heaps)?;
        if !is_the_losing_set(&self.solver, rules, &guess, heaps)? {
            return Err(Limit::Inconsistent.into());
        }
        certified.push((rules.clone(), heaps, guess.clone()));
        Ok(guess)
    }
}

/// The period of a subtraction game, and the Grundy numbers up to its end.
fn first_period(solver: &Solver, rules: &Rules) -> Result<(Period, Vec<u64>)> {
    require_provable(rules)?;
    let (rules, context) = (rules.normal(), solver.budget.context());
    match rules.repetition(context)? {
        Repetition::Proved(period) if period.start + period.length <= MAX_PERIOD => {
            let value = |heap| Ok(rules.position(&[heap])?.grundy(context)?);
            Ok((period, (0..period.start + period.length).map(value).collect::<Result<_>>()?))
        }
        _ => Err(Limit::Size.into()),
    }
}

/// The binary rule on the heaps, or on their Grundy numbers. Nothing here is trusted.
fn guess(solver: &Solver, rules: &Rules, heaps: usize) -> Result<Set> {
    let (budget, vars) = (&solver.budget, (0..heaps).map(Var).collect::<Vec<_>>());
    let base = rules.most_heaps().min(heaps) + 1;
    let mut set =
        Set::by_columns(&vars, |ones| (ones.count_ones() as usize).is_multiple_of(base), budget)?;
    if rules.is_misere() {
        let mut endgame = Set::constant(true);
        let mut stones = Linear::default();
        for heap in vars.iter().map(|&var| Linear::from(var)) {
            endgame = endgame.and(&solver.less(&heap, &Linear::of(2))?, budget)?;
            stones = stones.plus(&heap)?;
        }
        set = set.without(&endgame, budget)?;
        for total in (1..=heaps as u64).step_by(base) {
            set =
                set.or(&endgame.and(&solver.equal(&stones, &Linear::of(total))?, budget)?, budget)?;
        }
    }
    if super::takes(rules).is_none() {
        return Ok(set);
    }

    let (period, values) = first_period(solver, rules)?;
    let [heap, value, rounds] = [0, 1, 2].map(|index| Linear::from(Var(index)));
    let mut has_value = Set::constant(false);
    for (first, grundy) in (0..).zip(values) {
        let step = if first < period.start { 0 } else { period.length };
        let same_place = Linear::of(first).plus_times(step.into(), &rounds)?;
        let class = solver.equal(&heap, &same_place)?.exists(Var(2), budget)?;
        let class = class.and(&solver.equal(&value, &Linear::of(grundy))?, budget)?;
        has_value = has_value.or(&class, budget)?;
    }
    let spare = Var(heaps);
    vars.into_iter().try_fold(set, |set, heap| {
        let set = set.renamed(|var| if var == heap { spare } else { var }, budget)?;
        set.and(&has_value.renamed(|var| [heap, spare][var.0], budget)?, budget)?
            .exists(spare, budget)
    })
}

/// A move makes heaps smaller, so every game ends.
fn is_the_losing_set(solver: &Solver, rules: &Rules, guess: &Set, heaps: usize) -> Result<bool> {
    let (budget, left) = (&solver.budget, Var(heaps));
    let all: Vec<Linear> = (0..heaps).map(|heap| Var(heap).into()).collect();
    let mut unexplained = guess.complement();
    let mut wins_at = |winning: &Set| -> Result<bool> {
        unexplained = unexplained.without(winning, budget)?;
        Ok(winning.and(guess, budget)?.is_empty())
    };
    if rules.is_misere() && !wins_at(&solver.finished(rules, &all)?)? {
        return Ok(false);
    }
    // `ways_in[k]` has a way into the guess by cutting k of the heaps so far.
    let mut ways_in = vec![Set::constant(false); rules.most_heaps().min(heaps)];
    ways_in[0] = guess.clone();
    for heap in (0..heaps).map(Var) {
        let is_cut = solver.cut(rules, &heap.into(), &left.into())?;
        for cuts in (0..ways_in.len()).rev() {
            let lands =
                ways_in[cuts].renamed(|var| if var == heap { left } else { var }, budget)?;
            let has_a_way_in = lands.and(&is_cut, budget)?.exists(left, budget)?;
            if !wins_at(&has_a_way_in)? {
                return Ok(false);
            }
            if let Some(with_one_more) = ways_in.get_mut(cuts + 1) {
                *with_one_more = with_one_more.or(&has_a_way_in, budget)?;
            }
        }
    }
    Ok(unexplained.is_empty())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::super::budget::Budget;
    use super::*;
    use crate::game::{Kind, Unlimited};

    #[test]
    fn only_the_true_losing_set_is_certified() {
        let solver = Solver::new(Budget::new(Rc::new(Unlimited)), Digits::Binary);
        // Every rule about columns that allows a column of zeros.
        let certified = (1..256_usize).step_by(2).filter(|allowed| {
            let guess = Set::by_columns(
                &[Var(0), Var(1), Var(2)],
                |column| allowed >> column & 1 == 1,
                &solver.budget,
            );
            is_the_losing_set(&solver, &Rules::default(), &guess.unwrap(), 3).unwrap()
        });
        assert_eq!(certified.collect::<Vec<_>>(), [0b0110_1001]);
    }

    #[test]
    fn the_guess_for_one_game_is_not_certified_for_another() {
        let solver = Solver::new(Budget::new(Rc::new(Unlimited)), Digits::Binary);
        let kinds = [Kind::Nim, Kind::Moore(2), Kind::AtMost(3), Kind::Subtraction(vec![2, 3])];
        let games = kinds.map(Rules::new).into_iter().flat_map(|rules| [rules.misere(), rules]);
        let games: Vec<Rules> = games.collect();
        for guessed in &games {
            let guess = guess(&solver, guessed, 3).unwrap();
            for rules in &games {
                assert_eq!(is_the_losing_set(&solver, rules, &guess, 3), Ok(rules == guessed));
            }
        }
    }
}
