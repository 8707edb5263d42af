use miyama::{ErrorKind, Lang};

use crate::support::{Desk, Notebook, assert_gives, cases};

/// A verdict as `tests/cases/claims.tsv` writes it.
const SUMMARY: &str = "fn summary(v) { if v.status == \"refuted\" { `refuted ${v.counterexample}` } else { v.status } }";

const TWINS: &str = "fn form(n) { (1, 2*n, 2*n + 1) }
    fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }
    fn family(a, step, b, c) { |n| (a, step*n + b, step*n + c) }
    let zeros = induction(|n| (n, n));
    let ones = induction(form, [zeros]);";

#[test]
fn each_claim_gets_its_verdict() {
    let claims: Vec<_> = cases(include_str!("../cases/claims.tsv")).collect();
    let cells: Vec<String> =
        claims.iter().map(|(claim, _)| format!("summary(prove({claim}))")).collect();
    let verdicts = Desk::new().pipe(&[], format!("{SUMMARY}\n{}", cells.join("\n"))).ok();
    assert_eq!(verdicts.lines().count(), claims.len());
    let is_wrong = |((_, expected), verdict): &(&(&str, &str), &str)| match *expected {
        "not proved" => *verdict == "proved",
        expected => *verdict != expected,
    };
    let wrong: Vec<_> = claims.iter().zip(verdicts.lines()).filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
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
        ("prove(|n| { let p = (n, 1); p[0] = 5; true })", "cannot be changed"),
        ("prove(10, |n| true)", "needs a range"),
        ("prove(-1..5, |n| true)", "from 0 up"),
        ("induction(|n| \"a\")", "must give a position"),
        ("induction(|n| (n, n), [prove(|n| true)])", "not a proof by `induction`"),
        ("induction(|n| (n, n), [induction(|n| (n, 1))])", "not a proof by `induction`"),
        ("move_into((1,2), [check_up_to(1, |n| true)])", "not a proof by `induction`"),
        ("assert_proved(check_up_to(3, |n| true))", "assertion failed"),
        ("assert(prove(|n| n * n >= 0))", "assertion failed"),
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
            "prove(|n| n * n >= n)",
            "prove(|a, b| { let c = 0; for i in 0..a { c += 1; } c + b == a + b })",
            "prove(|n| random(0, n) <= n)",
            "prove(|n| { try { return true; } catch {} })",
            "prove_strategy(|p| { for q in moves(p) { if xor_sum(q) == 0 { return q; } } moves(p)[0] }, 2)",
            "induction(form)",
            "induction(|n| (1, n, n + 1), [zeros])",
            "induction(|n| (n - 1, n - 1))",
            "induction(1.., form, [zeros])",
            "induction(form, [zeros], |q| q.take(1, 1))",
            "induction(|n| (n, n), [], |q| { let m = q.heaps.min(); let r = 0; while r < m { r += 1; } (r, r) })",
            "induction(|a, b| (a, b, a ^ b))",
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
            let condition = row[2]
                .split_once(" is ")
                .map_or("true".into(), |(_, list)| format!("m % 4 in [{list}]"));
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
        r#"["unknown", ()]"#
    );
    assert_eq!(
        notebook.ok(
            "prove(|a, b, c| a + b + c == 0 || strategy((a,b,c)) == children_move(a, b, c)).status"
        ),
        "proved"
    );
}
