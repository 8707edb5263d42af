//! Start-up, the report, and the four primitives.

use std::time::Duration;

use crate::measure::{Sheet, cell, medians, miyama};

pub fn run(sheet: &mut Sheet) {
    let [start] = medians(101, [miyama(&["eval", "1"], "1")]);
    sheet.within("`miyama eval 1`", start, Duration::from_millis(10));
    let [report] = medians(9, [miyama(&["report"], "Bouton")]);
    sheet.within("`miyama report`", report, Duration::from_secs(1));

    let primitives = |n: u64| {
        let code = format!(
            "let wins = 0;
             for i in 0..100000 {{
                 let p = children_move(position(1, {n}, {n} + 5));
                 if is_losing_for_mover(p) && xor_sum(p) == 0 {{ wins += 1; }}
             }}
             wins"
        );
        cell(code, "100000")
    };
    let times = medians(9, [primitives(1 << 62), primitives(4)]);
    sheet.beside("The four primitives, 100,000 times on heaps of 2^62", times, "heaps of 4", 1.2);
}
