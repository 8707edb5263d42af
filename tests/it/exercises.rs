use std::fs;

use crate::support::Desk;

/// A desk with every lesson copied out, and the exercises' file names.
fn class() -> (Desk, Vec<String>) {
    let desk = Desk::new();
    desk.run(&["init", "all", "--solutions"]).ok();
    let files = fs::read_dir(desk.0.path().join("all/exercises")).unwrap();
    let mut names: Vec<String> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert!(names.len() >= 12);
    (desk, names)
}

fn passed(desk: &Desk, folder: &str) -> usize {
    desk.run(&["exercises", folder]).ok().lines().filter(|line| line.starts_with("✓ ")).count()
}

#[test]
fn each_exercise_starts_unsolved_and_each_solution_passes() {
    let (desk, names) = class();
    assert_eq!(passed(&desk, "all"), 0);
    for name in &names {
        let unsolved = desk.run(&[&format!("all/exercises/{name}")]).fails(1, "assertion failed");
        assert!(!unsolved.out.contains("Hint"));
        assert!(desk.run(&[&format!("all/solutions/{name}")]).ok().ends_with("Correct!\n"));
        let exercise = desk.read(&format!("all/exercises/{name}"));
        for lang in ["en", "ja"] {
            assert!(exercise.matches(&format!("lang=\"{lang}\" hint=true")).count() >= 2, "{name}");
        }
    }
    assert_eq!(passed(&desk, "all/solutions"), names.len());
}

#[test]
fn no_constant_passes_and_neither_does_deleting_the_check() {
    let (desk, names) = class();
    for constant in [
        "true", "false", "3", "5", "6", "(4,4,4)", "(1,0,3)", "(2,2)", "(1,2,3)", "(1,3,2)",
        "(0,0,0)",
    ] {
        for name in &names {
            let exercise = desk.read(&format!("all/exercises/{name}"));
            let answered = exercise.replace("// Write your answer", &format!("{constant} //"));
            desk.write(
                &format!("lazy/{name}"),
                answered.split("// The next cell checks").next().unwrap(),
            );
        }
        assert_eq!(passed(&desk, "lazy"), 0, "{constant}");
    }
}

#[test]
fn the_last_exercises_cannot_be_passed_by_asking_for_the_answer() {
    let (desk, names) = class();
    for name in &names[11..13] {
        desk.write(&format!("lazy/{name}"), "fn strategy(p) { best_move(p) }");
    }
    assert_eq!(passed(&desk, "lazy"), 0);
}

#[test]
fn progress_shows_the_next_exercise_its_error_and_graded_hints() {
    let (desk, names) = class();
    assert!(desk.run(&["init", "pupil"]).ok().contains("miyama exercises pupil"));
    assert!(!desk.0.path().join("pupil/solutions").exists());
    desk.write(
        &format!("pupil/exercises/{}", names[0]),
        desk.read(&format!("all/solutions/{}", names[0])),
    );
    desk.write(&format!("pupil/exercises/{}", names[1]), "fn stones(p) { p[0] + p[1] }");
    let progress = |hint: &[&str]| desk.run(&[&["exercises", "pupil"], hint].concat()).ok();
    assert!(progress(&[]).contains("Got 3, but expected 6") && !progress(&[]).contains("Hint 1"));
    assert!(progress(&["--hint"]).contains("Hint 1") && !progress(&["--hint"]).contains("Hint 2"));
    assert!(progress(&["--hint=2"]).contains("Hint 2"));
    desk.run(&["exercises", "pupil/report"]).fails(2, "miyama init");
}

#[test]
fn a_class_gets_a_sheet() {
    let (desk, names) = class();
    desk.write(&format!("class/=a/{}", names[0]), "fn triple(n) { (n, n, n) }");
    desk.write(&format!("class/b/nim/exercises/{}", names[0]), "fn triple(n) { loop {} }");
    let sheet = desk
        .run(&["exercises", "class/=a", "class/b", "--csv", "sheet.csv", "--time-limit", "0.2"])
        .ok();
    assert_eq!(sheet, desk.run(&["exercises", "class", "--time-limit", "0.2"]).ok());
    let csv = desk.read("sheet.csv");
    assert!(
        csv.starts_with("\u{feff}Folder,Passed,1,2")
            && csv.contains("\n'=a,1,✓,?")
            && csv.contains("\nb,0,✗,?"),
        "{csv}"
    );
}
