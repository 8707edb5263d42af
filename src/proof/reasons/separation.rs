//! The table that shows why no move leads from a winning form to another.

use super::MAX_ROWS;
use super::board::Board;
use super::moves::{Amount, Change, Move};
use crate::proof::{Condition, Result, Set, Term};

/// Up to so many rows, a row for each move is plainer than one that says "any k".
const FEW_ROWS: usize = 6;
/// So few listed forms of one heap get rows of their own.
const FEW_FORMS: usize = 4;

/// Every move of this kind from a winning form that meets the condition has this outcome.
pub(crate) struct Reason {
    pub(crate) form: Condition,
    /// `None` if there is no move from there.
    pub(crate) play: Option<(Move, Outcome)>,
    /// What is true of the number that the player chooses, which this condition calls its one heap.
    pub(crate) chosen: Option<Condition>,
    /// The chosen number is no less than the first, and no more than the second.
    pub(crate) at_least: Option<Term>,
    pub(crate) at_most: Option<Term>,
}

/// Why a move does not lead to a winning form.
pub(crate) enum Outcome {
    /// The new position meets this condition, and no winning form does.
    Lands(Condition),
    /// The theorem balances some numbers against each other, and just one of them changes.
    Unbalances { changed: Term, kept: Vec<Term> },
    /// The next winning form below has this many stones, and the move leaves more.
    FallsShort(Amount),
}

impl Reason {
    pub(super) fn without_a_move(form: Condition) -> Self {
        Self { form, play: None, chosen: None, at_least: None, at_most: None }
    }
}

impl Board<'_> {
    /// Rows that between them have every move from every one of the forms.
    pub(super) fn reasons(&self, forms: &Set) -> Result<Option<Vec<Reason>>> {
        let forms = &forms.and(&self.existing, self.budget())?;
        let Some(cases) = self.cases()? else { return Ok(None) };
        // The theorem for one heap does not say who wins the two that a split leaves.
        if self.splits() && !self.possible.and(forms, self.budget())?.is_empty() {
            return Ok(None);
        }
        let attempts: &[(bool, usize)] = match self.balanced_terms() {
            Some(_) => &[(true, MAX_ROWS), (false, MAX_ROWS)],
            None => &[(false, FEW_ROWS), (true, MAX_ROWS), (false, MAX_ROWS)],
        };
        let mut ways = vec![cases.iter().flat_map(one_by_one).collect(), cases];
        ways.dedup();
        for cases in &ways {
            for &(may_choose, most) in attempts {
                if let Some(rows) = self.reasons_within(most, may_choose, cases, forms)? {
                    return Ok(Some(rows));
                }
            }
        }
        Ok(None)
    }

    /// The ways to be a winning form, less whatever is true of every position.
    fn cases(&self) -> Result<Option<Vec<Condition>>> {
        let Some(theorem) = self.theorem else { return Ok(None) };
        let mut cases = Vec::new();
        for case in theorem.condition().cases() {
            let mut tests = Vec::new();
            for test in case.tests() {
                if !self.is_within(&self.existing, &test.set(self.solver)?)? {
                    tests.push(test.clone());
                }
            }
            cases.push(Condition::All(tests));
        }
        Ok(Some(cases))
    }

    fn reasons_within(
        &self,
        most: usize,
        may_choose: bool,
        cases: &[Condition],
        forms: &Set,
    ) -> Result<Option<Vec<Reason>>> {
        let budget = self.budget();
        let (mut open, mut rows) = (self.possible.and(forms, budget)?, Vec::new());
        for case in cases {
            let here = case.set(self.solver)?.and(&self.existing, budget)?;
            if self.possible.and(&here, budget)?.is_empty() {
                rows.push(Reason::without_a_move(case.clone()));
            }
            let (mut rest, first) = (open.and(&here, budget)?, rows.len());
            while !rest.is_empty() {
                let guess =
                    if rows.len() < most { self.guess_a_move(&rest, may_choose)? } else { None };
                let Some(play) = guess else { return Ok(None) };
                let imagined = play.set(self)?.and(&here, budget)?;
                let moves = imagined.and(&self.possible, budget)?;
                let Some(row) = self.row(case, play, &moves, &imagined, forms)? else {
                    return Ok(None);
                };
                rows.push(row);
                open = self.still_open(&open, &moves.exists(self.chosen(), budget)?)?;
                rest = open.and(&here, budget)?;
            }
            rows[first..].sort_by_key(|row| row.play.as_ref().and_then(|(play, _)| play.place()));
        }
        Ok((open.is_empty() && rows.len() <= most).then_some(rows))
    }

    /// A way to say many of these moves.
    fn guess_a_move(&self, moves: &Set, may_choose: bool) -> Result<Option<Move>> {
        let examples = self.examples(moves, self.span())?;
        let after = self.after(0).0..self.after(self.heaps).0;
        let chosen = Amount::of(Term::Heap(self.width));
        let mut guesses = Vec::new();
        for seed in &self.seeds(&examples) {
            let (before, after) = (&seed[..self.width], &seed[after.clone()]);
            let mut terms = self.plain_terms(before);
            guesses.extend(Move::like(before, after, &terms));
            let first = (0..self.heaps).find(|&heap| before[heap] != after[heap]);
            let Some(first) = first.filter(|_| may_choose) else { continue };
            terms.push(Term::Heap(self.width));
            for number in [before[first].abs_diff(after[first]), after[first]] {
                let like = Move::like(&[before, &[number]].concat(), after, &terms);
                guesses.extend(
                    like.into_iter().filter(|guess| guess.0[first].amount() == Some(&chosen)),
                );
            }
        }
        let fits = |play: &Move, example: &[u64]| {
            let (before, after) = (&example[..self.width], &example[after.clone()]);
            let number = match play.first_change() {
                Some((heap, Change::Become(_))) => after[heap],
                Some((heap, _)) => before[heap].abs_diff(after[heap]),
                None => 0,
            };
            play.made_from(&[before, &[number]].concat()).is_some_and(|made| made == after)
                && moves.contains_heaps(example)
        };
        self.best(guesses, &examples, may_choose, &fits)
    }
}

/// A case for each form, if it is a short list of them.
fn one_by_one(case: &Condition) -> Vec<Condition> {
    match case.tests() {
        [Condition::Among(forms)]
            if forms.len() <= FEW_FORMS && forms.iter().all(|form| form.len() == 1) =>
        {
            forms
                .iter()
                .map(|form| Condition::All(vec![Condition::Among(vec![form.clone()])]))
                .collect()
        }
        _ => vec![case.clone()],
    }
}
