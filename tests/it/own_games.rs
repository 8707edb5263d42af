//! A student's game as a whole: its name, the positions that exist, its starts and its look.

use crate::support::{Desk, Notebook};

/// Two coins slide left on a strip, and may not pass each other or share a square.
const COINS: &str = r#"game(moves, #{name: "Coins", valid: |p| p[0] < p[1], starts: [(2,5), (3,9)], look: "strip"})"#;

const CHOMP: &str = r#"
fn bites(p) {
    let next = [];
    for row in 0..p.len() { for column in 0..p[row] {
        let rows = p.heaps;
        for below in row..rows.len() { rows[below] = min(rows[below], column); }
        next.push(rows);
    } }
    next
}
fn is_a_bar(p) { p[0] > 0 && p.heaps == p.heaps.order_desc() }
"#;

fn with_coins() -> Notebook {
    let mut notebook = Notebook::new();
    notebook.ok(&format!("let g = {COINS};"));
    notebook
}

#[test]
fn a_name_stands_wherever_the_rules_are_named() {
    let mut notebook = with_coins();
    assert_eq!(notebook.ok("[g, misere(g)]"), "[Coins, Coins (the last move loses)]");
    assert!(notebook.ok("g").starts_with("Coins: "));
    assert!(notebook.ok("reply_table(g.position(1,2))").contains("Rules: Coins."));
    assert_eq!(notebook.ok(r#"[heap_game(|n| [n / 2], #{name: "半分\n"})]"#), "[半分]");
}

#[test]
fn positions_that_do_not_exist_are_left_out() {
    let mut notebook = with_coins();
    assert_eq!(notebook.ok("moves(g.position(1,3))"), "[(0,3), (1,2)]");
    assert_eq!(notebook.ok("losing_positions(g, 2, 3)"), "[(0,1), (1,2), (2,3)]");
    assert_eq!(notebook.ok("count_losing(g, 2, 10)"), "10");
    assert_eq!(notebook.ok("is_move(g.position(1,3), (1,1))"), "false");
    assert_eq!(
        notebook.ok("[g.allows((1,2)), g.allows(g.position(2,2)), misere(g).allows(3, 1)]"),
        "[true, false, false]"
    );
    assert_eq!(notebook.ok("[nim().allows((0,0)), wythoff().allows((1,2,3))]"), "[true, false]");
    assert!(notebook.ok("check_strategy(g, best_move, 2, 6)").contains("15"));
    assert_eq!(
        notebook.ok("grundy_values(game(moves, #{valid: |p| p[0] != 1}), 3)"),
        "[0, (), 1, 2]"
    );
}

#[test]
fn a_grid_leaves_them_blank() {
    let grid = with_coins().ok("grid(2, |a, b| is_losing_for_mover(g.position(a, b)))");
    let rows: Vec<&str> = grid.lines().skip(2).map(str::trim).collect();
    assert_eq!(rows, ["0 |", "1 | #", "2 | . #"]);
    assert!(with_coins().run("grid(2, |a, b| g.position(a, b).take(0, 9))").is_err());
}

#[test]
fn asking_who_wins_one_is_an_error() {
    for ask in ["is_losing_for_mover", "is_losing_by_search", "grundy", "best_move", "moves"] {
        let error = with_coins().error(&format!("{ask}(g.position(4,4))"));
        assert_eq!(error.message(), "there is no position (4,4) in Coins", "{ask}");
    }
}

#[test]
fn valid_is_frozen_as_the_moves_are() {
    let mut notebook = Notebook::new();
    notebook.ok("let most = 2; let g = game(moves, #{valid: |p| p[0] <= most}); most = 9;");
    assert_eq!(notebook.ok("g.allows(3)"), "false");
}

#[test]
fn a_bad_option_is_named() {
    for (options, words) in [
        ("#{nmae: 1}", "has no option `nmae`"),
        ("#{name: 3}", "`name` must be text"),
        (r#"#{name: " "}"#, "`name` must be text"),
        ("#{about: 3}", "`about` must be text"),
        (r#"#{names: "a"}"#, "`names` must be 1 to 26 names"),
        (r#"#{names: ["a", 2]}"#, "`names` must be 1 to 26 names"),
        ("#{valid: true}", "`valid` must be a function"),
        ("#{starts: []}", "`starts` must be one position or more"),
        (r#"#{starts: ["a"]}"#, "`starts` must be one position or more"),
        (r#"#{look: "cake"}"#, r#"but it is "cake""#),
        (r#"#{look: "board", starts: [(1,2,3)]}"#, "cannot be shown on a board"),
        ("#{valid: |p| p[0] > 5, starts: [(1,2)]}", "the start (1,2) does not exist"),
        ("#{valid: |p| 1, starts: [(1,2)]}", "`valid` gave a number"),
        ("#{valid: |p| random_move(p) == p, starts: [(1,2)]}", "cannot use random numbers"),
    ] {
        let error = Notebook::new().error(&format!("game(moves, {options})"));
        assert!(error.message().contains(words), "{options}: {error}");
    }
    let error = Notebook::new().error("heap_game(|n| [], #{valid: |p| true})");
    assert_eq!(error.message(), "`heap_game` has no option `valid`");
    let error = Notebook::new().error("game(wythoff(), #{valid: |p| true})");
    assert_eq!(error.message(), "`valid` cannot be added to rules that are already made");
}

#[test]
fn a_player_reads_the_rules_in_the_students_words() {
    let rules = r#"game(moves, #{name: "Two", about: "Take some.", names: ["red", "blue"]})"#;
    let said = Desk::new().pipe(&["play", "--rules", rules], "quit\n").ok();
    assert!(said.contains("from (3,5)."), "{said}");
    assert!(
        said.contains("Two: Take some. Whoever cannot move loses.\nA = red, B = blue"),
        "{said}"
    );

    let rules = r#"heap_game(|n| [n - 1], #{about: "Take one.", starts: [9]})"#;
    let said = Desk::new().pipe(&["play", "--rules", rules], "quit\n").ok();
    assert!(said.contains("from (9).") && said.contains("Take one."), "{said}");
}

#[test]
fn rules_that_are_already_made_take_a_start_and_stay_the_same_game() {
    let rules = "game(misere(take_at_most(3)), #{starts: [21]})";
    let said = Desk::new().pipe(&["play", "--rules", rules], "quit\n").ok();
    assert!(said.contains("from (21).") && said.contains("last stone loses"), "{said}");

    let mut notebook = Notebook::new();
    notebook.ok(&format!("let g = {rules}; let named = game(nim(), #{{name: \"Ours\"}});"));
    assert_eq!(notebook.ok("losing_positions(g, 1, 9)"), "[(1), (5), (9)]");
    assert_eq!(notebook.ok("g == misere(take_at_most(3)) && named == nim()"), "true");
    assert!(notebook.ok("named").starts_with("Ours: "));
    assert!(notebook.ok("nim()").starts_with("Nim: "));
}

#[test]
fn each_look_is_drawn() {
    let mut drawn = String::new();
    for (look, heaps) in [
        ("bar", "4,2,0"),
        ("bar", "1000,3"),
        ("strip", "1,4,4,11"),
        ("strip", "2,1000000000000000000"),
        ("board", "3,2"),
        ("board", "500,1"),
        ("board", "1,2,3"),
    ] {
        let code = format!(
            r#"draw(game(moves, #{{name: "<{look}>", look: "{look}"}}).position({heaps}))"#
        );
        let view = Notebook::new().session.run(&miyama::Cell::new(&code)).unwrap().unwrap();
        assert!(view.svg().unwrap().contains(&format!("&lt;{look}&gt;")));
        drawn += &format!("({heaps})\n{view}\n\n");
    }
    insta::assert_snapshot!(drawn);
}

#[test]
fn every_command_takes_its_rules_from_a_file() {
    let desk = Desk::new();
    desk.write("games/coins.rhai", format!("const RULES = {COINS};\nprint(1 / 0);"));
    desk.write(
        "close.rhai",
        "fn strategy(p) { if p[1] > p[0] + 1 { (p[0], p[0] + 1) } else { moves(p)[0] } }",
    );
    let rules = ["--rules", "games/coins.rhai"];

    let game = desk.pipe(&[&["play"], &rules[..]].concat(), "(2,3)\nquit\n").ok();
    assert!(game.contains("from (2,5)") && game.contains("[ ][ ][A][ ][ ][B]"), "{game}");
    let game = desk.pipe(&[], ":play --rules games/coins.rhai\nquit\n").ok();
    assert!(game.contains("Coins: "), "{game}");
    let report = desk.run(&[&["check", "close.rhai"], &rules[..]].concat()).ok();
    assert!(report.contains("Coins") && report.contains("(2,5)"), "{report}");
    let table = desk.run(&[&["tournament", "close.rhai", "father"], &rules[..]].concat()).ok();
    assert!(table.contains("played 2 starts") && !table.contains("forfeited"), "{table}");
}

#[test]
fn a_rules_file_that_will_not_do_is_named() {
    let desk = Desk::new();
    desk.write("plain.rhai", "let RULES = misere();");
    desk.run(&["play", "--rules", "plain.rhai"]).fails(1, "no `const RULES` in plain.rhai");
    desk.run(&["tournament", "father", "random", "--rules", "gone.rhai"]).fails(2, "gone.rhai");
}

#[test]
fn a_contests_rules_may_import() {
    let desk = Desk::new();
    desk.write("r.rhai", "export const R = misere();");
    let rules = r#"import "r" as m; m::R"#;
    let table = desk.run(&["tournament", "father", "random", "--rules", rules]).ok();
    assert!(table.contains("Rules: misere()"), "{table}");
}

#[test]
fn games_begin_only_from_positions_that_exist() {
    let desk = Desk::new();
    desk.write("chomp.rhai", format!("{CHOMP}const RULES = game(bites, #{{valid: is_a_bar}});"));
    let game = desk.pipe(&["play", "--rules", "chomp.rhai"], "quit\n").ok();
    assert!(game.contains("from (7,5,3)"), "{game}");
    desk.run(&["play", "1,2", "--rules", "chomp.rhai"]).fails(2, "there is no position (1,2)");

    let contest = ["tournament", "father", "random", "--rules"];
    let table = desk.run(&[&contest[..], &["chomp.rhai", "--max", "4"]].concat()).ok();
    assert!(table.contains("played 20 starts"), "{table}");
    desk.run(&[&contest[..], &["game(moves, #{valid: |p| p[0] > 99})"]].concat())
        .fails(2, "found no position to start from");
}

#[test]
fn a_game_for_two_heaps_opens_with_two() {
    let rules = "game(|p| if p[0] > 0 { [(p[0] - 1, p[1])] } else { [] })";
    let game = Desk::new().pipe(&["play", "--rules", rules], "quit\n").ok();
    assert!(game.contains("from (3,5)."), "{game}");
}

const RACE: &str = "let g = heap_game(|n| (1..=10).map(|k| n + k).filter(|m| m <= 100));";
const CARDS: &str = "let g = game(|p| p.heaps.map(|c| p.heaps.filter(|d| d != c)));";

#[test]
fn a_heap_of_0_has_the_moves_that_make_it_larger() {
    let mut notebook = Notebook::new();
    notebook.ok(RACE);
    for (code, expected) in [
        ("is_losing_for_mover(g.position(0))", "false"),
        ("best_move(g.position(0))", "(1)"),
        ("grundy_values(g, 2)", "[1, 0, 10]"),
        ("is_move(g.position(0, 5), (3, 5))", "true"),
        ("is_move(g.position(0), (1, 0))", "false"),
        ("same_heaps(g.position(0, 5), position(5))", "false"),
        ("same_heaps(g.position(0, 5), (5, 0))", "true"),
        ("is_losing_for_mover(misere(g).position(0, 100))", "true"),
        ("is_losing_for_mover(misere(g).position(100))", "false"),
        ("prove(|n| moves(g.position(n)).is_empty() == (n >= 100)).status", "proved"),
        (
            "prove(|n, m| is_move(g.position(n), [m]) == (n < m && m <= min(n + 10, 100))).status",
            "proved",
        ),
        (
            "check_up_to(99, |n| is_losing_for_mover(g.position(n)) == (n % 11 == 1)).status",
            "checked",
        ),
    ] {
        assert_eq!(notebook.ok(code), expected, "{code}");
    }
}

#[test]
fn a_function_with_no_sensible_answer_at_0_has_no_move_there() {
    for function in [
        "|n| [n - 1, n / 2]",
        "|n| [n / 2]",
        "|n| [[]]",
        "|n| if n == 1 { [0] } else { [1, n - 1] }",
        "|n| [n - n / n]",
        "|n| if n > 0 { [n - 1] }",
        "|n| { let m = n; while m % 2 == 0 { m /= 2; } [m - 1] }",
        "|n| [odd_part(n) - 1]",
    ] {
        let mut notebook = Notebook::new();
        notebook.ok("fn odd_part(n) { if n % 2 == 0 { odd_part(n / 2) } else { n } }");
        let code =
            format!("let g = heap_game({function}); [moves(g.position(0)), grundy(g.position(1))]");
        assert_eq!(notebook.ok(&code), "[[], 1]", "{function}");
    }
}

#[test]
fn a_mistake_in_a_race_is_shown_from_0_too() {
    let error = Notebook::new().error("moves(heap_game(|n| [n + stepp]).position(0))");
    assert!(error.message().contains("stepp"), "{error}");
}

#[test]
fn a_move_to_an_empty_list_leaves_no_heaps() {
    let vanishing = "let g = heap_game(|n| if n > 3 { [n - 1, n - 2] } else { [[], n - 1] });";
    for (rules, code, expected) in [
        (CARDS, "moves(g.position(5))", "[()]"),
        (CARDS, "is_losing_for_mover(g.position(5))", "false"),
        (CARDS, "is_losing_for_mover(g.position(5, 7))", "true"),
        (CARDS, "[g.position([]).heaps, moves(g.position([]))]", "[[], []]"),
        (CARDS, "play(|p| [], best_move, g.position(5)).positions", "[(5), ()]"),
        (CARDS, "check_up_to(9, |n| `${moves(g.position(n))[0]}` == \"()\").status", "checked"),
        (
            "let g = game(|p| if p[0] > 0 { [[]] } else { [] }, #{valid: |p| p[0] < 9});",
            "grundy(g.position(3))",
            "1",
        ),
        (vanishing, "moves(g.position(2, 5))", "[(1,5), (5), (2,4), (2,3)]"),
        (
            vanishing,
            "[is_move(g.position(2, 5), [5]), is_move(g.position(2, 5), [2])]",
            "[true, false]",
        ),
        (
            vanishing,
            "prove(|a, b| is_move(g.position(a, b), [b]) == (a in 1..=3 || a == b && b in 1..=3)).status",
            "proved",
        ),
        (
            vanishing,
            "prove(|n| moves(g.position(n)).some(|q| q.heaps == []) == (n in 1..=3)).status",
            "proved",
        ),
        (vanishing, "solve(g, 2).status", "proved"),
        (vanishing, "prove_strategy(g, best_move, 1).status", "proved"),
    ] {
        assert_eq!(Notebook::new().ok(&format!("{rules} {code}")), expected, "{rules} {code}");
    }
}

#[test]
fn a_person_can_take_the_last_heap_away() {
    let desk = Desk::new();
    desk.write("cards.rhai", CARDS.replace("let g", "const RULES"));
    let game = desk.pipe(&["play", "5", "--rules", "cards.rhai"], "()\n").ok();
    assert!(game.contains("You win!"), "{game}");
}

#[test]
fn no_builtin_breaks_on_the_position_with_no_heaps() {
    let reference = include_str!("../../docs/reference.md");
    let names: Vec<&str> = reference.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    assert!(names.contains(&"draw"), "{names:?}");
    let mut notebook = Notebook::new();
    for look in ["stones", "bar", "strip", "board"] {
        // The function of a `game` is given the same position under the rules of Nim.
        let ask = |call: &str| {
            format!("moves(game(|p| {{ {call}; [] }}, #{{look: \"{look}\"}}).position([]));")
        };
        notebook.ok(&format!("let p = game(|p| [], #{{look: \"{look}\"}}).position([]);"));
        for name in names.iter().filter(|&&name| look == "stones" || name == "draw") {
            for arguments in
                ["p", "p, p", "p, 0", "p, 0, 1", "[p]", "best_move, p", "best_move, best_move, p"]
            {
                let call = format!("show({name}({arguments}))");
                for code in [ask(&call), call] {
                    let error = notebook.run(&code).err().map(|error| error.to_string());
                    assert!(!error.unwrap_or_default().contains("inside Miyama"), "{code}");
                }
            }
        }
    }
}
