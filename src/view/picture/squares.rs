//! A position as things on numbered squares: coins on a strip, or one piece on a board.

use std::collections::BTreeSet;

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, text_width};
use crate::view::phrases::heap_name;

/// Beyond this number, the stretches where nothing stands are left out.
const LAST_IN_FULL: u64 = 30;
const SIDE: f64 = 28.0;
const COIN: &str = "#f2c14e";

/// One place along a row of squares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Square(u64),
    /// Stands for squares that are left out.
    Gap,
}

impl Slot {
    fn label(self) -> String {
        match self {
            Self::Square(number) => number.to_string(),
            Self::Gap => "…".to_owned(),
        }
    }
}

/// The squares from 0 to the last one that is `occupied`.
fn slots(occupied: &[u64]) -> Vec<Slot> {
    let last = occupied.iter().copied().max().unwrap_or(0);
    if last <= LAST_IN_FULL {
        return (0..=last).map(Slot::Square).collect();
    }
    let near = occupied.iter().flat_map(|&square| [square.saturating_sub(1), square]);
    let (mut slots, mut next) = (Vec::new(), 0);
    for square in near.chain([0, 1]).collect::<BTreeSet<u64>>() {
        if square > next {
            slots.push(Slot::Gap);
        }
        slots.push(Slot::Square(square));
        next = square + 1;
    }
    slots
}

/// The characters in the longest of their labels.
fn widest(slots: &[Slot]) -> usize {
    slots.iter().map(|slot| slot.label().chars().count()).max().unwrap_or(1)
}

/// The side of a square that has room for its label.
fn side(slots: &[Slot]) -> f64 {
    SIDE.max((text_width(&"0".repeat(widest(slots)), 11.0) + 8.0).ceil())
}

/// Each coin has its heap's letter, and coins on one square are stacked. Returns the same as text.
pub(super) fn strip(coins: &[u64], canvas: &mut Canvas) -> Vec<String> {
    let slots = slots(coins);
    let side = side(&slots);
    let (mut squares, mut numbers) = (String::from("  "), String::from("  "));
    for (index, &slot) in slots.iter().enumerate() {
        let (left, label) = (side * index as f64, slot.label());
        let middle = left + side / 2.0;
        if slot != Slot::Gap {
            canvas.square((left, 0.0), side, "#fff");
        }
        canvas.text((middle, side + 10.0), &label, Anchor::Middle, 11.0, FAINT);
        let here = (0..coins.len()).filter(|&coin| Slot::Square(coins[coin]) == slot);
        let names: Vec<String> = here.map(heap_name).collect();
        for (height, name) in names.iter().enumerate() {
            let centre = (middle, side / 2.0 - 23.0 * height as f64);
            canvas.circle(centre, 11.0, COIN);
            canvas.text(centre, name, Anchor::Middle, FONT, INK);
        }
        let (names, width) = (names.concat(), label.chars().count().max(names.len()));
        squares +=
            &if slot == Slot::Gap { " … ".to_owned() } else { format!("[{names:>width$}]") };
        numbers += &format!(" {label:>width$} ");
    }
    vec![squares, numbers.trim_end().to_owned()]
}

/// The first number goes across and the second down, as in `grid`. Returns the same as text.
pub(super) fn board([x, y]: [u64; 2], canvas: &mut Canvas) -> Vec<String> {
    let (columns, rows) = (slots(&[x]), slots(&[y]));
    let (side, width, margin) = (side(&columns), widest(&columns), widest(&rows));
    let middle = |index: usize| side * (index as f64 + 0.5);
    let mut lines = vec![format!("  {:margin$} |", "")];
    for (across, column) in columns.iter().enumerate() {
        canvas.text((middle(across), -10.0), &column.label(), Anchor::Middle, 11.0, FAINT);
        lines[0] += &format!(" {:>width$}", column.label());
    }
    for (down, &row) in rows.iter().enumerate() {
        canvas.text((-6.0, middle(down)), &row.label(), Anchor::End, 11.0, FAINT);
        let mut line = format!("  {:>margin$} |", row.label());
        for (across, &column) in columns.iter().enumerate() {
            let mut mark = ' ';
            if let (Slot::Square(a), Slot::Square(b)) = (column, row) {
                let fill = if a % 2 == b % 2 { "#fff" } else { "#eef1f4" };
                canvas.square((side * across as f64, side * down as f64), side, fill);
                mark = '.';
                if (a, b) == (x, y) {
                    canvas.circle((middle(across), middle(down)), 10.0, ACCENT);
                    mark = '●';
                }
            }
            line += &format!(" {mark:>width$}");
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}
