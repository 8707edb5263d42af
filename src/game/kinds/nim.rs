//! Nim, and its primitives for any kind of [`Heap`]. None takes longer for a larger heap.

use super::Game;
use super::one_heap::{OneHeap, Run};
use crate::game::model::period::Repetition;
use crate::game::model::{self, Context, Error, Heap, Pattern, Rules};

type Result<T, H> = std::result::Result<T, <H as Heap>::Error>;

pub(super) struct Nim<'a> {
    pub(super) rules: &'a Rules,
}

impl OneHeap for Nim<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn runs(&self, stones: u64, _: &dyn Context) -> model::Result<Vec<Run>> {
        Ok(vec![Run::Cuts { largest: stones - 1, count: stones }])
    }

    fn value(&self, stones: u64, _: &dyn Context) -> model::Result<u64> {
        Ok(stones)
    }

    fn option_count(&self, stones: u64, _: &dyn Context) -> model::Result<u128> {
        Ok(stones.into())
    }
}

impl Game for Nim<'_> {
    fn is_losing(&self, heaps: &[u64], _: &dyn Context) -> model::Result<bool> {
        is_losing(heaps, self.rules.is_misere())
    }

    fn grundy(&self, heaps: &[u64], _: &dyn Context) -> model::Result<u64> {
        xor_sum(heaps)
    }

    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        _: &dyn Context,
    ) -> model::Result<Vec<Vec<u64>>> {
        let most = if one_will_do { 1 } else { heaps.len() };
        each_winning_move(heaps, self.rules.is_misere())?.take(most).collect()
    }

    fn repetition(&self, _: &dyn Context) -> model::Result<Repetition> {
        Ok(Repetition::Never)
    }
}

pub(crate) fn total<H: Heap>(heaps: &[H]) -> Result<H, H> {
    heaps.iter().try_fold(H::of(0), |sum, heap| sum.plus(heap))
}

pub(crate) fn xor_sum<H: Heap>(heaps: &[H]) -> Result<H, H> {
    heaps.iter().try_fold(H::of(0), |sum, heap| sum.xor(heap))
}

pub(crate) fn is_losing<H: Heap>(heaps: &[H], is_misere: bool) -> Result<bool, H> {
    xor_sum(heaps)?.is((is_misere && is_endgame(heaps.iter())?).into())
}

/// Whether no heap has two stones. Only then does misère play differ.
fn is_endgame<'a, H: Heap + 'a>(mut heaps: impl Iterator<Item = &'a H>) -> Result<bool, H> {
    heaps.try_fold(true, |all, heap| Ok(all && heap.is_less(&H::of(2))?))
}

/// The one size of the heap at `index` that would make the position lose.
pub(crate) fn losing_size<H: Heap>(heaps: &[H], index: usize, is_misere: bool) -> Result<H, H> {
    let others = || heaps[..index].iter().chain(&heaps[index + 1..]);
    let start = H::of((is_misere && is_endgame(others())?).into());
    others().try_fold(start, |sum, heap| sum.xor(heap))
}

/// `index` must name a heap.
pub(crate) fn with_heap<H: Heap>(heaps: &[H], index: usize, stones: H) -> Vec<H> {
    let mut heaps = heaps.to_vec();
    heaps[index] = stones;
    heaps
}

/// `index` must name a heap.
pub(crate) fn take<H: Heap>(heaps: &[H], index: usize, stones: &H) -> Result<Vec<H>, H> {
    let heap = &heaps[index];
    if stones.is(0)? {
        return Err(Error::TakeNothing.into());
    }
    if heap.is_less(stones)? {
        return Err(Error::TakeTooMany { heap: index, stones: heap.to_string() }.into());
    }
    Ok(with_heap(heaps, index, heap.minus(stones)?))
}

/// For any rules that only subtract.
pub(crate) fn is_move<H: Heap>(rules: &Rules, from: &[H], to: &[H]) -> Result<bool, H> {
    if from.len() != to.len() {
        return Ok(false);
    }
    let (most_heaps, mut taken) = (rules.most_heaps(), smallvec::SmallVec::<[H; 2]>::new());
    for (before, after) in from.iter().zip(to) {
        if !before.is_equal(after)? {
            if taken.len() == most_heaps || !after.is_less(before)? {
                return Ok(false);
            }
            taken.push(before.minus(after)?);
        }
    }
    let [stones, others @ ..] = &taken[..] else { return Ok(false) };
    match rules.pattern() {
        Some(Pattern::AnyFrom(_)) => Ok(true),
        Some(Pattern::UpTo(most)) => Ok(!H::of(most).is_less(stones)?),
        Some(Pattern::OneOf(takes)) => {
            takes.iter().try_fold(false, |any, &take| Ok(any || stones.is(take)?))
        }
        Some(Pattern::AnyOrAlike) => {
            others.iter().try_fold(true, |all, other| Ok(all && stones.is_equal(other)?))
        }
        Some(Pattern::Octal(_) | Pattern::Parts(_)) | None => {
            Err(Error::NotPlainNim(rules.clone()).into())
        }
    }
}

/// A binary insertion sort, since `slice::sort` has no room for a comparison that fails.
pub(crate) fn sorted<H: Heap>(heaps: &[H]) -> Result<Vec<H>, H> {
    let mut sorted: Vec<H> = Vec::with_capacity(heaps.len());
    for heap in heaps {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            if heap.is_less(&sorted[middle])? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        sorted.insert(low, heap.clone());
    }
    Ok(sorted)
}

/// Whether the two are equal apart from order and empty heaps.
pub(crate) fn same_heaps<H: Heap>(one: &[H], other: &[H]) -> Result<bool, H> {
    let padded = |heaps: &[H]| {
        let mut heaps = heaps.to_vec();
        heaps.resize(one.len().max(other.len()), H::of(0));
        sorted(&heaps)
    };
    for (left, right) in padded(one)?.iter().zip(&padded(other)?) {
        if !left.is_equal(right)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Every move to a losing position, leftmost heap first.
pub(crate) fn winning_moves<H: Heap>(heaps: &[H], is_misere: bool) -> Result<Vec<Vec<H>>, H> {
    each_winning_move(heaps, is_misere)?.collect()
}

fn each_winning_move<H: Heap>(
    heaps: &[H],
    is_misere: bool,
) -> Result<impl Iterator<Item = Result<Vec<H>, H>>, H> {
    let sum = xor_sum(heaps)?;
    let win = move |index| {
        if is_misere {
            cut(heaps, index, losing_size(heaps, index, true)?)
        } else {
            cut(heaps, index, heaps[index].xor(&sum)?)
        }
    };
    Ok((0..heaps.len()).filter_map(move |index| win(index).transpose()))
}

/// The father's binary method.
pub(crate) fn xor_move<H: Heap>(heaps: &[H]) -> Result<Vec<H>, H> {
    let sum = xor_sum(heaps)?;
    let win = |index: usize| cut(heaps, index, heaps[index].xor(&sum)?);
    let winning = (0..heaps.len()).find_map(|index| win(index).transpose());
    winning.unwrap_or_else(|| play_for_time(heaps, 1))
}

/// The move that leaves `size` stones in one heap, if that is fewer than it has.
fn cut<H: Heap>(heaps: &[H], index: usize, size: H) -> Result<Option<Vec<H>>, H> {
    Ok(size.is_less(&heaps[index])?.then(|| with_heap(heaps, index, size)))
}

/// The twins' three rules. They use no XOR, and are not perfect play.
pub(crate) fn children_move<H: Heap>(heaps: &[H]) -> Result<Vec<H>, H> {
    let mut live = Vec::new();
    for (index, heap) in heaps.iter().enumerate() {
        if !heap.is(0)? {
            live.push(index);
        }
    }
    let cut = match live[..] {
        [] => None,
        [only] => Some((only, H::of(0))),
        [i, j] => unequal(heaps, i, j)?.map(|(small, large)| (large, heaps[small].clone())),
        [i, j, k] => cut_of_three(heaps, [(i, j, k), (j, i, k), (k, i, j)])?,
        _ => return Err(Error::MoreThanThreeHeaps.into()),
    };
    match cut {
        Some((index, stones)) => Ok(with_heap(heaps, index, stones)),
        None => play_for_time(heaps, 1),
    }
}

/// Which heap to cut, and to what. Each of `choices` is a heap followed by the other two.
fn cut_of_three<H: Heap>(
    heaps: &[H],
    choices: [(usize, usize, usize); 3],
) -> Result<Option<(usize, H)>, H> {
    for (one, i, j) in choices {
        if heaps[one].is(1)? {
            let Some((small, large)) = unequal(heaps, i, j)? else {
                return Ok(Some((one, H::of(0))));
            };
            let partner = partner(&heaps[small])?;
            return Ok(partner.is_less(&heaps[large])?.then_some((large, partner)));
        }
    }
    let mut smallest = choices[0].0;
    for (index, i, j) in choices {
        if partner(&heaps[i])?.is_equal(&heaps[j])? {
            return Ok(Some((index, H::of(1))));
        }
        if heaps[index].is_less(&heaps[smallest])? {
            smallest = index;
        }
    }
    Ok(Some((smallest, H::of(1))))
}

/// The smaller heap and the larger one, unless they are equal.
fn unequal<H: Heap>(heaps: &[H], i: usize, j: usize) -> Result<Option<(usize, usize)>, H> {
    Ok(if heaps[i].is_less(&heaps[j])? {
        Some((i, j))
    } else {
        heaps[j].is_less(&heaps[i])?.then_some((j, i))
    })
}

/// 0 and 1 are partners, as are 2 and 3, and 4 and 5.
fn partner<H: Heap>(heap: &H) -> Result<H, H> {
    if heap.is_odd()? { heap.minus(&H::of(1)) } else { heap.plus(&H::of(1)) }
}

/// Takes `fewest` stones from the leftmost largest heap, which leaves the most room for a mistake.
pub(crate) fn play_for_time<H: Heap>(heaps: &[H], fewest: u64) -> Result<Vec<H>, H> {
    let mut largest = 0;
    for index in 1..heaps.len() {
        if heaps[largest].is_less(&heaps[index])? {
            largest = index;
        }
    }
    match heaps.get(largest) {
        Some(heap) if !heap.is_less(&H::of(fewest))? => take(heaps, largest, &H::of(fewest)),
        _ => Err(Error::GameOver.into()),
    }
}
