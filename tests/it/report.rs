use std::fs;

use crate::support::{Desk, Notebook, assert_gives};

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts");

fn steps() -> Vec<(String, String)> {
    scripts_in("report")
}

pub fn scripts_in(folder: &str) -> Vec<(String, String)> {
    let mut paths: Vec<_> = fs::read_dir(format!("{SCRIPTS}/{folder}"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let step = |path: &std::path::PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    };
    paths.iter().map(step).collect()
}

#[test]
fn the_report_reads_as_recorded_in_both_languages() {
    for lang in ["en", "ja"] {
        let report = Desk::new().run(&["report", "--lang", lang]).ok();
        assert!(
            !report.contains("**Try") && !report.contains("**や"),
            "Markdown marks are left over"
        );
        insta::assert_snapshot!(format!("report_{lang}"), report);
    }
}

#[test]
fn each_project_runs_and_goes_count_guess_check_prove() {
    let projects = scripts_in("beyond");
    assert!(!projects.is_empty());
    for (name, text) in projects {
        let places = ["**count**", "**guess:**", "**check**", "**prove**"]
            .map(|stage| text.to_lowercase().find(stage));
        assert!(places[0].is_some() && places.is_sorted(), "{name}");
        for lang in ["en", "ja"] {
            let shown = Desk::new().write("s.rhai", &text).run(&["s.rhai", "--lang", lang]).ok();
            assert!(shown.contains('✓') && !shown.contains("**"), "{name}: {shown}");
        }
    }
}

#[test]
fn nothing_gives_away_the_binary_method_before_step_10() {
    for (name, text) in &steps()[..9] {
        let text = text.to_lowercase();
        assert!(
            ["xor", "binary", "2進", " ^ ", "best_move", "winning_moves"]
                .iter()
                .all(|word| !text.contains(word)),
            "{name}"
        );
    }
}

#[test]
fn a_wrong_claim_fails_its_step() {
    let steps = steps();
    for (step, right, wrong) in
        [(4, "reply_table((1,2,3)", "reply_table((1,2,4)"), (7, " || b == c", "")]
    {
        let desk = Desk::new();
        desk.write("step.rhai", steps[step].1.replace(right, wrong));
        desk.run(&["step.rhai"]).fails(1, "assertion failed");
    }
}

#[test]
fn a_step_is_found_by_number_or_name() {
    let desk = Desk::new();
    let step = desk.run(&["report", "8"]).ok();
    assert!(step.starts_with("8. (1,8,9)"));
    for name in ["08", "８", "08_1_8_9_induction"] {
        assert_eq!(desk.run(&["report", name]).ok(), step);
    }
    assert_eq!(desk.run(&["report", "--list"]).ok().lines().count(), steps().len());
    desk.run(&["report", "99"]).fails(2, "no step `99`");
}

#[test]
fn only_a_certain_win_has_a_chance_of_1() {
    assert_gives(&[
        ("win_chance(children_move, (1,5,9))", "1.0"),
        ("win_chance(children_move, (20,20,20))", "0.9999999999999999"),
    ]);
}

#[test]
fn the_twins_method_in_rhai_equals_the_built_in() {
    let mut notebook = Notebook::new();
    notebook.ok(&fs::read_to_string(format!("{SCRIPTS}/strategies/twins.rhai")).unwrap());
    notebook.ok("fn agrees(p) { p.total == 0 || strategy(p) == children_move(p) }
                 assert(check_up_to(12, |a, b, c| agrees((a,b,c))));
                 assert(check_up_to(5, |a, b, c| agrees((a,0,b,c)) && agrees((a,b)) && agrees(position(a))));");
}
