//! A short table of moves that lead from every other position into a winning form.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::certify::{MoveSets, Solution};
use super::formula::{Formula, heap_variable};
use super::guess::within_limits;
use super::solver::Solver;
use super::{Linear, Prover, Result, Set, Var};

const MAX_ROWS: usize = 8;
const STEPS: u64 = 20_000_000;
/// The most characters in the condition of a row.
const MAX_CONDITION: usize = 60;
/// A reply has no larger constant.
const MAX_CONSTANT: u128 = 100;

/// Wherever the condition holds, the move to these heaps is legal and hands over a winning form.
#[derive(Clone)]
pub(crate) struct Reply {
    pub(crate) condition: Formula,
    pub(crate) heaps: Vec<String>,
}

impl Prover {
    /// Replies that between them cover every position with a winning move, if a few plain ones do.
    pub(crate) fn replies(
        &self,
        moves: &MoveSets,
        losing: &Solution,
    ) -> Result<Option<Vec<Reply>>> {
        let winning = moves.unfinished.without(losing.set(), &self.solver.budget)?;
        self.replies_between(moves, &winning, losing.set(), &moves.existing)
    }

    /// The same from one set into another. A condition is right for every position in `among`.
    pub(super) fn replies_between(
        &self,
        moves: &MoveSets,
        from: &Set,
        into: &Set,
        among: &Set,
    ) -> Result<Option<Vec<Reply>>> {
        let solver = &Solver::new(self.solver.budget.another(STEPS), moves.digits);
        let find = || {
            let Some(covering) = covering(moves, from, into, solver)? else { return Ok(None) };
            let names: Vec<String> =
                (0..moves.heaps).map(|heap| heap_variable(heap, moves.heaps)).collect();
            let mut replies = Vec::new();
            for Covered { after, needed, works } in covering {
                let fails = among.without(&works, &solver.budget)?;
                let condition = solver.formula_between(&needed, &fails, moves.heaps)?;
                let Some(condition) =
                    condition.filter(|formula| formula.code().len() <= MAX_CONDITION)
                else {
                    return Ok(None);
                };
                replies.push(Reply {
                    condition,
                    heaps: after.iter().map(|term| self.write(term, &names)).collect(),
                });
            }
            replies.sort_by_key(|reply| (reply.condition.code().len(), reply.condition.code()));
            Ok(Some(replies))
        };
        Ok(within_limits(find())?.flatten())
    }
}

struct Covered {
    after: Vec<Linear>,
    /// Where no earlier reply wins and this one does.
    needed: Set,
    works: Set,
}

fn covering(
    moves: &MoveSets,
    from: &Set,
    losing: &Set,
    solver: &Solver,
) -> Result<Option<Vec<Covered>>> {
    let (budget, mut random) = (&solver.budget, ChaCha8Rng::seed_from_u64(0));
    let (mut rest, mut rows) = (from.clone(), Vec::new());
    while !rest.is_empty() {
        // Among large heaps, a small constant in the move is no coincidence.
        let drawn = rest.draw(moves.heaps, 1 << 16, 1, &mut random, budget)?;
        let Some(position) = drawn.first().filter(|_| rows.len() < MAX_ROWS) else {
            return Ok(None);
        };
        let Some(after) = reply_like(position, moves, losing, solver)? else { return Ok(None) };
        let works = moves.allowing(&after, solver)?.and(&solver.apply(losing, &after)?, budget)?;
        let needed = rest.and(&works, budget)?;
        rest = rest.without(&works, budget)?;
        rows.push(Covered { after, needed, works });
    }
    Ok(Some(rows))
}

/// A winning move from this position in which each heap becomes a constant, or a heap plus a constant.
fn reply_like(
    position: &[u64],
    moves: &MoveSets,
    losing: &Set,
    solver: &Solver,
) -> Result<Option<Vec<Linear>>> {
    let budget = &solver.budget;
    let mut here = Set::constant(true);
    for (heap, &stones) in position.iter().enumerate() {
        here = here.and(&solver.equal(&Var(heap).into(), &Linear::of(stones))?, budget)?;
    }
    for step in &moves.steps {
        let wins = losing.renamed(|var| step.after[var.0], budget)?;
        let wins = step.relation.and(&here, budget)?.and(&wins, budget)?;
        let Some([before, after]) = step.example(&wins, moves.heaps, budget)? else { continue };
        let term = |(heap, &left): (usize, &u128)| {
            let is_near = |other: &usize| left.abs_diff(before[*other]) <= MAX_CONSTANT;
            if !is_near(&heap) && left <= MAX_CONSTANT {
                return Some(Linear::of(left.cast_signed()));
            }
            let other = [heap].into_iter().chain(0..moves.heaps).find(is_near)?;
            Linear::from(Var(other)).shifted(left.cast_signed() - before[other].cast_signed()).ok()
        };
        if let Some(terms) = after.iter().enumerate().map(term).collect() {
            return Ok(Some(terms));
        }
    }
    Ok(None)
}
