//! A position as rows of stones.

use super::phrases::{heap_name, joined};
use super::{Lang, Show, Tone, View};
use crate::game::Position;

/// A longer row ends in `…`.
const MAX_DRAWN: u64 = 30;

pub(crate) struct Stones(pub(crate) Position);

impl Show for Stones {
    fn view(&self, _: Lang) -> View {
        let heaps = self.0.heaps();
        let (names, digits) = (
            heap_name(heaps.len() - 1).len(),
            heaps.iter().max().map_or(1, |most| most.to_string().len()),
        );
        let row = |(index, &heap): (usize, &u64)| {
            // In fives, to be counted at a glance.
            let stones: String = (0..heap.min(MAX_DRAWN))
                .map(|stone| if stone % 5 == 0 { "  ●" } else { " ●" })
                .collect();
            let more = if heap > MAX_DRAWN { " …" } else { "" };
            format!("  {:<names$} {heap:>digits$}{stones}{more}", heap_name(index))
        };
        View::new().verbatim(Tone::Plain, joined(heaps.iter().enumerate().map(row), "\n"))
    }
}
