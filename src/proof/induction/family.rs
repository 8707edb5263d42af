//! A family of positions, such as all the (1,2n,2n+1), in any order and with any empty heaps.

use super::Case;
use crate::game::Rules;
use crate::game::replies::Form;
use crate::proof::solver::Solver;
use crate::proof::{Limit, Linear, Prover, Result, Set, Var};

/// Each further heap multiplies the orders that the heaps can come in.
const MAX_HEAPS: usize = 6;

pub(crate) struct Family {
    pub(crate) name: String,
    pub(crate) cases: Vec<Case>,
    rules: Rules,
    heaps: usize,
    /// Heap `i` is `Var(i)`. Every order is in the set, unless the rules mind it.
    members: Set,
}

impl Family {
    pub(crate) fn new(
        name: String,
        rules: &Rules,
        cases: Vec<Case>,
        prover: &Prover,
    ) -> Result<Self> {
        let solver = &prover.solver;
        let heaps = cases.iter().map(|case| case.heaps.len()).max().unwrap_or(0);
        if heaps > MAX_HEAPS {
            return Err(Limit::Unknowns.into());
        }
        if rules.minds_empty_heaps() && cases.iter().any(|case| case.heaps.len() != heaps) {
            return Err(Limit::Values.into());
        }
        let mut members = Set::constant(false);
        for case in &cases {
            let mut terms = case.heaps.clone();
            terms.resize(heaps, Linear::default());
            members = members
                .or(&solver.image(&case.region, case.parameters, &terms)?, &solver.budget)?;
        }
        if !rules.minds_order() {
            members = in_every_order(members, heaps, solver)?;
        }
        Ok(Self { name, cases, rules: rules.clone(), heaps, members })
    }

    pub(crate) fn heaps(&self) -> usize {
        self.heaps
    }

    /// The members that fit in exactly `heaps` heaps, empty ones included.
    pub(super) fn with_heaps(&self, heaps: usize, solver: &Solver) -> Result<Set> {
        if self.rules.minds_empty_heaps() && heaps != self.heaps {
            return Ok(Set::constant(false));
        }
        let mut set = self.members.clone();
        for extra in (heaps.min(self.heaps)..heaps.max(self.heaps)).map(Var) {
            set = set.and(&solver.equal(&extra.into(), &Linear::default())?, &solver.budget)?;
            if extra.0 >= heaps {
                set = set.exists(extra, &solver.budget)?;
            }
        }
        if heaps > self.heaps { in_every_order(set, heaps, solver) } else { Ok(set) }
    }
}

impl Form for Family {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn contains(&self, shape: &[u64]) -> bool {
        let fits = if self.rules.minds_empty_heaps() {
            shape.len() == self.heaps
        } else {
            shape.len() <= self.heaps
        };
        fits && self.members.contains_heaps(shape)
    }
}

/// Any order of `k + 1` heaps is an order of the first `k`, and then one swap with the last.
fn in_every_order(mut set: Set, heaps: usize, solver: &Solver) -> Result<Set> {
    for last in (1..heaps).map(Var) {
        let before = set.clone();
        for other in (0..last.0).map(Var) {
            let swap = |var| {
                if var == last {
                    other
                } else if var == other {
                    last
                } else {
                    var
                }
            };
            set = set.or(&before.renamed(swap, &solver.budget)?, &solver.budget)?;
        }
    }
    Ok(set)
}
