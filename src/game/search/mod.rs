//! Who wins, worked out from the moves. Each kind of game gets the quickest search that fits it.

mod cells;
mod sieve;
mod survey;
mod tally;

use std::cell::RefCell;

pub(crate) use self::survey::survey;
pub(crate) use self::tally::count_by_grundy;
use super::kinds::large::Needs;
use super::model::{Context, Error, Position, Result, Rules, graph, shape};

/// The most entries in one table.
const MAX_VOLUME: u64 = 100_000_000;
/// A table this small is rounded up, so that the next, slightly larger question finds it ready.
const CHEAP_VOLUME: u64 = 1 << 16;
const KEPT_TABLES: usize = 16;

/// Remembers the latest table for each game and number of heaps.
#[derive(Default)]
pub(crate) struct Searcher {
    tables: RefCell<Vec<Table>>,
}

struct Table {
    rules: Rules,
    sizes: Vec<u64>,
    answers: Answers,
}

enum Answers {
    /// For Nim: the size of one more heap that makes the position lose.
    LastHeaps(Vec<u32>),
    Bits(Vec<u64>),
}

/// The heaps that index a table, largest first, which keeps the fewest lines open. For Nim, the
/// largest of all is left out and comes second.
fn coordinates(position: &Position) -> (Vec<u64>, u64) {
    let (rules, mut heaps) = (position.rules(), shape(position.heaps()));
    let last = if rules.has_nim_moves() { heaps.pop() } else { None };
    heaps.reverse();
    heaps.resize(rules.fixed_heaps().unwrap_or(heaps.len()), 0);
    (heaps, last.unwrap_or(0))
}

impl Table {
    fn new(rules: &Rules, sizes: Vec<u64>, context: &dyn Context) -> Result<Self> {
        let answers = if rules.has_nim_moves() {
            let rows = volume(&sizes)?;
            context.reserve(4 * rows)?;
            let mut lasts = Vec::with_capacity(rows as usize);
            // A last heap is about the sum of the others at most, so it fits in 32 bits.
            sieve::run(&sizes, rules.is_misere(), context, |_, last| lasts.push(last as u32))?;
            Answers::LastHeaps(lasts)
        } else {
            Answers::Bits(cells::losing(rules, &sizes, context)?)
        };
        Ok(Self { rules: rules.clone(), sizes, answers })
    }

    fn is_losing(&self, heaps: &[u64], last: u64) -> Option<bool> {
        let mut cell = 0;
        for (&heap, &size) in heaps.iter().zip(&self.sizes) {
            cell = (heap < size).then(|| cell * size + heap)?;
        }
        Some(match &self.answers {
            Answers::LastHeaps(lasts) => u64::from(lasts[cell as usize]) == last,
            Answers::Bits(bits) => cells::is_set(bits, cell),
        })
    }
}

impl Searcher {
    pub(crate) fn is_losing(&self, position: &Position, context: &dyn Context) -> Result<bool> {
        let rules = position.rules();
        if !rules.only_subtracts() {
            let search = || is_losing_in_graph(rules, position.heaps(), context);
            return position
                .by_search_or_theorem(Needs::TheWholeGame, context, search, |_| Ok(None));
        }
        let (heaps, last) = coordinates(position);
        let mut tables = self.tables.borrow_mut();
        let place = tables.iter().position(|t| t.sizes.len() == heaps.len() && t.rules == *rules);
        if let Some(is_losing) = place.and_then(|place| tables[place].is_losing(&heaps, last)) {
            return Ok(is_losing);
        }

        let exact: Vec<u64> = heaps.iter().map(|heap| heap + 1).collect();
        let affordable = CHEAP_VOLUME.max(if place.is_some() { 8 } else { 1 } * volume(&exact)?);
        let mut roomy: Vec<u64> = exact.iter().map(|size| size.next_power_of_two()).collect();
        if let Some(old) = place.map(|place| tables.remove(place)) {
            for (size, old) in roomy.iter_mut().zip(old.sizes) {
                *size = old.max(*size);
            }
        }
        let is_affordable = volume(&roomy).is_ok_and(|volume| volume <= affordable);
        let table = Table::new(rules, if is_affordable { roomy } else { exact }, context)?;
        let is_losing = table.is_losing(&heaps, last) == Some(true);
        tables.truncate(KEPT_TABLES - 1);
        tables.insert(0, table);
        Ok(is_losing)
    }

    /// Whether `is_losing` would answer in a moment.
    pub(crate) fn is_quick(position: &Position) -> bool {
        let sizes: Vec<u64> = coordinates(position).0.iter().map(|heap| heap + 1).collect();
        volume(&sizes).is_ok_and(|volume| volume <= CHEAP_VOLUME)
    }

    /// Frees the remembered tables.
    pub(crate) fn forget(&self) {
        self.tables.take();
    }
}

fn is_losing_in_graph(rules: &Rules, heaps: &[u64], context: &dyn Context) -> Result<bool> {
    rules.with_game(|game| game.is_losing_by_search(heaps, context))
}

/// Visits every losing position with heaps up to `max`, in dictionary order: its first heaps, and
/// its last one. Unless `in_every_order`, those with ascending heaps may be the only ones.
fn each_losing(
    empty: &Position,
    max: u64,
    in_every_order: bool,
    context: &dyn Context,
    mut visit: impl FnMut(&[u64], u64),
) -> Result<()> {
    let (rules, mut heaps) = (empty.rules(), empty.heaps().to_vec());
    let (sizes, last) = (vec![max + 1; heaps.len()], heaps.len() - 1);
    if rules.has_nim_moves() {
        return sieve::run(&sizes[1..], rules.is_misere(), context, |fixed, last| {
            if last <= max {
                visit(fixed, last);
            }
        });
    }
    let total = volume(&sizes)?;
    let bits = if rules.only_subtracts() {
        Some(cells::losing(rules, &sizes, context)?)
    } else if total > graph::MAX_POSITIONS {
        return Err(Error::SearchTooLarge { limit: graph::MAX_POSITIONS });
    } else {
        // The largest position is the one to refuse, if any is.
        let largest = vec![max; heaps.len()];
        if rules.allows(&largest, context)? {
            is_losing_in_graph(rules, &largest, context)?;
        }
        None
    };
    for cell in (0..total).filter(|&cell| bits.as_ref().is_none_or(|b| cells::is_set(b, cell))) {
        context.work(heaps.len() as u64)?;
        cells::write_heaps(cell, &sizes, &mut heaps);
        if bits.is_none() {
            context.progress(cell, total);
            if !(in_every_order || heaps.is_sorted())
                || !rules.allows(&heaps, context)?
                || !is_losing_in_graph(rules, &heaps, context)?
            {
                continue;
            }
        }
        visit(&heaps[..last], heaps[last]);
    }
    Ok(())
}

/// Each losing position with as many heaps as `empty`, of up to `max` stones, in dictionary order.
/// Its heaps are ascending, unless order matters.
pub(crate) fn losing_positions(
    empty: &Position,
    max: u64,
    context: &dyn Context,
) -> Result<Vec<Position>> {
    let (minds_order, mut found) = (empty.rules().minds_order(), Vec::new());
    each_losing(empty, max, minds_order, context, |first, last| {
        if minds_order || (first.is_sorted() && first.last().is_none_or(|&heap| heap <= last)) {
            found.push(empty.with_heaps(&[first, &[last]].concat()));
        }
    })?;
    Ok(found)
}

/// How many such positions there are, every order counted.
pub(crate) fn count_losing(empty: &Position, max: u64, context: &dyn Context) -> Result<u64> {
    let rules = empty.rules();
    if rules.has_nim_moves() && empty.heaps().len() == 3 {
        return sieve::count_three(max + 1, rules.is_misere(), context);
    }
    let mut count = 0;
    each_losing(empty, max, true, context, |_, _| count += 1)?;
    Ok(count)
}

fn volume(sizes: &[u64]) -> Result<u64> {
    let within = |all: u64, &size: &u64| all.checked_mul(size).filter(|&all| all <= MAX_VOLUME);
    sizes.iter().try_fold(1, within).ok_or(Error::SearchTooLarge { limit: MAX_VOLUME })
}
