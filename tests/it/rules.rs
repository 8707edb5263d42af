//! Other rules, through everything that takes them.

use serde_json::Value;

use crate::support::{Desk, Notebook, assert_gives, cases};

const COUNTDOWN: &str = "game(|p| if p[0] == 0 { [] } else { [p[0] - 1] })";

#[test]
fn the_mistakes_of_other_programs_are_not_ours() {
    assert_gives(&cases(include_str!("../cases/variants.tsv")).collect::<Vec<_>>());
}

#[test]
fn published_periods_and_sequences_are_reproduced() {
    let published: Value = serde_json::from_str(include_str!("../cases/published.json")).unwrap();
    let mut notebook = Notebook::new();
    for game in published["octal_periods"].as_array().unwrap() {
        let (code, period, start) = (&game["code"], &game["period"], &game["preperiod"]);
        notebook.ok(&format!(
            "let r = period(octal({code})); assert_eq([r.period, r.preperiod], [{period}, {start}])"
        ));
    }
    for game in published["octal_values"].as_array().unwrap() {
        let (code, first, values) = (&game["code"], &game["first_heap"], &game["values"]);
        notebook.ok(&format!(
            "assert_eq(grundy_values(octal({code}), {first} + {values}.len() - 1).extract({first}), {values})"
        ));
    }
    let sequence = |name: &str| &published["oeis"][name]["values"];
    let (counts, lower) = (sequence("A236305"), sequence("A000201"));
    notebook.ok(&format!(
        "assert_eq({counts}.map(|_count, n| count_losing(3, n)), {counts});
         let forms = losing_positions(wythoff(), 2, 200).extract(1, {lower}.len());
         assert_eq(forms, {lower}.map(|a, n| (a, a + n + 1)));"
    ));
}

#[test]
fn a_formula_answers_for_heaps_of_any_size() {
    let mut notebook = Notebook::new();
    notebook.ok(r#"
        const MAX = 9223372036854775807;
        seed(1);
        let games = [misere(), take_at_most(MAX), misere(take_at_most(1000000)), subtraction([2,4,7]),
                     misere(subtraction([1,3,4])), octal("0.77"), octal("0.137"), moore(2), misere(moore(2))];
        for g in games + [wythoff(), misere(wythoff())] {
            for round in 0..30 {
                let p = g.position(if g in games { [MAX - round, random(0, MAX), random(0, 9)] } else { [MAX - round, random(0, MAX)] });
                let q = best_move(p);
                assert(is_move(p, q) && is_losing_for_mover(p) != is_losing_for_mover(q));
                assert(is_move(p, random_move(p)));
            }
        }"#);
    assert_gives(&[
        // Two Fibonacci numbers in a row, where floating point has long given up.
        (
            "is_losing_for_mover(wythoff().position(2880067194370816120, 4660046610375530309))",
            "true",
        ),
        (
            "is_losing_for_mover(wythoff().position(2880067194370816121, 4660046610375530310))",
            "false",
        ),
        ("winning_moves(moore(2).position(1 << 62, 1 << 61, 77))", "[(77,77,77)]"),
        ("grundy(octal(\"0.77\").position(1000000000000000000))", "1"),
    ]);
}

#[test]
fn everything_that_takes_a_position_respects_its_rules() {
    assert_gives(&[
        ("moves(wythoff().position(1,1))", "[(0,1), (1,0), (0,0)]"),
        ("moves(take_at_most(2).position(5))[1].take(0, 1).rules == take_at_most(2)", "true"),
        ("is_move(octal(\"0.77\").position(9,5), (9,3,1))", "true"),
        ("is_move((5,1), take_at_most(2).position(1,1))", "false"),
        ("misere().position(\"（１、２）\") == (1,2)", "true"),
        ("misere(misere()) == misere() && misere() != nim() && moore(1) == nim()", "true"),
        ("[misere(wythoff()), octal(\"０．７７０\")]", "[misere(wythoff()), octal(\"0.77\")]"),
        ("move_into(misere().position(2), [])", ""),
        ("move_into(subtraction([2]).position(3), [])", "(1)"),
        ("reply_table(misere().position(1), []).complete", "true"),
        ("reply_table(misere().position(0), []).complete", "false"),
        ("reply_table(misere().position(1,1), []).unanswered", "[(0,1), (1,0)]"),
        ("review(misere(), \"(1,2)→(1,1)→(1,0)→(0,0)\").blunders", "[(1,1)]"),
        ("review(misere(), \"(1,2)→(1,0)→(0,0)\").winner", "1"),
        ("review(wythoff(), \"(3,5)→(4,2)→(2)→(0)\").winner", "1"),
        ("win_chance(best_move, misere().position(1))", "0.0"),
        ("win_chance(random_move, misere().position(2))", "0.5"),
        ("play(best_move, best_move, misere().position(0)).winner", "1"),
        ("check_strategy(misere(), |p| xor_move(p.heaps), 2, 5).position", "(0,2)"),
        ("check_strategy(octal(\"0.77\"), best_move, 2, 9).status", "checked"),
        ("seed(1); tournament(wythoff(), #{a: best_move, b: |p| moves(p)[0]}).rows[0].name", "a"),
        (
            "seed(1); tournament(subtraction([20]), #{a: best_move, b: best_move}).rows[1].wins",
            "20",
        ),
        ("period(nim()).period ?? period(heap_game(|n| [n - 1])).preperiod", "0"),
        ("period(subtraction([1, 100000000])).period", ""),
    ]);
}

#[test]
fn results_and_refusals_read_as_recorded_in_both_languages() {
    let cells = [
        "misere(subtraction([3,1]))",
        "octal(\"4.37\")",
        "draw(moore(2).position(1,2))",
        "reply_table(misere().position(0,2))",
        "chain([take_at_most(2).position(5), 3, 0])",
        "period(subtraction([1, 100000000]))",
        "period(wythoff())",
        "induction(|n| moore(2).position(n, n, n))",
        "induction(|n| misere().position(n, n))",
        "prove_strategy(octal(\"0.77\"), best_move, 1)",
        "children_move(misere().position(1,2))",
        "xor_move(wythoff().position(1,2))",
        "take_at_most(3).position(9).take(0, 4)",
        "wythoff().position(1,2,3)",
        "grundy(misere().position(1))",
        "octal(\"0.8\")",
        "octal(0.77)",
        "subtraction([1,0])",
        "count_losing(misere(), 3)",
        "count_losing(1, 3, 3)",
        "reply_table(misere().position(2,2), [induction(|n| (n, n))])",
        "is_losing_for_mover(game(|p| [(p[1], p[0])]).position(1,2))",
        "play(random_move, random_move, heap_game(|n| [n % 30 + 1]).position(1,2))",
        "grundy_values(heap_game(|n| [n - 1, n - 2]), 5)",
        "moves(game(|p| p[0] - 1).position(3))",
        "moves(game(|p| [random_move(p)]).position(3))",
        "let calls = 0; moves(heap_game(|n| { calls += 1; [] }).position(3))",
        "count_losing(misere(octal(\"0.77\")), 3, 100)",
        "is_losing_by_search(take_at_most(3).position(1 << 40))",
        "grundy(wythoff().position(100000, 100000))",
        "grundy(subtraction([1, 100000000]).position(1 << 40))",
    ];
    for lang in [miyama::Lang::En, miyama::Lang::Ja] {
        let mut notebook = Notebook::speaking(lang);
        let shown = cells.map(|code| {
            format!("> {code}\n{}", notebook.run(code).unwrap_or_else(|error| error.to_string()))
        });
        insta::assert_snapshot!(format!("rules_{}", lang.tag()), shown.join("\n\n"));
    }
}

#[test]
fn own_rules_agree_with_the_built_in_ones_that_they_copy() {
    Notebook::new().ok(r#"
        let kayles = heap_game(|n| moves(octal("0.77").position(n)).map(|q| q.heaps));
        assert_eq(grundy_values(kayles, 90), grundy_values(octal("0.77"), 90));
        assert_eq(losing_positions(misere(kayles), 2, 9), losing_positions(misere(octal("0.77")), 2, 9));
        for g in [wythoff(), moore(2), subtraction([2,3]), octal("0.137")] {
            let copy = game(|p| moves(g.position(p)));
            assert_eq(count_losing(copy, 2, 8), count_losing(g, 2, 8));
            assert_eq(count_losing(misere(copy), 2, 8), count_losing(misere(g), 2, 8));
            assert(check_up_to(8, |a, b| grundy(copy.position(a, b)) == grundy(g.position(a, b))));
        }"#);
}

#[test]
fn own_rules_are_asked_once_about_each_position() {
    let printed = Notebook::new().ok("
        let g = game(|p| { print(p); moves(p) });
        is_losing_for_mover(g.position(1,1));
        best_move(misere(g).position(2,1));
        reply_table(g.position(2,2));
        count_losing(g, 2, 2);
        play(best_move, random_move, g.position(2,2)); ()");
    let mut asked: Vec<&str> = printed.lines().collect();
    asked.sort_unstable();
    assert_eq!(asked.join(""), "(0,0)(0,1)(0,2)(1,0)(1,1)(1,2)(2,0)(2,1)(2,2)");
}

#[test]
fn own_rules_keep_what_they_captured_and_mind_order() {
    let mut notebook = Notebook::new();
    notebook.ok("const EXTRA = 0; fn step() { EXTRA } let takes = [1, 2]; let gap = 0; let pass = |x| x - gap;
                 let g = heap_game(|n| takes.filter(|t| t <= n).map(|t| pass(n - t) - step()));");
    notebook.ok("const EXTRA = 1; fn step() { 2 } takes[0] = 3; takes.push(4); gap = 5;");
    assert_eq!(notebook.ok("moves(g.position(9))"), "[(8), (7)]");

    notebook.ok("let first = game(|p| moves(p).filter(|q| q[1] == p[1]));");
    assert_eq!(notebook.ok("losing_positions(first, 2, 1)"), "[(0,0), (0,1)]");
    assert_eq!(notebook.ok("same_heaps(first.position(0,1), (1,0))"), "false");
    assert_eq!(notebook.ok("move_into(first.position(3,2), [(2,1)])"), "(0,2)");
    assert!(notebook.error("review(first, \"(3,2)→(2,1)\")").message().contains("not a legal"));
}

#[test]
fn a_chain_of_a_million_moves_needs_no_stack_and_any_search_can_be_stopped() {
    let mut notebook = Notebook::new();
    notebook.ok(&format!("let g = {COUNTDOWN};"));
    notebook.host.is_interrupted.set(true);
    for search in [
        "grundy(g.position(1000001))",
        "count_losing(misere(), 3, 4095)",
        "count_losing(moore(2), 4, 90)",
        "period(octal(\"0.6\"))",
        "is_losing_for_mover(misere(octal(\"0.77\")).position(55))",
    ] {
        assert_eq!(notebook.error(search).kind(), miyama::ErrorKind::Interrupted, "{search}");
    }
    notebook.host.is_interrupted.set(false);
    assert_eq!(notebook.ok("grundy(g.position(1000001))"), "1");
}

#[test]
fn proofs_reach_other_rules_and_never_borrow_from_nim() {
    assert_gives(&[
        ("prove_strategy(misere(), best_move, 3).status", "proved"),
        ("prove_strategy(misere(subtraction([1,3,4])), best_move, 2).status", "proved"),
        ("prove_strategy(take_at_most(3), |p| p.take(0, max(1, p[0] % 4)), 1).status", "proved"),
        ("prove_strategy(take_at_most(3), |p| 0, 1).position", "(4)"),
        ("prove_strategy(misere(), |p| xor_move(p.heaps), 3).position", "(0,0,2)"),
        (
            "prove_strategy(moore(2), |p| { let m = p.heaps.min(); if p == (m,m,m) { p.take(0, 1) } else { (m,m,m) } }, 3).status",
            "proved",
        ),
        ("prove_strategy(wythoff(), best_move, 2).status", "proved"),
        ("prove_strategy(wythoff(), |p| moves(p)[0], 2).position", "(0,2)"),
        (
            "prove(|a, b, c| is_losing_by_search(moore(2).position(a,b,c)) == (a == b && b == c)).status",
            "proved",
        ),
        (
            "prove(|n| is_losing_by_search(misere(moore(2)).position(n,n,n,0)) == (n > 1)).status",
            "proved",
        ),
        (
            "prove(|n| grundy(subtraction([1,3,4]).position(n)) == [0,1,0,1,2,3,2][n % 7]).status",
            "proved",
        ),
        (
            "prove(|n| is_losing_for_mover(misere().position(n + 2, n + 2).sorted().with_heap(0, n + 2))).status",
            "proved",
        ),
        ("prove(|n| is_losing_for_mover(misere().position(n, n))).counterexample", "[0]"),
        (
            "prove(|n| n < 1000000 || !is_losing_for_mover(wythoff().position(n, n))).status",
            "proved",
        ),
        ("prove(0..=40, |n| grundy(octal(\"0.77\").position(n)) < 9).status", "proved"),
        ("induction(|n| subtraction([1,3,4]).position(7*n)).status", "unknown"),
        ("induction(subtraction([2,3]), [|n| 5*n, |n| 5*n + 1]).status", "proved"),
        ("induction(take_at_most(3), |n| 4*n, [], |q| q.take(0, q[0] % 4)).status", "proved"),
        ("induction(take_at_most(3), |n| 4*n, [], |q| 0).position", "(5)"),
        (
            "induction(moore(2), |n| (n,n,n), [], |q| { let m = q.heaps.min(); (m,m,m) }).status",
            "proved",
        ),
        ("induction(moore(2), |n| (n,n)).counterexample", "[1]"),
        ("induction(|n| wythoff().position(0, 0)).status", "proved"),
        (&format!("prove_strategy({COUNTDOWN}, best_move, 1).status"), "proved"),
    ]);
    for mixed in [
        "induction(misere(), |n| (1, 2*n + 2, 2*n + 3), [induction(|n| (n, n))])",
        "induction(|n| if n > 500 { misere().position(n, n) } else { (n, n) })",
    ] {
        let result = Notebook::new().run(&format!("{mixed}.status"));
        assert!(
            result.is_err_and(|error| error.message().contains("two different games")),
            "{mixed}"
        );
    }
}

#[test]
fn the_commands_take_rules() {
    let desk = Desk::new();
    let game = desk.pipe(&["play", "5", "--rules", "misere(take_at_most(3))"], "A 4\nA 1\nA 1\n");
    assert!(game.err.contains("Take 1 to 3 stones"), "{game:?}");
    assert!(
        game.out.contains("last stone loses") && game.out.contains("The father won"),
        "{game:?}"
    );
    let game = desk.pipe(&["play", "--rules", "wythoff()"], "(3,5)\nquit\n").ok();
    assert!(game.contains("start(5,7)→↑(3,5)"), "{game}");
    let game = desk.pipe(&[], "let k = 2;\n:play 2 --rules subtraction([1, k])\nA 2\n").ok();
    assert!(game.contains("You win!"), "{game}");
    desk.run(&["play", "--rules", "misere"]).fails(1, "rules are needed here");
    desk.run(&["play", "--rules", "game(|p| [p])"]).fails(2, "go on for ever: (3,5,7)→(3,5,7)");
    desk.run(&["play", "--rules", "misere()", "--against", "children"]).fails(2, "for plain Nim");

    desk.write(
        "s.rhai",
        "const RULES = take_at_most(3);\nfn strategy(p) { p.take(0, max(1, p[0] % 4)) }",
    );
    let report = desk.run(&["check", "s.rhai", "--heaps", "1"]).ok();
    assert!(report.contains("Rules: take_at_most(3).") && report.contains("Proved"), "{report}");
    assert_eq!(desk.run(&["check", "s.rhai", "--heaps", "1", "--rules", "nim()"]).status, 1);
    assert!(
        desk.pipe(&["play", "9", "--against", "s.rhai"], "quit\n").ok().contains("take_at_most(3)")
    );

    desk.write("first.rhai", "fn strategy(p) { moves(p)[0] }");
    desk.write("cheat.rhai", "fn strategy(p) { moves(game(|q| [best_move(q)]).position(p))[0] }");
    let rules = "heap_game(|n| [n - 1, n / 2])";
    let arguments =
        ["tournament", "first.rhai", "cheat.rhai", "father", "--seed", "1", "--rules", rules];
    let table = desk.run(&arguments).ok();
    assert!(table.contains("1  father") && table.contains("Rules: heap_game"), "{table}");
    assert!(table.contains("cheat forfeited") && !table.contains("first forfeited"), "{table}");
    assert_eq!(desk.run(&arguments).ok(), table);
}
