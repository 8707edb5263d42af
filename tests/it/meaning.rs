//! Code means what was written, in rhai, in the evaluator and in a proof.

use crate::support::{Notebook, assert_gives};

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
