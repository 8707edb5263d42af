//! The true claims and the theorems among the test cases, and Bouton's theorem beside MONA.

use std::time::Duration;

use crate::measure::{Sheet, cell, is_installed, medians, miyama, process};

/// Up to this many heaps, both programs spend their time starting, so a tenth is allowed for noise.
const ONLY_STARTING: usize = 6;

pub fn run(sheet: &mut Sheet) {
    let claims = include_str!("../../tests/cases/claims.tsv")
        .lines()
        .filter_map(|line| line.strip_suffix("\tproved"));
    let times: Vec<Duration> = claims
        .map(|claim| medians(5, [cell(format!("prove({claim}).status"), "proved")])[0])
        .collect();
    let slowest = times.iter().copied().max().expect("there are true claims");
    sheet.within(
        &format!("The slowest of {} true claims", times.len()),
        slowest,
        Duration::from_millis(50),
    );

    let games =
        include_str!("../../tests/cases/games.tsv").lines().filter(|line| !line.starts_with("//"));
    let times: Vec<Duration> = games
        .map(|line| {
            let columns: Vec<&str> = line.split('\t').collect();
            medians(5, [cell(format!("{} prove({}).status", columns[2], columns[3]), "proved")])[0]
        })
        .collect();
    let slowest = times.iter().copied().max().expect("there are games");
    sheet.within(
        &format!("The slowest of {} theorems about games", times.len()),
        slowest,
        Duration::from_millis(500),
    );

    if !is_installed("mona") {
        return sheet.without_peer("Bouton's theorem", "MONA");
    }
    let allowance = |heaps: usize| if heaps <= ONLY_STARTING { 1.1 } else { 1.0 };
    let used = |(heaps, [ours, theirs]): &(usize, [Duration; 2])| {
        ours.div_duration_f64(*theirs) / allowance(*heaps)
    };
    let all = (3..=10).map(|heaps| (heaps, bouton(heaps)));
    let (heaps, times) = all.max_by(|a, b| used(a).total_cmp(&used(b))).expect("there are sizes");
    let job = format!("Bouton's theorem for 3 to 10 heaps, the closest ({heaps})");
    sheet.beside(&job, times, "MONA", allowance(heaps));
}

/// Miyama's time, and MONA's.
fn bouton(heaps: usize) -> [Duration; 2] {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let names = &["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"][..heaps];
    let file = folder.path().join("bouton.mona");
    std::fs::write(&file, in_mona(names)).expect("the folder is writable");
    let all = names.join(", ");
    let claim = format!("prove(|{all}| is_losing_by_search({all}) == (xor_sum({all}) == 0))");
    let mona = process("mona", &["-q", &file.to_string_lossy()], "Formula is valid");
    medians(201, [miyama(&["eval", &claim], "Proved"), mona])
}

/// A number is the set of its binary places that hold a 1. The theorem is stated heap by heap, with
/// one quantifier each, which is the quickest form for MONA that we found.
fn in_mona(names: &[&str]) -> String {
    let all = names.join(",");
    let odd = names[1..]
        .iter()
        .fold(format!("p in {}", names[0]), |odd, name| format!("~(({odd}) <=> p in {name})"));
    let wins_in =
        |heap: &&str| format!("(ex2 M: less(M,{heap}) & zero({}))", all.replace(heap, "M"));
    let can_win = names.iter().map(wins_in).collect::<Vec<_>>().join(" | ");
    format!(
        "ws1s;
         pred less(var2 X,Y) = ex1 p: p in Y & p notin X & all1 q: q > p => (q in X <=> q in Y);
         pred zero(var2 {all}) = all1 p: ~({odd});
         all2 {all}: zero({all}) <=> ~({can_win});"
    )
}
