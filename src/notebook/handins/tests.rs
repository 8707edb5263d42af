//! Hand-ins in the shapes that schools deliver.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::json;

use super::{File, answers, strategies};
use crate::notebook::lessons;
use crate::notebook::pack::Pack;
use crate::view::Text;

const STRATEGY: &str = "fn strategy(p) { moves(p)[0] }";

/// Each path is what was given, a colon, and the path inside that.
fn files(all: &[(&str, &str)]) -> Vec<File> {
    let file = |(path, text): &(&str, &str)| {
        let (given, inside) = path.split_once(':').unwrap_or((path, ""));
        File::new(given, inside, || Ok((*text).to_owned()))
    };
    all.iter().map(file).collect()
}

fn link(name: &str, text: &str) -> String {
    let json = json!({"name": name, "text": text}).to_string();
    let code = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 9));
    format!("https://school.example/nim/#share=1.{code}")
}

fn signed(nickname: &str, code: &str) -> String {
    format!("// miyama: {}\n{code}", json!({ "nickname": nickname }))
}

/// Each entry's name and path, and then what is left out and why.
fn entered(all: &[(&str, &str)]) -> Vec<String> {
    let (entries, left_out) = strategies(files(all));
    let entries = entries.iter().map(|entry| format!("{} = {}", entry.name, entry.path));
    entries.chain(left_out.iter().map(|one| format!("{}: {}", one.what, one.why.en))).collect()
}

fn names(paths: &[&str]) -> Vec<String> {
    let all: Vec<_> = paths.iter().map(|path| (*path, STRATEGY)).collect();
    strategies(files(&all)).0.into_iter().map(|entry| entry.name).collect()
}

#[test]
fn a_pupil_is_named_by_what_sets_their_file_apart() {
    for (paths, expected) in [
        (&["entries:fox.rhai", "entries:owl.rhai"][..], &["fox", "owl"][..]),
        (&["entries:fox.rhai"], &["fox"]),
        (&["all.zip:entries/fox.rhai", "all.zip:entries/owl.rhai"], &["fox", "owl"]),
        (&["a/fox.rhai", "b/fox.rhai", "b/owl.rhai"], &["a/fox", "b/fox", "owl"]),
        (&["aoi/strategies/template.rhai", "ben/template.rhai"], &["aoi", "ben"]),
        (&["aoi.zip:nim/strategies/template.rhai", "ben.zip:mine.rhai"], &["aoi", "ben"]),
        (
            &["c.zip:Files/Aoi/Nim/Version 1/template.rhai", "c.zip:Files/Ben.zip/template.rhai"],
            &["Aoi", "Ben"],
        ),
        (
            &["y:1A/aoi/template.rhai", "y:1A/ben/template.rhai", "y:1B/aoi/template.rhai"],
            &["1A/aoi", "1A/ben", "1B"],
        ),
        (&["class:fox.rhai", "class:aoi/template.rhai"], &["fox", "aoi"]),
    ] {
        assert_eq!(names(paths), expected, "{paths:?}");
    }
}

#[test]
fn a_nickname_comes_before_any_other_name() {
    let all = [
        ("c:aoi/template.rhai", &*signed("きつね", STRATEGY)),
        ("c:ben.zip/miyama.json", r#"{"nickname": " owl\n"}"#),
        ("c:ben.zip/strategies/template.rhai", STRATEGY),
        ("c:cho.zip/miyama.json", r#"{"nickname": null}"#),
        ("c:cho.zip/notebooks/idea.rhai", STRATEGY),
        ("", &link("My notebook", &signed("cat", STRATEGY))),
    ];
    let names: Vec<_> = strategies(files(&all)).0.into_iter().map(|entry| entry.name).collect();
    assert_eq!(names, ["きつね", "owl", "cho", "cat"]);
}

#[test]
fn a_work_zip_enters_its_strategy_and_not_its_exercises() {
    let example = lessons::find("strategies", "twins").unwrap().text;
    let all = entered(&[
        ("fox.zip:exercises/06_two_heap_strategy.rhai", STRATEGY),
        ("fox.zip:notebooks/idea.rhai", STRATEGY),
        ("fox.zip:notebooks/sums.rhai", "1 + 1"),
        ("fox.zip:strategies/template.rhai", STRATEGY),
        ("fox.zip:strategies/twins.rhai", example),
        ("owl.zip:exercises/06_two_heap_strategy.rhai", STRATEGY),
        ("owl.zip:strategies/twins.rhai", example),
    ]);
    assert_eq!(all.len(), 3, "{all:?}");
    assert_eq!(all[0], "fox = fox.zip/strategies/template.rhai");
    assert!(all[1].starts_with("owl.zip: It holds no strategy"));
    assert!(all[2].starts_with("fox.zip/notebooks/idea.rhai: Each pupil enters one"));
}

#[test]
fn links_are_found_in_mail_and_in_a_schools_pages() {
    let [fox, owl, cat] = ["fox", "owl", "cat"].map(|name| link(name, STRATEGY));
    let (start, end) = fox.split_at(60);
    let mail = format!("Here:{start}\r\n{end}\nThanks\n({})。{cat}{cat}", owl.replace('#', "%23"));
    assert_eq!(entered(&[("", &mail)]), ["fox = fox", "owl = owl", "cat = cat"]);
    let page = format!("<a href=\"{fox}\">{fox}</a>");
    let all = entered(&[("c:aoi/text.html", &page), ("c:ben/link.txt", &owl)]);
    assert_eq!(all, ["aoi = c/aoi/text.html/fox", "ben = c/ben/link.txt/owl"]);
}

#[test]
fn whatever_is_left_out_has_its_reason() {
    let whole = link("fox", STRATEGY);
    for (path, text, reason) in [
        ("", "https://a.example/?lang=en&open=strategies/template", "holds no work"),
        ("", "https://a.example/?notebook=12ab", "holds no work"),
        ("", &whole[..whole.len() - 9], "cut off"),
        ("", "https://a.example/#share=2.AAAA", "newer"),
        ("", "#share=", "cut off"),
        ("", "Good morning", "no share link"),
        ("c:aoi/fox.rhai.txt", STRATEGY, "added .txt"),
        ("c:aoi/photo.jpg", "", "ends in .rhai"),
        ("fox.zip:miyama.json", "{}", "No work"),
    ] {
        let all = entered(&[(path, text)]);
        assert!(all.len() == 1 && all[0].contains(reason), "{path} {text}: {all:?}");
    }
}

/// Each pupil's name and the numbers of the exercises that they have, and then what is left out.
fn sheet(all: &[(&str, &str)]) -> Vec<String> {
    let (pupils, left_out) = answers(files(all), &Pack::built_in().exercises(), &Text::same(""));
    let rows = pupils.iter().map(|pupil| {
        let numbers = (1..).zip(&pupil.answers).filter(|(_, answer)| answer.is_some());
        format!("{} {:?}", pupil.name, numbers.map(|(number, _)| number).collect::<Vec<_>>())
    });
    rows.chain(left_out.into_iter().map(|one| one.what)).collect()
}

#[test]
fn links_join_up_by_nickname_and_never_without_one() {
    let [first, sixth] = ["1", "6"].map(|number| lessons::find("exercises", number).unwrap().text);
    let check = "// %%\nassert_own_work();\nassert(check_strategy(strategy, 2, 20));\nprint(tr(\"Correct!\", \"正解！\"));";
    let title = "1. A first position";
    let links = [
        link(title, &signed("fox", first)),
        link(title, first),
        link(title, &first.replace("Write", "I write")),
        link("6. A whole strategy", &signed("fox", sixth)),
        link("owl", &format!("{STRATEGY}\n{check}")),
        link("Sums", "1 + 1"),
    ];
    assert_eq!(
        sheet(&[("", &links.join("\n"))]),
        ["fox [1, 6]", "1. A first position [1]", "1. A first position (2) [1]", "owl [6]", "Sums"]
    );
}

#[test]
fn files_side_by_side_are_told_apart_by_what_their_names_add() {
    let all = [
        ("c:01_first_position(1).rhai", ""),
        ("c:Aoi - 01_first_position.rhai", ""),
        ("c:Aoi - 02_count_stones.rhai", ""),
    ];
    assert_eq!(sheet(&all), ["01_first_position(1) [1]", "Aoi [1, 2]"]);
}

#[test]
fn the_only_pupil_with_an_answer_keeps_their_name() {
    let all =
        [("c:aoi/exercises/01_first_position.rhai", ""), ("c:ben/report/01_first_tries.rhai", "")];
    assert_eq!(sheet(&all), ["aoi [1]", "c/ben"]);
}

#[test]
fn a_file_of_links_is_one_pupils_unless_it_has_an_exercise_twice() {
    let first = link("1. A first position", lessons::find("exercises", "1").unwrap().text);
    let other = first.replace("/nim/", "/");
    let all = [("aoi.txt", &*first), ("form.csv", &format!("{first},\n{other},\n"))];
    assert_eq!(sheet(&all), ["aoi [1]", "1. A first position [1]", "1. A first position (2) [1]"]);
}

#[test]
fn pupils_are_in_the_order_of_their_numbers() {
    let all = [("c:10 aoi/01_first_position.rhai", ""), ("c:2 ben/01_first_position.rhai", "")];
    assert_eq!(sheet(&all), ["2 ben [1]", "10 aoi [1]"]);
}
