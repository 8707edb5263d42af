//! The language that a beginner expects: in cells, in proofs, and beside a script's own functions.

use crate::support::{Desk, Notebook, assert_gives};

#[test]
fn let_takes_a_position_or_an_array_apart() {
    assert_gives(&[
        ("let (a, b, c) = (3,5,7); [c, b, a]", "[7, 5, 3]"),
        ("let (a, b) = [1, [2]]; b.push(a); b", "[2, 1]"),
        ("let a = 1; let b = 2; let (a, b) = (b, a); [a, b]", "[2, 1]"),
        ("let (_, b, _) = (3,5,7); b", "5"),
        ("let (n) = position(4); n", "4"),
        ("ｌｅｔ（山、川）＝（１、２）；山＋川", "3"),
        ("fn f(p) { let (a, b) = if p[0] > 0 { p } else { (9,9) }; a - b } f((5,2))", "3"),
        ("let (f, k) = [|n| n + 1, 2]; f(k)", "3"),
        ("let (a, b) = { let (c, d) = (1,2); (d, c) }; a", "2"),
        ("const P = [[1], 2]; let (a, b) = P; a += b; a", "[1, 2]"),
    ]);
    let mut notebook = Notebook::new();
    notebook.ok("let (a, b) = (1,2)");
    assert_eq!(notebook.session.variables().to_string().lines().count(), 4);
    assert_eq!(notebook.error("let (a, b) = (7,8,9);").message(), "2 names cannot share 3 heaps");
    assert_eq!(notebook.error("let (a, b) = 7;").message(), "a number cannot be taken apart");
    assert_eq!(notebook.ok("[a, b]"), "[1, 2]");
    assert_eq!(notebook.session.is_complete("let (a, b) ="), miyama::Completeness::Incomplete);
}

#[test]
fn a_range_is_as_the_array_of_its_numbers() {
    for (range, array) in [
        ("(0..4)", "[0,1,2,3]"),
        ("(-1..=1)", "[-1,0,1]"),
        ("(3..1)", "[]"),
        ("range(0, 9, 3)", "[0,3,6]"),
        ("range(0, 10, 3)", "[0,3,6,9]"),
        ("range(4, -3, -3)", "[4,1,-2]"),
        ("range(0, 5, -1)", "[]"),
    ] {
        for method in [
            "map(|n| n * n)",
            "map(|n, i| [n, i])",
            "map(|| this + 1)",
            "filter(|n| n % 2 == 0)",
            "some(|n| n > 2)",
            "all(|n| n >= 0)",
            "sum()",
        ] {
            let value = |list| Notebook::new().ok(&format!("{list}.{method}"));
            assert_eq!(value(range), value(array), "{range}.{method}");
        }
    }
    assert_gives(&[
        ("(1..=4000000000).sum()", "8000000002000000000"),
        ("(5..).some(|n| n * n > 99)", "true"),
        ("const R = 1..3; fn f() { R.map(|n| -n) } f()", "[-1, -2]"),
    ]);
    assert!(Notebook::new().error("(0..).sum()").message().contains("too large"));
}

#[test]
fn a_loop_whose_range_has_no_end_does_not_wait_for_more_lines() {
    let session = Notebook::new().session;
    assert_eq!(session.is_complete("for i in 3.. {"), miyama::Completeness::Incomplete);
    assert_eq!(session.is_complete("for i in 3.. { print(i); }"), miyama::Completeness::Invalid);
}

#[test]
fn a_number_or_a_position_is_a_key() {
    assert_gives(&[
        ("let m = #{}; m[(1,2,3)] = 4; m[5] = 6; m[5] += 1; m", "#{5: 7, (1,2,3): 4}"),
        (
            "let m = #{(1,2): 0, 5: 0}; [(1,2) in m, (2,1) in m, 5 in m, 6 !in m]",
            "[true, false, true, true]",
        ),
        ("let p = (1,2); let m = #{}; m[`${p}`] = 3; p in m", "false"),
        (
            "let m = #{a: [#{}]}; let i = 0; m.a[i][7] = []; m.a[i][7].push(1); m",
            r#"#{"a": [#{7: [1]}]}"#,
        ),
        ("fn note(k) { this[k] = k; } let m = #{}; m.note(3); m.get(3)", "3"),
        (
            "let m = #{}; m.set(1, 2); let f = |k| { m[k] = 0; }; f(4); [m.remove(1), m.keys()]",
            "[2, [4]]",
        ),
        ("const M = #{1: 2}; fn f(k) { M[k] } f(1)", "2"),
        ("let m = [1]; m = #{}; m[0] = 1; m.keys()", "[0]"),
        (
            "let n = 0; let next = || { n += 1; n }; let a = [[0], [1, 2, 3]]; [a[next()][next()], n]",
            "[3, 2]",
        ),
    ]);
    let mut notebook = Notebook::new();
    notebook.ok("fn look(m) { m[5] }");
    assert_eq!(notebook.ok("[look(#{5: 1}), look([0, 0, 0, 0, 0, 2])]"), "[1, 2]");
    assert_eq!(notebook.error("look(#{})").message(), "this map has no `5`");
    notebook.ok("let m = #{0: 7};");
    assert_eq!(notebook.ok("fn first(m) { m[0] } first(m)"), "7");
}

#[test]
fn the_small_functions_of_numbers() {
    assert_gives(&[
        ("[mex([]), mex([0, 1, 3]), mex([2, -1, 0, 0]), mex([1, 0])]", "[0, 2, 1, 2]"),
        ("[gcd(12, 18), gcd(-4, 6), gcd(0, 5), gcd(0, 0)]", "[6, 2, 5, 0]"),
        ("[binary(0), binary(13), binary(-5)]", r#"["0", "1101", "-101"]"#),
        ("[sqrt(9), floor(7), 7.round, log(8, 2), hypot(3, 4.0)]", "[3.0, 7, 7, 3.0, 5.0]"),
    ]);
}

#[test]
fn proofs_follow_all_of_it() {
    for (claim, verdict) in [
        ("|n| { let (a, b) = xor_move((n + 1, 0)); a == b }", "[]"),
        ("|n| (0..n).all(|k| !is_losing_for_mover((k, n)))", "[]"),
        ("|n| (0..=n).map(|k| 2 * k).filter(|k| k > n).some(|k| k == 1000)", "[0]"),
        ("|n| !(0..n).some(|k| 3 * k == n + 900)", "[453]"),
        ("|n| (1..=n).sum() < 50", "[10]"),
        ("|n| { let m = #{0: 1, 1: 0}; m[n % 2] == (n + 1) % 2 }", "[]"),
        ("|n| (n % 3, 1) in #{(0,1): 0, (1,1): 0}", "[2]"),
        ("|a, b| mex([a, b]) <= 2 && mex([a, b]) != a", "[]"),
        ("|n| gcd(6 * n + 4, 6) == 2", "[]"),
        ("|n| binary(n % 4).len() <= 2 && floor(n / 2) == n >> 1", "[]"),
    ] {
        let code = format!("let v = prove({claim}); [v.status, v.counterexample ?? []]");
        let status = if verdict == "[]" { "proved" } else { "refuted" };
        assert_eq!(Notebook::new().ok(&code), format!("[\"{status}\", {verdict}]"), "{claim}");
    }
}

#[test]
fn a_scripts_own_function_wins_over_a_built_in() {
    const OWN: &str =
        "fn mex(a) { 70 } fn gcd(a, b) { 71 } fn binary(n, i) { 72 } fn floor(n) { 73 }";
    const USES: &str = "[mex([0]), [[0]].map(mex)[0], gcd(4, 6), [5].map(binary)[0]]";
    let code = format!(
        "print({USES}); print(prove(|n| {USES} == [70, 70, 71, 72]).status);
         print(prove(|n| [[0]].map(mex)[0] == 1).status);"
    );
    let desk = Desk::new();
    desk.write("own.rhai", OWN);
    for start in [OWN, "import \"own\";"] {
        let out =
            desk.write("main.rhai", format!("{start} {code}")).run(&["run", "main.rhai"]).ok();
        assert_eq!(out, "[70, 70, 71, 72]\nproved\nrefuted\n", "{start}");
    }
    assert_gives(&[
        (&format!("{OWN} [floor(1), [1].map(floor), [4].reduce(gcd, 6)]"), "[73, [73], 71]"),
        (&format!("{OWN} prove(|n| [n % 2].map(floor) == [n % 2]).status != \"proved\""), "true"),
        ("let gcd = |a, b| 9; let binary = 2; gcd(4, 6) + binary", "11"),
    ]);
}

#[test]
fn what_once_gave_a_surprise_gives_what_was_meant() {
    assert_gives(&[
        ("let h = [3,5,7]; h.filter(|x| x == h.max())", "[7]"),
        ("let p = (3,5); p.heaps.sorted().map(|x| p.total - x)", "[5, 3]"),
        ("let h = [1]; h.map(|| { let h = 2; this += h; }); h", "[3]"),
        ("fn ap(sign, x) { sign(x) } [ap(|x| 7, -5), ap(3, -5)]", "[7, -1]"),
        ("fn f(shift, a) { shift(a); a } f(0, [1, 2])", "[2]"),
        (r#"switch (1,2) { (1,2) | (2,1) => "y", _ => "n" }"#, "y"),
        (r#"switch (2,1) { (1,2) | (2,1) if 1 < 2 => "y", _ => "n" }"#, "y"),
        ("let x = 3; x >>= -2; let a = [x]; a[0] >>= 1; a", "[6]"),
    ]);
    let error = |code| Notebook::new().error(code).message().to_owned();
    assert_eq!(error("let x = 3; x >>= -62; x"), error("let x = 3; x >> -62"));
}

#[test]
fn a_range_with_a_step_has_every_number_before_its_end() {
    let most = i64::MAX;
    for (range, numbers) in [
        ("range(0, 9, 4)".to_owned(), vec![0, 4, 8]),
        ("range(0..8, 4)".to_owned(), vec![0, 4]),
        ("range(5, -1, -3)".to_owned(), vec![5, 2]),
        ("range(5, 0, 1)".to_owned(), vec![]),
        ("range(0, 5, -1)".to_owned(), vec![]),
        (format!("range(1, 2, {most})"), vec![1]),
        (format!("range({most} - 15, {most}, 10)"), vec![most - 15, most - 5]),
        (format!("range(5 - {most}, -{most} - 1, -10)"), vec![5 - most]),
    ] {
        let code = format!("let all = []; for n in {range} {{ all.push(n); }} all");
        assert_eq!(Notebook::new().ok(&code), format!("{numbers:?}"), "{range}");
    }
    assert_eq!(Notebook::new().ok("range(0..9, 4)"), "range(0, 9, 4)");
    assert_eq!(Notebook::new().ok("print(type_of(range(0, 9, 4)))"), "range");
    assert!(Notebook::new().error("range(0, 9, 0)").message().contains("steps of 0"));
}
