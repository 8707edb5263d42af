use crate::support::{Notebook, assert_gives, cases};

#[test]
fn the_twins_method_makes_the_moves_of_their_rules() {
    assert_gives(&[
        ("children_move(1,5,9)", "(1,5,4)"),
        ("children_move(1,6,9)", "(1,6,7)"),
        ("children_move(1,1,7)", "(1,1,0)"),
        ("children_move(1,4,4)", "(0,4,4)"),
        ("children_move(3,4,5)", "(1,4,5)"),
        ("children_move(12,7,21)", "(12,1,21)"),
        ("children_move(1,8,9)", "(1,8,8)"),
        ("children_move(0,8,9)", "(0,8,8)"),
        ("children_move(4,5,9)", "(4,5,1)"),
        ("children_move(0,3,0,3,0)", "(0,2,0,3,0)"),
        ("children_move(7)", "(0)"),
    ]);
}

#[test]
fn typed_positions_are_read_or_refused_with_the_cause() {
    for (typed, expected) in cases(include_str!("../cases/positions.tsv")) {
        let result = Notebook::new().run(&format!("position(\"{typed}\")"));
        match expected.strip_prefix("! ") {
            Some(words) => assert!(result.unwrap_err().to_string().contains(words), "{typed}"),
            None => assert_eq!(result.unwrap(), expected, "{typed}"),
        }
    }
}

#[test]
fn an_array_or_the_heaps_themselves_do_for_a_position() {
    assert_gives(&[
        ("[xor_sum((4,3,6)), xor_sum([4,3,6]), xor_sum(4,3,6), xor_sum(5)]", "[1, 1, 1, 5]"),
        ("xor_sum(1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18)", "19"),
        ("[is_move(3, 1), same_heaps([0,2], 2), [1,2].take(1, 2)]", "[true, true, (1,0)]"),
        ("reply_table(2, 2).rows.len()", "4"),
        (
            "[(1,2) == (2,1), (1,2) != [1,2], (1,2) in [[1,2]], (1,2) == ()]",
            "[false, false, true, false]",
        ),
        (
            "[[3,1].sorted(), (3,1).sorted(), [(2,1), (1,9)].sorted()]",
            "[[1, 3], (1,3), [(1,9), (2,1)]]",
        ),
        (
            r#"let p = (3,5,7); [p[0], p["B"], p['c'], p.len(), p.len, p.total]"#,
            "[3, 5, 7, 3, 3, 15]",
        ),
        ("let p = (3,5,7); p.heaps.len() + p[0].max(4) + p.heaps.sum()", "22"),
    ]);
}

#[test]
fn the_primitives_work_at_the_largest_size() {
    let mut notebook = Notebook::new();
    notebook.ok("const M = 9223372036854775807;");
    assert_eq!(notebook.ok("is_losing_for_mover(1, M - 1, M)"), "true");
    assert_eq!(notebook.ok("children_move(M, M, M) == (1, M, M)"), "true");
    assert_eq!(notebook.ok("xor_move(M, M, M) == (0, M, M)"), "true");
    assert_eq!(notebook.ok("is_move((M, M, M), random_move(M, M, M))"), "true");
    assert!(notebook.error("(M, 1).total").message().contains("too large"));
}

#[test]
fn moves_and_searches_come_in_the_promised_order() {
    assert_gives(&[
        ("moves((2,1))", "[(1,1), (0,1), (2,0)]"),
        ("moves((0,0))", "[]"),
        ("winning_moves((3,5,7))", "[(2,5,7), (3,4,7), (3,5,6)]"),
        ("losing_positions(3, 3)", "[(0,0,0), (0,1,1), (0,2,2), (0,3,3), (1,2,3)]"),
        (
            "[count_losing(1, 9), count_losing(2, 9), count_losing(3, 7), count_losing(3, 10)]",
            "[1, 10, 64, 91]",
        ),
        ("[xor_move(1,2,3), xor_move(3,3)]", "[(1,2,2), (2,3)]"),
    ]);
}

#[test]
fn a_reply_table_consults_only_what_is_known() {
    assert_gives(&[
        ("reply_table((1,2,3), [(1,1)]).unanswered", "[(0,2,3), (1,2,2)]"),
        ("reply_table((1,2,3), [(1,1)]).rows[0].reply == ()", "true"),
        ("reply_table((1,2,3)).complete", "true"),
        ("reply_table((1,2,4)).unanswered", "[(1,2,3)]"),
        ("[move_into((0,5), []), move_into((2,5), [])]", "[(0,0), ()]"),
    ]);
}

#[test]
fn a_counterexample_is_the_smallest() {
    assert_gives(&[
        ("check_up_to(9, |a, b| a < 2 && b < 3).counterexample", "[2, 0]"),
        ("check_up_to(9, |a, b| a + b < 2).counterexample", "[0, 2]"),
        ("check_up_to(3..6, |n| n < 6).status", "checked"),
        ("check_up_to(3..=6, |n| n < 6).counterexample", "[6]"),
        ("check_up_to(5, |n| is_losing_for_mover((n - 1, n - 1))).counterexample", "[0]"),
        ("let k = 4; check_up_to(9, |n| n != k).counterexample", "[4]"),
        ("check_up_to(9, |n| n >= 0).counterexample == ()", "true"),
    ]);
}

#[test]
fn a_strategy_is_judged_on_legality_and_on_keeping_the_win() {
    assert_gives(&[
        (
            "let v = check_strategy(children_move, 3, 10); [v.position, v.kept, v.winnable]",
            "[(2,2,2), 739, 1240]",
        ),
        ("check_strategy(xor_move, 3, 10).status", "checked"),
        ("check_strategy(|p| p, 2, 3).position", "(0,1)"),
        ("check_strategy(|p| if !is_losing_for_mover(p) { best_move(p) }, 2, 3).position", "(1,1)"),
        ("check_strategy(|p| p.take(0, 1), 2, 3).counterexample", "[0, 1]"),
    ]);
}

#[test]
fn win_chances_are_exact() {
    let chance = |code: &str| Notebook::new().ok(code).parse::<f64>().unwrap();
    assert!((chance("win_chance(children_move, (2,2,2))") - 14.0 / 15.0).abs() < 1e-12);
    assert!((chance("win_chance(children_move, (3,5,7))") - 12_284.0 / 12_285.0).abs() < 1e-12);
    assert_eq!(chance("win_chance(best_move, (3,5,7))"), 1.0);
    assert_eq!(chance("win_chance(random_move, 2)"), 0.5);
    assert_eq!(chance("win_chance(|p| pick(moves(p)), (1,1))"), 0.0);
}

#[test]
fn a_review_finds_each_players_blunders() {
    let mut notebook = Notebook::new();
    notebook.ok(r#"let game = review("最初(13.9.6)→↑(11,9,6)→\n↓(11、8,6)→ ↑(8,11,3)");"#);
    assert_eq!(notebook.ok("game.positions.len()"), "4");
    assert_eq!(
        notebook.ok("[game.blunders_by(1), game.blunders_by(2)]"),
        "[[(11,9,6)], [(11,8,6)]]"
    );
}

#[test]
fn a_seed_gives_the_same_run_in_every_release() {
    insta::assert_snapshot!(Notebook::new().ok(
        "seed(1); [random(1, 6), random(0, 999999), pick([10, 20, 30]), random_move((3,5,7))]"
    ));
}

#[test]
fn csv_keeps_text_as_text() {
    let csv = Notebook::new()
        .ok(r#"table(["a", "b"], [["=1+1", -2], [(1,2), "say \"hi\""], [7]]).to_csv()"#);
    assert_eq!(csv, "a,b\n'=1+1,-2\n\"(1,2)\",\"say \"\"hi\"\"\"\n7,\n");
}

#[test]
fn the_functions_that_replace_rhais_behave_as_rhais_do() {
    assert_gives(&[
        (
            "let a = [3,1,2]; a.sort(); let b = a; b.sort(|x, y| y - x); [a, b, a.order_desc()]",
            "[[1, 2, 3], [3, 2, 1], [3, 2, 1]]",
        ),
        (
            "let a = [1,1,2,1]; a.dedup(); a.pad(5, 0); [a, a.index_of(1, 1), a.index_of(|x| x > 1)]",
            "[[1, 2, 1, 0, 0], 2, 1]",
        ),
        (
            r#"[1 in ["a", 1], "a" < "b", 0.1 + 0.2 == 0.3, 1 == 1.0, #{a: [1]} == #{a: [1]}]"#,
            "[true, true, true, true, true]",
        ),
        (
            r#"let s = "a-b"; s.replace("-", "+"); s.pad(6, "xy"); [s, s.split("+"), s.split_rev('x', 2)]"#,
            r#"["a+bxyx", ["a", "bxyx"], ["", "a+bxy"]]"#,
        ),
        (r#"#{p: (1,2), s: "a\"b", n: ()}.to_json()"#, r#"{"n":null,"p":[1,2],"s":"a\"b"}"#),
        (
            "[[1,2].sum(), [1,2.5].sum(), [2,1].min(), max(1,3,2), [(1,2), 3].join(\"/\")]",
            "[3, 3.5, 1, 3, \"(1,2)/3\"]",
        ),
        ("switch (1,2) { (2,1) => 0, (1,2) => 1, _ => 2 }", "1"),
        ("switch 1 + 4 { 5 if 1 < 2 => 10, 0..9 => 0, _ => 20 }", "10"),
    ]);
}
