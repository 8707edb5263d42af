//! Formulas for the Grundy number of one heap, and for who wins a sum of such heaps.

use super::{MAX_LENGTH, heap_variable};
use crate::game::nim;
use crate::game::period::Period;
use crate::proof::guess::period_of;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GrundyFormula {
    /// The remainder of the heap by this, however large it is.
    Remainder(u64),
    /// The first heaps have the numbers in `early`. With `p` items in `cycle`, any later heap `n` has
    /// `cycle[n % p] + rise * (n / p)`.
    Repeating { early: Vec<u64>, cycle: Vec<i64>, rise: u64 },
}

/// What is known, or guessed, about the Grundy numbers of one heap.
#[derive(Clone)]
pub(crate) struct HeapNumbers {
    /// Those of the smallest heaps.
    pub(crate) first: Vec<u64>,
    pub(crate) formula: Option<GrundyFormula>,
}

/// Who wins a sum of heaps, by their Grundy numbers.
#[derive(Clone)]
pub(crate) struct Numbering {
    /// One for each heap, or one for them all.
    pub(crate) parts: Vec<HeapNumbers>,
    /// If so, the Grundy numbers play as the heaps of misère Nim.
    pub(crate) is_misere: bool,
}

impl GrundyFormula {
    pub(crate) fn of_nim() -> Self {
        Self::Repeating { early: Vec::new(), cycle: vec![0], rise: 1 }
    }

    /// The one that goes on from `values` with this period, which they must pass the end of.
    pub(in crate::proof) fn continuing(
        values: &[u64],
        Period { start, length }: Period,
    ) -> Option<Self> {
        let value = |stones: u64| values.get(usize::try_from(stones).ok()?).copied();
        let rise = value(start + length)?.checked_sub(value(start)?)?;
        let mut cycle = vec![0; length as usize];
        for stones in start..start + length {
            cycle[(stones % length) as usize] =
                value(stones)?.cast_signed() - (rise * (stones / length)).cast_signed();
        }
        Some(Self::Repeating { early: values[..start as usize].to_vec(), cycle, rise })
    }

    /// The one that the smaller half of `values` suggests, if it predicts the larger half.
    pub(crate) fn guessed(values: &[u64]) -> Option<Self> {
        let smaller = &values[..values.len() / 2];
        let steps: Vec<u64> =
            smaller.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let formula = Self::continuing(values, period_of(&steps)?)?;
        (0..).zip(values).all(|(stones, &value)| formula.value(stones) == value).then_some(formula)
    }

    /// Where the numbers repeat from, and how much they rise with each period.
    pub(crate) fn repeat(&self) -> (Period, u64) {
        match self {
            Self::Remainder(modulus) => (Period { start: 0, length: *modulus }, 0),
            Self::Repeating { early, cycle, rise } => {
                (Period { start: early.len() as u64, length: cycle.len() as u64 }, *rise)
            }
        }
    }

    /// For small heaps.
    fn value(&self, stones: u64) -> u64 {
        match self {
            Self::Remainder(modulus) => stones % modulus,
            Self::Repeating { early, cycle, rise } => {
                early.get(stones as usize).copied().unwrap_or_else(|| {
                    let length = cycle.len() as u64;
                    (rise * (stones / length))
                        .wrapping_add_signed(cycle[(stones % length) as usize])
                })
            }
        }
    }

    /// As rhai code about the heap `n`.
    fn code(&self, n: &str) -> String {
        match self {
            Self::Remainder(modulus) => format!("{n} % {modulus}"),
            Self::Repeating { early, cycle, rise } => {
                let later = cycle_code(cycle, rise.cast_signed(), n);
                match early[..] {
                    [] => later,
                    [only] => format!("if {n} == 0 {{ {only} }} else {{ {later} }}"),
                    _ => {
                        format!("if {n} < {} {{ {early:?}[{n}] }} else {{ {later} }}", early.len())
                    }
                }
            }
        }
    }

    /// Unless it is too long to read.
    pub(crate) fn closure(&self) -> Option<String> {
        Some(format!("|n| {}", self.code("n"))).filter(|closure| closure.len() <= MAX_LENGTH)
    }
}

fn cycle_code(cycle: &[i64], rise: i64, n: &str) -> String {
    let length = cycle.len() as i64;
    let counts_up_every = |run: i64| (0..).zip(cycle).all(|(place, &value)| value == place / run);
    let run = cycle.iter().take_while(|&&value| value == 0).count() as i64;
    match (rise, cycle) {
        (0, [only]) => only.to_string(),
        (0, _) if counts_up_every(1) => format!("{n} % {length}"),
        (0, _) if run > 1 && counts_up_every(run) => format!("{n} % {length} / {run}"),
        (0, _) => format!("{cycle:?}[{n} % {length}]"),
        (1, [0]) => n.to_owned(),
        (1, [fewer @ ..0]) => format!("{n} - {}", -fewer),
        (1, [more]) => format!("{n} + {more}"),
        (1, _) if run == length => format!("{n} / {length}"),
        (1, _) => format!("{n} / {length} + {cycle:?}[{n} % {length}]"),
        _ if rise == length => {
            let more: Vec<i64> = (0..).zip(cycle).map(|(place, value)| value - place).collect();
            format!("{n} + {more:?}[{n} % {length}]")
        }
        _ => format!("{rise} * ({n} / {length}) + {cycle:?}[{n} % {length}]"),
    }
}

impl HeapNumbers {
    /// For a small heap, if it is known.
    pub(crate) fn value(&self, stones: u64) -> Option<u64> {
        let by_formula = self.formula.as_ref().map(|formula| formula.value(stones));
        by_formula.or_else(|| self.first.get(stones as usize).copied())
    }
}

impl Numbering {
    pub(crate) fn of_nim() -> Self {
        let formula = GrundyFormula::of_nim();
        Self {
            parts: vec![HeapNumbers { first: Vec::new(), formula: Some(formula) }],
            is_misere: false,
        }
    }

    /// The Grundy number of each of these small heaps, if they are known.
    pub(crate) fn values(&self, heaps: &[u64]) -> Option<Vec<u64>> {
        heaps
            .iter()
            .zip(self.parts.iter().cycle())
            .map(|(&stones, part)| part.value(stones))
            .collect()
    }

    /// For small heaps, if their numbers are known.
    pub(crate) fn is_losing(&self, heaps: &[u64]) -> Option<bool> {
        nim::is_losing(&self.values(heaps)?, self.is_misere).ok()
    }

    /// The code of a closure that is true just for the losing positions, unless it would be too long. It
    /// takes so many heaps, or else one position with any number that share their rules.
    pub(crate) fn closure(&self, heaps: Option<usize>) -> Option<String> {
        let formulas =
            self.parts.iter().map(|part| part.formula.as_ref()).collect::<Option<Vec<_>>>()?;
        let names: Vec<String> = match heaps {
            Some(count) => (0..count).map(|heap| heap_variable(heap, count)).collect(),
            None if formulas.len() == 1 => vec!["p".to_owned()],
            None => return None,
        };
        let (parameters, shared) = (names.join(", "), formulas[0].code("n"));
        // A table that every heap looks up is written only once.
        let is_shared = formulas.len() == 1 && names.len() > 1 && shared.contains(['[', '{']);
        let each: Vec<String> = names
            .iter()
            .zip(formulas.iter().cycle())
            .map(|(name, formula)| formula.code(name))
            .collect();
        let list = match heaps {
            None if shared == "n" => "p.heaps".to_owned(),
            None => format!("p.heaps.map(|n| {shared})"),
            Some(_) if is_shared => format!("[{parameters}].map(|n| {shared})"),
            Some(_) => format!("[{}]", each.join(", ")),
        };
        let bracketed =
            |code: &String| if code.contains(' ') { format!("({code})") } else { code.clone() };
        let compared =
            |code: &String| if code.ends_with('}') { bracketed(code) } else { code.clone() };
        let test = match &each[..] {
            _ if self.is_misere => {
                format!("{{ let v = {list}; xor_sum(v) == if max(v) <= 1 {{ 1 }} else {{ 0 }} }}")
            }
            _ if is_shared || heaps.is_none() => format!("xor_sum({list}) == 0"),
            [only] => format!("{} == 0", compared(only)),
            [one, other] => format!("{} == {}", compared(one), compared(other)),
            all => format!("({}) == 0", all.iter().map(bracketed).collect::<Vec<_>>().join(" ^ ")),
        };
        Some(format!("|{parameters}| {test}")).filter(|closure| closure.len() <= MAX_LENGTH)
    }
}
