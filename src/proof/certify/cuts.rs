//! The moves of Nim, Moore's Nim and the small subtraction games, which only cut heaps down.
//!
//! A move of Moore's Nim changes several heaps. As one [`Step`](super::Step) it would need an unknown
//! for each of them, so here it is followed one heap at a time.

use super::losing::is_the_losing_set;
use super::{Measure, Solution};
use crate::game::Rules;
use crate::proof::solver::Solver;
use crate::proof::{Linear, Result, Set, Var};

impl Solver {
    /// The guess as a solution, if it is right. Every move takes stones, so the game ends.
    pub(in crate::proof) fn certify_by_cuts(
        &self,
        rules: &Rules,
        heaps: usize,
        guess: Set,
    ) -> Result<Option<Solution>> {
        let all: Vec<Linear> = (0..heaps).map(|heap| Var(heap).into()).collect();
        let candidates = if rules.is_misere() {
            self.finished(rules, &all)?.complement()
        } else {
            Set::constant(true)
        };
        let ways_in = self.ways_into(&guess, rules, heaps)?.into_iter().map(Ok);
        let is_right = is_the_losing_set(&guess, &candidates, ways_in, &self.budget)?;
        let solution = Solution { set: guess, digits: self.digits, ending: vec![Measure::Total] };
        Ok(is_right.then_some(solution))
    }

    /// The positions that have a move into `set`, by the last heap that it cuts and how many it cuts.
    fn ways_into(&self, set: &Set, rules: &Rules, heaps: usize) -> Result<Vec<Set>> {
        let budget = &self.budget;
        let left = Var(heaps);
        let mut ways_in = Vec::new();
        // `after_cuts[k]` holds the positions that reach `set` by cutting k of the heaps so far.
        let mut after_cuts = vec![Set::constant(false); rules.most_heaps().min(heaps).max(1)];
        after_cuts[0] = set.clone();
        for heap in (0..heaps).map(Var) {
            let is_cut = self.cut(rules, &heap.into(), &left.into())?;
            for cuts in (0..after_cuts.len()).rev() {
                let lands =
                    after_cuts[cuts].renamed(|var| if var == heap { left } else { var }, budget)?;
                let has_a_way_in = lands.and(&is_cut, budget)?.exists(left, budget)?;
                if let Some(with_one_more) = after_cuts.get_mut(cuts + 1) {
                    *with_one_more = with_one_more.or(&has_a_way_in, budget)?;
                }
                ways_in.push(has_a_way_in);
            }
        }
        Ok(ways_in)
    }
}
