use miyama::Cell;
use serde_json::{Value, json};

use crate::support::{Desk, Notebook};

fn notebook(kernel: &str, cells: &[(&str, &str)]) -> String {
    let cell = |(kind, source): &(&str, &str)| json!({"cell_type": kind, "metadata": {}, "source": source});
    let cells: Vec<Value> = cells.iter().map(cell).collect();
    json!({"cells": cells, "metadata": {"kernelspec": {"name": kernel}}, "nbformat": 4}).to_string()
}

fn cells(ipynb: &str) -> Vec<(String, String)> {
    let cell = |cell: &Value| {
        let source = cell["source"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        (cell["cell_type"].as_str().unwrap().to_owned(), source.collect())
    };
    serde_json::from_str::<Value>(ipynb).unwrap()["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(cell)
        .collect()
}

#[test]
fn a_round_trip_loses_no_cell() {
    let original = [
        ("markdown", "# 山\n\n%% not a marker\n\\%% nor this\n    indented"),
        ("code", ""),
        ("code", "`a\n// %%\nb`"),
        ("raw", "raw text"),
        ("code", ":play"),
        ("markdown", ""),
        ("code", "1 +"),
    ];
    let desk = Desk::new();
    desk.write("a.ipynb", notebook("miyama", &original))
        .run(&["export", "a.ipynb", "-o", "b.rhai"])
        .ok();
    desk.run(&["export", "b.rhai", "-o", "c.ipynb"]).fails(0, "ends too early");
    assert_eq!(
        cells(&desk.read("c.ipynb")),
        original.map(|(kind, text)| (kind.to_owned(), text.to_owned()))
    );
}

#[test]
fn a_lesson_comes_back_from_a_notebook_as_it_was() {
    let desk = Desk::new();
    desk.run(&["init", "."]).ok();
    for script in ["report/08_1_8_9_induction.rhai", "exercises/01_first_position.rhai"] {
        desk.run(&["export", script, "-o", "a.ipynb"]);
        desk.run(&["export", "a.ipynb", "-o", "a.rhai"]).fails(0, "leaves out the outputs.");
        assert_eq!(desk.read("a.rhai"), desk.read(script));
        assert_eq!(desk.run(&["a.ipynb"]).out, desk.run(&[script]).out);
    }
}

#[test]
fn notebooks_are_checked_entered_and_marked() {
    let desk = Desk::new();
    let cells = [("code", ":play"), ("code", "fn strategy(p) {\n p.take(0, 1) }")];
    desk.write("class/a.ipynb", notebook("miyama", &cells));
    desk.run(&["check", "class/a.ipynb"]).fails(1, "a.ipynb[2]:2");
    assert!(desk.run(&["tournament", "class", "father"]).ok().contains("a forfeited"));

    desk.run(&["init", "pupil", "--notebooks", "--lang", "ja"]).ok();
    let first = "pupil/exercises/01_first_position.ipynb";
    assert!(!desk.read(first).contains("A first position"));
    desk.write(first, desk.read(first).replace("// Write your answer here.", "(n, n, n) //"));
    assert!(desk.run(&["exercises", "pupil"]).ok().starts_with("✓ 1. A first position\n- 2."));
}

#[test]
fn a_bad_notebook_is_refused_with_the_cause_and_the_old_file_stays() {
    let desk = Desk::new();
    desk.write("old.rhai", "// mine");
    for (text, cause) in [
        (notebook("python3", &[]), "for the kernel python3"),
        (notebook("miyama", &[])[..20].to_owned(), "stops before its end"),
        ("{\n<<<<<<<\n}".to_owned(), "line 2 is not valid JSON"),
        ("[]".to_owned(), "no list of cells"),
        (r#"{"nbformat": 3}"#.to_owned(), "format 3"),
        (r#"{"cells": [{"cell_type": "code"}]}"#.to_owned(), "cell 1 lacks"),
    ] {
        desk.write("a.ipynb", text).run(&["export", "a.ipynb", "-o", "old.rhai"]).fails(2, cause);
    }
    desk.run(&["export", "old.rhai", "-o", "a.pdf"]).fails(2, ".ipynb, .html or .rhai");
    assert_eq!(desk.read("old.rhai"), "// mine");
}

#[test]
fn a_users_text_stays_text_in_a_page() {
    let script = r#"// %% [markdown]
// # <script>a</script>
// <img src=x onerror=b> [c](javascript:d) ![e](https://example.invalid/f.png)
// %%
const T = "<script>\"";
print(T); show(table([T], [[T]])); show(plot([1], #{title: T, x: T})); show(grid(0, |a, b| T, #{y: T})); throw T"#;
    let desk = Desk::new();
    desk.write("a.rhai", script).run(&["export", "a.rhai", "-o", "a.html"]);
    let page = desk.read("a.html");
    assert!(
        ["<script", "<img", "javascript:", "example.invalid"].iter().all(|bad| !page.contains(bad)),
        "{page}"
    );
    assert!(page.matches("&lt;script&gt;").count() > 8 && page.matches("<svg").count() == 2);
}

#[test]
fn pictures_read_as_recorded_and_stay_small() {
    let mut notebook = Notebook::new();
    let small = [
        "draw(0, 6, 31)",
        "tree((2,1), 3)",
        "grid(1..=3, |m, n| m - n, #{title: \"差\"})",
        "plot([[0.5, -2], [2, 7]])",
        "grid(2..=5, 1, |a, b| a * b)",
        "plot(#{up: [0, 1, 2], down: [2, 1, 0]}, #{lines: true})",
        "tree((2,1), 1, #{mark: true})",
    ];
    insta::assert_snapshot!(small.map(|code| notebook.ok(code)).join("\n\n"));
    for (code, note) in [
        ("let h = []; h.pad(1000, 9223372036854775807); draw(h)", "974 more"),
        ("tree((9223372036854775807, 5), 9223372036854775807)", "more"),
        ("grid(9223372036854775807, |a, b| a == b)", "Drawn up to 255"),
        ("grid(255, |a, b| (a * 7919 + b * b * 31) % 101)", "crispEdges"),
        ("grid(-5..=9223372036854775807, 2, |a, b| a)", "a: Drawn up to 250"),
        (
            "let a = []; for i in 0..50000 { a.push(i * i % 1009); } plot(a, #{lines: true})",
            "50,000 points",
        ),
        ("let a = []; for i in 0..50000 { a.push(i * i % 1009); } plot(a)", "50,000 points"),
        ("plot([9223372036854775807, 9223372036854775807])", "e18"),
    ] {
        let view = notebook.session.run(&Cell::new(code)).unwrap().unwrap();
        let svg = view.svg().unwrap();
        assert!(
            svg.contains(note) && svg.len() < 600_000 && !svg.contains("NaN"),
            "{code}: {}",
            svg.len()
        );
    }
}

#[test]
fn a_large_grid_is_an_image_of_the_right_squares() {
    let code = "grid(99, 69, |a, b| (b == 1 && a < 3) || (b == 4 && a == 1))";
    let view = Notebook::new().session.run(&Cell::new(code)).unwrap().unwrap();
    assert!(view.svg().unwrap().contains(r#"d="M0 .5m0 1h3m-2 3h1""#));
    assert!(view.to_string().ends_with("a: Drawn up to 63, of 99.\nb: Drawn up to 63, of 69."));
}

#[test]
fn a_picture_names_what_is_wrong_with_its_options() {
    for (code, cause) in [
        ("tree((1,2), 1, #{marks: true})", "no option `marks`"),
        ("plot([1], #{lines: 1})", "true or false"),
        ("plot(#{a: 1})", "needs an array"),
        ("plot(#{a: []})", "nothing to plot"),
        ("let m = #{}; for i in 0..9 { m[`${i}`] = [i]; } plot(m)", "limit is 8 series"),
        ("grid(1, 2..2, |a, b| a)", "no number in this range"),
    ] {
        let error = Notebook::new().error(code).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_entry_cannot_read_the_winner_off_a_tree() {
    let desk = Desk::new();
    desk.write("a.rhai", "fn strategy(p) { tree(p, 0, #{mark: true}); moves(p)[0] }");
    desk.write("b.rhai", "fn strategy(p) { tree(p, 0); moves(p)[0] }");
    let table = desk.run(&["tournament", "a.rhai", "b.rhai"]).ok();
    assert!(table.contains("a forfeited") && !table.contains("b forfeited"), "{table}");
}

#[test]
fn the_kernel_is_installed_where_jupyter_looks() {
    let desk = Desk::new();
    desk.run(&["kernel", "install", "--prefix", "env", "--lang", "en"]).ok();
    let spec: Value =
        serde_json::from_str(&desk.read("env/share/jupyter/kernels/miyama/kernel.json")).unwrap();
    assert_eq!(
        [&spec["language"], &spec["interrupt_mode"], &spec["argv"][1]],
        ["rhai", "message", "--lang=en"]
    );
    if cfg!(target_os = "linux") {
        desk.run(&["kernel", "install"]).ok();
        assert!(
            desk.read(".local/share/jupyter/kernels/miyama/kernel.json")
                .contains("{connection_file}")
        );
    }
}
