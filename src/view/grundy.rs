//! A formula for the Grundy numbers of one heap, in words.

use super::formula::Words;
use super::phrases::grouped;
use super::{Text, text};
use crate::proof::GrundyFormula;

/// The most numbers that a sentence lists.
const MAX_LISTED: usize = 40;

/// `heap` is the words for a heap of n stones. A long period with a rise has no sentence.
pub(super) fn in_words(heap: &Text, formula: &GrundyFormula) -> Option<Text> {
    let remainder = |period: u64| {
        text!(
            "The Grundy number of {heap} is the remainder of n ÷ {period}.",
            "{heap}のグランディ数は、n を {period} でわったあまりです。"; heap
        )
    };
    let (early, cycle, rise) = match formula {
        GrundyFormula::Remainder(period) => return Some(remainder(*period)),
        GrundyFormula::Repeating { early, cycle, rise } => (early, cycle, *rise),
    };
    let (period, last) = (cycle.len() as u64, cycle.len() - 1);
    let by_the_cycle = |n: u64| (rise * (n / period)).cast_signed() + cycle[(n % period) as usize];
    let exceptions: Vec<(u64, u64)> = (0..)
        .zip(early.iter().copied())
        .filter(|&(n, value)| by_the_cycle(n) != value.cast_signed())
        .collect();
    if cycle.len().max(2 * exceptions.len()) > MAX_LISTED {
        let (start, period) = (grouped(early.len() as u64), grouped(period));
        return (rise == 0).then(|| {
            text!(
                "The Grundy number of {heap} repeats with period {period}, from n = {start} on.",
                "{heap}のグランディ数は、n = {start} から先、周期{period}でくり返します。"; heap
            )
        });
    }

    let value = |(place, &value): (i64, &i64)| match rise {
        0 => Text::same(value),
        _ if rise == period => Words::shifted(&Text::same("n"), value - place),
        1 => Words::shifted(&Text::same("q"), value),
        _ => Words::shifted(&Text::same(format!("{rise} × q")), value),
    };
    let list = listed((0..).zip(cycle).map(value));
    let mut words = match period {
        1 => {
            text!("The Grundy number of {heap} is {list}.", "{heap}のグランディ数は、{list} です。"; heap, list)
        }
        _ if rise == 0 && cycle.iter().copied().eq(0..period.cast_signed()) => remainder(period),
        _ => text!(
            "The Grundy number of {heap} goes by the remainder of n ÷ {period}. For the remainders 0 to {last} in turn, it is {list}.",
            "{heap}のグランディ数は、n を {period} でわったあまりで決まります。あまりが 0 から {last} まで順に、{list} です。"; heap, list
        ),
    };
    if rise != 0 && rise != period {
        words = words.then(&text!(
            "Here q is n ÷ {period} rounded down.",
            "q は、n を {period} でわった商です。"
        ));
    }
    if !exceptions.is_empty() {
        let one =
            |&(n, value): &(u64, u64)| text!("{value} for n = {n}", "n = {n} のときは {value}");
        let list = listed(exceptions.iter().map(one));
        words = words.then(&text!("But it is {list}.", "ただし、{list} です。"; list));
    }
    Some(words)
}

pub(super) fn listed(items: impl Iterator<Item = Text>) -> Text {
    items.reduce(|a, b| text!("{a}, {b}", "{a}、{b}"; a, b)).unwrap_or_else(|| Text::same(""))
}
