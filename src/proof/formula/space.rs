//! Where a formula is looked for: among all positions, or among those that a search has seen.
//! One learner serves both, so a `solve` with no proof still has a guess to show.

use rand_chacha::ChaCha8Rng;

use super::vocabulary::quantities;
use super::{Condition, Quantity};
use crate::proof::budget::Budget;
use crate::proof::guess::period_of;
use crate::proof::solver::Solver;
use crate::proof::{Result, Set};

/// The most positions that a formula ever lists.
pub(super) const MAX_LISTED: usize = 60;
/// A proved formula compares with no number larger than this.
const MAX_CONSTANT: i64 = 2_500;
/// A position that is listed has smaller heaps than this, and a period is looked for beyond it.
const FAR: u64 = 800;

pub(super) trait Space {
    /// Some of its positions.
    type Region: Clone;

    fn heaps(&self) -> usize;
    fn budget(&self) -> &Budget;
    /// The largest number that a quantity may be compared with.
    fn max_constant(&self) -> i64;
    /// Examples are drawn below each of these. The last is far beyond any constant.
    fn sides(&self) -> [u64; 3];
    /// What is worth testing to tell `seeds` from the unwanted positions, the plainest first.
    fn quantities(&self, seeds: &[&[u64]], unwanted: &Self::Region) -> Result<Vec<Quantity>>;

    fn region_of(&self, condition: &Condition) -> Result<Self::Region>;
    fn both(&self, one: &Self::Region, other: &Self::Region) -> Result<Self::Region>;
    fn without(&self, one: &Self::Region, other: &Self::Region) -> Result<Self::Region>;
    fn is_empty(&self, region: &Self::Region) -> bool;
    fn contains(&self, region: &Self::Region, position: &[u64]) -> bool;
    /// All its positions, if they are few and small enough to list.
    fn few_members(&self, region: &Self::Region) -> Result<Option<Vec<Vec<u64>>>>;
    /// `count` of its positions with heaps below `side`, unless it has none.
    fn draw(
        &self,
        region: &Self::Region,
        side: u64,
        count: usize,
        random: &mut ChaCha8Rng,
    ) -> Result<Vec<Vec<u64>>>;
}

pub(super) struct AllPositions<'a> {
    pub(super) solver: &'a Solver,
    pub(super) heaps: usize,
}

impl Space for AllPositions<'_> {
    type Region = Set;

    fn heaps(&self) -> usize {
        self.heaps
    }

    fn budget(&self) -> &Budget {
        &self.solver.budget
    }

    fn max_constant(&self) -> i64 {
        MAX_CONSTANT
    }

    fn sides(&self) -> [u64; 3] {
        [8, 64, 1 << 14]
    }

    fn quantities(&self, seeds: &[&[u64]], unwanted: &Set) -> Result<Vec<Quantity>> {
        Ok(quantities(self.heaps, &self.moduli(seeds, unwanted)?, self.solver.digits))
    }

    fn region_of(&self, condition: &Condition) -> Result<Set> {
        condition.set(self.solver)
    }

    fn both(&self, one: &Set, other: &Set) -> Result<Set> {
        one.and(other, self.budget())
    }

    fn without(&self, one: &Set, other: &Set) -> Result<Set> {
        one.without(other, self.budget())
    }

    fn is_empty(&self, region: &Set) -> bool {
        region.is_empty()
    }

    fn contains(&self, region: &Set, position: &[u64]) -> bool {
        region.contains_heaps(position)
    }

    fn few_members(&self, region: &Set) -> Result<Option<Vec<Vec<u64>>>> {
        self.solver.members(region, self.heaps, FAR, MAX_LISTED)
    }

    fn draw(
        &self,
        region: &Set,
        side: u64,
        count: usize,
        random: &mut ChaCha8Rng,
    ) -> Result<Vec<Vec<u64>>> {
        region.draw(self.heaps, side, count, random, self.budget())
    }
}

impl AllPositions<'_> {
    /// Small numbers, and the periods that are seen far out from these positions as one heap grows, or all
    /// do. A race to a distant goal has its period only before that, so the first heaps are looked at too.
    fn moduli(&self, seeds: &[&[u64]], unwanted: &Set) -> Result<Vec<i64>> {
        let mut moduli = vec![2, 3, 4];
        let empty = vec![0; self.heaps];
        let lines =
            seeds.iter().map(|&seed| (seed, FAR..2 * FAR)).chain([(&empty[..], 0..FAR / 2)]);
        for (seed, distances) in lines {
            for growing in 0..self.heaps + usize::from(self.heaps > 1) {
                self.budget().spend(16 * FAR as usize)?;
                let mut position = seed.to_vec();
                let mut is_unwanted = |more: u64| {
                    for (heap, stones) in position.iter_mut().enumerate() {
                        *stones = seed[heap]
                            + if heap == growing || growing == self.heaps { more } else { 0 };
                    }
                    unwanted.contains_heaps(&position)
                };
                let line: Vec<bool> = distances.clone().map(&mut is_unwanted).collect();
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
