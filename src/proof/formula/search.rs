//! Covers a region with clauses, each guessed from random examples and then checked in the whole space.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::clause::Examples;
use super::space::Space;
use super::tidy::tidied;
use super::{Condition, MAX_LENGTH};
use crate::proof::Result;
use crate::proof::guess::within_limits;

const DRAWN: usize = 60;
const SEEDS: usize = 4;
/// How often a clause may turn out wrong.
const MAX_CORRECTIONS: usize = 12;
/// So few positions are listed with no search for a clause.
const FEW_POSITIONS: usize = 4;

struct Search<'a, S: Space> {
    space: &'a S,
    unwanted: &'a S::Region,
    random: ChaCha8Rng,
    /// Unwanted positions that a clause has let through.
    traps: Vec<Vec<u64>>,
}

/// A condition that holds in all of one region, and nowhere in another.
pub(super) fn separating<S: Space>(
    wanted: &S::Region,
    unwanted: &S::Region,
    space: &S,
) -> Result<Option<Condition>> {
    let mut search =
        Search { space, unwanted, random: ChaCha8Rng::seed_from_u64(0), traps: Vec::new() };
    let (mut rest, mut clauses, mut length) = (wanted.clone(), Vec::new(), 0);
    while !space.is_empty(&rest) {
        let Some((clause, region)) = search.next_clause(&rest)? else { return Ok(None) };
        length += clause.code(space.heaps()).len();
        if length > MAX_LENGTH + MAX_LENGTH / 4 {
            return Ok(None);
        }
        rest = space.without(&rest, &region)?;
        clauses.push((clause, region));
    }

    // A later clause may cover all that an earlier one was needed for.
    let mut index = 0;
    while index + 1 < clauses.len() {
        let mut needed_for = space.both(wanted, &clauses[index].1)?;
        for (_, (_, region)) in clauses.iter().enumerate().filter(|(other, _)| *other != index) {
            needed_for = space.without(&needed_for, region)?;
        }
        if space.is_empty(&needed_for) {
            clauses.remove(index);
        } else {
            index += 1;
        }
    }
    Ok(Some(Condition::Any(clauses.into_iter().map(|(clause, _)| clause).collect())))
}

/// The shorter way to make `condition`, which is right for the positions that exist, false for the
/// others: to say first which exist, or to start afresh.
pub(super) fn false_where_absent<S: Space>(
    condition: &Condition,
    wanted: &S::Region,
    unwanted: &S::Region,
    absent: &S::Region,
    space: &S,
) -> Result<Option<Condition>> {
    if space.is_empty(&space.both(&space.region_of(condition)?, absent)?) {
        return Ok(Some(condition.clone()));
    }
    let everything = space.region_of(&Condition::All(Vec::new()))?;
    let existing = space.without(&everything, absent)?;
    let all_the_others = space.without(&everything, &space.without(&existing, unwanted)?)?;
    let exists = within_limits(separating(&existing, absent, space))?.flatten();
    let with_a_prefix = exists.map(|exists| Condition::All(vec![exists, condition.clone()]));
    let afresh = within_limits(separating(wanted, &all_the_others, space))?.flatten();
    Ok(with_a_prefix.into_iter().chain(afresh).min_by_key(|one| one.code(space.heaps()).len()))
}

impl<S: Space> Search<'_, S> {
    /// A right clause that covers some of `rest`, with its region.
    fn next_clause(&mut self, rest: &S::Region) -> Result<Option<(Condition, S::Region)>> {
        let (space, heaps) = (self.space, self.space.heaps());
        let Some(all) = space.few_members(rest)? else { return self.guessed_clause(rest) };
        if (heaps == 1 || all.len() > FEW_POSITIONS)
            && let Some((clause, region)) = self.guessed_clause(rest)?
        {
            let covered =
                all.iter().filter(|position| space.contains(&region, position)).cloned().collect();
            let (length, listed) =
                (clause.code(heaps).len(), Condition::Among(covered).code(heaps).len());
            if length < listed && (heaps == 1 || 2 * length < listed) {
                return Ok(Some((clause, region)));
            }
        }
        Ok(Some((Condition::Among(all), rest.clone())))
    }

    fn guessed_clause(&mut self, rest: &S::Region) -> Result<Option<(Condition, S::Region)>> {
        let space = self.space;
        let wanted = self.draw(rest, DRAWN)?;
        // The largest examples come last, and say most about what goes on for ever.
        let seeds: Vec<usize> = (0..wanted.len()).rev().take(SEEDS).collect();
        let at_seeds: Vec<&[u64]> = seeds.iter().map(|&seed| &wanted[seed][..]).collect();
        let quantities = space.quantities(&at_seeds, self.unwanted)?;
        let mut examples = Examples::new(&quantities, &wanted, space.max_constant());
        examples.add_unwanted(&self.draw(self.unwanted, DRAWN / 2)?);
        examples.add_unwanted(&self.near_misses(&wanted));
        examples.add_unwanted(&self.traps);
        for _ in 0..MAX_CORRECTIONS {
            space.budget().spend(4 * SEEDS * examples.size())?;
            let Some(clause) = examples.best_clause(&seeds, space.heaps()) else { break };
            let region = space.region_of(&clause)?;
            let wrong = space.both(&region, self.unwanted)?;
            if space.is_empty(&wrong) {
                return Ok(Some((tidied(clause, &region, space)?, region)));
            }
            let mut traps = self.draw(&wrong, 8)?;
            traps.extend(space.draw(&wrong, 512, 8, &mut self.random)?);
            if traps.is_empty() {
                break;
            }
            examples.add_unwanted(&traps);
            self.traps.extend(traps);
        }
        Ok(None)
    }

    /// Different members of a region, the largest last.
    fn draw(&mut self, region: &S::Region, count: usize) -> Result<Vec<Vec<u64>>> {
        let mut drawn = Vec::new();
        for side in self.space.sides() {
            for position in self.space.draw(region, side, count, &mut self.random)? {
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
            for heap in 0..self.space.heaps() {
                let (stones, mut below) =
                    (position[heap], |bound: u64| self.random.next_u64() % bound);
                let nearby = [(stones + below(5)).saturating_sub(2), stones + below(64), below(8)];
                for other in nearby {
                    let mut miss = position.clone();
                    miss[heap] = other;
                    misses.extend(self.space.contains(self.unwanted, &miss).then_some(miss));
                }
            }
        }
        misses.sort_unstable();
        misses.dedup();
        misses
    }
}
