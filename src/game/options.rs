//! What one heap can become, in games where a move is made in one heap.

use super::rules::shape;
use super::{Context, Kind, Result, Rules};

/// Some options of a heap, described without writing them out.
pub(super) enum Run {
    /// `count` sizes, from `largest` downwards.
    Cuts {
        largest: u64,
        count: u64,
    },
    /// Two heaps that add up to this, the smaller first and growing.
    Splits(u64),
    Parts(Vec<u64>),
}

impl Run {
    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Cuts { count, .. } => *count,
            Self::Splits(total) => total / 2,
            Self::Parts(_) => 1,
        }
    }

    /// Appends the heaps of the option at `index`.
    pub(super) fn write(&self, index: u64, heaps: &mut Vec<u64>) {
        match self {
            Self::Cuts { largest, .. } => heaps.push(largest - index),
            Self::Splits(total) => heaps.extend([index + 1, total - index - 1]),
            Self::Parts(parts) => heaps.extend(parts),
        }
    }

    fn contains(&self, wanted: &[u64]) -> bool {
        match (self, wanted) {
            (Self::Cuts { largest, count }, [] | [_]) => {
                largest.checked_sub(wanted.iter().sum()).is_some_and(|index| index < *count)
            }
            (Self::Splits(total), [a, b]) => a + b == *total,
            (Self::Parts(parts), _) => shape(parts) == wanted,
            _ => false,
        }
    }
}

impl Rules {
    /// The options of a heap of `stones`, fewest stones taken first. An empty heap has none.
    pub(super) fn options(&self, stones: u64, context: &dyn Context) -> Result<Vec<Run>> {
        let cuts = |largest, count| Run::Cuts { largest, count };
        Ok(match self.kind() {
            _ if stones == 0 => Vec::new(),
            Kind::AtMost(most) => vec![cuts(stones - 1, stones.min(*most))],
            Kind::Subtraction(takes) => {
                context.work(takes.len() as u64)?;
                takes.iter().map_while(|&take| Some(cuts(stones.checked_sub(take)?, 1))).collect()
            }
            Kind::Octal(digits) => {
                context.work(digits.len() as u64)?;
                let mut runs = Vec::new();
                for (left, digit) in (0..=stones).rev().zip(digits) {
                    runs.extend(
                        (digit & if left == 0 { 1 } else { 2 } != 0).then(|| cuts(left, 1)),
                    );
                    runs.extend((digit & 4 != 0).then_some(Run::Splits(left)));
                }
                runs
            }
            Kind::OwnHeap(_) => {
                self.own_moves(&[stones], context)?.into_iter().map(Run::Parts).collect()
            }
            _ => vec![cuts(stones - 1, stones)],
        })
    }

    /// Whether a heap of `stones` can become `parts`, in any order.
    pub(super) fn is_option(
        &self,
        stones: u64,
        parts: &[u64],
        context: &dyn Context,
    ) -> Result<bool> {
        let wanted = shape(parts);
        Ok(self.options(stones, context)?.iter().any(|run| run.contains(&wanted)))
    }
}
