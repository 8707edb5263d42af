//! `remember(f)`.

use crate::support::{Desk, Notebook, assert_gives};

const FIB: &str = "fn fib(n) { if n < 2 { return n; } fib(n - 1) + fib(n - 2) }";

#[test]
fn each_answer_is_worked_out_once_from_then_on() {
    let mut notebook = Notebook::new();
    notebook.ok("fn f(x) { print(x); [x] }");
    assert_eq!(
        notebook.ok("f(1); remember(f); f(1); f(1); f(1.0); f(\"1\"); f([1]);"),
        "1\n1\n1.0\n1\n[1]\n[[1]]"
    );
    notebook.ok("fn unrelated() {} const NEW = 1;");
    assert_eq!(notebook.ok("let a = f(1); a.push(2); [a, [1].map(f)]"), "[[1, 2], [[1]]]");
}

#[test]
fn a_position_is_remembered_with_its_rules() {
    assert_gives(&[(
        "fn loses(p) { is_losing_for_mover(p) } remember(loses); [loses((1,1)), loses(misere().position(1, 1))]",
        "[true, false]",
    )]);
}

#[test]
fn it_forgets_when_something_that_it_uses_is_defined_again() {
    let mut notebook = Notebook::new();
    notebook.ok("const K = 1; let v = 0; const V = || v; fn g() { 10 }");
    notebook.ok("fn f(n) { n + K + g() + V() + abs(0) } remember(f);");
    for (cell, expected) in [
        ("f(0)", "11"),
        ("const K = f(0); f(0)", "21"),
        ("fn g() { 20 } f(0)", "31"),
        ("v = 100; f(0)", "131"),
        ("fn abs(n) { 1000 } f(0)", "1131"),
        ("fn f(n) { print(\"once\"); 7 } f(0) + f(0)", "once\n14"),
    ] {
        assert_eq!(notebook.ok(cell), expected, "{cell}");
    }
}

#[test]
fn rules_keep_the_answers_of_the_function_that_they_were_made_with() {
    let mut notebook = Notebook::new();
    notebook.ok("const K = 1; fn most(n) { min(n, K) } remember(most);");
    notebook.ok("let g = heap_game(|n| (1..=most(n)).map(|k| n - k));");
    let code = "const K = 2; [most(9), moves(g.position(9)).len(), most(9)]";
    assert_eq!(notebook.ok(code), "[2, 1, 2]");
}

#[test]
fn claims_and_imports_gain_from_it() {
    let desk = Desk::new();
    desk.write("plain.rhai", FIB).write("own.rhai", format!("{FIB} remember(fib);"));
    for start in
        [&format!("{FIB} remember(fib);"), "import \"plain\"; remember(fib);", "import \"own\";"]
    {
        let code = format!("{start} [fib(80), check_up_to(80, |n| fib(n) >= n - 1).status]");
        assert_eq!(
            desk.run(&["eval", &code]).ok(),
            "[23416728348467685, \"checked\"]\n",
            "{start}"
        );
    }
}

#[test]
fn a_proof_reads_the_function_and_still_sees_what_its_answer_rested_on() {
    assert_gives(&[
        ("fn twice(n) { 2 * n } remember(twice); prove(|n| twice(n) % 2 == 0).status", "proved"),
        (
            "fn die(n) { random(6, 6) } remember(die); die(0); prove(|n| die(n) < 6).status",
            "unknown",
        ),
    ]);
}

#[test]
fn only_a_named_function_of_ones_own_can_remember() {
    for code in ["remember(|n| n)", "let f = |n| n; remember(f)", "remember(grundy)"] {
        assert!(Notebook::new().error(code).message().contains("made with `fn`"), "{code}");
    }
    assert!(Notebook::new().ok("help(\"memo\")").starts_with("remember(f)"));
}

#[test]
fn a_strategy_starts_each_game_empty() {
    assert_gives(&[(
        "let count = 0; const TICK = || count += 1; fn f() { TICK(); print(\"new\"); } remember(f);
         f(); f(); play(xor_move, xor_move, (1,2)); f(); count",
        "new\nnew\n2",
    )]);
}
