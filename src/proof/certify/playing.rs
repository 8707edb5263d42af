//! A move from one real heap, where the rules could not be read exactly.

use super::{Game, Solution, Step};
use crate::proof::{Linear, Prover, Result, Var};

impl Prover {
    /// The most stones that a move from this heap can leave, in a winning form if `forms` are given.
    /// `None` if no sure move does so, or if a doubtful one might leave more. No heap may split.
    pub(crate) fn most_left(
        &self,
        game: &Game,
        stones: u64,
        forms: Option<&Solution>,
    ) -> Result<Option<u64>> {
        self.require(game.digits())?;
        forms.map_or(Ok(()), |forms| self.require(forms.digits))?;
        let (solver, budget, moves) = (&self.solver, &self.solver.budget, &game.moves);
        let here = solver.equal(&Var(0).into(), &Linear::of(stones))?;
        let left_by = |step: &Step| -> Result<Option<u128>> {
            let wanted = match forms {
                Some(forms) => moves.moves_into(step, &forms.set, budget)?,
                None => step.relation.clone(),
            };
            let best = solver.greatest(&wanted.and(&here, budget)?, step.after[0])?;
            Ok(step.example(&best, 1, budget)?.map(|[_, after]| after[0]))
        };
        let most = |steps: &[Step]| {
            steps.iter().try_fold(None, |most, step| Result::Ok(left_by(step)?.max(most)))
        };
        let (sure, doubtful) = (most(&moves.steps)?, most(&moves.doubtful)?);
        // Doubtful moves upwards may have no greatest.
        let mut climbs = false;
        for step in &moves.doubtful {
            let higher = solver.less(&Var(0).into(), &step.after[0].into())?;
            climbs |= !step.relation.and(&here, budget)?.and(&higher, budget)?.is_empty();
        }
        Ok(sure.filter(|_| sure >= doubtful && !climbs).and_then(|left| left.try_into().ok()))
    }
}
