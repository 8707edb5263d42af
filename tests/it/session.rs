use miyama::{Cell, Completeness, ErrorKind};

use crate::support::{Notebook, assert_gives};

#[test]
fn definitions_last_from_cell_to_cell_and_survive_an_error() {
    let mut notebook = Notebook::new();
    notebook.ok("const N = 3;");
    notebook.ok("let count = 0; let bump = || count += N;");
    notebook.error("fn triple(n) { N * n } let before = 1; bump(); 1 / 0; let after = 2;");
    notebook.error("let = ;");
    assert_eq!(notebook.ok("bump(); [count, before, triple(2)]"), "[6, 1, 6]");
    notebook.error("after");
}

#[test]
fn the_latest_definition_of_a_name_wins() {
    let mut notebook = Notebook::new();
    notebook.ok("const N = 1; fn f() { N } let g = || 10;");
    notebook.ok("const N = 2; fn g() { 20 }");
    assert_eq!(notebook.ok("[f(), g()]"), "[2, 20]");
    notebook.ok("let N = 3; let f = || 30;");
    assert_eq!(notebook.ok("N += 1; [f(), N]"), "[30, 4]");
}

#[test]
fn a_students_name_never_changes_a_literal_or_another_built_in() {
    assert_gives(&[
        ("fn position(a, b) { 0 } [position(1, 2), (1, 2)]", "[0, (1,2)]"),
        ("fn moves(p) { [] } [moves((1,1)), children((1,1))]", "[[], [(0,1), (1,0)]]"),
        ("let table = table([[1]]); let again = table([[2]]); again.to_csv()", "2\n"),
        ("fn f(n) { TWICE(n) } const TWICE = |n| 2 * n; f(4)", "8"),
        ("let moves = |p| moves(p).len(); moves((1,2))", "3"),
        ("let max = max(1, 2); let abs = abs(-3); max(max, abs(abs))", "3"),
        (
            "fn strategy(p) { 0 } fn apply(strategy, p) { strategy(p) } apply(xor_move, (1,2))",
            "(1,1)",
        ),
        ("fn total_of(f) { [(1,2)].map(f) } total_of(xor_sum)", "[3]"),
    ]);
}

#[test]
fn only_two_or_more_expressions_in_brackets_are_a_position() {
    assert_gives(&[
        ("let n = 2; (1, 2*n, (2*n) + 1)", "(1,4,5)"),
        ("(|a, b| (a, b)).call(1, 2)", "(1,2)"),
        ("fn f(a, b) { return (b, a); } for (x, i) in [7] { print(f(x, i)); }", "(0,7)"),
        ("`${(1,2)} (3,4)` + \"(5,6)\" // (7,8)", "(1,2) (3,4)(5,6)"),
        ("if true { 1 } (1,\n 2,)", "(1,2)"),
        ("(1 | 2, 3)", "(3,3)"),
    ]);
}

#[test]
fn full_width_code_means_its_ascii_twin_but_text_stays_as_typed() {
    assert_gives(&[
        ("ｌｅｔ　山＝（１、２、３）；　山．ｔｏｔａｌ　＞＝　６　／／　メモ", "true"),
        ("\"（１、２）　“a”\"", "（１、２）　“a”"),
        ("let ルール = 5; let 山 = 2; ルール - 山ー１", "2"),
        ("｀山＄｛１＋１｝｀", "山2"),
        ("let\u{a0}a\u{200b}b = 1.５;\r\nab", "1.5"),
    ]);
}

#[test]
fn output_is_streamed_before_an_error() {
    let mut notebook = Notebook::new();
    assert!(notebook.session.run(&Cell::new("print(1); show((1,2)); throw;")).is_err());
    assert_eq!(notebook.host.lines.take(), ["1", "(1,2)"]);
}

#[test]
fn a_value_that_is_a_position_can_be_read_back() {
    let view = Notebook::new().session.run(&Cell::new("return xor_move((1,2));")).unwrap().unwrap();
    assert_eq!(view.position().unwrap().heaps(), [1, 1]);
}

#[test]
fn a_long_value_is_cut_short_but_print_is_not() {
    let mut notebook = Notebook::new();
    assert!(notebook.ok("moves(5000)").contains("(4000), …]\nLength: 5,000."));
    assert!(notebook.ok("print(moves(5000))").ends_with("(1), (0)]"));
}

#[test]
fn an_interrupt_stops_any_cell_and_keeps_the_variables() {
    let mut notebook = Notebook::new();
    notebook.ok("let kept = 7;");
    for code in
        ["loop {}", "loop { try { [1].map(|x| { loop {} }); } catch {} }", "count_losing(3, 9000)"]
    {
        notebook.host.is_interrupted.set(true);
        assert_eq!(notebook.error(code).kind(), ErrorKind::Interrupted);
        notebook.host.is_interrupted.set(false);
        assert_eq!(notebook.ok("kept"), "7");
    }
}

#[test]
fn recursion_stays_within_the_hosts_stack() {
    assert_eq!(Notebook::new().error("fn f(n) { f(n + 1) } f(0)").kind(), ErrorKind::Limit);
    assert_eq!(Notebook::new().error(&"(".repeat(100_000)).kind(), ErrorKind::Syntax);
}

#[test]
fn input_is_complete_only_when_more_lines_cannot_help() {
    let session = Notebook::new().session;
    for code in ["", "1", "fn f() {\n}", "// (", "\"{\"", "（１、２）"] {
        assert_eq!(session.is_complete(code), Completeness::Complete, "{code}");
    }
    for code in [
        "fn f() {",
        "fn f()",
        "(1,",
        "1 +",
        "let a =",
        "`a",
        "`${",
        "/* a",
        "if true {} else",
        "（１、",
    ] {
        assert_eq!(session.is_complete(code), Completeness::Incomplete, "{code}");
    }
    for code in ["1 2", "(1]", "print(\"a)", ")", "def f(x):"] {
        assert_eq!(session.is_complete(code), Completeness::Invalid, "{code}");
    }
}

#[test]
fn completion_and_help_know_built_ins_and_the_students_own_names() {
    let mut notebook = Notebook::new();
    notebook.ok("let 山の形 = (1,2); fn xor_twice(n) { 0 }");
    let session = &notebook.session;
    let complete = |code: &str| {
        let completion = session.complete(code, code.len());
        (completion.start, completion.candidates.join(" "))
    };
    assert_eq!(complete("1 + xor_"), (4, "xor_move xor_sum xor_twice".into()));
    assert_eq!(complete("（山"), (3, "山の形".into()));
    assert_eq!(complete("p.unans"), (2, "unanswered".into()));
    assert_eq!(complete("\"xor_").1, "");

    let help = session.help("children_move").unwrap().to_string();
    assert!(
        ["not perfect play", "`children`", "`best_move`"].iter().all(|words| help.contains(words))
    );
    assert_eq!(session.help("xor_twice").unwrap().to_string(), "fn xor_twice(n)");
    assert!(session.help_at("xor_sum(1, ", 11).unwrap().to_string().starts_with("xor_sum(p)"));
    assert!(session.help("nothing").is_none());
    assert_eq!(Notebook::new().ok("fn count_up(a) { a } help(\"count_up\")"), "fn count_up(a)");
}

#[test]
fn help_and_completion_find_a_built_in_by_everyday_words() {
    let mut notebook = Notebook::new();
    for (words, name) in [
        ("必勝型", "is_losing_for_mover"),
        ("ヒッショウケイ", "is_losing_for_mover"),
        ("この形は必勝型ですか", "is_losing_for_mover"),
        ("必勝型の一覧", "losing_positions"),
        ("who wins", "is_losing_for_mover"),
        ("random number", "random"),
        ("しょうめい", "prove"),
        ("last stone loses", "misere"),
        ("自分のゲーム", "game"),
    ] {
        let help = notebook.session.help(words).unwrap().to_string();
        assert!(help.starts_with(&format!("{name}(")), "{words}: {help}");
        assert_eq!(notebook.ok(&format!("help(\"{words}\")")), help);
    }
    let complete = |code: &str| notebook.session.complete(code, code.len()).candidates.join(" ");
    assert_eq!(complete("print(さいこ"), "random");
    assert_eq!(complete("p.長さ"), "len");
    assert!(complete("必勝型").contains("is_losing_for_mover losing_positions"));
    assert!(notebook.ok("help()").contains("a perfect move, under any rules"));
}

#[test]
fn help_explains_the_basics_with_examples_that_run() {
    for (word, result) in [
        ("かけ算", "20"),
        ("あまり", "1"),
        ("以上", "true"),
        ("variable", "10"),
        ("もし", "3"),
        ("くりかえし", "1\n4\n9"),
        ("fn", "42"),
        ("リスト", "3"),
    ] {
        let mut notebook = Notebook::new();
        let help = notebook.session.help(word).unwrap().to_string();
        assert_eq!(notebook.ok(&format!("help(\"{word}\")")), help);
        let (_, example) = help.split_once("Example: ").unwrap();
        assert_eq!(notebook.ok(example).trim_end(), result, "{word}");
    }
}

#[test]
fn a_closure_made_in_a_loop_keeps_that_turns_value() {
    let made = |code: &str| format!("let fs = []; {code} fs.map(|f| f.call())");
    assert_gives(&[
        (&made("for k in 1..4 { fs.push(|| k); }"), "[1, 2, 3]"),
        (&made("for (k, i) in [5, 7] { fs.push(|| (k, i)); }"), "[(5,0), (7,1)]"),
        (&made("for a in 0..2 { for b in 0..2 { fs.push(|| 2 * a + b); } }"), "[0, 1, 2, 3]"),
        (&made("for k in [1, 2].map(|n| { n * n }) { fs.push(|| k); }"), "[1, 4]"),
        (
            &made("for k in if false { [] } else if true { [1, 2] } else { [] } { fs += || k; }"),
            "[1, 2]",
        ),
        (&made("for k in [1, 2] { fs.push(|| k); k *= 10; }"), "[10, 20]"),
        (&made("for k in #{a: 1, b: 2}.values() { fs.push(|| k); }"), "[1, 2]"),
        (&made("fn all() { let a = []; for k in 0..2 { a.push(|| k); } a } fs = all();"), "[0, 1]"),
        (&made("let sum = 0; for k in 1..3 { sum += k; fs.push(|| sum); }"), "[3, 3]"),
        ("let fs = []; for k in 0..2 { fs.push(|n| k == 1); } prove(fs[0]).status", "refuted"),
    ]);
}

#[test]
fn an_error_finds_its_cell_among_thousands() {
    let mut notebook = Notebook::new();
    for n in 0..3_000 {
        notebook.ok(&format!("const C{n} = {n}; fn f{n}(n) {{ C{n} / n }} let v{n} = f{n}(1);"));
    }
    assert_eq!(notebook.ok("[f7(1), v2999]"), "[7, 2999]");
    assert!(notebook.error("f1234(0)").to_string().contains("{ C1234 / n }"));
}
