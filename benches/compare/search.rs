//! Search under other rules: beside a Python sieve, beside ogsolve, and at ten times the size.

use crate::measure::{Sheet, is_installed, medians, miyama, peak_megabytes, process, python};

pub fn run(sheet: &mut Sheet) {
    let sieve = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/sieve.py");
    for (rules, word) in [("nim()", "plain"), ("misere()", "misere")] {
        let code = format!("count_losing({rules}, 3, 4095)");
        let jobs = [
            miyama(&["eval", &code], "16777216"),
            process(&python(), &[sieve, "255", word], "65536"),
        ];
        sheet.beside(&format!("`{code}`"), medians(7, jobs), "a Python sieve to 255", 1.0);
    }

    // The sums are of the values that ogsolve prints.
    for (game, max, sum) in [("0.6", "300000", "33953548"), ("0.007", "60000", "13081336")] {
        let code = format!("grundy_values(octal(\"{game}\"), {max})");
        if !is_installed("ogsolve") {
            sheet.without_peer(&format!("`{code}`"), "ogsolve");
            continue;
        }
        let ours = miyama(&["eval", &format!("{code}.sum()")], sum);
        let theirs = process("ogsolve", &[game, "-n", max, "-m", "rc2"], "");
        sheet.beside(&format!("`{code}`"), medians(5, [ours, theirs]), "ogsolve", 1.0);
    }

    // Anything but `is_losing_by_search` would ask the game's theorem.
    let chain = |moves: u32| {
        format!(
            "is_losing_by_search(game(|p| if p[0] == 0 {{ [] }} else {{ [p[0] - 1] }}).position({moves}))"
        )
    };
    let (large, small) = (chain(3_000_000), chain(300_000));
    let job = "A `game` chain of 3,000,000 moves";
    let times = medians(3, [miyama(&["eval", &large], "true"), miyama(&["eval", &small], "true")]);
    sheet.beside(job, times, "a tenth of it", 15.0);
    let memory = [large, small].map(|code| peak_megabytes(&["eval", &code]));
    sheet.compare(&format!("{job}, memory"), memory, "MB", "a tenth of it", 10.0);
}
