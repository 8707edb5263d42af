use std::fs;

use crate::support::{Desk, cases};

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
fn each_solution_that_is_a_strategy_is_proved() {
    let (desk, _) = class();
    for (name, heaps) in
        [("06_two_heap_strategy", "2"), ("12_never_lose_a_win", "3"), ("13_a_proved_strategy", "3")]
    {
        let file = format!("all/solutions/{name}.rhai");
        let report = desk.run(&["check", &file, "--heaps", heaps, "--max", "7"]).ok();
        assert!(report.contains("✓ Proved"), "{report}");
    }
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

/// What the pupil is told of this answer to the exercise with this number.
fn verdict(number: usize, answer: &str) -> String {
    let (desk, names) = class();
    let name = &names[number - 1];
    desk.write(&format!("pack/exercises/{name}"), desk.read(&format!("all/exercises/{name}")));
    let progress =
        desk.write(&format!("me/{name}"), answer).run(&["exercises", "me", "--from", "pack"]).ok();
    if progress.starts_with('✓') { "passes".to_owned() } else { progress }
}

#[test]
fn right_answers_pass_and_no_others() {
    let (desk, names) = class();
    let rows = cases(include_str!("../cases/answers.tsv")).map(|(number, rest)| {
        let (mark, answer) = rest.split_once('\t').unwrap();
        (number.parse::<usize>().unwrap(), mark, answer)
    });
    let rows: Vec<_> = rows.collect();
    for (pupil, (number, _, answer)) in rows.iter().enumerate() {
        desk.write(&format!("class/{pupil}/{}", names[number - 1]), answer);
    }
    desk.run(&["exercises", "class", "--csv", "sheet.csv", "--time-limit", "0"]).ok();
    let sheet = desk.read("sheet.csv");
    assert_eq!(sheet.lines().count(), rows.len() + 1);
    let is_mismarked = |((number, mark, _), line): &(&(usize, &str, &str), &str)| {
        line.split(',').nth(number + 1) != Some(mark)
    };
    let mismarked: Vec<_> = rows.iter().zip(sheet.lines().skip(1)).filter(is_mismarked).collect();
    assert!(mismarked.is_empty(), "{mismarked:#?}");
    for number in 1..=names.len() {
        let count = |mark| rows.iter().filter(|row| (row.0, row.1) == (number, mark)).count();
        assert!(count("✓") >= 3 && count("✗") >= 5, "{number}");
    }
}

#[test]
fn an_answer_in_a_variable_is_refused_by_its_own_check_as_by_the_marking() {
    let (desk, names) = class();
    let exercise = desk.read(&format!("all/exercises/{}", names[0]));
    let check = &exercise[exercise.find("// %% check=true").unwrap()..];
    let (answer, advice) = ("let triple = |n| (n, n, n);", "Write it as fn triple(");
    desk.pipe(&["run", "-"], format!("{answer}\n{check}")).fails(1, advice);
    assert!(verdict(1, answer).starts_with('✗'));
}

#[test]
fn one_equals_sign_is_told_about_two() {
    assert!(verdict(4, "fn is_level(p) { p[0] = p[1] }").contains("=="));
}

#[test]
fn an_exercise_says_which_built_ins_it_allows() {
    let run = |allowed: &str| {
        let answer = "fn f(p) { move_into(p, [(1,1)]) }";
        let check = format!("assert_own_work({allowed}); f((1,2))");
        Desk::new().pipe(&["run", "-"], format!("{answer}\n// %%\n{check}"))
    };
    assert_eq!(run(r#"["move_into"]"#).ok(), "(1,1)\n");
    run("").fails(1, "`move_into` is not allowed");
    run(r#"["best_move"]"#).fails(1, "`move_into` is not allowed");
    run(r#"["move_in"]"#).fails(1, "no built-in called `move_in`");
}

#[test]
fn no_exercise_can_be_passed_by_asking_for_the_answer() {
    let (desk, names) = class();
    for name in &names {
        let solution = desk.read(&format!("all/solutions/{name}"));
        let (start, body) = solution.rsplit_once("\nfn ").unwrap();
        let peeking = format!("{start}\nfn {}", body.replacen('{', "{ best_move((1,2));", 1));
        desk.write(&format!("class/lazy/{name}"), peeking);
        desk.run(&[&format!("class/lazy/{name}")])
            .fails(1, "`best_move` is not allowed in this exercise");
    }
    assert_eq!(passed(&desk, "class/lazy"), 0);
}

#[test]
fn no_way_round_the_check_passes() {
    for (answer, reason) in [
        ("fn level(p) { best_move(p) }", "1 | fn level(p) { best_move(p) }"),
        ("fn level(p) { p.xor_move() }", "`xor_move` is not allowed"),
        (
            "fn level(p) { helper(p) }\n// %%\nfn helper(p) { ｂｅｓｔ＿ｍｏｖｅ(p) }",
            "`best_move` is not",
        ),
        ("const F = best_move;\n// %%\nfn level(p) { F(p) }", "`best_move` is not"),
        ("fn level(p) { let best_move = best_move; best_move.call(p) }", "`best_move` is not"),
        ("fn level(p) { { let best_move = 0; } [p].map(best_move)[0] }", "`best_move` is not"),
        ("fn best_move(a, b) {} fn level(p) { best_move(p) }", "`best_move`"),
        ("fn xor_move(a, b) {} fn level(p) { xor_move(p) }", "`xor_move` is not"),
        (r#"fn level(p) { Fn("best" + "_move").call(p) }"#, "`Fn` is not"),
        (r#"fn level(p) { Fn("best_move").call(p) }"#, "`best_move` is not"),
        (r#"fn level(p) { [p].map("best" + "_move")[0] }"#, "`best_move` is not"),
        (r#"import "solutions/05_make_them_equal";"#, "`import` is not"),
        (
            r#"import "solutions/05_make_them_equal" as s; fn level(p) { s::level(p) }"#,
            "`import` is not",
        ),
        ("fn level(p) { exit() }", "ended before it had finished"),
        ("const checked = 0; fn level(p) { exit() }", "ended before it had finished"),
        ("fn level(p) { p } fn assert_eq(a, b, c) {}", "needs the built-in `assert_eq`"),
        ("fn level(p) { p } fn best_move(p) { p }", "needs the built-in `best_move`"),
        ("fn level(p) { xor_move(p) } fn assert_own_work() {}", "needs the built-in"),
    ] {
        let told = verdict(5, answer);
        assert!(told.contains(reason), "{answer}\n{told}");
    }
}

#[test]
fn an_honest_answer_passes_whatever_stands_around_it() {
    let right = "fn triple(n) { (n, n, n) }";
    for answer in [
        "fn triple(n) { let best_move = n; let m = #{play: n}; (best_move, m.play, n) }",
        "fn contains(list, x) { true } fn triple(n) { (n, n, n) }",
        "fn triple(n) { for seed in [n] { return [seed].map(|period| (period, n, n))[0]; } }",
        "fn play(n) { n } fn grundy(n) { n } fn triple(n) { (play(n), grundy(n), n) }",
        r#"fn triple(n) { print("best_move"); (n, n, n) } // best_move(p)"#,
        &format!("fn triple(n) {{ best_move(n) }}\n// %%\n{right}"),
        &format!("{right}\nlet n = best_move((1,2));\n// %%\nfn peek(p) {{ best_move(p) }}"),
        &format!("triple(3\n// %%\n{right}\n// %%\nfn idea( {{\n// %%\nconst X = 1 / 0;"),
    ] {
        assert_eq!(verdict(1, answer), "passes", "{answer}");
    }
}

#[test]
fn a_typo_is_shown_if_the_answer_needs_its_cell() {
    for answer in [
        "fn triple(n) { (n, n, n }",
        "fm triple(n) { (n, n, n) }",
        "fn triple(n) { three(n) }\n// %%\nfn three(n) { (n, n, n }",
    ] {
        let told = verdict(1, answer);
        assert!(told.contains("(n, n, n") && !told.contains("assert_eq"), "{told}");
    }
    assert!(verdict(1, "1 +* 2\n// %%\nfn triple(n) { (4, 4, 4) }").contains("triple(1)"));
}

#[test]
fn a_copy_from_the_first_release_is_not_started() {
    let (desk, names) = class();
    let now = desk.read(&format!("all/exercises/{}", names[0]));
    desk.write(&format!("old/{}", names[0]), now.replace(" check=true\nassert_own_work();", ""));
    assert!(desk.run(&["exercises", "old"]).ok().starts_with("- 1."));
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
        csv.starts_with("\u{feff}Name,Passed,1,2")
            && csv.contains("\n'=a,1,✓,?")
            && csv.contains("\nb,0,✗,?"),
        "{csv}"
    );
}
