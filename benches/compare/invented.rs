//! `solve` on the games that children invent, and answers from a theorem at a size that no search reaches.

use std::time::Duration;

use crate::measure::{Sheet, cell, medians};

pub fn run(sheet: &mut Sheet) {
    let games = include_str!("../../tests/cases/invented.tsv")
        .lines()
        .filter(|line| !line.starts_with("//"));
    let (mut proofs, mut answers) = (Vec::new(), Vec::new());
    for game in games {
        let [name, heaps, must_reach, rules, _] = game.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{game} needs five columns");
        };
        // The tests see to it that each formula is the right one.
        let is_reached = match must_reach {
            "proved" => "v.status == \"proved\"",
            "guess" => "(v.formula ?? v.guess) != ()",
            _ => "v.status == \"unknown\"",
        };
        let [time] =
            medians(3, [cell(format!("{rules} let v = solve(g, {heaps}); {is_reached}"), "true")]);
        proofs.extend((must_reach == "proved").then_some((time, name)));
        answers.push((time, name));
    }
    for (times, what, limit) in [(proofs, "proofs of", 500), (answers, "answers about", 3_000)] {
        let (slowest, name) = times.iter().max().expect("there are games");
        let job = format!("The slowest of {} {what} invented games ({name})", times.len());
        sheet.within(&job, *slowest, Duration::from_millis(limit));
    }

    for (code, expected) in [
        ("solve(subtraction([2,3,5,7]), 4).status", "proved"),
        ("count_losing(3, 10**9)", "931696035385621507"),
    ] {
        let [time] = medians(5, [cell(code.to_owned(), expected)]);
        sheet.within(&format!("`{code}`"), time, Duration::from_millis(500));
    }
}
