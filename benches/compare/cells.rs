//! Cells in a student's style, beside CPython running the same programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::measure::{Sheet, medians, miyama, output_of, process, python};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cells");

/// Two programs that print the same.
struct Pair {
    name: String,
    rhai: String,
    python: String,
    answer: String,
}

fn pairs() -> Vec<Pair> {
    let entries = std::fs::read_dir(FOLDER).expect("the folder is there");
    let mut files: Vec<PathBuf> =
        entries.map(|entry| entry.expect("it can be read").path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rhai"));
    files.sort();
    files.iter().map(|file| pair(file)).collect()
}

fn pair(file: &Path) -> Pair {
    let program = file.with_extension("py").display().to_string();
    Pair {
        name: file.file_stem().expect("it has a name").display().to_string(),
        rhai: file.display().to_string(),
        answer: output_of(&python(), &[&program]),
        python: program,
    }
}

pub fn run(sheet: &mut Sheet) {
    let share = |pair: Pair| {
        let ours = miyama(&["run", &pair.rhai], &pair.answer);
        let [ours, theirs] = medians(5, [ours, process(&python(), &[&pair.python], &pair.answer)]);
        (ours.div_duration_f64(theirs), pair.name)
    };
    let shares: Vec<(f64, String)> = pairs().into_iter().map(share).collect();
    mean_row(sheet, "", &shares, 0.5);
    let (worst, name) = shares.iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are pairs");
    sheet.share(&format!("The slowest of those ({name})"), *worst, "CPython", 1.0);
}

/// It measures what `web/build` last made.
pub fn run_in_chromium(sheet: &mut Sheet) {
    let share = |pair: Pair| {
        let ours = in_chromium(&pair)?;
        let [theirs] = medians(3, [process(&python(), &[&pair.python], &pair.answer)]);
        Some((ours.div_duration_f64(theirs), pair.name))
    };
    match pairs().into_iter().map(share).collect::<Option<Vec<_>>>() {
        Some(shares) => mean_row(sheet, " in Chromium", &shares, 1.0),
        None => sheet.without_peer("A student's cells", "Chromium, or what `web/build` makes,"),
    }
}

fn in_chromium(pair: &Pair) -> Option<Duration> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/web/tools/measure-cell.mjs");
    let output = Command::new("node").args([script, &pair.rhai]).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let (milliseconds, printed) = text.split_once('\n')?;
    assert!(
        printed.split_whitespace().eq(pair.answer.split_whitespace()),
        "{}: {printed}",
        pair.name
    );
    Some(Duration::from_secs_f64(milliseconds.parse::<f64>().ok()? / 1000.0))
}

fn mean_row(sheet: &mut Sheet, place: &str, shares: &[(f64, String)], most: f64) {
    for (share, name) in shares {
        eprintln!("{name}{place}: {share:.2}");
    }
    let mean =
        (shares.iter().map(|(share, _)| share.ln()).sum::<f64>() / shares.len() as f64).exp();
    let job = format!("{} cells in a student's style{place}, geometric mean", shares.len());
    sheet.share(&job, mean, "CPython", most);
}
