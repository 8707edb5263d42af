use crate::support::{Desk, Notebook, Run, assert_gives};

const PERFECT: &str = include_str!("../../scripts/solutions/13_a_proved_strategy.rhai");
const TWINS: &str = include_str!("../../scripts/strategies/twins.rhai");

fn check(code: &str) -> Run {
    Desk::new().write("s.rhai", code).run(&["check", "s.rhai", "--max", "7"])
}

/// The rows of a tournament's CSV, less its header.
fn standings(desk: &Desk, arguments: &[&str]) -> Vec<Vec<String>> {
    let run = desk.run(&[&["tournament", "--csv", "out.csv"], arguments].concat());
    assert_eq!(run.status, 0, "{run:?}");
    let csv = desk.read("out.csv");
    let rest = csv
        .strip_prefix("\u{feff}Rank,Name,Wins,Losses,Forfeits,Reason,Wins thrown away\n")
        .unwrap();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(rest.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn a_game_reads_as_recorded_in_both_languages() {
    let typed = "B 9\nZ 1\nnonsense\n(1,1,1)\nundo\nｂ３\nhint\nundo\nhint\nc 7\n(3,0,0)\n";
    for lang in ["en", "ja"] {
        let run = Desk::new().pipe(&["play", "--lang", lang], typed);
        assert_eq!(run.status, 0);
        insta::assert_snapshot!(format!("play_{lang}"), format!("{}\n{}", run.out, run.err));
    }
}

#[test]
fn every_way_of_typing_a_move_is_the_same_move() {
    let play = |typed: &str| Desk::new().pipe(&["play"], format!("{typed}\nquit\n")).ok();
    let expected = play("B 3");
    assert!(expected.contains("such as (1,5,7)"), "the example must not be a winning move");
    assert!(expected.contains("start(3,5,7)→↑(3,2,7)→↓(3,2,1)"));
    for typed in ["b3", "Ｂ　３", "B,3", "山Bから3個", "(3,2,7)", "3 2 7", "（３、２、７）"]
    {
        assert_eq!(play(typed), expected, "{typed}");
    }
}

#[test]
fn the_person_can_win_move_second_and_face_a_file() {
    let desk = Desk::new();
    let won = desk.pipe(&["play", "1,1", "--second"], "B1\n").ok();
    assert!(
        won.contains("You win!") && won.contains("The father never had a winning move"),
        "{won}"
    );
    desk.write("bad.rhai", "fn strategy(p) { p }");
    assert!(
        desk.pipe(&["play", "--against", "bad.rhai"], "A1\n")
            .fails(1, "not a legal move")
            .out
            .contains("so you win")
    );
    desk.run(&["play", "--against", "fathr"]).fails(2, "Did you mean `father`");
    desk.run(&["play", "0,0"]).fails(2, "the game is over");
    desk.run(&["play", "1,2,3,4", "--against", "children"]).fails(2, "three heaps at most");
}

#[test]
fn the_repl_plays_against_a_function_and_then_goes_on() {
    let typed = "let kept = 7\nfn mine(p) { moves(p)[0] }\n:play 1 2 --against mine\nB2\nkept\n";
    assert!(Desk::new().pipe(&[], typed).ok().contains("mine won.\nstart(1,2)→↑(1,0)→↓(0,0)\n"));
    assert!(Desk::new().pipe(&[], ":play\nquit\n6 * 7\n").ok().ends_with("42\n"));
}

#[test]
fn check_counts_shows_the_lost_game_and_proves() {
    let twins = Desk::new().write("s.rhai", TWINS).run(&["check", "s.rhai", "--max", "10"]);
    assert_eq!(twins.status, 1);
    for words in ["739 of 1,240", "at (2,2,2)", "start(2,2,2)→↑(1,2,2)→↓(0,2,2)", "99.99%"]
    {
        assert!(twins.out.contains(words), "{words}: {}", twins.out);
    }
    assert!(check(PERFECT).ok().contains("✓ Proved for 3 heaps"));
    let large = check("fn strategy(p) { if p[0] > 99 { p.take(0, 1) } else { xor_move(p) } }")
        .fails(1, "`xor_move` is not allowed");
    assert!(large.out.contains("(100,0,0)"));
}

#[test]
fn check_gives_the_position_the_line_and_the_fix() {
    for (code, position, line, fix) in [
        (
            "fn strategy(p) {\n if p[0] > 2 {\n  return (0,0,0);\n }\n moves(p)[0]\n}",
            "(3,0,1)",
            3,
            "from a single heap",
        ),
        ("fn strategy(p) {\n p.take(0, 1)\n}", "(0,0,1)", 2, "Take from a heap that has stones"),
        (
            "let n = 1;\nfn strategy(p) {\n p.take(2, n)\n}",
            "(0,0,1)",
            3,
            "Hand it over in the brackets",
        ),
        (
            "fn strategy(p) {\n let q = moves(p)[0];\n loop {}\n}",
            "(0,0,1)",
            3,
            "loop that never ends",
        ),
        (
            "fn strategy(p) {\n let i = 0;\n while i < 5 { }\n}",
            "(0,0,1)",
            3,
            "loop that never ends",
        ),
        (
            "fn strategy(p) {\n if p[2] > 0 { p.take(2, 1) }\n}",
            "(0,1,0)",
            3,
            "must end in the position",
        ),
        ("\nfn stratgy(p) { p }", "", 2, "Write fn strategy(p)"),
        ("fn strategy(a, b, c) { a }", "", 1, "Write fn strategy(p)"),
    ] {
        let run = check(code).fails(1, &format!("s.rhai:{line}:")).fails(1, fix);
        assert!(
            run.out.contains(&format!("fails to move is {position}")) || position.is_empty(),
            "{code}\n{}",
            run.out
        );
    }
}

#[test]
fn only_functions_and_constants_are_loaded() {
    let code = "let a = 1; print(\"hello\"); const STEP = 1; loop {}\n// %%\nlet b = zz; const FIRST = |p| moves(p)[STEP - 1];\nfn strategy(p) { FIRST(p) }";
    let run = check(code);
    assert!(run.out.starts_with("With 3 heaps") && run.err.is_empty(), "{run:?}");
}

#[test]
fn broken_entries_forfeit_with_the_reason_and_the_contest_goes_on() {
    let desk = Desk::new();
    let broken = [
        ("=1+1", "fn strategy(p) { (", "never closed"),
        (
            "by_name",
            "fn strategy(p) { Fn(\"best\" + \"_move\").call(p) }",
            "`best_move` is not allowed",
        ),
        ("by_value", "fn strategy(p) { [p].map(xor_move)[0] }", "`xor_move` is not allowed"),
        (
            "caught",
            "fn strategy(p) { try { winning_moves(p); } catch {} moves(p)[0] }",
            "`winning_moves` is not allowed",
        ),
        (
            "constant",
            "const ALL = losing_positions(3, 15); fn strategy(p) { moves(p)[0] }",
            "`losing_positions` is not allowed",
        ),
        ("deep", "fn strategy(p) { strategy(p) }", "too deep"),
        ("doubling", "fn strategy(p) { let a = [1]; loop { a = [a, a]; } }", "operations"),
        ("illegal", "fn strategy(p) { p }", "not a legal move"),
        (
            "imports",
            "import \"good\" as g; fn strategy(p) { g::strategy(p) }",
            "`import` is not allowed",
        ),
        ("long_text", "fn strategy(p) { let s = \"x\"; loop { s += s; } }", "operations"),
        ("loops", "fn strategy(p) { [1].map(|x| { loop {} }) }", "operations"),
        ("not_text", "\0\0\u{1}\0\0", "cannot read"),
        ("pads", "fn strategy(p) { let a = []; a.pad(10000000000, 0); }", "operations"),
    ];
    for (name, code, _) in broken {
        desk.write(&format!("class/{name}.rhai"), code);
    }
    desk.write(
        "class/good.rhai",
        "fn best_move(p) { print(p); moves(p)[0] } fn strategy(p) { best_move(p) }",
    );
    let rows = standings(&desk, &["class", "--starts", "2"]);
    assert_eq!(rows[0][..6], ["1", "good", "52", "0", "0", ""]);
    for (row, (name, _, reason)) in rows[1..].iter().zip(broken) {
        assert_eq!(row[..5], ["2", &name.replace('=', "'="), "0", "52", "52"]);
        assert!(row[5].contains(reason), "{row:?}");
    }
}

#[test]
fn work_done_in_place_counts_against_the_budget() {
    let desk = Desk::new();
    let (array, text) = ("let a = []; a.pad(400000, 0);", "let s = \"\"; s.pad(1000000, 'x');");
    // Each is a few thousand of rhai's operations.
    let heavy = [
        (array, "a.insert(0, 1)"),
        (array, "a.shift()"),
        (array, "reverse(a)"),
        (array, "a.call(Fn(\"reverse\"))"),
        (array, "a.extract(0).len()"),
        (array, "a.drain(|x, i| i < 2)"),
        ("", "BIG[0]"),
        (text, "s[999999].to_int()"),
        (text, "'z' in s"),
        (&format!("{text} let m = #{{t: s}};"), "m.t[999999]"),
        (&format!("{text} let m = #{{t: s}};"), "m.t.index_of('z')"),
    ];
    for (number, (before, work)) in heavy.iter().enumerate() {
        let code = format!(
            "const BIG = {{ let a = []; a.pad(20000, 0); a }};
             fn strategy(p) {{ {before} for i in 0..3000 {{ {work}; }} moves(p)[0] }}"
        );
        desk.write(&format!("{number}.rhai"), code);
        let rows = standings(&desk, &[&format!("{number}.rhai"), "father", "--starts", "1"]);
        assert!(rows[1][5].contains("operations"), "{work}: {rows:?}");
    }
}

#[test]
fn an_entry_gets_the_same_answers_from_arrays_and_text_as_a_cell_does() {
    let work = r#"
        let a = [1, 2, 3, 4, 5, 6, 7, 8]; let s = " three heaps "; let m = #{b: 1, a: 2};
        a.insert(-1, 9); a.reverse(); s.trim(); s.make_upper(); s.set(0, 't'); s.crop(0..9);
        [a.shift(), a.remove(1), a.drain(|x, i| i == 1), a.retain(|| this > 1), a.split(3), a,
         s.len, s.pop(), "EE" in s, s.index_of('E', 4), s.split(2), s, m.keys(), WORD.len()]"#;
    let expected = Notebook::new().ok(&format!("const WORD = \"nim\"; {work}"));
    let entry =
        format!("const WORD = \"nim\"; fn strategy(p) {{ print({{ {work} }}); moves(p)[0] }}");
    let desk = Desk::new();
    let game = desk.write("s.rhai", entry).pipe(&["play", "--second", "--against", "s.rhai"], "");
    assert!(game.ok().contains(&expected), "{expected}");
}

#[test]
fn the_same_seed_gives_the_same_table_in_any_order() {
    let desk = Desk::new();
    let moody = "const NEXT = { let n = 0; || { n += 1; n } }; fn strategy(p) { let all = moves(p); all[(NEXT() + random(0, 3)) % all.len()] }";
    desk.write("a/moody.rhai", moody).write("b/moody.rhai", moody).write("perfect.rhai", PERFECT);
    let rows = standings(
        &desk,
        &["a", "b", "perfect.rhai", "father", "children", "random", "--seed", "7"],
    );
    assert!(rows.iter().all(|row| row[4] == "0"), "{rows:?}");
    insta::assert_snapshot!(rows.iter().map(|row| row.join(",")).collect::<Vec<_>>().join("\n"));
    assert_eq!(
        rows,
        standings(
            &desk,
            &["random", "children", "father", "perfect.rhai", "b", "a", "--seed", "7"]
        )
    );
    assert_ne!(
        rows,
        standings(
            &desk,
            &["a", "b", "perfect.rhai", "father", "children", "random", "--seed", "8"]
        )
    );
}

#[test]
fn perfect_entries_throw_no_win_away_whatever_their_luck() {
    let desk = Desk::new();
    desk.write("a.rhai", PERFECT).write("b.rhai", PERFECT);
    desk.write("meek.rhai", "fn strategy(p) { moves(p)[0] }");
    let rows = standings(&desk, &["a.rhai", "b.rhai", "meek.rhai", "random", "--seed", "3"]);
    let thrown: Vec<bool> = rows.iter().map(|row| row[6] != "0").collect();
    assert_eq!(thrown, [false, false, true, true], "{rows:?}");

    // From (3), taking one stone throws the win away, and the father then takes the rest.
    let one_start = ["meek.rhai", "father", "--rules", "game(moves, #{starts: [3]})"];
    assert_eq!(standings(&desk, &one_start)[1], ["2", "meek", "0", "2", "0", "", "1"]);
}

#[test]
fn an_entry_for_other_rules_gets_a_warning() {
    let (halving, thirds) = ("heap_game(|n| [n / 2])", "heap_game(|n| [n / 3])");
    for (declared, contest, is_other) in [
        ("misere()", "nim()", true),
        ("misere()", "misere()", false),
        (halving, halving, false),
        (halving, thirds, true),
        ("game(moves)", "nim()", false),
        ("game(|p| { loop {} })", "nim()", true),
    ] {
        let desk = Desk::new();
        desk.write(
            "fox.rhai",
            format!("const RULES = {declared}; fn strategy(p) {{ moves(p)[0] }}"),
        );
        let run =
            desk.run(&["tournament", "fox.rhai", "random", "--starts", "3", "--rules", contest]);
        assert_eq!(run.status, 0, "{run:?}");
        assert_eq!(run.err.contains("`const RULES` of fox"), is_other, "{declared}: {run:?}");
    }
}

#[test]
fn entries_do_not_pay_for_each_others_memory() {
    let desk = Desk::new();
    let holder = "const BIG = { let a = []; a.pad(1200000, 0); a }; const RULES = game(moves);
                  fn strategy(p) { moves(p)[0] }";
    for number in 0..4 {
        desk.write(&format!("class/{number}.rhai"), holder);
    }
    let table = |limit| {
        standings(&desk, &["class", "--starts", "1", "--seed", "1", "--memory-limit", limit])
    };
    let rows = table("20");
    assert!(rows.iter().all(|row| row[4] == "0"), "{rows:?}");
    assert_eq!(rows, table("0"));
}

#[test]
fn the_strategies_that_come_with_miyama_all_finish_their_games() {
    let desk = Desk::new();
    desk.run(&["init", "."]).ok();
    let rows = standings(&desk, &["strategies", "--starts", "2", "--seed", "1"]);
    assert!(rows.len() == 6 && rows.iter().all(|row| row[4] == "0"), "{rows:?}");
    assert_eq!(rows[0][1], "search");
    assert!(
        desk.pipe(&["play", "15,15,15", "--second", "--against", "strategies/search.rhai"], "")
            .ok()
            .contains("↓(0,15,15)")
    );
}

#[test]
fn a_table_never_replaces_a_script() {
    let desk = Desk::new();
    desk.write("a.rhai", TWINS)
        .run(&["tournament", "a.rhai", "father", "--csv", "a.rhai"])
        .fails(2, "is not a table");
    assert_eq!(desk.read("a.rhai"), TWINS);
    desk.run(&["tournament", "father"]).fails(2, "two entries or more");
    desk.run(&["tournament", "father", "gone.rhai"]).fails(2, "cannot read gone.rhai");
}

#[test]
fn games_and_tournaments_run_inside_a_session() {
    assert_gives(&[
        (
            "let g = play(xor_move, children_move, (1,2)); [g.winner, g.positions]",
            "[1, [(1,2), (1,1), (0,1), (0,0)]]",
        ),
        (
            "[play(|p| p, xor_move, (1,2)).winner, play(xor_move, |p| best_move(p), (0,0)).winner]",
            "[2, 2]",
        ),
        ("let n = 0; play(|p| { n += 1; xor_move(p) }, xor_move, (1,2)); n", "0"),
    ]);
    let mut notebook = Notebook::new();
    notebook.ok("let t = tournament(#{a: xor_move, b: best_move, cheat: |p| best_move(p), stuck: |p| { loop {} }});");
    assert_eq!(
        notebook.ok("t.rows.map(|row| [row.rank, row.wins, row.forfeits])"),
        "[[1, 100, 0], [1, 100, 0], [3, 0, 120], [3, 0, 120]]"
    );
    assert_eq!(notebook.ok("best_move(1, 2)"), "(1,1)");
}

const LEVELLING: &str = "fn strategy(p) { if p[0] > p[1] { (p[1], p[1]) } else if p[0] < p[1] { (p[0], p[0]) } else { p.take(0, 1) } }";
const ANY_MOVE: &str = "fn strategy(p) { moves(p)[0] }";

#[test]
fn a_strategy_is_checked_and_played_in_the_game_that_its_file_states() {
    for (strategy, rest, checked, played) in [
        (LEVELLING, "const HEAPS = 2;", "✓ Proved for 2 heaps", "from (3,5)"),
        (ANY_MOVE, "const G = misere(); const RULES = G;", "misere()", "last stone loses"),
        (ANY_MOVE, "const RULES = take_at_most(2); const HEAPS = 1;", "With 1 heap", "from (3)"),
        (ANY_MOVE, "const RULES = wythoff();", "With 2 heaps", "from (5,7)"),
        (ANY_MOVE, "const RULES = game(moves, #{starts: [(2,1)]});", "With 2 heaps", "from (2,1)"),
        (
            ANY_MOVE,
            "const RULES = game(moves, #{starts: [(2,1)]}); const HEAPS = 1;",
            "With 1 heap",
            "from (3)",
        ),
        (
            ANY_MOVE,
            "const HEAPS = 2; check_strategy(strategy, 4, 3); loop {}",
            "With 2 heaps",
            "from (3,5)",
        ),
        (
            ANY_MOVE,
            "fn game(p) { p } game(nim()); prove_strategy(xor_move, 2)",
            "With 3 heaps",
            "from (3,5,7)",
        ),
    ] {
        let desk = Desk::new();
        desk.write("s.rhai", format!("{strategy}\n// %%\n{rest}"));
        let report = desk.run(&["check", "s.rhai", "--max", "3"]);
        assert!(report.out.contains(checked) && report.err.is_empty(), "{rest}: {report:?}");
        let game = desk.run(&["play", "--against", "s.rhai"]).ok();
        assert!(game.contains(played), "{rest}: {game}");
    }
}

#[test]
fn the_command_line_comes_before_what_a_file_states() {
    let desk = Desk::new();
    desk.write("s.rhai", format!("const RULES = misere(); const HEAPS = 1; {LEVELLING}"));
    let report = desk.run(&["check", "s.rhai", "--rules", "nim()", "--heaps", "2"]).ok();
    assert!(report.contains("✓ Proved for 2 heaps"), "{report}");
    let game = desk.run(&["play", "4,4", "--against", "s.rhai", "--rules", "nim()"]).ok();
    assert!(game.contains("from (4,4)") && game.contains("last stone wins"), "{game}");

    desk.write("t.rhai", format!("{LEVELLING} prove_strategy(misere(), strategy, 4)"));
    desk.run(&["check", "t.rhai", "--rules", "nim()", "--heaps", "2"]).ok();
}

#[test]
fn a_file_that_leaves_its_game_unstated_is_told_the_line_to_add() {
    for (rest, line) in [
        ("const OTHER = misere();", "const RULES = OTHER;"),
        ("let g = take_at_most(2);", "const RULES = take_at_most(2);"),
        ("let RULES = heap_game(|n| [n - 1]);", "const RULES = heap_game(…);"),
        ("const G = take_at_most(2).misere();", "const RULES = G;"),
        ("check_strategy(misere(), strategy, 3, 5)", "const RULES = misere();"),
        ("import \"r\" as r; let g = r::RULES;", "const RULES = r::RULES;"),
        ("assert(check_strategy(strategy, 2, 20));", "const HEAPS = 2;"),
        ("fn test() { nim().prove_strategy(strategy, 4) }", "const HEAPS = 4;"),
        ("for n in 1..3 { prove_strategy(strategy, n) }", "const HEAPS = …;"),
    ] {
        let desk = Desk::new();
        desk.write("r.rhai", "const RULES = misere();")
            .write("s.rhai", format!("{PERFECT}\n// %%\n{rest}"));
        let report = desk.run(&["check", "s.rhai", "--max", "3"]).fails(0, line).fails(0, rest);
        assert!(report.out.contains("✓ Proved for 3 heaps"), "{rest}: {report:?}");
        let game = desk.run(&["play", "--against", "s.rhai"]).fails(0, line);
        assert!(game.out.contains("from (3,5,7)"), "{rest}: {game:?}");
    }
}

#[test]
fn a_number_of_heaps_that_cannot_be_is_refused() {
    for (stated, words) in [
        ("const HEAPS = [3, 5];", "must be the number of heaps"),
        ("const HEAPS = 0;", "must be the number of heaps"),
        ("const HEAPS = 1000000000000;", "too many heaps"),
        ("const RULES = wythoff(); const HEAPS = 3;", "exactly 2 heaps"),
    ] {
        let desk = Desk::new();
        desk.write("s.rhai", format!("{stated} {ANY_MOVE}"));
        for command in [&["check", "s.rhai"][..], &["play", "--against", "s.rhai"]] {
            let run = desk.run(command);
            assert!(run.status != 0 && run.err.contains(words), "{stated}: {run:?}");
        }
    }
}

#[test]
fn check_does_not_call_a_failure_by_chance_the_smallest() {
    let report = check("fn strategy(p) { random_move(p) }");
    assert!(report.out.contains("With these random choices, it throws a win away"), "{report:?}");
}
