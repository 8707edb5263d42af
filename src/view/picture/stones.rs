//! A position as rows of stones.

use super::{Anchor, Canvas, FONT, INK};
use crate::game::Position;
use crate::view::phrases::{excerpt, heap_name};
use crate::view::{Lang, Show, View, text};

/// A longer row ends in `…`.
const MAX_STONES: u64 = 30;
const MAX_HEAPS: usize = 26;

pub(crate) struct Stones(pub(crate) Position);

impl Show for Stones {
    fn view(&self, lang: Lang) -> View {
        let heaps = self.0.heaps();
        let digits = heaps.iter().max().map_or(1, |most| most.to_string().len());
        let (mut canvas, mut lines) = (Canvas::default(), Vec::new());
        for (index, &heap) in heaps.iter().enumerate().take(MAX_HEAPS) {
            let (name, y, drawn) = (heap_name(index), 26.0 * index as f64, heap.min(MAX_STONES));
            let more = if heap > drawn { " …" } else { "" };
            // In fives, to be counted at a glance.
            let x = |stone: u64| 20.0 + 20.0 * stone as f64 + 8.0 * (stone / 5) as f64;
            canvas.text((-18.0 - 8.0 * digits as f64, y), &name, Anchor::Start, 15.0, INK);
            canvas.text((2.0, y), &heap.to_string(), Anchor::End, FONT, INK);
            (0..drawn).for_each(|stone| canvas.circle((x(stone), y), 8.0, "#4b5563"));
            canvas.text((x(drawn) - 8.0, y), more, Anchor::Start, FONT, INK);
            let stones: String =
                (0..drawn).map(|stone| if stone % 5 == 0 { "  ●" } else { " ●" }).collect();
            lines.push(format!("  {name} {heap:>digits$}{stones}{more}"));
        }
        if let Some(more) = heaps.len().checked_sub(MAX_HEAPS).filter(|&more| more > 0) {
            let note = text!("… and {more} more", "…ほかに山が{more}個");
            canvas.note(note.get(lang));
            lines.push(format!("  {}", note.get(lang)));
        }
        lines.extend(canvas.name_rules(self.0.rules(), lang));
        canvas.finish(&excerpt(&self.0.to_string()), lines.join("\n"))
    }
}
