//! `miyama export`: a page to hand in, and conversions that lose nothing without a word.

use std::io::Cursor;

use base64::Engine;
use image::{GenericImageView, ImageFormat, RgbImage};
use serde_json::{Value, json};

use crate::support::Desk;

fn json_in(desk: &Desk, file: &str) -> Value {
    serde_json::from_str(&desk.read(file)).unwrap()
}

fn from_jupyter() -> Value {
    json!({
        "nbformat": 4, "nbformat_minor": 7,
        "metadata": {
            "authors": [{"name": "きつね"}],
            "kernelspec": {"name": "miyama", "display_name": "Nim", "language": "rhai"},
            "language_info": {"name": "rhai"},
        },
        "cells": [
            {"cell_type": "markdown", "id": "intro", "metadata": {"tags": ["x"]},
             "source": ["2*3*4 ![](attachment:a.png)"],
             "attachments": {"a.png": {"image/png": "AAAA"}, "b.txt": {"text/plain": "b"}}},
            {"cell_type": "code", "id": "cell-1", "metadata": {"jupyter": {"source_hidden": true}},
             "source": ["let n = 1;"], "outputs": [], "execution_count": 1},
            {"cell_type": "quiz", "id": "q", "metadata": {}, "answers": [1, 2]},
            {"cell_type": "raw", "id": "r", "metadata": {"format": "text/latex"}, "source": ["x"]},
        ],
    })
}

#[test]
fn a_notebook_keeps_all_that_miyama_has_no_use_for() {
    let desk = Desk::new();
    desk.write("a.ipynb", from_jupyter().to_string());
    for out in ["b.ipynb", "a.ipynb"] {
        desk.run(&["export", "a.ipynb", "-o", out]).ok();
        assert_eq!(json_in(&desk, out), from_jupyter());
    }
}

#[test]
fn a_script_names_what_it_leaves_out_and_keeps_the_photo() {
    let desk = Desk::new();
    desk.write("a.ipynb", from_jupyter().to_string());
    let warning = desk.run(&["export", "a.ipynb", "-o", "a.rhai"]).fails(0, "leaves out").err;
    for item in ["(authors)", "cell 1 (tags)", "attachment b.txt", "type quiz", "cell 4 (format)"] {
        assert!(warning.contains(item), "{warning}");
    }
    desk.run(&["export", "a.rhai", "-o", "b.ipynb"]).ok();
    let note = &json_in(&desk, "b.ipynb")["cells"][0];
    assert_eq!(note["attachments"], json!({"a.png": {"image/png": "AAAA"}}));
    assert_eq!(note["source"], json!(["2\\*3\\*4 ![](attachment:a.png)"]));
    desk.run(&["export", "b.ipynb", "-o", "b.rhai"]).ok();
    assert_eq!(desk.read("b.rhai"), desk.read("a.rhai"));
}

#[test]
fn replacing_other_work_keeps_a_copy_and_says_so() {
    let desk = Desk::new();
    desk.write("new.rhai", "1");
    for (old, copy) in [("// mine", "old.rhai.bak"), ("// more", "old.rhai.bak2")] {
        let said = desk.write("old.rhai", old).run(&["export", "new.rhai", "-o", "old.rhai"]).ok();
        assert!(said.contains(copy), "{said}");
        assert_eq!([desk.read(copy), desk.read("old.rhai")], [old, "// %%\n1\n"]);
    }
    assert_eq!(desk.run(&["export", "new.rhai", "-o", "old.rhai"]).ok(), "");
}

#[test]
fn a_notebook_that_was_edited_in_jupyter_is_kept_too() {
    let desk = Desk::new();
    let export = || desk.run(&["export", "a.rhai", "-o", "a.ipynb"]).ok();
    desk.write("a.rhai", "// %% [markdown]\n// My guess\n// %%\nrandom(1, 1000000)");
    assert_eq!([export(), export()], ["", ""]);
    let edited = desk.read("a.ipynb").replace("My guess", "My proof");
    desk.write("a.ipynb", &edited);
    assert!(export().contains("a.ipynb.bak"));
    assert_eq!(desk.read("a.ipynb.bak"), edited);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let page = desk.write("a.rhai", "1").write("a.html", "").0.path().join("a.html");
    std::fs::set_permissions(&page, PermissionsExt::from_mode(0o640)).unwrap();
    desk.run(&["export", "a.rhai", "-o", "a.html"]).ok();
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_page_has_a_title_and_can_leave_out_the_code() {
    let desk = Desk::new();
    desk.write("coins.rhai", "// %% hide=true\n20 + 22\n// %%\n50 + 5");
    desk.run(&["export", "coins.rhai", "-o", "a.html"]).ok();
    let page = desk.read("a.html");
    assert!(page.contains("<h1>coins</h1>"));
    assert!(page.contains("<summary>Code</summary><pre class=\"code\">20 + 22"));
    desk.run(&["export", "coins.rhai", "-o", "a.html", "--no-code"]).ok();
    let page = desk.read("a.html");
    assert!(page.contains(">42<") && page.contains(">55<") && !page.contains("<pre class=\"code"));
    desk.run(&["export", "coins.rhai", "-o", "b.rhai", "--no-code"]).fails(2, ".html or .ipynb");

    let report = |flags: &[&str]| desk.run(&[&["report", "1"], flags].concat()).ok();
    assert!(
        report(&[]).contains("draw((3,5,7))") && !report(&["--no-code"]).contains("draw((3,5,7))")
    );
}

#[test]
fn a_mistake_that_is_kept_on_purpose_stops_nothing() {
    let desk = Desk::new();
    desk.write("a.rhai", "// %% error=true\n1 +\n// %%\nfn f() { 7 } f()");
    assert_eq!(desk.run(&["a.rhai"]).fails(0, "ends too early").out, "7\n");
    assert_eq!(desk.pipe(&[], ":load a.rhai\n").fails(0, "ends too early").out, "7\n");
    assert_eq!(desk.run(&["eval", "import \"a\" as a; a::f()"]).ok(), "7\n");
    desk.run(&["export", "a.rhai", "-o", "a.ipynb"]).ok();
    assert_eq!(
        json_in(&desk, "a.ipynb")["cells"][0]["metadata"]["tags"],
        json!(["raises-exception"])
    );
}

#[test]
fn a_photo_beside_the_script_is_scaled_down_and_travels() {
    let mut jpeg = Vec::new();
    RgbImage::new(2560, 640).write_to(&mut Cursor::new(&mut jpeg), ImageFormat::Jpeg).unwrap();
    let desk = Desk::new();
    desk.write("work/my 石.jpg", &jpeg)
        .write("secret.jpg", &jpeg)
        .write("work/cut.png", "\u{89}PNG");
    desk.write("work/a.rhai", "// %% [markdown]\n// ![stones](my%20石.jpg)");
    for out in ["a.rhai", "a.ipynb"] {
        desk.run(&["export", "work/a.rhai", "-o", out]).ok();
        desk.run(&["export", out, "-o", "a.html"]).ok();
        let page = desk.read("a.html");
        let data = page.split_once("data:image/jpeg;base64,").unwrap().1.split('"').next().unwrap();
        let bytes = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
        assert_eq!(image::load_from_memory(&bytes).unwrap().dimensions(), (1280, 320));
    }
    assert_eq!(json_in(&desk, "a.ipynb")["cells"][0]["source"][0], "![stones](attachment:photo-1)");

    for (note, cause) in [
        ("![](gone.jpg)", "no such file"),
        ("![](../secret.jpg)", "out of the script's folder"),
        ("![](cut.png)", "not a whole JPEG"),
        ("![](https://example.invalid/a.png)", "on another site"),
        ("$\\nosuch$", "`\\nosuch`"),
    ] {
        desk.write("work/b.rhai", format!("// %% [markdown]\n// {note}"));
        desk.run(&["export", "work/b.rhai", "-o", "b.html"]).fails(0, cause);
        assert!(!desk.read("b.html").contains("<img"));
    }
}

#[test]
fn a_very_wide_table_goes_on_below_itself_with_the_names_of_its_rows() {
    let desk = Desk::new();
    desk.write("a.rhai", "let row = [\"g\"]; for i in 0..60 { row.push(1000 + i); } table([row])");
    desk.run(&["export", "a.rhai", "-o", "a.html"]).ok();
    let page = desk.read("a.html");
    assert_eq!([page.matches("<table").count(), page.matches(">g</td>").count()], [6, 6]);
    assert!((1000..1060).all(|number| page.matches(&format!(">{number}</td>")).count() == 1));
}

#[test]
fn a_backup_from_the_browser_is_marked_as_a_pupils_folder() {
    let desk = Desk::new();
    let script = "// miyama: {\"backup\":{\"id\":\"a\"}}\n// %%\nfn triple(n) { (n, n, n) }";
    desk.write("fox/exercises/01_first_position.rhai", script).write("fox/miyama.json", "{}");
    assert!(desk.run(&["exercises", "fox"]).ok().starts_with("✓ 1."));
}

#[test]
fn an_answer_is_folded_and_words_about_code_go_with_the_code() {
    let script = "// %% [markdown] about_code=true\n// How to read it\n// %%\n1 + 1\n\
                  // %% [markdown] answer=true\n// Two\n";
    let desk = Desk::new();
    desk.write("s.rhai", script);
    desk.run(&["export", "s.rhai", "-o", "s.ipynb"]).ok();
    desk.run(&["export", "s.ipynb", "-o", "back.rhai"]);
    assert_eq!(desk.read("back.rhai"), script);
    desk.run(&["export", "s.rhai", "-o", "with.html"]).ok();
    desk.run(&["export", "s.rhai", "-o", "without.html", "--no-code"]).ok();
    let (with, without) = (desk.read("with.html"), desk.read("without.html"));
    assert!(with.contains("How to read it") && !without.contains("How to read it"));
    assert!(without.contains("<summary>Answer</summary><p>Two</p>"));
}

#[test]
fn a_result_with_a_picture_keeps_its_words_in_a_notebook() {
    let desk = Desk::new();
    desk.write("a.rhai", "// %%\nsolve(subtraction([1, 2]), 2)\n// %%\ngrid(3, 3, |a, b| a == b)");
    desk.run(&["export", "a.rhai", "-o", "a.ipynb"]).ok();
    let cells = &json_in(&desk, "a.ipynb")["cells"];
    let [solved, grid] = [0, 1].map(|cell| &cells[cell]["outputs"][0]["data"]);
    let html = solved["text/html"].as_str().unwrap();
    let first_line = solved["text/plain"].as_str().unwrap().lines().next().unwrap();
    assert!(html.contains(first_line) && html.contains("<img") && !html.contains("<svg"), "{html}");
    assert!(solved["image/svg+xml"].is_null() && grid["image/svg+xml"].is_string());
}

#[test]
fn an_svg_and_the_rewording_for_jupyter_come_back_as_they_were() {
    let script = "// %% [markdown]\n// 形**「必勝型」**は[^1] ![](attachment:a.svg)\n//\n\
                  // [attachment:a.svg]: data:image/svg+xml;base64,AAAA\n";
    let desk = Desk::new();
    desk.write("a.rhai", script).run(&["export", "a.rhai", "-o", "a.ipynb"]).ok();
    assert!(desk.read("a.ipynb").contains("<sup>[1]</sup> ![](data:image/svg+xml;base64,AAAA)"));
    desk.run(&["export", "a.ipynb", "-o", "b.rhai"]).ok();
    assert_eq!(desk.read("b.rhai"), script);
}

#[test]
fn a_cell_id_that_nbformat_forbids_is_replaced() {
    let cell = |id: &str| json!({"cell_type": "raw", "id": id, "source": ""});
    let cells = ["a_B-1", "", "a b", "山", &"x".repeat(65)].map(cell);
    let desk = Desk::new();
    desk.write("a.ipynb", json!({"cells": cells}).to_string());
    desk.run(&["export", "a.ipynb", "-o", "b.ipynb"]).ok();
    let cells = &json_in(&desk, "b.ipynb")["cells"];
    let ids = [0, 1, 2, 3, 4].map(|cell| cells[cell]["id"].as_str().unwrap());
    assert_eq!(ids, ["a_B-1", "cell-1", "cell-2", "cell-3", "cell-4"]);
}

#[test]
fn a_notebook_names_the_imports_that_it_leaves_out() {
    let desk = Desk::new();
    desk.write("rules.rhai", "const N = 1;").write("a.rhai", "import \"rules\" as r; r::N");
    desk.run(&["export", "a.rhai", "-o", "a.ipynb"]).fails(0, "leaves out what it imports: rules");
}

#[test]
fn a_paper_without_code_quotes_none() {
    let script = "// %%\nprove(|secret| secret.to_string().len() > 0)\n\
                  // %%\nsolve(take_at_most(2), 1)\n";
    let desk = Desk::new();
    desk.write("s.rhai", script);
    desk.run(&["export", "s.rhai", "-o", "with.html"]).ok();
    desk.run(&["export", "s.rhai", "-o", "without.html", "--no-code"]).ok();
    let with = [desk.read("with.html"), desk.run(&["report", "s.rhai"]).ok()];
    let without = [desk.read("without.html"), desk.run(&["report", "s.rhai", "--no-code"]).ok()];
    for (with, without) in with.iter().zip(&without) {
        for code in ["s.rhai:", "to_string()", "^^", "As code"] {
            assert!(with.contains(code) && !without.contains(code), "{code}: {without}");
        }
        for words in ["Unknown: ", "A plain check found", "Why it is true"] {
            assert!(without.contains(words), "{words}: {without}");
        }
    }

    desk.write("slip.rhai", "// %% error=true\nlet hidden = 1 / 0;\n");
    desk.run(&["export", "slip.rhai", "-o", "slip.html", "--no-code"]).ok();
    let page = desk.read("slip.html");
    assert!(page.contains("<pre class=\"error\">") && !page.contains("let hidden"), "{page}");
}

#[test]
fn a_printed_verdict_and_a_jupyter_notebook_leave_the_code_out_too() {
    let desk = Desk::new();
    desk.write("s.rhai", "let v = solve(take_at_most(3), 1);\nprint(v);\nshow(v);\nv");
    for file in ["s.ipynb", "s.html"] {
        desk.run(&["export", "s.rhai", "-o", file]).ok();
        assert!(desk.read(file).contains("As code"), "{file}");
        desk.run(&["export", "s.rhai", "-o", file, "--no-code"]).ok();
        let paper = desk.read(file);
        assert!(paper.contains("a multiple of 4") && !paper.contains("As code"), "{paper}");
    }
    let report = desk.run(&["report", "s.rhai", "--no-code"]).ok();
    assert!(report.contains("a multiple of 4") && !report.contains("As code"), "{report}");
}
