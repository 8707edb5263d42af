//! A student's own functions, beside CPython running the same ones.

use std::time::Duration;

use crate::measure::{Sheet, medians, miyama, process, python};

/// The job, the name of its two programs in `peers/`, and what both print.
const JOBS: [(&str, &str, &str); 4] = [
    ("Subtract-a-square's Grundy numbers to 100,000", "squares", "2469832"),
    ("Chomp on 8×10", "chomp", "51"),
    ("`check_up_to` of a claim with a helper and a loop", "claim", "checked"),
    ("`check_strategy` on three heaps of up to 80", "strategy", "checked"),
];

pub fn run(sheet: &mut Sheet) {
    let root = env!("CARGO_MANIFEST_DIR");
    for (job, name, answer) in JOBS {
        let ours = miyama(&["run", &format!("{root}/benches/peers/{name}.rhai")], answer);
        let theirs = process(&python(), &[&format!("{root}/benches/peers/{name}.py")], answer);
        sheet.beside(job, medians(5, [ours, theirs]), "CPython", 0.5);
    }

    let search = format!("{root}/scripts/strategies/search.rhai");
    let [time] = medians(3, [miyama(&["check", &search], "3,840 of 3,840")]);
    sheet.within("`miyama check strategies/search.rhai`", time, Duration::from_secs(10));
}
