//! Covers a set with clauses, each guessed from random examples and then checked for all positions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::clause::{Examples, MAX_CONSTANT};
use super::vocabulary::quantities;
use super::{Condition, MAX_LENGTH};
use crate::proof::guess::period_of;
use crate::proof::solver::Solver;
use crate::proof::{Result, Set};

/// Examples are drawn below each of these. The last is far beyond any constant of a formula.
const SIDES: [u64; 3] = [8, 64, 1 << 14];
const DRAWN: usize = 60;
const SEEDS: usize = 4;
/// How often a clause may turn out wrong.
const MAX_CORRECTIONS: usize = 12;
/// So few positions are listed with no search for a clause, and no more than the second are ever listed.
const FEW_POSITIONS: usize = 4;
const MAX_LISTED: usize = 60;

struct Search<'a> {
    solver: &'a Solver,
    heaps: usize,
    unwanted: &'a Set,
    random: ChaCha8Rng,
    /// Unwanted positions that a clause has let through.
    traps: Vec<Vec<u64>>,
}

/// A condition that should hold in all of one set, and nowhere in another.
pub(super) fn separating(
    wanted: &Set,
    unwanted: &Set,
    heaps: usize,
    solver: &Solver,
) -> Result<Option<Condition>> {
    let budget = &solver.budget;
    let mut search =
        Search { solver, heaps, unwanted, random: ChaCha8Rng::seed_from_u64(0), traps: Vec::new() };
    let (mut rest, mut clauses, mut length) = (wanted.clone(), Vec::new(), 0);
    while !rest.is_empty() {
        let Some((clause, set)) = search.next_clause(&rest)? else { return Ok(None) };
        length += clause.code(heaps).len();
        if length > MAX_LENGTH + MAX_LENGTH / 4 {
            return Ok(None);
        }
        rest = rest.without(&set, budget)?;
        clauses.push((clause, set));
    }

    // A later clause may cover all that an earlier one was needed for.
    let mut index = 0;
    while index + 1 < clauses.len() {
        let mut needed_for = wanted.and(&clauses[index].1, budget)?;
        for (_, (_, set)) in clauses.iter().enumerate().filter(|(other, _)| *other != index) {
            needed_for = needed_for.without(set, budget)?;
        }
        if needed_for.is_empty() {
            clauses.remove(index);
        } else {
            index += 1;
        }
    }
    Ok(Some(Condition::Any(clauses.into_iter().map(|(clause, _)| clause).collect())))
}

impl Search<'_> {
    /// A right clause that covers some of `rest`, with its set.
    fn next_clause(&mut self, rest: &Set) -> Result<Option<(Condition, Set)>> {
        let Some(all) =
            self.solver.members(rest, self.heaps, 2 * MAX_CONSTANT as u64, MAX_LISTED)?
        else {
            return self.guessed_clause(rest);
        };
        if (self.heaps == 1 || all.len() > FEW_POSITIONS)
            && let Some((clause, set)) = self.guessed_clause(rest)?
        {
            let covered =
                all.iter().filter(|position| set.contains_heaps(position)).cloned().collect();
            let (length, listed) =
                (clause.code(self.heaps).len(), Condition::Among(covered).code(self.heaps).len());
            if length < listed && (self.heaps == 1 || 2 * length < listed) {
                return Ok(Some((clause, set)));
            }
        }
        Ok(Some((Condition::Among(all), rest.clone())))
    }

    fn guessed_clause(&mut self, rest: &Set) -> Result<Option<(Condition, Set)>> {
        let budget = &self.solver.budget;
        let wanted = self.draw(rest, DRAWN)?;
        // The largest examples come last, and say most about what goes on for ever.
        let seeds: Vec<usize> = (0..wanted.len()).rev().take(SEEDS).collect();
        let moduli = self.moduli(seeds.iter().map(|&seed| &wanted[seed][..]))?;
        let quantities = quantities(self.heaps, &moduli, self.solver.digits);
        let mut examples = Examples::new(&quantities, &wanted);
        examples.add_unwanted(&self.draw(self.unwanted, DRAWN / 2)?);
        examples.add_unwanted(&self.near_misses(&wanted));
        examples.add_unwanted(&self.traps);
        for _ in 0..MAX_CORRECTIONS {
            budget.spend(4 * SEEDS * examples.size())?;
            let Some(clause) = examples.best_clause(&seeds, self.heaps) else { break };
            let set = clause.set(self.solver)?;
            let wrong = set.and(self.unwanted, budget)?;
            if wrong.is_empty() {
                return Ok(Some((clause, set)));
            }
            let mut traps = self.draw(&wrong, 8)?;
            traps.extend(wrong.draw(self.heaps, 512, 8, &mut self.random, budget)?);
            if traps.is_empty() {
                break;
            }
            examples.add_unwanted(&traps);
            self.traps.extend(traps);
        }
        Ok(None)
    }

    /// Different members of a set, the largest last.
    fn draw(&mut self, set: &Set, count: usize) -> Result<Vec<Vec<u64>>> {
        let mut drawn = Vec::new();
        for side in SIDES {
            for position in
                set.draw(self.heaps, side, count, &mut self.random, &self.solver.budget)?
            {
                if !drawn.contains(&position) {
                    drawn.push(position);
                }
            }
        }
        Ok(drawn)
    }

    /// Unwanted positions that differ from a wanted one in a single heap.
    fn near_misses(&mut self, wanted: &[Vec<u64>]) -> Vec<Vec<u64>> {
        let mut misses = Vec::new();
        for position in wanted {
            for heap in 0..self.heaps {
                let (stones, mut below) =
                    (position[heap], |bound: u64| self.random.next_u64() % bound);
                let nearby = [(stones + below(5)).saturating_sub(2), stones + below(64), below(8)];
                for other in nearby {
                    let mut miss = position.clone();
                    miss[heap] = other;
                    misses.extend(self.unwanted.contains_heaps(&miss).then_some(miss));
                }
            }
        }
        misses.sort_unstable();
        misses.dedup();
        misses
    }

    /// Small numbers, and the periods that are seen far out from these positions as one heap grows, or all do.
    fn moduli<'p>(&self, seeds: impl Iterator<Item = &'p [u64]>) -> Result<Vec<i64>> {
        const FAR: u64 = 2 * MAX_CONSTANT as u64;
        let mut moduli = vec![2, 3, 4];
        for seed in seeds {
            for growing in 0..self.heaps + usize::from(self.heaps > 1) {
                self.solver.budget.spend(16 * FAR as usize)?;
                let mut position = seed.to_vec();
                let mut is_unwanted = |more: u64| {
                    for (heap, stones) in position.iter_mut().enumerate() {
                        *stones = seed[heap]
                            + if heap == growing || growing == self.heaps { more } else { 0 };
                    }
                    self.unwanted.contains_heaps(&position)
                };
                let line: Vec<bool> = (FAR..2 * FAR).map(&mut is_unwanted).collect();
                let period =
                    period_of(&line).filter(|period| period.start == 0 && period.length > 1);
                moduli.extend(period.map(|period| period.length.cast_signed()));
            }
        }
        moduli.sort_unstable();
        moduli.dedup();
        Ok(moduli)
    }
}
