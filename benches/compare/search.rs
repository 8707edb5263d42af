//! Search under other rules: beside Python, beside ogsolve, and at larger sizes.

use crate::measure::{
    Sheet, cell, is_installed, medians, miyama, output_of, peak_megabytes, process, python,
};

const SEARCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/searches");

pub fn run(sheet: &mut Sheet) {
    under_built_in_rules(sheet);
    under_own_rules(sheet);
    at_larger_sizes(sheet);
}

fn under_built_in_rules(sheet: &mut Sheet) {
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
}

/// The program of this name in `searches/`.
fn search(name: &str, size: u32) -> String {
    let code = std::fs::read_to_string(format!("{SEARCHES}/{name}.rhai")).expect("it is there");
    code.replace("SIZE", &size.to_string())
}

fn under_own_rules(sheet: &mut Sheet) {
    for (function, name, sizes) in [
        ("losing_positions", "losing", [100, 250]),
        ("grundy_values", "values", [3_000, 10_000]),
        ("grid", "grid", [60, 150]),
    ] {
        for size in sizes {
            let arguments: [&str; 2] = [&format!("{SEARCHES}/{name}.py"), &size.to_string()];
            let answer = output_of(&python(), &arguments);
            let ours = miyama(&["eval", &search(name, size)], &answer);
            let times = medians(5, [ours, process(&python(), &arguments, &answer)]);
            sheet.beside(
                &format!("`{function}` under own rules, to {size}"),
                times,
                "CPython",
                0.5,
            );
        }
    }
}

fn at_larger_sizes(sheet: &mut Sheet) {
    let memory = [100_000, 30_000].map(|size| peak_megabytes(&["eval", &search("values", size)]));
    sheet.compare("Memory for \"take up to a third\" to 100,000", memory, "MB", "to 30,000", 2.0);

    let lets =
        |count: u32| (0..count).map(|n| format!("let x{n} = {n};")).collect::<String>() + "x7";
    let times = medians(5, [cell(lets(30_000), "7"), cell(lets(3_000), "7")]);
    sheet.beside("30,000 `let`s in one cell", times, "a tenth of it", 15.0);

    let adding = |count: u32| {
        format!(
            "let a = []; let g = #{{text: \"\"}};
             for x in 0..{count} {{ a = a + [x]; g.text = g.text + \"ab\"; }} a[7]"
        )
    };
    let times = medians(5, [cell(adding(1_000_000), "7"), cell(adding(100_000), "7")]);
    sheet.beside(
        "`a = a + [x]`, and the same for a text, 1,000,000 times",
        times,
        "a tenth of it",
        15.0,
    );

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
