//! A position as rows of stones.

use super::{Anchor, Canvas, FONT, INK};
use crate::view::phrases::heap_name;

/// A longer row ends in `…`.
pub(super) const LONGEST_ROW: u64 = 30;

/// Returns the same picture as lines of text.
pub(super) fn draw(heaps: &[u64], canvas: &mut Canvas) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        let (y, drawn) = (26.0 * index as f64, heap.min(LONGEST_ROW));
        let label = label_row(heaps, index, y, canvas);
        let more = if heap > drawn { " …" } else { "" };
        // In fives, to be counted at a glance.
        let x = |stone: u64| 20.0 + 20.0 * stone as f64 + 8.0 * (stone / 5) as f64;
        (0..drawn).for_each(|stone| canvas.circle((x(stone), y), 8.0, "#4b5563"));
        canvas.text((x(drawn) - 8.0, y), more, Anchor::Start, FONT, INK);
        let stones: String =
            (0..drawn).map(|stone| if stone % 5 == 0 { "  ●" } else { " ●" }).collect();
        lines.push(format!("{label}{stones}{more}"));
    }
    lines
}

/// Writes a heap's name and size to the left of its row, and returns them as text.
pub(super) fn label_row(heaps: &[u64], index: usize, y: f64, canvas: &mut Canvas) -> String {
    let digits = heaps.iter().max().map_or(1, |most| most.to_string().len());
    let (name, heap) = (heap_name(index), heaps[index]);
    canvas.text((-18.0 - 8.0 * digits as f64, y), &name, Anchor::Start, 15.0, INK);
    canvas.text((2.0, y), &heap.to_string(), Anchor::End, FONT, INK);
    format!("  {name} {heap:>digits$}")
}
