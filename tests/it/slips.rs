//! Slips from the habits of Scratch, Python and school arithmetic, and the notes on code that runs.

use miyama::{Completeness, Lang};

use crate::support::{Desk, Notebook, cases, has_japanese};

fn slips() -> impl Iterator<Item = (String, &'static str)> {
    cases(include_str!("../cases/slips.tsv"))
        .map(|(code, wanted)| (code.replace("\\n", "\n"), wanted))
}

/// The message and the advice of an error, or else the notes.
fn advice(code: &str, lang: Lang) -> String {
    let mut notebook = Notebook::speaking(lang);
    match notebook.run(code) {
        Ok(_) => notebook.host.notes.take().join("\n"),
        Err(error) => format!("{} {}", error.message(), error.hint().unwrap_or("")),
    }
}

#[test]
fn each_slip_is_told_its_fix_or_just_works() {
    let is_wrong = |(code, wanted): &(String, &str)| {
        let (result, advice) = (Notebook::new().run(code), advice(code, Lang::En));
        let Some(wanted) = wanted.strip_prefix("= ") else {
            return result.is_ok() || !advice.contains(wanted);
        };
        let (value, note) = wanted.split_once(" ! ").unwrap_or((wanted, ""));
        !result.is_ok_and(|output| output.lines().next().unwrap_or("") == value)
            || !advice.contains(note)
            || advice.is_empty() != note.is_empty()
    };
    let describe =
        |(code, wanted): (String, _)| format!("{code}\n{wanted}\n{}", advice(&code, Lang::En));
    let wrong: Vec<String> = slips().filter(is_wrong).map(describe).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn no_message_has_a_word_that_a_child_has_never_met() {
    let mistakes =
        cases(include_str!("../cases/mistakes.tsv")).map(|(code, _)| code.replace("\\n", "\n"));
    let kinds = ["let m = [1]; m[(1,2)] = 4", "#{}[nim()]", "range(0, 9, 2) + 1", "[1][0..1]"];
    for code in slips().map(|(code, _)| code).chain(mistakes).chain(kinds.map(String::from)) {
        let [en, ja] = [Lang::En, Lang::Ja].map(|lang| advice(&code, lang).replace(".rhai", ""));
        assert!(ja.is_empty() || has_japanese(&ja) || code.starts_with("throw"), "{code}\n{ja}");
        for word in ["rhai", "miyama::", "core::", "alloc::", "i64", "closure", "引数", "真偽値"]
        {
            assert!(!en.contains(word) && !ja.contains(word), "{code}\n{en}\n{ja}");
        }
        for term in ["配列", "マップ"] {
            assert_eq!(ja.contains(term), ja.contains(&format!("{term}（")), "{code}\n{ja}");
        }
    }
}

#[test]
fn a_note_is_one_line_on_standard_error_once_in_a_session() {
    let run = Desk::new().pipe(&[], "10^18\n2^10\n");
    assert_eq!((run.status, &*run.out), (0, "24\n8\n"));
    assert_eq!(run.err.lines().count(), 1);
    assert!(run.err.starts_with("note: ^ is XOR"), "{}", run.err);
}

#[test]
fn a_plain_position_gets_a_note_only_once_there_are_other_rules() {
    let mut notebook = Notebook::new();
    assert_eq!(notebook.ok("best_move((10,15))"), "(10,10)");
    notebook.ok("let G = wythoff();");
    assert_eq!(notebook.ok("best_move(G.position(10, 15))"), "(9,15)");
    assert_eq!(notebook.host.notes.take(), [""; 0]);
    assert_eq!(notebook.ok("best_move((10,15))"), "(10,10)");
    assert!(notebook.host.notes.take().concat().contains("G.position(10, 15)"));
}

#[test]
fn code_that_means_what_it_says_gets_no_note() {
    for code in [
        "let n = 5; [1 ^ 2 ^ 3, n ^ 1, 3 ^ 5, n / 2, 8 / 2, 3 - 2 ** 2, -(2 ** 2)]",
        "for (p, i) in moves((1,2)) { if i > 0 { print(p) } }",
        "fn f(p) { if p[0] > 0 { return p; } if p[1] > 0 { p } else { (0,0) } }",
        "let xs = [2, 1]; xs.sort(); let n = 2; // 2\nprint(`${n} of {1, 2}`)",
    ] {
        assert_eq!(advice(code, Lang::En), "", "{code}");
    }
}

#[test]
fn our_own_lessons_get_no_note() {
    let scripts = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts");
    let folders = std::fs::read_dir(scripts)
        .unwrap()
        .filter_map(|entry| entry.unwrap().path().read_dir().ok());
    let files: Vec<_> = folders.flatten().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 40);
    for file in files.iter().filter(|file| file.extension().is_some_and(|e| e == "rhai")) {
        let mut notebook = Notebook::new();
        // Notes come before a cell runs, so none has to.
        for cell in std::fs::read_to_string(file).unwrap().split("// %%") {
            _ = notebook.run(&format!("return; //{cell}"));
        }
        assert_eq!(notebook.host.notes.take(), [""; 0], "{}", file.display());
    }
}

#[test]
fn the_repl_takes_help_and_leaving_in_japanese() {
    let out = Desk::new().pipe(&[], "ヘルプ\n:help 必勝型\nおわり\nprint(12345)\n").ok();
    assert!(out.contains(":report") && out.contains("is_losing_for_mover(p)"), "{out}");
    assert!(!out.contains("12345"));
    let session = Notebook::new().session;
    assert_eq!(session.is_complete("3+4="), Completeness::Invalid);
    assert_eq!(session.is_complete("let x ="), Completeness::Incomplete);
}
