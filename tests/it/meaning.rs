//! Code means what was written, in rhai, in the evaluator and in a proof.

use crate::support::{Desk, Notebook, assert_gives, cases};

#[test]
fn each_case_gives_its_value_or_its_error() {
    // One program, as a deep recursion needs its stack.
    let outcome = |code: &str| match Desk::new().run(&["eval", "--", code]) {
        run if run.status == 0 => run.out.trim_end().to_owned(),
        run => run.err.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let describe = |(code, wanted): (&str, &str)| {
        let got = outcome(code);
        let is_right = match wanted.strip_prefix("error: ") {
            Some(words) => got.contains("error: ") && got.replace(code, "").contains(words),
            None => got == wanted,
        };
        (!is_right).then(|| format!("{code}\n  wanted {wanted}\n  got {got}"))
    };
    let wrong: Vec<String> =
        cases(include_str!("../cases/meaning.tsv")).filter_map(describe).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_name_means_what_it_does_when_the_code_runs() {
    let mut notebook = Notebook::new();
    notebook.ok("fn first(m) { m[0] } fn all(n) { [grundy(n), [n].map(grundy)[0], n.mine()] }");
    notebook.ok("fn put() { LATER[1] = 2; }");
    notebook.ok("fn grundy(n) { n % 4 } fn mine(n) { -n } const LATER = #{};");
    assert_eq!(notebook.ok("[first(#{0: 7}), all(5), 5.grundy()]"), "[7, [1, 1, -5], 1]");
    assert_eq!(notebook.error("put()").message(), "a constant cannot be changed");
}

#[test]
fn an_imported_function_comes_before_a_built_in_unless_the_import_has_a_name() {
    const USES: &str =
        "[grundy(5), abs(5), [5].map(grundy)[0], [5].map(abs)[0], 5.grundy(), 5.sign()]";
    let desk = Desk::new();
    desk.write("own.rhai", "fn grundy(n) { n % 4 } fn abs(n) { 7 } fn sign() { this + 1 }");
    desk.write("user.rhai", format!("import \"own\"; fn uses() {{ {USES} }}"));
    for (start, uses, expected) in [
        ("import \"own\";", USES, "[1, 7, 1, 7, 1, 6]"),
        ("grundy(5); grundy(5); import \"own\";", USES, "[1, 7, 1, 7, 1, 6]"),
        ("import \"own\" as m;", USES, "[5, 5, 5, 5, 5, 1]"),
        ("import \"own\"; fn abs(n) { 8 }", USES, "[1, 8, 1, 8, 1, 6]"),
        ("import \"user\" as m;", "m::uses()", "[1, 7, 1, 7, 1, 6]"),
    ] {
        let code = format!("{start} print({uses}); prove(|n| {uses} == {expected}).status");
        assert_eq!(desk.run(&["eval", &code]).ok(), format!("{expected}\nproved\n"), "{start}");
    }
}

#[test]
fn division_rounds_down_as_in_school() {
    for (a, b, quotient, remainder) in
        [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-7, -2, 3, -1), (-6, 3, -2, 0)]
    {
        let both = |a: &str| format!("[{a} / {b}, {a} % {b}]");
        let assigned = |a: &str| format!("{{ let x = [{a}, {a}]; x[0] /= {b}; x[1] %= {b}; x }}");
        let expected = format!("[{quotient}, {remainder}]");
        for sums in [&both as &dyn Fn(&str) -> String, &assigned] {
            assert_gives(&[(&sums(&a.to_string()), &expected)]);
            let claim = format!("|n| n != 9 || {} == {expected}", sums(&format!("(n - 9 + {a})")));
            assert_gives(&[
                (&format!("check_up_to(9, {claim}).status"), "checked"),
                (&format!("prove({claim}).status"), "proved"),
            ]);
        }
    }
    assert_gives(&[
        (
            "let x = -7.5; x %= 2; [x, -7 % 2.0, 7.0 / 2, 7 / 2.0, 1.0 / 4.0]",
            "[0.5, 1.0, 3.5, 3.5, 0.25]",
        ),
        ("let x = 7; let f = || x; x /= 2.0; f()", "3.5"),
        ("-9223372036854775808 % -1", "0"),
    ]);
    let error = |code| Notebook::new().error(code).message().to_owned();
    assert_eq!(error("let x = 1; x %= 0"), "cannot divide by zero: 1 % 0");
    assert_eq!(error("-9223372036854775808 / -1"), "the answer is too large");
    assert_eq!(error("let x = [1]; x /= 2"), error("[1] / 2"));
}
