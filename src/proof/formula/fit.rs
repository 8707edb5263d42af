//! Guesses a formula from a plain search, which any rules allow. It is fitted to the smaller positions,
//! and kept only if it predicts the larger ones.

use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use super::search::{false_where_absent, separating};
use super::space::{MAX_LISTED, Space};
use super::vocabulary::for_guesses;
use super::{Condition, Formula, Quantity, Term, Test};
use crate::game::survey::{Finding, Survey};
use crate::proof::budget::Budget;
use crate::proof::guess::{period_of, within_limits};
use crate::proof::{Prover, Result};

const STEPS: u64 = 40_000_000;
/// With more heaps, a search sees too little of each.
const MAX_HEAPS: usize = 8;
/// A long formula fits by chance too easily.
const MAX_LENGTH: usize = 250;
/// How many of the periods that are seen are tried.
const MAX_PERIODS: usize = 4;

impl Prover {
    /// A formula that is true just for those positions of the survey that the player to move loses.
    /// Nothing about it has been proved. Rules that have a mistake get none.
    pub(crate) fn guess(&self, survey: &Survey) -> Result<Option<Formula>> {
        let Some(reach) =
            survey.reach().filter(|_| survey.heaps <= MAX_HEAPS && survey.mistake.is_none())
        else {
            return Ok(None);
        };
        let budget = &self.solver.budget.another(STEPS);
        let whole = Searched::up_to(reach, survey, budget);
        for stones in [reach / 2, reach - reach.div_ceil(4)] {
            let guess = within_limits(Searched::up_to(stones, survey, budget).predicting(&whole))?;
            if let Some(formula) = guess.flatten() {
                return Ok(Some(formula));
            }
        }
        Ok(None)
    }
}

/// The first positions of a survey.
struct Searched<'a> {
    survey: &'a Survey,
    entries: &'a [(Vec<u64>, Finding)],
    budget: &'a Budget,
}

/// Whether each entry belongs.
type Region = Vec<bool>;

impl<'a> Searched<'a> {
    fn up_to(stones: u64, survey: &'a Survey, budget: &'a Budget) -> Self {
        let count =
            survey.entries.partition_point(|(heaps, _)| heaps.iter().sum::<u64>() <= stones);
        Self { survey, entries: &survey.entries[..count], budget }
    }

    fn having(&self, is_member: impl Fn(Finding) -> bool) -> Region {
        self.entries.iter().map(|(_, finding)| is_member(*finding)).collect()
    }

    fn members<'r>(&'r self, region: &'r Region) -> impl Iterator<Item = &'a Vec<u64>> + 'r {
        self.entries
            .iter()
            .zip(region)
            .filter(|(_, is_member)| **is_member)
            .map(|((heaps, _), _)| heaps)
    }

    /// A formula that is fitted here, and is right in `whole` too.
    fn predicting(&self, whole: &Self) -> Result<Option<Formula>> {
        let losing = self.having(|finding| finding == Finding::Value(0));
        let winning = self.having(|finding| matches!(finding, Finding::Value(1..)));
        // Positions that are all of one kind may be no more than the game's first few.
        if self.is_empty(&losing) || self.is_empty(&winning) {
            return Ok(None);
        }
        let fitted = separating(&losing, &winning, self)?;
        let Some(fitted) = fitted.filter(|condition| whole.agrees_with(condition, false)) else {
            return Ok(None);
        };
        let absent = self.having(|finding| finding == Finding::Absent);
        let exact = false_where_absent(&fitted, &losing, &winning, &absent, self)?;
        let formula = |condition: Condition| {
            let positions = whole.entries.iter().map(|(heaps, _)| &heaps[..]).collect();
            Formula { heaps: self.heaps(), condition: condition.guarded(positions) }
        };
        // Which positions exist may be harder to say than who wins them.
        let conditions =
            exact.filter(|exact| whole.agrees_with(exact, true)).into_iter().chain([fitted]);
        Ok(conditions.map(formula).find(|formula| formula.closure().len() <= MAX_LENGTH))
    }

    fn agrees_with(&self, condition: &Condition, minds_absent: bool) -> bool {
        self.entries.iter().all(|(heaps, finding)| match finding {
            Finding::Value(value) => condition.holds(heaps) == (*value == 0),
            Finding::Absent => !(minds_absent && condition.holds(heaps)),
            Finding::Unsettled => true,
        })
    }

    /// Small numbers, and the periods that are seen most often as one heap grows, or all do.
    fn moduli(&self, unwanted: &Region) -> Vec<i64> {
        let (heaps, mut seen) = (self.heaps(), BTreeMap::new());
        for (growing, others) in
            (0..=heaps).flat_map(|growing| (0..8).map(move |others| (growing, others)))
        {
            let at = |more: u64| {
                let stones = |heap| match growing {
                    _ if growing == heaps => more + others * (heap as u64 % 2),
                    _ if growing == heap => more,
                    _ => others,
                };
                unwanted
                    .get(self.survey.place_of(&(0..heaps).map(stones).collect::<Vec<_>>())?)
                    .copied()
            };
            if let Some(length) = period_in((0..).map_while(at).collect()) {
                *seen.entry(length).or_insert(0) += 1;
            }
        }
        let mut periods: Vec<(i64, i32)> =
            seen.into_iter().filter(|&(length, _)| length > 4).collect();
        periods.sort_by_key(|&(_, times)| -times);
        let mut moduli: Vec<i64> =
            periods.iter().take(MAX_PERIODS).map(|&(length, _)| length).collect();
        moduli.extend([2, 3, 4]);
        moduli.sort_unstable();
        moduli
    }
}

/// The period at the end of a line. If the line ends all alike, as it does past the goal of a game that
/// counts up, it is the period before that.
fn period_in(mut line: Vec<bool>) -> Option<i64> {
    let period = period_of(&line)?;
    if period.length > 1 {
        return Some(period.length.cast_signed());
    }
    line.truncate(period.start as usize);
    line.reverse();
    let before = period_of(&line).or_else(|| period_of(&line[..line.len() / 2]))?;
    Some(before.length.cast_signed())
}

impl Space for Searched<'_> {
    type Region = Region;

    fn heaps(&self) -> usize {
        self.survey.heaps
    }

    fn budget(&self) -> &Budget {
        self.budget
    }

    /// A constant near the edge of the search would only describe that edge.
    fn max_constant(&self) -> i64 {
        (self.survey.reach().unwrap_or(0) / 4).max(1).cast_signed()
    }

    fn sides(&self) -> [u64; 3] {
        [8, 32, u64::MAX]
    }

    fn quantities(&self, _: &[&[u64]], unwanted: &Region) -> Result<Vec<Quantity>> {
        Ok(for_guesses(self.heaps(), &self.moduli(unwanted)))
    }

    fn region_of(&self, condition: &Condition) -> Result<Region> {
        self.budget.spend(8 * self.entries.len())?;
        Ok(self.entries.iter().map(|(heaps, _)| condition.holds(heaps)).collect())
    }

    fn both(&self, one: &Region, other: &Region) -> Result<Region> {
        Ok(one.iter().zip(other).map(|(one, other)| one & other).collect())
    }

    fn without(&self, one: &Region, other: &Region) -> Result<Region> {
        Ok(one.iter().zip(other).map(|(one, other)| one & !other).collect())
    }

    fn is_empty(&self, region: &Region) -> bool {
        !region.contains(&true)
    }

    fn contains(&self, region: &Region, position: &[u64]) -> bool {
        self.survey.place_of(position).and_then(|place| region.get(place)) == Some(&true)
    }

    fn few_members(&self, region: &Region) -> Result<Option<Vec<Vec<u64>>>> {
        let mut members: Vec<Vec<u64>> =
            self.members(region).take(MAX_LISTED + 1).cloned().collect();
        members.sort_unstable();
        let is_small =
            |heaps: &Vec<u64>| heaps.iter().sum::<u64>().cast_signed() <= self.max_constant();
        Ok((members.len() <= MAX_LISTED && members.iter().all(is_small)).then_some(members))
    }

    fn draw(
        &self,
        region: &Region,
        side: u64,
        count: usize,
        random: &mut ChaCha8Rng,
    ) -> Result<Vec<Vec<u64>>> {
        self.budget.spend(self.entries.len())?;
        let small: Vec<_> =
            self.members(region).filter(|heaps| heaps.iter().all(|&heap| heap < side)).collect();
        if small.len() <= count {
            return Ok(small.into_iter().cloned().collect());
        }
        Ok((0..count).map(|_| small[random.next_u32() as usize % small.len()].clone()).collect())
    }
}

impl Condition {
    /// The same, but its code never divides by 0 at these positions, as it looks first where it has to.
    pub(super) fn guarded(self, mut positions: Vec<&[u64]>) -> Self {
        match self {
            Self::Is(ref quantity, _) => {
                let is_ever_zero =
                    |term: &Term| positions.iter().any(|heaps| term.value(heaps) == Some(0));
                let guard = |term| Self::Is(Quantity(term, None), Test::AtLeast(1));
                let mut all: Vec<Self> =
                    quantity.must_be_positive().filter(is_ever_zero).map(guard).collect();
                all.push(self);
                Self::All(all)
            }
            Self::Among(_) => self,
            Self::All(parts) => {
                let mut all = Vec::new();
                for part in parts {
                    let part = part.guarded(positions.clone());
                    positions.retain(|heaps| part.holds(heaps));
                    match part {
                        Self::All(inner) => all.extend(inner),
                        part => all.push(part),
                    }
                }
                Self::All(all)
            }
            // Each alternative is also read out on its own, so none may rely on those before it.
            Self::Any(parts) => {
                Self::Any(parts.into_iter().map(|part| part.guarded(positions.clone())).collect())
            }
        }
    }
}
