//! Proofs under any rules, `solve`, and answers at any size.

use miyama::Lang;

use crate::support::{Notebook, assert_gives, cases};

const TAKE_1_TO_3: &str =
    "let g = heap_game(|n| { let r = []; for k in 1..=min(n, 3) { r.push(n - k); } r });";
const HALF: &str = "let g = heap_game(|n| (1..=n / 2).map(|k| n - k));";
const RYUO: &str = "let g = game(|p| { let r = moves(p); if p[0] > 0 && p[1] > 0 { r.push((p[0] - 1, p[1] - 1)); } r });";
const LASKER: &str = "let g = heap_game(|n| { let r = []; for m in 0..n { r.push(m); } for a in 1..=n/2 { r.push([a, n - a]); } r });";
const FIBONACCI_NIM: &str = "let g = game(|p| { let r = []; for k in 1..=min(p[0], p[1]) { r.push((p[0] - k, 2 * k)); } r });";
const SQUARES: &str = "let g = heap_game(|n| { let r = []; for k in 1..=n { if k * k <= n { r.push(n - k * k); } } r });";
const TWO_ROWS: &str = "let g = game(|p| moves(p).map(|q| (q[0], min(q[0], q[1]))),
    #{name: \"Two rows\", valid: |p| p[0] >= p[1] && p[0] > 0});";

fn with(rules: &str) -> Notebook {
    let mut notebook = Notebook::new();
    notebook.ok(rules);
    notebook
}

/// The counterexample, or else the status.
fn outcome(notebook: &mut Notebook, verdict: &str) -> String {
    notebook.ok(&format!("let v = {verdict}; print(v.counterexample ?? v.status);"))
}

/// Proves that the formula, read as the student would paste it, is true just for the winning forms. A proof
/// cannot follow the loop that finds a Fibonacci part, so that one is checked.
fn assert_is_the_formula(notebook: &mut Notebook, formula: &str) {
    let names = formula.split('|').nth(1).unwrap();
    let (test, status) = if formula.contains("while") {
        ("check_up_to(40, ", "checked")
    } else {
        ("prove(", "proved")
    };
    let claim = format!(
        "{test}|{names}| f({names}) == (g.allows({names}) && is_losing_for_mover(g.position({names}))))"
    );
    notebook.ok(&format!("let f = {formula};"));
    assert_eq!(outcome(notebook, &claim), status, "{formula}");
}

#[test]
fn each_known_theorem_is_proved_and_its_game_solved() {
    for (name, rest) in cases(include_str!("../cases/games.tsv")) {
        let [heaps, rules, theorem, needs_formula] = rest.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{name} needs five columns");
        };
        let mut notebook = with(rules);
        assert_eq!(outcome(&mut notebook, &format!("prove({theorem})")), "proved", "{name}");
        assert_eq!(outcome(&mut notebook, &format!("solve(g, {heaps})")), "proved", "{name}");
        match notebook.ok("print(v.formula ?? \"none\")").as_str() {
            "none" => assert_eq!(needs_formula, "no", "{name}"),
            formula => assert_is_the_formula(&mut notebook, formula),
        }
    }
}

#[test]
fn rules_that_differ_only_far_out_are_not_taken_for_a_simple_game() {
    for (rules, claim) in cases(include_str!("../cases/false-games.tsv")) {
        let mut notebook = with(rules);
        assert_ne!(outcome(&mut notebook, &format!("prove({claim})")), "proved", "{rules}");
        let heaps = claim.split('|').nth(1).unwrap().split(',').count();
        assert_eq!(outcome(&mut notebook, &format!("solve(g, {heaps})")), "unknown", "{rules}");
    }
}

#[test]
fn the_formulas_are_the_plain_ones() {
    assert_gives(&[
        ("print(solve(nim(), 2).formula)", "|a, b| a == b"),
        ("print(solve(4).formula)", "|a, b, c, d| (a ^ b ^ c ^ d) == 0"),
        ("print(solve(take_at_most(3), 1).formula)", "|n| n % 4 == 0"),
        ("print(solve(misere(take_at_most(3)), 1).formula)", "|n| n % 4 == 1"),
        ("print(solve(subtraction([1, 3, 4]), 1).formula)", "|n| n % 7 in [0, 2]"),
        (
            "print(solve(take_at_most(4), 3).formula)",
            "|a, b, c| ((a % 5) ^ (b % 5) ^ (c % 5)) == 0",
        ),
        ("print(solve(wythoff(), 2).formula)", "|a, b| min(a, b) == golden(abs(a - b))"),
    ]);
}

#[test]
fn a_formula_is_false_where_no_position_exists() {
    let mut notebook = with(TWO_ROWS);
    let formula = notebook.ok("print(solve(g, 2).formula)");
    assert_is_the_formula(&mut notebook, &formula);
    assert_eq!(
        outcome(
            &mut notebook,
            "prove(|a, b| is_losing_for_mover(g.position(a, b)) == (a == b + 1))"
        ),
        "[0, 0]"
    );
    let strategy = "|p| if p[0] == p[1] + 1 { moves(p)[0] } else if p[0] == p[1] { (p[0], p[0] - 1) } else { (p[1] + 1, p[1]) }";
    assert_eq!(outcome(&mut notebook, &format!("prove_strategy(g, {strategy}, 2)")), "proved");
}

#[test]
fn claims_strategies_and_inductions_reach_a_students_rules() {
    for (rules, verdict, expected) in [
        (
            TAKE_1_TO_3,
            "prove(|a, b, c| grundy(g.position(a, b, c)) == (a % 4 ^ b % 4 ^ c % 4))",
            "proved",
        ),
        (
            TAKE_1_TO_3,
            "prove(|n| is_losing_for_mover(misere(g).position(n)) == (n % 4 == 1))",
            "proved",
        ),
        (
            TAKE_1_TO_3,
            "prove(|n| n < 5000 || is_losing_for_mover(g.position(n)) == (n % 8 == 0))",
            "[5004]",
        ),
        (
            TAKE_1_TO_3,
            "prove(|n, m| is_move(g.position(n), g.position(m)) == (m < n && n <= m + 3))",
            "proved",
        ),
        (
            TAKE_1_TO_3,
            "prove(|n| n % 4 == 0 || best_move(g.position(n))[0] == n - n % 4)",
            "proved",
        ),
        (
            TAKE_1_TO_3,
            "prove(|n| forall(|k| k == 0 || !is_move(g.position(4 * (n + k)), g.position(4 * n))))",
            "proved",
        ),
        (TAKE_1_TO_3, "prove_strategy(g, |p| p.take(0, max(1, p[0] % 4)), 1)", "proved"),
        (
            TAKE_1_TO_3,
            "prove_strategy(g, |p| p.take(0, if p[0] > 9000 { 1 } else { max(1, p[0] % 4) }), 1)",
            "[9002]",
        ),
        (TAKE_1_TO_3, "prove_strategy(misere(g), best_move, 2)", "proved"),
        (TAKE_1_TO_3, "induction(g, |n| 4 * n)", "proved"),
        (TAKE_1_TO_3, "induction(g, |n| 4 * n, [], |p| p[0] - p[0] % 4)", "proved"),
        (TAKE_1_TO_3, "induction(g, |n| 4 * n, [], |p| p[0] - 1)", "unknown"),
        (TAKE_1_TO_3, "induction(g, |n| 8 * n)", "unknown"),
        (TAKE_1_TO_3, "induction(g, |n| 2 * n)", "[1]"),
        (TAKE_1_TO_3, "induction(misere(g), |n| 4 * n)", "[0]"),
        (TWO_ROWS, "induction(g, |n| (n + 1, n))", "proved"),
        (TWO_ROWS, "induction(g, |n| (n, n + 1))", "[0]"),
        (
            RYUO,
            "prove_strategy(g, |p| moves(p).find(|q| is_losing_for_mover(q)) ?? moves(p)[0], 2)",
            "proved",
        ),
        (LASKER, "prove(|a, b| is_losing_for_mover(g.position(a, b)) == (a == b))", "proved"),
        (
            LASKER,
            "prove(|n| n == 0 || winning_moves(g.position(n)).some(|q| q.len() == 2) == (n % 2 == 0))",
            "proved",
        ),
        (
            LASKER,
            "prove(|a, b| a == 0 || b == 0 || is_move(g.position(a + b), g.position(a, b)))",
            "proved",
        ),
        ("let g = wythoff();", "induction(g, |k| (golden(k), golden(k) + k))", "proved"),
        (
            "let g = octal(\"0.77\");",
            "prove(|n| n == 0 || !is_losing_for_mover(g.position(n)))",
            "proved",
        ),
        (
            "let g = take_at_most(150);",
            "prove(|n| is_losing_for_mover(g.position(n)) == (n % 151 == 0))",
            "proved",
        ),
    ] {
        let mut notebook = with(rules);
        let outcome = outcome(&mut notebook, verdict);
        let status = notebook.ok("print(v.status)");
        assert!(outcome == expected || status == expected, "{verdict} gives {}", notebook.ok("v"));
    }
}

#[test]
fn a_heap_game_gets_its_period() {
    let mut notebook = with("let g = heap_game(|n| [2, 5, 7].filter(|k| k <= n).map(|k| n - k));");
    let own = notebook.ok("let p = period(g); [p.preperiod, p.period]");
    assert_eq!(own, notebook.ok("let p = period(subtraction([2, 5, 7])); [p.preperiod, p.period]"));
    assert_eq!(own, "[0, 22]");
    assert_eq!(with(LASKER).ok("period(g).period == ()"), "true");
}

#[test]
fn heaps_of_any_size_are_answered_by_the_theorem() {
    const HUGE: &str = "const N = 1000000000000000000;";
    for (rules, question, expected) in [
        (
            TAKE_1_TO_3,
            "[is_losing_for_mover(g.position(N)), grundy(g.position(N + 1, N + 2))]",
            "[true, 3]",
        ),
        (TAKE_1_TO_3, "best_move(g.position(N + 3))", "(1000000000000000000)"),
        (TAKE_1_TO_3, "best_move(g.position(N))", "(999999999999999999)"),
        (RYUO, "winning_moves(g.position(N, 5))", "[(4,5)]"),
        (RYUO, "is_move(g.position(N, N), g.position(N - 1, N - 1))", "true"),
        (
            HALF,
            "[N, (1 << 40) - 1].map(|n| play(best_move, best_move, g.position(n)).winner)",
            "[1, 2]",
        ),
        (LASKER, "grundy(g.position(N))", "999999999999999999"),
        (FIBONACCI_NIM, "is_losing_for_mover(g.position(679891637638612258, N / 2))", "true"),
        (
            FIBONACCI_NIM,
            "best_move(g.position(679891637638612258 + 100, 10))",
            "(679891637638612355,6)",
        ),
        (FIBONACCI_NIM, "is_losing_for_mover(g.position(N, N - 1))", "false"),
    ] {
        assert_eq!(with(rules).ok(&format!("{HUGE} print({question})")), expected, "{question}");
    }
}

#[test]
fn a_hopeless_size_is_refused_with_advice_about_the_size() {
    for (rules, question) in [
        (SQUARES, "is_losing_for_mover(g.position(1000000000000000000))"),
        (TAKE_1_TO_3, "is_losing_by_search(g.position(1000000000000000000))"),
        (FIBONACCI_NIM, "moves(g.position(1000000000000000000, 1000000000000000000))"),
    ] {
        let mut notebook = with(rules);
        let error = notebook.error(question);
        assert!(
            error.message().contains("a heap of 1,000,000,000,000,000,000 is too large"),
            "{error}"
        );
        assert_eq!(notebook.ok("1 + 1"), "2");
    }
}

#[test]
fn solutions_and_their_obstacles_read_as_recorded_in_both_languages() {
    let cells = [
        "solve(take_at_most(3), 1)",
        "solve(misere(), 2)",
        &format!("{TWO_ROWS} solve(g, 2)"),
        "induction(g, |n| (n + 1, n))",
        "solve(heap_game(|n| if n > 0 { [n / 2] } else { [] }), 1)",
        "solve(heap_game(|n| if n > 0 { [n / 4] } else { [] }), 1)",
        "solve(heap_game(|n| [n - 1, n / 2]), 1)",
        &format!("{SQUARES} solve(g, 1)"),
        "solve(heap_game(|n| { let r = []; let t = 0; for k in 1..=n { t += k; if t <= n { r.push(n - t); } } r }), 1)",
        "solve(heap_game(|n| [n - 1, n - 2]), 1)",
        "solve(game(|p| if p[0] > 0 { [(p[1], p[0])] } else { [] }), 2)",
        &format!("{LASKER} solve(misere(g), 1)"),
        "solve(subtraction([1, 3, 4]), 1).reasons",
        "solve(take_at_most(3), 2).replies",
        &format!("{HALF} solve(g, 1).reasons"),
        "solve(3).replies",
        "solve(game(|p| { let (n, k) = p; (1..=min(n, k)).map(|t| (n - t, k)) }), 2).reasons",
        "let v = solve(wythoff(), 2); [v.reasons, v.replies]",
    ];
    for (lang, name) in [(Lang::En, "solutions_en"), (Lang::Ja, "solutions_ja")] {
        let mut notebook = Notebook::speaking(lang);
        let shown = cells.map(|cell| format!("> {cell}\n{}", notebook.ok(cell)));
        insta::assert_snapshot!(name, shown.join("\n\n"));
    }
}

#[test]
fn a_statement_is_the_claim_as_it_was_typed() {
    assert_gives(&[
        (
            "statement(prove(|a, b| a + b == b + a))",
            "✓ Proved for all a, b.\nThe claim:\n|a, b| a + b == b + a",
        ),
        (
            "statement(prove(1.., |n| max(n, 1) == n, ))",
            "✓ Proved for all n ≥ 1.\nThe claim:\n|n| max(n, 1) == n",
        ),
        (
            "fn f(n) { n >= 0 } let v = prove(f); prove(|n| n < 0); statement(v)",
            "✓ Proved for all n.\nThe claim:\nf",
        ),
    ]);
    let checked = Notebook::new().ok("statement(check_up_to(3, |n| n < 9))");
    assert!(checked.ends_with("for all numbers.\nThe claim:\n|n| n < 9"), "{checked}");
    for verdict in ["check_strategy(nim(), xor_move, 2, 3)", "prove_strategy(xor_move, 2)"] {
        let shown = Notebook::new().ok(&format!("statement({verdict})"));
        assert!(shown.contains("\nThe strategy:\nxor_move"), "{shown}");
    }
    let error = Notebook::new().error("statement([|n| n >= 0].map(prove)[0])");
    assert!(error.message().contains("no claim to show"), "{error}");
}

#[test]
fn a_claim_about_a_search_of_wythoffs_game_is_proved() {
    let mut notebook = with("const G = wythoff();");
    let claim = "prove(1.., |n| !is_losing_by_search(G.position(n, 3*n)))";
    assert_eq!(outcome(&mut notebook, claim), "proved");
}

#[test]
fn a_sum_that_a_theorem_subtracts_has_its_brackets() {
    let mut notebook =
        with("let g = game(|p| if p[0] - p[1] - p[2] in [0, 2] { [] } else { [(0, 0, 0)] });");
    let theorem = notebook.ok("let v = solve(g, 3); v");
    assert!(theorem.contains("a minus (b + c) is 0 or 2"), "{theorem}");
    let formula = notebook.ok("print(v.formula)");
    assert_is_the_formula(&mut notebook, &formula);
}

#[test]
fn a_game_that_splits_is_said_to_end_by_smaller_heaps() {
    let argument = Notebook::new().ok(r#"solve(octal("4.7"), 1)"#);
    assert!(argument.contains("or splits it into smaller ones"), "{argument}");
}

#[test]
fn one_heap_that_splits_is_explained_by_grundy_numbers() {
    let argument = Notebook::new().ok(r#"solve(octal("4.0"), 1)"#);
    for said in ["• n is odd", "XOR of the parts' numbers", "leave two heaps, of n − 1 and 1"] {
        assert!(argument.contains(said), "{argument}");
    }
}

#[test]
fn a_pass_is_not_said_to_take_a_stone() {
    let argument = Notebook::new().ok("solve(game(|p| { let (stones, passes) = p;
        [[stones - 1, passes], [stones, passes - 1]].filter(|q| min(q) >= 0) }), 2)");
    assert!(argument.contains("every move lowers stones + passes"), "{argument}");
}

#[test]
fn an_induction_gives_no_reply_for_a_game_that_is_over() {
    let table = Notebook::new()
        .ok("induction(misere(heap_game(|n| (1..=min(n, 2)).map(|k| n - k))), |n| (3*n + 1))");
    assert!(table.contains("m is a multiple of 3, and m is at least 3"), "{table}");
}

#[test]
fn a_theorem_calls_the_heaps_what_the_student_does() {
    let moves = "if top > low { [(top - 1, low)] } else { [] }";
    for (rules, position) in [
        (format!("game(|p| {{ let (top, low) = p; {moves} }})"), "(top, low) is"),
        (
            format!("{{ let unused = 1; game(|p| {{ let (top, low) = p; unused; {moves} }}) }}"),
            "(top, low) is",
        ),
        ("game(next)".to_owned(), "(top, low) is"),
        ("game(next, #{names: [\"up\", \"down\"]})".to_owned(), "(up, down) is"),
        // These are not the heaps of the position, or not in their order.
        (format!("game(|p| {{ let (low, top) = (p[1], p[0]); {moves} }})"), "(a, b) is"),
        ("game(|p| next((p[1], p[0])).map(|q| (q[1], q[0])))".to_owned(), "(a, b) is"),
        (
            "game(|p| { p = (p[1], p[0]); let (x, y) = p; if x > y { [(y, x - 1)] } else { [] } })"
                .to_owned(),
            "(a, b) is",
        ),
    ] {
        let mut notebook = Notebook::new();
        let shown =
            notebook.ok(&format!("fn next(p) {{ let (top, low) = p; {moves} }} solve({rules}, 2)"));
        assert!(shown.contains(position), "{rules}\n{shown}");
        let code = shown.lines().find_map(|line| line.strip_prefix("As code: ")).unwrap();
        assert_eq!(code.starts_with("|top, low|"), position.contains("top"), "{code}");
        let same = format!(
            "let f = {code}; let g = {rules}; prove(|a, b| f(a, b) == is_losing_for_mover(g.position(a, b)))"
        );
        assert!(notebook.ok(&same).starts_with('✓'), "{code}");
    }
}

#[test]
fn rules_for_a_whole_position_are_proved_only_for_the_heaps_that_were_asked() {
    let rules = "game(|p| moves(p).filter(|q| p.len() != 2 || p.total - q.total in [1, 3, 4]))";
    let shown = Notebook::new().ok(&format!("solve({rules}, 2)"));
    assert!(shown.starts_with("✓ Proved for 2 heaps of any size."), "{shown}");
}

#[test]
fn a_row_that_speaks_of_a_remainder_says_so() {
    let takes = "if p[0] == 6 && p[1] == 0 { 3..=3 } else { 1..=min(p[0], p[1] + 1) }";
    let code = format!("solve(game(|p| ({takes}).map(|t| (p[0] - t, p[1]))), 2).replies");
    let shown = Notebook::new().ok(&code);
    assert!(shown.contains("the smallest of a, b, the remainder"), "{shown}");
    assert!(!shown.contains("(a, b) is"), "{shown}");
}

#[test]
fn fibonacci_nim_is_in_words_when_the_position_holds_the_last_move() {
    let rules = "game(|p| (1..=min(p[0], 2 * p[1])).map(|k| (p[0] - k, k)))";
    let shown = Notebook::new().ok(&format!("solve({rules}, 2)"));
    assert!(shown.contains("is broken into Fibonacci numbers"), "{shown}");
}

#[test]
fn a_move_in_two_heaps_is_said_for_each_and_takes_at_least_one() {
    let rules = "game(|p| (1..p[0]).map(|k| (p[0] - k, k)) + (1..p[1]).map(|k| (k, p[1] - k)))";
    let shown = Notebook::new().ok(&format!("solve({rules}, 2).reasons"));
    assert!(shown.contains("take k from a (at least 1), and change b to k"), "{shown}");
}
