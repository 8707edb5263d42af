//! Folders and zips from a school's system, read with no unpacking.

use crate::support::{Desk, Run, zip};

const STRATEGY: &[u8] = b"fn strategy(p) { moves(p)[0] }";

/// The names in the table, in order of name.
fn entered(desk: &Desk, paths: &[&str]) -> (Vec<String>, Run) {
    let options = ["tournament", "--starts", "1", "--max", "2", "--csv", "out.csv"];
    let run = desk.run(&[&options, paths].concat());
    assert_eq!(run.status, 0, "{run:?}");
    let csv = desk.read("out.csv");
    let name = |row: &str| row.split(',').nth(1).unwrap().to_owned();
    let mut names: Vec<String> = csv.lines().skip(1).map(name).collect();
    names.sort();
    (names, run)
}

#[test]
fn a_zip_of_zips_and_folders_gives_one_entry_for_each_pupil() {
    let backup = zip(&[
        ("miyama.json", br#"{"nickname": "fox"}"#),
        ("exercises/06_two_heap_strategy.rhai", STRATEGY),
        ("strategies/template.rhai", STRATEGY),
    ]);
    let class = zip(&[
        ("1A/Aoi/miyama-fox.zip", &backup),
        ("1A\\Ben\\nim\\template.rhai", STRATEGY),
        ("1A/ケ\u{3099}ン.zip", &zip(&[("template.rhai", STRATEGY)])),
        ("1A/Dai/broken.zip", b"PK"),
        ("1A/Emi/essay.docx", b"PK"),
        ("__MACOSX/1A/Ben/template.rhai", b"\0"),
    ]);
    let desk = Desk::new();
    desk.write("class.zip", class).write("late/nim/strategies/template.rhai", STRATEGY);
    let (names, run) = entered(&desk, &["class.zip", "late/"]);
    assert_eq!(names, ["Ben", "fox", "late", "ゲン"]);
    assert!(run.err.contains("class.zip/1A/Dai/broken.zip is left out"), "{}", run.err);
    assert!(run.err.contains("Emi/essay.docx is left out"), "{}", run.err);
    assert_eq!(run.err.matches("left out").count(), 2);
}

#[test]
fn a_name_from_japanese_windows_is_read() {
    let mut bytes = zip(&[("@@@@/template.rhai", STRATEGY), ("b/template.rhai", STRATEGY)]);
    while let Some(at) = bytes.windows(4).position(|four| four == b"@@@@") {
        // 表 ends in the byte of a backslash.
        bytes[at..at + 4].copy_from_slice(b"\x95\x5c\x93\x63");
    }
    let desk = Desk::new();
    assert_eq!(entered(desk.write("class.zip", bytes), &["class.zip"]).0, ["b", "表田"]);
}

#[test]
fn zips_without_end_and_empty_folders_are_left_out() {
    let nested = (0..6).fold(zip(&[("a.rhai", STRATEGY)]), |inner, _| zip(&[("in.zip", &inner)]));
    let desk = Desk::new();
    desk.write("class/deep.zip", nested).write("class/fox.rhai", STRATEGY);
    desk.write("class/absent/.DS_Store", "");
    let (names, run) = entered(&desk, &["class", "father", "https://a.example/?open=report/01"]);
    assert_eq!(names, ["father", "fox"]);
    for reason in ["too many folders or zips", "It is empty", "holds no work"] {
        assert!(run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn a_name_in_another_code_page_holds_nobody_up() {
    let mut bytes = zip(&[("Jos@/template.rhai", STRATEGY), ("b/template.rhai", STRATEGY)]);
    while let Some(at) = bytes.windows(4).position(|four| four == b"Jos@") {
        bytes[at + 3] = 0xe9;
    }
    let desk = Desk::new();
    assert_eq!(entered(desk.write("class.zip", bytes), &["class.zip"]).0, ["José", "b"]);
}

#[test]
fn a_locked_zip_is_called_locked() {
    let mut bytes = zip(&[("template.rhai", STRATEGY)]);
    // The lowest flag of an entry in the central directory says that it is encrypted.
    let entry = bytes.windows(4).position(|four| four == b"PK\x01\x02").unwrap();
    bytes[entry + 8] |= 1;
    let desk = Desk::new();
    let (_, run) = entered(desk.write("fox.zip", bytes), &["fox.zip", "father", "random"]);
    assert!(run.err.contains("It is locked with a password"), "{}", run.err);
}
