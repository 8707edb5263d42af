use std::fmt::Write;

use miyama::{Cell, Lang};

use crate::support::{Notebook, cases, has_japanese};

fn mistakes() -> impl Iterator<Item = (String, &'static str)> {
    cases(include_str!("../cases/mistakes.tsv"))
        .map(|(code, expected)| (code.replace("\\n", "\n"), expected))
}

#[test]
fn each_mistake_gets_its_advice_or_just_works() {
    let wrong: Vec<String> = mistakes()
        .filter_map(|(code, expected)| {
            let result = Notebook::new().run(&code);
            let is_right = match (&result, expected.strip_prefix("= ")) {
                (Ok(output), Some(wanted)) => output == wanted,
                (Err(error), None) => {
                    error.line().is_some()
                        && format!("{} {}", error.message(), error.hint().unwrap_or(""))
                            .contains(expected)
                }
                _ => false,
            };
            (!is_right).then(|| {
                format!("{code}\nwanted: {expected}\n{}", result.unwrap_or_else(|e| e.to_string()))
            })
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn errors_read_as_recorded_in_both_languages() {
    for lang in [Lang::En, Lang::Ja] {
        let mut page = String::new();
        for (code, _) in mistakes() {
            let Err(error) = Notebook::speaking(lang).run(&code) else { continue };
            if lang == Lang::Ja && !code.starts_with("throw") {
                assert!(has_japanese(error.message()), "{error}");
            }
            writeln!(page, "{error}\n").unwrap();
        }
        insta::assert_snapshot!(format!("mistakes_{}", lang.tag()), page);
    }
}

#[test]
fn the_mark_sits_under_the_place_after_wide_and_rewritten_text() {
    let error = Notebook::new().error("let 山 = （１、２）; 山 == zz").to_string();
    let lines: Vec<&str> = error.lines().collect();
    assert_eq!(lines[2], "1 | let 山 = （１、２）; 山 == zz");
    assert_eq!(lines[3], "  |                            ^^");
}

#[test]
fn an_error_in_an_earlier_cells_function_shows_both_places() {
    let mut notebook = Notebook::new();
    let definition = Cell::new("fn shrink(p) {\n    p.take(0, 9)\n}").in_file("lesson.rhai", 10);
    notebook.session.run(&definition).unwrap();
    notebook.ok("let apply = |p| shrink(p);");
    let error = notebook.error("let p = (1,2);\napply(p)");
    assert_eq!(error.line(), Some(11));
    insta::assert_snapshot!(error.to_string());
}

#[test]
fn places_are_right_beyond_rhais_65_535_lines_and_columns() {
    let error = Notebook::new().error(&format!("{}zz", "1;\n".repeat(70_000)));
    assert_eq!(error.line(), Some(70_001));
    let error = Notebook::new().error(&format!("[{}zz]", "1,".repeat(70_000))).to_string();
    let lines: Vec<&str> = error.lines().collect();
    assert_eq!(lines[2].find("zz"), lines[3].find("^^"));
}
