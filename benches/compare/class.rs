//! Marking a class in Chromium, beside the native program. It measures what `web/build` last made.

use std::process::Command;

use crate::measure::{Sheet, medians, miyama};

const JOB: &str = "Marking 40 pupils' 13 exercises in Chromium";
const VISITS: usize = 5;
const MOST_SECONDS: f64 = 5.0;

/// The seconds that a fresh browser takes over the class, which is left at `zip`.
fn visit(zip: &str) -> Option<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/web/tools/measure-class.mjs");
    let output = Command::new("node").args([script, zip]).output().ok()?;
    let milliseconds: f64 = String::from_utf8_lossy(&output.stdout).trim().parse().ok()?;
    Some(milliseconds / 1000.0)
}

pub fn run(sheet: &mut Sheet) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let zip = folder.path().join("class.zip").display().to_string();
    let Some(mut times) = (0..VISITS).map(|_| visit(&zip)).collect::<Option<Vec<_>>>() else {
        return sheet.without_peer(JOB, "Chromium, or what `web/build` makes,");
    };
    times.sort_by(f64::total_cmp);
    let seconds = times[VISITS / 2];
    let [native] = medians(3, [miyama(&["exercises", &zip], "8 of the class")]);
    let target =
        format!("{MOST_SECONDS} s; `miyama exercises` takes {:.1} s", native.as_secs_f64());
    sheet.row(JOB, &format!("{seconds:.1} s"), &target, seconds <= MOST_SECONDS);
}
