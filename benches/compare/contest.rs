//! A class's tournament, and the entry that searches.

use std::fs;
use std::time::Duration;

use crate::measure::{Sheet, medians, miyama};

const ENTRIES: [&str; 6] = [
    include_str!("../../scripts/strategies/template.rhai"),
    include_str!("../../scripts/strategies/take_everything.rhai"),
    include_str!("../../scripts/strategies/take_one.rhai"),
    include_str!("../../scripts/strategies/copy_the_opponent.rhai"),
    include_str!("../../scripts/strategies/twins.rhai"),
    include_str!("../../scripts/solutions/12_never_lose_a_win.rhai"),
];

pub fn run(sheet: &mut Sheet) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for (number, entry) in ENTRIES.iter().cycle().take(30).enumerate() {
        fs::write(folder.path().join(format!("{number}.rhai")), entry)
            .expect("the folder is writable");
    }
    let class = folder.path().to_string_lossy();
    let [time] = medians(3, [miyama(&["tournament", &class, "--seed", "1"], "Every pair")]);
    sheet.within("A tournament of 30 entries", time, Duration::from_secs(10));

    // Perfect play with no forfeit wins exactly half of its games against perfect play.
    let search = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/strategies/search.rhai");
    let [time] = medians(
        3,
        [miyama(
            &["tournament", search, "father", "--seed", "1"],
            "search    20      20         0",
        )],
    );
    sheet.within(
        "The searching entry's 40 games against the father",
        time,
        Duration::from_secs(10),
    );
}
