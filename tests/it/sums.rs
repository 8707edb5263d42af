//! Any number of heaps, games side by side, and counting at any size.

use miyama::Lang;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::{Notebook, assert_gives};

const LASKER: &str = "heap_game(|n| { let r = []; for m in 0..n { r.push(m); } for a in 1..=n/2 { r.push([a, n - a]); } r })";
const HALF: &str = "heap_game(|n| (1..=n / 2).map(|k| n - k))";
const THREE_OR_MORE: &str = "heap_game(|n| (3..=n).map(|k| n - k))";
const ONE_OR_HALVE: &str = "heap_game(|n| [n - 1, n / 2])";
const ONE_THREE_FOUR: &str = "heap_game(|n| [1, 3, 4].filter(|k| k <= n).map(|k| n - k))";

#[test]
fn the_grundy_formulas_are_the_plain_ones() {
    for (rules, expected) in [
        ("nim()", "|n| n"),
        ("take_at_most(1000000)", "|n| n % 1000001"),
        ("subtraction([2, 3])", "|n| n % 5 / 2"),
        (ONE_THREE_FOUR, "|n| [0, 1, 0, 1, 2, 3, 2][n % 7]"),
        (THREE_OR_MORE, "|n| n / 3"),
        (LASKER, "|n| if n == 0 { 0 } else { n + [-1, 0, 0, 1][n % 4] }"),
        (ONE_OR_HALVE, "none"),
    ] {
        let code =
            format!("let v = solve({rules}); print(v.status); print(v.grundy_formula ?? \"none\")");
        assert_eq!(Notebook::new().ok(&code), format!("proved\n{expected}"), "{rules}");
    }
}

#[test]
fn each_formula_for_a_sum_agrees_with_a_search_of_whole_positions() {
    for (rules, heaps) in [
        ("subtraction([2, 3, 5, 7])", 4),
        ("take_at_most(2)", 4),
        ("misere(subtraction([1, 3, 4]))", 3),
        ("misere(take_at_most(2))", 4),
        (r#"octal("0.77")"#, 3),
        (LASKER, 3),
        (&format!("side_by_side(nim(), {ONE_THREE_FOUR})"), 2),
        ("side_by_side(subtraction([2, 4, 7]), take_at_most(3), nim())", 3),
    ] {
        let mut notebook = Notebook::new();
        notebook.ok(&format!("let g = {rules};"));
        let names = ["a", "b", "c", "d"][..heaps].join(", ");
        // Rules for a whole position know nothing of sums.
        let whole = match rules {
            _ if rules.starts_with("misere") => "misere(game(|p| moves(g.position(p.heaps))))",
            _ if rules.starts_with("side") => "game(|p| moves(g.position(p.heaps)))",
            _ => "game(|p| moves(g.position(p.heaps)).map(|q| q.sorted()))",
        };
        let fixed = notebook.ok(&format!("print(solve(g, {heaps}).formula)"));
        let any = notebook.ok("print(solve(g).formula)");
        let by_any = if rules.starts_with("side") { names.clone() } else { format!("({names})") };
        let verdict = notebook.ok(&format!(
            "let whole = {whole}; let fixed = {fixed}; let any = {any};
             check_up_to({}, |{names}| {{
                 let is_losing = is_losing_by_search(whole.position({names}));
                 fixed({names}) == is_losing && any({by_any}) == is_losing
             }})",
            if rules == LASKER || rules.starts_with("octal") { 5 } else { 9 }
        ));
        assert!(verdict.starts_with('△'), "{rules}\n{fixed}\n{any}\n{verdict}");
    }
}

#[test]
fn a_sum_is_played_at_any_size() {
    for (rules, heaps) in [
        (ONE_THREE_FOUR, "N, N + 1, N + 2, N + 3, 5, 6, 7, 8, 9, 12"),
        (LASKER, "N, N + 1, 5, 6, 9"),
        (&format!("side_by_side({THREE_OR_MORE}, nim())"), "N, 1000"),
        ("side_by_side(take_at_most(1000000000000), nim(), subtraction([1, 4]))", "N, 5, N"),
    ] {
        let code = format!(
            "const N = 1000000000000000000; let p = {rules}.position({heaps}); let q = best_move(p);
             [is_losing_for_mover(p), is_move(p, q), is_losing_for_mover(q)]"
        );
        assert_eq!(Notebook::new().ok(&code), "[false, true, true]", "{rules}");
    }
}

#[test]
fn claims_reach_games_side_by_side() {
    let mut notebook = Notebook::new();
    notebook.ok(&format!("let g = side_by_side(take_at_most(2), {ONE_THREE_FOUR});"));
    for (verdict, expected) in [
        (
            "prove(|a, b| is_losing_for_mover(g.position(a, b)) == (a % 3 == [0, 1, 0, 1, 2, 3, 2][b % 7]))",
            "proved",
        ),
        ("prove(|a, b| b < 9000 || !is_losing_for_mover(g.position(a, b)))", "[0, 9002]"),
        ("prove_strategy(g, best_move, 2)", "proved"),
        ("solve(misere(g))", "proved"),
    ] {
        let outcome =
            notebook.ok(&format!("let v = {verdict}; print(v.counterexample ?? v.status)"));
        assert_eq!(outcome, expected, "{}", notebook.ok("v"));
    }
}

#[test]
fn a_heap_that_splits_only_when_large_is_not_solved_beside_others() {
    let rules =
        "heap_game(|n| if n == 40 { [[20, 20], 39] } else if n > 0 { [n - 1] } else { [] })";
    let code = format!("[solve({rules}).status, solve(side_by_side({rules}, nim())).status]");
    assert_eq!(Notebook::new().ok(&code), r#"["proved", "unknown"]"#);
}

#[test]
fn a_heap_that_can_be_split_has_no_winner_beside_others() {
    for (far, split) in [(40, "[20, 20]"), (40, "[]"), (1_000_000_000_000_u64, "[20, 20]")] {
        let mut notebook = Notebook::new();
        notebook.ok(&format!(
            "let g = heap_game(|n| if n == {far} {{ [{split}, n - 1] }} else if n > 0 {{ [n - 1] }} else {{ [] }});
             let both = side_by_side(nim(), g);"
        ));
        assert_eq!(notebook.ok("is_losing_for_mover(both.position(1, 29))"), "true");
        let questions = [
            format!("moves(both.position(0, {far}))"),
            format!("is_losing_for_mover(both.position(1, {far} + 1))"),
            format!("best_move(both.position(5, {far} + 1))"),
        ];
        let count = (far == 40).then(|| "count_losing(both, 2, 100000)".to_owned());
        for question in questions.into_iter().chain(count) {
            let error = notebook.error(&question);
            assert!(error.message().contains("heap B split it"), "{question}\n{error}");
        }
    }
}

#[test]
fn counts_come_from_the_theorem_when_a_search_is_too_large() {
    assert_gives(&[
        ("count_losing(3, 10**9)", "931696035385621507"),
        ("count_losing(3, 2**30 - 1) == 2**60", "true"),
        ("count_losing(misere(), 2, 10**18)", "1000000000000000001"),
        ("count_losing(14, 15) == 16**13", "true"),
        ("count_losing(take_at_most(3), 1, 10**18)", "250000000000000001"),
        (
            "count_losing(wythoff(), 2, 10**17) == 1 + 2 * (2 * (10**17 + 1) - 1 - golden(10**17 + 1))",
            "true",
        ),
        (&format!("count_losing({HALF}, 1, 10**18)"), "60"),
        ("count_losing(side_by_side(nim(), take_at_most(2)), 2, 10**18)", "1000000000000000001"),
        ("count_losing(game(moves, #{valid: |p| p[0] > 5}), 2, 10**12)", "999999999995"),
    ]);
    let error = Notebook::new().error("count_losing(3, 10**10)");
    assert_eq!(error.message(), "there are too many to count");
}

/// A subtraction game, except that one heap may have no moves.
struct Planted {
    takes: Vec<usize>,
    exception: Option<usize>,
}

impl Planted {
    fn code(&self) -> String {
        let moves = format!("{:?}.filter(|k| k <= n).map(|k| n - k)", self.takes);
        match self.exception {
            Some(heap) => format!("heap_game(|n| if n == {heap} {{ [] }} else {{ {moves} }})"),
            None => format!("heap_game(|n| {moves})"),
        }
    }

    fn grundy_numbers(&self, max: usize) -> Vec<usize> {
        let mut values: Vec<usize> = Vec::new();
        for heap in 0..=max {
            let takes =
                self.takes.iter().filter(|&&take| take <= heap && self.exception != Some(heap));
            let options: Vec<usize> = takes.map(|take| values[heap - take]).collect();
            values.push((0..=options.len()).find(|value| !options.contains(value)).unwrap());
        }
        values
    }
}

#[test]
fn sums_and_counts_agree_with_a_plain_search_of_random_games() {
    const MAX: usize = 100_000;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for round in 0..6 {
        let mut game = Planted { takes: (0..3).map(|_| 1 + below(7)).collect(), exception: None };
        let plain = game.grundy_numbers(MAX);
        if round < 1 {
            game.exception = (MAX - 1_000 + below(500)..).find(|&heap| plain[heap] > 0);
        }
        let (rules, max) = (game.code(), MAX - below(30));
        let values = game.grundy_numbers(max);
        let mut notebook = Notebook::new();
        let status = notebook.ok(&format!("let g = {rules}; let v = solve(g); print(v.status)"));
        assert_eq!(status, if game.exception.is_some() { "unknown" } else { "proved" }, "{rules}");

        let formula = notebook.ok("print(v.grundy_formula ?? \"none\")");
        if game.exception.is_some() {
            assert_eq!(formula, "none", "{rules}");
        } else {
            let far = notebook.ok(&format!("print(({}..={max}).map({formula}))", max - 49));
            assert_eq!(far, format!("{:?}", &values[max - 49..]), "{rules}");
        }

        let with = |value| values.iter().filter(|&&other| other == value).count() as u64;
        let heaps: Vec<u64> = (0..4).map(with).collect();
        let triples: u64 = (0..16)
            .map(|pair| heaps[pair / 4] * heaps[pair % 4] * heaps[(pair / 4) ^ (pair % 4)])
            .sum();
        assert_eq!(
            notebook.ok(&format!("count_losing(g, 3, {max})")),
            triples.to_string(),
            "{rules}"
        );
    }
}

#[test]
fn sums_and_their_mistakes_read_as_recorded_in_both_languages() {
    let cells = [
        "solve(subtraction([2, 3, 5, 7]), 4)",
        "solve(misere())",
        &format!("solve(side_by_side(take_at_most(2), {ONE_OR_HALVE}))"),
        "side_by_side(take_at_most(2), nim())",
        "side_by_side(take_at_most(2), nim()).position(1, 2, 3)",
        "side_by_side(nim(), wythoff())",
        "side_by_side(nim(), misere())",
        &format!("side_by_side(nim(), {LASKER})"),
        "solve(game(moves))",
    ];
    for lang in [Lang::En, Lang::Ja] {
        let mut notebook = Notebook::speaking(lang);
        let shown = cells.map(|code| {
            format!("> {code}\n{}", notebook.run(code).unwrap_or_else(|error| error.to_string()))
        });
        insta::assert_snapshot!(format!("sums_{}", lang.tag()), shown.join("\n\n"));
    }
}

#[test]
fn a_theorem_about_any_k_is_counted_from() {
    let mut notebook = Notebook::new();
    notebook.ok("let g = game(|p| (1..=min(p[0], p[1])).map(|t| (p[0] - t, p[1])));
                 let h = game(|p| [1, 2, p[0]].filter(|t| t > 0 && t <= p[1]).map(|t| (p[0], p[1] - t)));");
    // Both numbers are from a plain search of every line in another language.
    assert_eq!(notebook.ok("count_losing(g, 2, 12000)"), "126588");
    assert_eq!(notebook.ok("count_losing(misere(h), 2, 12000)"), "47994790");
}

#[test]
fn a_lost_position_of_huge_heaps_side_by_side_still_has_a_best_move() {
    let code = "let g = side_by_side(heap_game(|n| (0..n).map(|k| k)), nim());
        let p = g.position(10**9, 10**9); is_move(p, best_move(p))";
    assert_eq!(Notebook::new().ok(code), "true");
}
