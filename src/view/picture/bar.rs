//! A position as a bar of chocolate, with a row for each number.

use super::stones::{LONGEST_ROW, label_row};
use super::{Anchor, Canvas, FONT, INK};

const SIDE: f64 = 26.0;
const CHOCOLATE: &str = "#7b4a2d";

/// Returns the same picture as lines of text.
pub(super) fn draw(rows: &[u64], has_a_bitter_piece: bool, canvas: &mut Canvas) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, &length) in rows.iter().enumerate() {
        let (y, drawn) = (SIDE * index as f64, length.min(LONGEST_ROW));
        let label = label_row(rows, index, y, canvas);
        let more = if length > drawn { " …" } else { "" };
        let x = |piece: u64| 12.0 + SIDE * piece as f64;
        for piece in 0..drawn {
            canvas.square((x(piece), y - SIDE / 2.0), SIDE, CHOCOLATE);
        }
        canvas.text((x(drawn) + 4.0, y), more, Anchor::Start, FONT, INK);
        let mut line = format!("{label} {}{more}", " ■".repeat(drawn as usize));
        if has_a_bitter_piece && index == 0 && length > 0 {
            canvas.text((x(0) + SIDE / 2.0, y), "×", Anchor::Middle, SIDE, "white");
            line = line.replacen('■', "×", 1);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}
