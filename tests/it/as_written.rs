//! Games that count upwards, loop, or use primes, divisors and digits are proved as they are written.

use crate::support::{Notebook, assert_gives, cases};

#[test]
fn each_game_is_proved_and_has_its_theorem() {
    for (name, rest) in cases(include_str!("../cases/as-written.tsv")) {
        let [rules, forms] = rest.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{name} needs three columns");
        };
        let names = forms.split('|').nth(1).unwrap();
        let heaps = names.split(',').count();
        let mut notebook = Notebook::new();
        let shown = notebook.ok(&format!("{rules} solve(g, {heaps})"));
        assert!(shown.starts_with('✓'), "{name}\n{shown}");
        let theorem = notebook.ok(&format!(
            "let f = {forms};
             prove(|{names}| !g.allows({names}) || is_losing_for_mover(g.position({names})) == f({names}))"
        ));
        assert!(theorem.starts_with('✓'), "{name}\n{theorem}");
    }
}

#[test]
fn a_game_that_was_read_only_in_part_is_played_at_any_size() {
    const PRIMES: &str = "heap_game(|n| (1..=n).filter(|k| k == 1 || is_prime(k)).map(|k| n - k))";
    const DIVISORS: &str = "heap_game(|n| (1..n).filter(|d| n % d == 0).map(|d| n - d))";
    const POWERS: &str =
        "heap_game(|n| { let r = []; let k = 1; while k <= n { r.push(n - k); k *= 2; } r })";
    const FEW_DIVISORS: &str = "heap_game(|n| (1..=n)
        .filter(|k| (1..=k).filter(|d| k % d == 0).len() <= 2).map(|k| n - k))";
    const ODD_SQUARES: &str = "heap_game(|n| {
        let r = []; let i = 1; while i * i <= n { r.push(n - i * i); i += 2; } r })";
    for (rules, more, expected) in [
        (FEW_DIVISORS, 3, "[false, 0]"),
        (FEW_DIVISORS, 0, "[true, -1]"),
        (ODD_SQUARES, 1, "[false, 0]"),
        (ODD_SQUARES, 0, "[true, -1]"),
        (PRIMES, 3, "[false, 0]"),
        (PRIMES, 0, "[true, -1]"),
        (DIVISORS, 0, "[false, -1]"),
        (POWERS, 1, "[false, -1]"),
    ] {
        let answer = Notebook::new().ok(&format!(
            "const N = 10**18; let p = {rules}.position(N + {more});
             [is_losing_for_mover(p), best_move(p)[0] - N]"
        ));
        assert_eq!(answer, expected, "{rules} with {more} more");
    }
}

#[test]
fn a_strategy_is_proved_under_rules_that_were_read_only_in_part() {
    let mut notebook = Notebook::new();
    notebook.ok("let g = heap_game(|n| (1..=n).filter(|k| k == 1 || is_prime(k)).map(|k| n - k));");
    let mut status = |take| notebook.ok(&format!("prove_strategy(g, |p| p[0] - {take}, 1).status"));
    assert_eq!(status("max(1, p[0] % 4)"), "proved");
    // 25 is not prime, and the proof cannot know that.
    assert_eq!(status("if p[0] == 4000001 { 25 } else { max(1, p[0] % 4) }"), "unknown");
}

#[test]
fn the_argument_says_why_a_game_that_counts_upwards_ends() {
    for (rules, why) in [
        (
            "|n| (n + 1..=min(n + 3, 21)).map(|m| m)",
            "every move lowers what is left from n up to 21",
        ),
        (
            "|n| switch n { 5 => [9], 9 => [7], 7 => [8], _ => [] }",
            "no game lasts more than 3 moves",
        ),
    ] {
        let shown = Notebook::new().ok(&format!("solve(heap_game({rules}), 1)"));
        assert!(shown.contains(why), "{shown}");
        let of_two = Notebook::new().ok(&format!("solve(heap_game({rules}), 2)"));
        assert!(of_two.starts_with('✓') && !of_two.contains(why), "{of_two}");
    }
}

#[test]
fn primes_and_digits_are_built_in() {
    assert_gives(&[
        ("(-3..=20).filter(is_prime)", "[2, 3, 5, 7, 11, 13, 17, 19]"),
        ("[digits(2024), digits(0), digits(-15)]", "[[2, 0, 2, 4], [0], [1, 5]]"),
    ]);
}

#[test]
fn a_number_in_the_position_may_set_the_rule_at_any_size() {
    let mut notebook = Notebook::new();
    notebook.ok("let g = game(|p| (1..=min(p[0], p[1])).map(|t| (p[0] - t, p[1])));");
    assert_eq!(notebook.ok("solve(g, 2).formula"), "|a, b| a % (b + 1) == 0");
    for k in [3, 500, 987_654_321] {
        let left = 10_i64.pow(18) + 1 - (10_i64.pow(18) + 1) % (k + 1);
        let answer = notebook.ok(&format!(
            "let q = best_move(g.position(10**18 + 1, {k})); [q[0], is_losing_for_mover(q)]"
        ));
        assert_eq!(answer, format!("[{left}, true]"));
    }
    let strategy = "|p| (p[0] - max(1, p[0] % (p[1] + 1)), p[1])";
    assert_eq!(notebook.ok(&format!("prove_strategy(g, {strategy}, 2).status")), "proved");
}

#[test]
fn a_students_own_formula_is_proved_where_no_guess_fits() {
    let mut notebook = Notebook::new();
    notebook.ok(
        "let g = game(|p| { let r = []; for i in 0..5 { let j = (i + 1) % 5; for x in 0..=p[i] { for y in 0..=p[j] { if x + y < p[i] + p[j] { r.push(p.with_heap(i, x).with_heap(j, y)); } } } } r });
         fn form(h) { (0..5).some(|i| h[i] == h.max() && h[(i+1)%5] == h[(i+4)%5] && h[i] + h[(i+1)%5] == h[(i+2)%5] + h[(i+3)%5]) }",
    );
    let mut status = |more: &str| {
        notebook.ok(&format!(
            "prove(|a, b, c, d, e| is_losing_for_mover(g.position(a, b, c, d, e)) == (form([a, b, c, d, e]) {more})).status"
        ))
    };
    assert_eq!(status("&& a != 987654"), "unknown");
    assert_eq!(status(""), "proved");
}

#[test]
fn a_huge_strip_is_split_where_a_short_one_of_the_same_remainder_is() {
    const DOMINOES: &str = "heap_game(|n| (0..n - 1).map(|i| [i, n - i - 2]))";
    let mut notebook = Notebook::new();
    notebook.ok(&format!("let long = {DOMINOES}; let short = {DOMINOES};"));
    for more in [0, 1, 2, 17] {
        notebook.ok(&format!("let n = 10**18 + {more};"));
        assert_eq!(
            notebook.ok("let q = best_move(long.position(n)); [q[0], n - q.total]"),
            notebook.ok("[best_move(short.position(204 + n % 34))[0], 2]"),
        );
    }
}

#[test]
fn a_strategy_for_heaps_that_split_is_proved_for_one_move_only() {
    let said = |rules: &str| Notebook::new().ok(&format!("prove_strategy({rules}, best_move, 1)"));
    for rules in [r#"octal("0.77")"#, "heap_game(|n| if n == 1000 { [[1, 2]] } else { [n - 1] })"] {
        assert!(said(rules).contains("Proved for one move from 1 heap"), "{}", said(rules));
    }
    assert!(said("heap_game(|n| [n - 1])").contains("Proved for 1 heap of any size"));
}

#[test]
fn a_misere_induction_promises_no_reply_to_the_last_move() {
    let said = Notebook::new()
        .ok("let g = misere(heap_game(|n| [n - 1])); induction(|n| g.position(2*n + 1))");
    assert!(said.contains("a reply (unless they have made the last move, and lost)"), "{said}");
}

#[test]
fn what_is_said_around_a_verdict_holds_of_the_whole_game() {
    for (code, words, untrue) in [
        (
            "solve(side_by_side(heap_game(|n| [n / 3]), heap_game(|n| if n > 999999 { [n] } else { [] })))",
            "saw no pattern",
            "the game ends",
        ),
        ("solve(heap_game(|n| if n < 10 { [] } else { [0] }), 1)", "7, 8, 9", "9, …"),
        ("solve(game(|p| [], #{valid: |p| p.heaps.all(|h| h >= 2)}), 7)", "Proved", "No small"),
        ("solve(heap_game(|n| if n == 90000 { [n] } else { [n - 1] }))", "if every game ends", "✓"),
        (
            "prove(|n| moves(heap_game(|n| [n - 1]).position(n)).len() <= 3)",
            "Unknown",
            "without end",
        ),
        ("period(heap_game(|n| (0..n).map(|k| k)))", "prove no period", "There may be"),
        ("solve(heap_game(|n| [[n, n]]), 1)", "one heap can go round", "back where it was"),
        ("induction(|n| misere(wythoff()).position(2, 2))", "forms too: (0,1)", "exactly 2 heaps"),
        (
            "solve(side_by_side(nim(), heap_game(|n| if n == 100000 { [-1] } else { [n - 1] })))",
            "in the game of heap B alone",
            "heap A alone",
        ),
        ("induction(|n| (2, 2, 3, 3))", "Some replies could use", "need"),
        ("induction(subtraction([2, 3]), |n| [5*n + 1])", "the game always ends", "run out"),
        ("solve(misere(heap_game(|n| [n / 10])), 1)", "that is not over", "other position can"),
        (
            "solve(heap_game(|n| if n == 3 { [4] } else if n == 4 { [3] } else { [] }), 1)",
            "that the search found: 0, 1, 2, 5",
            "The first winning forms:",
        ),
        (
            "solve(game(|p| if p[0] >= 1000 { [[p[0], p[1] + 1]] } else if p[1] > 0 { [[p[0], p[1] - 1]] } else { [] }), 2)",
            "from (1000,0) to (1000,1)",
            "(1,1) to",
        ),
    ] {
        let said = Notebook::new().ok(code);
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(said.contains(words) && !said.contains(untrue), "{code}: {said}");
    }
}

#[test]
fn a_circle_through_a_split_is_told_apart_after_the_search_has_let_go_of_its_moves() {
    let error = Notebook::new().error(
        "let g = heap_game(|n| {
            if n >= 10000 { return []; }
            let next = [];
            for k in 10000..12000 { next.push(k); }
            next + [if n == 500 { [501, 10000] } else { n % 3000 + 1 }]
        });
        is_losing_by_search(g.position(1))",
    );
    assert!(error.message().contains("one heap can go round"), "{error}");
}
