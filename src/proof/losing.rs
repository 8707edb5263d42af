//! The binary rule: who wins Nim, Moore's Nim and the small subtraction games.
//!
//! It is only a guess until `certify` has checked it against the moves. For Nim, that check is
//! Bouton's theorem.

use std::cell::RefCell;

use super::choices::terms;
use super::solver::Solver;
use super::{
    Digits, Limit, Linear, MAX_TRACKS, Number, Prover, Result, Set, Solution, Var, require_provable,
};
use crate::game::period::{Period, Repetition};
use crate::game::{Heap, Rules};

/// The most heaps of a subtraction game that it may take to reach the end of its first period.
const MAX_PERIOD: u64 = 100;

/// The losing sets that have been certified, by rules and number of heaps. Heap `i` is `Var(i)`.
#[derive(Default)]
pub(crate) struct Certificates(RefCell<Vec<(Rules, usize, Solution)>>);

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
        self.decide(|| {
            let winner = self.winner_by_the_binary_rule(rules, heaps.len())?;
            self.solver.apply(winner.set(), &terms(heaps))
        })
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

    pub(crate) fn winner_by_the_binary_rule(
        &self,
        rules: &Rules,
        heaps: usize,
    ) -> Result<Solution> {
        self.require(Digits::Binary)?;
        let mut certified = self.certificates.0.borrow_mut();
        if let Some((.., winner)) = certified.iter().find(|one| one.1 == heaps && one.0 == *rules) {
            return Ok(winner.clone());
        }
        require_provable(rules)?;
        if heaps >= MAX_TRACKS {
            return Err(Limit::Unknowns.into());
        }
        let guess = guess(&self.solver, rules, heaps)?;
        let winner =
            self.solver.certify_by_cuts(rules, heaps, guess)?.ok_or(Limit::Inconsistent)?;
        certified.push((rules.clone(), heaps, winner.clone()));
        Ok(winner)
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
            solver.certify_by_cuts(&Rules::default(), 3, guess.unwrap()).unwrap().is_some()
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
                let solution = solver.certify_by_cuts(rules, 3, guess.clone()).unwrap();
                assert_eq!(solution.is_some(), rules == guessed);
            }
        }
    }
}
