//! The site in Chromium, beside the native program. It measures what `web/build` last made.

use std::process::Command;

use crate::measure::{Sheet, medians, miyama};

const VISITS: usize = 9;
/// One frame at 60 Hz for each of the 12 steps, in milliseconds. Showing a step takes no less for a quicker engine.
const FRAMES: f64 = 12.0 * 1000.0 / 60.0;

/// The bytes that a first lesson and the whole visit took, and the milliseconds for two readings of the report.
fn visit() -> Option<[f64; 4]> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/web/tools/measure.mjs");
    let output = Command::new("node").arg(script).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let figures = text.split_whitespace().filter_map(|figure| figure.parse().ok());
    figures.collect::<Vec<f64>>().try_into().ok()
}

pub fn run(sheet: &mut Sheet) {
    let round = |_| {
        // In a first reading the browser is still optimising the engine.
        let [lesson, whole, _, second] = visit()?;
        let [native] = medians(3, [miyama(&["report"], "Bouton")]);
        Some([lesson / 1e6, whole / 1e6, second, 1000.0 * native.as_secs_f64()])
    };
    let Some(rounds) = (0..VISITS).map(round).collect::<Option<Vec<_>>>() else {
        return sheet.without_peer("The site", "Chromium, or what `web/build` makes,");
    };
    let [lesson, whole, second, native] = [0, 1, 2, 3].map(|figure| {
        let mut values: Vec<f64> = rounds.iter().map(|round| round[figure]).collect();
        values.sort_by(f64::total_cmp);
        values[VISITS / 2]
    });
    for (job, size, most) in
        [("A first lesson, gzipped", lesson, 2.0), ("The whole offline copy, gzipped", whole, 2.5)]
    {
        sheet.row(job, &format!("{size:.3} MB"), &format!("{most} MB"), size <= most);
    }
    let job = "The report in Chromium, second reading";
    let target = format!("`miyama report` ({native:.1} ms) × 3, and a frame a step");
    sheet.row(job, &format!("{second:.1} ms"), &target, second <= 3.0 * native + FRAMES);
}
