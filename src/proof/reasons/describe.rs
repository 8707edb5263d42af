//! What can be said of all the moves of one row. Each fact is proved before it is given.

use super::board::Board;
use super::conditions::is_arithmetic;
use super::moves::{Amount, Move};
use super::separation::{Outcome, Reason};
use crate::proof::{Condition, Linear, Quantity, Result, Set, Term, Test, Var};

/// The most characters in the code for where a move lands, and for the numbers that may be chosen.
const MAX_LANDING: usize = 80;
const MAX_CHOSEN: usize = 40;

impl Board<'_> {
    /// The row for these `moves` from the forms of one case. They are those of the `imagined` moves of this
    /// kind that the rules may allow, and the row says enough to set aside the others where it can.
    pub(super) fn row(
        &self,
        case: &Condition,
        play: Move,
        moves: &Set,
        imagined: &Set,
        forms: &Set,
    ) -> Result<Option<Reason>> {
        let is_chosen = play.speaks_of(self.width);
        let Some(outcome) = self.outcome(moves, is_chosen, forms)? else { return Ok(None) };
        let elsewhere = match &outcome {
            Outcome::Lands(landing) => {
                self.existing.without(&landing.set(self.solver)?, self.budget())?
            }
            Outcome::Unbalances { .. } | Outcome::FallsShort(_) => forms.clone(),
        };
        let mut misleading = self.ending_in(imagined, &elsewhere)?;
        let mut row = Reason::without_a_move(case.clone());
        if is_chosen {
            let after = self.after(0).0..self.span();
            let moves = &moves.forgetting(after.clone(), self.budget())?;
            misleading = misleading.forgetting(after, self.budget())?;
            row.chosen = self.chosen_numbers(moves, &misleading)?;
            if let Some(known) = &row.chosen {
                let allowed = known.set(self.solver)?.renamed(|_| self.chosen(), self.budget())?;
                misleading = misleading.and(&allowed, self.budget())?;
            }
            let chosen = Linear::from(self.chosen());
            row.at_most =
                self.bound(moves, &mut misleading, &|bound| self.solver.less(bound, &chosen))?;
            row.at_least =
                self.bound(moves, &mut misleading, &|bound| self.solver.less(&chosen, bound))?;
        } else if !misleading.is_empty() {
            let others = self.existing.without(&case.set(self.solver)?, self.budget())?;
            let others = others.or(&self.sources(&misleading)?, self.budget())?;
            let narrower = self.telling_apart(&self.sources(moves)?, &others, is_arithmetic)?;
            if let Some(narrower) = narrower.filter(|one| one.code(self.width).len() <= MAX_LANDING)
            {
                row.form = narrower;
            }
        }
        Ok(Some(Reason { play: Some((play, outcome)), ..row }))
    }

    /// Why none of these moves leads to one of the forms. Where the player chooses a number, a pupil cannot
    /// try each, so the reason must be a matter of plain arithmetic.
    fn outcome(&self, moves: &Set, is_chosen: bool, forms: &Set) -> Result<Option<Outcome>> {
        if !self.ending_in(moves, forms)?.is_empty() {
            return Ok(None);
        }
        if let Some(outcome) = self.unbalancing(moves)? {
            return Ok(Some(outcome));
        }
        let landings = self.landings(moves)?.and(&self.existing, self.budget())?;
        let landing = self.telling_apart(&landings, forms, is_arithmetic)?;
        let landing = landing.filter(|landing| landing.code(self.width).len() <= MAX_LANDING);
        let is_plain =
            |landing: &Condition| !is_chosen || landing.quantities().into_iter().all(is_arithmetic);
        match landing.filter(is_plain) {
            Some(landing) => Ok(Some(Outcome::Lands(landing))),
            None if self.width == 1 => self.falling_short(moves, forms),
            None => Ok(None),
        }
    }

    /// The numbers that the theorem balances, if all that it says is that two differ by a fixed amount or
    /// that an XOR is 0.
    pub(super) fn balanced_terms(&self) -> Option<Vec<Term>> {
        let [case] = &self.theorem?.condition().cases()[..] else { return None };
        case.tests().iter().find_map(|test| match test {
            Condition::Is(Quantity(left, right), Test::OneOf(values)) if values.len() == 1 => {
                match (left, right) {
                    (Term::Xor(terms), None) => Some(terms.clone()),
                    (left, right) => Some(vec![left.clone(), right.clone()?]),
                }
            }
            _ => None,
        })
    }

    fn unbalancing(&self, moves: &Set) -> Result<Option<Outcome>> {
        let (mut changed, mut kept) = (Vec::new(), Vec::new());
        for term in self.balanced_terms().unwrap_or_default() {
            let before = term.linear(self.solver)?;
            let stays = self.solver.equal(&before, &self.afterwards(&before)?)?;
            if self.is_within(moves, &stays)? {
                kept.push(term);
            } else if moves.and(&stays, self.budget())?.is_empty() {
                changed.push(term);
            } else {
                return Ok(None);
            }
        }
        let changed = changed.pop().filter(|_| changed.is_empty());
        Ok(changed.map(|changed| Outcome::Unbalances { changed, kept }))
    }

    /// With one heap: where the next form below is, if these moves all stop above it.
    fn falling_short(&self, moves: &Set, forms: &Set) -> Result<Option<Outcome>> {
        let (solver, budget) = (self.solver, self.budget());
        let gaps = self.to_the_next_form(forms)?.and(&self.sources(moves)?, budget)?;
        let Some(largest) = self.examples(&gaps, self.span())?.pop() else { return Ok(None) };
        let (terms, after) = (self.plain_terms(&largest), Linear::from(self.after(0)));
        for next in Amount::giving(largest[self.after(0).0].cast_signed(), &largest, &terms) {
            let stones = next.linear(self)?;
            let is_short =
                solver.less(&stones, &after)?.and(&solver.less(&after, &Var(0).into())?, budget)?;
            let having_one = moves.and(&self.sources(&gaps)?, budget)?;
            if self.is_within(&gaps, &solver.equal(&after, &stones)?)?
                && self.is_within(&having_one, &is_short)?
                && self.is_within(moves, &solver.less(&after, &Var(0).into())?)?
            {
                return Ok(Some(Outcome::FallsShort(next)));
            }
        }
        Ok(None)
    }

    /// What is true of the number that is chosen in these moves. If there is no short way to say just which
    /// numbers those are, it is enough to tell them from the `misleading` ones.
    fn chosen_numbers(&self, moves: &Set, misleading: &Set) -> Result<Option<Condition>> {
        let budget = self.budget();
        let numbers =
            |moves: &Set| moves.forgetting(0..self.width, budget)?.renamed(|_| Var(0), budget);
        let chosen = numbers(moves)?;
        let others =
            self.solver.less(&Linear::default(), &Var(0).into())?.without(&chosen, budget)?;
        let is_exact = self.sure.is(&self.possible);
        let harmful = numbers(misleading)?.without(&chosen, budget)?;
        if harmful.is_empty() {
            return Ok(None);
        }
        for unwanted in is_exact.then_some(others).into_iter().chain([harmful]) {
            if unwanted.is_empty() {
                continue;
            }
            let formula = self.solver.formula_between(&chosen, &unwanted, 1)?;
            if let Some(formula) = formula.filter(|formula| formula.code().len() <= MAX_CHOSEN) {
                return Ok(Some(formula.condition().clone()));
            }
        }
        Ok(None)
    }

    /// A bound that the position sets on the chosen number, if it rules out some of the `misleading` moves.
    /// `beyond` gives the moves that pass a bound.
    fn bound(
        &self,
        moves: &Set,
        misleading: &mut Set,
        beyond: &dyn Fn(&Linear) -> Result<Set>,
    ) -> Result<Option<Term>> {
        if misleading.is_empty() {
            return Ok(None);
        }
        for bound in self.plain_terms(&vec![u64::MAX; self.width]).into_iter().rev() {
            let beyond = beyond(&bound.linear(self.solver)?)?;
            if moves.and(&beyond, self.budget())?.is_empty()
                && !misleading.and(&beyond, self.budget())?.is_empty()
            {
                *misleading = misleading.without(&beyond, self.budget())?;
                return Ok(Some(bound));
            }
        }
        Ok(None)
    }
}
