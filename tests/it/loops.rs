//! A cell's loops and calls, which run in the evaluator. The random notebooks hold them to rhai's answers.

use crate::support::{Desk, Notebook};

#[test]
fn a_loop_that_is_stopped_keeps_its_work() {
    let input = "let count = 0; let list = []; let seen = #{};
        loop { if count < 500 { list.push(count); seen[count] = true; } count += 1; }
        [count > 500, list.len(), seen.len()]\n";
    let run = Desk::new().pipe(&["--time-limit", "0.3"], input).fails(1, "time limit");
    assert_eq!(run.out, "[true, 500, 500]\n");
}

#[test]
fn an_error_late_in_a_loop_keeps_its_work_and_prints_each_line_once() {
    let mut notebook = Notebook::new();
    notebook.ok("let list = []; fn share(n) { 6 / (3 - n) }");
    let error = notebook
        .session
        .run(&miyama::Cell::new("for n in 0..9 {\n print(n);\n list.push(share(n));\n}"));
    assert!(error.unwrap_err().to_string().contains("6 / (3 - n)"));
    assert_eq!(notebook.host.lines.take(), ["0", "1", "2", "3"]);
    assert_eq!(notebook.ok("list"), "[2, 3, 6]");
}

/// With a copy at each level, each of these would need gigabytes.
#[test]
fn a_function_does_not_copy_what_it_is_handed() {
    let deep = "fn deep(big, n) { if n == 0 { big.len() } else { deep(big, n - 1) + 0 } }";
    for big in [
        "let big = []; big.pad(100000, 0);",
        "let big = #{}; for n in 0..100000 { big[n] = n; }",
        "const big = (0..100000).map(|n| n);",
    ] {
        let code = format!("{deep} {big} deep(big, 2000)");
        assert_eq!(Desk::new().run(&["eval", &code, "--memory-limit", "64"]).ok(), "100000\n");
    }
}

#[test]
fn a_long_cell_of_variables_is_one_cell() {
    let lets: String = (1..3000).map(|n| format!("let v{n} = v{} + 1;\n", n - 1)).collect();
    let mut notebook = Notebook::new();
    let code =
        format!("let v0 = 0; const STEP = 2;\n{lets} fn last() {{ 7 }} v2999 * STEP + last()");
    assert_eq!(notebook.ok(&code), "6005");
    for (mistake, words) in [("v0 / v0", "zero"), ("let = 1;", "name"), ("STEP = 3;", "STEP")] {
        let error = notebook.error(&format!("const STEP = 2;\n{lets}{mistake}")).to_string();
        assert!(error.contains(&format!("3001 | {mistake}")) && error.contains(words), "{error}");
    }
}

#[test]
fn a_search_holds_its_positions_and_not_its_moves() {
    let code = "let third = game(|p| (1..=p[0] / 3).map(|k| [p[0] - k]));
        is_losing_by_search(third.position(18205))";
    assert_eq!(Desk::new().run(&["eval", code, "--memory-limit", "64"]).ok(), "true\n");
}

#[test]
fn a_stop_keeps_deep_work_and_whatever_else_rhai_can_hold() {
    let input = "let count = 0; let path = []; let rows = []; let row = []; row.pad(100000, 0);
        loop { count += 1; if count <= 300 { path = [count, path]; rows.push(row); } }
        [count > 300, path[0]]\n";
    let run = Desk::new().pipe(&["--time-limit", "0.3", "--memory-limit", "64"], input);
    assert_eq!(run.fails(1, "time limit").out, "[true, 300]\n");
}

#[test]
fn a_text_is_indexed_from_its_end_and_by_a_range_of_one() {
    for turns in ["if true", "for turn in 0..1"] {
        let code = format!(
            "let s = \"あbcd\"; let at = 1..=1; {turns} {{ s[-1] = 'x'; s += s[2..=2] + s[at]; }} print(s)"
        );
        assert_eq!(Notebook::new().ok(&code), "あbcxcb");
    }
}
