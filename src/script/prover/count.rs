//! `count_losing`: a short search, then a period or a theorem, then a long search.

use super::solve::{confirm, solving};
use super::subject::Bench;
use super::{Attempted, attempt, period};
use crate::game::period::{Period, Repetition};
use crate::game::{Cause, Position, Rules, search};
use crate::pure::Library;
use crate::script::sandbox::Outcome;

/// The small steps for the short search.
const SHORT: u64 = 40_000_000;

/// How many positions with the rules of `empty` and as many heaps, of up to `max` stones, lose for the
/// player to move. It stops growing at `u128::MAX`.
pub(crate) fn count_losing(
    bench: Bench<'_>,
    library: &dyn Library,
    empty: &Position,
    max: u64,
) -> Outcome<u128> {
    let guard = &*bench.runtime.guard;
    let search = || search::count_losing(empty, max, guard).map(u128::from);
    let refusal = match guard.within(SHORT, search) {
        Some(Err(error)) if error.cause() == Cause::Size => Some(error),
        Some(count) => return Ok(count?),
        None => None,
    };

    let with_its_period = |part: Rules| Ok((part.clone(), proved_period(bench, library, &part)?));
    let parts = empty.rules().parts().into_iter().flatten().map(with_its_period);
    let parts = parts.collect::<Outcome<Vec<_>>>()?;
    let by_grundy = || Outcome::Ok(search::count_by_grundy(empty, max, &parts, guard)?);
    let by_theorem = || count_by_theorem(bench, library, empty, max);
    let count = if parts.is_empty() {
        by_theorem()?
    } else if parts.iter().all(|(_, period)| period.is_some()) {
        by_grundy()?.map_or_else(by_theorem, |count| Ok(Some(count)))?
    } else {
        // Without a period, every heap up to `max` has to be asked for its number.
        by_theorem()?.map_or_else(by_grundy, |count| Ok(Some(count)))?
    };
    Ok(match (count, refusal) {
        (Some(count), _) => count,
        (None, Some(refusal)) => return Err(refusal.into()),
        (None, None) => search()?,
    })
}

fn proved_period(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
) -> Outcome<Option<Period>> {
    let repetition = match rules.kind().own() {
        Some(_) => period(bench, library, rules)?.ok(),
        None => Some(rules.repetition(&*bench.runtime.guard)?),
    };
    Ok(match repetition {
        Some(Repetition::Proved(period)) => Some(period),
        _ => None,
    })
}

fn count_by_theorem(
    bench: Bench<'_>,
    library: &dyn Library,
    empty: &Position,
    max: u64,
) -> Outcome<Option<u128>> {
    let (rules, heaps) = (empty.rules(), empty.heaps().len());
    let attempted = attempt(bench, |attempt| {
        let winner = solving(bench, library, attempt, |machine| machine.winner(rules, heaps))?;
        confirm(bench, empty, &winner)?;
        Ok(attempt.prover.count(&winner, heaps, max)?)
    })?;
    Ok(match attempted {
        Attempted::Done(count) => Some(count),
        Attempted::Refused(_) => None,
    })
}
