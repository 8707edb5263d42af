//! The kernel beside ipykernel, both through jupyter_client.

use std::process::Command;

use crate::measure::{Sheet, miyama, python};

pub fn run(sheet: &mut Sheet) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    miyama(&["kernel", "install", "--prefix", &folder.path().to_string_lossy()], "Wrote")();
    let output = Command::new(python())
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/kernels.py"))
        .env("JUPYTER_PATH", folder.path().join("share").join("jupyter"))
        .output();
    let text = output
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
        .unwrap_or_default();
    let figures: Vec<f64> = text.lines().filter_map(|line| line.parse().ok()).collect();
    let [start, their_start, trip, their_trip, memory, their_memory] = figures[..] else {
        return sheet.without_peer("The kernel", "ipykernel");
    };
    sheet.compare("Kernel start", [start, their_start], "ms", "ipykernel", 1.0 / 10.0);
    sheet.compare("Kernel round trip", [trip, their_trip], "ms", "ipykernel", 1.0 / 4.0);
    sheet.compare("Kernel memory", [memory, their_memory], "MB", "ipykernel", 1.0 / 3.0);
}
