//! A teacher's own lessons and exercises, from giving them out to the class's sheet.

use crate::support::{Desk, zip};

const DOUBLE: &str = "\
// %% [markdown]
// # Doubling
// %%
fn double(n) {
}
// %% model=true
fn double(n) { n + n } // the secret
// %% check=true
assert_own_work();
for n in 0..5 { assert_eq(double(n), 2 * n, `double(${n})`); }
// %%
double(21)
// %% [markdown] hint=true
// Add it to itself.
";
const SQUARE: &str = "// %%\nfn square(n) {}\n// %%\nassert_eq(square(3), 9);\n";
const LESSON: &str = "\
// %% [markdown]
// # Warming up
// %% error=true
1 / 0
// %%
:play 1 1
// %% model=true
print(\"the secret\");
// %%
let answer = 6 * 7; answer
";
const PACK: [(&str, &[u8]); 7] = [
    ("week 1/pack.json", br#"{"format": 1, "name": "week 1"}"#),
    ("week 1/exercises/2_double.rhai", DOUBLE.as_bytes()),
    ("week 1/exercises/10_square.rhai", SQUARE.as_bytes()),
    ("week 1/solutions/10_square.rhai", b"fn square(n) { n * n }"),
    ("week 1/warm_up.rhai", LESSON.as_bytes()),
    ("week 1/stones.png", b"\x89PNG"),
    ("week 1/marks.xlsx", b"PK"),
];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("pack.zip", zip(&PACK));
    for (path, bytes) in PACK {
        desk.write(path, bytes);
    }
    desk
}

#[test]
fn a_pack_is_given_out_without_its_answers() {
    for pack in ["pack.zip", "week 1"] {
        let desk = desk();
        let told = desk.run(&["init", "me", "--from", pack]).ok();
        assert!(told.contains("Wrote 4 files") && told.contains("miyama exercises me --from"));
        assert!(!desk.read("me/exercises/2_double.rhai").contains("secret"));
        let stamp = r#"// miyama: {"stamp":{"exercise":"packs/week 1/exercises/10_square"}}"#;
        assert_eq!(desk.read("me/exercises/10_square.rhai"), format!("{stamp}\n{SQUARE}"));
        assert!(desk.0.path().join("me/stones.png").exists());

        let progress = || desk.run(&["exercises", "me", "--from", pack, "--hint"]).ok();
        assert!(progress().starts_with("- Doubling\n- 10_square\n"), "{}", progress());
        assert!(progress().contains("Add it to itself."));
        desk.write("me/exercises/2_double.rhai", "fn double(n) { n * 2 }");
        assert!(progress().contains("1 of 2 pass"));
    }
}

#[test]
fn a_pack_goes_through_jupyter() {
    let desk = desk();
    desk.run(&["init", "notebooks", "--from", "pack.zip", "--notebooks", "--solutions"]).ok();
    desk.run(&["init", "me", "--from", "notebooks"]).ok();
    let notebook = desk.read("me/exercises/2_double.ipynb");
    assert!(notebook.contains("\"check\": true") && !notebook.contains("secret"));
    desk.write("me/exercises/2_double.ipynb", notebook.replace("double(n) {", "double(n) { 2 * n"));
    assert!(desk.run(&["exercises", "me", "--from", "notebooks"]).ok().starts_with("✓ Doubling"));
}

#[test]
fn a_class_is_marked_by_the_packs_check_with_nothing_unpacked() {
    let (right, wrong) = (b"fn double(n) { 2 * n }", b"fn double(n) { n * n }");
    let unchecked = DOUBLE.replace("assert_eq", "//").replace("n + n", "n * n");
    let backup = zip(&[
        ("miyama.json", br#"{"nickname": "fox"}"#),
        ("exercises/01_first_position.rhai", b""),
        ("notebooks/lib.rhai", b"fn times(a, b) { a * b }"),
        ("packs/week 1/exercises/2_double.rhai", right),
        ("packs/week 1/exercises/10_square.rhai", br#"import "lib"; fn square(n) { times(n, n) }"#),
    ]);
    let desk = desk();
    desk.write(
        "class.zip",
        zip(&[
            ("Aoi/work.zip", &backup),
            ("Ben/nim/exercises/2_double.rhai", wrong),
            ("Ben/nim/exercises/10_square.rhai", SQUARE.as_bytes()),
            ("Cho/my 2_double.rhai", unchecked.as_bytes()),
            ("Dai - 2_double.rhai", right),
            ("Emi/notes.rhai", b"1 + 1"),
        ]),
    );
    let run = desk.run(&["exercises", "class.zip", "--from", "pack.zip", "--csv", "sheet.csv"]);
    let expected = "\u{feff}Name,Passed,2,10,Handed in as\n\
                    Aoi,2,✓,✓,fox\n\
                    Ben,0,✗,-,\n\
                    Cho,0,✗,?,\n\
                    Dai,1,✓,?,Dai - 2_double.rhai\n\
                    Emi,0,?,?,\n";
    assert_eq!(desk.read("sheet.csv"), expected, "{run:?}");
    assert!(run.out.contains("Exercise 2, 2 of the class: Ben, Cho"), "{}", run.out);
    assert!(run.err.contains("class.zip/Emi/notes.rhai is left out"), "{}", run.err);
}

#[test]
fn an_exercise_from_a_pack_that_was_not_named_is_pointed_out() {
    let desk = desk();
    desk.run(&["init", "me", "--from", "pack.zip"]).ok();
    desk.run(&["exercises", "me"]).fails(2, "--from");
    desk.run(&["init", "me"]).ok();
    let run = desk.run(&["exercises", "me"]);
    assert!(run.err.contains("me/exercises/2_double.rhai is left out") && run.status == 0);
}

#[test]
fn a_teacher_is_warned_of_an_exercise_that_cannot_work() {
    for (exercise, warning) in [
        ("// %% [markdown]\n// Think.", "has no check"),
        ("fn f() {}\n// %%\nf() == ()", "passes before anything is written"),
        (&DOUBLE.replace("n + n", "n + 1"), "Got 1, but expected 0"),
    ] {
        let run =
            Desk::new().write("p/exercises/a.rhai", exercise).run(&["init", "me", "--from", "p"]);
        assert!(run.status == 0 && run.err.contains(warning), "{run:?}");
    }
    let desk = Desk::new();
    desk.write("not.zip", "PK").write("p/essay.txt", "");
    desk.run(&["init", "me", "--from", "not.zip"]).fails(2, "not a zip");
    desk.run(&["init", "me", "--from", "p"]).fails(2, "no scripts");
    desk.run(&["init", "me", "--from", "gone"]).fails(2, "cannot read gone");
}

#[test]
fn a_zip_cannot_write_outside_the_folder() {
    let desk = Desk::new();
    let outside = desk.0.path().join("absolute.rhai").display().to_string();
    desk.write("p.zip", zip(&[("a.rhai", b"1"), ("../up.rhai", b"1"), (&outside, b"1")]));
    assert!(desk.run(&["init", "me", "--from", "p.zip"]).ok().contains("Wrote 1 file"));
}

#[test]
fn any_script_can_be_stepped_through() {
    let desk = desk();
    let run = desk.run(&["report", "week 1/warm_up.rhai"]);
    assert_eq!(run.status, 0, "{run:?}");
    assert!(run.out.contains("Warming up") && run.out.contains("\n42\n"), "{}", run.out);
    assert!(!run.out.contains("secret") && run.out.contains(":report week 1/warm_up.rhai"));
    let tour = desk.pipe(&[], ":report \"week 1/warm_up.rhai\"\nanswer + 1\n");
    assert!(tour.out.contains("Warming up") && tour.out.ends_with("43\n"), "{tour:?}");
    desk.run(&["report", "gone.rhai"]).fails(2, "cannot read gone.rhai");
}

#[test]
fn an_export_says_that_it_holds_a_model_answer_and_replaces_no_import() {
    let desk = desk();
    let run = desk.run(&["export", "week 1/exercises/2_double.rhai", "-o", "a.html"]);
    assert!(run.status == 0 && run.err.contains("holds a model answer"), "{run:?}");
    desk.write("main.rhai", r#"import "lib" as lib;"#).write("lib.rhai", "fn one() { 1 }");
    desk.run(&["export", "main.rhai", "-o", "lib.rhai"]).fails(2, "is a part of main.rhai");
    assert_eq!(desk.read("lib.rhai"), "fn one() { 1 }");
}
