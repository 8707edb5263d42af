use miyama::{ErrorKind, Lang};

use crate::support::{Desk, Notebook, assert_gives, cases};

/// A verdict as `tests/cases/claims.tsv` writes it.
const SUMMARY: &str = "fn summary(v) { if v.status == \"refuted\" { `refuted ${v.counterexample}` } else { v.status } }";

const TWINS: &str = "fn form(n) { (1, 2*n, 2*n + 1) }
    fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }
    fn family(a, step, b, c) { |n| (a, step*n + b, step*n + c) }
    let zeros = induction(|n| (n, n));
    let ones = induction(form, [zeros]);";

/// Runs each piece of code, which ends in a verdict, in a session of its own.
fn assert_verdicts<'a>(cases: impl Iterator<Item = (String, &'a str)>) {
    let mut wrong = Vec::new();
    for (code, expected) in cases {
        let mut notebook = Notebook::new();
        notebook.ok(SUMMARY);
        let definitions = code.find("prove(").filter(|_| code.starts_with("fn ")).unwrap_or(0);
        notebook.ok(&code[..definitions]);
        let verdict = notebook.run(&format!("summary({{ {} }})", &code[definitions..]));
        let verdict = verdict.unwrap_or_else(|error| error.message().to_owned());
        if (expected == "not proved" && verdict == "proved")
            || (expected != "not proved" && verdict != expected)
        {
            wrong.push(format!("{code} is {verdict}, not {expected}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_a_claim_prints_does_not_stand_in_the_way_of_its_proof() {
    let status =
        |text: &str| Notebook::new().ok(&format!("prove(|n| {{ print({text}); n >= 0 }}).status"));
    assert_eq!(status(r#"`n is ${n}, ` + (n, n) + "!""#), "proved");
    assert_eq!(status(r#""a third: " + [1, 2][n]"#), "refuted");
}

#[test]
fn each_claim_gets_its_verdict() {
    let claims = cases(include_str!("../cases/claims.tsv"));
    assert_verdicts(claims.map(|(claim, verdict)| (format!("prove({claim})"), verdict)));
}

#[test]
fn each_trap_and_each_loop_gets_its_verdict() {
    let all = cases(include_str!("../cases/verdicts.tsv"));
    assert_verdicts(all.map(|(code, verdict)| (code.to_owned(), verdict)));
}

#[test]
fn a_loop_that_changes_the_items_of_a_constant_is_not_proved() {
    for change in [
        "push(x, 5); if x.len() != 2 { return false; }",
        "x += [5]; if x.len() != 2 { return false; }",
    ] {
        let mut notebook = Notebook::new();
        notebook.ok(&format!(
            "const A = [[1], [2]]; fn f(n) {{ for i in 0..n {{ for x in A {{ {change} }} }} true }}"
        ));
        assert_ne!(notebook.run("f(1)").ok().as_deref(), Some("true"));
        for call in ["prove(f)", "prove(0..1000, f)", "check_up_to(9, f)"] {
            let status = notebook.run(&format!("{call}.status")).unwrap_or_default();
            assert!(!["proved", "checked"].contains(&&*status), "{call} with {change}");
        }
    }
}

#[test]
fn boutons_theorem_holds_for_up_to_six_heaps() {
    for heaps in 1..=6 {
        let names = ["a", "b", "c", "d", "e", "f"][..heaps].join(", ");
        let claim = format!(
            "prove(|{names}| is_losing_by_search({names}) == (xor_sum({names}) == 0)).status"
        );
        assert_eq!(Notebook::new().ok(&claim), "proved");
    }
}

#[test]
fn a_proof_leaves_outside_variables_as_they_were_and_prints_nothing() {
    assert_gives(&[
        (
            "let calls = 0; [prove(|n| { calls += 1; calls < 3 }).status, calls]",
            r#"["unknown", 0]"#,
        ),
        ("let seen = []; [prove(|n| { seen.push(n); true }).status, seen]", r#"["unknown", []]"#),
        (
            "let k = 0; const BUMP = || k += 1; [prove(|n| { BUMP.call(); true }).status, k]",
            r#"["unknown", 0]"#,
        ),
        (
            "let k = 3; let t = reply_table((1,1)); prove(|n| { print(n); t; n + k > 2 }).status",
            "proved",
        ),
    ]);
}

#[test]
fn a_mistake_in_a_claim_is_an_error_and_not_a_verdict() {
    let mut notebook = Notebook::new();
    for (code, words) in [
        ("prove(|n| xor_sun(n) == n)", "no function called"),
        ("prove(|n| n < 500000 || zz)", "`zz` is not defined"),
        ("prove(|n| n)", "must give true or false"),
        ("prove(|n| if n < 5 { true })", "gave nothing"),
        ("prove(|n| exit())", "without an answer"),
        ("check_up_to(3, |n| exit())", "without an answer"),
        ("prove(|n| prove(|m| m >= 0))", "gave a verdict"),
        ("prove(|n| prove(|m| m >= 0) && true)", "but this is a verdict"),
        ("prove(|n| { let p = (n, 1); p[0] = 5; true })", "cannot be changed"),
        ("prove(10, |n| true)", "needs a range"),
        ("prove(-1..5, |n| true)", "from 0 up"),
        ("induction(|n| \"a\")", "must give a position"),
        ("induction(|n| (n, n), [prove(|n| true)])", "not a proof by `induction`"),
        ("induction(|n| (n, n), [induction(|n| (n, 1))])", "not a proof by `induction`"),
        ("move_into((1,2), [check_up_to(1, |n| true)])", "not a proof by `induction`"),
        ("assert_proved(check_up_to(3, |n| true))", "assertion failed"),
        ("assert(prove(|n| n * n != 1000003))", "assertion failed"),
    ] {
        assert!(notebook.error(code).message().contains(words), "{code}");
    }
}

#[test]
fn an_exists_that_cannot_be_decided_is_never_taken_for_an_answer() {
    let undecided = "exists(|m| m * m == 2 * m * m + 1)";
    assert!(Notebook::new().error("exists(|m| m > 10**19)").message().contains("too large"));
    assert!(Notebook::new().error(undecided).message().contains("multiplied"));
    assert_gives(&[
        (&format!("check_up_to(2, |n| !{undecided}).status"), "unknown"),
        (
            &format!(
                "check_up_to(2, |n| {{ try {{ return !{undecided}; }} catch {{ return true; }} }}).status"
            ),
            "unknown",
        ),
        (
            &format!(
                "prove(|n| {{ try {{ return !{undecided}; }} catch {{ return false; }} }}).status"
            ),
            "unknown",
        ),
        (
            "[exists(|m| m * m == 49), exists(|m| 2 * m == 7), exists(|m| m > 1 << 40)]",
            "[true, false, true]",
        ),
    ]);
}

#[test]
fn an_interrupt_stops_a_proof() {
    let mut notebook = Notebook::new();
    notebook.host.is_interrupted.set(true);
    for code in [
        "prove(|n| n % 1000003 < 1000003)",
        "prove(|n| { loop {} })",
        "induction(|n| (n, n), [], |q| { loop {} })",
    ] {
        assert_eq!(notebook.error(code).kind(), ErrorKind::Interrupted);
    }
}

#[test]
fn verdicts_read_as_recorded_in_both_languages() {
    for lang in [Lang::En, Lang::Ja] {
        let mut notebook = Notebook::speaking(lang);
        notebook.ok(TWINS);
        let page = [
            "prove(2..=5, |a, b| a * b < 26)",
            "prove(|n| n * n >= 20 * n - 100)",
            "prove(|a, b| { let c = 0; for i in 0..a { c += i; } c + b + 3 >= 2 * a })",
            "prove(|n| random(0, n) <= n)",
            "prove(|n| { try { return true; } catch {} })",
            "prove_strategy(|p| { for q in moves(p) { if xor_sum(q) == 0 { return q; } } moves(p)[0] }, 2)",
            "induction(form)",
            "induction(|n| (1, n, n + 1), [zeros])",
            "induction(|n| (n - 1, n - 1))",
            "induction(1.., form, [zeros])",
            "induction(form, [zeros], |q| q.take(1, 1))",
            "induction(|n| (n, n), [], |q| { let m = q.heaps.min(); let r = 0; while r < m { r = min(m, 2 * r + 1); } (r, r) })",
            "induction(|a, b| (a, b, a ^ b))",
            "induction(|a, b| if a == b { (a, b) } else { (0, 0) })",
            "induction(|n| if is_losing_for_mover((n, 2)) { (n, 2) } else { (n, n) })",
            "prove(0..8192, |n| is_losing_for_mover(heap_game(|k| [k / 2]).position(0)) || n > 5)",
            "check_up_to(100, |n| 2**n > n)",
            "let list = []; for r in 0..2 { list.push(|n| (2, 4*n + r, 4*n + r + 2)); } induction(list, [zeros, ones])",
        ]
        .map(|code| format!("> {code}\n{}\n", notebook.ok(code)));
        insta::assert_snapshot!(format!("verdicts_{}", lang.tag()), page.join("\n"));
    }
}

#[test]
fn induction_needs_its_lemmas_and_its_partners() {
    let mut notebook = Notebook::new();
    notebook.ok(TWINS);
    let mut verdict =
        |code: &str| notebook.ok(&format!("let v = induction({code}); [v.status, v.position]"));
    assert_eq!(verdict("form"), r#"["unknown", (0,2,3)]"#);
    assert_eq!(verdict("family(2, 4, 0, 2), [zeros, ones]"), r#"["unknown", (2,8,5)]"#);
    assert_eq!(
        verdict("[family(2, 4, 0, 2), family(2, 4, 1, 3)], [zeros, ones]"),
        r#"["proved", ()]"#
    );
    assert_eq!(
        verdict("[family(2, 4, 0, 2), family(2, 4, 2, 4)], [zeros, ones]"),
        r#"["refuted", (2,2,4)]"#
    );
    assert_eq!(verdict("|n| if n == 5000 { (n, 1) } else { (n, n) }"), r#"["refuted", (5000,1)]"#);
    assert_eq!(verdict("2.., |n| (n, n)"), r#"["unknown", (1,2)]"#);
    assert_eq!(verdict("|n| (1, 2, 3), [zeros]"), r#"["proved", ()]"#);
    assert_eq!(verdict("|n| (n, 0, n), [ones]"), r#"["proved", ()]"#);
    assert_eq!(verdict("|a, b| (a, a, b, b), [zeros]"), r#"["proved", ()]"#);
}

const UP_TO_FOURS: &str = "
    let twos = induction([family(2, 4, 0, 2), family(2, 4, 1, 3)], [zeros, ones]);
    let threes = induction([family(3, 4, 0, 3), family(3, 4, 1, 2)], [zeros, ones, twos]);
    let fours = induction([0, 1, 2, 3].map(|r| family(4, 8, r, r + 4)), [zeros, ones, twos, threes]);
    let known = [zeros, ones, twos, threes, fours];";

#[test]
fn induction_names_the_missing_forms_and_shows_how_to_prove_families_together() {
    for lang in [Lang::En, Lang::Ja] {
        let mut notebook = Notebook::speaking(lang);
        notebook.ok(&[TWINS, UP_TO_FOURS].concat());
        for (families, missing) in [
            ("family(5, 8, 0, 5)", "(5,9,12), (5,10,15), (5,11,14), (5,17,20), "),
            ("family(5, 8, 1, 4)", "(5,8,13), (5,10,15), (5,11,14), (5,16,21), "),
            (
                "[family(5, 8, 0, 5), family(5, 8, 1, 4), family(5, 8, 2, 7)]",
                "(5,11,14), (5,19,22), ",
            ),
        ] {
            let said = notebook.ok(&format!("induction({families}, known)"));
            assert!(said.starts_with('?') && said.contains(missing), "{said}");
            let example = &said[said.find("induction([|").unwrap()..];
            let example = &example[..example.find("])").unwrap() + 2];
            assert!(notebook.ok(example).starts_with('✓'));
        }
        let far = notebook.ok("induction(|n| if n == 5000 { (0, 0) } else { (n, n) })");
        assert!(far.lines().nth(1).unwrap().ends_with("(5000,5000)"), "{far}");
    }
}

#[test]
fn a_list_of_proofs_may_stand_among_the_lemmas_and_a_family_may_not() {
    let mut notebook = Notebook::new();
    notebook.ok(TWINS);
    notebook
        .ok("let known = [zeros, ones]; let a = family(2, 4, 0, 2); let b = family(2, 4, 1, 3);");
    notebook.ok("let twos = induction([a, b], [known]); assert_proved(twos);");
    assert_eq!(notebook.ok("move_into((2,40,99), [known, twos])"), "(2,40,42)");
    assert!(notebook.error("induction(a, b, known)").hint().unwrap().contains("the first list"));
    notebook.error("induction([a, b], [[zeros, check_up_to(1, |n| true)]])");
}

#[test]
fn a_long_proof_and_a_list_of_proofs_show_their_rows_on_request() {
    let mut notebook = Notebook::new();
    notebook.ok(&[TWINS, UP_TO_FOURS].concat());
    let tables = |text: &str| text.matches("They leave").count();
    for (code, theorems, all_tables) in [("fours", 1, 4), ("known", 5, 10)] {
        let view = notebook.session.run(&miyama::Cell::new(code)).unwrap().unwrap();
        let (text, html) = (view.to_string(), view.to_html());
        assert_eq!((text.matches('✓').count(), tables(&text)), (theorems, 0), "{text}");
        assert_eq!(text.matches("print(…)").count(), theorems);
        assert_eq!((html.matches("<details>").count(), tables(&html)), (theorems, all_tables));
        assert_eq!(tables(&notebook.ok(&format!("print({code})"))), all_tables);
    }
    assert_eq!(tables(&notebook.ok("twos")), 2);
}

#[test]
fn induction_proves_a_students_rule_or_finds_its_smallest_mistake() {
    let mut notebook = Notebook::new();
    notebook.ok(TWINS);
    let mut verdict = |exception: &str| {
        notebook.ok(&format!(
            "fn reply(q) {{
                let b = q[1]; let c = q[2];
                if q[0] == 0 {exception} {{ return (0, b, b); }}
                if b < c {{ (1, b, partner(b)) }} else {{ (1, partner(c), c) }}
            }}
            let v = induction(form, [zeros], reply); [v.status, v.position]"
        ))
    };
    assert_eq!(verdict("|| b == c"), r#"["proved", ()]"#);
    assert_eq!(verdict(""), r#"["unknown", (1,0,0)]"#);
    assert_eq!(verdict("|| b == c && b < 1000"), r#"["unknown", (1,1000,1000)]"#);
}

/// Reads the table as a child would, and plays every row with real numbers.
#[test]
fn a_case_table_answers_every_move_of_small_members() {
    let mut notebook = Notebook::new();
    notebook.ok(TWINS);
    notebook.ok("let twos = induction([family(2, 4, 0, 2), family(2, 4, 1, 3)], [zeros, ones]);");
    let csv = notebook
        .ok("induction([family(3, 4, 0, 3), family(3, 4, 1, 2)], [zeros, ones, twos]).to_csv()");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    let code = |formula: &str| formula.replace("4n", "4*n");
    for start in ["(3,4n,4n+3)", "(3,4n+1,4n+2)"] {
        let cases = rows.iter().filter(|row| &row[0] == start).map(|row| {
            let condition = row[2].split_once(" leaves ").map_or("true".into(), |(_, list)| {
                format!("m % 4 in [{}]", list.replace(" or", ","))
            });
            format!("if q == {} && {condition} {{ return {}; }}", code(&row[1]), code(&row[3]))
        });
        notebook.ok(&format!(
            "fn by_table(q, n, m) {{ {} }}
             assert(check_up_to(6, |n| {{
                let p = {};
                moves(p).all(|q| {{
                    let r = by_table(q, n, q[[0, 1, 2].find(|i| q[i] != p[i])]);
                    is_move(q, r) && is_losing_for_mover(r)
                }})
             }}));",
            cases.collect::<String>(),
            code(start)
        ));
    }
}

#[test]
fn proved_families_count_as_known_forms() {
    let mut notebook = Notebook::new();
    notebook.ok(TWINS);
    assert_eq!(notebook.ok("move_into((701,1,999), [zeros, ones])"), "(701,1,700)");
    assert_eq!(notebook.ok("[reply_table((1,40,41), [zeros, ones]).complete, reply_table((1,40,41), ones).unanswered]"), "[true, [(0,40,41), (1,40,40)]]");
}

#[test]
fn the_fathers_strategy_is_proved_and_the_twins_fails_at_2_2_2() {
    let mut notebook = Notebook::new();
    notebook.ok(include_str!("../../scripts/strategies/twins.rhai"));
    notebook.ok("fn father(p) {
        let sum = 0;
        for heap in p.heaps { sum ^= heap; }
        for i in 0..p.len() {
            if (p[i] ^ sum) < p[i] { return p.with_heap(i, p[i] ^ sum); }
        }
        moves(p)[0]
    }
    fn by_largest(p) {
        let h = p.heaps;
        let i = h.index_of(|x| (x ^ xor_sum(p)) < x);
        if i < 0 { i = h.index_of(h.max()); h[i] -= 1; } else { h[i] = h[i] ^ xor_sum(h); }
        h
    }");
    let mut verdict = |code: &str| {
        notebook.ok(&format!("let v = prove_strategy({code}); [v.status, v.position]"))
    };
    for strategy in [
        "xor_move, 3",
        "best_move, 5",
        "father, 3",
        "father, 4",
        "by_largest, 3",
        "children_move, 2",
        "strategy, 2",
    ] {
        assert_eq!(verdict(strategy), r#"["proved", ()]"#, "{strategy}");
    }
    assert_eq!(verdict("children_move, 3"), r#"["refuted", (2,2,2)]"#);
    assert_eq!(verdict("strategy, 3"), r#"["refuted", (2,2,2)]"#);
    assert_eq!(
        verdict("|p| if p[0] > 900 { p.take(0, 1) } else { father(p) }, 3"),
        r#"["refuted", (901,0,0)]"#
    );
    assert_eq!(
        verdict("|p| if xor_sum(p) == 0 { random_move(p) } else { father(p) }, 2"),
        r#"["proved", ()]"#
    );
    assert_eq!(
        notebook.ok(
            "prove(|a, b, c| a + b + c == 0 || strategy((a,b,c)) == children_move(a, b, c)).status"
        ),
        "proved"
    );
}

#[test]
fn the_golden_ratio_is_exact_on_real_numbers() {
    assert_gives(&[
        ("[0, 1, 2, 3, 10, -1, -10].map(golden)", "[0, 1, 3, 4, 16, -2, -17]"),
        ("golden(1000000000000000000)", "1618033988749894848"),
        (
            "[-1, 0, 1, 4, 5, 7540113804746346429].map(is_fibonacci)",
            "[false, true, true, false, true, true]",
        ),
    ]);
    assert!(Notebook::new().error("golden(9000000000000000000)").message().contains("too large"));
}

#[test]
fn fibonacci_digits_and_forall_give_right_verdicts() {
    let outcome = |claim: &str| {
        Notebook::new().ok(&format!("let v = prove({claim}); print(v.counterexample ?? v.status);"))
    };
    for (claim, expected) in [
        ("|n| n == 0 || golden(golden(n)) == golden(n) + n - 1", "proved"),
        ("|n| n == 0 || golden(-n) == -golden(n) - 1", "proved"),
        ("|n| n == 0 || exists(|k| golden(k) == n) != exists(|k| golden(k) + k == n)", "proved"),
        ("|n| n < 4 || !is_fibonacci(n) || !is_fibonacci(n + 1)", "proved"),
        ("|n| n < 1000000 || !is_fibonacci(n) || n % 2 == 1", "[3524578]"),
        ("|a, b| golden(a + b) == golden(a) + golden(b)", "[1, 1]"),
        ("|n| 5 * golden(n) < 8 * n + 6", "[68]"),
        ("|n| (golden(n) ^ n) >= 0", "unknown"),
        ("|a| forall(|b| b == a || !is_losing_for_mover((a, b)))", "proved"),
        ("|a| forall(|b| b != 1000 * a + 987654321)", "[0]"),
        ("|a| a < 5 || forall(|b| (a - b, 1).len() == 2)", "[5]"),
    ] {
        assert_eq!(outcome(claim), expected, "{claim}");
    }
}

#[test]
fn a_theorem_keeps_the_condition_that_a_later_one_takes_for_granted() {
    let family = "|a, b| if a >= b && ((a - b) ^ 1) < 2 { (a, b + (a - b) % 2) } else { (0, 0) }";
    let theorem = Notebook::new().ok(&format!("induction({family})"));
    assert!(theorem.contains("a ≥ b"), "{theorem}");
}

#[test]
fn each_form_of_a_theorem_has_the_range() {
    let theorem = Notebook::new().ok("induction(misere(), 2..,
        |n| if n % 2 == 0 { (n, n) } else { (0, n, n) }, [induction(misere(), |n| (0, 1))])");
    let forms = "(n,n) [n ≥ 2, (n mod 2) = 0]/(0,n,n) [n ≥ 2, (n mod 2) ≠ 0]";
    assert!(theorem.contains(forms), "{theorem}");
}

#[test]
fn no_verdict_rests_on_the_rounding_of_a_decimal() {
    let fibonacci = "fn fib(n) { let a = 0; let b = 1; for i in 0..n { b += a; a = b - a; } a }";
    for (claim, status) in [
        ("60..100, |n| 1 - 0.5 ** n == 1", "unknown"),
        ("1..100, |n| 1 - 0.5 ** n < 1", "unknown"),
        ("60..62, |n| ((1 + 0.5 ** n) - 1) * 2 ** 62 < 1", "unknown"),
        ("|n| exists(|k| k < 70 && 1 - 0.5 ** k == 1)", "unknown"),
        ("0..2, |n| exists(|k| 0.5 ** k == 0)", "unknown"),
        ("27..31, |n| sqrt(4 ** n + 1).fraction() == 0", "unknown"),
        ("40..80, |n| 1.0 * fib(n + 1) / fib(n) == (1 + sqrt(5)) / 2", "unknown"),
        ("60..70, |n| [1 - 0.5 ** n] == [1]", "unknown"),
        ("60..70, |n| { try { return (1 - 0.5 ** n).to_int() == 1; } catch {} }", "unknown"),
        ("35..60, |n| 3.0 ** n % 2 < 1", "unknown"),
        ("|n| 10.0 ** 23 % 10 > 1", "unknown"),
        ("80..100, |n| fraction(((1 + sqrt(5)) / 2) ** n) < 0.001", "unknown"),
        ("2..4, |n| !is_zero(sqrt(n) * sqrt(n) - n)", "unknown"),
        ("|n| n != 2 || (sqrt(n) * sqrt(n) - n).is_zero", "unknown"),
        ("0..10, |n| sign(0.1 * 3 - 0.3) == 1", "unknown"),
        ("60..70, |n| switch 1 - 0.5 ** n { 1.0 => true, _ => false }", "unknown"),
        ("60..70, |n| `${1 - 0.5 ** n}` == \"1.0\"", "unknown"),
        ("0..3, |n| is_infinite(10.0 ** (400 + n))", "unknown"),
        ("|n| sin(n * PI()) == 0", "unknown"),
        ("1..9, |n| { let c = 0; for x in range(0.0, 1.0, 0.1) { c += 1 } c == 11 }", "unknown"),
        ("60..70, |n| [1 - 0.5 ** n].to_string() == \"[1.0]\"", "unknown"),
        ("60..70, |n| (1 - 0.5 ** n).to_debug() == \"1.0\"", "unknown"),
        ("60..70, |n| [1 - 0.5 ** n].join(\"\") == \"1.0\"", "unknown"),
        ("60..70, |n| \"\" + (1 - 0.5 ** n) == \"1.0\"", "unknown"),
        ("60..70, |n| #{x: 1 - 0.5 ** n}.to_json().contains(\"1.0\")", "unknown"),
        ("|n| sum([(1e14 + 0.5).floor(), 1.0 / 1024, (0.5 - 1e14).floor()]) == 0", "unknown"),
        ("1..1000, |n| n * PI() > 3 * n && fraction(sqrt(n * n + 1)) > 0", "proved"),
        ("0..1000, |n| sqrt(n * n) == n && n * 0.5 <= n", "proved"),
        ("0..1000, |n| floor(sqrt(n)) ** 2 <= n", "proved"),
        ("0..1000, |n| floor(n * (1 + sqrt(5)) / 2) == golden(n)", "proved"),
        ("0..1000, |n| floor(n * 1.6181) == golden(n)", "refuted"),
        ("|n| n != 3.0", "refuted"),
    ] {
        let code = format!("{fibonacci} print(prove({claim}).status)");
        assert_eq!(Notebook::new().ok(&code), status, "{claim}");
    }
}

#[test]
fn a_loop_that_is_unrolled_after_all_finds_its_lists_as_they_were() {
    for (function, turn) in [
        ("fn add(x) { this.push(x) }", "l?.add(j); assert(l != ())"),
        ("fn add(x) { this += x; assert(this.len() > 1) }", "l.add(\"b\")"),
    ] {
        let mut notebook = Notebook::new();
        notebook.ok(&format!(
            "{function}
            fn ok(n) {{ let l = []; for i in 0..n {{ l.push(i); for j in 0..200 {{ {turn} }} }} true }}"
        ));
        assert_eq!(notebook.ok("ok(5)"), "true");
        let status = notebook.ok("print(prove(|n| !exists(|m| ok(m) && m == 5)).status)");
        assert_ne!(status, "proved", "{turn}");
    }
}

#[test]
fn rules_may_use_decimals_as_they_like() {
    let code = "let g = heap_game(|n| (1..=(n * 0.1).to_int()).map(|k| n - k));
        print(prove(0..10, |n| is_losing_by_search(g.position(n))).status)";
    assert_eq!(Notebook::new().ok(code), "proved");
}

#[test]
fn no_verdict_rests_on_a_limit_that_was_caught() {
    let functions =
        "fn can_move(n) { try { moves(position(n))[0]; return true; } catch { return false; } }
        fn breaks(n) { try { assert(2 ** n > n); return false; } catch (error) { return true; } }
        const G = heap_game(|n| (0..n).filter(|k| 2 ** k > 0));
        fn is_stuck(n) { try { return moves(G.position(n)).is_empty(); } catch { return true; } }
        fn divides(n) { try { return 6 % n == 0; } catch { return false; } }";
    for (verdict, status) in [
        ("prove(2000000..2000010, |n| !can_move(n))", "unknown"),
        ("prove(70..80, is_stuck)", "unknown"),
        ("prove(64..100, breaks)", "unknown"),
        ("prove(|n| !breaks(n))", "unknown"),
        ("check_up_to(100, |n| !breaks(n))", "unknown"),
        ("prove(0..10, |n| can_move(n) == (n > 0))", "proved"),
        ("prove(0..10, |n| divides(n) == (n in [1, 2, 3, 6]))", "proved"),
    ] {
        let code = format!("{functions} print({verdict}.status)");
        assert_eq!(Notebook::new().ok(&code), status, "{verdict}");
    }
}

#[test]
fn a_decimal_is_judged_as_rhai_judges_it() {
    assert_gives(&[
        ("[sign(-0.5), sign(0.0), sign(2.5), to_int(-2.9), to_int(2.9)]", "[-1, 0, 1, -2, 2]"),
        (
            "[0.0.is_zero, is_zero(0.1), sqrt(-1).is_nan, (1 / 0.0).is_infinite, is_finite(1e300)]",
            "[true, false, true, true, true]",
        ),
        ("print(`${1.0} ${0.25} ${1e30}`)", "1.0 0.25 1e30"),
    ]);
    assert!(Notebook::new().run("to_int(1e30)").is_err());
}

#[test]
fn a_claim_that_changes_a_variable_is_not_proved_through_a_module() {
    let counter = "let calls = 0; const NEXT = || { calls += 1; calls };
        fn claim(n) { NEXT.call() <= 11 }";
    let desk = Desk::new();
    desk.write("helpers.rhai", "fn check(f) { prove(0..10, f) } fn run(f) { f.call() }");
    desk.write("counter.rhai", counter);
    for (start, verdict) in [
        (counter, "helpers::check(claim)"),
        (counter, "helpers::run(|| prove(0..10, claim))"),
        (r#"import "counter" as m;"#, "prove(0..10, |n| m::claim(n))"),
    ] {
        let code = format!(r#"import "helpers" as helpers; {start} print({verdict}.status)"#);
        assert_eq!(desk.run(&["eval", &code]).ok(), "unknown\n", "{verdict}");
    }
}

#[test]
fn a_failure_by_chance_is_never_the_smallest() {
    let mut notebook = Notebook::new();
    for claim in ["|n| random(1, 6) < 6", "0..9, |n| random(1, 6) > 6", "|n| n < 3 && pick([true])"]
    {
        let verdict = notebook.ok(&format!("let v = prove({claim}); [v.status, v.counterexample]"));
        assert_eq!(verdict, r#"["unknown", ()]"#, "{claim}");
    }
    for check in [
        "check_up_to(9, |n| random(1, 6) > 6)",
        "check_strategy(random_move, 2, 9)",
        "prove_strategy(|p| p.take(0, random(1, 1)), 1)",
    ] {
        let verdict = notebook.ok(check);
        assert!(verdict.starts_with("✗ Refuted. This run went wrong at"), "{check}: {verdict}");
    }
}

#[test]
fn a_character_stays_one_when_no_text_is_added() {
    let claim = r#"|n| { let c = 'b'; c += ""; type_of(c) == "string" }"#;
    assert_gives(&[
        (&format!("prove(0..3, {claim}).status"), "refuted"),
        (&format!("check_up_to(3, {claim}).status"), "refuted"),
    ]);
}
